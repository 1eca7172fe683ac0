//! Wording that all explanations share.

use std::fmt::{self, Display};

/// A number and its noun: `1 row`, `2 rows`.
pub fn counted(number: usize, noun: &str) -> impl Display {
    fmt::from_fn(move |f| write!(f, "{number} {noun}{}", if number == 1 { "" } else { "s" }))
}
