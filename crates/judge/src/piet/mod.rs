//! Piet (Baekjoon 15949).

mod generate;
mod marathon;
mod mistakes;

use gridfall_grid::{Grid, Pos, Regions};
use gridfall_piet::walk::{self, BLACK, Error, Event, Explanation};

use crate::subject::{Breach, Layout, Sides, Subject, Traits};

const LARGEST_SIDE: usize = 100;
const LETTERS: &[u8] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZ";

pub(crate) static SUBJECT: Subject = Subject {
    layout: Layout {
        sides: Sides::Stated { names: ['N', 'M'], range: 1..=LARGEST_SIDE },
        symbols: LETTERS,
        described: "a letter from A to Z",
        blank: BLACK,
        has_colours: true,
    },
    check,
    answer: |grid| walk::letters(grid).expect("a valid walk halts") + "\n",
    explain: |grid| Explanation::of(grid).to_string(),
    mend: |grid| grid,
    traits,
    aims: generate::AIMS,
    mistakes: mistakes::MISTAKES,
    slowness: |_, _| Ok(None),
};

fn check(grid: &Grid) -> Result<(), Breach> {
    walk::letters(grid).map(drop).map_err(|error| match error {
        Error::Endless(round) => Breach(round.start, format!("the program must halt, but {round}")),
        _ => Breach(Pos::default(), "the top-left cell must not be black (X)".into()),
    })
}

fn traits(grid: &Grid, traits: &mut Traits) {
    let regions = Regions::of(grid);
    let mut visits = vec![0; regions.count()];
    visits[0] = 1;
    let mut entry = Pos::default();
    let _halts = walk::observe(grid, |event| {
        let Event::Move(step) = event else { return };
        let (dp, block) = (step.heading.dp, regions.at(step.entered));
        visits[block] += 1;
        traits.add("failures", (step.heading, step.blocked.len()));
        traits.add("visits", (visits[block], block == 0));
        traits.add(
            "way to the exit",
            (dp, step.exit.row.cmp(&entry.row), step.exit.col.cmp(&entry.col)),
        );
        for side in [dp.turned(1), dp.turned(-1)] {
            // Along the furthest edge, the block may stop and start again.
            let edge = std::iter::successors(Some(step.exit), |&pos| grid.neighbor(pos, side));
            let in_block = |pos: &Pos| regions.at(*pos) == regions.at(step.exit);
            traits.add(
                "split edge",
                (step.heading, edge.skip_while(in_block).any(|pos| in_block(&pos))),
            );
        }
        let namesake = grid
            .positions()
            .find(|&pos| grid[pos] == grid[step.entered] && regions.at(pos) != block);
        traits.add("namesake", namesake.map(|pos| visits[regions.at(pos)] > 0));
        entry = step.entered;
    });
    let length: usize = visits.iter().sum();
    traits.add("length", length.ilog2());
    traits.add("longer than the grid", length > grid.cells().len());
    traits.add(
        "shape",
        (grid.width().min(3), grid.height().min(3), grid.width().cmp(&grid.height())),
    );
}
