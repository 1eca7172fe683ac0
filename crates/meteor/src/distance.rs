//! How far the meteor falls: the narrowest gap between a meteor cell and the ground below it.
//!
//! One pass from the top tracks, a bit each, the columns in which meteor was seen last. Only when
//! ground turns up in one of them is the meteor's underside traced, back to where the last trace
//! stopped. So no row is visited more than twice, and nearly all work is on whole words.

use crate::store::Slot;
use crate::{Sky, bits};

#[inline(always)]
pub fn measure(sky: &Sky) -> usize {
    let Some(lowest_row) = sky.lowest_meteor_row() else { return 0 };
    let mut distance = sky.height() - 1 - lowest_row;
    let mut under_meteor = vec![0; sky.width().div_ceil(64)];
    let mut underside = Underside { rows: vec![0; sky.width()], traced_to: 0 };

    for (row, slots) in sky.rows.iter().enumerate() {
        // Ground this far down cannot be nearer than what has been found.
        if distance == 0 || row > lowest_row + distance {
            break;
        }
        if slots.ground != Slot::BLANK && overlap(&under_meteor, sky.ground(row)) {
            underside.trace(sky, row, &under_meteor);
            for (index, (under, ground)) in under_meteor.iter_mut().zip(sky.ground(row)).enumerate()
            {
                for col in bits::columns(index, *under & ground) {
                    distance = distance.min(row - 1 - underside.rows[col] as usize);
                }
                *under &= !ground;
            }
        }
        if slots.meteor != Slot::BLANK {
            under_meteor.iter_mut().zip(sky.meteor(row, 0)).for_each(|(under, new)| *under |= new);
        }
    }
    distance
}

#[inline(always)]
fn overlap(left: &[u64], right: &[u64]) -> bool {
    left.iter().zip(right).fold(0, |any, (left, right)| any | left & right) != 0
}

/// For each column, the row of its lowest meteor cell above row `traced_to`.
struct Underside {
    rows: Vec<u32>,
    traced_to: usize,
}

impl Underside {
    /// Brings the `wanted` columns up to date as far as row `end`, looking upwards from there.
    #[inline(always)]
    fn trace(&mut self, sky: &Sky, end: usize, wanted: &[u64]) {
        let untraced = std::mem::replace(&mut self.traced_to, end)..end;
        let mut unseen = wanted.to_vec();
        for row in untraced.rev().filter(|&row| sky.rows[row].meteor != Slot::BLANK) {
            if !overlap(&unseen, sky.meteor(row, 0)) {
                continue;
            }
            for (index, (unseen, meteor)) in unseen.iter_mut().zip(sky.meteor(row, 0)).enumerate() {
                bits::columns(index, *unseen & meteor).for_each(|col| self.rows[col] = row as u32);
                *unseen &= !meteor;
            }
            if !bits::any(&unseen) {
                break;
            }
        }
    }
}
