//! Time for a search, counted in work done, so that a busy machine finds what an idle one does.

use std::time::{Duration, Instant};

/// A budget buys at least the work that this many idle cores would do in its time.
const CORES: u32 = 2;
/// It lasts at most this many times as long by the clock, as a solution that sleeps does no work.
const STRETCH: u32 = 4;

pub(crate) struct Budget {
    allowed: Duration,
    started: Instant,
    cpu_before: Duration,
}

impl Budget {
    pub fn start(allowed: Duration) -> Self {
        Self { allowed, started: Instant::now(), cpu_before: cpu_used() }
    }

    /// From 0 to 1.
    pub fn share_spent(&self) -> f64 {
        let cpu = cpu_used().saturating_sub(self.cpu_before);
        charge(self.started.elapsed(), cpu).div_duration_f64(self.allowed).min(1.0)
    }

    pub fn is_spent(&self) -> bool {
        self.started.elapsed() >= self.allowed && self.share_spent() >= 1.0
    }
}

fn charge(clock: Duration, cpu: Duration) -> Duration {
    (cpu / CORES).clamp(clock / STRETCH, clock)
}

/// By this process and the runs that have ended.
#[cfg(unix)]
fn cpu_used() -> Duration {
    use nix::sys::resource::{UsageWho, getrusage};
    use nix::sys::time::TimeValLike;

    let usages = [UsageWho::RUSAGE_SELF, UsageWho::RUSAGE_CHILDREN].into_iter().flat_map(getrusage);
    let times = usages.map(|usage| usage.user_time() + usage.system_time());
    times.map(|time| Duration::from_micros(time.num_microseconds() as u64)).sum()
}

#[cfg(not(unix))]
fn cpu_used() -> Duration {
    Duration::ZERO
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn waiting_for_a_core_is_free_but_only_so_long() {
        let charged =
            |clock, cpu| charge(Duration::from_secs(clock), Duration::from_secs(cpu)).as_secs();
        assert_eq!(charged(4, 8), 4, "two idle cores");
        assert_eq!(charged(12, 8), 4, "the same work on a busy machine");
        assert_eq!(charged(4, 64), 4, "many cores");
        assert_eq!(charged(16, 0), 4, "a solution that sleeps");
    }
}
