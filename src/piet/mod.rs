//! `gridfall piet`

mod walk;

use crate::failure::Outcome;

#[derive(clap::Subcommand)]
#[command(defer = true)]
pub enum Command {
    /// Print the letters of the blocks that a walk visits (Baekjoon 15949)
    Walk(walk::Args),
}

impl Command {
    pub fn run(self) -> Outcome {
        match self {
            Self::Walk(args) => args.run(),
        }
    }
}
