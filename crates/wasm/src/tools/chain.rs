//! The judge's Puyo chain.

use std::num::NonZeroUsize;

use gridfall_draw::{Board, film};
use gridfall_grid::{Grid, text};
use gridfall_puyo::Cell;
use gridfall_puyo::chain::{self, EMPTY, Options};
use serde::{Deserialize, Serialize};
use tsify::Tsify;

use super::{Tool, named};
use crate::fault::{Fallible, Fault};
use crate::project::{Opened, Project};
use crate::run::{Report, Run};

#[derive(Debug, PartialEq, Serialize, Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Chain {
    rows: Vec<String>,
    #[tsify(type = "number")]
    min_group: NonZeroUsize,
    settle: bool,
}

impl Tool for Chain {
    fn rows(&self) -> &[String] {
        &self.rows
    }

    fn palette(&self) -> Vec<(u8, String)> {
        named(b"RGBYP.", &["red", "green", "blue", "yellow", "purple", "empty"])
    }

    fn symbols(&self) -> Vec<u8> {
        (b'A'..=b'Z').filter(|&letter| letter != Cell::Garbage.letter()).chain([EMPTY]).collect()
    }

    fn board(&self, grid: &Grid) -> Board {
        Board::puyos(grid)
    }

    fn open(&self, file: &[u8]) -> Fallible<Opened> {
        let parsed = text::read(file, &chain::FORMAT)?;
        Opened::text(parsed, |rows| Project::Chain(Self { rows, ..*self }))
    }

    fn run(&self, grid: Grid) -> Fallible<Run> {
        let mut options = Options::default();
        (options.min_group, options.settle) = (self.min_group.get(), self.settle);
        let floating = grid.first_floating(EMPTY).filter(|_| !self.settle).map(|pos| {
            let warning = format!("the cell at {pos} floats, and nothing falls until a group pops");
            Fault::new(warning).at(pos)
        });
        let report = Report {
            answer: Some(format!("{}\n", chain::count(&grid, options))),
            explanation: chain::explain(&grid, options),
            warnings: floating.into_iter().collect(),
            ..Report::default()
        };
        Ok(Run::of(film::chain(&grid, options), report))
    }
}
