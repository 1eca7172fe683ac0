//! An error at a place in a format or an input.

/// What is wrong with a format or an input, and where.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}, column {column}: {message}")]
#[non_exhaustive]
pub struct LocatedError {
    /// What is wrong, without the place.
    pub message: String,
    /// The place, as a number of bytes from the start of the text.
    pub offset: usize,
    /// The line, from 1.
    pub line: usize,
    /// The column in characters, from 1.
    pub column: usize,
}

impl LocatedError {
    pub(super) fn new(text: &[u8], offset: usize, message: impl Into<String>) -> Self {
        let mut lines = text[..offset].rsplit(|&byte| byte == b'\n');
        let column = String::from_utf8_lossy(lines.next().unwrap_or_default()).chars().count() + 1;
        Self { message: message.into(), offset, line: lines.count() + 1, column }
    }
}

/// `token` between backquotes, shortened if it is long, with control characters escaped.
pub fn quote(token: &str) -> String {
    const MAX_CHARACTERS: usize = 40;
    let escape = |c: char| if c.is_control() { c.escape_debug().collect() } else { c.to_string() };
    let shown: String = token.chars().take(MAX_CHARACTERS).map(escape).collect();
    let ellipsis = if token.chars().nth(MAX_CHARACTERS).is_some() { "…" } else { "" };
    format!("`{shown}{ellipsis}`")
}
