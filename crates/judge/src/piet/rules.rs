//! What the statement of Piet guarantees.

use gridfall_grid::{Grid, Pos};
use gridfall_piet::walk::{self, WalkError};

use crate::layout::Violation;

pub const LARGEST_SIDE: usize = 100;
pub const LETTERS: &[u8] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZ";

pub fn check(grid: &Grid) -> Result<(), Violation> {
    walk::letters(grid).map(drop).map_err(|error| match error {
        WalkError::Endless(cycle) => {
            Violation(cycle.start, format!("the program must halt, but {cycle}"))
        }
        _ => Violation(Pos::default(), "the top-left cell must not be black (X)".into()),
    })
}
