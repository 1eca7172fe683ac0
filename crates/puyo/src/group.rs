//! A group that pops.

use gridfall_grid::{Pos, pluralize};
use serde::ser::{Serialize, SerializeStruct, Serializer};

/// Cells of one colour, joined by their sides, that pop together.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Group {
    /// The colour's letter.
    pub letter: u8,
    /// The cells, in reading order.
    pub cells: Vec<Pos>,
}

impl Serialize for Group {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut object = serializer.serialize_struct("Group", 3)?;
        object.serialize_field("color", &char::from(self.letter))?;
        object.serialize_field("size", &self.cells.len())?;
        object.serialize_field("cells", &self.cells)?;
        object.end()
    }
}

/// Lists the sizes and colours of `groups`, such as `4 R, 5 G and 4 R`. A long list is abridged.
pub fn describe_groups(groups: &[Group]) -> String {
    const MAX_LISTED: usize = 8;
    let name = |group: &Group| format!("{} {}", group.cells.len(), char::from(group.letter));
    let mut names: Vec<_> = groups.iter().take(MAX_LISTED).map(name).collect();
    if groups.len() > MAX_LISTED {
        names.push(pluralize(groups.len() - MAX_LISTED, "more group").to_string());
    }
    match names.pop() {
        Some(last) if !names.is_empty() => format!("{} and {last}", names.join(", ")),
        last => last.unwrap_or_default(),
    }
}
