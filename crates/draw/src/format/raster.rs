//! Pixels, and PNG.

use gridfall_grid::Grid;
use tiny_skia::{
    ColorU8, FillRule, LineCap, LineJoin, Paint, Path, PathBuilder, Pixmap, Stroke, Transform,
};
use ttf_parser::{Face, OutlineBuilder};

use crate::colour::Colour;
use crate::drawing::{ADVANCE, Drawing, Figure, Point, Shape};
use crate::{Scene, paint};

/// The rasteriser slows down on one path of very many lines.
const LINES_A_PATH: usize = 16;

impl Scene {
    /// The whole picture, as a PNG file.
    pub fn to_png(&self) -> Vec<u8> {
        let pixels = rasterise(&paint::page(self, 0.0));
        super::encode_png(pixels.width(), pixels.height(), pixels.cells().as_flattened())
    }
}

/// The red, green and blue of each pixel.
pub fn rasterise(drawing: &Drawing) -> Grid<[u8; 3]> {
    let (width, height) = (drawing.size.0 as u32, drawing.size.1 as u32);
    let mut canvas = Canvas {
        pixmap: Pixmap::new(width, height).expect("a page is never empty"),
        font: Face::parse(epaint_default_fonts::HACK_REGULAR, 0).expect("the font is built in"),
    };
    drawing.figures.iter().for_each(|figure| canvas.draw(figure));
    let pixels = canvas.pixmap.pixels().iter().map(|p| [p.red(), p.green(), p.blue()]).collect();
    Grid::from_cells(width as usize, pixels).expect("a page is never empty")
}

struct Canvas {
    pixmap: Pixmap,
    font: Face<'static>,
}

impl Canvas {
    fn draw(&mut self, figure: &Figure) {
        match figure {
            Figure::Fill(shape, colour) => {
                self.fill(outline(shape), *colour, Transform::identity())
            }
            Figure::Stroke(Shape::Lines(lines), colour, width) => {
                for lines in lines.chunks(LINES_A_PATH) {
                    self.stroke(&Shape::Lines(lines.to_vec()), *colour, *width);
                }
            }
            Figure::Stroke(shape, colour, width) => self.stroke(shape, *colour, *width),
            Figure::Text { start, size, colour, text } => self.write(*start, *size, *colour, text),
            Figure::Mosaic { corner, size, colours } => self.lay(*corner, *size, colours),
        }
    }

    fn fill(&mut self, path: Option<Path>, colour: Colour, transform: Transform) {
        if let Some(path) = path {
            self.pixmap.fill_path(&path, &brush(colour), FillRule::Winding, transform, None);
        }
    }

    fn stroke(&mut self, shape: &Shape, colour: Colour, width: f32) {
        let (line_cap, line_join) = (LineCap::Round, LineJoin::Round);
        let stroke = Stroke { width, line_cap, line_join, ..Stroke::default() };
        if let Some(path) = outline(shape) {
            self.pixmap.stroke_path(&path, &brush(colour), &stroke, Transform::identity(), None);
        }
    }

    fn write(&mut self, (left, baseline): Point, size: f32, colour: Colour, text: &str) {
        let scale = size / f32::from(self.font.units_per_em());
        for (index, character) in text.chars().enumerate() {
            let mut glyph = Glyph(PathBuilder::new());
            self.font
                .outline_glyph(self.font.glyph_index(character).unwrap_or_default(), &mut glyph);
            let left = left + index as f32 * size * ADVANCE;
            let transform = Transform::from_row(scale, 0.0, 0.0, -scale, left, baseline);
            self.fill(glyph.0.finish(), colour, transform);
        }
    }

    /// Gives each pixel exactly its tile's colour.
    fn lay(&mut self, (left, top): Point, size: Point, colours: &Grid<Colour>) {
        let (width, height) = (size.0.ceil() as usize, size.1.ceil() as usize);
        let stride = self.pixmap.width() as usize;
        let rows = self.pixmap.pixels_mut().chunks_exact_mut(stride).skip(top as usize);
        let cols: Vec<_> = (0..width).map(|x| x * colours.width() / width).collect();
        for (y, pixels) in rows.take(height).enumerate() {
            let row = colours.row(y * colours.height() / height);
            for (pixel, &col) in pixels[left as usize..].iter_mut().zip(&cols) {
                let [red, green, blue] = row[col].rgb;
                *pixel = ColorU8::from_rgba(red, green, blue, u8::MAX).premultiply();
            }
        }
    }
}

fn brush(Colour { rgb: [red, green, blue], alpha }: Colour) -> Paint<'static> {
    let mut paint = Paint::default();
    paint.set_color_rgba8(red, green, blue, alpha);
    paint
}

fn outline(shape: &Shape) -> Option<Path> {
    let mut path = PathBuilder::new();
    match *shape {
        Shape::Circle { centre: (x, y), radius } => path.push_circle(x, y, radius),
        Shape::Rect { corner: (left, top), size, radius } => {
            let (right, bottom) = (left + size.0, top + size.1);
            path.move_to(left, top + radius);
            path.quad_to(left, top, left + radius, top);
            path.line_to(right - radius, top);
            path.quad_to(right, top, right, top + radius);
            path.line_to(right, bottom - radius);
            path.quad_to(right, bottom, right - radius, bottom);
            path.line_to(left + radius, bottom);
            path.quad_to(left, bottom, left, bottom - radius);
            path.close();
        }
        Shape::Polygon(ref corners) => {
            let (&(x, y), rest) = corners.split_first()?;
            path.move_to(x, y);
            rest.iter().for_each(|&(x, y)| path.line_to(x, y));
            path.close();
        }
        Shape::Lines(ref lines) => {
            for [start, end] in lines {
                path.move_to(start.0, start.1);
                path.line_to(end.0, end.1);
            }
        }
    }
    path.finish()
}

/// Hands a glyph's outline from the font to the rasteriser.
struct Glyph(PathBuilder);

impl OutlineBuilder for Glyph {
    fn move_to(&mut self, x: f32, y: f32) {
        self.0.move_to(x, y);
    }

    fn line_to(&mut self, x: f32, y: f32) {
        self.0.line_to(x, y);
    }

    fn quad_to(&mut self, x1: f32, y1: f32, x: f32, y: f32) {
        self.0.quad_to(x1, y1, x, y);
    }

    fn curve_to(&mut self, x1: f32, y1: f32, x2: f32, y2: f32, x: f32, y: f32) {
        self.0.cubic_to(x1, y1, x2, y2, x, y);
    }

    fn close(&mut self) {
        self.0.close();
    }
}
