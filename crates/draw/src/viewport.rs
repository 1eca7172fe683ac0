//! Which cells of a grid a board shows.
//!
//! A *cell* belongs to the simulation's grid, and a *tile* is one square of the board as it is
//! drawn. They correspond one to one, unless the grid is so large that it is scaled down. Then
//! each tile covers a rectangle of cells, and shows one of them.

use std::ops::Range;

use gridfall_grid::{Grid, Pos, centered_range};

/// No board has more tiles along a side than this, whatever the size of its grid.
const MAX_TILES: usize = 640;
/// Scaling leaves at least this many tiles across a thin grid, even if that stretches it.
const MIN_TILES: usize = 32;
/// The cells along a side of a close-up.
const CLOSE_UP_SIZE: usize = 21;

/// A rectangle of cells, and how they map to tiles.
#[derive(Clone, Debug)]
pub struct Viewport {
    pub rows: Axis,
    pub cols: Axis,
    pub is_close_up: bool,
}

/// The rows or the columns of a [`Viewport`].
#[derive(Clone, Debug)]
pub struct Axis {
    pub cells: Range<usize>,
    cells_per_tile: usize,
}

impl Viewport {
    /// All of a grid of this size, scaled down if it is large.
    pub fn whole(width: usize, height: usize) -> Self {
        let scale = width.max(height).div_ceil(MAX_TILES);
        let axis = |length: usize| Axis {
            cells: 0..length,
            cells_per_tile: scale.min(length / MIN_TILES).max(1),
        };
        Self { rows: axis(height), cols: axis(width), is_close_up: false }
    }

    /// All of `grid`, scaled down if it is large.
    pub fn of<T>(grid: &Grid<T>) -> Self {
        Self::whole(grid.width(), grid.height())
    }

    /// The cells of this viewport that are near `focus`, at full scale.
    pub fn close_up(&self, focus: Pos) -> Self {
        let axis = |focus, whole: &Axis| Axis {
            cells: centered_range(focus, CLOSE_UP_SIZE, whole.cells.end),
            cells_per_tile: 1,
        };
        let (rows, cols) = (axis(focus.row, &self.rows), axis(focus.col, &self.cols));
        Self { rows, cols, is_close_up: true }
    }

    /// Whether its cells are drawn too small to follow one by one.
    pub fn needs_close_up(&self) -> bool {
        self.rows.cells.len().max(self.cols.cells.len()) > 3 * CLOSE_UP_SIZE
    }

    pub fn is_scaled_down(&self) -> bool {
        self.rows.cells_per_tile > 1 || self.cols.cells_per_tile > 1
    }

    /// The symbol of each tile, given the symbol of each cell.
    pub fn tiles(&self, symbol_at: impl Fn(Pos) -> u8) -> Grid {
        let Self { rows, cols, .. } = self;
        Grid::from_fn(cols.tile_count(), rows.tile_count(), |tile| {
            symbol_at(Pos::new(rows.shown_cell(tile.row), cols.shown_cell(tile.col)))
        })
    }

    /// The tile that covers `cell`, or `None` if the cell is out of view.
    pub fn tile_at(&self, cell: Pos) -> Option<Pos> {
        Some(Pos::new(self.rows.tile_at(cell.row)?, self.cols.tile_at(cell.col)?))
    }

    /// A note that tells the reader the scale, if the grid is scaled down.
    pub fn scaling_note(&self) -> Option<String> {
        let Self { rows, cols, .. } = self;
        let (height, width) = (rows.cells.len(), cols.cells.len());
        self.is_scaled_down().then(|| {
            format!(
                "Scaled down from {height}×{width}: a dot is {}×{} cells.",
                rows.cells_per_tile, cols.cells_per_tile
            )
        })
    }
}

impl Axis {
    fn tile_count(&self) -> usize {
        self.cells.len().div_ceil(self.cells_per_tile)
    }

    /// A tile shows the last of its cells, so that a floor one cell thick is always visible.
    fn shown_cell(&self, tile: usize) -> usize {
        (self.cells.start + (tile + 1) * self.cells_per_tile).min(self.cells.end) - 1
    }

    fn tile_at(&self, cell: usize) -> Option<usize> {
        self.cells.contains(&cell).then(|| (cell - self.cells.start) / self.cells_per_tile)
    }
}
