//! Counting a chain on any rectangle of letters (Baekjoon 11559).

use std::num::NonZeroUsize;

use gridfall_draw::{BoardView, animation};
use gridfall_grid::Grid;
use gridfall_puyo::chain::{self, ChainOptions, EMPTY, FloatingCell};
use gridfall_puyo::{Cell, GameReader};
use serde::{Deserialize, Serialize};
use tsify::Tsify;

use crate::diagnostic::{JsDiagnostic, JsResult};
use crate::report::{RecordedRun, Report};
use crate::rows::grid_to_rows;
use crate::tool::{Tool, named_symbols};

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
        let parsed = GameReader::new().read_grid(file).map_err(JsDiagnostic::from_game_error)?;
        let notes = parsed.skipped.into_iter().map(JsDiagnostic::from).collect();
        Ok((Self { rows: grid_to_rows(&parsed.value)?, ..*self }, notes))
    }

    fn run(&self, grid: Grid) -> JsResult<RecordedRun> {
        let options =
            ChainOptions::default().with_min_group(self.min_group.get()).with_settle(self.settle);
        let report = Report {
            answer: Some(format!("{}\n", chain::count(&grid, options))),
            explanation: chain::explain(&grid, options),
            warnings: FloatingCell::find(&grid, options)
                .into_iter()
                .map(JsDiagnostic::from)
                .collect(),
            ..Report::default()
        };
        Ok(RecordedRun::new(animation::chain(&grid, options), report))
    }
}
