//! Walks that are longer than the largest grid has cells.
//!
//! Among blocks of one cell, a walk goes straight until black turns it to the right. So a layout of
//! black cells can be followed a whole leg at a time, and improved by thousands of small changes.
//! One block along the right and the bottom ends the walk.

use gridfall_grid::{Direction, Grid, Pos};
use gridfall_piet::walk::BLACK;

use super::LARGEST_SIDE;
use super::generate::colours;
use crate::dice::Dice;

/// The side of the area inside that last block.
const SIDE: usize = LARGEST_SIDE - 1;
const CHANGES: usize = 12_000;

pub fn make(dice: &mut Dice, _: usize) -> Grid {
    let course = std::iter::repeat_with(|| Course::search(dice))
        .find(|(length, _)| *length > LARGEST_SIDE * LARGEST_SIDE + 500)
        .map(|(_, course)| course)
        .expect("the search is repeated until it succeeds");
    let letters = colours(dice, 25);
    Grid::from_fn(LARGEST_SIDE, LARGEST_SIDE, |pos| match pos {
        Pos { row: SIDE, .. } | Pos { col: SIDE, .. } => letters[24],
        _ if course.rows[pos.row] >> pos.col & 1 == 1 => BLACK,
        // Like the squares of a chessboard, neighbours draw on different halves of the letters.
        _ => letters[(pos.row + pos.col) % 2 * 12 + dice.below(12)],
    })
}

/// The black cells, as bits of each row and of each column.
#[derive(Clone)]
struct Course {
    rows: [u128; SIDE],
    cols: [u128; SIDE],
}

impl Course {
    fn search(dice: &mut Dice) -> (usize, Self) {
        let mut course = Self::spiral();
        let (mut corners, mut trial) = (Vec::new(), Vec::new());
        let mut best = course.follow(&mut corners);
        for _ in 0..CHANGES {
            // Late changes keep most of the walk that there is.
            let leg = corners.len() - 2 - dice.low(0..=(corners.len() - 2).min(40));
            let (from, to) = (corners[leg], corners[leg + 1]);
            let mut near = |a: usize, b: usize| {
                dice.within(a.min(b).saturating_sub(1)..=(a.max(b) + 1).min(SIDE - 1))
            };
            let changed = Pos::new(near(from.row, to.row), near(from.col, to.col));
            course.flip(changed);
            match course.follow(&mut trial) {
                length if length >= best => (best, corners, trial) = (length, trial, corners),
                _ => course.flip(changed),
            }
        }
        (best.unwrap_or(0), course)
    }

    /// Inwards, through nearly every cell once.
    fn spiral() -> Self {
        let mut course = Self { rows: [0; SIDE], cols: [0; SIDE] };
        for lap in 0..SIDE / 2 - 3 {
            let (near, far) = (lap, SIDE - 2 - lap);
            for (row, col) in [(near, far + 1), (far + 1, far), (far, near), (near + 1, near + 1)] {
                course.flip(Pos::new(row, col));
            }
        }
        course
    }

    fn flip(&mut self, Pos { row, col }: Pos) {
        self.rows[row] ^= 1 << col;
        self.cols[col] ^= 1 << row;
    }

    /// The length of the walk and the `corners` on it, unless it never ends.
    fn follow(&self, corners: &mut Vec<Pos>) -> Option<usize> {
        let (mut pos, mut length) = (Pos::default(), 0);
        let mut turned = [[0u128; SIDE]; 4];
        corners.clear();
        for direction in Direction::ALL.into_iter().cycle() {
            corners.push(pos);
            let turned = &mut turned[direction as usize][pos.row];
            if *turned >> pos.col & 1 == 1 || self.rows[0] & 1 == 1 {
                return None;
            }
            *turned |= 1 << pos.col;
            let (line, along) = match direction {
                Direction::Right | Direction::Left => (self.rows[pos.row], &mut pos.col),
                Direction::Down | Direction::Up => (self.cols[pos.col], &mut pos.row),
            };
            let end = match direction {
                Direction::Right | Direction::Down => {
                    (*along + (line >> *along).trailing_zeros() as usize - 1).min(SIDE)
                }
                Direction::Left | Direction::Up => {
                    128 - (line & ((1 << *along) - 1)).leading_zeros() as usize
                }
            };
            length += std::mem::replace(along, end).abs_diff(end);
            if end == SIDE {
                break;
            }
        }
        corners.push(pos);
        Some(length)
    }
}
