//! The one reader of text grids, for files as people really save and paste them.
//!
//! ```
//! use gridfall_grid::text::{self, Format};
//!
//! const STONES: Format = Format::new("BW.", "B, W or .");
//!
//! let pasted = "Sample input\r\n2 3\r\n  b, w, .\r\n  w, w, b";
//! let parsed = text::read(pasted.as_bytes(), &STONES).unwrap();
//! assert_eq!(parsed.value.to_string(), "BW.\nWWB\n");
//! assert_eq!(parsed.skipped[0].to_string(), "skipped a title on line 1: Sample input");
//!
//! let error = text::read("BW.\nW?B\n".as_bytes(), &STONES).unwrap_err();
//! assert_eq!(error.to_string(), "line 2, column 2: `?` is not a cell: use B, W or .");
//! ```

mod error;
mod format;
mod head;
mod line;
mod lines;
mod reader;
mod size;
mod utf16;

use std::fmt;
use std::io::Read;

pub use error::{Location, Problem, ReadError, printable, quoted};
pub use format::Format;
pub use line::{CTRL_Z, is_binary, is_blank};
pub use lines::Lines;
pub use reader::{RowSink, read_rows};

use crate::Grid;

/// The most rows, and the most columns, that a grid may have.
pub const MAX_SIDE: usize = 100_000_000;

/// What was read, and what was passed over on the way.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Parsed<T> {
    /// The grid.
    pub value: T,
    /// The titles and code fences around it, which the user should be told of.
    pub skipped: Vec<Skipped>,
    /// Where its top-left cell stands in the text.
    pub first_cell: Location,
}

impl<T> Parsed<T> {
    /// The same reading with its value converted.
    pub fn map<U>(self, convert: impl FnOnce(T) -> U) -> Parsed<U> {
        Parsed { value: convert(self.value), skipped: self.skipped, first_cell: self.first_cell }
    }
}

/// A title or a code fence. It displays as a note for the user.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Skipped {
    what: &'static str,
    location: Location,
}

impl fmt::Display for Skipped {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { what, location } = self;
        write!(f, "skipped {what} on line {}: {}", location.line(), location.excerpt().0.trim())
    }
}

/// Reads a grid of `format`'s cells, with letters in upper case.
pub fn read(input: impl Read, format: &Format) -> Result<Parsed<Grid>, ReadError> {
    let parsed = read_rows(input, format, |width| Cells { format, width, cells: Vec::new() })?;
    Ok(parsed.map(|Cells { width, cells, .. }| {
        Grid::from_cells(width, cells).expect("the reader passes on one or more whole rows")
    }))
}

/// Turns a saved file into plain text: no byte order mark, UTF-16 or final Ctrl-Z, and `\n` after
/// every line. Bytes that are not text become U+FFFD.
pub fn decode(bytes: &[u8]) -> String {
    let mut text = String::with_capacity(bytes.len() + 1);
    let mut lines = Lines::new(bytes);
    while let Ok(Some(line)) = lines.next() {
        text += &line.text;
        text.push('\n');
    }
    if let Some(kept) = text.trim_end_matches('\n').strip_suffix(CTRL_Z) {
        text = format!("{}\n", kept.strip_suffix('\n').unwrap_or(kept));
    }
    text
}

struct Cells<'a> {
    format: &'a Format,
    width: usize,
    cells: Vec<u8>,
}

impl RowSink for Cells<'_> {
    fn push(&mut self, row: &[u8]) -> Result<bool, Problem> {
        if !self.format.are_cells(row) {
            return Ok(false);
        }
        self.cells.try_reserve(row.len()).map_err(|_| Problem::OutOfMemory)?;
        self.cells.extend_from_slice(row);
        Ok(true)
    }
}
