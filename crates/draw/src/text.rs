//! Escaping, wrapping and shortening the text of a scene.

use std::fmt::Display;

use textwrap::WordSplitter;

/// Escapes every control character but the newline, and the characters that XML forbids, so that
/// a program's output can neither control a terminal nor break an SVG file.
pub fn escape_controls(text: impl Display) -> String {
    let mut escaped = String::new();
    for character in text.to_string().chars() {
        match character {
            '\n' => escaped.push('\n'),
            '\0'..' ' | '\x7f'..='\u{9f}' | '\u{fffe}' | '\u{ffff}' => {
                escaped.extend(character.escape_default());
            }
            _ => escaped.push(character),
        }
    }
    escaped
}

/// Wraps `text` into at most `max_lines` lines of `width` columns. If it does not fit, the last
/// line ends in an ellipsis.
pub fn wrap(text: &str, width: usize, max_lines: usize) -> Vec<String> {
    let options = textwrap::Options::new(width.max(1)).word_splitter(WordSplitter::NoHyphenation);
    let mut lines: Vec<String> =
        textwrap::wrap(text, options).into_iter().map(Into::into).collect();
    if lines.len() > max_lines {
        lines.truncate(max_lines);
        if let Some(last) = lines.last_mut() {
            last.pop();
            last.push('…');
        }
    }
    lines
}

/// The last `count` characters of `text`, after an ellipsis if there are more.
pub fn last_characters(text: &str, count: usize) -> String {
    match text.char_indices().nth_back(count - 1) {
        Some((start @ 1.., _)) => format!("…{}", &text[start..]),
        _ => text.to_owned(),
    }
}
