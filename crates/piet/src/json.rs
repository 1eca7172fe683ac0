//! Helpers that keep serialised results in their released shape.

use gridfall_grid::Pos;
use serde::ser::{SerializeStruct, Serializer};

/// Serialises `pos` as [`Pos`] does, but with the column before the row.
pub(crate) fn column_first<S: Serializer>(pos: &Pos, serializer: S) -> Result<S::Ok, S::Error> {
    let mut object = serializer.serialize_struct("Pos", 2)?;
    object.serialize_field("column", &(pos.col + 1))?;
    object.serialize_field("row", &(pos.row + 1))?;
    object.end()
}
