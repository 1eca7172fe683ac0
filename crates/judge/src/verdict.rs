//! The ways in which a solution can fail.

use std::fmt;

/// What a judge says of a solution. It displays as the usual abbreviation.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Verdict {
    /// `AC`
    Accepted,
    /// `WA`
    WrongAnswer,
    /// `RE`
    RuntimeError,
    /// `TLE`
    TimeLimitExceeded,
    /// `MLE`
    MemoryLimitExceeded,
    /// `OLE`
    OutputLimitExceeded,
}

impl Verdict {
    /// The verdict in words, such as "wrong answer".
    pub const fn meaning(self) -> &'static str {
        match self {
            Self::Accepted => "accepted",
            Self::WrongAnswer => "wrong answer",
            Self::RuntimeError => "runtime error",
            Self::TimeLimitExceeded => "time limit exceeded",
            Self::MemoryLimitExceeded => "memory limit exceeded",
            Self::OutputLimitExceeded => "output limit exceeded",
        }
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(["AC", "WA", "RE", "TLE", "MLE", "OLE"][*self as usize])
    }
}

/// What went wrong in one run. Two runs fail in the same way when their faults are equal.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Fault {
    /// It ended well, but printed something else.
    WrongOutput,
    /// It exited with this code, which is not 0.
    ExitCode(i32),
    /// This signal killed it.
    Signal(i32),
    /// It computed for longer than the time limit.
    TooSlow,
    /// It slept or waited for longer than the time limit.
    Asleep,
    /// It held more memory than the limit.
    TooMuchMemory,
    /// It printed more than the limit.
    TooMuchOutput,
}

impl Fault {
    /// The verdict that it earns.
    pub const fn verdict(self) -> Verdict {
        match self {
            Self::WrongOutput => Verdict::WrongAnswer,
            Self::ExitCode(_) | Self::Signal(_) => Verdict::RuntimeError,
            Self::TooSlow | Self::Asleep => Verdict::TimeLimitExceeded,
            Self::TooMuchMemory => Verdict::MemoryLimitExceeded,
            Self::TooMuchOutput => Verdict::OutputLimitExceeded,
        }
    }

    /// Whether the run was ended by a limit, rather than by itself.
    pub(crate) const fn is_limit(self) -> bool {
        !matches!(self.verdict(), Verdict::WrongAnswer | Verdict::RuntimeError)
    }
}
