//! One board as pixels, for programs that make their own video.

use gridfall_grid::Grid;

use super::raster::rasterize;
use crate::board::BoardView;
use crate::paint;

impl BoardView {
    /// The red, green and blue of each pixel of the board alone.
    pub fn to_pixels(&self) -> Grid<[u8; 3]> {
        rasterize(&paint::board_alone(self))
    }
}
