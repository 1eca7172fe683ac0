//! The judge's Piet walk.

use gridfall_draw::{Board, film};
use gridfall_grid::{Grid, Pos, text};
use gridfall_piet::walk::{self, BLACK, Error, Explanation};
use serde::{Deserialize, Serialize};
use tsify::Tsify;

use super::Tool;
use crate::fault::{Fallible, Fault};
use crate::project::{Opened, Project};
use crate::run::{Report, Run};

#[derive(Debug, PartialEq, Serialize, Deserialize, Tsify)]
pub struct Walk {
    rows: Vec<String>,
}

impl Tool for Walk {
    fn rows(&self) -> &[String] {
        &self.rows
    }

    fn palette(&self) -> Vec<(u8, String)> {
        let colours = (b'A'..=b'Z').filter(|&letter| letter != BLACK);
        let colours = colours.map(|letter| (letter, char::from(letter).into()));
        colours.chain([(BLACK, "black".into())]).collect()
    }

    fn board(&self, grid: &Grid) -> Board {
        Board::letters(grid)
    }

    fn open(&self, file: &[u8]) -> Fallible<Opened> {
        Opened::text(text::read(file, &walk::FORMAT)?, |rows| Project::Walk(Self { rows }))
    }

    fn run(&self, grid: Grid) -> Fallible<Run> {
        let explanation = Explanation::of(&grid);
        let mut report = Report { explanation: explanation.to_string(), ..Report::default() };
        match explanation.answer() {
            Ok(letters) => report.answer = Some(format!("{letters}\n")),
            Err(error @ Error::Endless(round)) => {
                report.warnings.push(Fault::new(error).at(round.start));
            }
            Err(error) => return Err(Fault::new(error).at(Pos::default())),
        }
        Ok(Run::of(film::walk(grid), report))
    }
}
