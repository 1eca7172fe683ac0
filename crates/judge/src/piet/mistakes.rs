//! A plain walk that can be made to go wrong in each known way.

use gridfall_grid::{Direction, Grid, Pos, Regions};
use gridfall_piet::walk::BLACK;

use crate::subject::{Forecast, Mistake, models};

pub const MISTAKES: &[Mistake] = &[
    Mistake {
        advice: "It halts although the eighth attempt to leave a block succeeds. \
                 Try all eight before giving up.",
        models: || models([Slip::SevenAttempts], walk),
    },
    Mistake {
        advice: "It assumes that no block is entered twice. \
                 A walk may revisit a block, and its letter is printed every time.",
        models: || {
            let ways = [
                Revisit::Halts,
                Revisit::PrintsAndHalts,
                Revisit::IsBlocked,
                Revisit::IsSilent,
                Revisit::FindsOneCell,
            ];
            models(ways.map(Slip::OnRevisit), walk)
        },
    },
    Mistake {
        advice: "It assumes that the output fits in N×M letters. \
                 Blocks are entered again, so a walk can be up to eight times longer.",
        models: || {
            let caps = [0, 1, -1]
                .into_iter()
                .flat_map(|off| [None, Some(10_000)].map(|cells| Slip::Capped(cells, off)));
            models(caps.chain([None, Some(10_000)].map(Slip::Overflows)), walk)
        },
    },
    Mistake {
        advice: "It swaps CC's sides. CC starts left, and left is the left hand of someone facing \
                 along DP: with DP right, that is the top.",
        models: || models([Slip::Mirrored([true; 4])], walk),
    },
    Mistake {
        advice: "It takes CC as absolute, a fixed side of the grid. \
                 CC is relative to DP: left is the top when DP is right, but the bottom when DP is left.",
        models: || {
            let (no, yes) = (false, true);
            let ways =
                [[no, yes, yes, no], [no, no, yes, yes], [yes, no, no, yes], [yes, yes, no, no]];
            models(ways.map(Slip::Mirrored), walk)
        },
    },
    Mistake {
        advice: "It flips CC when DP turns. Blocked attempts alternate: \
                 flip CC alone, then turn DP alone and keep CC.",
        models: || models([Slip::FlipsOnTurn], walk),
    },
];

#[derive(Clone, Copy, PartialEq)]
enum Slip {
    SevenAttempts,
    OnRevisit(Revisit),
    /// The output ends about at the number of cells, or at this many letters.
    Capped(Option<usize>, isize),
    /// It crashes there instead.
    Overflows(Option<usize>),
    /// For each direction of DP, whether CC's sides are swapped.
    Mirrored([bool; 4]),
    FlipsOnTurn,
}

#[derive(Clone, Copy, PartialEq)]
enum Revisit {
    Halts,
    PrintsAndHalts,
    IsBlocked,
    IsSilent,
    /// The search's marks are never cleared.
    FindsOneCell,
}

fn walk(grid: &Grid, slip: Slip) -> Forecast {
    let regions = Regions::of(grid);
    let mut blocks = vec![Vec::new(); regions.count()];
    grid.positions().for_each(|pos| blocks[regions.at(pos)].push(pos));
    let revisit = if let Slip::OnRevisit(revisit) = slip { Some(revisit) } else { None };
    let most = match slip {
        Slip::Capped(cells, off) => cells.unwrap_or(grid.cells().len()).saturating_add_signed(off),
        _ => usize::MAX,
    };

    let room = match slip {
        Slip::Overflows(cells) => cells.unwrap_or(grid.cells().len()),
        _ => usize::MAX,
    };

    let (mut letters, mut seen) = (String::new(), vec![false; regions.count()]);
    let mut pointer = Pointer { pos: Pos::default(), dp: Direction::Right, is_left: true };
    // There are eight states to a cell, so a longer walk has come round.
    for _ in 0..=9 * grid.cells().len() {
        let block = regions.at(pointer.pos);
        let again = revisit.filter(|_| std::mem::replace(&mut seen[block], true));
        if !matches!(again, Some(Revisit::Halts | Revisit::IsSilent)) {
            letters.push(grid[pointer.pos].into());
        }
        let alone = [pointer.pos];
        let cells = if again == Some(Revisit::FindsOneCell) { &alone[..] } else { &blocks[block] };
        let is_open = |pos| {
            grid[pos] != BLACK && !(revisit == Some(Revisit::IsBlocked) && seen[regions.at(pos)])
        };
        let stops = letters.len() >= most
            || matches!(again, Some(Revisit::Halts | Revisit::PrintsAndHalts));
        if stops || !pointer.leave(grid, cells, slip, is_open) {
            return Forecast::Prints(letters + "\n");
        } else if letters.len() > room {
            return Forecast::Crashes;
        }
    }
    Forecast::NeverEnds
}

struct Pointer {
    pos: Pos,
    dp: Direction,
    is_left: bool,
}

impl Pointer {
    fn leave(
        &mut self,
        grid: &Grid,
        block: &[Pos],
        slip: Slip,
        is_open: impl Fn(Pos) -> bool,
    ) -> bool {
        let reach = |pos: Pos, direction: Direction| {
            let (down, across) = direction.offset();
            pos.row as isize * down + pos.col as isize * across
        };
        for attempt in 0..if slip == Slip::SevenAttempts { 7 } else { 8 } {
            let is_swapped = matches!(slip, Slip::Mirrored(swapped) if swapped[self.dp as usize]);
            let side = self.dp.turned(if self.is_left == is_swapped { 1 } else { -1 });
            let exit = block.iter().max_by_key(|&&pos| (reach(pos, self.dp), reach(pos, side)));
            if let Some(next) =
                exit.and_then(|&exit| grid.neighbor(exit, self.dp)).filter(|&next| is_open(next))
            {
                self.pos = next;
                return true;
            }
            self.is_left ^= attempt % 2 == 0 || slip == Slip::FlipsOnTurn;
            self.dp = self.dp.turned(attempt % 2);
        }
        false
    }
}
