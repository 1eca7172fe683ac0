//! Grids whose walks halt, which few random ones do.

use gridfall_grid::{Direction, Grid, Pos};
use gridfall_piet::Attempt;
use gridfall_piet::walk::{self, BLACK, Event};

use super::{LARGEST_SIDE, LETTERS, marathon};
use crate::Size::{Max, Medium, Small};
use crate::dice::Dice;
use crate::subject::Aim;

#[rustfmt::skip]
pub const AIMS: &[Aim] = &[
    Aim::new("a tiny grid", Small, 2000, 500, |dice, _| winding(dice, 1, 4)),
    Aim::new("a winding walk", Small, 300, 700, |dice, _| winding(dice, 3, 6)),
    Aim::new("an exit found at the eighth attempt", Small, 6, 10, eighth_attempt),
    Aim::new("every letter", Medium, 2, 10, alphabet),
    Aim::new("a walk longer than its grid has cells", Medium, 8, 4, overlong),
    Aim::new("a winding walk", Medium, 10, 200, |dice, _| winding(dice, 6, 10)),
    Aim::new("large concave blocks", Medium, 6, 150, |dice, _| stretched(dice, 12, 60)),
    Aim::new("a long, thin grid", Medium, 10, 20, thin),
    Aim::new("a walk of over 10,000 letters", Max, 4, 0, |dice, _| marathon::make(dice, 100)),
    Aim::new("large concave blocks", Max, 4, 30, |dice, _| stretched(dice, 100, 100)),
    Aim::new("one huge block", Max, 3, 0, huge_block),
    Aim::new("thousands of blocks", Max, 2, 6, confetti),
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
        if walk::letters(&grid).is_ok_and(|letters| letters.len() > 1 || attempt >= 40) {
            return grid;
        }
    }
    unreachable!("sooner or later the first block is that one")
}

/// What a walk does until it halts or comes round.
#[derive(Default)]
struct Survey {
    halts: bool,
    /// The cells that it has tried to enter.
    tried: Vec<Pos>,
    moves: usize,
    most_failures: usize,
}

impl Survey {
    fn of(grid: &Grid) -> Self {
        let mut survey = Self::default();
        let ahead = |attempt: Attempt| grid.neighbor(attempt.exit, attempt.heading.dp);
        let answer = walk::observe(grid, |event| match event {
            Event::Move(step) => {
                survey.moves += 1;
                survey.most_failures = survey.most_failures.max(step.blocked.len());
                survey.tried.extend(step.blocked.filter_map(ahead).chain([step.entered]));
            }
            Event::Halt(attempts) => survey.tried.extend(attempts.filter_map(ahead)),
            _ => {}
        });
        Self { halts: answer.is_ok(), ..survey }
    }
}

/// Improves a grid that halts by many small changes near its walk. The way there may lead through
/// walks that loop: those that halt are too far apart.
fn climb(
    dice: &mut Dice,
    mut grid: Grid,
    palette: &[u8],
    changes: usize,
    score: fn(&Survey) -> usize,
) -> Grid {
    /// The changes after which it goes back to the best so far.
    const PATIENCE: usize = 40;
    let mut survey = Survey::of(&grid);
    let mut best = (score(&survey), grid.clone());
    for change in 1..=changes {
        let (mut changed, mut pos) = (grid.clone(), dice.cell(&grid));
        if !survey.tried.is_empty() && dice.percent(60) {
            pos = dice.pick(&survey.tried);
        }
        for _ in 0..dice.low(1..=3) {
            pos = grid
                .neighbor(pos, dice.pick(&Direction::ALL))
                .filter(|_| dice.percent(60))
                .unwrap_or(pos);
            changed[pos] = dice.pick(palette);
        }
        let next = Survey::of(&changed);
        if next.halts && score(&next) >= best.0 {
            best = (score(&next), changed.clone());
        }
        if change % PATIENCE == 0 {
            (grid, survey) = (best.1.clone(), Survey::of(&best.1));
        } else if score(&next) >= score(&survey)
            && (next.halts || change % (2 * PATIENCE) > PATIENCE)
        {
            (grid, survey) = (changed, next);
        }
    }
    best.1
}

fn wind(dice: &mut Dice, width: usize, height: usize, changes: usize) -> Grid {
    let colour_count = dice.within(2..=4);
    let palette = palette(dice, colour_count);
    let noise = halting_noise(dice, width, height, &palette);
    climb(dice, noise, &palette, changes, |survey| survey.moves)
}

fn winding(dice: &mut Dice, least: usize, most: usize) -> Grid {
    let (width, height) = (dice.within(least..=most), dice.within(least..=most));
    let changes = dice.within(0..=6 * width * height);
    wind(dice, width, height, changes)
}

fn eighth_attempt(dice: &mut Dice, _: usize) -> Grid {
    loop {
        let (width, height, palette) = (dice.within(3..=5), dice.within(3..=5), palette(dice, 3));
        let noise = halting_noise(dice, width, height, &palette);
        let grid = climb(dice, noise, &palette, 300, |survey| survey.most_failures);
        if Survey::of(&grid).most_failures == 7 {
            return grid;
        }
    }
}

fn overlong(dice: &mut Dice, turn: usize) -> Grid {
    if turn >= 2 {
        return marathon::make(dice, 43 + 3 * (turn % 16));
    }
    loop {
        let (width, height) = (dice.within(5..=6), dice.within(5..=6));
        let grid = wind(dice, width, height, 3000);
        if Survey::of(&grid).moves > width * height {
            return grid;
        }
    }
}

/// Stripes of all 25 colours, which the walk crosses on its way to a block that it cannot leave.
fn alphabet(dice: &mut Dice, turn: usize) -> Grid {
    let letters = colours(dice, 25);
    let is_wide = turn.is_multiple_of(2);
    let (width, height) = if is_wide { (25, 2) } else { (3, 25) };
    Grid::from_fn(width, height, |Pos { row, col }| match (is_wide, row, col) {
        (true, 0, _) => letters[col],
        (false, _, 1) | (false, 0, 0) => letters[row],
        (false, ..24, _) => BLACK,
        _ => letters[24],
    })
}

/// A winding walk with its rows and columns repeated, which keeps every move the same.
fn stretched(dice: &mut Dice, least: usize, most: usize) -> Grid {
    let small = winding(dice, 4, 9);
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
    climb(dice, noise, &palette, 300, |survey| survey.moves)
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
    climb(dice, noise, &palette, 100, |survey| survey.moves)
}
