//! A plain walk that can be made to go wrong in each known way.

use gridfall_grid::{Direction, Grid, Pos, Regions};
use gridfall_piet::walk::BLACK;

use crate::model::{self, Model, PredictedOutput};

#[derive(Clone, Copy, PartialEq)]
enum Slip {
    SevenAttempts,
    OnRevisit(Revisit),
    ShortOutput(Buffer),
    /// For each direction of DP, whether CC's sides are swapped.
    Mirrored([bool; 4]),
    FlipsOnTurn,
    ResetsChooser,
}

/// What happens when the output outgrows its buffer. A size of `None` is the number of cells.
#[derive(Clone, Copy, PartialEq)]
enum Buffer {
    /// The output ends at the size plus an offset.
    Truncates(Option<usize>, isize),
    Overflows(Option<usize>),
}

const SLIPS: &[Slip] = &[
    Slip::SevenAttempts,
    Slip::OnRevisit(Revisit::Halts),
    Slip::OnRevisit(Revisit::PrintsAndHalts),
    Slip::OnRevisit(Revisit::IsBlocked),
    Slip::OnRevisit(Revisit::IsSilent),
    Slip::OnRevisit(Revisit::FindsOneCell),
    Slip::ShortOutput(Buffer::Truncates(None, 0)),
    Slip::ShortOutput(Buffer::Truncates(None, 1)),
    Slip::ShortOutput(Buffer::Truncates(None, -1)),
    Slip::ShortOutput(Buffer::Truncates(Some(10_000), 0)),
    Slip::ShortOutput(Buffer::Truncates(Some(10_000), 1)),
    Slip::ShortOutput(Buffer::Truncates(Some(10_000), -1)),
    Slip::ShortOutput(Buffer::Overflows(None)),
    Slip::ShortOutput(Buffer::Overflows(Some(10_000))),
    Slip::Mirrored([true, true, true, true]),
    Slip::Mirrored([false, true, true, false]),
    Slip::Mirrored([false, false, true, true]),
    Slip::Mirrored([true, false, false, true]),
    Slip::Mirrored([true, true, false, false]),
    Slip::FlipsOnTurn,
    Slip::ResetsChooser,
];

fn advice(slip: Slip) -> &'static str {
    match slip {
        Slip::SevenAttempts => {
            "It halts although the eighth attempt to leave a block succeeds. \
             Try all eight before giving up."
        }
        Slip::OnRevisit(_) => {
            "It assumes that no block is entered twice. \
             A walk may revisit a block, and its letter is printed every time."
        }
        Slip::ShortOutput(_) => {
            "It assumes that the output fits in N×M letters. \
             Blocks are entered again, so a walk can be up to eight times longer."
        }
        Slip::Mirrored([true, true, true, true]) => {
            "It swaps CC's sides. CC starts left, and left is the left hand of someone facing \
             along DP: with DP right, that is the top."
        }
        Slip::Mirrored(_) => {
            "It takes CC as absolute, a fixed side of the grid. \
             CC is relative to DP: left is the top when DP is right, but the bottom when DP is left."
        }
        Slip::FlipsOnTurn => {
            "It flips CC when DP turns. Blocked attempts alternate: \
             flip CC alone, then turn DP alone and keep CC."
        }
        Slip::ResetsChooser => {
            "It sets CC back to left in each new block. DP and CC both carry over from the last move."
        }
    }
}

pub fn models(mistakes: usize) -> Vec<Model> {
    model::combine(SLIPS, mistakes, advice, |_| vec![()], |grid, slips, ()| walk(grid, slips))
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

fn walk(grid: &Grid, slips: &[Slip]) -> PredictedOutput {
    let regions = Regions::of(grid);
    let mut blocks = vec![Vec::new(); regions.count()];
    grid.positions().for_each(|pos| blocks[regions.at(pos)].push(pos));
    let (mut revisit, mut most, mut room) = (None, usize::MAX, usize::MAX);
    let cells = grid.cells().len();
    for &slip in slips {
        match slip {
            Slip::OnRevisit(way) => revisit = Some(way),
            Slip::ShortOutput(Buffer::Truncates(size, offset)) => {
                most = size.unwrap_or(cells).saturating_add_signed(offset);
            }
            Slip::ShortOutput(Buffer::Overflows(size)) => room = size.unwrap_or(cells),
            _ => {}
        }
    }

    let (mut letters, mut seen) = (String::new(), vec![false; regions.count()]);
    let mut pointer = Pointer { pos: Pos::default(), dp: Direction::Right, is_left: true };
    // Each cell has eight states, so a longer walk has repeated one.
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
        if stops || !pointer.leave(grid, cells, slips, is_open) {
            return PredictedOutput::Prints(letters + "\n");
        } else if letters.len() > room {
            return PredictedOutput::Crashes;
        }
    }
    PredictedOutput::NeverEnds
}

struct Pointer {
    pos: Pos,
    dp: Direction,
    is_left: bool,
}

impl Pointer {
    /// Moves to the next block, and returns whether any attempt to leave `block` succeeds.
    fn leave(
        &mut self,
        grid: &Grid,
        block: &[Pos],
        slips: &[Slip],
        is_open: impl Fn(Pos) -> bool,
    ) -> bool {
        let reach = |pos: Pos, direction: Direction| {
            let (down, across) = direction.offset();
            pos.row as isize * down + pos.col as isize * across
        };
        if slips.contains(&Slip::ResetsChooser) {
            self.is_left = true;
        }
        for attempt in 0..if slips.contains(&Slip::SevenAttempts) { 7 } else { 8 } {
            let is_swapped = slips
                .iter()
                .any(|slip| matches!(slip, Slip::Mirrored(swapped) if swapped[self.dp as usize]));
            let side = self.dp.turned(if self.is_left == is_swapped { 1 } else { -1 });
            let exit = block.iter().max_by_key(|&&pos| (reach(pos, self.dp), reach(pos, side)));
            if let Some(next) =
                exit.and_then(|&exit| grid.neighbor(exit, self.dp)).filter(|&next| is_open(next))
            {
                self.pos = next;
                return true;
            }
            self.is_left ^= attempt % 2 == 0 || slips.contains(&Slip::FlipsOnTurn);
            self.dp = self.dp.turned(attempt % 2);
        }
        false
    }
}
