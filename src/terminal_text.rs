//! Making text from users safe to print on a terminal.

use std::fmt::Display;

use gridfall_grid::text::printable;

/// Replaces the characters that a terminal would act on, such as ESC, and keeps line breaks.
///
/// Every note, warning and error passes through this, because file names end up in them.
pub fn sanitize(text: impl Display) -> String {
    text.to_string().chars().map(|c| if c == '\n' { c } else { printable(c) }).collect()
}
