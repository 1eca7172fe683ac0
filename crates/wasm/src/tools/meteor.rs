//! The meteor's fall.

use gridfall_draw::{BoardView, animation};
use gridfall_grid::Grid;
use gridfall_meteor::{AIR, FORMAT, GROUND, METEOR, Sky};
use serde::{Deserialize, Serialize};
use tsify::Tsify;

use crate::diagnostic::{JsDiagnostic, JsResult};
use crate::report::{RecordedRun, Report};
use crate::tool::{Tool, named_symbols, read_rows};

#[derive(Debug, PartialEq, Serialize, Deserialize, Tsify)]
pub struct Meteor {
    rows: Vec<String>,
}

impl Tool for Meteor {
    fn rows(&self) -> &[String] {
        &self.rows
    }

    fn palette(&self) -> Vec<(u8, String)> {
        named_symbols(&[METEOR, GROUND, AIR], &["meteor", "ground", "air"])
    }

    fn board(&self, grid: &Grid) -> BoardView {
        BoardView::sky(grid)
    }

    fn open(&self, file: &[u8]) -> JsResult<(Self, Vec<JsDiagnostic>)> {
        let (rows, notes) = read_rows(file, &FORMAT)?;
        Ok((Self { rows }, notes))
    }

    fn run(&self, grid: Grid) -> JsResult<RecordedRun> {
        let sky = Sky::from_grid(&grid)
            .ok_or_else(|| JsDiagnostic::error("out-of-memory", "there is not enough memory"))?;
        let fall = sky.fall();
        let report = Report {
            answer: Some(fall.to_grid().to_string()),
            explanation: fall.explain().to_string(),
            ..Report::default()
        };
        Ok(RecordedRun::new(animation::fall(sky), report))
    }
}
