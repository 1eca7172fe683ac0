//! Iron and wall cells, which never pop.
//!
//! The three bits of a cell are all in use, so a field marks its obstacles in the six lanes that no
//! column takes: two in each plane, one for each column. A marked cell is iron if it has the code
//! of garbage, and a wall if it has the code of hard garbage.
//!
//! A field with no marks is called *ordinary*. The vector kernel takes only ordinary fields, and
//! the test that sends the others to the slow path is part of the test for floating puyos, so
//! ordinary fields pay nothing for obstacles.

use crate::Cell;

/// A cell that never pops and joins no group. Tsu has none, but puzzles and diagrams use them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Obstacle {
    /// `I`. It falls like a puyo.
    Iron,
    /// `W`. It never falls, and puyos come to rest on it.
    Wall,
}

impl Obstacle {
    pub(crate) const ALL: [Self; 2] = [Self::Iron, Self::Wall];

    /// `I` or `W`.
    pub const fn letter(self) -> u8 {
        match self {
            Self::Iron => b'I',
            Self::Wall => b'W',
        }
    }

    /// The cell whose code it is stored with.
    pub(crate) const fn stored_as(self) -> Cell {
        match self {
            Self::Iron => Cell::Garbage,
            Self::Wall => Cell::Hard,
        }
    }
}

/// The plane and the lane that mark the obstacles of `column`.
pub(crate) const fn mark_lane(column: usize) -> (usize, usize) {
    (column / 2, 6 + column % 2)
}
