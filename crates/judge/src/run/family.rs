//! A solution and its descendants on a Unix without Linux's `/proc`.
//!
//! Nothing can be seen until the solution ends, so a run that goes on is stopped by the clock, at a
//! multiple of its allowance for sleep, and only its process group is ended with it.

use std::os::fd::OwnedFd;
use std::time::Duration;

use rustix::process::Pid;

pub(super) struct Usage {
    pub cpu: Duration,
    pub memory: u64,
    pub asleep: f32,
}

pub(super) fn usage(_: Pid, _: u64) -> Usage {
    Usage { cpu: Duration::ZERO, memory: 0, asleep: 0.25 }
}

pub(super) fn peak_memory(_: Pid) -> u64 {
    0
}

pub(super) fn is_own_peak(_: u64) -> bool {
    true
}

pub(super) fn exit_notice(_: Pid) -> Option<OwnedFd> {
    None
}

pub(super) fn limit_if_abandoned(_: Pid, _: Duration) {}

pub(super) struct Orphanage;

impl Orphanage {
    pub fn open() -> Self {
        Self
    }

    pub fn clear(&self) {}
}
