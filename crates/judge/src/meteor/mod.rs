//! Meteor (Baekjoon 10703).

mod generate;
mod mistakes;
mod slowness;

use gridfall_grid::{Grid, Pos, Regions, RowSpan};
use gridfall_meteor::{AIR, GROUND, METEOR, Sky};

use crate::subject::{Breach, Layout, Sides, Subject, Traits};

const LARGEST_SIDE: usize = 3000;

pub(crate) static SUBJECT: Subject = Subject {
    layout: Layout {
        sides: Sides::Stated { names: ['R', 'S'], range: 3..=LARGEST_SIDE },
        symbols: &[AIR, METEOR, GROUND],
        described: "X, # or .",
        blank: AIR,
        has_colours: false,
    },
    check,
    answer: |grid| sky(grid).fall().to_grid().to_string(),
    explain: |grid| sky(grid).fall().explain().to_string(),
    mend,
    traits,
    aims: generate::AIMS,
    mistakes: mistakes::MISTAKES,
    slowness: slowness::explain,
};

fn sky(grid: &Grid) -> Sky {
    Sky::from_grid(grid).expect("every cell is meteor, ground or air")
}

fn start(run: &RowSpan) -> Pos {
    Pos::new(run.row, run.cols.start)
}

fn check(grid: &Grid) -> Result<(), Breach> {
    let breach = |pos, rule: &str| Err(Breach(pos, rule.into()));
    let bottom = grid.height() - 1;
    if let Some(col) = grid.row(bottom).iter().position(|&cell| cell != GROUND) {
        return breach(Pos::new(bottom, col), "the bottom row must be all ground (#)");
    }
    let regions = Regions::of(grid);
    let runs = |cell| regions.runs().filter(move |run| grid[start(run)] == cell);
    let Some(first) = runs(METEOR).next() else {
        return breach(Pos::default(), "the meteor must have at least one cell (X)");
    };
    if let Some(apart) = runs(METEOR).find(|run| run.region != first.region) {
        let rule =
            "the meteor must be joined by sides, but this piece is apart from its first cell";
        return breach(start(&apart), rule);
    }
    if let Some(apart) = runs(GROUND).find(|run| run.region != regions.at(Pos::new(bottom, 0))) {
        let rule =
            "the ground must be joined by sides, but this piece is apart from the bottom row";
        return breach(start(&apart), rule);
    }
    let lowest = runs(METEOR).last().unwrap_or(first).row;
    match runs(GROUND).next().filter(|highest| highest.row <= lowest + 1) {
        Some(highest) => breach(
            start(&highest),
            "a row of air must lie between the meteor and the ground, but this ground is too high",
        ),
        None => Ok(()),
    }
}

/// Lays the floor, and clears all but the largest piece of meteor and the ground joined to the floor.
fn mend(mut grid: Grid) -> Grid {
    let (width, floor) = (grid.width(), grid.height() - 1);
    (0..width).for_each(|col| grid[Pos::new(floor, col)] = GROUND);
    let regions = Regions::of(&grid);
    let sizes = regions.sizes();
    let pieces = regions.runs().filter(|run| grid[start(run)] == METEOR);
    let meteor = pieces.map(|run| run.region).max_by_key(|&region| sizes[region]);
    let ground = regions.at(Pos::new(floor, 0));
    let mut cells = grid.cells().to_vec();
    for run in regions.runs().filter(|run| run.region != ground && Some(run.region) != meteor) {
        cells[run.row * width..][run.cols].fill(AIR);
    }
    Grid::from_cells(width, cells).expect("the size is the same")
}

fn traits(grid: &Grid, traits: &mut Traits) {
    let sky = sky(grid);
    let (fall, last) = (sky.fall(), grid.width() - 1);
    let rows = |col, cell| (0..grid.height()).filter(move |&row| grid[Pos::new(row, col)] == cell);
    let pieces = |col, cell| {
        rows(col, cell).filter(|&row| row == 0 || grid[Pos::new(row - 1, col)] != cell).count()
    };
    let contacts: Vec<_> = fall.contacts().collect();
    let (top, lowest) = (
        (0..=last).flat_map(|col| rows(col, METEOR)).min(),
        (0..=last).flat_map(|col| rows(col, METEOR)).max(),
    );
    if let [Pos { row, col }] = contacts[..] {
        let from = Some(row - fall.distance());
        traits.add(
            "contact",
            (col == 0, col == last, from == top, from == lowest, row + 2 == grid.height()),
        );
        traits
            .add("column", (col.min(3), pieces(col, METEOR), pieces(col, GROUND), top == Some(0)));
    }
    let tallest = (0..=last).map(|col| rows(col, METEOR).count()).max();
    traits.add(
        "fall",
        (fall.distance().min(5), tallest.map(|tallest| tallest.min(3)), contacts.len().min(2)),
    );
    traits.add("shape", (grid.width().cmp(&grid.height()), contacts[0].col >= grid.height()));
}
