//! What follows a failure: shrinking its input, repeating it, and looking for its cause.

use std::time::Duration;

use crate::error::Result;
use crate::process::abridge;
use crate::runner::CheckedRun;
use crate::sanitizer::{self, Defect};
use crate::search::FailedCase;
use crate::{
    Budget, Failure, Fault, Finding, FindingKind, Flakiness, Invocation, Phase, ProblemSpec,
    Program, Runner, Shrinker, TestReport, Verdict, Warning, setup_slips,
};

/// A run that exceeds a limit on fewer bytes of input than this is first taken to loop for ever.
const MAX_ENDLESS_INPUT: usize = 30_000;
/// How often the shrunk input is run again to see whether the solution is flaky.
const STEADY_REPEATS: usize = 4;
/// How often the input of a flaky solution is run again to see how often it fails.
const FLAKY_REPEATS: usize = 100;
/// The time for either kind of repeat, after the first.
const REPEAT_TIME: Duration = Duration::from_millis(500);
/// The bytes of standard error that a report keeps from each end.
const STDERR_KEPT: usize = 2048;

/// Shrinks and diagnoses a failure. `report` gets the best that is known even if that is interrupted.
pub(crate) fn investigate(
    problem: &dyn ProblemSpec,
    runner: &Runner,
    mut case: FailedCase,
    seed: u64,
    sanitized: impl FnOnce() -> Option<Program>,
    report: &mut TestReport,
) -> Result<()> {
    let first = (case.input.clone(), case.run.execution.clone());
    let flakiness = shrink(problem, runner, &mut case, seed);
    let failure = report.failure.insert(describe(problem, runner, &case)?);
    failure.flakiness = flakiness?;

    runner.observer.progress(Phase::Diagnosing, 0.0);
    let cancel = &|| runner.observer.is_cancelled();
    if let Some(Flakiness { failures, runs }) = failure.flakiness {
        let text = format!(
            "Its result varies from run to run: it failed in {failures} of {runs} runs on this input. \
             Look for uninitialised variables, reads out of bounds, randomness and the order of a hash set."
        );
        failure.findings.push(Finding::new(FindingKind::Flaky, text));
    }

    let source = runner.program.source();
    let is_input_unread = is_input_unread(runner, &case)?;
    let mut slip = source.filter(|_| is_input_unread).and_then(setup_slips::input_from_file);
    if is_input_unread && slip.is_none() {
        report.warnings.push(Warning::InputNotRead);
    } else if !is_input_unread {
        // A slip of set-up shows on the first input too. A wrong answer may only look like one.
        let is_wrong_output = first.1.fault == Some(Fault::WrongOutput);
        let first_expected =
            if is_wrong_output { problem.expected(&first.0, cancel)? } else { None };
        slip = setup_slips::in_run(&first.1, first_expected.as_deref(), source)
            .and(setup_slips::in_run(&case.run.execution, failure.expected.as_deref(), source));
    }
    failure.findings.extend(slip.map(|text| Finding::new(FindingKind::Setup, text)));
    if failure.findings.is_empty() && !is_input_unread {
        failure.findings = problem.diagnose(failure, runner)?;
    }

    let Some(sanitized) = sanitized() else { return Ok(()) };
    match sanitizer::check(&sanitized, &failure.input, runner.limits(), cancel)? {
        Some(Defect { place, what }) if failure.fault.verdict() == Verdict::RuntimeError => {
            let text = format!("It goes wrong at {place}: {what}.");
            failure.findings.insert(0, Finding::new(FindingKind::Crash, text));
        }
        defect => report.warnings.extend(defect.map(Warning::from)),
    }
    Ok(())
}

/// Replaces `case` by the smallest input found that fails in the same way under the real limits.
/// Returns how often the solution fails on it, if that is not always.
fn shrink(
    problem: &dyn ProblemSpec,
    runner: &Runner,
    case: &mut FailedCase,
    seed: u64,
) -> Result<Option<Flakiness>> {
    let cancel = &|| runner.observer.is_cancelled();
    let fault = case.run.fault().expect("the case has failed");
    if case.is_flaky {
        return count_failures(runner, &case.input, Flakiness { failures: 1, runs: 2 }).map(Some);
    }
    // Short limits make the search quick for an endless loop. If the solution is only slow, they
    // lead to an input that passes under the real limits, and the search starts again with those.
    let may_be_endless = fault.is_limit() && case.input.len() < MAX_ENDLESS_INPUT;
    for assumes_endless_loop in [true, false].into_iter().filter(|&it| may_be_endless || !it) {
        let first = (&case.input[..], &case.run);
        let mut shrinker = Shrinker::new(runner, cancel, seed, first, assumes_endless_loop);
        let finished = problem.shrink(&case.input, &mut shrinker);
        let Some((input, run)) = shrinker.best else {
            finished?;
            break;
        };
        let confirmed = finished.and_then(|()| runner.run_alone(&input, cancel));
        match confirmed {
            Ok(confirmed) if confirmed.fault() == Some(fault) => {
                (case.input, case.run) = (input, confirmed);
                break;
            }
            Ok(_) => {}
            Err(error) => {
                if run.fault() == Some(fault) && !assumes_endless_loop {
                    (case.input, case.run) = (input, run);
                }
                return Err(error);
            }
        }
    }
    if fault.is_limit() {
        return Ok(None);
    }
    let counts = count_failures(runner, &case.input, Flakiness { failures: 2, runs: 2 })?;
    Ok((counts.failures < counts.runs).then_some(counts))
}

/// Adds further runs on `input` to `counts`: a few while all fail, and many once one has passed.
fn count_failures(runner: &Runner, input: &[u8], mut counts: Flakiness) -> Result<Flakiness> {
    let budget = Budget::start(REPEAT_TIME);
    for repeat in 0.. {
        let wanted = if counts.failures == counts.runs { STEADY_REPEATS } else { FLAKY_REPEATS };
        if repeat >= wanted || budget.is_spent() {
            break;
        }
        counts.runs += 1;
        counts.failures += usize::from(runner.run_alone(input, &|| false)?.fault().is_some());
    }
    Ok(counts)
}

fn describe(problem: &dyn ProblemSpec, runner: &Runner, case: &FailedCase) -> Result<Failure> {
    let CheckedRun { execution, checker_message, .. } = &case.run;
    let expected = if execution.fault == Some(Fault::WrongOutput) {
        // The report of a wrong answer needs this even after an interruption.
        problem.expected(&case.input, &|| false)?
    } else {
        // Any other verdict stands without it, even if the reference fails on this input.
        problem.expected(&case.input, &|| runner.observer.is_cancelled()).unwrap_or(None)
    };
    Ok(Failure {
        label: case.label.clone(),
        input: case.input.clone(),
        expected,
        fault: execution.fault.expect("the case has failed"),
        stdout: execution.stdout.clone(),
        stderr: abridge(&execution.stderr, STDERR_KEPT),
        checker_message: checker_message.clone(),
        explanation: problem.explain(&case.input),
        findings: Vec::new(),
        flakiness: None,
    })
}

/// Whether the input shows no sign of being read, and the solution does the same with no input.
fn is_input_unread(runner: &Runner, case: &FailedCase) -> Result<bool> {
    let run = &case.run.execution;
    if run.has_read_input || case.input.is_empty() {
        return Ok(false);
    } else if run.fault.is_some_and(Fault::is_limit) {
        // A second run would be as long, and its output would be cut at another place.
        let source = runner.program.source();
        return Ok(source.is_some_and(|source| !source.text.contains("dev/stdin")));
    }
    let invocation = Invocation::new(&[], runner.short_limits(&case.input));
    let without_input = runner.program.run(&invocation, &|| runner.observer.is_cancelled())?;
    let crash = run.fault.filter(|&fault| fault != Fault::WrongOutput);
    Ok(without_input.fault == crash && without_input.stdout == run.stdout)
}
