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
    /// `CE`
    CompileError,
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
            Self::CompileError => "compile error",
        }
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(["AC", "WA", "RE", "TLE", "MLE", "OLE", "CE"][*self as usize])
    }
}

/// What went wrong in one run. It displays as a predicate, such as "exited with code 1".
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Fault {
    /// The program ended normally, but its output is wrong.
    WrongOutput,
    /// The program exited with this code, which is not 0.
    ExitCode(i32),
    /// This signal killed the program.
    Signal(i32),
    /// The program used more CPU time than the limit.
    TooSlow,
    /// The program slept or was blocked for longer than the limit.
    Asleep,
    /// The program had more memory resident than the limit.
    TooMuchMemory,
    /// The program printed more than the limit.
    TooMuchOutput,
}

impl Fault {
    /// The verdict for this fault.
    pub const fn verdict(self) -> Verdict {
        match self {
            Self::WrongOutput => Verdict::WrongAnswer,
            Self::ExitCode(_) | Self::Signal(_) => Verdict::RuntimeError,
            Self::TooSlow | Self::Asleep => Verdict::TimeLimitExceeded,
            Self::TooMuchMemory => Verdict::MemoryLimitExceeded,
            Self::TooMuchOutput => Verdict::OutputLimitExceeded,
        }
    }

    /// Whether the run exceeded a limit, and so may have been stopped before its end.
    pub const fn is_limit(self) -> bool {
        !matches!(self.verdict(), Verdict::WrongAnswer | Verdict::RuntimeError)
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::WrongOutput => f.write_str("printed a wrong answer"),
            // Windows reports a crash as a status code with the top bit set, written in hexadecimal.
            Self::ExitCode(code @ ..0) => match code as u32 {
                0xC000_0005 => write!(f, "crashed with an access violation ({code:#X})"),
                0xC000_0094 => write!(f, "crashed with a division by zero ({code:#X})"),
                0xC000_00FD => write!(f, "crashed with a stack overflow ({code:#X})"),
                _ => write!(f, "exited with code {code:#X}"),
            },
            Self::ExitCode(code) => write!(f, "exited with code {code}"),
            Self::Signal(signal) => write!(f, "was killed by signal {signal}"),
            Self::TooSlow => f.write_str("exceeded the time limit"),
            Self::Asleep => f.write_str("slept or waited for longer than the time limit"),
            Self::TooMuchMemory => f.write_str("exceeded the memory limit"),
            Self::TooMuchOutput => f.write_str("exceeded the output limit"),
        }
    }
}
