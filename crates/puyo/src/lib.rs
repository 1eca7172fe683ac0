//! Puyo Puyo.
#![allow(dead_code, unused_imports)]

mod cell;
pub mod chain;
mod diagram;
mod field;
mod group;
mod kernel;
mod placement;
mod reach;
mod simulate;

pub use cell::{Cell, Color};
pub use field::Field;
pub use group::{Group, describe};
pub use placement::{Pair, Placement, Placements};
pub use reach::Unreachable;
pub use simulate::{Outcome, Rules};
