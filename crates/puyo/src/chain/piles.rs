//! The general engine: a field of any size, stored column by column from the bottom.
//!
//! A chain can have a link for every few cells, so a link must not cost the whole field. After a
//! small one, only the cells that have gained a neighbour of their colour are searched.

use std::mem;

use gridfall_grid::{Backend, Grid, Pos, Regions};

use super::EMPTY;
use crate::Group;

/// When one cell in this many pops, labelling the whole field beats searching around the falls.
const LARGE_LINK: usize = 128;

#[derive(Debug)]
pub(super) struct Piles {
    height: usize,
    cells: Vec<u8>,
    /// For each column, a height from which it is empty.
    tops: Vec<usize>,
    floating: bool,
    /// Cells that between them lie in every group, or `None` if a group may be anywhere.
    suspects: Option<Vec<usize>>,
    seen: Vec<bool>,
    /// The cells of the groups found, one group after another, and where each group ends.
    popping: Vec<usize>,
    group_ends: Vec<usize>,
}

impl Piles {
    pub fn new(grid: &Grid) -> Self {
        let height = grid.height();
        let mut cells = vec![EMPTY; grid.cells().len()];
        for (level, row) in grid.rows().rev().enumerate() {
            cells[level..].iter_mut().step_by(height).zip(row).for_each(|(to, &cell)| *to = cell);
        }
        Self {
            height,
            tops: vec![height; grid.width()],
            floating: true,
            suspects: None,
            seen: vec![false; cells.len()],
            cells,
            popping: Vec::new(),
            group_ends: Vec::new(),
        }
    }

    pub fn cell(&self, pos: Pos) -> u8 {
        self.cells[pos.col * self.height + (self.height - 1 - pos.row)]
    }

    pub fn to_grid(&self) -> Grid {
        Grid::from_fn(self.tops.len(), self.height, |pos| self.cell(pos))
    }

    /// The groups that [`Piles::find_groups`] found.
    pub fn groups(&self) -> Vec<Group> {
        let pos =
            |&index: &usize| Pos::new(self.height - 1 - index % self.height, index / self.height);
        let mut start = 0;
        let group = |&end: &usize| {
            let indices = &self.popping[mem::replace(&mut start, end)..end];
            let mut cells: Vec<_> = indices.iter().map(pos).collect();
            cells.sort_unstable();
            Group { letter: self.cells[indices[0]], cells }
        };
        let mut groups: Vec<_> = self.group_ends.iter().map(group).collect();
        groups.sort_unstable_by_key(|group| group.cells[0]);
        groups
    }

    /// Finds the groups that pop next, and says whether there are any.
    pub fn find_groups(&mut self, min_group: usize, backend: Backend) -> bool {
        let suspects = self.suspects.take().unwrap_or_else(|| self.survey(min_group, backend));
        let (mut popping, mut too_small) = (Vec::new(), Vec::new());
        self.group_ends.clear();
        for suspect in suspects {
            let start = popping.len();
            self.flood(suspect, &mut popping);
            if popping.len() - start >= min_group.max(1) {
                self.group_ends.push(popping.len());
            } else {
                too_small.extend(popping.drain(start..));
            }
        }
        popping.iter().chain(&too_small).for_each(|&index| self.seen[index] = false);
        self.popping = popping;
        !self.popping.is_empty()
    }

    /// Removes the groups that were found, and lets everything fall.
    pub fn pop(&mut self) {
        let mut popped = mem::take(&mut self.popping);
        popped.iter().for_each(|&index| self.cells[index] = EMPTY);
        let height = self.height;
        if mem::take(&mut self.floating) || popped.len() >= self.cells.len() / LARGE_LINK {
            for col in 0..self.tops.len() {
                self.close_gaps(col, 0, self.tops[col]);
            }
            return;
        }
        popped.sort_unstable();
        let (mut suspects, mut fallen) = (Vec::new(), Vec::new());
        for gaps in popped.chunk_by(|a, b| a / height == b / height) {
            let (col, low, high) =
                (gaps[0] / height, gaps[0] % height, gaps[gaps.len() - 1] % height);
            let seam = self.close_gaps(col, low, high + 1);
            suspects.extend(col * height + low..=col * height + seam);
            fallen.push((col, seam));
        }
        for (col, seam) in fallen {
            suspects.extend(self.side_contacts(col, seam));
        }
        self.suspects = Some(suspects);
    }

    /// One cell of each large region.
    fn survey(&self, min_group: usize, backend: Backend) -> Vec<usize> {
        let on_its_side = Grid::from_cells(self.height, self.cells.clone()).expect("whole columns");
        let regions = Regions::of_with(&on_its_side, backend);
        let mut sizes = regions.sizes();
        let firsts = regions.runs().filter(|run| mem::take(&mut sizes[run.region]) >= min_group);
        firsts.map(|run| run.row * self.height + run.cols.start).collect()
    }

    /// Appends the region around `start` to `found`, unless it is empty or has been seen.
    fn flood(&mut self, start: usize, found: &mut Vec<usize>) {
        let (color, height) = (self.cells[start], self.height);
        if color == EMPTY || mem::replace(&mut self.seen[start], true) {
            return;
        }
        let mut next = found.len();
        found.push(start);
        while let Some(&index) = found.get(next) {
            let level = index % height;
            let below = (level > 0).then(|| index - 1);
            let above = (level + 1 < height).then_some(index + 1);
            for side in [below, above, index.checked_sub(height), Some(index + height)] {
                if let Some(side) = side
                    && self.cells.get(side) == Some(&color)
                    && !mem::replace(&mut self.seen[side], true)
                {
                    found.push(side);
                }
            }
            next += 1;
        }
    }

    /// Gravity in a column whose gaps all lie in `low..high`. The cells above them fall as one
    /// piece, and the level where that piece lands is returned.
    fn close_gaps(&mut self, col: usize, low: usize, high: usize) -> usize {
        let pile = &mut self.cells[col * self.height..][..self.tops[col]];
        let mut seam = low;
        for level in low..high {
            pile[seam] = pile[level];
            seam += usize::from(pile[level] != EMPTY);
        }
        pile.copy_within(high.., seam);
        self.tops[col] -= high - seam;
        pile[self.tops[col]..].fill(EMPTY);
        seam
    }

    /// The cells of `col`, from level `low` up, that have their own colour to the left or right.
    fn side_contacts(&self, col: usize, low: usize) -> impl Iterator<Item = usize> {
        let sides =
            [col.wrapping_sub(1), col + 1].into_iter().filter(|&side| side < self.tops.len());
        sides.flat_map(move |side| {
            let high = self.tops[col].min(self.tops[side]).max(low);
            let pile = |col: usize| &self.cells[col * self.height..][low..high];
            let pairs = pile(col).iter().zip(pile(side)).zip(col * self.height + low..);
            pairs.filter(|((cell, beside), _)| cell == beside).map(|(_, index)| index)
        })
    }
}
