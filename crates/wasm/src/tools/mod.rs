//! The playground's tools, one for each simulation.

mod chain;
mod meteor;
mod program;
mod tsu;
mod walk;

use gridfall_draw::Board;
use gridfall_grid::Grid;

pub use self::chain::Chain;
pub use self::meteor::Meteor;
pub use self::program::Program;
pub use self::tsu::Tsu;
pub use self::walk::Walk;
use crate::fault::Fallible;
use crate::project::Opened;
use crate::run::Run;

/// What the project of any tool can do.
pub trait Tool {
    /// The cells, one character each.
    fn rows(&self) -> &[String];

    /// The symbols on offer and their names. The last is the empty one.
    fn palette(&self) -> Vec<(u8, String)>;

    /// Every symbol that a cell may hold.
    fn symbols(&self) -> Vec<u8> {
        self.palette().into_iter().map(|(symbol, _)| symbol).collect()
    }

    /// Refuses a grid of its symbols that the editor could not have made.
    fn check(&self, _grid: &Grid) -> Fallible<()> {
        Ok(())
    }

    fn board(&self, grid: &Grid) -> Board;

    /// Reads a file into a project with the same settings.
    fn open(&self, file: &[u8]) -> Fallible<Opened>;

    /// Runs with `grid`, which is its rows.
    fn run(&self, grid: Grid) -> Fallible<Run>;
}

fn named(symbols: &[u8], names: &[&str]) -> Vec<(u8, String)> {
    symbols.iter().zip(names).map(|(&symbol, &name)| (symbol, name.into())).collect()
}
