//! Errors and warnings, with the place that they point at.

use std::fmt::Display;

use gridfall_grid::Pos;
use gridfall_grid::text::{Location, ReadError};
use serde::Serialize;
use tsify::Tsify;
use wasm_bindgen::JsValue;

use crate::picture::Cell;

pub type Fallible<T> = Result<T, Fault>;

/// Something to tell the user. As an error it is thrown.
#[derive(Debug, Serialize, Tsify)]
pub struct Fault {
    pub message: String,
    /// The cell of the board that it is about.
    #[tsify(optional)]
    pub cell: Option<Cell>,
    /// The place in a text that it is about.
    #[tsify(optional)]
    pub excerpt: Option<Box<Excerpt>>,
}

/// A line of text, cut around one character.
#[derive(Debug, Serialize, Tsify)]
pub struct Excerpt {
    before: String,
    culprit: String,
    after: String,
}

impl Fault {
    pub fn new(message: impl Display) -> Self {
        Self { message: message.to_string(), cell: None, excerpt: None }
    }

    pub fn at(self, pos: Pos) -> Self {
        Self { cell: Some(pos.into()), ..self }
    }

    /// `error` in the text of one `part` of a project.
    pub fn in_part(part: &str, error: ReadError) -> Self {
        Self::new(format!("in {part}: {}", error.problem)).in_text(&error.location)
    }

    fn in_text(self, location: &Location) -> Self {
        let (text, offset) = location.excerpt();
        let (before, mut rest) = (text[..offset].into(), text[offset..].chars());
        let culprit = rest.next().into_iter().collect();
        let excerpt = Excerpt { before, culprit, after: rest.collect() };
        Self { excerpt: Some(Box::new(excerpt)), ..self }
    }
}

impl From<ReadError> for Fault {
    fn from(error: ReadError) -> Self {
        Self::new(&error).in_text(&error.location)
    }
}

impl From<tsify::Error> for Fault {
    fn from(error: tsify::Error) -> Self {
        Self::new(error)
    }
}

impl From<Fault> for JsValue {
    fn from(fault: Fault) -> Self {
        fault.into_js().map_or_else(|_| fault.message.into(), Into::into)
    }
}
