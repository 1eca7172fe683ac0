//! The first interface for testing a solution, now an adapter over `gridfall_stress`.
#![allow(deprecated)]

use std::borrow::Cow;
use std::ffi::OsString;
use std::time::Duration;
use std::{fmt, io};

use gridfall_stress::{self as stress, FindingKind, Phase, Solution, StressError, Toolchain};

use crate::problem::{Case, Problem};

/// How to test a solution that is given as a command.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
#[deprecated = "use `gridfall_stress::judge` with `Problem::spec`"]
pub struct Trial {
    /// What the solution solves.
    pub problem: Problem,
    /// Chooses the cases.
    pub seed: u64,
    /// The time that one run may compute for.
    pub time_limit: Duration,
    /// The bytes of memory that one run may have resident.
    pub memory_limit: u64,
}

/// What a trial is doing.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
#[deprecated = "use `gridfall_stress::Phase`"]
pub enum Stage {
    /// Running the cases, of which this share is done.
    Testing(f64),
    /// Shrinking an input that fails. This share of the time allowed is spent.
    Shrinking(f64),
    /// Comparing the solution with known mistakes.
    Diagnosing,
}

/// What a trial found.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
#[deprecated = "use `gridfall_stress::TestReport`"]
pub struct Report {
    /// The cases run, up to the first that failed.
    pub cases: usize,
    /// The longest time of those that passed.
    pub time: Duration,
    /// The most memory of those that passed, in bytes.
    pub memory: u64,
    /// How it fails, if it does.
    pub failure: Option<Counterexample>,
}

impl Report {
    /// What a judge would say.
    pub fn verdict(&self) -> Verdict {
        self.failure.as_ref().map_or(Verdict::Accepted, |failure| failure.fault.verdict())
    }
}

/// The smallest input found on which a solution fails.
#[derive(Clone, Debug)]
#[non_exhaustive]
#[deprecated = "use `gridfall_stress::Failure`"]
pub struct Counterexample {
    /// The input.
    pub case: Case,
    /// What the case was aimed at before it was shrunk, such as "a long chain".
    pub aim: &'static str,
    /// What went wrong.
    pub fault: Fault,
    /// What the solution printed.
    pub stdout: Vec<u8>,
    /// The start and the end of its standard error.
    pub stderr: Vec<u8>,
    /// The known mistake that explains its answers, if one does.
    pub diagnosis: Option<&'static str>,
}

/// Why a trial has no verdict.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message documents its variant")]
#[deprecated = "use `gridfall_stress::StressError`"]
pub enum Error {
    #[error("cannot start {}: {cause}", .command.display())]
    CannotStart { command: OsString, cause: io::Error },
    #[error("the trial was interrupted")]
    Interrupted,
    #[error("solutions cannot be run on this system")]
    Unsupported,
    #[error("cannot run the solution: {0}")]
    Io(#[from] io::Error),
}

/// What a judge says of a solution. It displays as the usual abbreviation.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[deprecated = "use `gridfall_stress::Verdict`"]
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
#[deprecated = "use `gridfall_stress::Fault`"]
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
}

impl Trial {
    /// The most bytes that one run may print.
    pub const OUTPUT_LIMIT: usize = stress::Limits::OUTPUT;

    /// A trial with the problem's own limits.
    pub fn new(problem: Problem) -> Self {
        let (time_limit, memory_limit) = (problem.time_limit(), problem.memory_limit());
        Self { problem, seed: 0, time_limit, memory_limit }
    }

    /// Tests `command`, a program and its arguments, on all cores. No shell reads them.
    ///
    /// Once `is_interrupted` says so, it ends every run and gives [`Error::Interrupted`].
    pub fn run(
        &self,
        command: &[OsString],
        observer: &(dyn Fn(Stage) + Sync),
        is_interrupted: &(dyn Fn() -> bool + Sync),
    ) -> Result<Report, Error> {
        let mut options = stress::Options::default();
        options.seed = self.seed;
        options.time_limit = Some(self.time_limit);
        options.memory_limit = Some(self.memory_limit);
        let (problem, solution) = (self.problem.spec(), Solution::Command(command.to_vec()));
        let observer = Callbacks { observer, is_interrupted };
        let report = Toolchain::new()
            .and_then(|tools| stress::judge(&problem, &solution, &tools, &options, &observer))
            .map_err(|error| match error {
                StressError::CannotStart { command, cause } => {
                    Error::CannotStart { command, cause }
                }
                StressError::Interrupted => Error::Interrupted,
                other => Error::Io(io::Error::other(other)),
            })?;
        if report.is_interrupted {
            return Err(Error::Interrupted);
        } else if let Some(message) = report.compile_error {
            return Err(Error::Io(io::Error::other(message)));
        }
        let failure = report.failure.map(|failure| self.counterexample(failure));
        Ok(Report { cases: report.cases, time: report.time, memory: report.memory, failure })
    }

    fn counterexample(&self, failure: stress::Failure) -> Counterexample {
        let as_static = |text: &Cow<'static, str>| match text {
            Cow::Borrowed(text) => Some(*text),
            Cow::Owned(_) => None,
        };
        let mistake = failure.findings.iter().find(|finding| finding.kind == FindingKind::Mistake);
        Counterexample {
            case: self.problem.validate(&failure.input[..]).expect("only valid inputs are run"),
            aim: as_static(&failure.label).unwrap_or_default(),
            fault: match failure.fault {
                stress::Fault::ExitCode(code) => Fault::ExitCode(code),
                stress::Fault::Signal(signal) => Fault::Signal(signal),
                stress::Fault::TooSlow => Fault::TooSlow,
                stress::Fault::Asleep => Fault::Asleep,
                stress::Fault::TooMuchMemory => Fault::TooMuchMemory,
                stress::Fault::TooMuchOutput => Fault::TooMuchOutput,
                _ => Fault::WrongOutput,
            },
            diagnosis: mistake.and_then(|finding| as_static(&finding.text)),
            stdout: failure.stdout,
            stderr: failure.stderr,
        }
    }
}

struct Callbacks<'a> {
    observer: &'a (dyn Fn(Stage) + Sync),
    is_interrupted: &'a (dyn Fn() -> bool + Sync),
}

impl stress::Observer for Callbacks<'_> {
    fn progress(&self, phase: Phase, fraction: f64) {
        match phase {
            Phase::Testing => (self.observer)(Stage::Testing(fraction)),
            Phase::Shrinking { .. } => (self.observer)(Stage::Shrinking(fraction)),
            Phase::Diagnosing => (self.observer)(Stage::Diagnosing),
            _ => {}
        }
    }

    fn is_cancelled(&self) -> bool {
        (self.is_interrupted)()
    }
}
