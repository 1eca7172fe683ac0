//! The meteor's fall.

use gridfall_draw::{Board, film};
use gridfall_grid::{Grid, text};
use gridfall_meteor::{AIR, FORMAT, GROUND, METEOR, Sky};
use serde::{Deserialize, Serialize};
use tsify::Tsify;

use super::{Tool, named};
use crate::fault::{Fallible, Fault};
use crate::project::{Opened, Project};
use crate::run::{Report, Run};

#[derive(Debug, PartialEq, Serialize, Deserialize, Tsify)]
pub struct Meteor {
    rows: Vec<String>,
}

impl Tool for Meteor {
    fn rows(&self) -> &[String] {
        &self.rows
    }

    fn palette(&self) -> Vec<(u8, String)> {
        named(&[METEOR, GROUND, AIR], &["meteor", "ground", "air"])
    }

    fn board(&self, grid: &Grid) -> Board {
        Board::sky(grid)
    }

    fn open(&self, file: &[u8]) -> Fallible<Opened> {
        let parsed = text::read(file, &FORMAT)?;
        Opened::text(parsed, |rows| Project::Meteor(Self { rows }))
    }

    fn run(&self, grid: Grid) -> Fallible<Run> {
        let sky = Sky::from_grid(&grid).ok_or_else(|| Fault::new("there is not enough memory"))?;
        let fall = sky.fall();
        let report = Report {
            answer: Some(fall.to_grid().to_string()),
            explanation: fall.explain().to_string(),
            ..Report::default()
        };
        Ok(Run::of(film::fall(sky), report))
    }
}
