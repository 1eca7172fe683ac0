//! Trying the simpler inputs that a problem offers, and keeping the last one that fails.

use std::collections::HashSet;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::Mutex;
use std::time::Duration;

use crate::error::Result;
use crate::parallel::find_first;
use crate::runner::{CheckedRun, Runner};
use crate::{Budget, Cancel, Fault, Limits, Phase};

const INITIAL_BUDGET: Duration = Duration::from_secs(10);

/// Tests the candidates that a problem offers in [`shrink`](crate::ProblemSpec::shrink).
///
/// The last candidate that fails in the same way as the first input is the result. So a problem
/// should offer only those that it prefers to the last such one.
pub struct Shrinker<'a> {
    runner: &'a Runner<'a>,
    cancel: Cancel<'a>,
    seed: u64,
    fault: Fault,
    /// The time and the bytes of output of the first failing run.
    first_usage: (Duration, usize),
    assumes_endless_loop: bool,
    budget: Budget,
    /// The hashes of the inputs that have been run.
    tried: HashSet<u64>,
    best_size: usize,
    pub(crate) best: Option<(Vec<u8>, CheckedRun)>,
}

impl<'a> Shrinker<'a> {
    pub(crate) fn new(
        runner: &'a Runner<'a>,
        cancel: Cancel<'a>,
        seed: u64,
        (input, run): (&[u8], &CheckedRun),
        assumes_endless_loop: bool,
    ) -> Self {
        Self {
            runner,
            cancel,
            seed,
            fault: run.fault().expect("only a failure is shrunk"),
            first_usage: (run.execution.time, run.execution.stdout.len()),
            assumes_endless_loop,
            budget: Budget::start(INITIAL_BUDGET),
            tried: HashSet::from([hash(input)]),
            best_size: input.len(),
            best: None,
        }
    }

    /// Runs candidates in parallel, and returns the earliest that fails in the same way.
    ///
    /// `render` gives a candidate's input, or `None` if it is not valid. An input that was run
    /// before is skipped. Once the time [is spent](Self::is_spent), the result is `None`.
    pub fn first_failing<T: Send>(
        &mut self,
        candidates: impl Iterator<Item = T> + Send,
        render: impl Fn(&T, Cancel) -> Result<Option<Vec<u8>>> + Sync,
    ) -> Result<Option<T>> {
        self.search(self.runner.jobs(), candidates, render)
    }

    /// Whether the solution fails in the same way on one valid `input`. It is `false` for an input
    /// that was run before, and once the time [is spent](Self::is_spent).
    pub fn fails(&mut self, input: &[u8]) -> Result<bool> {
        Ok(self.search(1, [()].into_iter(), |(), _| Ok(Some(input.to_vec())))?.is_some())
    }

    /// Replaces the time that is left, which is 10 seconds at first.
    pub fn allow(&mut self, time: Duration) {
        self.budget = Budget::start(time);
    }

    /// Whether the time for shrinking is spent.
    pub fn is_spent(&self) -> bool {
        self.budget.is_spent()
    }

    /// How the solution failed on the first input.
    pub fn fault(&self) -> Fault {
        self.fault
    }

    /// The seed of the test, for random choices among candidates.
    pub fn seed(&self) -> u64 {
        self.seed
    }

    /// About how long the solution takes on a tiny input.
    pub fn run_cost(&self) -> Duration {
        self.runner.start_up()
    }

    /// For the problem's own programs to be run with.
    pub fn cancel(&self) -> Cancel<'a> {
        self.cancel
    }

    fn search<T: Send>(
        &mut self,
        jobs: usize,
        candidates: impl Iterator<Item = T> + Send,
        render: impl Fn(&T, Cancel) -> Result<Option<Vec<u8>>> + Sync,
    ) -> Result<Option<T>> {
        let passed = Mutex::new(HashSet::new());
        let passed_set = || passed.lock().expect("no thread panics");
        let candidates = candidates.take_while(|_| !self.budget.is_spent());
        let found = find_first(jobs, candidates, |_, candidate, cancel| {
            let cancel = &|| cancel() || (self.cancel)();
            let Some(input) = render(&candidate, cancel)? else { return Ok(None) };
            let hash = hash(&input);
            if self.tried.contains(&hash) || passed_set().contains(&hash) {
                return Ok(None);
            }
            let phase = Phase::Shrinking { bytes: self.best_size };
            self.runner.observer.progress(phase, self.budget.fraction_spent());
            let run = self.runner.run_for_search(&input, self.limits(&input), cancel)?;
            if run.fault().is_some_and(|fault| self.is_same_failure(fault)) {
                return Ok(Some((candidate, input, run)));
            }
            passed_set().insert(hash);
            Ok(None)
        })?;
        self.tried.extend(passed.into_inner().expect("no thread panics"));
        let Some((_, (candidate, input, run))) = found else { return Ok(None) };
        self.tried.insert(hash(&input));
        self.best_size = input.len();
        self.best = Some((input, run));
        Ok(Some(candidate))
    }

    fn is_same_failure(&self, fault: Fault) -> bool {
        // An endless loop meets whichever of the short limits comes first.
        fault == self.fault || self.assumes_endless_loop && fault.is_limit()
    }

    fn limits(&self, input: &[u8]) -> Limits {
        let (real, short) = (self.runner.limits(), self.runner.short_limits(input));
        match self.fault {
            _ if self.assumes_endless_loop => short,
            // The margin keeps the result from being so near the limit that it fails only sometimes.
            Fault::TooSlow => Limits { time: real.time * 3 / 2, ..real },
            fault if fault.is_limit() => real,
            _ => {
                let (first_time, first_output) = self.first_usage;
                let time = short.time.max(2 * first_time).min(real.time);
                let output = short.output.max(2 * first_output).min(real.output);
                Limits { time, idle: real.idle.min(4 * time), output, ..real }
            }
        }
    }
}

fn hash(input: &[u8]) -> u64 {
    let mut hasher = DefaultHasher::new();
    input.hash(&mut hasher);
    hasher.finish()
}
