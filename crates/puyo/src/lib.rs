//! Puyo Puyo by the rules of Tsu: a vector bitboard for bots, share links, and a puzzle solver.
//!
//! A bot needs [`Field`] alone. It is `Copy`, and nothing on this path allocates:
//!
//! ```
//! use gridfall_puyo::{Field, Pair};
//!
//! let field: Field = "G...../RRR.../GGG...".parse()?;
//! let pair: Pair = "RB".parse()?;
//! let best = field.placements(pair).max_by_key(|&placement| {
//!     let mut next = field;
//!     next.place(pair, placement).expect("the placement is legal");
//!     next.simulate().score
//! });
//! println!("play {}", best.unwrap());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! - [`Field::simulate_many`] plays several fields in each register.
//! - [`Game`] is a field with steps and a goal. It is read from text or a link, written for any
//!   [`Site`], and played with every detail into a [`replay::Replay`].
//! - [`Solver`] finds all solutions of a puzzle.
//! - [`chain`] counts links on any rectangle of letters.

#[cfg(doctest)]
#[doc = include_str!("../../../docs/puyo-bots.md")]
struct PageForBots;

mod cell;
pub mod chain;
mod deprecated;
mod diagram;
mod field;
mod game;
mod garbage;
mod goal;
mod group;
mod kernel;
mod placement;
mod reach;
pub mod replay;
mod share;
mod simulate;
mod solve;
mod text;

pub use cell::{Cell, Color};
#[allow(deprecated, reason = "released programs use these names")]
pub use deprecated::{CannotHold, Outcome, Purse, Unreachable, describe};
pub use field::Field;
pub use game::{Game, Step};
pub use garbage::GarbageCounter;
pub use goal::Goal;
pub use group::{Group, describe_groups};
pub use placement::{Pair, Placement, Placements};
pub use reach::UnreachablePlacement;
pub use share::{ShareError, Site};
pub use simulate::{ChainScore, Rules};
pub use solve::{Solution, SolveError, Solver};
