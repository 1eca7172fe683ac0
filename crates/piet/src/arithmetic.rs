//! Piet's arithmetic on integers that fit in an `i64`.

use crate::command::Command;
use crate::settings::Dialect;

/// An operation on two integers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs, reason = "the names say it all")]
pub enum Arithmetic {
    Add,
    Subtract,
    Multiply,
    /// Rounds toward zero.
    Divide,
    /// Has the dividend's sign.
    Remainder,
    /// Has the divisor's sign.
    Modulo,
    Greater,
    /// The command `not` is a comparison with zero.
    Equal,
}

impl Arithmetic {
    #[inline]
    pub(crate) fn of(command: Command, dialect: Dialect) -> Self {
        match command {
            Command::Add => Self::Add,
            Command::Subtract => Self::Subtract,
            Command::Multiply => Self::Multiply,
            Command::Divide => Self::Divide,
            Command::Mod if dialect == Dialect::Npiet => Self::Remainder,
            Command::Mod => Self::Modulo,
            Command::Greater => Self::Greater,
            _ => Self::Equal,
        }
    }

    pub(crate) fn divides(self) -> bool {
        matches!(self, Self::Divide | Self::Remainder | Self::Modulo)
    }

    pub(crate) fn compares(self) -> bool {
        matches!(self, Self::Greater | Self::Equal)
    }

    /// The result, or `None` on overflow or division by zero.
    #[inline(always)]
    pub(crate) fn apply(self, left: i64, right: i64) -> Option<i64> {
        match self {
            Self::Add => left.checked_add(right),
            Self::Subtract => left.checked_sub(right),
            Self::Multiply => left.checked_mul(right),
            Self::Divide => left.checked_div(right),
            Self::Remainder => left.checked_rem(right),
            Self::Modulo => {
                let rest = left.checked_rem(right)?;
                Some(if rest != 0 && (rest ^ right) < 0 { rest + right } else { rest })
            }
            Self::Greater => Some((left > right).into()),
            Self::Equal => Some((left == right).into()),
        }
    }
}
