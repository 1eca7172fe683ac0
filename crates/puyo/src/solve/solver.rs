//! The public interface of the search.

use std::ops::ControlFlow;

use gridfall_grid::Backend;

use super::budget::Budget;
use super::error::{MAX_STEPS, SolveError};
use super::puzzle::Puzzle;
use super::schedule::{VisitTask, run_tasks};
use super::search::Wanted;
use super::solution::{Solution, SolutionSummary};
use crate::{Game, GameWarning, Rules};

/// The search for a puzzle's solutions. By default it starts no thread and reads no clock.
///
/// Placements that the puzzle's steps already have are ignored. Solutions come in the order of
/// their placements, whatever the number of threads.
///
/// ```
/// use gridfall_puyo::{Game, Solver};
///
/// let puzzle: Game = "RRR.../GGGB..\tRG\tchain=2".parse()?;
/// let mut solver = Solver::new(&puzzle)?;
/// let solution = solver.first()?.expect("it has a solution");
/// assert_eq!(solution.applied_to(&puzzle).replay()?.chains, 2);
/// assert_eq!(solver.count()?, 8);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Solver<'a> {
    puzzle: Puzzle,
    given_placements: usize,
    threads: usize,
    memory: usize,
    on_progress: Box<dyn FnMut(f64) -> ControlFlow<()> + Send + 'a>,
}

impl<'a> Solver<'a> {
    /// The most steps that a puzzle may have.
    pub const MAX_STEPS: usize = MAX_STEPS;

    /// The default of [`Solver::memory`].
    pub const DEFAULT_MEMORY: usize = 256 << 20;

    /// A solver for `game`, which needs steps and a goal.
    pub fn new(game: &Game) -> Result<Self, SolveError> {
        Ok(Self {
            puzzle: Puzzle::new(game)?,
            given_placements: game.steps.iter().filter(|step| step.is_placed_pair()).count(),
            threads: 1,
            memory: Self::DEFAULT_MEMORY,
            on_progress: Box::new(|_| ControlFlow::Continue(())),
        })
    }

    /// Lets a long search use this many threads, but only one for each 4 MB of [`Solver::memory`].
    pub fn threads(self, threads: usize) -> Self {
        Self { threads: threads.max(1), ..self }
    }

    /// Limits the bytes that threads and stored positions take. A lower limit can cost time, but
    /// never a solution.
    pub fn memory(self, memory: usize) -> Self {
        Self { memory, ..self }
    }

    /// Plays by `rules`.
    pub fn rules(mut self, rules: Rules) -> Self {
        self.puzzle.rules = rules;
        self
    }

    /// Runs on a chosen back end.
    pub fn backend(mut self, backend: Backend) -> Self {
        self.puzzle.backend = backend;
        self
    }

    /// Calls `callback` with the fraction of the search that is done, many times a second and on
    /// the calling thread. A `Break` ends the search with [`SolveError::Stopped`].
    pub fn on_progress(self, callback: impl FnMut(f64) -> ControlFlow<()> + Send + 'a) -> Self {
        Self { on_progress: Box::new(callback), ..self }
    }

    /// The placements that the search ignores, and whether the game is lost before it starts.
    pub fn warnings(&self) -> Vec<GameWarning> {
        let ignored = GameWarning::PlacementsIgnored { count: self.given_placements };
        let warnings = [
            (self.given_placements > 0).then_some(ignored),
            self.puzzle.is_lost_at_start().then_some(GameWarning::LostAtStart),
        ];
        warnings.into_iter().flatten().collect()
    }

    /// The number of solutions.
    pub fn count(&mut self) -> Result<u64, SolveError> {
        Ok(self.summary(0)?.count)
    }

    /// The number of solutions, and the first `limit` of them.
    pub fn summary(&mut self, limit: usize) -> Result<SolutionSummary, SolveError> {
        let (mut count, mut solutions) = (0_u64, Vec::new());
        self.run(Wanted::All, &mut |search, task, task_count| {
            count = count.saturating_add(task_count);
            if solutions.len() < limit {
                // A `Break` here ends the listing. The counting goes on.
                let _ = search.list(task.state, &mut task.path.clone(), &mut |solution| {
                    solutions.push(solution.clone());
                    let is_full = solutions.len() == limit;
                    if is_full { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
                });
            }
            ControlFlow::Continue(())
        })?;
        if count == u64::MAX {
            return Err(SolveError::TooManySolutions);
        }
        Ok(SolutionSummary { count, solutions })
    }

    /// The first solution, without a search for the others.
    pub fn first(&mut self) -> Result<Option<Solution>, SolveError> {
        let mut first = None;
        self.list(Wanted::Any, &mut |solution| {
            first = Some(solution.clone());
            ControlFlow::Break(())
        })?;
        Ok(first)
    }

    /// Passes each solution to `found` as the search reaches it, until `found` returns `Break`.
    pub fn for_each(
        &mut self,
        mut found: impl FnMut(&Solution) -> ControlFlow<()>,
    ) -> Result<(), SolveError> {
        self.list(Wanted::All, &mut found)
    }

    /// Every solution.
    pub fn all(&mut self) -> Result<Vec<Solution>, SolveError> {
        Ok(self.summary(usize::MAX)?.solutions)
    }

    fn list(
        &mut self,
        wanted: Wanted,
        found: &mut dyn FnMut(&Solution) -> ControlFlow<()>,
    ) -> Result<(), SolveError> {
        self.run(wanted, &mut |search, task, _| {
            search.list(task.state, &mut task.path.clone(), found)
        })
    }

    fn run(&mut self, wanted: Wanted, visit: &mut VisitTask<'_>) -> Result<(), SolveError> {
        if self.puzzle.is_lost_at_start() {
            return Ok(());
        }
        let budget = Budget::new(&self.puzzle, self.threads, self.memory);
        run_tasks(&self.puzzle, wanted, budget, &mut self.on_progress, visit)
    }
}
