//! The result of testing a solution.

use std::borrow::Cow;
use std::fmt;
use std::time::Duration;

use serde::ser::SerializeMap;
use serde::{Serialize, Serializer};

use crate::{Fault, Limits, Verdict};

/// When a report is serialised, the output is cut this many bytes past the expected length.
const MAX_SURPLUS_OUTPUT: usize = 1 << 16;

/// What a test found.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct TestReport {
    /// The number of cases run, up to and including the first that failed.
    pub cases: usize,
    /// How many of them had no expected output to compare with.
    pub uncompared: usize,
    /// The longest time of a case that passed.
    pub time: Duration,
    /// The most memory of a case that passed, in bytes.
    pub memory: u64,
    /// The limits that applied, with the allowance for the language.
    pub limits: Limits,
    /// What the user should know, whatever the verdict.
    pub warnings: Vec<Warning>,
    /// The compiler's message, if the solution does not compile.
    pub compile_error: Option<String>,
    /// How the solution fails, if it does.
    pub failure: Option<Failure>,
    /// Whether the test was cancelled after it had its verdict. The failure is then the smallest
    /// one that had been found.
    pub is_interrupted: bool,
}

/// An input on which a solution fails, and what is known about why.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Failure {
    /// The label of the case that failed first, before it was shrunk.
    pub label: Cow<'static, str>,
    /// The smallest input found.
    pub input: Vec<u8>,
    /// The right output, if it could be found.
    pub expected: Option<Vec<u8>>,
    /// What went wrong.
    pub fault: Fault,
    /// What the solution printed. If the fault [is a limit](Fault::is_limit), it may be cut off.
    pub stdout: Vec<u8>,
    /// The start and the end of its standard error.
    pub stderr: Vec<u8>,
    /// Why the problem's checker rejects the output, if it says.
    pub checker_message: Option<String>,
    /// Why the expected output is right, if the problem says.
    pub explanation: Option<String>,
    /// What is known about the cause.
    pub findings: Vec<Finding>,
    /// Set if the solution passes on this same input in some runs.
    pub flakiness: Option<Flakiness>,
}

/// How often a solution failed in repeated runs on one input.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Flakiness {
    /// The number of runs that failed.
    pub failures: usize,
    /// The number of runs in all.
    pub runs: usize,
}

/// One statement about the cause of a failure.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Finding {
    /// What kind of statement it is.
    pub kind: FindingKind,
    /// The statement, in whole sentences.
    pub text: Cow<'static, str>,
}

/// The kinds of [`Finding`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum FindingKind {
    /// A slip in how the solution reads, prints or is set up, and not in its algorithm.
    Setup,
    /// The source line of a crash.
    Crash,
    /// A known mistake in solving this problem.
    Mistake,
    /// What the failing inputs have in common.
    Pattern,
    /// The solution's result varies from run to run.
    Flaky,
}

/// Something that does not change the verdict. It displays and serialises as its message.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Warning {
    /// A sanitizer found undefined behaviour.
    UndefinedBehavior {
        /// The source file and line, as `name:line`.
        place: String,
        /// What the program did.
        what: String,
    },
    /// The solution failed without reading its standard input.
    InputNotRead,
    /// A case failed beside other runs but passed alone, so the rest were run one at a time.
    RunsInterfere,
    /// A case exceeded the time limit once, but passed when it was run alone.
    NearTimeLimit,
    /// One of [`ProblemSpec::warnings`](crate::ProblemSpec::warnings).
    Problem(String),
}

impl TestReport {
    pub(crate) fn new(limits: Limits) -> Self {
        Self {
            cases: 0,
            uncompared: 0,
            time: Duration::ZERO,
            memory: 0,
            limits,
            warnings: Vec::new(),
            compile_error: None,
            failure: None,
            is_interrupted: false,
        }
    }

    /// Adds `warning` unless the report has it already.
    pub(crate) fn warn(&mut self, warning: Warning) {
        if !self.warnings.contains(&warning) {
            self.warnings.push(warning);
        }
    }

    /// The verdict on the solution.
    pub fn verdict(&self) -> Verdict {
        match (&self.compile_error, &self.failure) {
            (Some(_), _) => Verdict::CompileError,
            (None, Some(failure)) => failure.fault.verdict(),
            (None, None) => Verdict::Accepted,
        }
    }
}

impl Failure {
    /// All the findings, one a line, or `None` if there are none.
    pub fn diagnosis(&self) -> Option<String> {
        let texts: Vec<_> = self.findings.iter().map(|finding| &*finding.text).collect();
        (!texts.is_empty()).then(|| texts.join("\n"))
    }
}

impl Finding {
    /// A finding of the given kind.
    pub fn new(kind: FindingKind, text: impl Into<Cow<'static, str>>) -> Self {
        Self { kind, text: text.into() }
    }
}

impl fmt::Display for Warning {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::UndefinedBehavior { place, what } => {
                write!(f, "{place}: undefined behaviour, which may fail elsewhere: {what}")
            }
            Self::InputNotRead => f.write_str(
                "the solution never read its standard input, which is where the input is given",
            ),
            Self::RunsInterfere => f.write_str(
                "a case failed beside other runs but passed alone, so the rest ran one at a time: \
                 the runs share a file, or the solution varies from run to run",
            ),
            Self::NearTimeLimit => f.write_str(
                "a case exceeded the time limit once but passed when run alone: \
                 the solution is near the limit, or the machine is busy",
            ),
            Self::Problem(message) => f.write_str(message),
        }
    }
}

impl Serialize for Warning {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

/// One flat object. The keys from `input` on are there only if the verdict is not `AC`.
impl Serialize for TestReport {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let text = String::from_utf8_lossy;
        let mut map = serializer.serialize_map(None)?;
        map.serialize_entry("verdict", &self.verdict().to_string())?;
        map.serialize_entry("cases", &self.cases)?;
        map.serialize_entry("time_seconds", &self.time.as_secs_f64())?;
        map.serialize_entry("memory_bytes", &self.memory)?;
        map.serialize_entry("uncompared", &self.uncompared)?;
        map.serialize_entry("warnings", &self.warnings)?;
        if let Some(message) = &self.compile_error {
            for key in ["input", "expected", "actual", "diagnosis"] {
                map.serialize_entry(key, &None::<&str>)?;
            }
            map.serialize_entry("stderr", message)?;
        }
        if let Some(failure) = &self.failure {
            let expected = failure.expected.as_deref();
            let kept = expected.map_or(0, <[u8]>::len) + MAX_SURPLUS_OUTPUT;
            let actual = &failure.stdout[..failure.stdout.len().min(kept)];
            map.serialize_entry("input", &text(&failure.input))?;
            map.serialize_entry("expected", &expected.map(text))?;
            map.serialize_entry("actual", &text(actual))?;
            map.serialize_entry("diagnosis", &failure.diagnosis())?;
            map.serialize_entry("stderr", &text(&failure.stderr))?;
            map.serialize_entry("findings", &failure.findings)?;
            map.serialize_entry("flakiness", &failure.flakiness)?;
            map.serialize_entry("checker_message", &failure.checker_message)?;
        }
        map.end()
    }
}
