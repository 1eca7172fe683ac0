//! The direction pointer and the codel chooser.

use std::fmt;

use gridfall_grid::Direction;

/// A hand of someone who faces along the direction pointer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Side {
    /// Anticlockwise from the direction pointer.
    Left,
    /// Clockwise from the direction pointer.
    Right,
}

impl Side {
    /// The side as a lower-case word.
    pub const fn name(self) -> &'static str {
        ["left", "right"][self as usize]
    }
}

impl fmt::Display for Side {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// DP and CC, which together pick one of a block's eight exits.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Heading {
    /// The direction pointer: the way to leave a block.
    pub dp: Direction,
    /// The codel chooser: the end of the block's furthest edge to leave from.
    pub cc: Side,
}

impl Heading {
    /// Where every walk and program begins.
    pub const START: Self = Self { dp: Direction::Right, cc: Side::Left };

    /// A number below 8.
    pub(crate) const fn index(self) -> usize {
        self.dp as usize * 2 + self.cc as usize
    }

    pub(crate) const fn from_index(index: usize) -> Self {
        Self { dp: Direction::ALL[index / 2 % 4], cc: [Side::Left, Side::Right][index % 2] }
    }

    /// The heading after DP turns clockwise `turns` times and CC flips `flips` times.
    pub(crate) const fn steered(self, turns: usize, flips: usize) -> Self {
        Self::from_index((self.index() + turns * 2) ^ (flips % 2))
    }

    /// The heading after `failures` blocked attempts: CC flips, then DP turns, and so on.
    pub(crate) const fn after_failures(self, failures: usize) -> Self {
        self.steered(failures / 2, failures.div_ceil(2))
    }
}

impl fmt::Display for Heading {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "DP {}, CC {}", self.dp, self.cc)
    }
}
