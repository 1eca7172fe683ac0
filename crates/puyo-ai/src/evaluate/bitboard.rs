//! Sets of cells, in the layout of [`Field::bitboard`].

use std::array;

use gridfall_puyo::{Cell, Field};

/// The bits that one column takes.
pub const COLUMN_BITS: usize = 16;
/// The lowest cell of each column.
pub const FLOOR: u128 = 0x0001_0001_0001_0001_0001_0001;
/// The rows in which groups form.
pub const VISIBLE: u128 = FLOOR * ((1 << Field::VISIBLE) - 1);
/// All the cells of a field.
const ALL: u128 = FLOOR * ((1 << Field::HEIGHT) - 1);

#[inline(always)]
pub fn occupied(field: &Field) -> u128 {
    ALL ^ field.bitboard(Cell::Empty)
}

/// The cells of each column, with the floor at bit 0.
#[inline(always)]
pub fn columns(cells: u128) -> [u16; Field::WIDTH] {
    array::from_fn(|column| (cells >> (COLUMN_BITS * column)) as u16)
}

/// The cells that have one of `cells` below them, above them, to their left and to their right.
#[inline(always)]
pub fn beside(cells: u128) -> [u128; 4] {
    [cells << 1, cells >> 1, cells << COLUMN_BITS, cells >> COLUMN_BITS]
}

/// The cells that touch one of `cells`.
#[inline(always)]
pub fn touching(cells: u128) -> u128 {
    let [a, b, c, d] = beside(cells);
    a | b | c | d
}

/// The cells that touch two or more of `cells`.
#[inline(always)]
pub fn touching_two(cells: u128) -> u128 {
    let [a, b, c, d] = beside(cells);
    a & b | c & d | (a | b) & (c | d)
}
