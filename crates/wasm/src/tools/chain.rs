//! The judge's Puyo chain.

use std::num::NonZeroUsize;

use gridfall_draw::{BoardView, animation};
use gridfall_grid::Grid;
use gridfall_puyo::Cell;
use gridfall_puyo::chain::{self, ChainOptions, EMPTY};
use serde::{Deserialize, Serialize};
use tsify::Tsify;

use crate::diagnostic::{JsDiagnostic, JsResult};
use crate::report::{RecordedRun, Report};
use crate::tool::{Tool, named_symbols, read_rows};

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
        named_symbols(b"RGBYP.", &["red", "green", "blue", "yellow", "purple", "empty"])
    }

    fn symbols(&self) -> Vec<u8> {
        (b'A'..=b'Z').filter(|&letter| letter != Cell::Garbage.letter()).chain([EMPTY]).collect()
    }

    fn board(&self, grid: &Grid) -> BoardView {
        BoardView::puyos(grid)
    }

    fn open(&self, file: &[u8]) -> JsResult<(Self, Vec<JsDiagnostic>)> {
        let (rows, notes) = read_rows(file, &chain::FORMAT)?;
        Ok((Self { rows, ..*self }, notes))
    }

    fn run(&self, grid: Grid) -> JsResult<RecordedRun> {
        let mut options = ChainOptions::default();
        (options.min_group, options.settle) = (self.min_group.get(), self.settle);
        let floating = grid.first_floating(EMPTY).filter(|_| !self.settle).map(|pos| {
            let warning = format!("the cell at {pos} floats, and nothing falls until a group pops");
            JsDiagnostic::warning("floating-cell", warning).with_cell(pos)
        });
        let report = Report {
            answer: Some(format!("{}\n", chain::count(&grid, options))),
            explanation: chain::explain(&grid, options),
            warnings: floating.into_iter().collect(),
            ..Report::default()
        };
        Ok(RecordedRun::new(animation::chain(&grid, options), report))
    }
}
