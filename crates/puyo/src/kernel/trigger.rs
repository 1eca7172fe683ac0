//! Which placements of a pair start a chain, without making any of them.
//!
//! A puyo that lands pops if the groups of its colour that it touches have three cells in all. The
//! cell above it is empty, so it touches at most three.

use fearless_simd::Simd;

use super::board::{Board, One};
use super::link::{Planes, in_at_least};
use crate::field::VISIBLE_ROWS;
use crate::{Color, Field, Pair, Placement, Placements};

/// The placements of `pair` that may pop a group in `field`, in which nothing pops yet. For a pair
/// of two colours these are exactly the ones that do. Reachability is not considered.
#[inline(always)]
pub(crate) fn firing_placements<S: Simd>(simd: S, field: &Field, pair: Pair) -> Placements {
    let planes = Planes::repeat(One(simd), field);
    let free = (planes.occupied() + 1) & VISIBLE_ROWS;
    let above_free = free.up() & VISIBLE_ROWS;
    let axis = touched_cells(planes, pair.axis);
    if pair.axis == pair.child {
        // The two puyos need two more cells between them.
        let [one, two, _] = axis;
        let (low, high) = (columns(one & free), columns(one & above_free));
        let (alone, high_alone) = (columns(two & free), columns(two & above_free));
        return by_side([
            alone | high_alone | low & high,
            alone | alone >> 1 | low & low >> 1,
            0,
            0,
        ]);
    }
    let (axis, child) = (axis[2], touched_cells(planes, pair.child)[2]);
    let (axis_low, axis_high) = (columns(axis & free), columns(axis & above_free));
    let (child_low, child_high) = (columns(child & free), columns(child & above_free));
    by_side([
        axis_low | child_high,
        axis_low | child_low >> 1,
        axis_high | child_low,
        axis_low >> 1 | child_low,
    ])
}

/// The cells that touch, below or beside them, groups of `color` with at least one, two and three
/// cells in all. A group that is touched twice has three cells, so counting it twice does no harm.
#[inline(always)]
fn touched_cells<S: Simd>(planes: Planes<One<S>>, color: Color) -> [Board<One<S>>; 3] {
    let (bonds, own) = (planes.bonds(), planes.cells(color.into()) & VISIBLE_ROWS);
    let [in_two, has_two_bonds, ..] = in_at_least(bonds.sides());
    let [once, twice, thrice, _] = touching(own);
    let touches_two = touching(own & in_two)[0];
    let touches_three = touching(own & bonds.grow(has_two_bonds))[0];
    [once, twice | touches_two, thrice | twice & touches_two | touches_three]
}

#[inline(always)]
fn touching<S: Simd>(cells: Board<One<S>>) -> [Board<One<S>>; 4] {
    in_at_least([cells.up(), cells.left(), cells.right(), cells.none()])
}

/// The columns that have one of `cells`, one bit each.
#[inline(always)]
fn columns<S: Simd>(cells: Board<One<S>>) -> u32 {
    cells.lanes_with_any() & ((1 << Field::WIDTH) - 1)
}

/// The placements with the child above, to the right, below and to the left. Each set has a bit for
/// the leftmost column that the pair uses.
#[inline(always)]
fn by_side([up, right, down, left]: [u32; 4]) -> Placements {
    let flat = |columns: u32| (columns & ((1 << (Field::WIDTH - 1)) - 1)) << Field::WIDTH;
    Placements(up | flat(right) | (down | flat(left)) << Placement::FIRST_DOWN)
}
