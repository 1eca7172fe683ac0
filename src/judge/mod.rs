//! `gridfall judge`

mod custom;
mod format;
mod generate;
mod options;
#[cfg(target_os = "linux")]
mod orphans;
mod problem_name;
mod report;
mod save;
mod session;
mod stress;
mod test;
mod validate;

use crate::error::CliResult;

#[derive(clap::Subcommand)]
#[command(defer = true)]
pub enum Command {
    /// Compile and test a solution, shrink an input that breaks it, and name the mistake
    Test(test::Args),
    /// Find a small input on which a solution to any problem differs from a reference
    Stress(stress::Args),
    /// Print a valid input
    Generate(generate::Args),
    /// Check that an input keeps every guarantee of the statement
    Validate(validate::Args),
}

impl Command {
    pub fn run(self) -> CliResult {
        match self {
            Self::Test(args) => args.run(),
            Self::Stress(args) => args.run(),
            Self::Generate(args) => args.run(),
            Self::Validate(args) => args.run(),
        }
    }
}
