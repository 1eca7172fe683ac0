//! Pictures of gridfall's simulations.
//!
//! A [`Animation`] listens to one real run and gives a [`Scene`] for each of its moments. A scene says
//! what there is to see, and each format decides how that looks.
//!
//! ```
//! use gridfall_draw::{Animation, animation};
//! use gridfall_grid::Grid;
//!
//! let walk = animation::walk(Grid::from_rows(["AAX", "XBX", "CCC"]).unwrap());
//! assert_eq!(walk.scene(1).caption, "Move 1: A to B");
//! assert!(walk.still().to_svg().starts_with("<svg"));
//! ```
//!
//! PNG and GIF need the feature `raster`.

pub mod animation;
mod board;
mod colour;
mod deprecated;
mod drawing;
mod format;
mod paint;
mod scene;
mod theme;
mod view;

pub use animation::Animation;
pub use board::BoardView;
#[allow(deprecated)]
pub use deprecated::*;
#[cfg(feature = "raster")]
pub use format::gif::to_gif;
pub use format::terminal::{ColorSupport, Terminal};
pub use scene::{Fact, Scene};
