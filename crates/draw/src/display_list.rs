//! Shapes and text at positions in pixels. SVG, PNG and GIF are all made from this list.

use gridfall_grid::Grid;

use crate::color::Rgba;

/// x to the right, then y downwards. It also serves as a width and a height.
pub type Point = (f32, f32);

/// The width of a character in the monospaced font, as a fraction of the font size.
pub const CHARACTER_WIDTH: f32 = 0.602;
/// The height of a capital letter, as a fraction of the font size.
const CAP_HEIGHT: f32 = 0.73;

#[derive(Debug)]
pub struct DisplayList {
    pub size: Point,
    /// From the back to the front.
    pub primitives: Vec<Primitive>,
}

#[derive(Debug)]
pub enum Primitive {
    Fill(Shape, Rgba),
    /// An outline of the given width, with round ends.
    Stroke(Shape, Rgba, f32),
    /// One line of text. `start` is the left end of its baseline.
    Text {
        start: Point,
        size: f32,
        color: Rgba,
        text: String,
    },
    /// A grid of colours, stretched over a rectangle without smoothing.
    Bitmap {
        corner: Point,
        size: Point,
        colors: Grid<Rgba>,
    },
}

#[derive(Clone, Debug)]
pub enum Shape {
    /// `corner` is the top left, and `radius` rounds the corners.
    Rect {
        corner: Point,
        size: Point,
        radius: f32,
    },
    Circle {
        center: Point,
        radius: f32,
    },
    Polygon(Vec<Point>),
    /// Separate line segments.
    Lines(Vec<[Point; 2]>),
}

impl DisplayList {
    pub fn new(size: Point) -> Self {
        Self { size, primitives: Vec::new() }
    }

    pub fn fill(&mut self, shape: Shape, color: Rgba) {
        self.primitives.push(Primitive::Fill(shape, color));
    }

    pub fn stroke(&mut self, shape: Shape, color: Rgba, width: f32) {
        self.primitives.push(Primitive::Stroke(shape, color, width));
    }

    pub fn bitmap(&mut self, corner: Point, size: Point, colors: Grid<Rgba>) {
        self.primitives.push(Primitive::Bitmap { corner, size, colors });
    }

    pub fn text(&mut self, start: Point, size: f32, color: Rgba, text: impl Into<String>) {
        self.primitives.push(Primitive::Text { start, size, color, text: text.into() });
    }

    /// Adds one capital letter or digit, centred on the given point.
    pub fn letter(&mut self, (x, y): Point, size: f32, color: Rgba, letter: char) {
        let start = (x - size * CHARACTER_WIDTH / 2.0, y + size * CAP_HEIGHT / 2.0);
        self.text(start, size, color, letter);
    }
}
