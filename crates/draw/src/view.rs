//! Which cells of a grid a board shows.

use std::ops::Range;

use gridfall_grid::{Grid, Pos};

/// No board has more tiles a side than this, whatever the size of its grid.
const MOST_TILES: usize = 640;
/// A thin grid keeps this many tiles across, even if that stretches it.
const FEWEST_TILES: usize = 32;
const CLOSE_UP: usize = 21;

/// A rectangle of cells, of which each tile shows one.
#[derive(Clone, Debug)]
pub struct View {
    pub rows: Axis,
    pub cols: Axis,
    pub is_close_up: bool,
}

#[derive(Clone, Debug)]
pub struct Axis {
    pub cells: Range<usize>,
    /// The cells that one tile stands for.
    pub step: usize,
}

impl View {
    /// All of a grid, sampled if it is large.
    pub fn whole(width: usize, height: usize) -> Self {
        let step = width.max(height).div_ceil(MOST_TILES);
        let axis =
            |length: usize| Axis { cells: 0..length, step: step.min(length / FEWEST_TILES).max(1) };
        Self { rows: axis(height), cols: axis(width), is_close_up: false }
    }

    pub fn of<T>(grid: &Grid<T>) -> Self {
        Self::whole(grid.width(), grid.height())
    }

    /// The cells of this view that are near `focus`, one a tile.
    pub fn close_up(&self, focus: Pos) -> Self {
        let axis = |focus, whole: &Axis| Axis {
            cells: gridfall_grid::centered_range(focus, CLOSE_UP, whole.cells.end),
            step: 1,
        };
        let (rows, cols) = (axis(focus.row, &self.rows), axis(focus.col, &self.cols));
        Self { rows, cols, is_close_up: true }
    }

    /// Whether its cells are drawn too small to follow one by one.
    pub fn needs_close_up(&self) -> bool {
        self.rows.cells.len().max(self.cols.cells.len()) > 3 * CLOSE_UP
    }

    pub fn is_sampled(&self) -> bool {
        self.rows.step > 1 || self.cols.step > 1
    }

    pub fn sample(&self, cell: impl Fn(Pos) -> u8) -> Grid {
        Grid::from_fn(self.cols.tiles(), self.rows.tiles(), |tile| cell(self.cell(tile)))
    }

    /// The cell that `tile` shows.
    pub fn cell(&self, tile: Pos) -> Pos {
        Pos::new(self.rows.cell(tile.row), self.cols.cell(tile.col))
    }

    /// The tile that stands for `cell`, unless that is out of view.
    pub fn tile(&self, cell: Pos) -> Option<Pos> {
        Some(Pos::new(self.rows.tile(cell.row)?, self.cols.tile(cell.col)?))
    }

    pub fn note(&self) -> Option<String> {
        let Self { rows, cols, .. } = self;
        let (height, width) = (rows.cells.len(), cols.cells.len());
        self.is_sampled().then(|| {
            format!(
                "Scaled down from {height}×{width}: a dot is {}×{} cells.",
                rows.step, cols.step
            )
        })
    }
}

impl Axis {
    fn tiles(&self) -> usize {
        self.cells.len().div_ceil(self.step)
    }

    /// The last of a tile's cells, so that a floor one cell thick is always seen.
    fn cell(&self, tile: usize) -> usize {
        (self.cells.start + (tile + 1) * self.step).min(self.cells.end) - 1
    }

    fn tile(&self, cell: usize) -> Option<usize> {
        self.cells.contains(&cell).then(|| (cell - self.cells.start) / self.step)
    }
}
