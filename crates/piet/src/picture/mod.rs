//! Programs as pictures, and the files that hold them.
//!
//! ```
//! use gridfall_piet::picture::{PictureFormat, LoadOptions, Picture};
//!
//! let picture = Picture::load(b"lldDlldddTllddtF", &LoadOptions::default())?;
//! let enlarged = Picture::load(&picture.encode(PictureFormat::Png, 10)?, &LoadOptions::default())?;
//! assert_eq!((enlarged.width(), enlarged.height(), enlarged.codel_size()), (6, 3, 10));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod ascii;
mod canvas;
mod decode;
mod deprecated;
mod encode;
mod error;
mod format;
mod off_palette;
mod ppm;

use std::num::NonZeroUsize;
use std::sync::Arc;

use gridfall_grid::{Grid, Pos};

#[allow(deprecated, reason = "released programs use these names")]
pub use self::deprecated::{CannotHold, Format, Options, Stray, Strays, UnknownColour};
pub use self::error::{EncodeError, LoadError};
pub use self::format::PictureFormat;
pub use self::off_palette::{OffPaletteColor, OffPalettePixels};
use crate::CodelColor;

/// A Piet program: a rectangle of codels. Cloning it copies none of them.
#[derive(Clone, Debug)]
pub struct Picture {
    pub(crate) codels: Arc<Grid>,
    codel_size: usize,
    strays: Arc<OffPalettePixels>,
}

/// What a colour outside Piet's twenty counts as.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum UnknownColor {
    /// White, as the language suggests.
    #[default]
    White,
    /// Black.
    Black,
    /// The closest of the twenty.
    Nearest,
    /// The picture is refused.
    Error,
}

/// How a file is read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct LoadOptions {
    /// The pixels along a codel's side. By default, the largest size that the picture allows.
    pub codel_size: Option<NonZeroUsize>,
    /// What other colours count as.
    pub unknown_colour: UnknownColor,
    /// The most pixels that a picture may have.
    pub max_pixels: u32,
}

impl Default for LoadOptions {
    fn default() -> Self {
        Self { codel_size: None, unknown_colour: UnknownColor::White, max_pixels: 300_000_000 }
    }
}

impl Picture {
    /// Reads a file of any [`PictureFormat`], which is told by its content.
    pub fn load(file: &[u8], options: &LoadOptions) -> Result<Self, LoadError> {
        decode::any(file, options)
    }

    /// The picture of these codels.
    pub fn new(codels: &Grid<CodelColor>) -> Self {
        Self { codels: codels.map(|colour| colour.0).into(), codel_size: 1, strays: Arc::default() }
    }

    /// The codels in a row.
    pub fn width(&self) -> usize {
        self.codels.width()
    }

    /// The codels in a column.
    pub fn height(&self) -> usize {
        self.codels.height()
    }

    /// What the codel at `pos` counts as.
    ///
    /// # Panics
    /// If that is outside the picture.
    pub fn color(&self, pos: Pos) -> CodelColor {
        CodelColor(self.codels[pos])
    }

    /// The pixels along a codel's side in the file.
    pub fn codel_size(&self) -> usize {
        self.codel_size
    }

    /// Whether an image of it would be taken to have larger codels than it has.
    pub fn has_ambiguous_codel_size(&self) -> bool {
        canvas::largest_codel(&self.codels) > 1
    }

    /// The file's pixels that are off the palette.
    pub fn off_palette(&self) -> &OffPalettePixels {
        &self.strays
    }

    /// The same program, with each stray pixel painted in the colour that it counts as.
    pub fn without_off_palette(&self) -> Self {
        Self { strays: Arc::default(), ..self.clone() }
    }
}
