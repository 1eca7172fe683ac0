//! The rules of popping, written once over vectors of any width.
//!
//! Everything here is inlined into a function that `dispatch!` compiles for one instruction set.

mod batch;
mod board;
mod link;
mod score;

pub(crate) use batch::{Finished, Queue};
pub(crate) use board::{Board, MOST_FIELDS, Many, One, Width};
pub(crate) use link::{Link, Planes};
pub(crate) use score::{CHAIN_POWER, COLOR_BONUS, GROUP_BONUS, Gauge, Tens};
