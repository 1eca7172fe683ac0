//! What is known about the stack at one state, over all the paths that reach it.

use crate::trace::Arithmetic;
use crate::{Command, Dialect};

const UNBOUNDED: u32 = u32::MAX;

#[derive(Clone, Copy, PartialEq)]
pub(super) struct Guess {
    /// The top values, from the top, for as deep as they are sure to exist.
    top: [Option<Known>; 4],
    /// The stack is no higher than this.
    most: u32,
}

#[derive(Clone, Copy, PartialEq)]
enum Known {
    Exactly(i32),
    /// 0 or 1.
    Flag,
    Anything,
}

impl Guess {
    pub const EMPTY: Self = Self { top: [None; 4], most: 0 };

    pub fn must_underflow(self, command: Command) -> bool {
        (self.most as usize) < command.operands()
    }

    /// The values, modulo 4, that `pointer` or `switch` may take. Being skipped is like taking 0.
    pub fn steerings(self) -> impl Iterator<Item = i64> {
        match self.top[0] {
            _ if self.most == 0 => 0..=0,
            Some(Known::Exactly(value)) => value.into()..=value.into(),
            Some(Known::Flag) => 0..=1,
            _ => 0..=3,
        }
    }

    /// Takes in another path's guess, and says whether that changed anything. A height that keeps
    /// rising is soon given up on, so that loops are followed only a few times.
    pub fn widen(&mut self, other: Self) -> bool {
        let (before, mut joined) = (*self, self.either(other));
        if joined.most > before.most.max(4) {
            joined.most = UNBOUNDED;
        }
        *self = joined;
        joined != before
    }

    pub fn after(self, command: Command, size: u32) -> Self {
        if self.must_underflow(command) {
            return self;
        }
        let [right, left] =
            [self.top[0], self.top[1]].map(|known| known.unwrap_or(Known::Anything));
        let rest = (0..command.operands()).fold(self, |guess, _| guess.popped());
        let is_short = self.top[..command.operands()].contains(&None);
        let (done, may_fail) = match command {
            Command::Push => (rest.pushed(Known::of(size.into())), false),
            Command::Pop | Command::Pointer | Command::Switch | Command::OutNumber => (rest, false),
            Command::OutChar => (rest, !matches!(right, Known::Flag | Known::Exactly(0..0xd800))),
            Command::Duplicate => (rest.pushed(right).pushed(right), false),
            Command::Not => {
                (rest.pushed(right.calculated(Arithmetic::Equal, Known::Exactly(0))), false)
            }
            Command::InNumber | Command::InChar => (rest.pushed(Known::Anything), true),
            Command::Roll => {
                let is_sure =
                    |depth| rest.top.get(..depth as usize).is_some_and(|top| !top.contains(&None));
                let shuffled =
                    Self { top: rest.top.map(|known| known.and(Some(Known::Anything))), ..rest };
                (shuffled, !matches!(left, Known::Exactly(depth @ 0..) if is_sure(depth)))
            }
            _ => {
                let arithmetic = Arithmetic::of(command, Dialect::Spec);
                let may_be_zero = !matches!(right, Known::Exactly(divisor) if divisor != 0);
                (
                    rest.pushed(left.calculated(arithmetic, right)),
                    arithmetic.divides() && may_be_zero,
                )
            }
        };
        if is_short || may_fail { done.either(self) } else { done }
    }

    fn pushed(self, known: Known) -> Self {
        let [a, b, c, _] = self.top;
        Self { top: [Some(known), a, b, c], most: self.most.saturating_add(1) }
    }

    fn popped(self) -> Self {
        let [_, b, c, d] = self.top;
        Self { top: [b, c, d, None], most: self.most - u32::from(self.most != UNBOUNDED) }
    }

    fn either(self, other: Self) -> Self {
        let top = std::array::from_fn(|depth| Some(self.top[depth]?.either(other.top[depth]?)));
        Self { top, most: self.most.max(other.most) }
    }
}

impl Known {
    fn of(value: i64) -> Self {
        i32::try_from(value).map_or(Self::Anything, Self::Exactly)
    }

    fn calculated(self, arithmetic: Arithmetic, right: Self) -> Self {
        match (self, right) {
            (Self::Exactly(left), Self::Exactly(right)) => {
                arithmetic.apply(left.into(), right.into()).map_or(Self::Anything, Self::of)
            }
            _ if arithmetic.compares() => Self::Flag,
            _ => Self::Anything,
        }
    }

    fn either(self, other: Self) -> Self {
        match (self, other) {
            _ if self == other => self,
            (Self::Flag | Self::Exactly(0 | 1), Self::Flag | Self::Exactly(0 | 1)) => Self::Flag,
            _ => Self::Anything,
        }
    }
}
