//! What can be wrong with a text, and where.

use std::{fmt, io};

use crate::counted;

/// A problem and the place in the text where it shows.
#[derive(Debug, thiserror::Error)]
#[error("{location}: {problem}")]
#[non_exhaustive]
pub struct ReadError {
    /// What is wrong.
    pub problem: Problem,
    /// Where.
    pub location: Location,
}

impl ReadError {
    /// The same error, for a text that was line number `line` of a longer one.
    pub fn on_line(mut self, line: usize) -> Self {
        self.location.line = line;
        self
    }
}

/// Why a text is not a grid.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message documents its variant")]
pub enum Problem {
    #[error("there is no grid: the input has no rows")]
    Empty,
    #[error("this is binary data, or text in an encoding other than UTF-8 and UTF-16")]
    Binary,
    #[error("{} is not a cell: use {allowed}", quoted(*.found))]
    UnknownCell { found: char, allowed: &'static str },
    #[error("a cell is missing between these separators")]
    MissingCell,
    #[error("only some cells of this row are separated: separate all of them or none")]
    UnevenSeparators,
    #[error("this row has {}, but line {model_line} sets the width at {width}", counted(*.found, "cell"))]
    Ragged { found: usize, width: usize, model_line: usize },
    #[error("this may be a title or a row: remove it, or write it in the case of the other rows")]
    TitleOrRow,
    #[error("a size line has two numbers, the rows and the columns, but this has {found}")]
    SizeShape { found: usize },
    #[error(
        "the size line says {stated}, but the grid has {} and {}{}",
        counted(*.height, "row"),
        counted(*.width, "column"),
        if *.swapped { ": the numbers are swapped, as rows come first" } else { "" }
    )]
    SizeMismatch { stated: String, height: usize, width: usize, swapped: bool },
    #[error("a line of numbers is a size line, and only one may come, before the rows")]
    MisplacedSize,
    #[error("the grid ended on line {end_line}, but more text follows")]
    AfterEnd { end_line: usize },
    #[error("the grid is too large: the limit is {limit} {unit}")]
    TooLarge { limit: u64, unit: &'static str },
    #[error("there is not enough memory for a grid this large")]
    OutOfMemory,
    #[error("{0}")]
    Io(io::Error),
    /// A rule of one kind of grid is broken.
    #[error("{0}")]
    Rule(String),
}

impl Problem {
    /// This problem at `location`.
    pub fn at(self, location: Location) -> ReadError {
        ReadError { problem: self, location }
    }
}

/// A character for a message. Look-alikes of real cells are told apart by their code point.
pub fn quoted(found: char) -> String {
    match found {
        '!'..='~' => format!("`{found}`"),
        _ => format!("`{}` (U+{:04X})", printable(found), u32::from(found)),
    }
}

/// Keeps a file's bytes from steering the terminal that shows them.
pub fn printable(c: char) -> char {
    match c {
        '\t' => ' ',
        '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}' => char::REPLACEMENT_CHARACTER,
        _ if c.is_control() => char::REPLACEMENT_CHARACTER,
        _ => c,
    }
}

/// A place in a text, with enough of its line to show it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Location {
    line: usize,
    column: usize,
    excerpt: String,
    excerpt_offset: usize,
}

impl Location {
    /// The place `offset` bytes into `text`, which is line number `line`.
    ///
    /// # Panics
    /// If `offset` is past the end of `text` or inside a character.
    pub fn in_line(line: usize, text: &str, offset: usize) -> Self {
        const CONTEXT: usize = 40;
        let (before, after) = text.split_at(offset);
        let column = before.chars().count() + 1;

        let hidden = column.saturating_sub(CONTEXT);
        let mut excerpt = String::from(if hidden > 0 { "…" } else { "" });
        excerpt.extend(before.chars().skip(hidden).map(printable));
        let excerpt_offset = excerpt.len();
        let mut after = after.chars();
        excerpt.extend(after.by_ref().take(CONTEXT).map(printable));
        excerpt.extend(after.next().map(|_| '…'));
        Self { line, column, excerpt, excerpt_offset }
    }

    /// The place `offset` bytes into a whole `text` whose lines end in `\n`.
    ///
    /// # Panics
    /// If `offset` is past the end of `text` or inside a character.
    pub fn in_text(text: &str, offset: usize) -> Self {
        let before = &text[..offset];
        let start = before.rfind('\n').map_or(0, |newline| newline + 1);
        let line = text[start..].split('\n').next().unwrap_or_default();
        Self::in_line(before.matches('\n').count() + 1, line, offset - start)
    }

    /// The line, counted from 1.
    pub fn line(&self) -> usize {
        self.line
    }

    /// The column in characters, counted from 1.
    pub fn column(&self) -> usize {
        self.column
    }

    /// The text around the place, safe to print, and the byte offset of the place in it.
    pub fn excerpt(&self) -> (&str, usize) {
        (&self.excerpt, self.excerpt_offset)
    }
}

impl fmt::Display for Location {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "line {}, column {}", self.line, self.column)
    }
}
