//! The flags of every command that judges a solution.

use std::num::NonZero;
use std::path::PathBuf;
use std::time::Duration;

use clap::builder::{RangedU64ValueParser, TypedValueParser};
use gridfall_stress::Options;

use crate::error::{CliError, CliResult};
use crate::input::Input;

const MAX_INPUT_SIZE: u64 = 256 << 20;

// The flags that say how a solution is run and what is kept of the result.
#[derive(clap::Args)]
pub struct JudgeOptions {
    /// Run this input first, and shrink it if it fails (may be repeated)
    #[arg(long, value_name = "FILE")]
    input: Vec<PathBuf>,
    /// Another seed tries other inputs
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// Stop looking for a failure after this many seconds
    #[arg(long, value_name = "N", value_parser = |text: &str| seconds(text, 86_400.0))]
    seconds: Option<Duration>,
    /// How many cases run side by side [default: one for each core]
    #[arg(long, value_name = "N", value_parser = jobs())]
    jobs: Option<NonZero<usize>>,
    /// The CPU time of one run [default: the problem's, with the language's allowance]
    #[arg(long, value_name = "SECONDS", value_parser = |text: &str| seconds(text, 3600.0))]
    time_limit: Option<Duration>,
    /// The memory of one run [default: the problem's, with the language's allowance]
    #[arg(long, value_name = "MB", value_parser = clap::value_parser!(u32).range(1..))]
    memory_limit: Option<u32>,
    /// The solution's language, such as pypy [default: by its extension]
    #[arg(long, value_name = "NAME")]
    language: Option<String>,
    /// Keep the failing input and its answer here, as NAME.in and NAME.out
    #[arg(long, value_name = "DIR")]
    pub save: Option<PathBuf>,
    /// Give the verdict and its reasons as JSON
    #[arg(long)]
    pub json: bool,
}

fn seconds(text: &str, most: f64) -> Result<Duration, String> {
    let seconds = text.parse().ok().filter(|seconds| (0.001..=most).contains(seconds));
    let message = || format!("give a number of seconds from 0.001 to {most}");
    seconds.map(Duration::from_secs_f64).ok_or_else(message)
}

fn jobs() -> impl TypedValueParser<Value = NonZero<usize>> {
    RangedU64ValueParser::<usize>::new().range(1..=256).try_map(NonZero::try_from)
}

impl JudgeOptions {
    /// Checks the flags, and reads the files of `--input`.
    pub fn load(&self) -> CliResult<Options> {
        if let Some(file) = self.save.as_ref().filter(|path| path.exists() && !path.is_dir()) {
            let file = file.display();
            return Err(CliError::usage(format!("--save needs a folder, but {file} is a file")));
        }
        let mut options = Options::default();
        for path in &self.input {
            let mut input = Input::open(Some(path))?;
            let bytes = input.bytes(MAX_INPUT_SIZE)?;
            options.inputs.push((input.name, bytes));
        }
        options.seed = self.seed;
        options.seconds = self.seconds;
        options.jobs = self.jobs;
        options.time_limit = self.time_limit;
        options.memory_limit = self.memory_limit.map(|megabytes| u64::from(megabytes) << 20);
        options.build.language = self.language.clone();
        Ok(options)
    }
}
