//! Compiles and runs a solution to a programming problem, and shrinks an input that breaks it.
//!
//! A problem is anything that implements [`ProblemSpec`]. Its inputs and outputs are bytes.
//! [`judge`] tests a [`Solution`] on it, and returns a [`TestReport`]. A [`Toolchain`] turns source
//! files into [`Program`]s, for solutions and for a problem's own helper programs.
//!
//! [`CompiledProblem`] is the problem that a user describes: with a [`Format`], with helper programs,
//! or with a folder.
//!
//! **This is not a sandbox.** A solution runs with all the rights of the calling process. The crate
//! changes nothing in that process, and ends only the processes that it started.

mod budget;
mod compare;
mod custom;
mod driver;
mod error;
mod format;
mod investigation;
mod limits;
mod options;
mod oracle;
mod parallel;
mod problem;
mod process;
mod report;
mod runner;
mod sanitizer;
mod search;
mod setup_slips;
mod shrinker;
mod toolchain;
mod verdict;

pub use budget::Budget;
pub use compare::{Check, mismatch};
pub use custom::{CompiledProblem, ProblemSources, StoredCase};
pub use driver::{Solution, judge};
pub use error::StressError;
pub use format::{Format, InputSize, LocatedError};
pub use limits::Limits;
pub use options::{Observer, Options, Phase};
#[doc(hidden)]
pub use parallel::parallel_map;
pub use problem::{Cases, ProblemSpec, TestCase, Validity};
pub use process::Execution;
pub use report::{Failure, Finding, FindingKind, Flakiness, TestReport, Warning};
pub use runner::Runner;
pub use shrinker::Shrinker;
pub use toolchain::{BuildOptions, Invocation, Program, Toolchain};
pub use verdict::{Fault, Verdict};

/// Returns `true` once the work that it was passed to is no longer wanted. That work then ends
/// with [`StressError::Interrupted`].
pub type Cancel<'a> = &'a (dyn Fn() -> bool + Sync);
