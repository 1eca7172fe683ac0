//! Turns boards and scenes into drawings.

mod marks;
mod page;
mod puyos;
mod tiles;

use std::f32::consts::TAU;

use gridfall_grid::{Direction, Pos};

pub use self::page::page;
use crate::BoardView;
use crate::drawing::{Drawing, Point, Shape};
use crate::theme::Theme;

const LARGEST_TILE: f32 = 80.0;
/// Tiles smaller than this many pixels are flat colour.
const DETAILED_TILE: f32 = 9.0;

/// A board alone, filling its drawing.
pub fn board(board: &BoardView) -> Drawing {
    let place = Place::fitting(board, (720.0, 720.0));
    let mut drawing = Drawing::new(place.size(board));
    place.paint(&mut drawing, board, 0.0);
    drawing
}

/// Where a board goes in a drawing.
#[derive(Clone, Copy)]
struct Place {
    corner: Point,
    /// The pixels along a tile's side.
    tile: f32,
}

impl Place {
    fn fitting(board: &BoardView, room: Point) -> Self {
        let (width, height) = (board.tiles.width() as f32, board.tiles.height() as f32);
        let tile = (room.0 / width).min(room.1 / height).min(LARGEST_TILE);
        // Whole pixels keep the edges sharp.
        Self { corner: (0.0, 0.0), tile: if tile >= 2.0 { tile.floor() } else { tile } }
    }

    fn size(self, board: &BoardView) -> Point {
        (board.tiles.width() as f32 * self.tile, board.tiles.height() as f32 * self.tile)
    }

    fn is_detailed(self) -> bool {
        self.tile >= DETAILED_TILE
    }

    fn spot(self, tile: Pos) -> Spot {
        let corner = Spot { centre: self.corner, size: self.tile };
        corner.moved(tile.col as f32 + 0.5, tile.row as f32 + 0.5)
    }

    /// Paints `board`, with its settling puyos up to `fallen` rows on their way.
    fn paint(self, drawing: &mut Drawing, board: &BoardView, fallen: f32) {
        if board.theme == Theme::Puyos && self.is_detailed() {
            puyos::paint(drawing, board, self, fallen);
        } else {
            tiles::paint(drawing, board, self);
        }
        if fallen == 0.0 {
            marks::paint(drawing, board, self);
        }
    }
}

/// A tile's square. Lengths near it are measured in tiles, from its centre.
#[derive(Clone, Copy)]
struct Spot {
    centre: Point,
    size: f32,
}

impl Spot {
    fn moved(self, across: f32, down: f32) -> Self {
        let (x, y) = self.centre;
        Self { centre: (x + across * self.size, y + down * self.size), ..self }
    }

    /// The point `ahead` and to the `right` of someone at the centre who faces `direction`.
    fn facing(self, direction: Direction, ahead: f32, right: f32) -> Point {
        let (down, across) = direction.offset();
        let (down, across) = (down as f32, across as f32);
        self.moved(across * ahead - down * right, down * ahead + across * right).centre
    }

    /// The side that faces `direction`.
    fn side(self, direction: Direction) -> [Point; 2] {
        [-0.5, 0.5].map(|right| self.facing(direction, 0.5, right))
    }

    /// This spot, grown if need be so that a mark on it can be seen.
    fn at_least(self, size: f32) -> Self {
        Self { size: self.size.max(size), ..self }
    }

    fn circle(self, radius: f32) -> Shape {
        Shape::Circle { centre: self.centre, radius: radius * self.size }
    }

    fn rect(self, width: f32, height: f32, radius: f32) -> Shape {
        let corner = self.moved(-width / 2.0, -height / 2.0).centre;
        let size = (width * self.size, height * self.size);
        Shape::Rect { corner, size, radius: radius * self.size }
    }

    /// The point `radius` away, after `turns` of a circle clockwise from the top.
    fn around(self, turns: f32, radius: f32) -> Self {
        let (sin, cos) = libm::sincosf(turns * TAU);
        self.moved(sin * radius, -cos * radius)
    }

    /// A polygon that points up, with its corners at each of `radii` in turn.
    fn polygon(self, corners: u8, radii: &[f32]) -> Shape {
        let corner = |(i, &radius)| self.around(f32::from(i) / f32::from(corners), radius).centre;
        Shape::Polygon((0..corners).zip(radii.iter().cycle()).map(corner).collect())
    }
}
