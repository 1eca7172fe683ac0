//! One run of a solution, under limits.

#[cfg(unix)]
mod child;
#[cfg(unix)]
#[cfg_attr(target_os = "linux", path = "family_linux.rs")]
mod family;
#[cfg_attr(not(unix), path = "unsupported.rs")]
mod program;
mod solution;

use std::time::Duration;

pub(crate) use self::solution::Solution;
use crate::Fault;

/// What one run may use.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Limits {
    /// Time spent computing.
    pub time: Duration,
    /// Time spent neither computing nor waiting for a core.
    pub sleep: Duration,
    /// Bytes of resident memory.
    pub memory: u64,
    /// Bytes of standard output.
    pub output: usize,
}

/// What one run did.
#[derive(Clone, Debug, Default)]
pub(crate) struct Run {
    /// `None` if all went well.
    pub fault: Option<Fault>,
    pub stdout: Vec<u8>,
    /// The start and the end of its standard error.
    pub stderr: Vec<u8>,
    pub time: Duration,
    pub memory: u64,
}
