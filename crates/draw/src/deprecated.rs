//! The earlier names of renamed items, which keep released programs compiling.

use gridfall_piet::RunStep;

#[deprecated = "renamed to `Animation`"]
pub use crate::animation::Animation as Film;
use crate::animation::Recorder;
#[deprecated = "renamed to `ColorSupport`"]
pub use crate::format::terminal::ColorSupport as Colours;

/// The earlier name of [`BoardView`](crate::BoardView).
#[deprecated = "renamed to `BoardView`"]
pub type Board = crate::board::BoardView;

/// The earlier name of [`animation`](crate::animation).
#[deprecated = "renamed to `animation`"]
pub mod film {
    pub use crate::animation::{Animation as Film, Recorder, chain, comparison, fall, game, walk};
}

impl Recorder {
    /// The earlier name of [`Recorder::skip`].
    #[deprecated = "renamed to `skip`"]
    pub fn pass(&mut self, step: &RunStep) {
        self.skip(step);
    }
}
