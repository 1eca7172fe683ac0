//! The judge's walk (Baekjoon 15949): Piet's movement on a grid of letters, with no commands.
//!
//! ```
//! use gridfall_grid::Grid;
//! use gridfall_piet::walk::{self, WalkEvent};
//!
//! let grid = Grid::from_rows(["AAX", "XBX", "CCC"]).unwrap();
//! let mut failures = Vec::new();
//! let letters = walk::observe(&grid, |event| match event {
//!     WalkEvent::Move(step) => failures.push(step.blocked.len()),
//!     _ => {}
//! });
//! assert_eq!(letters.unwrap(), "ABC");
//! assert_eq!(failures, [3, 0]);
//! ```

mod deprecated;
mod explain;

use std::fmt;

use gridfall_grid::text::GridFormat;
use gridfall_grid::{Grid, Pos};

#[allow(deprecated, reason = "released programs use these names")]
pub use self::deprecated::{Error, Event, Explanation, Loop, Move};
pub use self::explain::WalkExplanation;
use crate::blocks::Blocks;
use crate::{Attempts, Heading};

/// The cells of a walk's grid, for [`gridfall_grid::text::read`].
pub const FORMAT: GridFormat = GridFormat::new("ABCDEFGHIJKLMNOPQRSTUVWXYZ", "the letters A to Z");

/// The letter that stands for black.
pub const BLACK: u8 = b'X';

/// Something that happens on a walk. It starts at the top left with [`Heading::START`].
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum WalkEvent {
    /// The walk enters the next block.
    Move(WalkMove),
    /// All eight attempts fail, and the walk is over.
    Halt(Attempts),
}

/// A step from one block into the next.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct WalkMove {
    /// The attempts that failed first.
    pub blocked: Attempts,
    /// The cell stepped from.
    pub exit: Pos,
    /// The cell stepped into.
    pub entered: Pos,
    /// DP and CC for the step. They carry over to the next block.
    pub heading: Heading,
}

/// Why a grid has no answer.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum WalkError {
    /// There is no block to start in.
    #[error("the top-left cell is black (X), so the walk has nowhere to start")]
    BlackStart,
    /// The walk goes round for ever.
    #[error("the walk never ends: {0}")]
    Endless(WalkLoop),
}

/// The part of a walk that repeats for ever.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct WalkLoop {
    /// The letters before the loop.
    pub lead_in: String,
    /// The letters of one round.
    pub letters: String,
    /// The cell by which each round returns to the loop's first block.
    pub start: Pos,
    /// DP and CC at that moment.
    pub heading: Heading,
}

impl fmt::Display for WalkLoop {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        const SHOWN: usize = 40;
        match self.lead_in.chars().count() {
            0 => write!(f, "from the start")?,
            moves => write!(f, "after move {moves}")?,
        }
        let length = self.letters.chars().count();
        let more = if length > SHOWN { "…" } else { "" };
        write!(f, " it repeats {:.SHOWN$}{more}, a loop of {length} moves", self.letters)?;
        write!(f, " that returns to {} with {}", self.start, self.heading)
    }
}

/// The letter of every block that the walk enters, the first one and repeats included.
///
/// # Panics
/// If the grid has 2³² cells or more.
pub fn letters(grid: &Grid) -> Result<String, WalkError> {
    observe(grid, |_| {})
}

/// [`letters`], telling `observer` what happens. An endless walk is followed for one round.
pub fn observe(grid: &Grid, mut observer: impl FnMut(WalkEvent)) -> Result<String, WalkError> {
    let (mut pos, mut heading) = (Pos::default(), Heading::START);
    if grid[pos] == BLACK {
        return Err(WalkError::BlackStart);
    }
    let mut blocks = Blocks::new(grid, BLACK);
    let mut letters = String::new();
    // At one cell of each block, a bit for each heading that the block has been entered with.
    let mut arrivals = Grid::filled(grid.width(), grid.height(), 0_u8);
    loop {
        let block = blocks.find(pos);
        let (row, col) = blocks.exit(block, Heading::START);
        let arrived = &mut arrivals[Pos::new(row as usize, col as usize)];
        if *arrived & 1 << heading.index() != 0 {
            return Err(WalkError::Endless(find_loop(&mut blocks, letters, pos, heading)));
        }
        *arrived |= 1 << heading.index();
        letters.push(grid[pos].into());

        let departure = blocks.leave(block, heading);
        let Some((attempt, entered)) = departure.way_out else {
            observer(WalkEvent::Halt(departure.blocked));
            return Ok(letters);
        };
        (pos, heading) = (entered, attempt.heading);
        let (blocked, exit) = (departure.blocked, attempt.exit);
        observer(WalkEvent::Move(WalkMove { blocked, exit, entered, heading }));
    }
}

/// Goes round once more to see how many of the last `letters` are the loop.
fn find_loop(
    blocks: &mut Blocks<&Grid>,
    mut letters: String,
    start: Pos,
    heading: Heading,
) -> WalkLoop {
    let first = (blocks.find(start), heading);
    let (mut state, mut round) = (first, letters.chars());
    while let Some((attempt, entered)) = blocks.leave(state.0, state.1).way_out {
        round.next_back();
        state = (blocks.find(entered), attempt.heading);
        if state == first {
            break;
        }
    }
    let round = letters.split_off(round.as_str().len());
    WalkLoop { lead_in: letters, letters: round, start, heading }
}
