//! The earlier names of renamed items, which keep released programs compiling.

#[deprecated = "renamed to `EncodeError`"]
#[doc(hidden)]
pub use super::EncodeError as CannotHold;
#[deprecated = "renamed to `PictureFormat`"]
#[doc(hidden)]
pub use super::PictureFormat as Format;
#[deprecated = "renamed to `UnknownColor`"]
#[doc(hidden)]
pub use super::UnknownColor as UnknownColour;

/// The earlier name of [`LoadOptions`](super::LoadOptions).
#[deprecated = "renamed to `LoadOptions`"]
pub type Options = super::LoadOptions;

/// The earlier name of [`OffPaletteColor`](super::OffPaletteColor).
#[deprecated = "renamed to `OffPaletteColor`"]
pub type Stray = super::OffPaletteColor;

/// The earlier name of [`OffPalettePixels`](super::OffPalettePixels).
#[deprecated = "renamed to `OffPalettePixels`"]
pub type Strays = super::OffPalettePixels;
