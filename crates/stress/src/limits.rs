//! The resources that one run may use.

use std::time::Duration;

/// What one run of a program may use.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Limits {
    /// CPU time.
    pub time: Duration,
    /// Time spent asleep or blocked. Waiting for a free core does not count.
    pub idle: Duration,
    /// Bytes of resident memory.
    pub memory: u64,
    /// Bytes that the stack may grow to, where the system lets a parent process choose.
    pub stack: u64,
    /// Bytes of standard output.
    pub output: usize,
}

impl Limits {
    /// The usual limit on output: 64 MB.
    pub const OUTPUT: usize = 64 << 20;

    /// Limits of `time`, both for computing and for being idle, and of `memory` bytes, all
    /// of which the stack may use.
    pub const fn new(time: Duration, memory: u64) -> Self {
        Self { time, idle: time, memory, stack: memory, output: Self::OUTPUT }
    }
}
