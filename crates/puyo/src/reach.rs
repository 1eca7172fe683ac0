//! Which placements a player can get to, past tall columns.

use crate::field::SPAWN_COLUMN;
use crate::{Field, Pair, Placement, Placements};

/// A placement that tall columns put out of reach.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("tall columns put placement {placement} out of reach")]
#[non_exhaustive]
pub struct UnreachablePlacement {
    /// The placement that was asked for.
    pub placement: Placement,
}

impl Field {
    /// The placements that a pair can reach from column 3.
    #[inline]
    pub fn reachable(&self) -> Placements {
        let mut settled = *self;
        settled.settle();
        settled.reachable_when_settled()
    }

    /// The legal moves for `pair`: the reachable placements, without the mirror images that a pair
    /// of one colour has.
    #[inline]
    pub fn placements(&self, pair: Pair) -> Placements {
        Placements(self.reachable().0 & distinct(pair).0)
    }

    /// Puts `pair` down. Its halves fall separately, and a child in row 14 vanishes. Nothing pops
    /// until [`Field::simulate`].
    ///
    /// # Errors
    /// If the placement is out of reach. The field is then as it was.
    #[inline]
    pub fn place(&mut self, pair: Pair, placement: Placement) -> Result<(), UnreachablePlacement> {
        if !self.reachable().contains(placement) {
            return Err(UnreachablePlacement { placement });
        }
        self.settle();
        self.land(pair, placement);
        Ok(())
    }

    #[inline(always)]
    pub(crate) fn reachable_when_settled(&self) -> Placements {
        let occupied = self.occupied();
        if occupied.iter().fold(0, |rows, lane| rows | lane) >> (Self::VISIBLE - 1) == 0 {
            return Placements::ALL;
        }
        let at_least = |height: usize| {
            (0..Self::WIDTH)
                .fold(0, |set, x| set | usize::from(occupied[x] >> (height - 1) & 1) << x)
        };
        past_tall_columns(at_least(11), at_least(12), at_least(13))
    }
}

/// The placements that differ for `pair`.
#[inline(always)]
pub(crate) fn distinct(pair: Pair) -> Placements {
    if pair.axis == pair.child { Placements::DOUBLE } else { Placements::ALL }
}

/// The arguments are the sets of columns of at least 11, 12 and 13 puyos, one bit a column.
#[inline]
fn past_tall_columns(from_11: usize, from_12: usize, from_13: usize) -> Placements {
    const WELL: usize = 1 << (SPAWN_COLUMN - 1) | 1 << (SPAWN_COLUMN + 1);
    let quick_turn = from_12 & WELL == WELL;
    let floor_kick = usize::from(WALLED_IN[from_12].columns) & from_11 != 0;
    let walls = if quick_turn || floor_kick { from_13 } else { from_12 };
    // With the child below, the axis would end up in row 14.
    let too_tall_for_down = (from_12 as u32) << Placement::FIRST_DOWN;
    Placements(WALLED_IN[walls].placements & !too_tall_for_down)
}

/// What lies between the walls nearest to the entry.
#[derive(Clone, Copy)]
struct Room {
    columns: u8,
    placements: u32,
}

/// The room left by each set of walls.
static WALLED_IN: [Room; 1 << Field::WIDTH] = {
    let mut rooms = [Room { columns: 0, placements: 0 }; _];
    let mut n = 0;
    while n < rooms.len() * Placement::COUNT {
        let (walls, placement) =
            (n / Placement::COUNT, Placement::from_index(n % Placement::COUNT));
        if walls & (path(placement.column()) | path(placement.child_column())) == 0 {
            rooms[walls].placements |= 1 << placement.index();
            rooms[walls].columns |= 1 << placement.column();
        }
        n += 1;
    }
    rooms
};

/// The columns from the entry to `column`, both included.
const fn path(column: usize) -> usize {
    if column < SPAWN_COLUMN {
        (2 << SPAWN_COLUMN) - (1 << column)
    } else {
        (2 << column) - (1 << SPAWN_COLUMN)
    }
}
