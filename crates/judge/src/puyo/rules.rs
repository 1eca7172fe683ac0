//! What the statement of Puyo Puyo guarantees.

use gridfall_grid::{Grid, Pos};
use gridfall_puyo::chain::{self, ChainOptions, EMPTY};

use crate::layout::Violation;

pub const WIDTH: usize = 6;
pub const HEIGHT: usize = 12;
pub const COLORS: &[u8] = b"RGBPY";

pub fn links(grid: &Grid) -> usize {
    chain::count(grid, ChainOptions::default())
}

pub fn check(grid: &Grid) -> Result<(), Violation> {
    let rule = "nothing may float, but the cell below this puyo is empty";
    grid.first_floating(EMPTY).map_or(Ok(()), |pos| Err(Violation(pos, rule.into())))
}

/// Puts any grid in the bottom left corner of a field, and lets it fall.
pub fn repair(edited: Grid) -> Grid {
    let mut grid = Grid::from_fn(WIDTH, HEIGHT, |Pos { row, col }| {
        let source = (row + edited.height()).checked_sub(HEIGHT).map(|row| Pos::new(row, col));
        source.and_then(|pos| edited.get(pos)).copied().unwrap_or(EMPTY)
    });
    grid.settle(EMPTY);
    grid
}
