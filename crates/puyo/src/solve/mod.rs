//! Solving puzzles (nazo-puyo).
//!
//! The search is depth first. It counts the solutions below each position and stores the count in a
//! transposition table, so that equal positions are searched once. Solutions are then listed by
//! following the positions whose count is not 0.
//!
//! A position is pruned if its puyos are too few for the goal. At the last step, a placement is
//! pruned if it pops nothing, which is known without making it.

mod budget;
mod color_counts;
mod error;
mod expand;
mod goal_metric;
mod puzzle;
mod schedule;
mod search;
mod solution;
mod solver;
mod table;

pub use self::error::SolveError;
pub use self::solution::{Solution, SolutionSummary};
pub use self::solver::Solver;
