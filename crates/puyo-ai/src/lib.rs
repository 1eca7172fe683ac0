//! Puyo Puyo: a chain builder, a trial to measure bots by, and a puzzle maker.
#![allow(missing_docs, dead_code)]

mod builder;
pub mod environment;
mod evaluate;
mod parallel;
pub mod puzzle;
mod summary;
mod trial;
#[doc(hidden)]
pub mod tuning;

pub use builder::{Advice, AdviceError, Builder, Plan, RankedMove};
pub use evaluate::Trigger;
pub use summary::Summary;
pub use trial::{GameResult, Trial};
