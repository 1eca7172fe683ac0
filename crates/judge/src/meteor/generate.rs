//! Skies made of two bodies: a meteor that hangs down, and ground that is one turned upside down.

use gridfall_grid::{Grid, Pos};
use gridfall_meteor::{AIR, GROUND, METEOR};

use super::{LARGEST_SIDE, mend};
use crate::Size::{Max, Medium, Small};
use crate::dice::Dice;
use crate::subject::Aim;

#[rustfmt::skip]
pub const AIMS: &[Aim] = &[
    Aim::new("a tiny sky", Small, 3000, 600, |dice, _| any(dice, 3, 6)),
    Aim::new("caves and overhangs", Small, 1500, 600, |dice, _| any(dice, 5, 9)),
    Aim::new("contact in one column", Small, 100, 100, |dice, turn| spike(dice, 3 + turn / 7 % 5, 7, turn)),
    Aim::new("caves and overhangs", Medium, 15, 400, |dice, _| any(dice, 8, 40)),
    Aim::new("contact in one column", Medium, 6, 134, |dice, turn| spike(dice, 70, 8, turn * 23)),
    Aim::new("a long, thin sky", Medium, 16, 48, thin),
    Aim::new("hundreds of rows and columns", Medium, 3, 20, |dice, _| any(dice, 100, 400)),
    Aim::new("the largest size", Max, 10, 0, largest),
];

/// A shape that hangs from its first row.
#[derive(Clone, Copy)]
enum Body {
    Solid,
    /// Only the outline.
    Hollow,
    /// Teeth of random lengths.
    Comb,
    /// One line that winds to and fro.
    Snake,
    /// Shelves that stick out from one column.
    Tree,
    /// Noise, dense enough that most of it holds together.
    Sponge,
    /// A bar with one tooth, in this column.
    Spike(usize),
    /// One cell, in this column.
    Speck(usize),
}

impl Body {
    fn any(dice: &mut Dice, width: usize) -> Self {
        let (spike, speck) = (Self::Spike(dice.below(width)), Self::Speck(dice.below(width)));
        let regular = dice.pick(&[Self::Solid, Self::Hollow, Self::Snake, spike, speck]);
        dice.pick(&[
            regular,
            regular,
            Self::Comb,
            Self::Tree,
            Self::Sponge,
            Self::Sponge,
            Self::Sponge,
        ])
    }

    fn draw(self, dice: &mut Dice, width: usize, height: usize) -> Grid<bool> {
        let lengths: Vec<_> = (0..width).map(|_| dice.within(1..=height)).collect();
        let shelves: Vec<_> = (0..height).map(|_| (dice.below(width), dice.below(width))).collect();
        let (trunk, density) = (dice.below(width), dice.within(62..=80));
        Grid::from_fn(width, height, |Pos { row, col }| match self {
            Self::Solid => true,
            Self::Hollow => row == 0 || row == height - 1 || col == 0 || col == width - 1,
            Self::Comb => row < lengths[col],
            Self::Snake => row % 2 == 0 || col == if row % 4 == 1 { width - 1 } else { 0 },
            Self::Tree => (shelves[row].0.min(trunk)..=shelves[row].1.max(trunk)).contains(&col),
            Self::Sponge => col == trunk && row == 0 || dice.percent(density),
            Self::Spike(tooth) => row == 0 || col == tooth,
            Self::Speck(place) => row == 0 && col == place,
        })
    }
}

/// Puts the meteor's first cell at `corner`, and stands the ground on the floor.
fn sky(height: usize, meteor: &Grid<bool>, corner: Pos, ground: &Grid<bool>) -> Grid {
    mend(Grid::from_fn(ground.width(), height, |Pos { row, col }| {
        let in_meteor = Pos::new(row.wrapping_sub(corner.row), col.wrapping_sub(corner.col));
        match (meteor.get(in_meteor), ground.get(Pos::new(height - 1 - row, col))) {
            (Some(true), _) => METEOR,
            (_, Some(true)) => GROUND,
            _ => AIR,
        }
    }))
}

fn any(dice: &mut Dice, least: usize, most: usize) -> Grid {
    let (width, height) = (dice.low(least..=most), dice.within(least..=most + 1));
    of_size(dice, width, height)
}

fn of_size(dice: &mut Dice, width: usize, height: usize) -> Grid {
    let ground_height = dice.within(1..=height - 2);
    let room = height - 1 - ground_height;
    let (across, down) = (width - dice.low(0..=width - 1), room - dice.low(0..=room - 1));
    let corner = Pos::new(dice.low(0..=room - down), dice.within(0..=width - across));
    let meteor = Body::any(dice, across).draw(dice, across, down);
    sky(height, &meteor, corner, &Body::any(dice, width).draw(dice, width, ground_height))
}

/// A sky in which only one column, counted round from the left, stops the fall.
fn spike(dice: &mut Dice, width: usize, height: usize, col: usize) -> Grid {
    let (spike, is_meteors) = (Body::Spike(col % width).draw(dice, width, 2), dice.percent(50));
    let flat = Body::Solid.draw(dice, width, 1);
    let (meteor, ground) = if is_meteors { (spike, flat) } else { (flat, spike) };
    sky(height, &meteor, Pos::default(), &ground)
}

/// One side at its limit, which is cheap to run and quick to shrink.
fn thin(dice: &mut Dice, turn: usize) -> Grid {
    let (long, short) = (LARGEST_SIDE, dice.within(5..=9));
    let mut plain = |width, height, meteor_rows, top, ground_rows| {
        let meteor = Body::Solid.draw(dice, width, meteor_rows);
        sky(height, &meteor, Pos::new(top, 0), &Body::Solid.draw(dice, width, ground_rows))
    };
    match turn % 16 {
        0 => plain(long, 3, 1, 0, 1),
        1 => plain(3, long, 1, 0, 1),
        2 => plain(3, long, 1, long - 3, 1),
        3 => plain(3, long, long - 2, 0, 1),
        4 => plain(3, long, 1, 0, long - 2),
        5 => spike(dice, long, 5, long - 1),
        6 => spike(dice, long, 5, 0),
        turn if turn % 2 == 0 => of_size(dice, long, short),
        _ => of_size(dice, short, long),
    }
}

fn largest(dice: &mut Dice, turn: usize) -> Grid {
    let (side, last) = (LARGEST_SIDE, LARGEST_SIDE - 1);
    let (meteor, meteor_rows, ground, ground_rows) = [
        (Body::Solid, side / 2, Body::Solid, 1),
        (Body::Speck(last), 1, Body::Solid, 1),
        (Body::Solid, side - 2, Body::Solid, 1),
        (Body::Snake, side / 2, Body::Spike(last), 2),
        (Body::Sponge, side / 3, Body::Sponge, side / 3),
        (Body::Solid, 1, Body::Solid, side - 2),
        (Body::Comb, side / 3, Body::Comb, side / 3),
        (Body::Hollow, side / 2, Body::Hollow, side / 4),
        (Body::Tree, side / 4, Body::Tree, side / 2),
        (Body::Spike(0), side / 2, Body::Snake, side / 4),
    ][turn % 10];
    let (meteor, ground) =
        (meteor.draw(dice, side, meteor_rows), ground.draw(dice, side, ground_rows));
    sky(side, &meteor, Pos::default(), &ground)
}
