//! Grids whose walks halt, which few random ones do.

use gridfall_grid::{Grid, Pos};
use gridfall_piet::walk::{self, BLACK, Event};

use super::{LARGEST_SIDE, LETTERS, marathon};
use crate::Size::{Max, Medium, Small};
use crate::dice::Dice;
use crate::subject::Aim;

pub const AIMS: &[Aim] = &[
    Aim { name: "a tiny grid", size: Small, count: 1500, extra: 500, make: tiny },
    Aim {
        name: "a winding walk",
        size: Small,
        count: 500,
        extra: 700,
        make: |dice, _| winding(dice, 2, 6),
    },
    Aim {
        name: "an exit found at the eighth attempt",
        size: Small,
        count: 30,
        extra: 30,
        make: eighth_attempt,
    },
    Aim { name: "every letter", size: Medium, count: 2, extra: 10, make: alphabet },
    Aim {
        name: "a walk longer than its grid has cells",
        size: Medium,
        count: 6,
        extra: 10,
        make: |dice, _| overlong(dice),
    },
    Aim {
        name: "a winding walk",
        size: Medium,
        count: 10,
        extra: 250,
        make: |dice, _| winding(dice, 6, 12),
    },
    Aim {
        name: "large concave blocks",
        size: Medium,
        count: 6,
        extra: 150,
        make: |dice, _| stretched(dice, 12, 60),
    },
    Aim { name: "a long, thin grid", size: Medium, count: 10, extra: 30, make: thin },
    Aim {
        name: "a walk of over 10,000 letters",
        size: Max,
        count: 4,
        extra: 2,
        make: marathon::make,
    },
    Aim {
        name: "large concave blocks",
        size: Max,
        count: 4,
        extra: 30,
        make: |dice, _| stretched(dice, 100, 100),
    },
    Aim { name: "one huge block", size: Max, count: 3, extra: 0, make: huge_block },
    Aim { name: "thousands of blocks", size: Max, count: 2, extra: 6, make: confetti },
];

/// `count` different letters, none of them black.
pub fn colours(dice: &mut Dice, count: usize) -> Vec<u8> {
    let mut letters: Vec<_> = LETTERS.iter().copied().filter(|&letter| letter != BLACK).collect();
    dice.shuffle(&mut letters);
    letters.truncate(count);
    letters
}

/// Some colours, and black.
fn palette(dice: &mut Dice, colour_count: usize) -> Vec<u8> {
    [colours(dice, colour_count), vec![BLACK]].concat()
}

/// Random cells that halt. A block along the right and the bottom can never be left, so noise that
/// keeps looping is given one.
fn halting_noise(dice: &mut Dice, width: usize, height: usize, palette: &[u8]) -> Grid {
    for attempt in 0.. {
        let grid = Grid::from_fn(width, height, |pos| {
            let is_rim = pos.row == height - 1 || pos.col == width - 1;
            if is_rim && attempt >= 20 { palette[0] } else { dice.pick(palette) }
        });
        if walk::letters(&grid).is_ok() {
            return grid;
        }
    }
    unreachable!("sooner or later the first block is that one")
}

/// Changes a cell at a time, keeping each change that halts and does not lower the `score`.
fn climb(
    dice: &mut Dice,
    mut grid: Grid,
    palette: &[u8],
    changes: usize,
    score: fn(&Grid) -> Option<usize>,
) -> Grid {
    let mut best = score(&grid);
    for _ in 0..changes {
        let pos = dice.cell(&grid);
        let before = std::mem::replace(&mut grid[pos], dice.pick(palette));
        match (grid[pos] != before).then(|| score(&grid)) {
            Some(score) if score >= best => best = score,
            _ => grid[pos] = before,
        }
    }
    grid
}

fn length(grid: &Grid) -> Option<usize> {
    walk::letters(grid).ok().map(|letters| letters.len())
}

fn most_failures(grid: &Grid) -> Option<usize> {
    let mut most = 0;
    let halts = walk::observe(grid, |event| {
        if let Event::Move(step) = event {
            most = most.max(step.blocked.len());
        }
    });
    halts.ok().map(|_| most)
}

fn wind(dice: &mut Dice, width: usize, height: usize, changes: usize) -> Grid {
    let colour_count = dice.within(2..=4);
    let palette = palette(dice, colour_count);
    let noise = halting_noise(dice, width, height, &palette);
    climb(dice, noise, &palette, changes, length)
}

fn tiny(dice: &mut Dice, _: usize) -> Grid {
    let (width, height, changes) = (dice.within(1..=4), dice.within(1..=4), dice.below(20));
    wind(dice, width, height, changes)
}

fn winding(dice: &mut Dice, least: usize, most: usize) -> Grid {
    let (width, height) = (dice.within(least..=most), dice.within(least..=most));
    wind(dice, width, height, 4 * width * height)
}

fn eighth_attempt(dice: &mut Dice, _: usize) -> Grid {
    loop {
        let (width, height, palette) = (dice.within(3..=5), dice.within(3..=5), palette(dice, 3));
        let noise = halting_noise(dice, width, height, &palette);
        let grid = climb(dice, noise, &palette, 150, most_failures);
        if most_failures(&grid) == Some(7) {
            return grid;
        }
    }
}

fn overlong(dice: &mut Dice) -> Grid {
    loop {
        let (width, height) = (dice.within(5..=8), dice.within(5..=8));
        let grid = wind(dice, width, height, 1500);
        if length(&grid) > Some(width * height + 2) {
            return grid;
        }
    }
}

/// Stripes of all 25 colours, which the walk crosses on its way to a block that it cannot leave.
fn alphabet(dice: &mut Dice, turn: usize) -> Grid {
    let letters = colours(dice, 25);
    let cell = |along: usize, across| letters[if across == 1 { 24 } else { along }];
    match turn % 2 {
        0 => Grid::from_fn(25, 2, |pos| cell(pos.col, pos.row)),
        _ => Grid::from_fn(3, 25, |pos| {
            if pos.col == 1 {
                letters[pos.row]
            } else if pos.row == 24 {
                letters[24]
            } else if pos == Pos::default() {
                letters[0]
            } else {
                BLACK
            }
        }),
    }
}

/// A winding walk with its rows and columns repeated, which keeps every move the same.
fn stretched(dice: &mut Dice, least: usize, most: usize) -> Grid {
    let small = winding(dice, 4, 12);
    let mut sources = |side: usize| {
        let repeats = dice.within(least..=most) - side;
        let mut sources: Vec<_> = (0..side).chain((0..repeats).map(|_| dice.below(side))).collect();
        sources.sort_unstable();
        sources
    };
    let (rows, cols) = (sources(small.height()), sources(small.width()));
    Grid::from_fn(cols.len(), rows.len(), |pos| small[Pos::new(rows[pos.row], cols[pos.col])])
}

fn thin(dice: &mut Dice, turn: usize) -> Grid {
    let (short, palette) = (1 + turn / 2 % 5, palette(dice, 3));
    let (width, height) =
        if turn.is_multiple_of(2) { (LARGEST_SIDE, short) } else { (short, LARGEST_SIDE) };
    // Without black to turn it back, the walk gets to the far end.
    let noise =
        halting_noise(dice, width, height, if short == 1 { &palette[..1] } else { &palette[..3] });
    climb(dice, noise, &palette, 300, length)
}

/// The whole grid, a snake and a lattice: the deepest searches and the longest queues.
fn huge_block(dice: &mut Dice, turn: usize) -> Grid {
    let (letters, last) = (colours(dice, 2), LARGEST_SIDE - 1);
    let is_huge = |Pos { row, col }| match turn % 3 {
        0 => true,
        1 => row % 2 == 1 || col == if row % 4 == 0 { last } else { 0 },
        _ => row % 2 == 1 || col % 2 == 1,
    };
    Grid::from_fn(LARGEST_SIDE, LARGEST_SIDE, |pos| letters[usize::from(is_huge(pos))])
}

fn confetti(dice: &mut Dice, turn: usize) -> Grid {
    let palette = palette(dice, [25, 4][turn % 2]);
    let noise = halting_noise(dice, LARGEST_SIDE, LARGEST_SIDE, &palette);
    climb(dice, noise, &palette, 100, length)
}
