//! The text forms of fields, steps, goals and games.

mod field;
mod file;
mod goal;
mod steps;

use std::fmt::{self, Display};
use std::str::FromStr;

use gridfall_grid::text::{Location, ReadError, ReadErrorKind, is_blank};

pub(crate) use self::steps::{garbage_counts, pair, placement, read_steps};
use crate::{Field, Game, Goal, Step, share};

/// What is wrong with a text, and the piece of it where that shows.
pub(crate) struct SyntaxError<'a> {
    piece: &'a str,
    message: String,
}

pub(crate) type SyntaxResult<'a, T> = Result<T, SyntaxError<'a>>;

pub(crate) fn syntax_error(piece: &str, message: impl Display) -> SyntaxError<'_> {
    SyntaxError { piece, message: message.to_string() }
}

/// Reads `text`, and turns a fault in a piece of it into a line and a column.
pub(crate) fn locate<'a, T>(
    text: &'a str,
    read: impl FnOnce(&'a str) -> SyntaxResult<'a, T>,
) -> Result<T, ReadError> {
    read(text.trim_matches(is_blank)).map_err(|SyntaxError { piece, message }| {
        let offset = piece.as_ptr().addr().wrapping_sub(text.as_ptr().addr());
        ReadErrorKind::Rule(message).at(Location::in_text(text, offset.min(text.len())))
    })
}

/// Each character of `text`, with the piece that it is.
pub(crate) fn pieces(text: &str) -> impl DoubleEndedIterator<Item = (char, &str)> {
    text.char_indices().map(|(offset, c)| (c, &text[offset..offset + c.len_utf8()]))
}

/// A number of decimal digits alone.
pub(crate) fn number<T: FromStr>(digits: &str) -> Option<T> {
    digits.bytes().all(|byte| byte.is_ascii_digit()).then(|| digits.parse().ok())?
}

impl FromStr for Field {
    type Err = ReadError;

    fn from_str(text: &str) -> Result<Self, ReadError> {
        locate(text, field::read)
    }
}

impl FromStr for Goal {
    type Err = ReadError;

    fn from_str(text: &str) -> Result<Self, ReadError> {
        locate(text, goal::read)
    }
}

impl Step {
    /// Reads steps that are separated by spaces, such as `RG:34 O010001 BY`.
    pub fn parse_list(text: &str) -> Result<Vec<Self>, ReadError> {
        locate(text, steps::read)
    }
}

impl FromStr for Game {
    type Err = ReadError;

    fn from_str(text: &str) -> Result<Self, ReadError> {
        if Self::is_share_url(text) { share::read(text) } else { locate(text, read_columns) }
    }
}

fn read_columns(text: &str) -> SyntaxResult<'_, Game> {
    let mut columns = text.split('\t').map(|column| column.trim_matches(is_blank));
    let field = field::read(columns.next().unwrap_or(text))?;
    let steps = columns.next().map(steps::read).transpose()?.unwrap_or_default();
    let goal = columns.next().map(goal::read).transpose()?;
    match columns.next() {
        Some(extra) => Err(syntax_error(extra, "a game has three columns: field, steps and goal")),
        None => Ok(Game { field, steps, goal }),
    }
}

impl Display for Game {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let steps: Vec<_> = self.steps.iter().map(Step::to_string).collect();
        write!(f, "{}\t{}\t", self.field, steps.join(" "))?;
        self.goal.iter().try_for_each(|goal| write!(f, "{goal}"))
    }
}
