//! What a puzzle asks for.

use crate::{Cell, Color, Field};

/// A puzzle's goal, which is tested after each step's chain. It is made from its text form.
///
/// | Text | Met when |
/// |---|---|
/// | `clear:C` | no `C` is left |
/// | `chain=N` | the step makes `N` links |
/// | `colors=N` | one of its links pops `N` colours |
/// | `count=N:C` | one of its links pops `N` of `C` |
/// | `places=N:C` | one of its links pops `N` groups of `C` |
/// | `group=N:C` | it pops a group of `C` of size `N` |
/// | `accum-colors=N` | all steps so far have popped `N` colours |
/// | `accum-count=N:C` | all steps so far have popped `N` of `C` |
///
/// `C` is `all`, `colored`, `O` for garbage, or one of `RGBYP`. `>=` may stand for `=`, and
/// `&clear:C` may follow any of the others.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Goal {
    pub(crate) condition: Option<Condition>,
    pub(crate) clear: Option<Target>,
}

impl Goal {
    /// `None` if it would ask for nothing.
    pub(crate) fn new(condition: Option<Condition>, clear: Option<Target>) -> Option<Self> {
        (condition.is_some() || clear.is_some()).then_some(Self { condition, clear })
    }
}

/// A number to reach.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Condition {
    pub measure: Measure,
    /// [`Target::All`] where the measure takes none.
    pub target: Target,
    pub amount: u16,
    pub at_least: bool,
}

impl Condition {
    pub fn new(
        measure: Measure,
        target: Target,
        amount: u16,
        at_least: bool,
    ) -> Result<Self, &'static str> {
        if matches!((measure, target), (Measure::Places | Measure::Group, Target::Garbage)) {
            return Err("garbage forms no groups, so `places` and `group` goals cannot name it");
        }
        let target = if measure.takes_target() { target } else { Target::All };
        Ok(Self { measure, target, amount, at_least })
    }

    #[inline(always)]
    pub fn accepts(self, value: usize) -> bool {
        value == usize::from(self.amount) || self.at_least && value > usize::from(self.amount)
    }
}

/// What a [`Condition`] counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Measure {
    Chain,
    Colors,
    Count,
    Places,
    Group,
    AccumColors,
    AccumCount,
}

impl Measure {
    pub const ALL: [Self; 7] = {
        use Measure::*;
        [Chain, Colors, Count, Places, Group, AccumColors, AccumCount]
    };

    pub fn name(self) -> &'static str {
        ["chain", "colors", "count", "places", "group", "accum-colors", "accum-count"]
            [self as usize]
    }

    pub fn takes_target(self) -> bool {
        !matches!(self, Self::Chain | Self::Colors | Self::AccumColors)
    }
}

/// The puyos that a goal is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Target {
    All,
    /// Hard or not.
    Garbage,
    Colored,
    Color(Color),
}

impl Target {
    pub const ALL: [Self; 8] = {
        let [r, g, b, y, p] = Color::ALL;
        use Target::{All, Color as One, Colored, Garbage};
        [All, Garbage, Colored, One(r), One(g), One(b), One(y), One(p)]
    };

    pub fn name(self) -> &'static str {
        match self {
            Self::All => "all",
            Self::Garbage => "O",
            Self::Colored => "colored",
            Self::Color(color) => ["R", "G", "B", "Y", "P"][color as usize],
        }
    }

    #[inline(always)]
    pub fn includes(self, cell: Cell) -> bool {
        match (self, cell) {
            (_, Cell::Empty) => false,
            (Self::All, _) | (Self::Colored, Cell::Puyo(_)) => true,
            (Self::Garbage, Cell::Garbage | Cell::Hard) => true,
            (Self::Color(color), _) => cell == color.into(),
            _ => false,
        }
    }

    pub fn is_cleared(self, field: &Field) -> bool {
        Cell::ALL.into_iter().all(|cell| !self.includes(cell) || field.count(cell) == 0)
    }
}
