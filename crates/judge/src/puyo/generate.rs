//! Fields that chain. They are built backwards: each group is pushed in so as to break the last.

use gridfall_grid::{Grid, Pos};
use gridfall_puyo::chain::EMPTY;

use super::{COLOURS, HEIGHT, WIDTH, links};
use crate::Size::{Max, Medium, Small};
use crate::dice::Dice;
use crate::subject::Aim;

#[rustfmt::skip]
pub const AIMS: &[Aim] = &[
    Aim::new("a few groups", Small, 2500, 700, |dice, _| jumble(dice, 3)),
    Aim::new("a short chain", Small, 700, 300, |dice, turn| chain(dice, 2 + turn % 2, 6)),
    Aim::new("a low heap", Small, 500, 400, |dice, _| heap(dice, 0, 3)),
    Aim::new("near misses", Medium, 8, 60, |dice, _| topped(dice, empty(), 4, 8)),
    Aim::new("a chain", Medium, 20, 300, |dice, turn| chain(dice, 1 + turn % 10, 6)),
    Aim::new("groups that pop together", Medium, 15, 300, |dice, _| jumble(dice, 10)),
    Aim::new("a tall tower", Medium, 12, 120, tower),
    Aim::new("a heap", Medium, 10, 250, |dice, _| heap(dice, 2, 9)),
    Aim::new("a long chain", Max, 8, 0, |dice, turn| chain(dice, 18 - turn % 8, 4)),
    Aim::new("a group along an edge", Max, 16, 32, edge_group),
    Aim::new("a huge group", Max, 8, 32, huge_group),
    Aim::new("a full field", Max, 16, 300, |dice, _| heap(dice, HEIGHT, HEIGHT)),
    Aim::new("a chain under a full field", Max, 12, 100, buried_chain),
];

fn empty() -> Grid {
    Grid::filled(WIDTH, HEIGHT, EMPTY)
}

/// The cell that has `level` cells under it.
fn at(col: usize, level: usize) -> Pos {
    Pos::new(HEIGHT - 1 - level, col)
}

fn height(grid: &Grid, col: usize) -> usize {
    (0..HEIGHT).take_while(|&level| grid[at(col, level)] != EMPTY).count()
}

fn palette(dice: &mut Dice, least: usize) -> Vec<u8> {
    let mut colours = COLOURS.to_vec();
    dice.shuffle(&mut colours);
    colours.truncate(dice.within(least..=COLOURS.len()));
    colours
}

/// Pushes in a random shape of `size` puyos, lifting what was there. `None` if it does not fit.
fn with_group(dice: &mut Dice, grid: &Grid, colour: u8, size: usize) -> Option<Grid> {
    let col = dice.below(WIDTH);
    let mut shape = vec![at(col, dice.below(height(grid, col) + 1).min(HEIGHT - 1))];
    while shape.len() < size {
        let (from, direction) = (dice.pick(&shape), dice.pick(&gridfall_grid::Direction::ALL));
        let next = grid.neighbor(from, direction).filter(|next| !shape.contains(next));
        shape.extend(next);
    }
    shape.sort_unstable();
    let mut grid = grid.clone();
    for &Pos { row, col } in shape.iter().rev() {
        let is_held = grid.get(Pos::new(row + 1, col)) != Some(&EMPTY);
        if !is_held || grid[Pos::new(0, col)] != EMPTY {
            return None;
        }
        (0..row).for_each(|row| grid[Pos::new(row, col)] = grid[Pos::new(row + 1, col)]);
        grid[Pos::new(row, col)] = colour;
    }
    Some(grid)
}

/// Groups, and some too small to pop, pushed into each other anyhow.
fn jumble(dice: &mut Dice, most: usize) -> Grid {
    let (colours, mut grid) = (palette(dice, 1), empty());
    let (singles, groups) = (dice.low(0..=4), dice.within(most / 3..=most));
    let mut sizes = vec![1; singles];
    sizes.extend((0..groups).map(|_| dice.pick(&[3, 4, 4, 4, 4, 4, 5, 6, 8])));
    dice.shuffle(&mut sizes);
    for size in sizes {
        let colour = dice.pick(&colours);
        grid = (0..20).find_map(|_| with_group(dice, &grid, colour, size)).unwrap_or(grid);
    }
    grid
}

/// A chain of exactly `length` links, in groups of at most `largest`.
fn chain(dice: &mut Dice, length: usize, largest: usize) -> Grid {
    /// The tries at one link before the search takes back some earlier ones.
    const PATIENCE: usize = 600;
    let colours = palette(dice, if length > 6 { 5 } else { 3 });
    let mut fields = vec![empty()];
    while let Some(last) = fields.last().filter(|_| fields.len() <= length) {
        let longer = (0..PATIENCE).find_map(|_| {
            let (colour, size) = (dice.pick(&colours), dice.low(4..=largest));
            // A flat field has room left everywhere, which the longest chains need.
            let is_flat = |grid: &Grid| {
                let heights = (0..WIDTH).map(|col| height(grid, col));
                length < 14 || heights.clone().max() <= heights.min().map(|lowest| lowest + 4)
            };
            with_group(dice, last, colour, size)
                .filter(|grid| is_flat(grid) && links(grid) == fields.len())
        });
        match longer {
            Some(longer) => fields.push(longer),
            None => fields.truncate(fields.len().saturating_sub(dice.low(1..=8)).max(1)),
        }
    }
    fields.swap_remove(length)
}

/// Random puyos, `least` to `most` in a column.
fn heap(dice: &mut Dice, least: usize, most: usize) -> Grid {
    let (colours, mut grid) = (palette(dice, 2), empty());
    for col in 0..WIDTH {
        (0..dice.within(least..=most)).for_each(|level| grid[at(col, level)] = dice.pick(&colours));
    }
    grid
}

/// One or two columns up to the top, so that few puyos reach the rows that are least tested.
fn tower(dice: &mut Dice, turn: usize) -> Grid {
    let (colours, mut grid) = (palette(dice, 2), empty());
    for col in (turn % WIDTH..WIDTH).take(1 + turn / WIDTH % 2) {
        let mut colour = colours[0];
        for level in 0..HEIGHT {
            colour = if dice.percent(45) { dice.pick(&colours) } else { colour };
            grid[at(col, level)] = colour;
        }
    }
    grid
}

/// Raises each column to between `least` and `most` with puyos that add no link and take none away.
fn topped(dice: &mut Dice, mut grid: Grid, least: usize, most: usize) -> Grid {
    let (length, mut colours) = (links(&grid), COLOURS.to_vec());
    for col in 0..WIDTH {
        for level in height(&grid, col)..dice.within(least..=most) {
            // Keeping to one colour makes many groups of three.
            if dice.percent(40) {
                dice.shuffle(&mut colours);
            }
            let is_harmless = |colour: &u8| {
                grid[at(col, level)] = *colour;
                links(&grid) == length
            };
            let _any_will_do_if_none_is = colours.iter().copied().find(is_harmless);
        }
    }
    grid
}

fn buried_chain(dice: &mut Dice, turn: usize) -> Grid {
    let chain = chain(dice, 1 + turn % 12, 5);
    topped(dice, chain, HEIGHT, HEIGHT)
}

/// A full field in which only a line of four pops: at either end of the top, bottom, left or right.
fn edge_group(dice: &mut Dice, turn: usize) -> Grid {
    let cell = |step| match (turn % 4, turn / 4 % 2) {
        (edge @ (0 | 1), end) => Pos::new(edge * (HEIGHT - 1), end * (WIDTH - 4) + step),
        (edge, end) => Pos::new(end * (HEIGHT - 4) + step, (edge - 2) * (WIDTH - 1)),
    };
    let colour = COLOURS[turn % COLOURS.len()];
    loop {
        let mut grid = topped(dice, empty(), HEIGHT, HEIGHT);
        (0..4).for_each(|step| grid[cell(step)] = colour);
        let alike =
            (0..4).flat_map(|step| grid.neighbors(cell(step))).filter(|&near| grid[near] == colour);
        // Within a line, three pairs of cells touch.
        if alike.count() == 6 && links(&grid) == 1 {
            return grid;
        }
    }
}

fn huge_group(dice: &mut Dice, turn: usize) -> Grid {
    let (colours, share) = (palette(dice, 2), [100, 85, 75, 65][turn % 4]);
    Grid::from_fn(WIDTH, HEIGHT, |_| {
        if dice.percent(share) { colours[0] } else { dice.pick(&colours[1..]) }
    })
}
