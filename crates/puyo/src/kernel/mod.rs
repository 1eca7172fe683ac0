//! The rules of popping, over vectors.
//!
//! There are two layouts. [`link`] and [`score`] hold one field in a register, for the lowest
//! latency. [`columns`] holds the same column of many fields in a register, for throughput.
//!
//! Everything here is inlined into a function that `dispatch!` compiles for one instruction set.

mod batch;
mod board;
mod chain;
mod column_score;
mod columns;
mod link;
mod score;
mod transpose;
mod trigger;

pub(crate) use batch::{Batch, MAX_BATCH};
pub(crate) use board::{Board, One, Width};
pub(crate) use chain::FinishedChain;
pub(crate) use link::{PendingLink, Planes};
pub(crate) use score::{CHAIN_POWER, COLOR_BONUS, GROUP_BONUS, LinkMetric, ScoreDiv10};
pub(crate) use trigger::firing_placements;
