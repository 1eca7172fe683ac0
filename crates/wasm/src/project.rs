//! Everything that a user has entered into one tool.

use gridfall_grid::Grid;
use gridfall_grid::text::{self, Parsed};
use gridfall_piet::picture::{Format, LoadError};
use gridfall_puyo::Game;
use serde::{Deserialize, Serialize};
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::wasm_bindgen;

use crate::fault::{Fallible, Fault};
use crate::send;
use crate::tools::{Chain, Meteor, Program, Tool, Tsu, Walk};

/// Room for the largest real Piet programs. The command line takes far more.
pub const MOST_CELLS: usize = 50_000_000;

/// Its JSON is the body of a link, so a field may be added, with a default, but never changed.
#[derive(Debug, PartialEq, Serialize, Deserialize, Tsify)]
#[serde(tag = "tool", rename_all = "lowercase")]
pub enum Project {
    Walk(Walk),
    Piet(Program),
    Chain(Chain),
    Tsu(Tsu),
    Meteor(Meteor),
}

/// A project read from a file, and what the user should know of the reading.
#[derive(Serialize, Tsify)]
pub struct Opened {
    pub project: Project,
    pub notes: Vec<String>,
}

impl Project {
    pub fn tool(&self) -> &dyn Tool {
        match self {
            Self::Walk(walk) => walk,
            Self::Piet(program) => program,
            Self::Chain(chain) => chain,
            Self::Tsu(tsu) => tsu,
            Self::Meteor(meteor) => meteor,
        }
    }

    /// The cells, checked, since a link can hold anything.
    pub fn grid(&self) -> Fallible<Grid> {
        let tool = self.tool();
        let grid = Grid::from_rows(tool.rows())
            .ok_or_else(|| Fault::new("the rows do not make a rectangle"))?;
        check_size(&grid)?;
        let mut is_symbol = [false; 256];
        tool.symbols().iter().for_each(|&symbol| is_symbol[usize::from(symbol)] = true);
        match grid.cells().iter().all(|&cell| is_symbol[usize::from(cell)]) {
            true => tool.check(&grid).map(|()| grid),
            false => Err(Fault::new("a cell is not one of this tool's")),
        }
    }
}

impl Opened {
    /// The project that `make` builds around the rows of a text.
    pub fn text(parsed: Parsed<Grid>, make: impl FnOnce(Vec<String>) -> Project) -> Fallible<Self> {
        let notes = parsed.skipped.iter().map(ToString::to_string).collect();
        Ok(Self { project: make(rows_of(&parsed.value)?), notes })
    }
}

pub fn rows_of(grid: &Grid) -> Fallible<Vec<String>> {
    check_size(grid)?;
    Ok(grid.rows().map(|row| String::from_utf8_lossy(row).into()).collect())
}

fn check_size(grid: &Grid) -> Fallible<()> {
    match grid.cells().len() {
        ..=MOST_CELLS => Ok(()),
        _ => Err(Fault::new(format!(
            "the playground takes up to {MOST_CELLS} cells: use the command line for more"
        ))),
    }
}

/// Reads `file` as the command line would, into a project with the settings of `current`.
#[wasm_bindgen]
pub fn open(current: Ts<Project>, file: &[u8]) -> Fallible<Ts<Opened>> {
    send(current.to_rust()?.tool().open(file)?)
}

/// The one tool that a file with this `start` can be meant for, if it is a share link or an image.
#[wasm_bindgen(js_name = toolFor, unchecked_return_type = "'tsu' | 'piet' | undefined")]
pub fn tool_for(start: &[u8]) -> Option<String> {
    let is_image = match Format::of(start) {
        Ok(format) => format != Format::AsciiPiet,
        Err(error) => matches!(error, LoadError::Jpeg),
    };
    let is_link = text::decode(start).lines().any(Game::is_link);
    is_image.then(|| "piet".into()).or(is_link.then(|| "tsu".into()))
}
