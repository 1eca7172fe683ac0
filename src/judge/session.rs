//! Judging a solution from the terminal: set-up, progress, the report and the exit code.

use std::io;
use std::path::Path;
use std::sync::Mutex;

use gridfall_stress::{
    Cancel, Failure, Observer, Phase, ProblemSpec, Solution, StressError, TestReport, Toolchain,
    Verdict, judge,
};

use super::options::JudgeOptions;
use super::{report, save};
use crate::error::{CliError, CliResult};
use crate::progress::Progress;
use crate::signals::DeferredSignals;
use crate::{input, output};

/// Judges `solution` on the problem that `make_problem` builds, and reports the result.
///
/// Files that `--save` writes have names that start with `name`. `draw` is given the failure, if
/// there is one, after the verdict has been printed.
pub fn run(
    flags: &JudgeOptions,
    solution: &Solution,
    name: &str,
    make_problem: impl FnOnce(&Toolchain, Cancel) -> CliResult<Box<dyn ProblemSpec>>,
    draw: impl FnOnce(Option<&Failure>) -> CliResult,
) -> CliResult {
    let options = flags.load()?;
    if let Solution::Source(path) = solution {
        input::protect(path);
    }
    // Solutions have process groups of their own, so Ctrl-C must wait until they have been ended.
    // It also waits for the report of the smallest failing input so far.
    let signals = DeferredSignals::new().map_err(CliError::usage)?;
    let report = {
        #[cfg(target_os = "linux")]
        let _orphans = super::orphans::OrphanReaper::start();
        let toolchain = toolchain()?;
        let problem = make_problem(&toolchain, &|| signals.is_pending())?;
        let observer = Terminal { progress: Mutex::new(Progress::new()), signals: &signals };
        judge(&*problem, solution, &toolchain, &options, &observer).map_err(error)?
    };

    let printed = print(&report, flags.json);
    let failure = report.failure.as_ref();
    let saved = flags.save.as_deref().zip(failure).map(|(folder, it)| save::save(folder, name, it));
    drop(signals);
    // The verdict stands even if a file cannot be written, so it still decides the exit code.
    for error in [saved.unwrap_or(Ok(())), draw(failure)].into_iter().filter_map(Result::err) {
        error.report();
    }
    match printed {
        Err(error) if !error.is_quiet() => Err(error),
        _ if report.verdict() != Verdict::Accepted => Err(CliError::NO),
        printed => printed,
    }
}

fn print(report: &TestReport, is_json: bool) -> CliResult {
    let printed = if is_json { output::json(report) } else { output::print(report::text(report)) };
    report.warnings.iter().filter(|_| !is_json).for_each(output::warn);
    if report.is_interrupted && report.failure.is_some() {
        output::note("interrupted: this is the smallest input found so far");
    }
    printed
}

/// A toolchain with the user's table of languages and cache of builds.
pub fn toolchain() -> CliResult<Toolchain> {
    Toolchain::for_user().map_err(error)
}

/// Adds the terminal's advice to an error of the library.
pub fn error(error: StressError) -> CliError {
    let hint = match &error {
        StressError::CannotStart { command, cause } => start_hint(Path::new(command), cause),
        StressError::Scratch { .. } => {
            let variable = if cfg!(windows) { "TMP" } else { "TMPDIR" };
            Some(format!("set {variable} to a folder that exists and has room"))
        }
        StressError::UnknownLanguage { path, .. } => Some(format!(
            "name its language with --language, or run it as a command: -- {}",
            Path::new(".").join(path.strip_prefix(".").unwrap_or(path)).display()
        )),
        StressError::Helper { input: Some(input), .. } => {
            Some(report::helper_input(input).to_string().trim_end().into())
        }
        StressError::NoCases => Some("give one with --input".into()),
        _ => None,
    };
    CliError::usage(hint.map_or(error.to_string(), |hint| format!("{error}\n{hint}")))
}

/// What to try when a command cannot start.
fn start_hint(command: &Path, cause: &io::Error) -> Option<String> {
    let name = command.display();
    match cause.kind() {
        io::ErrorKind::NotFound if command.is_file() && command.components().count() == 1 => {
            Some(format!("for the file in this folder, write ./{name}"))
        }
        io::ErrorKind::NotFound if !command.exists() && name.to_string().contains(' ') => {
            Some("no shell reads the command, so give its words as separate arguments".into())
        }
        _ if command.is_file() => Some(
            "give a source file without `--`, or name its interpreter: -- python3 sol.py".into(),
        ),
        _ => None,
    }
}

/// Shows the progress of a test, and cancels it after Ctrl-C.
struct Terminal<'a> {
    progress: Mutex<Progress>,
    signals: &'a DeferredSignals,
}

impl Observer for Terminal<'_> {
    fn progress(&self, phase: Phase, fraction: f64) {
        let activity = match phase {
            Phase::Compiling => "compiling",
            Phase::Shrinking { bytes } => {
                &format!("it fails: shrinking the input, now {bytes} bytes")
            }
            Phase::Diagnosing => "it fails: looking for the mistake",
            Phase::Sanitizing => "it passes: checking for undefined behaviour",
            _ => "testing",
        };
        self.progress.lock().expect("no thread panics").show(activity, fraction);
    }

    fn is_cancelled(&self) -> bool {
        self.signals.is_pending()
    }
}
