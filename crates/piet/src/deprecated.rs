//! The earlier names of renamed items, which keep released programs compiling.
//!
//! An enum's earlier name is a re-export, because variants cannot be imported through a type alias.

use std::io::{Read, Write};

use gridfall_grid::Pos;

#[deprecated = "renamed to `RunStatus`"]
#[doc(hidden)]
pub use crate::RunStatus as Ending;
use crate::picture::{OffPaletteColor, OffPalettePixels};
use crate::{CodelColor, Machine, Picture, RunError, RunStatus, RunStep};

/// The earlier name of [`CodelColor`].
#[deprecated = "renamed to `CodelColor`"]
pub type Colour = CodelColor;

/// The earlier name of [`RunSettings`](crate::RunSettings).
#[deprecated = "renamed to `RunSettings`"]
pub type Settings = crate::RunSettings;

/// The earlier name of [`RunStep`].
#[deprecated = "renamed to `RunStep`"]
pub type Step = RunStep;

impl<R: Read, W: Write> Machine<R, W> {
    /// The earlier name of [`Machine::run_observed`].
    #[deprecated = "renamed to `run_observed`"]
    pub fn follow(
        &mut self,
        last: u64,
        observer: impl FnMut(&RunStep, &Self) -> Result<(), RunError>,
    ) -> Result<RunStatus, RunError> {
        self.run_observed(last, observer)
    }
}

impl Picture {
    /// The earlier name of [`Picture::color`].
    #[deprecated = "renamed to `color`"]
    pub fn colour(&self, pos: Pos) -> CodelColor {
        self.color(pos)
    }

    /// The earlier name of [`Picture::has_ambiguous_codel_size`].
    #[deprecated = "renamed to `has_ambiguous_codel_size`"]
    pub fn looks_enlarged(&self) -> bool {
        self.has_ambiguous_codel_size()
    }

    /// The earlier name of [`Picture::off_palette`].
    #[deprecated = "renamed to `off_palette`"]
    pub fn strays(&self) -> &OffPalettePixels {
        self.off_palette()
    }

    /// The earlier name of [`Picture::without_off_palette`].
    #[deprecated = "renamed to `without_off_palette`"]
    pub fn without_strays(&self) -> Self {
        self.without_off_palette()
    }
}

impl OffPalettePixels {
    /// The earlier name of [`OffPalettePixels::colors`].
    #[deprecated = "renamed to `colors`"]
    pub fn colours(&self) -> Vec<OffPaletteColor> {
        self.colors()
    }

    /// The earlier name of [`OffPalettePixels::are_near_palette`].
    #[deprecated = "renamed to `are_near_palette`"]
    pub fn look_shifted(&self) -> bool {
        self.are_near_palette()
    }
}
