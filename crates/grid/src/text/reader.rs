//! The rows of a grid. A clean row goes to its sink as it lies in the buffer; only a row that the
//! sink turns down is tidied.

use std::io::Read;

use super::head::Head;
use super::line::Line;
use super::lines::Lines;
use super::size::Size;
use super::{Format, MAX_SIDE, Parsed, Problem, ReadError, Skipped};

/// Where rows go as they are read, for a grid that is not stored a byte to a cell.
pub trait RowSink {
    /// Appends `row` if each of its bytes is a cell of the format, and says whether it did.
    /// Every row has the width that the sink was made for.
    fn push(&mut self, row: &[u8]) -> Result<bool, Problem>;
}

/// Reads a grid into the sink that `new_sink` makes for its width.
pub fn read_rows<S: RowSink>(
    input: impl Read,
    format: &Format,
    new_sink: impl FnOnce(usize) -> S,
) -> Result<Parsed<S>, ReadError> {
    let mut lines = Lines::new(input);
    let head = Head::read(&mut lines, format)?;
    let first_cell = head.rows[0].cell_location(0);
    let (width, model_line) = settle_width(&head, format)?;
    let mut body = Body {
        format,
        sink: new_sink(width),
        width,
        model_line,
        height: 0,
        end_line: None,
        skipped: head.skipped,
    };

    head.rows.into_iter().try_for_each(|line| body.push_untidy(&line))?;
    loop {
        while body.end_line.is_none()
            && let Some(row) = lines.peek(width)?
            && body.push(row).map_err(|problem| lines.error(problem))?
        {
            lines.take(width);
        }
        let Some(line) = lines.next()? else { break };
        body.push_untidy(&line)?;
    }

    if let Some(size) = head.size {
        size.check(body.height, width)?;
    }
    Ok(Parsed { value: body.sink, skipped: body.skipped, first_cell })
}

/// The width, and the line that sets it: the size line if a row bears it out, or else the first row.
fn settle_width(head: &Head, format: &Format) -> Result<(usize, usize), ReadError> {
    let first = &head.rows[0];
    if Size::is_on(first) {
        return Err(Problem::MisplacedSize.at(first.location(0)));
    }
    let first_width = first.row(format)?.len();
    if first_width > MAX_SIDE {
        let problem = Problem::TooLarge { limit: MAX_SIDE as u64, unit: "columns" };
        return Err(problem.at(first.cell_location(MAX_SIDE)));
    }
    let has_width = |line: &Line, width| line.row(format).is_ok_and(|row| row.len() == width);
    Ok(match &head.size {
        Some(Size { width: Some(width), location, .. })
            if head.rows.iter().any(|line| has_width(line, *width)) =>
        {
            (*width, location.line())
        }
        _ => (first_width, first.number),
    })
}

struct Body<'a, S> {
    format: &'a Format,
    sink: S,
    width: usize,
    model_line: usize,
    height: usize,
    /// The line of the closing fence or the Ctrl-Z, after which nothing may come.
    end_line: Option<usize>,
    skipped: Vec<Skipped>,
}

impl<S: RowSink> Body<'_, S> {
    #[inline]
    fn push(&mut self, row: &[u8]) -> Result<bool, Problem> {
        let is_clean = self.sink.push(row)?;
        self.height += usize::from(is_clean);
        if self.height > MAX_SIDE {
            Err(Problem::TooLarge { limit: MAX_SIDE as u64, unit: "rows" })
        } else if self.height as u64 * self.width as u64 > self.format.max_cells {
            Err(Problem::TooLarge { limit: self.format.max_cells, unit: "cells" })
        } else {
            Ok(is_clean)
        }
    }

    fn push_untidy(&mut self, line: &Line) -> Result<(), ReadError> {
        let fail = |problem: Problem| problem.at(line.location(0));
        if !line.content().is_empty() {
            if let Some(end_line) = self.end_line {
                return Err(fail(Problem::AfterEnd { end_line }));
            } else if line.is_fence() {
                self.skipped.push(line.skipped());
                self.end_line = Some(line.number);
            } else if Size::is_on(line) {
                return Err(fail(Problem::MisplacedSize));
            } else {
                let taken = self.push(&self.whole_row(line)?).map_err(fail)?;
                assert!(taken, "a sink takes every cell of its format");
            }
        }
        if line.ends_file() {
            self.end_line.get_or_insert(line.number);
        }
        Ok(())
    }

    fn whole_row(&self, line: &Line) -> Result<Vec<u8>, ReadError> {
        let (row, width) = (line.row(self.format)?, self.width);
        if row.len() == width {
            return Ok(row);
        }
        let problem = Problem::Ragged { found: row.len(), width, model_line: self.model_line };
        Err(problem.at(line.cell_location(width)))
    }
}
