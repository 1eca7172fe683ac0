//! Dividing the search into tasks. Threads take the tasks in order, and the results are reported in
//! the same order.

use std::ops::ControlFlow::{self, Break, Continue};
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicUsize};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use super::budget::Budget;
use super::error::SolveError;
use super::puzzle::{NodeState, Puzzle};
use super::search::{Search, Wanted};
use super::solution::Solution;
use super::table::SharedTable;

/// Enough for an even load and a smooth progress bar.
const ENOUGH_TASKS: usize = 300;

/// A subtree of the search: the first placements, and the state after them.
pub(super) struct Task {
    pub path: Solution,
    pub state: NodeState,
}

/// Receives a task that has solutions, their number, and a search that can list them.
pub(super) type VisitTask<'a> = dyn FnMut(&mut Search<'_>, &Task, u64) -> ControlFlow<()> + 'a;

type Progress<'a> = dyn FnMut(f64) -> ControlFlow<()> + 'a;

/// Searches the whole puzzle, and passes each task that has solutions to `visit`.
pub(super) fn run_tasks(
    puzzle: &Puzzle,
    wanted: Wanted,
    budget: Budget,
    progress: &mut Progress<'_>,
    visit: &mut VisitTask<'_>,
) -> Result<(), SolveError> {
    let shared = SharedTable::new(budget.shared_table_bytes);
    let new_search = || Search::new(puzzle, wanted, &shared, budget.own_table_bytes);
    let mut search = new_search();
    let tasks = divide(puzzle, &mut search);
    let mut scheduler = Scheduler { tasks: &tasks, reported: 0, search, progress, visit };
    let mut flow = match budget.threads.min(tasks.len()) {
        0 | 1 => Continue(()),
        threads => scheduler.on_threads(threads, &new_search),
    };
    if flow.is_continue() {
        flow = scheduler.on_this_thread();
    }
    flow.break_value().unwrap_or(Ok(()))
}

/// Expands the search breadth first until there are enough tasks. The last two steps are never
/// divided, because they are searched together.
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

/// A `Break` holds the result of a search that ends early.
type Flow = ControlFlow<Result<(), SolveError>>;

struct Scheduler<'a, 'p, 'v> {
    tasks: &'a [Task],
    reported: usize,
    search: Search<'a>,
    progress: &'a mut Progress<'p>,
    visit: &'a mut VisitTask<'v>,
}

impl<'a> Scheduler<'a, '_, '_> {
    /// Does all the tasks that have not been reported.
    fn on_this_thread(&mut self) -> Flow {
        while let Some(task) = self.tasks.get(self.reported) {
            let done = self.reported as f64 / self.tasks.len() as f64;
            let count = self.search.count(task.state, &mut || (self.progress)(done));
            self.report(count.map_break(|()| Err(SolveError::Stopped))?)?;
            self.report_progress()?;
        }
        Continue(())
    }

    /// Runs the tasks on worker threads. If the system starts no thread, the tasks are left undone.
    fn on_threads(
        &mut self,
        threads: usize,
        new_search: &(impl Fn() -> Search<'a> + Sync),
    ) -> Flow {
        let (tasks, next, should_stop) =
            (self.tasks, &AtomicUsize::new(0), &AtomicBool::new(false));
        let (sender, receiver) = mpsc::channel();
        thread::scope(|scope| {
            for sender in std::iter::repeat_n(sender, threads) {
                let work = move || -> Option<()> {
                    let mut poll =
                        || if should_stop.load(Relaxed) { Break(()) } else { Continue(()) };
                    let mut search = new_search();
                    loop {
                        let index = next.fetch_add(1, Relaxed);
                        let count = search.count(tasks.get(index)?.state, &mut poll);
                        sender.send((index, count.continue_value()?)).ok()?;
                    }
                };
                drop(thread::Builder::new().spawn_scoped(scope, work));
            }
            let flow = self.collect(receiver);
            should_stop.store(true, Relaxed);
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
            self.report_progress()?;
        }
    }

    /// Reports the next task, which has `count` solutions.
    fn report(&mut self, count: u64) -> Flow {
        let task = &self.tasks[self.reported];
        self.reported += 1;
        if count == 0 {
            return Continue(());
        }
        (self.visit)(&mut self.search, task, count).map_break(Ok)
    }

    fn report_progress(&mut self) -> Flow {
        let done = self.reported as f64 / self.tasks.len() as f64;
        (self.progress)(done).map_break(|()| Err(SolveError::Stopped))
    }
}
