//! The fast path for Baekjoon's 6×12 field, which uses the Tsu kernel.

use fearless_simd::{Simd, dispatch};
use gridfall_grid::{Backend, Grid};

use super::format::EMPTY;
use super::options::ChainOptions;
use crate::kernel::{One, Planes};
use crate::{Color, Field, Rules};

/// The number of links, if the grid is 6×12, has at most five colours, and pops in fours.
pub(super) fn count(grid: &Grid, options: ChainOptions, backend: Backend) -> Option<usize> {
    let mut field =
        to_field(grid).filter(|_| options.min_group == ChainOptions::default().min_group)?;
    let starts_floating = !options.settle && !field.is_settled();
    if starts_floating && !dispatch!(backend.level(), simd => pop_once(simd, &mut field)) {
        return Some(0);
    }
    Some(
        usize::from(starts_floating)
            + field.simulate_with(Rules::default(), backend).links as usize,
    )
}

/// Letters become colours in the order in which they first appear.
fn to_field(grid: &Grid) -> Option<Field> {
    let is_standard = (grid.width(), grid.height()) == (Field::WIDTH, Field::VISIBLE);
    let mut field = is_standard.then_some(Field::EMPTY)?;
    let mut letters = [EMPTY; Color::ALL.len()];
    for pos in grid.positions().filter(|&pos| grid[pos] != EMPTY) {
        let color = letters.iter().position(|&letter| letter == grid[pos] || letter == EMPTY)?;
        letters[color] = grid[pos];
        field.set(pos.col, Field::VISIBLE - 1 - pos.row, Color::ALL[color].into());
    }
    Some(field)
}

/// Pops the groups where they stand, and returns whether there were any.
#[inline(always)]
fn pop_once<S: Simd>(simd: S, field: &mut Field) -> bool {
    let link = Planes::repeat(One(simd), field).next_link(Rules::default().garbage_rows());
    *field = link.after().field(0);
    link.popped.any()
}
