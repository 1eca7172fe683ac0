//! `gridfall puyo`

mod chain;

use crate::failure::Outcome;

#[derive(clap::Subcommand)]
#[command(defer = true)]
pub enum Command {
    /// Print the number of links in a field's chain (Baekjoon 11559)
    Chain(chain::Args),
}

impl Command {
    pub fn run(self) -> Outcome {
        match self {
            Self::Chain(args) => args.run(),
        }
    }
}
