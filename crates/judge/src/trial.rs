//! One solution, tested from its first case to its diagnosis.

use std::ffi::OsString;
use std::io;
use std::sync::Mutex;
use std::time::Duration;

use gridfall_grid::Grid;

use crate::budget::Budget;
use crate::dice::Dice;
use crate::parallel::{self, Cancelled};
use crate::run::{Limits, Run, Solution};
use crate::suite::{self, Plan};
use crate::{Case, Fault, Problem, Size, Verdict, diagnose, shrink};

/// After this long on the cases of one size, only the essential ones are run.
const TIME_FOR_EXTRAS: Duration = Duration::from_millis(2000);

/// How to test a solution.
///
/// While it runs, this process adopts whatever the solution leaves behind and ends it. So do not
/// start other programs from the main thread meanwhile.
///
/// ```no_run
/// use gridfall_judge::{Problem, Trial};
///
/// let report = Trial::new(Problem::Puyo).run(&["./a.out".into()], &|_| {}, &|| false)?;
/// if let Some(failure) = report.failure {
///     println!("{} on\n{}", failure.fault.verdict(), failure.case.input());
/// }
/// # Ok::<(), gridfall_judge::Error>(())
/// ```
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Trial {
    /// What the solution solves.
    pub problem: Problem,
    /// Chooses the cases.
    pub seed: u64,
    /// The time that one run may compute for.
    pub time_limit: Duration,
    /// The bytes of memory that one run may have resident.
    pub memory_limit: u64,
}

/// What a trial is doing.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Stage {
    /// Running the cases, of which this share is done.
    Testing(f64),
    /// Shrinking an input that fails. This share of the time allowed is spent.
    Shrinking(f64),
    /// Comparing the solution with known mistakes.
    Diagnosing,
}

/// What a trial found.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Report {
    /// The cases run, up to the first that failed.
    pub cases: usize,
    /// The longest time of those that passed.
    pub time: Duration,
    /// The most memory of those that passed, in bytes.
    pub memory: u64,
    /// How it fails, if it does.
    pub failure: Option<Counterexample>,
}

impl Report {
    /// What a judge would say.
    pub fn verdict(&self) -> Verdict {
        self.failure.as_ref().map_or(Verdict::Accepted, |failure| failure.fault.verdict())
    }
}

/// The smallest input found on which a solution fails.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Counterexample {
    /// The input.
    pub case: Case,
    /// What the case was aimed at before it was shrunk, such as "a long chain".
    pub aim: &'static str,
    /// What went wrong.
    pub fault: Fault,
    /// What the solution printed.
    pub stdout: Vec<u8>,
    /// The start and the end of its standard error.
    pub stderr: Vec<u8>,
    /// The known mistake that explains its answers, if exactly one does.
    pub diagnosis: Option<&'static str>,
}

/// Why a trial has no verdict.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message documents its variant")]
pub enum Error {
    #[error("cannot start {}: {cause}", .command.display())]
    CannotStart { command: OsString, cause: io::Error },
    #[error("the trial was interrupted")]
    Interrupted,
    #[error("solutions can be run on Unix only: on Windows, use WSL")]
    Unsupported,
    #[error("cannot run the solution: {0}")]
    Io(#[from] io::Error),
}

/// A grid, and the run that went wrong on it.
pub(crate) struct Failure {
    pub grid: Grid,
    pub aim: &'static str,
    pub fault: Fault,
    pub run: Run,
}

impl Trial {
    /// The most bytes that one run may print.
    pub const OUTPUT_LIMIT: usize = 64 << 20;

    /// A trial with the problem's own limits.
    pub fn new(problem: Problem) -> Self {
        let (time_limit, memory_limit) = (problem.time_limit(), problem.memory_limit());
        Self { problem, seed: 0, time_limit, memory_limit }
    }

    /// Tests `command`, a program and its arguments, on all cores. No shell reads them.
    ///
    /// Once `is_interrupted` says so, it ends every run and gives [`Error::Interrupted`].
    pub fn run(
        &self,
        command: &[OsString],
        observer: &(dyn Fn(Stage) + Sync),
        is_interrupted: &(dyn Fn() -> bool + Sync),
    ) -> Result<Report, Error> {
        let (subject, dice) = (self.problem.subject(), Dice::new(self.seed));
        let solution = Solution::new(subject, command, self.limits(), is_interrupted)?;
        let suite = suite::plan(subject, &dice);
        let (mut report, found) = test(&solution, &suite, observer)?;
        let Some(first) = found else { return Ok(report) };

        let Failure { grid, aim, fault, run } = shrink::shrink(&solution, first, dice, observer)?;
        observer(Stage::Diagnosing);
        let diagnosis = diagnose::diagnose(&solution, &suite, &grid, &run)?;
        let case = Case { problem: self.problem, grid };
        let Run { stdout, stderr, .. } = run;
        report.failure = Some(Counterexample { case, aim, fault, stdout, stderr, diagnosis });
        Ok(report)
    }

    fn limits(&self) -> Limits {
        let (time, memory) = (self.time_limit, self.memory_limit);
        Limits { time, sleep: time, memory, output: Self::OUTPUT_LIMIT }
    }
}

/// Runs the suite as far as its first failure.
fn test(
    solution: &Solution,
    suite: &[Plan],
    observer: &(dyn Fn(Stage) + Sync),
) -> Result<(Report, Option<Failure>), Error> {
    let effort = |plan: &Plan| if plan.aim.size == Size::Max { 20.0 } else { 1.0 };
    let (whole, mut done) = (suite.iter().map(effort).sum::<f64>(), 0.0);
    let (mut size, mut extras) = (Size::Small, Budget::start(TIME_FOR_EXTRAS));
    let chosen = suite.iter().filter(|plan| {
        if std::mem::replace(&mut size, plan.aim.size) != size {
            extras = Budget::start(TIME_FOR_EXTRAS);
        }
        observer(Stage::Testing(done / whole));
        done += effort(plan);
        plan.is_essential || !extras.is_spent()
    });

    let report = Mutex::new(Report::default());
    let found = parallel::find_first(chosen, |plan, cancelled| {
        let grid = plan.grid();
        let run = run_fairly(solution, &grid, plan.aim.size, cancelled)?;
        let mut report = report.lock().expect("no thread panics");
        if run.fault.is_none() {
            report.cases += 1;
            report.time = report.time.max(run.time);
            report.memory = report.memory.max(run.memory);
        }
        Ok(run.fault.map(|fault| Failure {
            grid: grid.into_owned(),
            aim: plan.aim.name,
            fault,
            run,
        }))
    })?;
    let report = report.into_inner().expect("no thread panics");
    Ok(match found {
        Some((index, found)) => (Report { cases: index + 1, ..report }, Some(found)),
        None => (report, None),
    })
}

/// Other work can slow a large case through the caches that they share, so it gets a second chance.
fn run_fairly(
    solution: &Solution,
    grid: &Grid,
    size: Size,
    cancelled: Cancelled,
) -> Result<Run, Error> {
    match solution.run(grid, &solution.limits, cancelled)? {
        Run { fault: Some(Fault::TooSlow), .. } if size == Size::Max => {
            solution.run(grid, &solution.limits, cancelled)
        }
        run => Ok(run),
    }
}
