//! A built-in problem as an implementation of [`ProblemSpec`].

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use gridfall_stress::{
    Budget, Cancel, Cases, Failure, Finding, Limits, Options, ProblemSpec, Runner, Shrinker,
    StressError, TestCase, Validity,
};

use crate::grid_problem::GridProblem;
use crate::size::Size;
use crate::suite::{self, PlannedCase};
use crate::{diagnosis, shrink, statement};

/// After this long on the cases of one size, only the required ones are run.
const TIME_PER_SIZE: Duration = Duration::from_millis(1500);
/// How much of the progress bar a case of the largest size takes, against 1 for any other.
const PROGRESS_OF_MAX_CASE: f64 = 20.0;

pub(crate) struct GridSpec {
    problem: &'static GridProblem,
    limits: Limits,
    /// The cases of the latest test, which the diagnosis draws on.
    suite: Mutex<Arc<[PlannedCase]>>,
    /// Whether that test ran out of time before its last required case.
    is_cut_short: AtomicBool,
}

impl GridSpec {
    pub fn new(problem: &'static GridProblem, limits: Limits) -> Self {
        Self { problem, limits, suite: Mutex::default(), is_cut_short: false.into() }
    }
}

impl ProblemSpec for GridSpec {
    fn limits(&self) -> Limits {
        self.limits
    }

    fn cases<'a>(&'a self, options: &'a Options) -> Cases<'a> {
        let started = Instant::now();
        let suite: Arc<[_]> = suite::plan(self.problem, options.seed, options.jobs()).into();
        *self.suite.lock().expect("no thread panics") = suite.clone();
        self.is_cut_short.store(false, Relaxed);

        let weight = |size| if size == Size::Max { PROGRESS_OF_MAX_CASE } else { 1.0 };
        let total: f64 = suite.iter().map(|case| weight(case.generator.size)).sum();
        let last_required = suite.iter().rposition(|case| case.is_required);
        let time_per_size = options.seconds.map_or(TIME_PER_SIZE, |seconds| seconds / 6);
        let (mut size, mut budget, mut done) = (Size::Small, Budget::start(time_per_size), 0.0);
        Box::new((0..suite.len()).filter_map(move |index| {
            let PlannedCase { generator, is_required, .. } = suite[index];
            if std::mem::replace(&mut size, generator.size) != size {
                budget = Budget::start(time_per_size);
            }
            done += weight(size);
            let is_late = options.seconds.is_some_and(|seconds| started.elapsed() >= seconds);
            self.is_cut_short.fetch_or(is_late && Some(index) <= last_required, Relaxed);
            let suite = suite.clone();
            let make = move |_: Cancel| Ok(Some(self.problem.input(&suite[index].grid())));
            (is_required || !budget.is_spent())
                .then(|| TestCase::lazy(generator.name, make).with_progress(done / total))
        }))
    }

    fn validate(&self, input: &[u8], _: Cancel) -> Result<Validity, StressError> {
        Ok(match statement::read(self.problem, input) {
            Ok(grid) => Validity::Valid(self.problem.input(&grid)),
            Err(error) => Validity::Invalid(error.to_string()),
        })
    }

    fn expected(&self, input: &[u8], _: Cancel) -> Result<Option<Vec<u8>>, StressError> {
        Ok(Some((self.problem.answer)(&self.problem.layout.parse(input)).into_bytes()))
    }

    fn shrink(&self, input: &[u8], shrinker: &mut Shrinker) -> Result<(), StressError> {
        shrink::shrink(self.problem, self.problem.layout.parse(input), shrinker)
    }

    fn diagnose(&self, failure: &Failure, runner: &Runner) -> Result<Vec<Finding>, StressError> {
        let suite = self.suite.lock().expect("no thread panics").clone();
        diagnosis::diagnose(self.problem, &suite, failure, runner)
    }

    fn explain(&self, input: &[u8]) -> Option<String> {
        Some((self.problem.explain)(&self.problem.layout.parse(input)))
    }

    fn warnings(&self) -> Vec<String> {
        let warning = "the time for the search ran out before the largest cases were run";
        Vec::from_iter(self.is_cut_short.load(Relaxed).then(|| warning.into()))
    }
}
