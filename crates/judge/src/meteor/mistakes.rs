//! A fall measured column by column, which can be made to go wrong in each known way.

use gridfall_grid::{Grid, Pos};
use gridfall_meteor::{AIR, GROUND, METEOR};

use crate::subject::{Forecast, Mistake, Model, models};

pub const MISTAKES: &[Mistake] = &[
    Mistake {
        advice: "It lets a column with no meteor limit the fall. \
                 Skip the columns that hold no X when you look for the smallest gap.",
        models: || {
            let guesses = [
                Guess::TopRow,
                Guess::AboveTop,
                Guess::LowestOfAll,
                Guess::LastColumns,
                Guess::LastColumnsIfAny,
            ];
            painted_every_way(&guesses.map(Slip::EmptyColumn))
        },
    },
    Mistake {
        advice: "It counts the air under an overhang as room to fall. \
                 In each column, measure from the lowest X to the highest #, and no further.",
        models: || painted_every_way(&[Slip::AllAirBelow, Slip::GroundFromFloor, Slip::LastGround]),
    },
];

#[derive(Clone, Copy, PartialEq)]
enum Slip {
    EmptyColumn(Guess),
    /// Every cell of air under the meteor counts.
    AllAirBelow,
    /// The ground ends at the first air above the floor.
    GroundFromFloor,
    /// The scan goes on past the first ground, to the floor.
    LastGround,
}

/// Where the meteor is taken to end in a column that has none.
#[derive(Clone, Copy, PartialEq)]
enum Guess {
    TopRow,
    AboveTop,
    LowestOfAll,
    LastColumns,
    LastColumnsIfAny,
}

/// What happens where a meteor that fell too far meets ground.
#[derive(Clone, Copy, PartialEq)]
enum Clash {
    MeteorWins,
    GroundWins,
    TheySwap,
}

fn painted_every_way(slips: &[Slip]) -> Vec<Model> {
    let clashes = [Clash::MeteorWins, Clash::GroundWins, Clash::TheySwap];
    let ways = slips.iter().flat_map(|&slip| clashes.map(|clash| (slip, clash)));
    models(ways, |grid, (slip, clash)| {
        Forecast::Prints(lowered(grid, distance(grid, slip), clash).to_string())
    })
}

fn distance(grid: &Grid, slip: Slip) -> usize {
    let floor = grid.height() - 1;
    let lowest_of_all = grid.rows().rposition(|row| row.contains(&METEOR)).unwrap_or(0);
    // Rows are counted to the first one under the meteor, so that 0 is above the top.
    let mut last_under = 0;
    let gaps = (0..grid.width()).filter_map(|col| {
        let cell = |row| grid[Pos::new(row, col)];
        let under = match ((0..floor).rfind(|&row| cell(row) == METEOR), slip) {
            (Some(lowest), _) => lowest + 1,
            (None, Slip::EmptyColumn(Guess::TopRow)) => 1,
            (None, Slip::EmptyColumn(Guess::AboveTop)) => 0,
            (None, Slip::EmptyColumn(Guess::LowestOfAll)) => lowest_of_all + 1,
            (None, Slip::EmptyColumn(Guess::LastColumns)) => last_under,
            (None, Slip::EmptyColumn(Guess::LastColumnsIfAny)) if last_under > 0 => last_under,
            (None, _) => return None,
        };
        last_under = under;
        Some(match slip {
            Slip::EmptyColumn(_) => (under..floor).take_while(|&row| cell(row) != GROUND).count(),
            Slip::AllAirBelow => (under..floor).filter(|&row| cell(row) == AIR).count(),
            Slip::GroundFromFloor => (under..floor).rfind(|&row| cell(row) == AIR)? + 1 - under,
            Slip::LastGround => floor - under,
        })
    });
    gaps.min().unwrap_or(0)
}

fn lowered(grid: &Grid, distance: usize, clash: Clash) -> Grid {
    let mut after = grid.clone();
    let meteor: Vec<_> = grid.positions().filter(|&pos| grid[pos] == METEOR).collect();
    for &from in meteor.iter().rev() {
        let to = Pos::new(from.row + distance, from.col);
        let met = after[to];
        after[from] = if clash == Clash::TheySwap { met } else { AIR };
        after[to] = if clash == Clash::GroundWins && met == GROUND { GROUND } else { METEOR };
    }
    after
}
