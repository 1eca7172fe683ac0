//! What is drawn over a board to show what is happening.

use gridfall_grid::Direction;
use gridfall_piet::{Heading, Side};

use super::{Place, Spot};
use crate::BoardView;
use crate::board::Mark;
use crate::colour::{ALARM, Colour, GOLD, INK, WHITE};
use crate::drawing::{Drawing, Point, Shape};

pub fn paint(drawing: &mut Drawing, board: &BoardView, place: Place) {
    let trail = board.trail.iter().map(|ends| ends.map(|tile| place.spot(tile).centre)).collect();
    if place.is_detailed() {
        outlined(drawing, trail, WHITE, (place.tile * 0.06).max(1.5));
    } else {
        drawing.stroke(Shape::Lines(trail), INK.faded(0.8), 1.0);
    }
    for &(tile, mark) in &board.marks {
        let spot = place.spot(tile);
        match mark {
            Mark::From(start) => {
                let line = vec![[place.spot(start).centre, spot.centre]];
                outlined(drawing, line, GOLD, (place.tile * 0.11).max(2.0));
            }
            Mark::Pointer(heading) => paint_pointer(drawing, spot.at_least(26.0), heading),
            Mark::Blocked(heading) => paint_barrier(drawing, spot, heading),
            Mark::Pops if place.is_detailed() => {}
            Mark::Pops => drawing.fill(spot.rect(1.0, 1.0, 0.0), WHITE),
            Mark::Burst(letter) => paint_burst(drawing, spot, board.theme.colour(letter)),
            Mark::Contact => paint_contact(drawing, spot, place.is_detailed()),
            Mark::Differs => paint_difference(drawing, spot.at_least(8.0)),
        }
    }
}

/// Lines that can be seen on any colour.
fn outlined(drawing: &mut Drawing, lines: Vec<[Point; 2]>, colour: Colour, width: f32) {
    drawing.stroke(Shape::Lines(lines.clone()), INK, width + 2.0);
    drawing.stroke(Shape::Lines(lines), colour, width);
}

/// How far to the right of DP lies `distance` to CC's side.
fn towards(cc: Side, distance: f32) -> f32 {
    if cc == Side::Right { distance } else { -distance }
}

/// An arrowhead along DP, with the half on CC's side filled.
fn paint_pointer(drawing: &mut Drawing, spot: Spot, Heading { dp, cc }: Heading) {
    drawing.fill(spot.circle(0.4), INK);
    drawing.stroke(spot.circle(0.4), GOLD, spot.size * 0.05);
    let (tip, tail) = (spot.facing(dp, 0.29, 0.0), spot.facing(dp, -0.1, 0.0));
    let wing = |out| spot.facing(dp, -0.2, towards(cc, out));
    drawing.stroke(Shape::Polygon(vec![tip, wing(0.21), tail, wing(-0.21)]), GOLD, 1.2);
    drawing.fill(Shape::Polygon(vec![tip, wing(0.21), tail]), GOLD);
}

/// A bar across the way out, on CC's half of it, so that all eight can be told apart.
fn paint_barrier(drawing: &mut Drawing, spot: Spot, Heading { dp, cc }: Heading) {
    let bar = Shape::Lines(vec![[0.1, 0.3].map(|out| spot.facing(dp, 0.41, towards(cc, out)))]);
    let width = (spot.size * 0.1).max(3.0);
    drawing.stroke(bar.clone(), WHITE, width + 2.5);
    drawing.stroke(bar, ALARM, width);
}

fn paint_burst(drawing: &mut Drawing, spot: Spot, colour: Colour) {
    let ray =
        |eighths: u8| [0.2, 0.38].map(|out| spot.around(f32::from(eighths) / 8.0, out).centre);
    drawing.stroke(Shape::Lines((0..8).map(ray).collect()), colour, spot.size * 0.07);
}

fn paint_contact(drawing: &mut Drawing, spot: Spot, is_detailed: bool) {
    if is_detailed {
        drawing.fill(spot.rect(0.9, 0.9, 0.08), GOLD.mixed(WHITE, 0.35));
        drawing.fill(spot.polygon(8, &[0.36, 0.12]), ALARM);
        drawing.stroke(Shape::Lines(vec![spot.side(Direction::Down)]), WHITE, 3.0);
    } else {
        drawing.fill(spot.at_least(10.0).circle(0.5), WHITE);
        drawing.fill(spot.at_least(10.0).circle(0.3), ALARM);
    }
}

fn paint_difference(drawing: &mut Drawing, spot: Spot) {
    let width = (spot.size * 0.06).max(1.5);
    drawing.stroke(spot.rect(0.86, 0.86, 0.1), WHITE, width + 2.0);
    drawing.stroke(spot.rect(0.86, 0.86, 0.1), ALARM, width);
}
