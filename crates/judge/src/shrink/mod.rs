//! Makes a failing input as small as it can, while it stays valid and fails in the same way.
//!
//! Cutting pieces out soon gets stuck, as these problems hang on the exact place of a few cells. So
//! it then wanders among inputs of the same size that fail too, and cuts again from each.

mod edits;

use std::collections::HashSet;
use std::time::Duration;

use gridfall_grid::Grid;

use crate::budget::Budget;
use crate::dice::Dice;
use crate::parallel::{self, Cancelled};
use crate::run::{Limits, Run, Solution};
use crate::subject::fingerprint;
use crate::trial::Failure;
use crate::{Error, Fault, Stage};

/// The most time for cutting rows and columns, which is what matters on a large input.
const CUTTING_TIME: Duration = Duration::from_secs(8);
/// The time for all the rest, for the quickest solutions and the slowest.
const POLISHING_TIME: (Duration, Duration) = (Duration::from_millis(1000), Duration::from_secs(3));
/// The random edits that are tried before it settles, most of which never need a run.
const WANDERINGS: usize = 40_000;
/// A failure for time or memory on more cells than this is for slowness, not for an endless loop.
const LARGE: usize = 30_000;

pub(crate) fn shrink(
    solution: &Solution,
    first: Failure,
    dice: Dice,
    observer: &(dyn Fn(Stage) + Sync),
) -> Result<Failure, Error> {
    let fault = first.fault;
    let is_endless = fault.is_limit() && first.grid.cells().len() < LARGE;
    let mut search = Search {
        solution,
        observer,
        fault,
        is_endless,
        tried: HashSet::from([fingerprint(&first.grid)]),
        best: first.grid.clone(),
        run: None,
        budget: Budget::start(CUTTING_TIME),
    };
    search.descend(edits::cuts)?;
    let polishing = (solution.start_up() * 200).clamp(POLISHING_TIME.0, POLISHING_TIME.1);
    search.budget = Budget::start(if is_endless { polishing / 3 } else { polishing });
    search.polish(dice)?;

    let Search { best: grid, run: Some(mut run), .. } = search else { return Ok(first) };
    if fault.is_limit() {
        // The search ran under other limits than the verdict's.
        run = solution.run_alone(&grid)?;
    }
    Ok(if run.fault == Some(fault) { Failure { grid, run, ..first } } else { first })
}

struct Search<'a> {
    solution: &'a Solution<'a>,
    observer: &'a (dyn Fn(Stage) + Sync),
    fault: Fault,
    is_endless: bool,
    tried: HashSet<u64>,
    best: Grid,
    /// The run on `best`, once that is no longer the first input.
    run: Option<Run>,
    budget: Budget,
}

impl Search<'_> {
    fn polish(&mut self, mut dice: Dice) -> Result<(), Error> {
        let (subject, mut left) = (self.solution.subject, WANDERINGS);
        self.descend(|grid| edits::blankings(grid, &subject.layout))?;
        while left > 0 {
            let from = self.best.clone();
            let near = std::iter::from_fn(|| {
                left = left.checked_sub(1)?;
                Some(edits::random(&from, &subject.layout, &mut dice))
            });
            if !self.advance(near, true)? {
                break;
            }
        }
        self.budget = Budget::start(POLISHING_TIME.0 / 2);
        let tidy = edits::renamed(&self.best, &subject.layout);
        self.advance(tidy.into_iter(), true).map(drop)
    }

    /// Takes the first of `edits` that is smaller and fails, again and again.
    fn descend<E: Iterator<Item = Grid> + Send>(
        &mut self,
        edits: impl Fn(Grid) -> E,
    ) -> Result<(), Error> {
        while self.advance(edits(self.best.clone()), false)? {}
        Ok(())
    }

    /// Moves to the first of `edited` that fails, and says whether there was one.
    fn advance(
        &mut self,
        edited: impl Iterator<Item = Grid> + Send,
        may_be_as_large: bool,
    ) -> Result<bool, Error> {
        let (subject, mut tried) = (self.solution.subject, std::mem::take(&mut self.tried));
        let (best, budget) = (subject.weight(&self.best), &self.budget);
        let mut taken = Vec::new();
        let candidates = edited
            .take_while(|_| !budget.is_spent())
            .filter_map(|grid| subject.mended(grid))
            .filter(|grid| {
                let weight = subject.weight(grid);
                weight < best || may_be_as_large && weight == best
            })
            .map(|grid| (fingerprint(&grid), grid))
            .filter(|&(print, _)| tried.insert(print))
            .inspect(|&(print, _)| taken.push(print));
        let found = parallel::find_first(candidates, |(_, grid), cancelled| {
            (self.observer)(Stage::Shrinking(budget.share_spent()));
            Ok(self.fails_alike(&grid, cancelled)?.map(|run| (grid, run)))
        })?;
        let is_found = found.is_some();
        if let Some((index, (grid, run))) = found {
            // Those that other threads had begun were never judged.
            taken[index + 1..].iter().for_each(|grid| _ = tried.remove(grid));
            (self.best, self.run) = (grid, Some(run));
        }
        self.tried = tried;
        Ok(is_found)
    }

    fn fails_alike(&self, grid: &Grid, cancelled: Cancelled) -> Result<Option<Run>, Error> {
        let Self { solution, fault, is_endless, .. } = *self;
        let limits = match fault {
            // A margin keeps the result from being so near the limit that it fails only sometimes.
            Fault::TooSlow if !is_endless => {
                Limits { time: solution.limits.time * 3 / 2, ..solution.limits }
            }
            _ if fault.is_limit() && !is_endless => solution.limits,
            _ => solution.impatient_limits(grid),
        };
        let run = solution.run(grid, &limits, cancelled)?;
        let is_alike =
            run.fault == Some(fault) || is_endless && run.fault.is_some_and(Fault::is_limit);
        Ok(is_alike.then_some(run))
    }
}
