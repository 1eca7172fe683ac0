//! The vocabulary of worlds made of coloured cells.
//!
//! ```
//! use gridfall_grid::{Grid, Pos, Regions};
//!
//! let mut grid = Grid::from_rows(["RR.", ".RG", "G.."]).unwrap();
//! let regions = Regions::of(&grid);
//! assert_eq!(regions.at(Pos::new(0, 0)), regions.at(Pos::new(1, 1)));
//!
//! grid.settle(b'.');
//! assert_eq!(grid.to_string(), "...\nRR.\nGRG\n");
//! ```

mod backend;
mod bits;
mod geometry;
mod grid;
mod regions;
pub mod text;
mod words;

pub use backend::Backend;
pub use bits::set_bits;
pub use geometry::{Direction, Pos, around};
pub use grid::Grid;
pub use regions::{Flood, Regions, Run};
pub use words::counted;
