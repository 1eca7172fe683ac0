//! A group that pops.

use gridfall_grid::{Pos, pluralize};

/// Cells of one colour, joined by their sides, that pop together.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Group {
    /// The colour's letter.
    pub letter: u8,
    /// The cells, in reading order.
    pub cells: Vec<Pos>,
}

/// Says what pops, such as `4 R, 5 G and 4 R`. A long list is cut short.
pub fn describe_groups(groups: &[Group]) -> String {
    const NAMED: usize = 8;
    let name = |group: &Group| format!("{} {}", group.cells.len(), char::from(group.letter));
    let mut names: Vec<_> = groups.iter().take(NAMED).map(name).collect();
    if groups.len() > NAMED {
        names.push(pluralize(groups.len() - NAMED, "more group").to_string());
    }
    match names.pop() {
        Some(last) if !names.is_empty() => format!("{} and {last}", names.join(", ")),
        last => last.unwrap_or_default(),
    }
}
