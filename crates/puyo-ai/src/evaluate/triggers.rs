//! Finding where a few more puyos of one colour would start a chain.

use std::fmt;

use gridfall_puyo::{Color, Field};
use serde::ser::{Serialize, SerializeStruct, Serializer};

use super::bitboard::{self, COLUMN_BITS, FLOOR, VISIBLE, beside, touching, touching_two};

/// Puyos of one colour that start a chain when they are dropped in one column.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Trigger {
    /// The column, from 0.
    pub column: u8,
    /// The level at which the first puyo lands, from 0 at the floor.
    pub level: u8,
    /// The puyos' colour.
    pub color: Color,
    /// The number of puyos, from 1 to 3.
    pub count: u8,
}

impl Trigger {
    /// `field` with the trigger's puyos in it, before they pop.
    #[inline(always)]
    pub fn added_to(self, mut field: Field) -> Field {
        let first = COLUMN_BITS * usize::from(self.column) + usize::from(self.level);
        field.fill_bitboard(((1 << self.count) - 1) << first, self.color);
        field
    }
}

impl fmt::Display for Trigger {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {} in column {}", self.count, self.color, self.column + 1)
    }
}

/// Columns and rows count from 1, and rows from the floor.
impl Serialize for Trigger {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut object = serializer.serialize_struct("Trigger", 4)?;
        object.serialize_field("column", &(self.column + 1))?;
        object.serialize_field("row", &(self.level + 1))?;
        object.serialize_field("color", &char::from(self.color.letter()))?;
        object.serialize_field("count", &self.count)?;
        object.end()
    }
}

/// Calls `found` with the smallest trigger of each colour in each column that a pair can reach.
/// Nothing may be about to pop in `field`.
#[inline(always)]
pub fn for_each_trigger(field: &Field, mut found: impl FnMut(Trigger)) {
    let occupied = bitboard::occupied(field);
    let first = (occupied + FLOOR) & reachable_columns(occupied) & VISIBLE;
    let (second, third) = (first << 1 & VISIBLE, first << 2 & VISIBLE);
    for color in Color::ALL {
        let puyos = field.bitboard(color) & VISIBLE;
        if puyos == 0 {
            continue;
        }
        // The cells that would join groups of at least one, two and three puyos in all.
        let [below, _, left, right] = beside(puyos);
        let (joins_one, between_two) = (touching(puyos), touching_two(puyos));
        let beside_pair = touching(puyos & joins_one);
        let joins_two = between_two | beside_pair;
        let centers = puyos & between_two;
        let triples = centers | puyos & touching(centers);
        let joins_three = touching(triples) | between_two & beside_pair | below & left & right;

        // Each trigger is marked at the cell where its first puyo lands.
        let needs_one = first & joins_three;
        let two_suffice = joins_two | joins_two >> 1 | joins_one & joins_one >> 1;
        let needs_two = second >> 1 & two_suffice & !needs_one;
        let three_suffice = joins_one | joins_one >> 1 | joins_one >> 2;
        let mut needs_three = third >> 2 & three_suffice & !(needs_one | needs_two);
        if super::off(0) {
            needs_three = 0;
        }
        let mut rest = needs_one | needs_two | needs_three;
        while rest != 0 {
            let bit = rest.trailing_zeros() as u8;
            let count = 1 + (needs_two >> bit & 1) as u8 + 2 * (needs_three >> bit & 1) as u8;
            found(Trigger { column: bit / 16, level: bit % 16, color, count });
            rest &= rest - 1;
        }
    }
}

/// The columns that no column of 12 or more separates from the third, where pairs appear.
#[inline(always)]
fn reachable_columns(occupied: u128) -> u128 {
    let is_open = bitboard::columns(occupied).map(|cells| cells >> (Field::VISIBLE - 1) == 0);
    let is_reachable = [is_open[1], true, true, true, is_open[3], is_open[3] & is_open[4]];
    (0..Field::WIDTH)
        .fold(0, |cells, x| cells | (u128::from(is_reachable[x]) * 0xFFFF) << (COLUMN_BITS * x))
}
