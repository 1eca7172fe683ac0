//! The direction pointer and the codel chooser.

use std::fmt;

use gridfall_grid::Direction;
use serde::Serialize;

/// A value of the codel chooser: a side, as seen when facing along the direction pointer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "lowercase")]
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

/// DP and CC, which together select one of a block's eight exits.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
pub struct Heading {
    /// The direction pointer: the direction in which to leave a block.
    pub dp: Direction,
    /// The codel chooser: the end of the block's furthest edge to leave from.
    pub cc: Side,
}

impl Heading {
    /// The heading with which every walk and program begins.
    pub const START: Self = Self { dp: Direction::Right, cc: Side::Left };

    /// A number below 8 that identifies the heading.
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

    /// The heading after `failures` blocked attempts, which alternately flip CC and turn DP.
    pub(crate) const fn after_failures(self, failures: u8, first: Retry) -> Self {
        let (more, fewer) = (failures.div_ceil(2) as usize, failures as usize / 2);
        match first {
            Retry::FlipCc => self.steered(fewer, more),
            Retry::TurnDp => self.steered(more, fewer),
        }
    }
}

/// What changes after a blocked attempt. In standard Piet, each move starts with `FlipCc`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Retry {
    FlipCc,
    TurnDp,
}

impl Retry {
    /// The change that comes next, after `failures` more blocked attempts.
    pub const fn after(self, failures: usize) -> Self {
        [Self::FlipCc, Self::TurnDp][(self as usize + failures) % 2]
    }
}

impl fmt::Display for Heading {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "DP {}, CC {}", self.dp, self.cc)
    }
}
