//! Fields drawn as text, with marks around chosen cells.

use std::collections::HashMap;
use std::ops::Range;

use gridfall_grid::Pos;

use crate::Group;

/// The marks around a cell that pops.
pub(crate) const POP_MARKS: [char; 2] = ['[', ']'];

/// A part of a field, to be drawn three characters a cell.
pub(crate) struct Diagram {
    rows: Range<usize>,
    cols: Range<usize>,
    marks: HashMap<Pos, [char; 2]>,
}

impl Diagram {
    pub fn new(rows: Range<usize>, cols: Range<usize>) -> Self {
        Self { rows, cols, marks: HashMap::new() }
    }

    pub fn mark(mut self, cells: &[Pos], marks: [char; 2]) -> Self {
        let in_view = |pos: &&Pos| self.rows.contains(&pos.row) && self.cols.contains(&pos.col);
        self.marks.extend(cells.iter().filter(in_view).map(|&pos| (pos, marks)));
        self
    }

    pub fn mark_groups(self, groups: &[Group]) -> Self {
        groups.iter().fold(self, |diagram, group| diagram.mark(&group.cells, POP_MARKS))
    }

    /// Draws each row after its number, leaving out the empty rows at the top.
    pub fn draw(&self, cell: impl Fn(Pos) -> u8, number: impl Fn(usize) -> usize) -> String {
        let cells = |row| self.cols.clone().map(move |col| Pos::new(row, col));
        let is_empty =
            |&row: &usize| row + 1 < self.rows.end && cells(row).all(|p| cell(p) == b'.');
        let digits = self.rows.clone().map(|row| number(row).to_string().len()).max().unwrap_or(0);
        let mut text = String::new();
        for row in self.rows.clone().skip_while(is_empty) {
            let mut line = format!("  {:digits$} ", number(row));
            for pos in cells(row) {
                let [left, right] = self.marks.get(&pos).copied().unwrap_or([' '; 2]);
                line.extend([left, char::from(cell(pos)), right]);
            }
            text.extend([line.trim_end(), "\n"]);
        }
        text
    }
}
