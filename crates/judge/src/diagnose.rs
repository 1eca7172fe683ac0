//! Tells which known mistake a solution makes, by asking it questions whose answers differ.

use std::borrow::Cow;
use std::collections::{BTreeMap, HashSet};
use std::time::Duration;

use gridfall_grid::Grid;

use crate::run::{Run, Solution};
use crate::subject::{Forecast, Mistake, Model, fingerprint};
use crate::suite::Plan;
use crate::{Error, Fault, Size, Verdict, first_difference, parallel};

/// The inputs that are sought for each suspect, of those that it gets wrong.
const PROBES: usize = 12;
/// The time for inputs that it gets right, which tell it from mistakes that have no model.
const TIME_FOR_CONTROLS: Duration = Duration::from_millis(600);
/// The fewest wrong answers that a model must have foretold.
const EVIDENCE: usize = 4;
/// No mistake needs more cells than this to show.
const PROBE_CELLS: usize = 10_000;

/// The advice for the one mistake that foretells every answer, starting with `run` on `grid`.
pub(crate) fn diagnose(
    solution: &Solution,
    suite: &[Plan],
    grid: &Grid,
    run: &Run,
) -> Result<Option<&'static str>, Error> {
    if grid.cells().len() > PROBE_CELLS {
        let time = |grid: &Grid| Ok(solution.run_alone(grid)?.time);
        let is_slow = run.fault == Some(Fault::TooSlow);
        return if is_slow {
            (solution.subject.slowness)(&time, solution.limits.time)
        } else {
            Ok(None)
        };
    }
    let suspect =
        |mistake| Suspect { mistake, models: (mistake.models)(), is_heard: false, foretold: 0 };
    let mut suspects: Vec<_> = solution.subject.mistakes.iter().map(suspect).collect();
    question(&mut suspects, grid, run);

    let mut asked = HashSet::new();
    // Each round is aimed at one model. If that falls, the next of its kind needs a round of its own.
    while let Some(next) = suspects.iter_mut().find(|suspect| !suspect.is_heard) {
        next.is_heard = true;
        let mut probes = choose_probes(solution, suite, &next.models[0]);
        probes.retain(|grid| asked.insert(fingerprint(grid)));
        let runs = parallel::map(&probes, |grid| {
            solution.run(grid, &solution.impatient_limits(grid), &|| false)
        });
        for (grid, run) in probes.iter().zip(runs) {
            question(&mut suspects, grid, &run?);
        }
    }
    Ok(match &suspects[..] {
        [culprit] if culprit.foretold >= EVIDENCE => Some(culprit.mistake.advice),
        _ => None,
    })
}

struct Suspect {
    mistake: &'static Mistake,
    /// Its forms that have foretold every run so far.
    models: Vec<Model>,
    /// Whether probes have been chosen for the first of them.
    is_heard: bool,
    /// How many of those runs were failures.
    foretold: usize,
}

fn question(suspects: &mut Vec<Suspect>, grid: &Grid, run: &Run) {
    let has_ended = matches!(run.fault, None | Some(Fault::WrongOutput));
    suspects.retain_mut(|suspect| {
        let foretells = |model: &Model| match model(grid) {
            Forecast::Prints(output) => {
                has_ended && first_difference(output.as_bytes(), &run.stdout).is_none()
            }
            Forecast::Crashes => run.fault.map(Fault::verdict) == Some(Verdict::RuntimeError),
            // An endless loop may also fill a buffer and crash, or be cut short by a guard.
            Forecast::NeverEnds => run.fault.is_some(),
        };
        suspect.is_heard &= foretells(&suspect.models[0]);
        suspect.models.retain(foretells);
        suspect.foretold += usize::from(run.fault.is_some());
        !suspect.models.is_empty()
    });
}

/// Inputs of all sizes: some that `model` gets wrong, some that it gets right, and some for each of
/// its different outputs. The last tell it from a solution that nearly always prints the same.
fn choose_probes<'a>(solution: &Solution, suite: &'a [Plan], model: &Model) -> Vec<Cow<'a, Grid>> {
    let (mut wrong, mut right, mut by_output) = (Vec::new(), Vec::new(), BTreeMap::new());
    for plan in suite {
        // Larger cases are costly to make, so they are looked at only for want of small ones.
        if plan.aim.size > Size::Small && wrong.len() >= PROBES {
            break;
        }
        let grid = plan.grid();
        if grid.cells().len() > PROBE_CELLS {
            break;
        }
        let output = model(&grid);
        if output == Forecast::NeverEnds {
            continue;
        } else if output != Forecast::Prints((solution.subject.answer)(&grid)) {
            wrong.push(grid.clone());
        } else if plan.is_essential {
            right.push(grid.clone());
        }
        by_output.entry(output).or_insert(grid);
    }
    let spread = |grids: Vec<_>, count| {
        let stride = grids.len().div_ceil(count).max(1);
        grids.into_iter().step_by(stride)
    };
    let controls = TIME_FOR_CONTROLS.div_duration_f32(solution.start_up()) as usize;
    let varied = spread(by_output.into_values().collect(), PROBES / 2);
    spread(wrong, PROBES).chain(varied).chain(spread(right, controls.max(2 * PROBES))).collect()
}
