//! SVG.

use std::collections::BTreeMap;
use std::fmt::{self, Display, Formatter, Write};

use base64::prelude::{BASE64_STANDARD, Engine};
use gridfall_grid::Grid;

use crate::colour::Colour;
use crate::drawing::{Drawing, Figure, Point, Shape};
use crate::{BoardView, Scene, paint};

const ROOT: &str = "<svg xmlns=\"http://www.w3.org/2000/svg\" xml:space=\"preserve\" \
    font-family=\"Hack,'DejaVu Sans Mono',Menlo,Consolas,monospace\" \
    stroke-linecap=\"round\" stroke-linejoin=\"round\"";

/// A mosaic with more tiles than this is smaller as an image than as shapes.
const MOST_SHAPED_TILES: usize = 128 * 128;

impl Scene {
    /// The whole picture, as an SVG document.
    pub fn to_svg(&self) -> String {
        let drawing = paint::page(self, 0.0);
        let ((width, height), title) = (drawing.size, escaped(&self.caption));
        format!(
            "{ROOT} width=\"{width}\" height=\"{height}\" viewBox=\"0 0 {width} {height}\">\n\
             <title>{title}</title>\n{drawing}</svg>\n"
        )
    }
}

impl BoardView {
    /// The board alone, as SVG. Its `viewBox` is measured in the cells of the whole grid, so a
    /// point's coordinates, rounded down, are the column and the row under it.
    pub fn to_svg(&self) -> String {
        let (drawing, rows, cols) =
            (paint::board(self), &self.view.rows.cells, &self.view.cols.cells);
        let (left, top, width, height) = (cols.start, rows.start, cols.len(), rows.len());
        let (across, down) = (width as f32 / drawing.size.0, height as f32 / drawing.size.1);
        format!(
            "{ROOT} viewBox=\"{left} {top} {width} {height}\">\n\
             <g transform=\"matrix({across} 0 0 {down} {left} {top})\">\n{drawing}</g></svg>\n"
        )
    }
}

impl Display for Drawing {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        self.figures.iter().try_for_each(|figure| write_figure(f, figure))
    }
}

fn write_figure(f: &mut Formatter, figure: &Figure) -> fmt::Result {
    match figure {
        Figure::Stroke(Shape::Lines(lines), ..) if lines.is_empty() => Ok(()),
        Figure::Text { text, .. } if text.is_empty() => Ok(()),
        Figure::Fill(shape, colour) => writeln!(f, "<{shape} {}/>", coloured("fill", *colour)),
        Figure::Stroke(shape, colour, width) => {
            let (stroke, width) = (coloured("stroke", *colour), short(*width));
            writeln!(f, r#"<{shape} fill="none" {stroke} stroke-width="{width}"/>"#)
        }
        Figure::Text { start: (x, y), size, colour, text } => {
            let ([x, y, size], fill) = ([*x, *y, *size].map(short), coloured("fill", *colour));
            writeln!(
                f,
                r#"<text x="{x}" y="{y}" font-size="{size}" {fill}>{}</text>"#,
                escaped(text)
            )
        }
        Figure::Mosaic { corner: (x, y), size, colours } => {
            let (across, down) =
                (size.0 / colours.width() as f32, size.1 / colours.height() as f32);
            writeln!(f, r#"<g transform="matrix({across} 0 0 {down} {x} {y})">"#)?;
            let is_large = colours.cells().len() > MOST_SHAPED_TILES;
            if is_large { write_image(f, colours) } else { write_runs(f, colours) }?;
            writeln!(f, "</g>")
        }
    }
}

/// An element's name and its geometry.
impl Display for Shape {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        match self {
            Self::Rect { corner, size, radius } => {
                let [x, y, width, height, r] =
                    [corner.0, corner.1, size.0, size.1, *radius].map(short);
                write!(f, r#"rect x="{x}" y="{y}" width="{width}" height="{height}" rx="{r}""#)
            }
            Self::Circle { centre, radius } => {
                let [x, y, radius] = [centre.0, centre.1, *radius].map(short);
                write!(f, r#"circle cx="{x}" cy="{y}" r="{radius}""#)
            }
            Self::Polygon(corners) => {
                f.write_str("polygon points=\"")?;
                corners.iter().try_for_each(|&corner| write!(f, "{} ", pair(corner)))?;
                f.write_char('"')
            }
            Self::Lines(lines) => {
                f.write_str("path d=\"")?;
                lines.iter().try_for_each(|&[a, b]| write!(f, "M{} {}", pair(a), pair(b)))?;
                f.write_char('"')
            }
        }
    }
}

/// One path for each colour, made of its runs.
fn write_runs(f: &mut Formatter, colours: &Grid<Colour>) -> fmt::Result {
    let mut paths = BTreeMap::<Colour, String>::new();
    for (y, row) in colours.rows().enumerate() {
        let mut x = 0;
        for run in row.chunk_by(PartialEq::eq) {
            write!(paths.entry(run[0]).or_default(), "M{x} {y}h{0}v1h-{0}z", run.len())?;
            x += run.len();
        }
    }
    paths.iter().try_for_each(|(&colour, path)| {
        writeln!(
            f,
            r#"<path shape-rendering="crispEdges" {} d="{path}"/>"#,
            coloured("fill", colour)
        )
    })
}

fn write_image(f: &mut Formatter, colours: &Grid<Colour>) -> fmt::Result {
    let (width, height) = (colours.width(), colours.height());
    let rgb: Vec<_> = colours.cells().iter().flat_map(|colour| colour.rgb).collect();
    let png = BASE64_STANDARD.encode(super::encode_png(width, height, &rgb));
    write!(f, r#"<image width="{width}" height="{height}" image-rendering="pixelated" "#)?;
    writeln!(f, r#"href="data:image/png;base64,{png}"/>"#)
}

fn coloured(property: &str, Colour { rgb: [red, green, blue], alpha }: Colour) -> impl Display {
    fmt::from_fn(move |f| {
        write!(f, "{property}=\"#{red:02x}{green:02x}{blue:02x}\"")?;
        match alpha {
            u8::MAX => Ok(()),
            _ => write!(f, " {property}-opacity=\"{}\"", short(f32::from(alpha) / 255.0)),
        }
    })
}

fn pair((x, y): Point) -> impl Display {
    fmt::from_fn(move |f| write!(f, "{},{}", short(x), short(y)))
}

fn short(number: f32) -> f32 {
    (number * 100.0).round() / 100.0
}

fn escaped(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}
