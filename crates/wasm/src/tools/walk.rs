//! The Piet walk of Baekjoon 15949.

use gridfall_draw::{BoardView, animation};
use gridfall_grid::Grid;
use gridfall_piet::walk::{self, BLACK, WalkError, WalkExplanation};
use serde::{Deserialize, Serialize};
use tsify::Tsify;

use crate::diagnostic::{JsDiagnostic, JsResult};
use crate::report::{RecordedRun, Report};
use crate::tool::{Tool, read_rows};

#[derive(Debug, PartialEq, Serialize, Deserialize, Tsify)]
pub struct Walk {
    rows: Vec<String>,
}

impl Tool for Walk {
    fn rows(&self) -> &[String] {
        &self.rows
    }

    fn palette(&self) -> Vec<(u8, String)> {
        let colors = (b'A'..=b'Z').filter(|&letter| letter != BLACK);
        let colors = colors.map(|letter| (letter, char::from(letter).into()));
        colors.chain([(BLACK, "black".into())]).collect()
    }

    fn board(&self, grid: &Grid) -> BoardView {
        BoardView::letters(grid)
    }

    fn open(&self, file: &[u8]) -> JsResult<(Self, Vec<JsDiagnostic>)> {
        let (rows, notes) = read_rows(file, &walk::FORMAT)?;
        Ok((Self { rows }, notes))
    }

    fn run(&self, grid: Grid) -> JsResult<RecordedRun> {
        let explanation = WalkExplanation::of(&grid);
        let mut report = Report { explanation: explanation.to_string(), ..Report::default() };
        match explanation.answer() {
            Ok(letters) => report.answer = Some(format!("{letters}\n")),
            Err(error @ WalkError::Endless(_)) => report.warnings.push(error.clone().into()),
            Err(error) => return Err(error.clone().into()),
        }
        Ok(RecordedRun::new(animation::walk(grid), report))
    }
}
