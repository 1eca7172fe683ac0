//! Conversions that several bindings share.

use gridfall_draw::{Animation, DrawingFormat};
use numpy::ndarray::{Array, ShapeBuilder};
use numpy::{Element, PyArray};
use pyo3::prelude::*;
use serde::Serialize;

use crate::error::invalid;

/// The value called `name` among the `choices` of the argument `keyword`.
pub fn choose<'a, T>(
    keyword: &str,
    name: &str,
    choices: impl IntoIterator<Item = (&'a str, T)>,
) -> PyResult<T> {
    let mut names = Vec::new();
    for (known, value) in choices {
        if known == name {
            return Ok(value);
        }
        names.push(format!("'{known}'"));
    }
    let message = format!("{keyword} must be one of {}, not '{name}'", names.join(", "));
    Err(invalid("invalid-argument", message))
}

pub fn to_json(result: &impl Serialize) -> String {
    serde_json::to_string(result).expect("every result has a JSON form")
}

/// The contents of a file of `animation`, in the format that has the extension `format`.
pub fn encode_drawing(animation: &dyn Animation, format: &str) -> PyResult<Vec<u8>> {
    use DrawingFormat::{Gif, Png, Svg};
    Ok(choose("the format", format, [("svg", Svg), ("png", Png), ("gif", Gif)])?.encode(animation))
}

/// Hands `items` to NumPy as an array of `shape`, without copying them.
pub fn to_array<T: Element, S: ShapeBuilder>(
    py: Python<'_>,
    shape: S,
    items: Vec<T>,
) -> Bound<'_, PyArray<T, S::Dim>> {
    let array = Array::from_shape_vec(shape, items).expect("the items fill the shape");
    PyArray::from_owned_array(py, array)
}
