//! Worlds of flat squares: blocks, the sky, and any board too large for detail.

use gridfall_grid::Direction::{Down, Right};
use gridfall_meteor::{AIR, GROUND, METEOR};
use gridfall_piet::walk::BLACK;

use super::Place;
use crate::BoardView;
use crate::colour::{INK, WHITE};
use crate::drawing::{Drawing, Figure, Shape};
use crate::theme::{Theme, WAKE};

const LETTERED_TILE: f32 = 18.0;

pub fn paint(drawing: &mut Drawing, board: &BoardView, place: Place) {
    let palette: Vec<_> = (0..=u8::MAX).map(|symbol| board.theme.colour(symbol)).collect();
    let colours = board.tiles.map(|&symbol| palette[usize::from(symbol)]);
    drawing.figures.push(Figure::Mosaic { corner: place.corner, size: place.size(board), colours });
    if place.is_detailed() {
        paint_edges(drawing, board, place);
    }
    if place.tile >= LETTERED_TILE {
        paint_letters(drawing, board, place);
    }
}

/// Faint lines let cells be counted, and strong ones show where a block ends.
fn paint_edges(drawing: &mut Drawing, board: &BoardView, place: Place) {
    let (mut within, mut between) = (Vec::new(), Vec::new());
    for tile in board.tiles.positions() {
        for direction in [Right, Down] {
            let Some(next) = board.tiles.neighbor(tile, direction) else { continue };
            let is_within = board.tiles[tile] == board.tiles[next];
            let edges = if is_within { &mut within } else { &mut between };
            edges.push(place.spot(tile).side(direction));
        }
    }
    let faint = if board.theme == Theme::Sky { WHITE.faded(0.07) } else { INK.faded(0.12) };
    drawing.stroke(Shape::Lines(within), faint, 1.0);
    drawing.stroke(Shape::Lines(between), INK, if place.tile >= 20.0 { 2.0 } else { 1.0 });
}

fn paint_letters(drawing: &mut Drawing, board: &BoardView, place: Place) {
    for tile in board.tiles.positions() {
        let symbol = board.tiles[tile];
        let strength = match (board.theme, symbol) {
            (Theme::Letters, BLACK) => 0.22,
            (Theme::Codels | Theme::Puyos, _) | (Theme::Sky, METEOR | GROUND | AIR | WAKE) => {
                continue;
            }
            _ => 0.8,
        };
        let ground = board.theme.colour(symbol);
        let colour = ground.mixed(ground.contrast(), strength);
        // On a walk's grid it goes in a corner, where the path does not hide it.
        let (centre, size) = match board.focus() {
            Some(_) => (place.spot(tile).moved(-0.23, -0.21).centre, 0.28),
            None => (place.spot(tile).centre, 0.5),
        };
        drawing.letter(centre, (place.tile * size).max(10.0), colour, symbol.into());
    }
}
