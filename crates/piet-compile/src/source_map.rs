//! The map from the codels of a compiled picture to its source.

use gridfall_grid::{Grid, Pos};
use gridfall_piet::RunStep;

use crate::source::{Source, SourceRange};
use crate::span::Span;

/// Tells which part of the source each codel of a compiled picture comes from.
///
/// A codel stands for the command that runs when the program leaves its block.
#[derive(Clone, Debug)]
pub struct SourceMap {
    pub(crate) spans: Grid<Option<Span>>,
    pub(crate) source: Source,
}

impl SourceMap {
    /// The source of the codel at `pos`. White and black codels have none, nor has shared code of
    /// the runtime library.
    pub fn range_at(&self, pos: Pos) -> Option<SourceRange> {
        self.spans.get(pos)?.map(|span| self.source.range(span))
    }

    /// The source of the command that `step` runs. A slide has none, even from a coloured codel,
    /// since a jump may pass through the code of other lines.
    pub fn range_of_step(&self, step: &RunStep) -> Option<SourceRange> {
        step.command.and_then(|_| self.range_at(step.exit))
    }

    /// The line on which the source of each codel starts, or 0 where it has none. This is what
    /// [`Debugger::with_lines`](gridfall_piet::debug::Debugger::with_lines) takes.
    pub fn lines(&self) -> Grid<u32> {
        self.spans.map(|span| span.map_or(0, |span| self.source.line_number(span.start) as u32))
    }

    /// The text of a line of the source, counted from 1, without its line break.
    pub fn line_text(&self, line: usize) -> Option<&str> {
        self.source.line(line)
    }
}
