//! Positions and directions.

use std::fmt;
use std::ops::Range;

/// A cell's place, counted from 0 at the top left. People are shown it counted from 1.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Pos {
    /// Rows above this cell.
    pub row: usize,
    /// Columns to the left of this cell.
    pub col: usize,
}

impl Pos {
    /// The cell in `row` and `col`.
    pub const fn new(row: usize, col: usize) -> Self {
        Self { row, col }
    }
}

impl fmt::Display for Pos {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "row {}, column {}", self.row + 1, self.col + 1)
    }
}

/// A side of a cell, in clockwise order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Direction {
    /// Towards later columns.
    Right,
    /// Towards later rows.
    Down,
    /// Towards earlier columns.
    Left,
    /// Towards earlier rows.
    Up,
}

impl Direction {
    /// All four, clockwise from the right.
    pub const ALL: [Self; 4] = [Self::Right, Self::Down, Self::Left, Self::Up];

    /// This direction after `quarters` clockwise turns. A negative count turns anticlockwise.
    pub const fn turned(self, quarters: i64) -> Self {
        Self::ALL[(self as usize + (quarters & 3) as usize) % 4]
    }

    /// How one step changes the row and the column.
    pub const fn offset(self) -> (isize, isize) {
        match self {
            Self::Right => (0, 1),
            Self::Down => (1, 0),
            Self::Left => (0, -1),
            Self::Up => (-1, 0),
        }
    }

    /// The direction as a lower-case word.
    pub const fn name(self) -> &'static str {
        ["right", "down", "left", "up"][self as usize]
    }

    /// The direction as an arrow.
    pub const fn arrow(self) -> char {
        ['→', '↓', '←', '↑'][self as usize]
    }
}

impl fmt::Display for Direction {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// A window on rows or columns: up to `length` of the numbers below `limit`, with `centre` as near
/// their middle as can be.
pub fn around(centre: usize, length: usize, limit: usize) -> Range<usize> {
    let end = (centre.saturating_sub(length / 2) + length).min(limit);
    end.saturating_sub(length)..end
}
