//! Running numbered jobs on several threads, with results that do not depend on the threads.

use std::collections::BTreeMap;
use std::ops::ControlFlow::{self, Break, Continue};
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicUsize};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;
use std::{iter, thread};

/// The most threads that any search uses.
pub const MAX_THREADS: usize = 64;

/// The longest wait between two calls of the progress callback while other threads work.
const PROGRESS_INTERVAL: Duration = Duration::from_millis(50);

/// The progress callback asked for the work to stop.
#[derive(Clone, Copy, Debug)]
pub struct Stopped;

/// Receives the fraction of the work that is done, and returns `Break` to stop it.
pub type OnProgress<'a> = dyn FnMut(f64) -> ControlFlow<()> + 'a;

/// A long job calls this often, and gives up if it returns `Break`.
pub type Poll<'a> = dyn FnMut() -> ControlFlow<()> + 'a;

/// Runs `work` for each index below `jobs`, and passes the results to `accept` in that order.
/// `accept` returns the fraction of the work that is done, or `Break` if it has enough.
///
/// `accept` and `on_progress` run on the calling thread. With one thread, no other is started and
/// no clock is read, which WebAssembly requires.
pub fn run_in_order<R: Send>(
    threads: usize,
    jobs: usize,
    on_progress: &mut OnProgress<'_>,
    work: impl Fn(usize, &mut Poll<'_>) -> Result<R, Stopped> + Sync,
    mut accept: impl FnMut(R) -> ControlFlow<(), f64>,
) -> Result<(), Stopped> {
    let threads = threads.min(jobs).min(MAX_THREADS);
    let (next, should_stop, work) = (&AtomicUsize::new(0), &AtomicBool::new(false), &work);
    let worker = move |sender: mpsc::Sender<(usize, R)>| {
        let mut poll = || if should_stop.load(Relaxed) { Break(()) } else { Continue(()) };
        let _guard = StopOnPanic(should_stop);
        while let index = next.fetch_add(1, Relaxed)
            && index < jobs
            && !should_stop.load(Relaxed)
            && let Ok(result) = work(index, &mut poll)
            && sender.send((index, result)).is_ok()
        {}
    };
    if threads > 1 {
        let outcome = thread::scope(|scope| {
            let _guard = StopOnPanic(should_stop);
            let (sender, results) = mpsc::channel();
            let spawn = |sender| thread::Builder::new().spawn_scoped(scope, move || worker(sender));
            let started = iter::repeat_n(sender, threads).flat_map(spawn).count();
            let outcome = (started > 0).then(|| collect(results, on_progress, &mut accept));
            should_stop.store(true, Relaxed);
            outcome
        });
        // If the system refused every thread, the work is done on this one.
        if let Some(outcome) = outcome {
            return outcome;
        }
    }

    let mut done = 0.0;
    for index in 0..jobs {
        let result = work(index, &mut || on_progress(done))?;
        let Continue(fraction) = accept(result) else { break };
        done = fraction;
        on_progress(done).continue_value().ok_or(Stopped)?;
    }
    Ok(())
}

/// Stops the workers if this thread panics. Otherwise they would go on making results that are
/// never accepted.
struct StopOnPanic<'a>(&'a AtomicBool);

impl Drop for StopOnPanic<'_> {
    fn drop(&mut self) {
        self.0.fetch_or(thread::panicking(), Relaxed);
    }
}

/// Puts the results of other threads in order.
fn collect<R>(
    results: mpsc::Receiver<(usize, R)>,
    on_progress: &mut OnProgress<'_>,
    mut accept: impl FnMut(R) -> ControlFlow<(), f64>,
) -> Result<(), Stopped> {
    let (mut waiting, mut accepted, mut done) = (BTreeMap::new(), 0, 0.0);
    loop {
        match results.recv_timeout(PROGRESS_INTERVAL) {
            Ok((index, result)) => drop(waiting.insert(index, result)),
            Err(RecvTimeoutError::Timeout) => {}
            Err(RecvTimeoutError::Disconnected) => return Ok(()),
        }
        while let Some(result) = waiting.remove(&accepted) {
            let Continue(fraction) = accept(result) else { return Ok(()) };
            (accepted, done) = (accepted + 1, fraction);
        }
        on_progress(done).continue_value().ok_or(Stopped)?;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    #[should_panic = "a scoped thread panicked"]
    fn a_panic_in_one_job_ends_the_others() {
        let work = |index: usize, _: &mut Poll<'_>| if index == 3 { panic!() } else { Ok(()) };
        let _ = run_in_order(2, usize::MAX, &mut |_| Continue(()), work, |()| Continue(0.0));
    }
}
