//! English plurals for messages.

use std::fmt::{self, Display};

/// A number with its noun, such as `1 row` or `2 rows`.
pub fn pluralize(number: usize, noun: &str) -> impl Display {
    fmt::from_fn(move |f| write!(f, "{number} {noun}{}", if number == 1 { "" } else { "s" }))
}
