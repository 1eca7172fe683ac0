//! Boards and scenes as the page shows them.

use gridfall_draw::Board;
use gridfall_grid::Pos;
use serde::{Deserialize, Serialize};
use tsify::Tsify;

/// A cell's place, counted from 0 at the top left.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, Tsify)]
pub struct Cell {
    row: usize,
    col: usize,
}

/// A rectangle of cells.
#[derive(Clone, Copy, Serialize, Deserialize, Tsify)]
pub struct Area {
    pub top: usize,
    pub left: usize,
    pub width: usize,
    pub height: usize,
}

/// A drawn board, and the cells that it covers.
#[derive(Serialize, Tsify)]
pub struct Picture {
    pub title: String,
    pub svg: String,
    pub area: Area,
}

/// One moment of a run.
#[derive(Serialize, Tsify)]
pub struct Scene {
    caption: String,
    pictures: Vec<Picture>,
    facts: Vec<(&'static str, String)>,
    notes: Vec<String>,
}

impl From<Pos> for Cell {
    fn from(Pos { row, col }: Pos) -> Self {
        Self { row, col }
    }
}

impl From<Cell> for Pos {
    fn from(Cell { row, col }: Cell) -> Self {
        Self { row, col }
    }
}

impl Area {
    /// Where the area's own `pos` is in the whole grid.
    pub fn place(self, pos: Pos) -> Pos {
        Pos::new(self.top + pos.row, self.left + pos.col)
    }
}

impl From<&Board> for Picture {
    fn from(board: &Board) -> Self {
        let (rows, cols) = (board.rows(), board.cols());
        let area =
            Area { top: rows.start, left: cols.start, width: cols.len(), height: rows.len() };
        Self { title: board.title().into(), svg: board.to_svg(), area }
    }
}

impl From<gridfall_draw::Scene> for Scene {
    fn from(scene: gridfall_draw::Scene) -> Self {
        Self {
            caption: scene.caption,
            pictures: scene.boards.iter().map(Picture::from).collect(),
            facts: scene.facts.into_iter().map(|fact| (fact.label, fact.value)).collect(),
            notes: scene.notes,
        }
    }
}
