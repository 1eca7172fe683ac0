//! Shapes and text at their places in pixels: what SVG and PNG are both made from.

use gridfall_grid::Grid;

use crate::colour::Colour;

/// Across, then down.
pub type Point = (f32, f32);

/// The width of a character, as a share of the font's size.
pub const ADVANCE: f32 = 0.602;

#[derive(Debug)]
pub struct Drawing {
    pub size: Point,
    /// From the back to the front.
    pub figures: Vec<Figure>,
}

#[derive(Debug)]
pub enum Figure {
    Fill(Shape, Colour),
    /// An outline of some width, with round ends.
    Stroke(Shape, Colour, f32),
    /// One line, from the left end of its baseline.
    Text {
        start: Point,
        size: f32,
        colour: Colour,
        text: String,
    },
    /// Flat squares of colour, stretched over a rectangle.
    Mosaic {
        corner: Point,
        size: Point,
        colours: Grid<Colour>,
    },
}

#[derive(Clone, Debug)]
pub enum Shape {
    Rect { corner: Point, size: Point, radius: f32 },
    Circle { centre: Point, radius: f32 },
    Polygon(Vec<Point>),
    Lines(Vec<[Point; 2]>),
}

impl Drawing {
    pub fn new(size: Point) -> Self {
        Self { size, figures: Vec::new() }
    }

    pub fn fill(&mut self, shape: Shape, colour: Colour) {
        self.figures.push(Figure::Fill(shape, colour));
    }

    pub fn stroke(&mut self, shape: Shape, colour: Colour, width: f32) {
        self.figures.push(Figure::Stroke(shape, colour, width));
    }

    pub fn text(&mut self, start: Point, size: f32, colour: Colour, text: impl Into<String>) {
        self.figures.push(Figure::Text { start, size, colour, text: text.into() });
    }

    /// One capital or digit, with its middle at `centre`.
    pub fn letter(&mut self, (x, y): Point, size: f32, colour: Colour, letter: char) {
        self.text((x - size * ADVANCE / 2.0, y + size * 0.365), size, colour, letter);
    }
}
