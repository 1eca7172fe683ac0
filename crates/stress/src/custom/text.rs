//! Cleaning the text of inputs and outputs.

use std::borrow::Cow;
use std::hash::{DefaultHasher, Hasher};

use encoding_rs::Encoding;

use crate::compare::lines;

/// A file's text with no byte order mark, and a line feed alone after every line.
pub fn normalize(bytes: &[u8]) -> Vec<u8> {
    let decoded = Encoding::for_bom(bytes).map(|(encoding, _)| encoding.decode(bytes).0);
    let bytes = decoded.as_ref().map_or(bytes, |text: &Cow<str>| text.as_bytes());
    let mut text = Vec::with_capacity(bytes.len() + 1);
    for line in bytes.split_inclusive(|&byte| byte == b'\n') {
        let line = line.strip_suffix(b"\n").unwrap_or(line);
        text.extend(line.strip_suffix(b"\r").unwrap_or(line));
        text.push(b'\n');
    }
    text
}

/// `text` with no white space at the end of a line or of the whole, and `separator` between lines.
pub fn trim_lines(text: &[u8], separator: u8) -> Vec<u8> {
    Vec::from_iter(lines(text)).join(&separator)
}

pub fn tokens(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    text.split(u8::is_ascii_whitespace).filter(|token| !token.is_empty())
}

/// The value of a token that is a number of type `T`.
pub fn parse<T: std::str::FromStr>(token: &[u8]) -> Option<T> {
    str::from_utf8(token).ok()?.parse().ok()
}

/// Stands for an input in a table.
pub fn fingerprint(input: &[u8]) -> u64 {
    let mut hasher = DefaultHasher::new();
    hasher.write(input);
    hasher.finish()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn files_from_windows_read_like_clean_ones() {
        for saved in
            [&b"1 2\n\n3\n"[..], b"\xEF\xBB\xBF1 2\r\n\r\n3", b"\xFF\xFE1\0 \x002\0\n\0\n\x003\0"]
        {
            assert_eq!(normalize(saved), b"1 2\n\n3\n");
        }
        assert_eq!(normalize(b""), b"");
    }
}
