//! The Piet language, and the contest problem that is its movement alone.
//!
//! ```
//! use gridfall_grid::Grid;
//!
//! let grid = Grid::from_rows(["AAX", "XBX", "CCC"]).unwrap();
//! assert_eq!(gridfall_piet::walk::letters(&grid).unwrap(), "ABC");
//! ```

mod blocks;
mod heading;
pub mod walk;

pub use blocks::{Attempt, Attempts};
pub use heading::{Heading, Side};
