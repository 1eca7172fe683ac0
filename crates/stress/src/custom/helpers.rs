//! Building and running a problem's own programs, by the conventions of testlib.

use std::path::{self, Path, PathBuf};
use std::time::Duration;

use super::sources::ProblemSources;
use super::text::normalize;
use crate::error::Result;
use crate::process::abridge;
use crate::{
    BuildOptions, Cancel, Check, Execution, Fault, Invocation, Limits, Program, StressError,
    Toolchain, Validity,
};

/// The limits of a generator, a validator or a checker.
pub const HELPER_LIMITS: Limits = Limits::new(Duration::from_secs(20), 2 << 30);
/// The signal of a failed `assert` in C and C++.
const SIGABRT: i32 = 6;

/// One of a problem's programs.
#[derive(Debug)]
pub struct Helper {
    /// The name of its file.
    pub name: String,
    pub program: Program,
}

impl Helper {
    pub fn build(
        path: &Path,
        sources: &ProblemSources,
        toolchain: &Toolchain,
        cancel: Cancel,
    ) -> Result<Self> {
        let mut options = BuildOptions::default();
        options.include_dirs.extend(testlib_folder(path));
        options.language = sources.languages.get(path).map(|&name| name.into());
        let program = match toolchain.build_with(path, &options, cancel) {
            // Python can run what was written for PyPy, if more slowly.
            Err(StressError::MissingCompiler { .. }) if options.language.take().is_some() => {
                toolchain.build_with(path, &options, cancel)?
            }
            program => program?,
        };
        Ok(Self { name: file_name(path), program })
    }

    /// Runs a generator.
    pub fn generate(&self, seed: Option<u32>, cancel: Cancel) -> Result<Vec<u8>> {
        let arguments = seed.map(|seed| seed.to_string());
        let run = self.program.run(&Invocation::new(&[], HELPER_LIMITS).args(arguments), cancel)?;
        if run.fault.is_some() {
            return Err(StressError::helper("generator", &run, None));
        }
        Ok(normalize(&run.stdout))
    }

    /// Runs a validator. Any exit code but 0 rejects the input, and so does a failed assertion.
    pub fn validate(&self, input: Vec<u8>, cancel: Cancel) -> Result<Validity> {
        let run = self.program.run(&Invocation::new(&input, HELPER_LIMITS), cancel)?;
        match run.fault {
            None => Ok(Validity::Valid(input)),
            Some(fault @ (Fault::ExitCode(_) | Fault::Signal(SIGABRT))) => {
                Ok(Validity::Invalid(message(&run).unwrap_or(format!("the validator {fault}"))))
            }
            Some(_) => Err(StressError::helper("validator", &run, Some(&input))),
        }
    }

    /// Runs a checker.
    pub fn check(
        &self,
        input: &[u8],
        expected: &[u8],
        actual: &[u8],
        cancel: Cancel,
    ) -> Result<Check> {
        let Some(rejection) = self.rejection(input, expected, actual, cancel)? else {
            return Ok(Check::Right);
        };
        // A crash can end with the code that rejects an output, but it rejects a right one too.
        if let Some(run) = self.rejection(input, expected, expected, cancel)? {
            let reason =
                format!("it rejects the expected output\n{}", message(&run).unwrap_or_default());
            let reason = reason.trim_end().to_owned();
            return Err(StressError::Helper {
                role: "checker",
                reason,
                input: Some(input.to_vec()),
            });
        }
        Ok(Check::Wrong(message(&rejection)))
    }

    /// The checker's run, if it rejects `actual`.
    fn rejection(
        &self,
        input: &[u8],
        expected: &[u8],
        actual: &[u8],
        cancel: Cancel,
    ) -> Result<Option<Execution>> {
        let files = [("input.txt", input), ("output.txt", actual), ("answer.txt", expected)];
        let invocation = Invocation::new(&[], HELPER_LIMITS).args(files.map(|(name, _)| name));
        let invocation = files.into_iter().fold(invocation, |it, (name, text)| it.file(name, text));
        let run = self.program.run(&invocation, cancel)?;
        match run.fault {
            None => Ok(None),
            // Wrong answer, presentation error, extra output, partial points, and early end of file.
            Some(Fault::ExitCode(1 | 2 | 4 | 7 | 8)) if !is_uncaught_exception(&run) => {
                Ok(Some(run))
            }
            Some(_) => Err(StressError::helper("checker", &run, Some(input))),
        }
    }
}

pub fn file_name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}

/// What a validator or a checker gave as its reason.
fn message(run: &Execution) -> Option<String> {
    let text = [&run.stderr, &run.stdout]
        .map(|it| it.trim_ascii())
        .into_iter()
        .find(|it| !it.is_empty())?;
    Some(String::from_utf8_lossy(&abridge(text, 512)).into_owned())
}

/// Whether Python or Java ended the run with an exception other than a failed assertion.
fn is_uncaught_exception(run: &Execution) -> bool {
    let stderr = String::from_utf8_lossy(&run.stderr);
    let starts = ["Traceback (most recent call last)", "Exception in thread"];
    starts.iter().any(|start| stderr.contains(start)) && !stderr.contains("AssertionError")
}

/// The nearest folder around `source` with `testlib.h`, itself or where testcase.ac keeps it.
fn testlib_folder(source: &Path) -> Option<PathBuf> {
    let source = path::absolute(source).ok()?;
    let folders = source.ancestors().skip(1);
    let mut candidates = folders.flat_map(|it| [it.to_owned(), it.join("third_party/testlib")]);
    candidates.find(|folder| folder.join("testlib.h").is_file())
}
