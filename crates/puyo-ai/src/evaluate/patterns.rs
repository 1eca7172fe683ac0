//! For each puyo, which of the cells around it have its colour.

use gridfall_puyo::{Color, Field};

use super::bitboard::{self, COLUMN_BITS};

/// Empty columns on each side, so that a cell's neighbours need no test for the edge.
const MARGIN: usize = 3;

/// A field as one number for each cell: 0 if it is empty, and else a code for its colour.
pub struct CellCodes([u16; COLUMN_BITS * (Field::WIDTH + 2 * MARGIN)]);

impl CellCodes {
    #[inline(always)]
    pub fn new(field: &Field) -> Self {
        let (blue, purple) = (field.bitboard(Color::Blue), field.bitboard(Color::Purple));
        let planes = [
            bitboard::columns(field.bitboard(Color::Red) | blue | purple),
            bitboard::columns(field.bitboard(Color::Green) | blue),
            bitboard::columns(field.bitboard(Color::Yellow) | purple),
        ];
        let mut codes = [0; _];
        for (x, column) in
            codes.as_chunks_mut::<COLUMN_BITS>().0[MARGIN..][..Field::WIDTH].iter_mut().enumerate()
        {
            let bit =
                |n: usize, level: usize| if planes[n][x] & 1 << level == 0 { 0 } else { 1 << n };
            for (level, code) in column.iter_mut().enumerate() {
                *code = bit(0, level) | bit(1, level) | bit(2, level);
            }
        }
        Self(codes)
    }

    /// For each cell of `column`, bit `n` tells whether the cell at `offsets[n]` has its colour.
    /// An offset is a number of columns to the right, and of levels up.
    #[inline(always)]
    pub fn patterns<const N: usize>(
        &self,
        column: usize,
        offsets: [(isize, isize); N],
    ) -> [u16; COLUMN_BITS] {
        let start = COLUMN_BITS * (MARGIN + column);
        let own = &self.0[start..][..COLUMN_BITS];
        let mut patterns = [0; COLUMN_BITS];
        for (n, (right, up)) in offsets.into_iter().enumerate() {
            let other = &self.0[start.wrapping_add_signed(right * COLUMN_BITS as isize + up)..]
                [..COLUMN_BITS];
            for level in 0..COLUMN_BITS {
                patterns[level] |= u16::from(own[level] == other[level]).wrapping_neg() & 1 << n;
            }
        }
        for level in 0..COLUMN_BITS {
            patterns[level] |= u16::from(own[level] == 0).wrapping_neg() & ((1 << N) - 1);
        }
        patterns
    }
}
