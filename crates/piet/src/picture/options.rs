//! How a file is read.

use std::num::NonZeroUsize;

use crate::codel_size::CodelSize;

/// How a file is read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct LoadOptions {
    /// The pixels along a codel's side. By default, the largest size that fits the picture exactly.
    /// [`LoadOptions::with_codel_size`] also takes fractional and unequal sizes.
    pub codel_size: Option<NonZeroUsize>,
    /// What a colour outside Piet's twenty counts as.
    pub unknown_colour: UnknownColor,
    /// Whether a fully transparent pixel counts as white, instead of as the colour stored under it.
    pub transparent_as_white: bool,
    /// The most pixels that a picture may have.
    pub max_pixels: u32,
    /// A fractional or unequal size, which `codel_size` cannot express.
    fractional_codel_size: Option<CodelSize>,
}

/// What a colour outside Piet's twenty counts as.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum UnknownColor {
    /// White, as the specification suggests.
    #[default]
    White,
    /// Black.
    Black,
    /// The closest of the twenty.
    Nearest,
    /// The picture is refused.
    Error,
}

impl LoadOptions {
    /// Sets the codel size, or with `None` lets it be found.
    ///
    /// The size need not divide the picture. The codels are then aligned with the places where the
    /// colour changes, a border is removed, and each codel takes the colour of most of its pixels.
    pub fn with_codel_size(self, size: Option<CodelSize>) -> Self {
        let codel_size = size.and_then(CodelSize::as_whole).and_then(NonZeroUsize::new);
        Self { codel_size, fractional_codel_size: size.filter(|_| codel_size.is_none()), ..self }
    }

    pub(super) fn given_codel_size(&self) -> Option<CodelSize> {
        self.codel_size.map(CodelSize::from).or(self.fractional_codel_size)
    }
}

impl Default for LoadOptions {
    fn default() -> Self {
        Self {
            codel_size: None,
            unknown_colour: UnknownColor::White,
            transparent_as_white: false,
            max_pixels: 300_000_000,
            fractional_codel_size: None,
        }
    }
}
