//! A place in a text, and making a user's text safe to print.

use std::fmt;

use serde::Serialize;

/// Quotes a character for a message. Any but printable ASCII also gets its code point, because it
/// may look like a valid cell.
pub fn quoted(found: char) -> String {
    match found {
        '!'..='~' => format!("`{found}`"),
        _ => format!("`{}` (U+{:04X})", printable(found), u32::from(found)),
    }
}

/// Replaces control characters and bidirectional overrides, which a terminal would act on.
pub fn printable(c: char) -> char {
    match c {
        '\t' => ' ',
        '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}' => char::REPLACEMENT_CHARACTER,
        _ if c.is_control() => char::REPLACEMENT_CHARACTER,
        _ => c,
    }
}

/// A place in a text, with enough of its line to show it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Location {
    pub(super) line: usize,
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
