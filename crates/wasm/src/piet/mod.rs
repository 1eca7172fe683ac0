//! The Piet program tool.

mod program;

pub use program::Program;

/// Whether pasted text is surely a Piet program.
pub fn recognizes(text: &str) -> bool {
    let is_codel = |c: char| u8::try_from(c).ok().and_then(gridfall_piet::CodelColor::from_letter);
    text.contains('?') && text.lines().flat_map(str::chars).all(|c| is_codel(c).is_some())
}
