//! Testing one solution, from its compilation to its diagnosis.

use std::ffi::OsString;
use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::thread;

use crate::error::Result;
use crate::investigation::investigate;
use crate::search::{SearchResult, search};
use crate::{
    Cancel, Limits, Observer, Options, Phase, ProblemSpec, Program, Runner, StressError, TestCase,
    TestReport, Toolchain, Validity, Warning, sanitizer,
};

/// What to test.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Solution {
    /// A source file in one of the toolchain's languages.
    Source(PathBuf),
    /// A program and its arguments, which no shell reads.
    Command(Vec<OsString>),
}

impl Solution {
    /// The command `java Main.java` would compile in every run, so it is taken as a source file.
    fn normalized(&self) -> Self {
        match self {
            Self::Command(words) => match &words[..] {
                [java, file] if java == "java" && file.as_encoded_bytes().ends_with(b".java") => {
                    Self::Source(file.into())
                }
                _ => self.clone(),
            },
            Self::Source(_) => self.clone(),
        }
    }
}

/// Tests `solution` on `problem`. If it fails, shrinks the input and looks for the cause.
///
/// If the observer cancels the test before there is a verdict, the result is
/// [`StressError::Interrupted`]. After that it is a report that [says so](TestReport::is_interrupted).
pub fn judge(
    problem: &dyn ProblemSpec,
    solution: &Solution,
    toolchain: &Toolchain,
    options: &Options,
    observer: &dyn Observer,
) -> Result<TestReport> {
    let is_finished = AtomicBool::new(false);
    let cancel = &|| observer.is_cancelled() || is_finished.load(Relaxed);
    let validate = |(name, input): &(String, Vec<u8>)| match problem.validate(input, cancel)? {
        Validity::Valid(input) => Ok(TestCase::new(name.clone(), input)),
        Validity::Invalid(reason) => Err(StressError::InvalidInput { name: name.clone(), reason }),
    };
    let inputs = options.inputs.iter().map(validate).collect::<Result<_>>()?;

    let check_output = |input: &[u8], actual: &[u8], cancel: Cancel| {
        let expected = problem.expected(input, cancel)?;
        expected.map(|expected| problem.check(input, &expected, actual, cancel)).transpose()
    };

    observer.progress(Phase::Compiling, 0.0);
    let solution = &solution.normalized();
    thread::scope(|scope| {
        // The sanitized build is needed last, so it is made in the background.
        let sanitized = scope.spawn(|| match solution {
            Solution::Source(path) => toolchain.build_sanitized(path, &options.build, cancel),
            Solution::Command(_) => None,
        });
        let sanitized = || sanitized.join().expect("no thread panics");
        let program = match solution {
            Solution::Source(path) => toolchain.build_with(path, &options.build, cancel),
            Solution::Command(words) => toolchain.command(words),
        };
        let report = match program {
            Ok(program) => {
                let limits = limits(problem, &program, options);
                let runner = Runner::new(&check_output, &program, observer, options.jobs(), limits);
                test(problem, &runner, inputs, options, sanitized)
            }
            Err(StressError::Compile { message, .. }) => {
                Ok(TestReport { compile_error: Some(message), ..TestReport::new(problem.limits()) })
            }
            Err(error) => Err(error),
        };
        is_finished.store(true, Relaxed);
        report
    })
}

fn limits(problem: &dyn ProblemSpec, program: &Program, options: &Options) -> Limits {
    let mut limits = program.limits_for(problem.limits());
    if let Some(time) = options.time_limit {
        (limits.time, limits.idle) = (time, time);
    }
    if let Some(memory) = options.memory_limit {
        (limits.memory, limits.stack) = (memory, memory);
    }
    limits
}

fn test(
    problem: &dyn ProblemSpec,
    runner: &Runner,
    inputs: Vec<TestCase>,
    options: &Options,
    sanitized: impl FnOnce() -> Option<Program>,
) -> Result<TestReport> {
    let SearchResult { mut report, sample, failed } = search(problem, runner, inputs, options)?;
    let finished = match failed {
        Some(failed) => investigate(problem, runner, failed, options.seed, sanitized, &mut report),
        None if report.cases == 0 => return Err(StressError::NoCases),
        None if report.uncompared == report.cases => return Err(StressError::NothingCompared),
        None => {
            runner.observer.progress(Phase::Sanitizing, 0.0);
            let defect = sanitized().map(|it| sanitizer::check_sample(&it, &sample, runner));
            defect
                .transpose()
                .map(|defect| report.warnings.extend(defect.flatten().map(Warning::from)))
        }
    };
    match finished {
        Err(StressError::Interrupted) => report.is_interrupted = true,
        finished => finished?,
    }
    report.warnings.extend(problem.warnings().into_iter().map(Warning::Problem));
    Ok(report)
}
