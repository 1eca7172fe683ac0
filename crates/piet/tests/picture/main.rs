//! Reading and writing pictures.

mod formats;
mod fuzz;
mod gif_frames;
mod near_grid;
mod support;
