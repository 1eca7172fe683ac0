//! `gridfall piet`

mod check;
mod convert;
mod program;
mod run;
mod walk;

use crate::error::CliResult;

#[derive(clap::Subcommand)]
#[command(defer = true)]
pub enum Command {
    /// Print the letters of the blocks that a walk visits (Baekjoon 15949)
    Walk(walk::Args),
    /// Run a Piet program
    Run(run::Args),
    /// Look a program over without running it
    Check(check::Args),
    /// Write a program in another format, or at another scale
    Convert(convert::Args),
}

impl Command {
    pub fn run(self) -> CliResult {
        match self {
            Self::Walk(args) => args.run(),
            Self::Run(args) => args.run(),
            Self::Check(args) => args.run(),
            Self::Convert(args) => args.run(),
        }
    }
}
