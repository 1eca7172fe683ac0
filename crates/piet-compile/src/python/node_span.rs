//! Converts the parser's positions.

use ruff_text_size::Ranged;

use crate::span::Span;

pub fn span(node: &impl Ranged) -> Span {
    Span { start: node.start().into(), end: node.end().into() }
}
