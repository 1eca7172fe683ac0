//! Running cases until one fails, and making sure that the failure is the solution's own.

use std::borrow::Cow;
use std::sync::Mutex;
use std::time::Instant;

use crate::error::Result;
use crate::parallel::find_first;
use crate::runner::{CheckedRun, Runner};
use crate::sanitizer::Sample;
use crate::{Cancel, Fault, Options, Phase, ProblemSpec, TestCase, TestReport, Verdict, Warning};

/// The first case that failed.
pub(crate) struct FailedCase {
    pub label: Cow<'static, str>,
    pub input: Vec<u8>,
    pub run: CheckedRun,
    /// Whether it passed when it was run again.
    pub is_flaky: bool,
}

pub(crate) struct SearchResult {
    /// The counts, measurements and warnings so far.
    pub report: TestReport,
    /// Some of the inputs that passed.
    pub sample: Sample,
    pub failed: Option<FailedCase>,
}

/// What the threads of a search share.
struct Tally {
    report: TestReport,
    sample: Sample,
    /// The index of each case that passed, and whether its output was compared.
    passed: Vec<(usize, bool)>,
}

/// Runs the user's `inputs` and then the problem's cases, up to the first that fails.
pub(crate) fn search(
    problem: &dyn ProblemSpec,
    runner: &Runner,
    inputs: Vec<TestCase>,
    options: &Options,
) -> Result<SearchResult> {
    let started = Instant::now();
    let time_spent = || options.seconds.map_or(0.0, |all| started.elapsed().div_duration_f64(all));
    // However short the time, one case is run, so that a verdict never rests on nothing.
    let cases = problem.cases(options).enumerate();
    let cases =
        cases.take_while(|&(index, _)| index == 0 || time_spent() < 1.0).map(|(_, case)| case);

    let report = TestReport::new(runner.limits());
    let tally = Mutex::new(Tally { report, sample: Sample::default(), passed: Vec::new() });
    let test = |index, case: TestCase, cancel: Cancel| {
        runner.observer.progress(Phase::Testing, case.progress.unwrap_or(0.0).max(time_spent()));
        let cancel = &|| cancel() || runner.observer.is_cancelled();
        let Some(input) = (case.make)(cancel)? else { return Ok(None) };
        let (run, is_flaky) = run_fairly(runner, &input, &tally, cancel)?;
        if run.fault().is_some() {
            return Ok(Some(FailedCase { label: case.label, input, run, is_flaky }));
        }
        let Tally { report, sample, passed } = &mut *tally.lock().expect("no thread panics");
        report.time = report.time.max(run.execution.time);
        report.memory = report.memory.max(run.execution.memory);
        passed.push((index, run.is_compared));
        sample.offer(case.label, input);
        Ok(None)
    };
    let found = find_first(runner.jobs(), inputs.into_iter().chain(cases), test)?;

    let Tally { mut report, sample, mut passed } = tally.into_inner().expect("no thread panics");
    if let Some((failed_index, _)) = &found {
        passed.retain(|(index, _)| index < failed_index);
    }
    report.cases = passed.len() + usize::from(found.is_some());
    report.uncompared = passed.iter().filter(|(_, is_compared)| !is_compared).count();
    Ok(SearchResult { report, sample, failed: found.map(|(_, failed)| failed) })
}

/// Runs a case, and again alone if it fails. Returns the run that counts, and whether the solution
/// is flaky: whether it failed once and passed once, with nothing else to blame.
fn run_fairly(
    runner: &Runner,
    input: &[u8],
    tally: &Mutex<Tally>,
    cancel: Cancel,
) -> Result<(CheckedRun, bool)> {
    let tally = || tally.lock().expect("no thread panics");
    let may_share_files = runner.program.source().is_none() && !runner.is_serial();
    let first = runner.run_for_verdict(input, cancel)?;
    let Some(fault) = first.fault() else { return Ok((first, false)) };

    let second = runner.run_alone(input, cancel)?;
    if second.fault().is_some() {
        return Ok((second, false));
    }
    if fault.verdict() == Verdict::TimeLimitExceeded {
        // Other processes slow a run through the caches and the disk that they share.
        tally().report.warn(Warning::NearTimeLimit);
    } else if may_share_files {
        runner.make_serial();
        tally().report.warn(Warning::RunsInterfere);
    } else {
        // Peak memory varies a little from run to run, so one run under the limit is enough.
        return Ok(if fault == Fault::TooMuchMemory { (second, false) } else { (first, true) });
    }
    Ok((second, false))
}
