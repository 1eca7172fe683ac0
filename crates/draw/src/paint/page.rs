//! A whole picture: the caption on top, the boards, and the facts to their right.
//!
//! Its size depends on the boards alone, so every frame of an animation has the same.

use super::Place;
use crate::colour::{Colour, FAINT, GOLD, PAGE, TEXT};
use crate::drawing::{ADVANCE, Drawing, Point, Shape};
use crate::scene::wrapped;
use crate::{BoardView, Scene};

const MARGIN: f32 = 24.0;
const HEADER: f32 = 68.0;
const TITLE: f32 = 24.0;
const GAP: f32 = 18.0;
const SIDEBAR: f32 = 270.0;
const LEAST_HEIGHT: f32 = 400.0;
const BOARDS_A_ROW: usize = 5;
const LINE_SPACING: f32 = 1.35;

/// Lays `scene` out, with its settling puyos up to `fallen` rows on their way.
pub fn page(scene: &Scene, fallen: f32) -> Drawing {
    let (places, (right, bottom)) = arrange(&scene.boards);
    let bottom = bottom.max(HEADER + LEAST_HEIGHT).ceil();
    let sidebar = (right + MARGIN).ceil();
    let size = (sidebar + SIDEBAR + MARGIN, bottom + MARGIN);
    let mut drawing = Drawing::new(size);
    drawing.fill(Shape::Rect { corner: (0.0, 0.0), size, radius: 0.0 }, PAGE);

    let mut header = Column { left: MARGIN, top: 20.0, width: size.0 - 2.0 * MARGIN };
    header.write(&mut drawing, &scene.caption, (20.0, TEXT), 1);
    for (board, place) in scene.boards.iter().zip(places) {
        let (left, top) = place.corner;
        let mut title = Column { left, top: top - TITLE, width: footprint(board, place) + GAP };
        title.write(&mut drawing, &board.title, (13.0, FAINT), 1);
        let (width, height) = place.size(board);
        let (corner, size) = ((left - 1.0, top - 1.0), (width + 2.0, height + 2.0));
        drawing.stroke(Shape::Rect { corner, size, radius: 4.0 }, FAINT.faded(0.3), 2.0);
        place.paint(&mut drawing, board, fallen);
    }
    paint_sidebar(&mut drawing, scene, (sidebar, HEADER), bottom);
    drawing
}

/// Places the boards in rows, and gives the bottom right corner of them all.
fn arrange(boards: &[BoardView]) -> (Vec<Place>, Point) {
    let room = match boards.len() {
        1 => (700.0, 600.0),
        2 => (520.0, 560.0),
        3 => (340.0, 440.0),
        _ => (200.0, 330.0),
    };
    let title = if boards.iter().any(|board| !board.title.is_empty()) { TITLE } else { 0.0 };
    let (mut places, mut right, mut bottom) = (Vec::new(), 0f32, HEADER - GAP);
    for row in boards.chunks(BOARDS_A_ROW) {
        let (mut left, top) = (MARGIN, (bottom + GAP + title).ceil());
        for board in row {
            let place = Place { corner: (left, top), ..Place::fitting(board, room) };
            places.push(place);
            right = right.max(left + footprint(board, place));
            bottom = bottom.max(top + place.size(board).1);
            left = (left + footprint(board, place) + GAP).ceil();
        }
    }
    (places, (right, bottom))
}

/// The width that a board takes, which leaves room for a title.
fn footprint(board: &BoardView, place: Place) -> f32 {
    place.size(board).0.max(120.0)
}

fn paint_sidebar(drawing: &mut Drawing, scene: &Scene, corner: Point, bottom: f32) {
    let ((left, top), width) = (corner, SIDEBAR);

    let notes = scene.notes.join(" ");
    let notes_top = bottom - Column { left, top, width }.height(&notes, 12.0);
    Column { left, top: notes_top, width }.write(drawing, &notes, (12.0, GOLD), usize::MAX);

    let mut column = Column { left, top, width };
    for (index, fact) in scene.facts.iter().enumerate() {
        column.write(drawing, &fact.label.to_uppercase(), (11.0, FAINT), 1);
        // Each later fact keeps room for its label and one line.
        let room = notes_top - column.top - 50.0 * (scene.facts.len() - 1 - index) as f32;
        let lines = (room / (16.0 * LINE_SPACING)) as usize;
        column.write(drawing, &fact.value, (16.0, TEXT), lines.max(1));
        column.top += 12.0;
    }
}

/// Room for text, which is filled from the top.
struct Column {
    left: f32,
    top: f32,
    width: f32,
}

impl Column {
    fn lines(&self, text: &str, size: f32, most: usize) -> Vec<String> {
        wrapped(text, (self.width / (size * ADVANCE)) as usize, most)
    }

    fn height(&self, text: &str, size: f32) -> f32 {
        self.lines(text, size, usize::MAX).len() as f32 * size * LINE_SPACING
    }

    fn write(&mut self, drawing: &mut Drawing, text: &str, font: (f32, Colour), most: usize) {
        let (size, colour) = font;
        for line in self.lines(text, size, most) {
            drawing.text((self.left, (self.top + size).round()), size, colour, line);
            self.top += size * LINE_SPACING;
        }
    }
}
