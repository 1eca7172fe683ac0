//! Running a solution on an input of a problem, and checking its output.

use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::sync::{OnceLock, RwLock};
use std::time::Duration;

use crate::error::Result;
use crate::{
    Cancel, Check, Execution, Fault, Invocation, Limits, Observer, Program, StressError,
    parallel_map,
};

/// Only inputs up to this size go to a case server, so that time and memory are measured on the rest.
const MAX_SERVER_INPUT: usize = 2048;
/// A case server gives up on a run that needs much memory, but it cannot enforce a limit below this.
const MIN_SERVER_MEMORY: u64 = 128 << 20;
/// This many ordinary runs come first, which measure what the solution needs on any input.
const RUNS_BEFORE_SERVER: usize = 4;

/// Checks an output, given the input. The result is `None` if there is no expected output.
pub(crate) type CheckOutput<'a> =
    &'a (dyn Fn(&[u8], &[u8], Cancel) -> Result<Option<Check>> + Sync);

/// Runs the solution under test. A problem uses it to [diagnose](crate::ProblemSpec::diagnose) a failure.
pub struct Runner<'a> {
    check_output: CheckOutput<'a>,
    pub(crate) program: &'a Program,
    pub(crate) observer: &'a dyn Observer,
    jobs: usize,
    limits: Limits,
    /// Each run holds this for reading, and a run that must be alone holds it for writing.
    gate: RwLock<()>,
    /// Whether every run must be alone.
    is_serial: AtomicBool,
    ordinary_runs: AtomicUsize,
    start_up: OnceLock<Duration>,
}

/// A run whose output has been checked. A wrong output is the fault [`Fault::WrongOutput`].
#[derive(Clone, Debug)]
pub(crate) struct CheckedRun {
    pub execution: Execution,
    /// Whether there was an expected output to compare with.
    pub is_compared: bool,
    pub checker_message: Option<String>,
}

impl CheckedRun {
    pub fn fault(&self) -> Option<Fault> {
        self.execution.fault
    }
}

impl<'a> Runner<'a> {
    pub(crate) fn new(
        check_output: CheckOutput<'a>,
        program: &'a Program,
        observer: &'a dyn Observer,
        jobs: usize,
        limits: Limits,
    ) -> Self {
        let (gate, is_serial, ordinary_runs, start_up) = Default::default();
        Self {
            check_output,
            program,
            observer,
            jobs,
            limits,
            gate,
            is_serial,
            ordinary_runs,
            start_up,
        }
    }

    /// The limits that verdicts are given by.
    pub fn limits(&self) -> Limits {
        self.limits
    }

    /// How many threads may work at once.
    pub fn jobs(&self) -> usize {
        self.jobs
    }

    /// Runs the solution on each of the valid `inputs`, in parallel, and checks its output.
    ///
    /// The limits are short, so as to stop an endless loop soon. A fault that
    /// [is a limit](Fault::is_limit) is therefore no verdict.
    pub fn probe(&self, inputs: &[Vec<u8>]) -> Result<Vec<Execution>> {
        let probe =
            |input: &Vec<u8>| self.run_for_search(input, self.short_limits(input), &|| false);
        let runs = parallel_map(self.jobs, inputs, probe);
        runs.into_iter().map(|run| Ok(run?.execution)).collect()
    }

    /// The time that the solution takes on a valid input, up to about the limit.
    pub fn time(&self, input: &[u8]) -> Result<Duration> {
        Ok(self.run_alone(input, &|| false)?.execution.time)
    }

    /// About how long the solution takes to start: the time of its first run that ended by itself.
    pub(crate) fn start_up(&self) -> Duration {
        self.start_up.get().copied().unwrap_or_default()
    }

    /// Limits that soon stop an endless loop on `input`. They are for searching, not for verdicts.
    pub(crate) fn short_limits(&self, input: &[u8]) -> Limits {
        let work = Duration::from_millis(15) + Duration::from_micros(20 * input.len() as u64);
        let time = self.limits.time.min(3 * self.start_up() + work);
        let output = self.limits.output.min((1 << 16) + 10 * input.len());
        Limits { time, idle: self.limits.idle.min(4 * time), output, ..self.limits }
    }

    pub(crate) fn is_serial(&self) -> bool {
        self.jobs == 1 || self.is_serial.load(Relaxed)
    }

    /// From now on, every run is alone.
    pub(crate) fn make_serial(&self) {
        self.is_serial.store(true, Relaxed);
    }

    /// A run under the real limits. If it fails, it was an ordinary run and not a case server's.
    pub(crate) fn run_for_verdict(&self, input: &[u8], cancel: Cancel) -> Result<CheckedRun> {
        self.run(input, self.limits, |run| run.fault().is_none(), cancel)
    }

    /// A run that may come from a case server even if its output is wrong.
    pub(crate) fn run_for_search(
        &self,
        input: &[u8],
        limits: Limits,
        cancel: Cancel,
    ) -> Result<CheckedRun> {
        self.run(input, limits, |_| true, cancel)
    }

    /// An ordinary run under the real limits, with no other run of the solution beside it.
    pub(crate) fn run_alone(&self, input: &[u8], cancel: Cancel) -> Result<CheckedRun> {
        let cancel = &|| cancel() || self.observer.is_cancelled();
        let execution = self.execute(input, self.limits, true, cancel)?;
        self.check(input, execution, cancel)
    }

    /// Tries a case server, and then an ordinary run unless the server's result `is_enough`.
    fn run(
        &self,
        input: &[u8],
        limits: Limits,
        is_enough: fn(&CheckedRun) -> bool,
        cancel: Cancel,
    ) -> Result<CheckedRun> {
        let cancel = &|| cancel() || self.observer.is_cancelled();
        if cancel() {
            return Err(StressError::Interrupted);
        }
        let suits_server = input.len() <= MAX_SERVER_INPUT
            && limits.memory >= MIN_SERVER_MEMORY
            && self.ordinary_runs.load(Relaxed) >= RUNS_BEFORE_SERVER;
        let servers = self.program.case_servers().filter(|_| suits_server);
        let mut has_server_answered = false;
        if servers.is_some() {
            let gate = self.gate.read();
            // The server goes by elapsed time, which `idle` has a margin for and `time` has not.
            let stdout = self.program.run_in_server(input, limits.idle);
            drop(gate);
            has_server_answered = stdout.is_some();
            let execution = stdout.map(|stdout| Execution { stdout, ..Execution::default() });
            let run =
                execution.map(|execution| self.check(input, execution, cancel)).transpose()?;
            if let Some(run) = run.filter(is_enough) {
                return Ok(run);
            }
        }
        let execution = self.execute(input, limits, self.is_serial(), cancel)?;
        let run = self.check(input, execution, cancel)?;
        if let (Some(servers), None) = (servers, run.fault()) {
            // Two answers to one input mean that the server is unfaithful or the solution is flaky.
            // Only ordinary runs can tell which.
            if has_server_answered { servers.retire() } else { servers.record_miss() }
        }
        Ok(run)
    }

    fn execute(
        &self,
        input: &[u8],
        limits: Limits,
        is_alone: bool,
        cancel: Cancel,
    ) -> Result<Execution> {
        let _gate = (is_alone.then(|| self.gate.write()), (!is_alone).then(|| self.gate.read()));
        let execution = self.program.run(&Invocation::new(input, limits), cancel)?;
        self.ordinary_runs.fetch_add(1, Relaxed);
        if !execution.fault.is_some_and(Fault::is_limit) {
            self.start_up.get_or_init(|| execution.time);
        }
        Ok(execution)
    }

    fn check(&self, input: &[u8], execution: Execution, cancel: Cancel) -> Result<CheckedRun> {
        let mut run = CheckedRun { execution, is_compared: false, checker_message: None };
        if run.fault().is_some() {
            return Ok(run);
        }
        if let Some(check) = (self.check_output)(input, &run.execution.stdout, cancel)? {
            run.is_compared = true;
            if let Check::Wrong(message) = check {
                (run.execution.fault, run.checker_message) = (Some(Fault::WrongOutput), message);
            }
        }
        Ok(run)
    }
}
