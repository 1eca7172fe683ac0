//! What a puzzle asks for.

use crate::{Cell, Color, Field};

/// A puzzle's goal, which is tested after each step's chain.
///
/// | Text form | Constructor | Met when |
/// |---|---|---|
/// | `clear:C` | [`clear`](Self::clear) | no `C` is left |
/// | `chain=N` | [`chain`](Self::chain) | the step makes `N` links |
/// | `colors=N` | [`colors`](Self::colors) | one of its links pops `N` colours |
/// | `count=N:C` | [`count`](Self::count) | one of its links pops `N` of `C` |
/// | `places=N:C` | [`places`](Self::places) | one of its links pops `N` groups of `C` |
/// | `group=N:C` | [`group`](Self::group) | it pops a group of `C` of size `N` |
/// | `accum-colors=N` | [`accumulated_colors`](Self::accumulated_colors) | all steps so far have popped `N` colours |
/// | `accum-count=N:C` | [`accumulated_count`](Self::accumulated_count) | all steps so far have popped `N` of `C` |
///
/// `C` is `all`, `colored`, `O` for garbage, or one of `RGBYP`. `>=` may stand for `=`, and
/// `&clear:C` may follow any of the others.
///
/// ```
/// use gridfall_puyo::{Amount, Color, Goal};
///
/// let goal = Goal::chain(Amount::AtLeast(6)).and_clear(Color::Red);
/// assert_eq!(goal.to_string(), "chain>=6&clear:R");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Goal {
    pub(crate) condition: Option<Condition>,
    pub(crate) clear: Option<Target>,
}

impl Goal {
    /// Leave none of `target` in the field.
    pub fn clear(target: impl Into<Target>) -> Self {
        Self { condition: None, clear: Some(target.into()) }
    }

    /// Make a chain of this many links.
    pub fn chain(links: Amount) -> Self {
        Self::reach(Measure::Chain, Target::All, links)
    }

    /// Pop this many colours in one link.
    pub fn colors(colors: Amount) -> Self {
        Self::reach(Measure::Colors, Target::All, colors)
    }

    /// Pop this many of `target` in one link.
    pub fn count(puyos: Amount, target: impl Into<Target>) -> Self {
        Self::reach(Measure::Count, target.into(), puyos)
    }

    /// Pop this many groups in one link, of one `color` or of any.
    pub fn places(groups: Amount, color: Option<Color>) -> Self {
        Self::reach(Measure::Places, color.map_or(Target::All, Target::Color), groups)
    }

    /// Pop a group of this size, of one `color` or of any.
    pub fn group(size: Amount, color: Option<Color>) -> Self {
        Self::reach(Measure::Group, color.map_or(Target::All, Target::Color), size)
    }

    /// Pop this many colours over all steps.
    pub fn accumulated_colors(colors: Amount) -> Self {
        Self::reach(Measure::AccumColors, Target::All, colors)
    }

    /// Pop this many of `target` over all steps.
    pub fn accumulated_count(puyos: Amount, target: impl Into<Target>) -> Self {
        Self::reach(Measure::AccumCount, target.into(), puyos)
    }

    /// This goal, and none of `target` left after the same step. It replaces an earlier `clear`.
    pub fn and_clear(self, target: impl Into<Target>) -> Self {
        Self { clear: Some(target.into()), ..self }
    }

    /// The part that compares a count with a number. A plain `clear` goal has none.
    pub fn condition(self) -> Option<Condition> {
        self.condition
    }

    /// The puyos of which none may be left.
    pub fn to_clear(self) -> Option<Target> {
        self.clear
    }

    /// `None` if the goal would ask for nothing.
    pub(crate) fn new(condition: Option<Condition>, clear: Option<Target>) -> Option<Self> {
        (condition.is_some() || clear.is_some()).then_some(Self { condition, clear })
    }

    fn reach(measure: Measure, target: Target, amount: Amount) -> Self {
        let (amount, at_least) = match amount {
            Amount::Exactly(amount) => (amount, false),
            Amount::AtLeast(amount) => (amount, true),
        };
        Self { condition: Some(Condition { measure, target, amount, at_least }), clear: None }
    }
}

/// The number that a [`Goal`] asks for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Amount {
    /// This number and no more: `=`.
    Exactly(u16),
    /// This number or more: `>=`.
    AtLeast(u16),
}

/// The part of a goal that compares a count with a number.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Condition {
    /// What is counted.
    pub measure: Measure,
    /// [`Target::All`] if the measure takes no target.
    pub target: Target,
    /// The number to reach.
    pub amount: u16,
    /// Whether a larger count is accepted too.
    pub at_least: bool,
}

impl Condition {
    /// The condition of these parts, or the reason why they make none.
    pub(crate) fn new(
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
    pub(crate) fn accepts(self, value: usize) -> bool {
        value == usize::from(self.amount) || self.at_least && value > usize::from(self.amount)
    }
}

/// What a [`Condition`] counts. The table of [`Goal`] defines each.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the table of goals documents the variants")]
pub enum Measure {
    Chain,
    Colors,
    Count,
    Places,
    Group,
    AccumColors,
    AccumCount,
}

impl Measure {
    pub(crate) const ALL: [Self; 7] = {
        use Measure::*;
        [Chain, Colors, Count, Places, Group, AccumColors, AccumCount]
    };

    pub(crate) fn name(self) -> &'static str {
        ["chain", "colors", "count", "places", "group", "accum-colors", "accum-count"]
            [self as usize]
    }

    pub(crate) fn takes_target(self) -> bool {
        !matches!(self, Self::Chain | Self::Colors | Self::AccumColors)
    }
}

/// The puyos that a [`Goal`] is about. Iron and walls are never among them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Target {
    /// Coloured puyos and garbage.
    All,
    /// Garbage, hard or not.
    Garbage,
    /// Puyos of any colour.
    Colored,
    /// Puyos of one colour.
    Color(Color),
}

impl From<Color> for Target {
    fn from(color: Color) -> Self {
        Self::Color(color)
    }
}

impl Target {
    pub(crate) const ALL: [Self; 8] = {
        let [r, g, b, y, p] = Color::ALL;
        use Target::{All, Color as One, Colored, Garbage};
        [All, Garbage, Colored, One(r), One(g), One(b), One(y), One(p)]
    };

    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::All => "all",
            Self::Garbage => "O",
            Self::Colored => "colored",
            Self::Color(color) => ["R", "G", "B", "Y", "P"][color as usize],
        }
    }

    /// Whether `cell` is one of these puyos.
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

    /// Whether `field` has none of these puyos.
    pub(crate) fn is_cleared(self, field: &Field) -> bool {
        let puyos = field.without_obstacles();
        Cell::ALL.into_iter().all(|cell| !self.includes(cell) || puyos.count(cell) == 0)
    }
}
