//! Deferring the signals that end the process, such as Ctrl-C, until clean-up is done.

use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::SeqCst};
use std::sync::{Arc, LazyLock, Mutex};
use std::{io, process};

use signal_hook::consts::TERM_SIGNALS;

/// The number of the signal that arrived while signals were deferred, or 0.
static PENDING: LazyLock<Arc<AtomicUsize>> = LazyLock::new(Arc::default);
/// While this is set, a signal ends the process at once, as it does by default.
static IS_IMMEDIATE: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);
/// How many [`DeferredSignals`] exist. `None` until the first one has installed the handlers.
static GUARDS: Mutex<Option<usize>> = Mutex::new(None);

/// While one of these exists, a signal is only recorded. When the last one is dropped, a recorded
/// signal ends the process.
#[non_exhaustive]
pub struct DeferredSignals;

impl DeferredSignals {
    pub fn new() -> io::Result<Self> {
        let mut guards = GUARDS.lock().expect("no thread panics while it holds the lock");
        if guards.is_none() {
            for signal in TERM_SIGNALS.iter().copied().chain(hangup_signal()) {
                signal_hook::flag::register_conditional_default(signal, IS_IMMEDIATE.clone())?;
                signal_hook::flag::register_usize(signal, PENDING.clone(), signal as usize)?;
            }
        }
        *guards.get_or_insert(0) += 1;
        IS_IMMEDIATE.store(false, SeqCst);
        Ok(Self)
    }

    /// Whether a signal has arrived, so that the caller should stop its work and clean up.
    pub fn is_pending(&self) -> bool {
        PENDING.load(SeqCst) != 0
    }

    /// Ends the process now if a signal has arrived.
    pub fn exit_if_pending(&self) {
        if let signal @ 1.. = PENDING.load(SeqCst) {
            exit_by_signal(signal as i32);
        }
    }
}

impl Drop for DeferredSignals {
    fn drop(&mut self) {
        let mut guards = GUARDS.lock().expect("no thread panics while it holds the lock");
        *guards = guards.map(|count| count - 1);
        if *guards == Some(0) {
            IS_IMMEDIATE.store(true, SeqCst);
            self.exit_if_pending();
        }
    }
}

/// SIGHUP, unless Linux reports that the process ignores it, as it does under `nohup`.
#[cfg(unix)]
fn hangup_signal() -> Option<i32> {
    use signal_hook::consts::SIGHUP;
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    let ignored = status.lines().find_map(|line| line.strip_prefix("SigIgn:"));
    let ignored = ignored.and_then(|mask| u64::from_str_radix(mask.trim(), 16).ok()).unwrap_or(0);
    (ignored >> (SIGHUP - 1) & 1 == 0).then_some(SIGHUP)
}

#[cfg(not(unix))]
fn hangup_signal() -> Option<i32> {
    None
}

/// Ends the process as `signal` does by default, so that the shell sees which signal it was.
pub fn exit_by_signal(signal: i32) -> ! {
    let _ = signal_hook::low_level::emulate_default_handler(signal);
    process::exit(128 + signal)
}
