//! Pictures of gridfall's simulations.
//!
//! A [`Film`] listens to one real run and gives a [`Scene`] for each of its moments. A scene says
//! what there is to see, and each format decides how that looks.
//!
//! ```
//! use gridfall_draw::{Film, film};
//! use gridfall_grid::Grid;
//!
//! let walk = film::walk(Grid::from_rows(["AAX", "XBX", "CCC"]).unwrap());
//! assert_eq!(walk.scene(1).caption, "Move 1: A to B");
//! assert!(walk.still().to_svg().starts_with("<svg"));
//! ```
//!
//! PNG and GIF need the feature `raster`.

mod board;
mod colour;
mod drawing;
pub mod film;
mod format;
mod paint;
mod scene;
mod theme;
mod view;

pub use board::Board;
pub use film::Film;
#[cfg(feature = "raster")]
pub use format::gif::to_gif;
pub use format::terminal::{Colours, Terminal};
pub use scene::{Fact, Scene};
