//! `gridfall judge test`

use std::ffi::OsString;
use std::fs;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::time::Duration;

use gridfall_draw::{Film, film};
use gridfall_judge::{Case, Counterexample, Error, Problem, Report, Stage, Trial};
use gridfall_meteor::Sky;

use super::{ProblemName, report};
use crate::error::{CliError, CliResult};
use crate::output;
use crate::progress::Progress;
use crate::render::RenderArgs;
use crate::signals::DeferredSignals;

const EXAMPLES: &str = "\
Examples:
  gridfall judge test meteor -- ./a.out
  gridfall judge test 11559 --save test -- python3 sol.py
  gridfall judge test piet --time-limit 3 -- java Main

This is not a sandbox: the solution runs with all your rights.";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The problem, by name or by Baekjoon number
    problem: ProblemName,
    /// Another seed tries other inputs
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// The CPU time that one run may take [default: the problem's, 1]
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    time_limit: Option<Duration>,
    /// The memory that one run may hold [default: the problem's]
    #[arg(long, value_name = "MB", value_parser = clap::value_parser!(u32).range(1..))]
    memory_limit: Option<u32>,
    /// Keep the failing input and its answer here, as NAME.in and NAME.out
    #[arg(long, value_name = "DIR")]
    save: Option<PathBuf>,
    /// Give the verdict and its reasons as JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    render: RenderArgs,
    /// The solution and its arguments, which no shell reads
    #[arg(last = true, required = true)]
    command: Vec<OsString>,
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.parse().ok().filter(|seconds| (0.001..=3600.0).contains(seconds));
    seconds.map(Duration::from_secs_f64).ok_or("give a number of seconds from 0.001 to 3600")
}

impl Args {
    pub fn run(self) -> CliResult {
        let is_drawn = self.render.is_wanted()?;
        if let Some(file) = self.save.as_ref().filter(|folder| folder.exists() && !folder.is_dir())
        {
            return Err(CliError::usage(format!(
                "--save needs a folder, but {} is a file",
                file.display()
            )));
        }
        let mut trial = Trial::new(self.problem.into());
        trial.seed = self.seed;
        trial.time_limit = self.time_limit.unwrap_or(trial.time_limit);
        trial.memory_limit = self.memory_limit.map_or(trial.memory_limit, |mb| u64::from(mb) << 20);

        let report = self.judge(&trial)?;
        match &report.failure {
            Some(failure) => {
                self.save.as_deref().map_or(Ok(()), |folder| save(folder, &failure.case))?;
                self.draw(failure)?;
            }
            None if is_drawn => output::note("no input broke it, so there is nothing to draw"),
            None => {}
        }
        let printed = if self.json { report::json(&report) } else { report::text(&trial, &report) };
        match (printed, &report.failure) {
            (Err(failure), _) if !failure.is_quiet() => Err(failure),
            (_, Some(_)) => Err(CliError::NO),
            (printed, None) => printed,
        }
    }

    fn judge(&self, trial: &Trial) -> CliResult<Report> {
        // Solutions have process groups of their own, so Ctrl-C must wait until we have ended them.
        let signals = DeferredSignals::new().map_err(CliError::usage)?;
        let progress = Mutex::new(Progress::new());
        let show = |stage| {
            let (activity, share) = match stage {
                Stage::Testing(share) => ("testing", share),
                Stage::Shrinking(share) => ("it fails: shrinking the input", share),
                _ => ("it fails: looking for the mistake", 1.0),
            };
            progress.lock().expect("no thread panics").show(activity, share);
        };
        let report = trial.run(&self.command, &show, &|| signals.is_pending());
        drop(progress);
        drop(signals);
        report.map_err(|error| CliError::usage(format!("{error}{}", hint(&error))))
    }

    fn draw(&self, failure: &Counterexample) -> CliResult {
        let (case, verdict) = (&failure.case, failure.fault.verdict());
        let compare = |run: Box<dyn Film>| {
            let caption = format!("{verdict}: {}", verdict.meaning());
            film::comparison(run, &caption, case.answer().as_bytes(), &failure.stdout)
        };
        self.render.show(|| match case.problem() {
            Problem::Piet => compare(Box::new(film::walk(case.grid().clone()))),
            Problem::Puyo => compare(Box::new(film::chain(case.grid(), Default::default()))),
            Problem::Meteor => {
                compare(Box::new(film::fall(Sky::from_grid(case.grid()).expect("a case is valid"))))
            }
        })
    }
}

/// What to try when a command cannot start.
fn hint(error: &Error) -> String {
    let Error::CannotStart { command, cause } = error else { return String::new() };
    let (path, name) = (Path::new(command), command.display());
    match cause.kind() {
        ErrorKind::NotFound if path.is_file() && path.components().count() == 1 => {
            format!("\nfor the file in this folder, write ./{name}")
        }
        ErrorKind::NotFound if !path.exists() && name.to_string().contains(' ') => {
            "\nno shell reads the command, so give its words as separate arguments".into()
        }
        _ if path.is_file() => {
            "\ncompile it first, or name its interpreter: -- python3 sol.py".into()
        }
        _ => String::new(),
    }
}

/// Writes the case under the first name that is free, or that holds it already.
fn save(folder: &Path, case: &Case) -> CliResult {
    let failure = |error| CliError::usage(format!("cannot make {}: {error}", folder.display()));
    fs::create_dir_all(folder).map_err(failure)?;
    let texts = [("out", case.answer()), ("in", case.input())];
    let path = |number, kind| folder.join(format!("{}-{number}.{kind}", case.problem().name()));
    let is_free = |&number: &u32| {
        texts.iter().all(|(kind, _)| path(number, kind).symlink_metadata().is_err())
            || texts.iter().all(|(kind, text)| {
                fs::read(path(number, kind)).is_ok_and(|old| old == text.as_bytes())
            })
    };
    let number = (1..).find(is_free).expect("a folder has fewer files than there are numbers");
    for (kind, text) in &texts {
        crate::output_file::write(&path(number, kind), text.as_bytes())?;
    }
    output::note(format_args!("saved {} and its .out", path(number, &"in").display()));
    Ok(())
}
