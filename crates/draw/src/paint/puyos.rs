//! Puyos: round, joined to their group, and each colour with a shape of its own.

use gridfall_grid::Direction::{Down, Right};
use gridfall_grid::{Grid, Pos};

use super::{Place, Spot};
use crate::BoardView;
use crate::board::Mark;
use crate::colour::{ALARM, Colour, INK, PAGE, PANEL, WHITE};
use crate::drawing::{Drawing, Shape};
use crate::theme::{EMPTY, Emblem, Theme};

const RADIUS: f32 = 0.44;
const NECK: f32 = 0.5;
const HALO: f32 = 0.075;

struct Puyo {
    spot: Spot,
    letter: u8,
    /// The centres of the puyos of its group to its right and below it.
    joins: Vec<Spot>,
    pops: bool,
}

pub fn paint(drawing: &mut Drawing, board: &BoardView, place: Place, fallen: f32) {
    paint_well(drawing, board, place);
    let puyos = puyos(board, place, fallen);
    for puyo in puyos.iter().filter(|puyo| puyo.pops) {
        puyo.paint_body(drawing, WHITE, HALO);
    }
    for puyo in &puyos {
        puyo.paint_body(drawing, puyo.colour(), 0.0);
    }
    for puyo in &puyos {
        puyo.paint_face(drawing);
    }
}

fn paint_well(drawing: &mut Drawing, board: &BoardView, place: Place) {
    let well = Shape::Rect { corner: place.corner, size: place.size(board), radius: 6.0 };
    drawing.fill(well, PANEL);
    for tile in board.tiles.positions() {
        drawing.fill(place.spot(tile).circle(0.04), PANEL.mixed(WHITE, 0.14));
    }
    if board.hidden_rows > 0 {
        let size = (place.size(board).0, place.tile * board.hidden_rows as f32);
        drawing.fill(Shape::Rect { corner: place.corner, size, radius: 6.0 }, PAGE.faded(0.75));
        // The cross that the game draws where a puyo ends it.
        let death = place.spot(Pos::new(board.hidden_rows, 2));
        let stroke = |across: f32| [0.2, -0.2].map(|out| death.moved(across * out, out).centre);
        let cross = Shape::Lines(vec![stroke(1.0), stroke(-1.0)]);
        drawing.stroke(cross, PANEL.mixed(ALARM, 0.6), place.tile * 0.1);
    }
}

fn puyos(board: &BoardView, place: Place, fallen: f32) -> Vec<Puyo> {
    let (tiles, drops) = (&board.tiles, drops(board));
    let spot = |tile: Pos| place.spot(tile).moved(0.0, fallen.min(drops[tile]));
    let mut pops = tiles.map(|_| false);
    board.marks.iter().for_each(|&(tile, mark)| pops[tile] |= mark == Mark::Pops);
    let puyo = |tile: Pos| {
        let letter = tiles[tile];
        let is_colour = !matches!(Emblem::of(letter), Emblem::Garbage | Emblem::HardGarbage);
        let can_join = is_colour && tile.row >= board.hidden_rows;
        let joins = |&next: &Pos| can_join && tiles[next] == letter && drops[next] == drops[tile];
        let neighbours = [Right, Down].into_iter().filter_map(|side| tiles.neighbor(tile, side));
        let joins = neighbours.filter(joins).map(spot).collect();
        Puyo { spot: spot(tile), letter, joins, pops: pops[tile] }
    };
    tiles.positions().filter(|&tile| tiles[tile] != EMPTY).map(puyo).collect()
}

/// How far each puyo has to fall.
fn drops(board: &BoardView) -> Grid<f32> {
    let mut drops = board.tiles.map(|_| 0.0);
    if board.is_settling {
        for col in 0..board.tiles.width() {
            let mut gaps = 0.0;
            for tile in (0..board.tiles.height()).rev().map(|row| Pos::new(row, col)) {
                gaps += f32::from(board.tiles[tile] == EMPTY);
                drops[tile] = gaps;
            }
        }
    }
    drops
}

impl Puyo {
    fn colour(&self) -> Colour {
        Theme::Puyos.colour(self.letter)
    }

    fn paint_body(&self, drawing: &mut Drawing, colour: Colour, grown: f32) {
        let spot = self.spot;
        let body = match Emblem::of(self.letter) {
            Emblem::Garbage => spot.circle(0.36 + grown),
            Emblem::HardGarbage => spot.rect(0.8 + 2.0 * grown, 0.8 + 2.0 * grown, 0.14),
            _ => spot.circle(RADIUS + grown),
        };
        drawing.fill(body, colour);
        let necks = self.joins.iter().map(|next| [spot.centre, next.centre]).collect();
        drawing.stroke(Shape::Lines(necks), colour, (NECK + 2.0 * grown) * spot.size);
    }

    fn paint_face(&self, drawing: &mut Drawing) {
        let spot = self.spot;
        let colour = if self.pops { WHITE } else { self.colour().mixed(INK, 0.55) };
        let emblem = match Emblem::of(self.letter) {
            Emblem::Disc => spot.circle(0.18),
            Emblem::Square => spot.rect(0.34, 0.34, 0.03),
            Emblem::Triangle => spot.moved(0.0, 0.03).polygon(3, &[0.26]),
            Emblem::Star => spot.polygon(10, &[0.28, 0.125]),
            Emblem::Diamond => spot.polygon(4, &[0.28, 0.19]),
            Emblem::Letter(letter) => {
                return drawing.letter(spot.centre, spot.size * 0.55, colour, letter);
            }
            Emblem::Garbage | Emblem::HardGarbage => {
                return drawing.stroke(spot.circle(0.17), colour, spot.size * 0.06);
            }
        };
        drawing.fill(emblem, colour);
    }
}
