//! Cutting the search into tasks, which threads take in order and which are reported in order.

use std::ops::ControlFlow::{self, Break, Continue};
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicUsize};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use super::puzzle::{NodeState, Puzzle};
use super::search::{Search, Wanted};
use super::table::SharedTable;
use super::{Solution, SolveError, Visit};
use crate::Step;
use crate::reach::distinct;

/// Enough for an even load and a smooth progress bar.
const ENOUGH_TASKS: usize = 300;

/// With fewer lists of placements than this, the search is over before threads would help.
const LONG_SEARCH: f64 = 1e6;

/// The most that one thread's own table takes. A larger one loses more to the cache than it saves.
const OWN_BYTES: usize = 512 << 10;

/// The first steps of some solutions, and where they lead.
pub(super) struct Task {
    pub path: Solution,
    pub state: NodeState,
}

type Progress<'a> = dyn FnMut(f64) -> ControlFlow<()> + 'a;

pub(super) fn sweep(
    puzzle: &Puzzle,
    wanted: Wanted,
    threads: usize,
    memory: usize,
    progress: &mut Progress<'_>,
    visit: &mut Visit<'_>,
) -> Result<(), SolveError> {
    let threads = if is_long(puzzle) { threads.min(ENOUGH_TASKS) } else { 1 };
    // A quarter is for the threads' own tables and for the copies that growing makes.
    let own_bytes = OWN_BYTES.min(memory / 10 / (threads + 1));
    let shared = SharedTable::new(memory / 4 * 3);
    let new_search = || Search::new(puzzle, wanted, &shared, own_bytes);
    let mut search = new_search();
    let tasks = divide(puzzle, &mut search);
    let mut sweep = Sweep { tasks: &tasks, reported: 0, search, progress, visit };
    let mut flow = if threads > 1 { sweep.on_threads(threads, &new_search) } else { Continue(()) };
    if flow.is_continue() {
        flow = sweep.on_this_thread();
    }
    flow.break_value().unwrap_or(Ok(()))
}

fn is_long(puzzle: &Puzzle) -> bool {
    let choices =
        |step: &Step| if let Step::Pair(pair, _) = step { distinct(*pair).len() } else { 1 };
    puzzle.steps.iter().map(|step| choices(step) as f64).product::<f64>() >= LONG_SEARCH
}

/// The last two steps are never divided, as they are searched together.
fn divide(puzzle: &Puzzle, search: &mut Search<'_>) -> Vec<Task> {
    let mut tasks = vec![Task { path: Solution(Vec::new()), state: NodeState::Open(puzzle.start) }];
    for _ in 2..puzzle.steps.len() {
        if tasks.len() >= ENOUGH_TASKS {
            break;
        }
        for task in std::mem::take(&mut tasks) {
            let NodeState::Open(position) = task.state else {
                tasks.push(task);
                continue;
            };
            for (placement, state) in search.children(&position) {
                tasks.push(Task {
                    path: Solution([&task.path.0[..], &[placement]].concat()),
                    state,
                });
            }
        }
    }
    tasks
}

/// A `Break` holds the result of a sweep that ends early.
type Flow = ControlFlow<Result<(), SolveError>>;

struct Sweep<'a, 'p, 'v> {
    tasks: &'a [Task],
    reported: usize,
    search: Search<'a>,
    progress: &'a mut Progress<'p>,
    visit: &'a mut Visit<'v>,
}

impl<'a> Sweep<'a, '_, '_> {
    /// Does all the tasks that have not been reported.
    fn on_this_thread(&mut self) -> Flow {
        while let Some(task) = self.tasks.get(self.reported) {
            let done = self.reported as f64 / self.tasks.len() as f64;
            let count = self.search.count(task.state, &mut || (self.progress)(done));
            self.report(count.map_break(|()| Err(SolveError::Stopped))?)?;
            self.tell_progress()?;
        }
        Continue(())
    }

    /// Leaves the tasks undone if the system starts no thread.
    fn on_threads(
        &mut self,
        threads: usize,
        new_search: &(impl Fn() -> Search<'a> + Sync),
    ) -> Flow {
        let (tasks, next, is_over) = (self.tasks, &AtomicUsize::new(0), &AtomicBool::new(false));
        let (sender, receiver) = mpsc::channel();
        thread::scope(|scope| {
            for sender in std::iter::repeat_n(sender, threads) {
                let work = move || -> Option<()> {
                    let mut go_on = || if is_over.load(Relaxed) { Break(()) } else { Continue(()) };
                    let mut search = new_search();
                    loop {
                        let index = next.fetch_add(1, Relaxed);
                        let count = search.count(tasks.get(index)?.state, &mut go_on);
                        sender.send((index, count.continue_value()?)).ok()?;
                    }
                };
                drop(thread::Builder::new().spawn_scoped(scope, work));
            }
            let flow = self.collect(receiver);
            is_over.store(true, Relaxed);
            flow
        })
    }

    fn collect(&mut self, results: mpsc::Receiver<(usize, u64)>) -> Flow {
        let mut counts = vec![None; self.tasks.len()];
        loop {
            match results.recv_timeout(Duration::from_millis(50)) {
                Ok((index, count)) => counts[index] = Some(count),
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => return Continue(()),
            }
            // Being woken for every short task would cost more than the task.
            thread::sleep(Duration::from_micros(500));
            results.try_iter().for_each(|(index, count)| counts[index] = Some(count));
            while let Some(&Some(count)) = counts.get(self.reported) {
                self.report(count)?;
            }
            self.tell_progress()?;
        }
    }

    /// Passes on the next task, below which lie `count` solutions.
    fn report(&mut self, count: u64) -> Flow {
        let task = &self.tasks[self.reported];
        self.reported += 1;
        if count == 0 {
            return Continue(());
        }
        (self.visit)(&mut self.search, task, count).map_break(Ok)
    }

    fn tell_progress(&mut self) -> Flow {
        let done = self.reported as f64 / self.tasks.len() as f64;
        (self.progress)(done).map_break(|()| Err(SolveError::Stopped))
    }
}
