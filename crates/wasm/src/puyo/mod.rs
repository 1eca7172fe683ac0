//! The tools for Puyo Puyo by the rules of Tsu: practice, puzzles, the setter and the simulator.

mod practice;
mod tsu;

pub use self::practice::Practice;
pub use self::tsu::{Tsu, is_puzzle};
