//! `gridfall judge`

mod options;
#[cfg(target_os = "linux")]
mod orphans;
mod problem_name;
mod report;
mod save;
mod session;
mod test;

use std::hash::{BuildHasher, RandomState};
use std::path::PathBuf;

use clap::ValueEnum;
use gridfall_grid::text;
use gridfall_judge::{Problem, Size};

use self::problem_name::ProblemName;
use crate::error::{CliError, CliResult};
use crate::input::{Input, read_error};
use crate::output;

#[derive(clap::Subcommand)]
#[command(defer = true)]
pub enum Command {
    /// Compile and test a solution, shrink an input that breaks it, and name the mistake
    Test(test::Args),
    /// Print a valid input
    #[command(after_help = "Example:\n  gridfall judge generate puyo --seed 7 --size max")]
    Generate {
        /// The problem, by name or by Baekjoon number
        problem: ProblemName,
        /// The same seed gives the same input [default: a random one]
        #[arg(long, value_name = "N")]
        seed: Option<u64>,
        /// How large an input
        #[arg(long, default_value = "small")]
        size: SizeName,
    },
    /// Check that an input keeps every guarantee of the statement
    #[command(after_help = "Example:\n  gridfall judge validate meteor sky.txt")]
    Validate {
        /// The problem, by name or by Baekjoon number
        problem: ProblemName,
        /// The input to check [default: standard input]
        file: Option<PathBuf>,
    },
}

#[derive(Clone, Copy, ValueEnum)]
pub enum SizeName {
    Small,
    Medium,
    Max,
}

impl Command {
    pub fn run(self) -> CliResult {
        match self {
            Self::Test(args) => args.run(),
            Self::Generate { problem, seed, size } => {
                let size = [Size::Small, Size::Medium, Size::Max][size as usize];
                let seed = seed.unwrap_or_else(random_seed);
                output::print(Problem::from(problem).generate(seed, size).input())
            }
            Self::Validate { problem, file } => {
                validate(problem.into(), Input::open(file.as_deref())?)
            }
        }
    }
}

fn random_seed() -> u64 {
    let seed = RandomState::new().hash_one(()) % 1_000_000_000;
    output::note(format_args!("--seed {seed} gives this input again"));
    seed
}

fn validate(problem: Problem, mut input: Input) -> CliResult {
    match problem.validate(&mut input) {
        Ok(_) => output::print("valid\n"),
        Err(error) if matches!(error.problem, text::ReadErrorKind::Rule(_)) => {
            Err(CliError::no(error.problem).at(&input.name, error.location))
        }
        Err(error) => Err(read_error(&input.name, error)),
    }
}
