//! `gridfall judge generate`

use std::hash::{BuildHasher, RandomState};
use std::io::Write;
use std::path::Path;

use clap::ValueEnum;
use gridfall_judge::Size;
use gridfall_stress::{InputSize, ProblemSources};

use super::custom;
use super::format::NamedFormat;
use super::problem_name::{PROBLEM_HELP, ProblemName, ProblemNameParser};
use crate::error::{CliError, CliResult};
use crate::output;

const EXAMPLES: &str = "\
Examples:
  gridfall judge generate puyo --seed 7 --size max
  gridfall judge generate --format 'N:1..2e5; A[N]:1..1e9'";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[arg(help = PROBLEM_HELP, value_parser = ProblemNameParser)]
    #[arg(required_unless_present = "format", conflicts_with = "format")]
    problem: Option<ProblemName>,
    /// In place of PROBLEM, an input's format or a file of it
    #[arg(long, allow_hyphen_values = true)]
    format: Option<String>,
    /// The same seed gives the same input [default: a random one]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// How large an input
    #[arg(long, default_value = "small")]
    size: SizeName,
}

#[derive(Clone, Copy, ValueEnum)]
enum SizeName {
    Small,
    Medium,
    Max,
}

impl Args {
    pub fn run(self) -> CliResult {
        let seed = self.seed.unwrap_or_else(|| RandomState::new().hash_one(()) % 1_000_000_000);
        let (built_in_size, size) = match self.size {
            SizeName::Small => (Size::Small, InputSize::Small),
            SizeName::Medium => (Size::Medium, InputSize::Medium),
            SizeName::Max => (Size::Max, InputSize::Max),
        };
        let input = match self.problem {
            Some(ProblemName::BuiltIn(problem)) => {
                problem.generate(seed, built_in_size).input().into()
            }
            Some(ProblemName::Folder(folder)) => from_folder(&folder, seed, size)?,
            None => {
                let named = NamedFormat::load(&self.format.expect("clap requires one of the two"))?;
                named.format.generate(seed, size).map_err(|error| named.error(&error))?
            }
        };
        if self.seed.is_none() {
            output::note(format_args!("--seed {seed} gives this input again"));
        }
        let mut out = output::stdout();
        out.write_all(&input)?;
        Ok(out.flush()?)
    }
}

fn from_folder(folder: &Path, seed: u64, size: InputSize) -> CliResult<Vec<u8>> {
    let mut sources = ProblemSources::default();
    sources.generators = custom::read_folder(folder)?.generators;
    let input =
        custom::with_compiled(sources, |problem, cancel| problem.generate(seed, size, cancel))?;
    input.ok_or_else(|| CliError::usage(format!("{} has no generator", folder.display())))
}
