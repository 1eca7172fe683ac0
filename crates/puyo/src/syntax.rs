//! The errors of the parsers, which point at a part of their text until they are given a location.

use std::fmt::Display;
use std::str::FromStr;

use gridfall_grid::text::{Location, ReadError, ReadErrorKind, is_blank};

/// What is wrong with a text, and the slice of the text where it is.
#[derive(Clone, Debug)]
pub(crate) struct SyntaxError<'a> {
    span: &'a str,
    message: String,
}

pub(crate) type SyntaxResult<'a, T> = Result<T, SyntaxError<'a>>;

pub(crate) fn syntax_error(span: &str, message: impl Display) -> SyntaxError<'_> {
    SyntaxError { span, message: message.to_string() }
}

impl SyntaxError<'_> {
    /// The error with its line and column in `text`, of which its span is a slice.
    pub fn located_in(self, text: &str) -> ReadError {
        ReadErrorKind::Rule(self.message).at(location_of(self.span, text))
    }
}

/// The place where `span`, a slice of `text`, begins.
pub(crate) fn location_of(span: &str, text: &str) -> Location {
    let offset = span.as_ptr().addr().wrapping_sub(text.as_ptr().addr());
    Location::in_text(text, offset.min(text.len()))
}

/// Parses `text` without the blanks around it, and gives an error its line and column.
pub(crate) fn parse_trimmed<'a, T>(
    text: &'a str,
    parse: impl FnOnce(&'a str) -> SyntaxResult<'a, T>,
) -> Result<T, ReadError> {
    parse(trim(text)).map_err(|error| error.located_in(text))
}

pub(crate) fn trim(text: &str) -> &str {
    text.trim_matches(is_blank)
}

/// Each character of `text`, with its slice.
pub(crate) fn char_spans(text: &str) -> impl DoubleEndedIterator<Item = (char, &str)> {
    text.char_indices().map(|(offset, c)| (c, &text[offset..offset + c.len_utf8()]))
}

/// A number that is written in decimal digits and nothing else.
pub(crate) fn number<T: FromStr>(digits: &str) -> Option<T> {
    digits.bytes().all(|byte| byte.is_ascii_digit()).then(|| digits.parse().ok())?
}

/// `text` without `prefix`, which it may have in either case.
pub(crate) fn strip_prefix_any_case<'a>(text: &'a str, prefix: &str) -> Option<&'a str> {
    let (start, rest) = text.split_at_checked(prefix.len())?;
    start.eq_ignore_ascii_case(prefix).then_some(rest)
}
