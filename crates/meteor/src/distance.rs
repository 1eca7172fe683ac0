//! How far the meteor falls: the smallest gap between a meteor cell and the ground below it.
//!
//! One pass from the top keeps a bit for each column, which is set if the last non-empty cell seen
//! in that column was meteor. When ground appears in such a column, the gap is needed, and so is
//! the row of that meteor cell. It is found by scanning upwards, as far as the row where the
//! previous scan began. So no row is read more than twice, and nearly all work is on whole words.

use crate::bits;
use crate::planes::BitPlanes;
use crate::planes::Plane::{Ground, Meteor};

#[inline(always)]
pub fn fall_distance(planes: &BitPlanes) -> usize {
    let lowest_row = (0..planes.height()).rfind(|&row| !planes.is_blank(Meteor, row));
    let Some(lowest_row) = lowest_row else { return 0 };
    let mut distance = planes.height() - 1 - lowest_row;
    let mut under_meteor = vec![0; planes.width().div_ceil(64)];
    let mut lowest_cells = LowestCells { rows: vec![0; planes.width()], scanned_to: 0 };

    for row in 0..planes.height() {
        // Ground below this row is further from every meteor cell than the smallest gap so far.
        if distance == 0 || row > lowest_row + distance {
            break;
        }
        let ground = planes.row(Ground, row);
        if !planes.is_blank(Ground, row) && bits::intersects(&under_meteor, &ground) {
            lowest_cells.update(planes, row, &under_meteor);
            for (index, (under, ground)) in under_meteor.iter_mut().zip(&*ground).enumerate() {
                for col in bits::columns(index, *under & ground) {
                    distance = distance.min(row - 1 - lowest_cells.rows[col]);
                }
                *under &= !ground;
            }
        }
        if !planes.is_blank(Meteor, row) {
            let meteor = planes.row(Meteor, row);
            under_meteor.iter_mut().zip(&*meteor).for_each(|(under, meteor)| *under |= meteor);
        }
    }
    distance
}

/// For each column, the row of its lowest meteor cell above row `scanned_to`.
struct LowestCells {
    rows: Vec<usize>,
    scanned_to: usize,
}

impl LowestCells {
    /// Updates the `wanted` columns with the rows above `end` that have not been scanned yet.
    #[inline(always)]
    fn update(&mut self, planes: &BitPlanes, end: usize, wanted: &[u64]) {
        let new_rows = std::mem::replace(&mut self.scanned_to, end)..end;
        let mut missing = wanted.to_vec();
        for row in new_rows.rev().filter(|&row| !planes.is_blank(Meteor, row)) {
            let meteor = planes.row(Meteor, row);
            if !bits::intersects(&missing, &meteor) {
                continue;
            }
            for (index, (missing, meteor)) in missing.iter_mut().zip(&*meteor).enumerate() {
                bits::columns(index, *missing & meteor).for_each(|col| self.rows[col] = row);
                *missing &= !meteor;
            }
            if !bits::any(&missing) {
                break;
            }
        }
    }
}
