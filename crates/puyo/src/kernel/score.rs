//! What a link is worth.

use super::board::{Board, Width};
use super::link::Link;
use crate::Color;

/// By the link's number. No field has room for a twentieth.
pub(crate) const CHAIN_POWER: [u16; 20] =
    [0, 0, 8, 16, 32, 64, 96, 128, 160, 192, 224, 256, 288, 320, 352, 384, 416, 448, 480, 512];

/// By the number of colours in the link.
pub(crate) const COLOR_BONUS: [u8; 16] = [0, 0, 3, 6, 12, 24, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0];

/// By the size of a group, up to 15.
pub(crate) const GROUP_BONUS: [u8; 16] = [0, 0, 0, 0, 0, 2, 3, 4, 5, 6, 7, 10, 10, 10, 10, 10];

/// Fewer popped puyos than this are one group.
const TWO_GROUPS: u16 = 8;

/// A number that is worked out for each link of each field.
pub(crate) trait Gauge {
    fn read<W: Width>(&self, link: Link<W>, number: usize) -> Board<W>;
}

/// A tenth of the link's score, which always fits in a lane.
pub(crate) struct Tens;

impl Gauge for Tens {
    #[inline(always)]
    fn read<W: Width>(&self, link: Link<W>, number: usize) -> Board<W> {
        let count = link.popped.count();
        let several = count.minus(TWO_GROUPS - 1).any();
        let bonus = if several { bonus_of_several(link) } else { count.look_up(GROUP_BONUS) };
        count * (bonus + CHAIN_POWER[number]).at_least(1)
    }
}

/// The colour bonus and the group bonuses. Only colours that may hold two groups are flooded.
#[inline(always)]
fn bonus_of_several<W: Width>(link: Link<W>) -> Board<W> {
    const LONE_GROUP_BONUS: [u8; 16] = {
        let mut table = GROUP_BONUS;
        table[TWO_GROUPS as usize] = 0;
        table
    };
    let none = link.popped.none();
    let (mut colors, mut bonus, mut crowded) = (none, none, none);
    for color in Color::ALL {
        let popped = link.popped & link.before.cells(color.into());
        let count = popped.count();
        colors = colors + count.at_most(1);
        bonus = bonus + count.at_most(TWO_GROUPS).look_up(LONE_GROUP_BONUS);
        crowded = crowded | popped.only_where(count, TWO_GROUPS);
    }
    while crowded.any() {
        let group = link.before.bonds().first_group(crowded);
        let rest = crowded ^ group;
        let rest_count = rest.count();
        bonus = bonus + group.count().at_most(15).look_up(GROUP_BONUS);
        bonus = bonus + rest_count.at_most(TWO_GROUPS).look_up(LONE_GROUP_BONUS);
        crowded = rest.only_where(rest_count, TWO_GROUPS);
    }
    bonus + colors.look_up(COLOR_BONUS)
}
