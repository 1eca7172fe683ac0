//! One moment of a run.

use std::fmt::Display;

use textwrap::WordSplitter;

use crate::BoardView;

/// What there is to see at one moment. Its text holds no control characters but newlines.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Scene {
    /// What is happening.
    pub caption: String,
    /// The grids to show side by side. The first is the main one.
    pub boards: Vec<BoardView>,
    /// The state of the run.
    pub facts: Vec<Fact>,
    /// How the picture was scaled or sampled, if it was.
    pub notes: Vec<String>,
}

/// A named value beside the picture.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Fact {
    /// Its name, such as `Score`.
    pub label: &'static str,
    /// Its value, which may have several lines.
    pub value: String,
}

impl Scene {
    pub(crate) fn new(caption: impl Display, boards: impl IntoIterator<Item = BoardView>) -> Self {
        let boards: Vec<_> = boards.into_iter().collect();
        let notes = boards.first().and_then(|board| board.view.note()).into_iter().collect();
        Self { caption: printable(caption), boards, facts: Vec::new(), notes }
    }

    pub(crate) fn fact(mut self, label: &'static str, value: impl Display) -> Self {
        let value = Some(printable(value)).filter(|value| !value.is_empty());
        self.facts.push(Fact { label, value: value.unwrap_or_else(|| "–".into()) });
        self
    }

    pub(crate) fn note(mut self, note: Option<String>) -> Self {
        self.notes.extend(note);
        self
    }
}

/// A program's output must not steer a terminal or break an SVG file.
fn printable(text: impl Display) -> String {
    let mut shown = String::new();
    for character in text.to_string().chars() {
        match character {
            '\n' => shown.push('\n'),
            '\0'..' ' | '\x7f'..='\u{9f}' | '\u{fffe}' | '\u{ffff}' => {
                shown.extend(character.escape_default());
            }
            _ => shown.push(character),
        }
    }
    shown
}

/// `text` in at most `most` lines of `width` columns. An ellipsis shows where it was cut.
pub(crate) fn wrapped(text: &str, width: usize, most: usize) -> Vec<String> {
    let options = textwrap::Options::new(width.max(1)).word_splitter(WordSplitter::NoHyphenation);
    let mut lines: Vec<String> =
        textwrap::wrap(text, options).into_iter().map(Into::into).collect();
    if lines.len() > most {
        lines.truncate(most);
        if let Some(last) = lines.last_mut() {
            last.pop();
            last.push('…');
        }
    }
    lines
}
