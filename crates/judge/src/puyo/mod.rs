//! Puyo Puyo (Baekjoon 11559).

mod generate;
mod mistakes;

use gridfall_grid::{Grid, Pos};
use gridfall_puyo::chain::{self, EMPTY, Options};

use crate::subject::{Breach, Layout, Sides, Subject, Traits};

const WIDTH: usize = 6;
const HEIGHT: usize = 12;
const COLOURS: &[u8] = b"RGBPY";

pub(crate) static SUBJECT: Subject = Subject {
    layout: Layout {
        sides: Sides::Fixed { width: WIDTH, height: HEIGHT },
        symbols: b".RGBPY",
        described: "one of . R G B P Y",
        blank: EMPTY,
        has_colours: true,
    },
    check,
    answer: |grid| format!("{}\n", links(grid)),
    explain: |grid| chain::explain(grid, Options::default()),
    mend,
    traits,
    aims: generate::AIMS,
    mistakes: mistakes::MISTAKES,
    slowness: |_, _| Ok(None),
};

fn links(grid: &Grid) -> usize {
    chain::count(grid, Options::default())
}

fn check(grid: &Grid) -> Result<(), Breach> {
    let rule = "nothing may float, but the cell below this puyo is empty";
    grid.first_floating(EMPTY).map_or(Ok(()), |pos| Err(Breach(pos, rule.into())))
}

/// Stands any grid in the bottom left corner of a field, and lets it fall.
fn mend(edited: Grid) -> Grid {
    let mut grid = Grid::from_fn(WIDTH, HEIGHT, |Pos { row, col }| {
        let source = (row + edited.height()).checked_sub(HEIGHT).map(|row| Pos::new(row, col));
        source.and_then(|pos| edited.get(pos)).copied().unwrap_or(EMPTY)
    });
    grid.settle(EMPTY);
    grid
}

fn traits(grid: &Grid, traits: &mut Traits) {
    let ending = chain::observe(grid, Options::default(), |link| {
        let (groups, is_first) = (link.groups(), link.number() == 1);
        traits.add("groups", (link.number(), groups.len()));
        traits.add("twins", groups.len() > 1 && groups[0].letter == groups[1].letter);
        for group in &groups {
            let (first, cells) = (group.cells[0], &group.cells);
            let shape: Vec<_> = cells
                .iter()
                .map(|pos| (pos.row - first.row, pos.col.wrapping_sub(first.col)))
                .collect();
            traits.add("shape", (cells.len(), (cells.len() == 4).then_some(shape)));
            traits.add("colour", (group.letter, is_first));
            traits
                .add("upright", cells.iter().all(|pos| pos.col == first.col).then_some(first.col));
        }
        for col in 0..WIDTH {
            // What each column must let fall: how far, and across how many gaps.
            let column =
                (0..HEIGHT).map(|row| Pos::new(row, col)).filter(|&pos| link.cell(pos) != EMPTY);
            let pops = column.map(|pos| groups.iter().any(|group| group.cells.contains(&pos)));
            let pops: Vec<_> = pops.skip_while(|&pops| pops).collect();
            let gaps = pops.windows(2).filter(|pair| !pair[0] && pair[1]).count();
            let falling = pops.iter().take_while(|&&pops| !pops).count().min(3);
            traits
                .add("fall", (pops.iter().filter(|&&pops| pops).count(), gaps, falling, is_first));
            traits.add("column", (col, gaps > 0));
        }
    });
    let left = ending.field.cells().iter().filter(|&&cell| cell != EMPTY).count();
    traits.add("left", (ending.links.min(3), left.min(6)));
    let top_row = grid.positions().find(|&pos| grid[pos] != EMPTY).map(|pos| pos.row);
    traits.add("height", (ending.links.min(3), top_row));
}
