//! Solving puzzles (nazo-puyo).
//!
//! ```
//! use gridfall_puyo::{Game, Solver};
//!
//! let puzzle: Game = "RRR.../GGGB..\tRG\tchain=2".parse()?;
//! let mut solver = Solver::new(&puzzle)?;
//! let solution = solver.first()?.expect("it has a solution");
//! assert_eq!(solution.applied_to(&puzzle).replay()?.chains, 2);
//! assert!(solver.count()? >= 1);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! The search is depth first. It counts the solutions below each position and remembers the count,
//! so that equal positions are searched once. Solutions are then listed by following the counts.

mod color_counts;
mod expand;
mod goal_metric;
mod puzzle;
mod schedule;
mod search;
mod table;

use std::fmt;
use std::ops::ControlFlow;

use gridfall_grid::Backend;

use self::puzzle::Puzzle;
use self::schedule::{Task, sweep};
use self::search::{Search, Wanted};
use crate::{Game, Placement, Rules, Step};

/// Why a search gave no answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message documents its variant")]
pub enum SolveError {
    #[error("there is no goal to reach")]
    NoGoal,
    #[error("there are no steps to play")]
    NoSteps,
    #[error("there are too many steps to solve: the limit is {}", Solver::MAX_STEPS)]
    TooManySteps,
    #[error("there are too many solutions to count: the limit is {}", u64::MAX - 1)]
    TooManySolutions,
    #[error("the search was stopped")]
    Stopped,
}

/// A way to meet a goal. Its text form has two characters a step, and `..` for garbage: `3N..45`.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Solution(Vec<Option<Placement>>);

impl Solution {
    /// A placement for each pair and `None` for each garbage step, until the goal is met.
    pub fn placements(&self) -> &[Option<Placement>] {
        &self.0
    }

    /// `puzzle` with these placements, and none for the pairs that are not needed.
    pub fn applied_to(&self, puzzle: &Game) -> Game {
        let mut game = puzzle.clone();
        for (index, step) in game.steps.iter_mut().enumerate() {
            if let Step::Pair(_, placement) = step {
                *placement = self.0.get(index).copied().flatten();
            }
        }
        game
    }
}

impl fmt::Display for Solution {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.iter().try_for_each(|step| match step {
            Some(placement) => placement.fmt(f),
            None => f.write_str(".."),
        })
    }
}

/// The search for a puzzle's solutions. By default it starts no thread and reads no clock.
///
/// Placements that the puzzle's steps already have are ignored. Solutions come in the order of
/// their placements, whatever the number of threads.
pub struct Solver<'a> {
    puzzle: Puzzle,
    threads: usize,
    memory: usize,
    progress: Box<dyn FnMut(f64) -> ControlFlow<()> + 'a>,
}

impl<'a> Solver<'a> {
    /// The most steps that a puzzle may have.
    pub const MAX_STEPS: usize = 500;

    /// The bytes that remembered positions may take, unless [`Solver::memory`] says otherwise.
    pub const DEFAULT_MEMORY: usize = 256 << 20;

    /// A solver for `game`, which needs steps and a goal.
    pub fn new(game: &Game) -> Result<Self, SolveError> {
        Ok(Self {
            puzzle: Puzzle::new(game)?,
            threads: 1,
            memory: Self::DEFAULT_MEMORY,
            progress: Box::new(|_| ControlFlow::Continue(())),
        })
    }

    /// Lets a long search use this many threads.
    pub fn threads(self, threads: usize) -> Self {
        Self { threads: threads.max(1), ..self }
    }

    /// Bounds the bytes that remembered positions take. Less can cost time, but never a solution.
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

    /// Tells `progress` how much of the search is done, from 0 to 1, many times a second and on the
    /// calling thread. A `Break` ends the search with [`SolveError::Stopped`].
    pub fn progress(self, progress: impl FnMut(f64) -> ControlFlow<()> + 'a) -> Self {
        Self { progress: Box::new(progress), ..self }
    }

    /// The number of solutions.
    pub fn count(&mut self) -> Result<u64, SolveError> {
        let mut total = 0_u64;
        self.run(Wanted::All, &mut |_, _, count| {
            total = total.saturating_add(count);
            ControlFlow::Continue(())
        })?;
        if total == u64::MAX { Err(SolveError::TooManySolutions) } else { Ok(total) }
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

    /// Passes each solution to `found` as the search gets to it, until that says `Break`.
    pub fn for_each(
        &mut self,
        mut found: impl FnMut(&Solution) -> ControlFlow<()>,
    ) -> Result<(), SolveError> {
        self.list(Wanted::All, &mut found)
    }

    /// Every solution.
    pub fn all(&mut self) -> Result<Vec<Solution>, SolveError> {
        let mut all = Vec::new();
        self.for_each(|solution| {
            all.push(solution.clone());
            ControlFlow::Continue(())
        })?;
        Ok(all)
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

    fn run(&mut self, wanted: Wanted, visit: &mut Visit<'_>) -> Result<(), SolveError> {
        sweep(&self.puzzle, wanted, self.threads, self.memory, &mut self.progress, visit)
    }
}

/// Takes a part of the search that has solutions, and their number.
type Visit<'a> = dyn FnMut(&mut Search<'_>, &Task, u64) -> ControlFlow<()> + 'a;
