//! The rules of popping, written once over vectors of any width.
//!
//! Everything here is inlined into a function that `dispatch!` compiles for one instruction set.

mod batch;
mod board;
mod link;
mod score;

pub(crate) use batch::{ChainQueue, FinishedChain};
pub(crate) use board::{Board, MAX_FIELDS, Many, One, Width};
pub(crate) use link::{PendingLink, Planes};
pub(crate) use score::{CHAIN_POWER, COLOR_BONUS, GROUP_BONUS, LinkMetric, ScoreDiv10};
