//! Drops a rigid body onto terrain (Baekjoon 10703), at any size.
//!
//! All `X` cells fall as one body until one of them would enter `#` or leave the grid.
//!
//! ```
//! use gridfall_grid::Pos;
//! use gridfall_meteor::Sky;
//!
//! let text = "XX.\n\
//!             ...\n\
//!             ...\n\
//!             .##\n";
//! let sky = Sky::read(text.as_bytes()).unwrap().value;
//! let fall = sky.fall();
//! assert_eq!(fall.distance(), 2);
//! assert_eq!(fall.contacts().collect::<Vec<_>>(), [Pos::new(2, 1)]);
//! assert_eq!(fall.to_grid().to_string(), "...\n...\nXX.\n.##\n");
//! ```

mod arena;
mod bits;
mod cell;
mod distance;
mod explain;
mod fall;
mod planes;
mod sky;

pub use cell::{AIR, GROUND, METEOR};
pub use fall::Fall;
pub use sky::{FORMAT, Sky};
