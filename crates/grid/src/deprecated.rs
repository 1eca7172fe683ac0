//! The earlier names of renamed items, which keep released programs compiling.

use std::fmt::Display;
use std::ops::Range;

use crate::{Direction, Grid, Pos};

/// The earlier name of [`FloodFill`](crate::FloodFill).
#[deprecated = "renamed to `FloodFill`"]
pub type Flood = crate::FloodFill;

/// The earlier name of [`RowSpan`](crate::RowSpan).
#[deprecated = "renamed to `RowSpan`"]
pub type Run = crate::RowSpan;

#[deprecated = "renamed to `centered_range`"]
#[doc(hidden)]
pub fn around(center: usize, length: usize, limit: usize) -> Range<usize> {
    crate::centered_range(center, length, limit)
}

#[deprecated = "renamed to `pluralize`"]
#[doc(hidden)]
pub fn counted(number: usize, noun: &str) -> impl Display {
    crate::pluralize(number, noun)
}

impl<T> Grid<T> {
    /// The earlier name of [`Grid::neighbor`].
    #[deprecated = "renamed to `neighbor`"]
    pub fn neighbour(&self, pos: Pos, direction: Direction) -> Option<Pos> {
        self.neighbor(pos, direction)
    }

    /// The earlier name of [`Grid::neighbors`].
    #[deprecated = "renamed to `neighbors`"]
    pub fn neighbours(&self, pos: Pos) -> impl Iterator<Item = Pos> + use<T> {
        self.neighbors(pos)
    }
}
