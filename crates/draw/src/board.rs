//! A grid to be drawn, and the marks on it.

use std::ops::Range;

use gridfall_grid::{Grid, Pos};
use gridfall_piet::Heading;
use gridfall_puyo::Field;

use crate::theme::Theme;
use crate::view::View;

/// A grid as it is shown: sampled if it is large, and marked with what is happening.
#[derive(Clone, Debug)]
pub struct BoardView {
    pub(crate) title: String,
    pub(crate) theme: Theme,
    pub(crate) view: View,
    pub(crate) tiles: Grid,
    /// Lines that a pointer has passed along.
    pub(crate) trail: Vec<[Pos; 2]>,
    /// Later marks are drawn over earlier ones.
    pub(crate) marks: Vec<(Pos, Mark)>,
    /// Whether its puyos are about to fall, which an animation then shows.
    pub(crate) is_settling: bool,
    /// How many rows at the top lie above a Tsu field's twelfth, where nothing joins or pops.
    pub(crate) hidden_rows: usize,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Mark {
    /// The pointer has just come straight here from another tile.
    From(Pos),
    Pointer(Heading),
    /// An attempt to leave from here has failed.
    Blocked(Heading),
    /// This puyo is about to pop.
    Pops,
    /// A puyo of this letter has just popped.
    Burst(u8),
    /// This meteor cell rests on something.
    Contact,
    /// Two outputs disagree here.
    Differs,
}

impl BoardView {
    /// The judge's Piet grid: letters, with `X` for black.
    pub fn letters(grid: &Grid) -> Self {
        Self::of(Theme::Letters, grid)
    }

    /// A real Piet program: each codel's character in ascii-piet.
    pub fn codels(grid: &Grid) -> Self {
        Self::of(Theme::Codels, grid)
    }

    /// A Puyo field: letters, with `.` for an empty cell.
    pub fn puyos(grid: &Grid) -> Self {
        Self::of(Theme::Puyos, grid)
    }

    /// A Tsu field, with its hidden row on top.
    pub fn field(field: &Field) -> Self {
        Self { hidden_rows: 1, ..Self::puyos(&field.to_grid()) }
    }

    /// A sky: `X` for meteor, `#` for ground and `.` for air.
    pub fn sky(grid: &Grid) -> Self {
        Self::of(Theme::Sky, grid)
    }

    /// What tells it from the other boards of its scene. Empty if it needs nothing.
    pub fn title(&self) -> &str {
        &self.title
    }

    /// The rows of the grid that it shows.
    pub fn rows(&self) -> Range<usize> {
        self.view.rows.cells.clone()
    }

    /// The columns of the grid that it shows.
    pub fn cols(&self) -> Range<usize> {
        self.view.cols.cells.clone()
    }

    pub(crate) fn of(theme: Theme, grid: &Grid) -> Self {
        Self::new(theme, View::of(grid), |cell| grid[cell])
    }

    pub(crate) fn new(theme: Theme, view: View, cell: impl Fn(Pos) -> u8) -> Self {
        let (title, tiles, trail, marks) = (String::new(), view.sample(cell), vec![], vec![]);
        Self { title, theme, view, tiles, trail, marks, is_settling: false, hidden_rows: 0 }
    }

    pub(crate) fn titled(self, title: impl Into<String>) -> Self {
        Self { title: title.into(), ..self }
    }

    /// Marks the tiles of those `cells` that are in view.
    pub(crate) fn marked(mut self, cells: impl IntoIterator<Item = Pos>, mark: Mark) -> Self {
        let mut tiles: Vec<_> = cells.into_iter().filter_map(|cell| self.view.tile(cell)).collect();
        tiles.sort_unstable();
        tiles.dedup();
        self.marks.extend(tiles.into_iter().map(|tile| (tile, mark)));
        self
    }

    /// The tile where the pointer is, if there is one.
    pub(crate) fn focus(&self) -> Option<Pos> {
        self.marks.iter().find(|(_, mark)| matches!(mark, Mark::Pointer(_))).map(|&(tile, _)| tile)
    }
}
