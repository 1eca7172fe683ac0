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
        #[cfg(unix)]
        let signals = [TERM_SIGNALS, &[signal_hook::consts::SIGHUP]].concat();
        #[cfg(not(unix))]
        let signals = TERM_SIGNALS.to_vec();
        for signal in signals {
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

pub fn die_of(signal: i32) -> ! {
    let _ = signal_hook::low_level::emulate_default_handler(signal);
    process::exit(128 + signal)
}
