//! Pairs, placements and garbage drops as text.

use std::fmt::{self, Display};
use std::str::FromStr;

use gridfall_grid::Direction;
use gridfall_grid::text::ReadError;

use super::{SyntaxResult, is_blank, locate, number, syntax_error};
use crate::{Color, Field, Game, Pair, Placement, Step};

pub(super) fn read(text: &str) -> SyntaxResult<'_, Vec<Step>> {
    read_steps(text, |rest| {
        let (word, after) = rest.split_once(is_blank).unwrap_or((rest, ""));
        Ok((step(word.strip_suffix(',').unwrap_or(word))?, after.trim_start_matches(is_blank)))
    })
}

/// Reads steps until `text` is used up. `first` gives the next one, and the text after it.
pub(crate) fn read_steps<'a>(
    mut text: &'a str,
    first: impl Fn(&'a str) -> SyntaxResult<'a, (Step, &'a str)>,
) -> SyntaxResult<'a, Vec<Step>> {
    let mut steps = Vec::new();
    while !text.is_empty() {
        if steps.len() == Game::MAX_STEPS {
            return Err(syntax_error(
                text,
                format!("too many steps: the limit is {}", Game::MAX_STEPS),
            ));
        }
        let (step, rest) = first(text)?;
        steps.push(step);
        text = rest;
    }
    Ok(steps)
}

fn step(word: &str) -> SyntaxResult<'_, Step> {
    if let Some(counts) = word.strip_prefix(['O', 'o']) {
        return garbage(counts).map(Step::Garbage);
    } else if let Some(counts) = word.strip_prefix(['H', 'h']) {
        return garbage(counts).map(Step::Hard);
    }
    Ok(match word.split_once(':') {
        Some((colors, place)) => Step::Pair(pair(colors)?, Some(placement(place)?)),
        None => Step::Pair(pair(word)?, None),
    })
}

fn garbage(text: &str) -> SyntaxResult<'_, [u8; Field::WIDTH]> {
    if text.contains(',') {
        garbage_counts(text, text.split(','))
    } else {
        garbage_counts(text, text.split_inclusive(|_| true))
    }
}

/// The `numbers` that `text` is made of.
pub(crate) fn garbage_counts<'a>(
    text: &'a str,
    numbers: impl Iterator<Item = &'a str>,
) -> SyntaxResult<'a, [u8; Field::WIDTH]> {
    let counts: Option<Vec<u8>> = numbers.map(number).collect();
    let counts = counts.and_then(|counts| counts.try_into().ok());
    counts.ok_or_else(|| {
        syntax_error(text, "a garbage step has six counts, one a column, of 0 to 255")
    })
}

pub(crate) fn pair(text: &str) -> SyntaxResult<'_, Pair> {
    if let &[axis, child] = text.as_bytes()
        && let (Some(axis), Some(child)) = (Color::from_letter(axis), Color::from_letter(child))
    {
        return Ok(Pair { axis, child });
    }
    Err(syntax_error(text, "this is not a pair: use two of R, G, B, Y and P, such as RG"))
}

pub(crate) fn placement(text: &str) -> SyntaxResult<'_, Placement> {
    let read = || {
        let &[axis @ b'1'..=b'6', child] = text.as_bytes() else { return None };
        let side = match child.to_ascii_uppercase() {
            b'N' => Direction::Up,
            b'S' | b'F' => Direction::Down,
            _ if child == axis + 1 => Direction::Right,
            _ if child == axis - 1 => Direction::Left,
            _ => return None,
        };
        Placement::new(usize::from(axis - b'1'), side)
    };
    read().ok_or_else(|| {
        let form = "a column from 1 to 6, then N, S or a column beside it, such as 3N or 34";
        syntax_error(text, format!("this is not a placement: use {form}"))
    })
}

impl FromStr for Pair {
    type Err = ReadError;

    fn from_str(text: &str) -> Result<Self, ReadError> {
        locate(text, pair)
    }
}

impl FromStr for Placement {
    type Err = ReadError;

    fn from_str(text: &str) -> Result<Self, ReadError> {
        locate(text, placement)
    }
}

impl Display for Pair {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.axis, self.child)
    }
}

impl Display for Placement {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.side() {
            Direction::Up => write!(f, "{}N", self.column() + 1),
            Direction::Down => write!(f, "{}S", self.column() + 1),
            _ => write!(f, "{}{}", self.column() + 1, self.child_column() + 1),
        }
    }
}

/// Counts of garbage run together, unless one has two digits: `O0,12,0,0,0,0`.
impl Display for Step {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (letter, counts) = match self {
            Self::Pair(pair, None) => return write!(f, "{pair}"),
            Self::Pair(pair, Some(placement)) => return write!(f, "{pair}:{placement}"),
            Self::Garbage(counts) => ('O', counts),
            Self::Hard(counts) => ('H', counts),
        };
        let separator = if counts.iter().any(|&count| count > 9) { "," } else { "" };
        write!(f, "{letter}{}", counts.map(|count| count.to_string()).join(separator))
    }
}
