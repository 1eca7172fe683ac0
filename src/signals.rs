//! Signals that ask us to end, held back while there is something to tidy up first.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::{io, process};

use signal_hook::consts::TERM_SIGNALS;

pub struct Held {
    /// The signal that has come, or 0.
    signal: Arc<AtomicUsize>,
    /// Once this is set, signals end the program at once again.
    is_released: Arc<AtomicBool>,
}

impl Held {
    pub fn new() -> io::Result<Self> {
        let held = Self { signal: Arc::default(), is_released: Arc::default() };
        for signal in TERM_SIGNALS.iter().copied().chain(hang_up()) {
            signal_hook::flag::register_conditional_default(signal, held.is_released.clone())?;
            signal_hook::flag::register_usize(signal, held.signal.clone(), signal as usize)?;
        }
        Ok(held)
    }

    pub fn has_come(&self) -> bool {
        self.signal.load(Relaxed) != 0
    }

    /// Ends the program if a signal has come, and lets later ones do so at once.
    pub fn release(&self) {
        self.is_released.store(true, Relaxed);
        if let signal @ 1.. = self.signal.load(Relaxed) {
            die_of(signal as i32);
        }
    }
}

/// The signal that the terminal has gone, unless `nohup` has had it ignored, which Linux can tell.
#[cfg(unix)]
fn hang_up() -> Option<i32> {
    use signal_hook::consts::SIGHUP;
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    let ignored = status.lines().find_map(|line| line.strip_prefix("SigIgn:"));
    let ignored = ignored.and_then(|mask| u64::from_str_radix(mask.trim(), 16).ok()).unwrap_or(0);
    (ignored >> (SIGHUP - 1) & 1 == 0).then_some(SIGHUP)
}

#[cfg(not(unix))]
fn hang_up() -> Option<i32> {
    None
}

pub fn die_of(signal: i32) -> ! {
    let _ = signal_hook::low_level::emulate_default_handler(signal);
    process::exit(128 + signal)
}
