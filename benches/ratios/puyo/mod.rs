//! The Puyo benchmarks.

mod builder;
mod chain;
mod flood_fill;
mod kernel;
mod solver;

pub use self::builder::builder;
pub use self::chain::tall_columns;
pub use self::kernel::{batch, kernel};
pub use self::solver::solver;
