//! What the caller of [`judge`](crate::judge) chooses, and how it follows the progress.

use std::num::NonZero;
use std::time::Duration;

use crate::parallel;
use crate::toolchain::BuildOptions;

/// How to test a solution.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Options {
    /// Chooses the cases.
    pub seed: u64,
    /// No case is started after the search for a failure has taken this long.
    pub seconds: Option<Duration>,
    /// How many runs may go on at once. The default is one for each core.
    pub jobs: Option<NonZero<usize>>,
    /// Replaces the problem's time limit and the language's allowance.
    pub time_limit: Option<Duration>,
    /// Replaces the problem's memory limit and the language's allowance, in bytes.
    pub memory_limit: Option<u64>,
    /// How to build a solution that is given as a source file.
    pub build: BuildOptions,
    /// Inputs to run before the problem's own cases, each with a name for messages.
    pub inputs: Vec<(String, Vec<u8>)>,
}

impl Options {
    /// How many runs may go on at once.
    pub fn jobs(&self) -> usize {
        self.jobs.map_or_else(parallel::cores, NonZero::get)
    }
}

/// What [`judge`](crate::judge) is doing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Phase {
    /// Building the solution.
    Compiling,
    /// Running cases until one fails.
    Testing,
    /// Looking for a smaller input that fails.
    Shrinking {
        /// The size of the smallest one so far.
        bytes: usize,
    },
    /// Looking for the cause of a failure.
    Diagnosing,
    /// Running an accepted solution under sanitizers.
    Sanitizing,
}

/// Follows the progress of a test, and can stop it. `()` does neither.
pub trait Observer: Sync {
    /// Called often and from any thread, with the `fraction` of the phase that is done.
    fn progress(&self, phase: Phase, fraction: f64) {
        let _ = (phase, fraction);
    }

    /// Polled every few milliseconds. Once it returns `true`, every run is ended.
    fn is_cancelled(&self) -> bool {
        false
    }
}

impl Observer for () {}
