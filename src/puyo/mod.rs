//! `gridfall puyo`

mod batch;
mod chain;
mod link;
mod sim;
mod solve;
mod source;

use gridfall_grid::Pos;
use gridfall_puyo::Group;
use serde::Serialize;

use crate::error::CliResult;
use crate::output::Cell;

#[derive(clap::Subcommand)]
#[command(defer = true)]
pub enum Command {
    /// Print the number of links in a field's chain (Baekjoon 11559)
    Chain(chain::Args),
    /// Play a field and its placed steps by the rules of Tsu, and score each link
    Sim(sim::Args),
    /// Turn a share link or a field into another site's link, or into text
    Link(link::Args),
    /// Find every solution of a puzzle (nazo-puyo)
    Solve(solve::Args),
}

impl Command {
    pub fn run(self) -> CliResult {
        match self {
            Self::Chain(args) => args.run(),
            Self::Sim(args) => args.run(),
            Self::Link(args) => args.run(),
            Self::Solve(args) => args.run(),
        }
    }
}

/// A group in JSON.
#[derive(Serialize)]
struct Popped {
    color: char,
    size: usize,
    cells: Vec<Cell>,
}

impl Popped {
    fn all(groups: &[Group], cell: fn(Pos) -> Cell) -> Vec<Self> {
        let popped = |Group { letter, cells, .. }: &Group| Self {
            color: char::from(*letter),
            size: cells.len(),
            cells: cells.iter().copied().map(cell).collect(),
        };
        groups.iter().map(popped).collect()
    }
}
