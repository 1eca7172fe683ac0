//! Reads the rows of a grid into a [`RowSink`].
//!
//! On the fast path, the sink gets each row straight from the read buffer. If it rejects the row,
//! the slow path normalises the line (case, separators, indentation) or reports its error.

use std::io::Read;

use super::header::Header;
use super::line::Line;
use super::lines::Lines;
use super::size::SizeLine;
use super::{GridFormat, MAX_SIDE, Parsed, ReadError, ReadErrorKind, Skipped};

/// Receives rows as they are read, so that a grid can be stored in any form.
pub trait RowSink {
    /// Appends `row` if each of its bytes is a cell of the format, and returns whether it did.
    /// Every row has the width that the sink was made for.
    fn push(&mut self, row: &[u8]) -> Result<bool, ReadErrorKind>;
}

/// Reads a grid into the sink that `new_sink` makes for its width.
pub fn read_rows<S: RowSink>(
    input: impl Read,
    format: &GridFormat,
    new_sink: impl FnOnce(usize) -> S,
) -> Result<Parsed<S>, ReadError> {
    let mut lines = Lines::new(input);
    let header = Header::read(&mut lines, format)?;
    let first_cell = header.rows[0].cell_location(0);
    let (width, width_line) = find_width(&header, format)?;
    let mut body = Body {
        format,
        sink: new_sink(width),
        width,
        width_line,
        height: 0,
        end_line: None,
        skipped: header.skipped,
    };

    header.rows.into_iter().try_for_each(|line| body.push_line(&line))?;
    loop {
        while body.end_line.is_none()
            && let Some(row) = lines.peek(width)?
            && body.push(row).map_err(|kind| lines.error(kind))?
        {
            lines.consume(width);
        }
        let Some(line) = lines.next()? else { break };
        body.push_line(&line)?;
    }

    if let Some(size) = header.size {
        size.check(body.height, width)?;
    }
    Ok(Parsed { value: body.sink, skipped: body.skipped, first_cell })
}

/// The grid's width, and the number of the line that sets it. That is the size line if one of the
/// first rows has the width that it states, and otherwise the first row.
fn find_width(header: &Header, format: &GridFormat) -> Result<(usize, usize), ReadError> {
    let first = &header.rows[0];
    if SizeLine::matches(first) {
        return Err(ReadErrorKind::MisplacedSize.at(first.location(0)));
    }
    let first_width = first.row(format)?.len();
    if first_width > MAX_SIDE {
        let kind = ReadErrorKind::TooLarge { limit: MAX_SIDE as u64, unit: "columns" };
        return Err(kind.at(first.cell_location(MAX_SIDE)));
    }
    let has_width = |line: &Line, width| line.row(format).is_ok_and(|row| row.len() == width);
    Ok(match &header.size {
        Some(SizeLine { width: Some(width), location, .. })
            if header.rows.iter().any(|line| has_width(line, *width)) =>
        {
            (*width, location.line())
        }
        _ => (first_width, first.number),
    })
}

/// The state of reading the rows.
struct Body<'a, S> {
    format: &'a GridFormat,
    sink: S,
    width: usize,
    /// The line that sets the width.
    width_line: usize,
    height: usize,
    /// The line of the closing fence or the Ctrl-Z, after which nothing may come.
    end_line: Option<usize>,
    skipped: Vec<Skipped>,
}

impl<S: RowSink> Body<'_, S> {
    /// The fast path: passes `row` to the sink, and returns whether the sink accepted it.
    #[inline]
    fn push(&mut self, row: &[u8]) -> Result<bool, ReadErrorKind> {
        let is_accepted = self.sink.push(row)?;
        self.height += usize::from(is_accepted);
        if self.height > MAX_SIDE {
            Err(ReadErrorKind::TooLarge { limit: MAX_SIDE as u64, unit: "rows" })
        } else if self.height as u64 * self.width as u64 > self.format.max_cells {
            Err(ReadErrorKind::TooLarge { limit: self.format.max_cells, unit: "cells" })
        } else {
            Ok(is_accepted)
        }
    }

    /// The slow path: handles a line that is not exactly a row of cells.
    fn push_line(&mut self, line: &Line) -> Result<(), ReadError> {
        let fail = |kind: ReadErrorKind| kind.at(line.location(0));
        if !line.content().is_empty() {
            if let Some(end_line) = self.end_line {
                return Err(fail(ReadErrorKind::AfterEnd { end_line }));
            } else if line.is_fence() {
                self.skipped.push(line.skipped());
                self.end_line = Some(line.number);
            } else if SizeLine::matches(line) {
                return Err(fail(ReadErrorKind::MisplacedSize));
            } else {
                let is_accepted = self.push(&self.normalized_row(line)?).map_err(fail)?;
                assert!(is_accepted, "a sink takes every cell of its format");
            }
        }
        if line.ends_file() {
            self.end_line.get_or_insert(line.number);
        }
        Ok(())
    }

    fn normalized_row(&self, line: &Line) -> Result<Vec<u8>, ReadError> {
        let (row, width) = (line.row(self.format)?, self.width);
        if row.len() == width {
            return Ok(row);
        }
        let kind = ReadErrorKind::Ragged { found: row.len(), width, model_line: self.width_line };
        Err(kind.at(line.cell_location(width)))
    }
}
