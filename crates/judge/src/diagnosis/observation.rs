//! Choosing the inputs that a diagnosis rests on, and running the solution on them.

use std::collections::{HashMap, HashSet};
use std::time::Duration;

use gridfall_grid::Grid;
use gridfall_stress::{Failure, Fault, Runner, StressError};

use crate::grid_problem::{GridProblem, fingerprint};
use crate::rng::Rng;
use crate::shrink::random_edit;
use crate::size::Size;
use crate::suite::PlannedCase;

/// Once the least number of rounds is done, they stop when the runs have used this much CPU time.
const TIME: Duration = Duration::from_millis(1500);
/// A run that exceeds a limit is charged this much more, as it may have slept.
const TIME_OF_STOPPED_RUN: Duration = Duration::from_millis(30);
/// The sample starts with this many small cases for each known mistake, which expose it.
const CASES_PER_MISTAKE: usize = 6;
/// The least and the most rounds.
const ROUNDS: (usize, usize) = (4, 16);
/// Each round runs this many small cases of the suite, larger cases, and edits of failing inputs.
const PER_ROUND: (usize, usize, usize) = (16, 10, 10);
/// No known mistake needs more cells than this to show.
const MAX_CELLS: usize = 30_000;
/// Up to this many cells, a run that exceeds the short limits of a probe is in an endless loop.
const MAX_CELLS_OF_QUICK_RUN: usize = 400;

/// One run of the solution.
pub(super) struct Observation {
    pub grid: Grid,
    /// The right output.
    pub answer: String,
    pub fault: Option<Fault>,
    pub stdout: Vec<u8>,
    /// Whether the grid was made from a failing one, and so says little about inputs in general.
    pub is_derived: bool,
}

impl Observation {
    pub fn has_failed(&self) -> bool {
        self.fault.is_some()
    }
}

/// The `failure` on `grid`, and further runs: on a random sample of the suite, and on random edits
/// of the inputs that fail. The edits give enough failures when the suite has few.
pub(super) fn collect(
    problem: &GridProblem,
    suite: &[PlannedCase],
    grid: Grid,
    failure: &Failure,
    runner: &Runner,
) -> Result<Vec<Observation>, StressError> {
    let mut rng = Rng::new(0);
    let mut small = small_cases(suite, &mut rng).into_iter();
    let mut larger = larger_cases(problem, suite, failure, &mut rng).into_iter();

    let mut tried = HashSet::from([fingerprint(&grid)]);
    let observe = |grid: Grid, is_derived, fault, stdout| Observation {
        answer: (problem.answer)(&grid),
        grid,
        fault,
        stdout,
        is_derived,
    };
    let mut observations = vec![observe(grid, true, Some(failure.fault), failure.stdout.clone())];
    let mut time = Duration::ZERO;
    for round in 0..ROUNDS.1 {
        if round >= ROUNDS.0 && time >= TIME {
            break;
        }
        let mut is_usable =
            |grid: &Grid| grid.cells().len() <= MAX_CELLS && tried.insert(fingerprint(grid));
        let sampled = small.by_ref().take(PER_ROUND.0).chain(larger.by_ref().take(PER_ROUND.1));
        let mut grids: Vec<_> =
            sampled.map(|case| case.grid().into_owned()).filter(&mut is_usable).collect();
        let sampled = grids.len();

        let failing: Vec<_> = observations.iter().filter(|it| it.has_failed()).collect();
        let edit = |_| {
            let from = &rng.pick(&failing).grid;
            let is_small = from.cells().len() <= MAX_CELLS;
            problem.repaired(is_small.then(|| random_edit(from, &problem.layout, &mut rng))?)
        };
        grids.extend((0..10 * PER_ROUND.2).filter_map(edit).filter(is_usable).take(PER_ROUND.2));

        let inputs: Vec<_> = grids.iter().map(|grid| problem.input(grid)).collect();
        for (index, (grid, run)) in grids.into_iter().zip(runner.probe(&inputs)?).enumerate() {
            let was_stopped = run.fault.is_some_and(Fault::is_limit);
            time += run.time + TIME_OF_STOPPED_RUN * was_stopped.into();
            let may_be_only_slow = was_stopped && grid.cells().len() > MAX_CELLS_OF_QUICK_RUN;
            if !may_be_only_slow {
                observations.push(observe(grid, index >= sampled, run.fault, run.stdout));
            }
        }
        // No model or pattern fits a solution that never gets as far as an answer.
        if observations.iter().all(|it| it.fault.is_some_and(|fault| fault != Fault::WrongOutput)) {
            break;
        }
    }
    Ok(observations)
}

/// The small cases in random order, except that a few for each known mistake come first.
fn small_cases<'a>(suite: &'a [PlannedCase], rng: &mut Rng) -> Vec<&'a PlannedCase> {
    let mut small: Vec<_> =
        suite.iter().filter(|case| case.generator.size == Size::Small).collect();
    rng.shuffle(&mut small);
    let mut exposures = HashMap::new();
    let (exposing, rest): (Vec<_>, Vec<_>) = small.into_iter().partition(|case| {
        let mut count = |mistake| *exposures.entry(mistake).and_modify(|n| *n += 1).or_insert(1);
        let least = case.exposed_mistakes.iter().copied().map(&mut count).min();
        least.is_some_and(|count| count <= CASES_PER_MISTAKE)
    });
    [exposing, rest].concat()
}

/// The other cases that are not too large: first those that every solution is run on, and among
/// them first those of the kind that failed.
fn larger_cases<'a>(
    problem: &GridProblem,
    suite: &'a [PlannedCase],
    failure: &Failure,
    rng: &mut Rng,
) -> Vec<&'a PlannedCase> {
    let largest = if problem.layout.max_cells() <= MAX_CELLS { Size::Max } else { Size::Medium };
    let is_wanted = |case: &&PlannedCase| (Size::Medium..=largest).contains(&case.generator.size);
    let mut larger: Vec<_> = suite.iter().filter(is_wanted).collect();
    rng.shuffle(&mut larger);
    larger.sort_by_key(|case| (!case.is_required, case.generator.name != failure.label));
    larger
}
