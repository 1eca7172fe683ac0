//! Positions and directions.

use std::fmt;
use std::ops::Range;

use serde::Serialize;
use serde::ser::{SerializeStruct, Serializer};

/// The position of a cell, counted from 0 at the top left.
///
/// It is displayed and serialised counted from 1: `Pos::new(0, 2)` is `row 1, column 3`.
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

impl Serialize for Pos {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut object = serializer.serialize_struct("Pos", 2)?;
        object.serialize_field("row", &(self.row + 1))?;
        object.serialize_field("column", &(self.col + 1))?;
        object.end()
    }
}

/// One of the four directions, in clockwise order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
#[serde(rename_all = "lowercase")]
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

/// A range of up to `length` numbers within `0..limit`, with `center` as near its middle as
/// possible. It picks the rows or columns to show around a cell.
pub fn centered_range(center: usize, length: usize, limit: usize) -> Range<usize> {
    let end = (center.saturating_sub(length / 2) + length).min(limit);
    end.saturating_sub(length)..end
}
