//! Wrong ways to let the puyos of a column fall.

use gridfall_grid::Pos;
use gridfall_puyo::chain::EMPTY;

use super::rules::HEIGHT;

#[derive(Clone, Copy, PartialEq)]
pub enum Gravity {
    /// One pass of swaps with the cell below, from the top or from the bottom.
    OnePass { downwards: bool },
    /// From the top, each puyo moves to the column's lowest hole.
    TopFirst,
    /// The column is refilled upside down.
    Reversed,
    /// From the top or the bottom, each hole takes the nearest or the highest puyo above it.
    Holes { downwards: bool, nearest: bool },
    /// From the bottom, everything above a hole moves down by one.
    Shifts,
    /// Everything above a hole moves down by one, a group at a time. Within a group the holes are
    /// taken from the top, or as they were found. The groups may not have been cleared first.
    ByGroup { is_sorted: bool, is_cleared: bool },
    /// Only the lowest or the highest gap of a column closes.
    OneGap { lowest: bool },
}

/// A cell that has just popped.
#[derive(Clone, Copy)]
pub struct Hole {
    /// The number of its group within the link, from 0.
    pub group: usize,
    pub pos: Pos,
    pub color: u8,
}

impl Gravity {
    /// Lets a column fall. Its first cell is the top one. `holes` are the column's own, in the
    /// order in which they were found.
    pub fn apply(self, column: &mut [u8; HEIGHT], mut holes: Vec<Hole>) {
        let rows = |downwards| {
            (0..HEIGHT).map(move |step| if downwards { step } else { HEIGHT - 1 - step })
        };
        match self {
            Self::OnePass { downwards } => {
                for row in rows(downwards).filter(|&row| row > 0) {
                    if column[row] == EMPTY {
                        column.swap(row - 1, row);
                    }
                }
            }
            Self::TopFirst => {
                for row in rows(true) {
                    if let Some(hole) = (row..HEIGHT).rfind(|&hole| column[hole] == EMPTY) {
                        column.swap(row, hole);
                    }
                }
            }
            Self::Reversed => {
                column.reverse();
                column.sort_by_key(|&cell| cell != EMPTY);
            }
            Self::Holes { downwards, nearest } => {
                for hole in rows(downwards) {
                    let mut above = (0..hole).filter(|&row| column[row] != EMPTY);
                    let puyo = if nearest { above.next_back() } else { above.next() };
                    if let Some(puyo) = puyo.filter(|_| column[hole] == EMPTY) {
                        column.swap(puyo, hole);
                    }
                }
            }
            Self::ByGroup { is_sorted, is_cleared } => {
                if is_sorted {
                    holes.sort_by_key(|hole| (hole.group, hole.pos));
                }
                if !is_cleared {
                    holes.iter().for_each(|hole| column[hole.pos.row] = hole.color);
                }
                for hole in holes {
                    column[..=hole.pos.row].rotate_right(1);
                    column[0] = EMPTY;
                }
            }
            Self::OneGap { lowest } => {
                let is_gap_top =
                    |&row: &usize| row > 0 && column[row] == EMPTY && column[row - 1] != EMPTY;
                if let Some(top) = rows(!lowest).find(is_gap_top) {
                    let length = column[top..].iter().take_while(|&&cell| cell == EMPTY).count();
                    column[..top + length].rotate_right(length);
                }
            }
            Self::Shifts => {
                for hole in rows(false) {
                    if column[hole] == EMPTY {
                        column[..=hole].rotate_right(1);
                    }
                }
            }
        }
    }
}
