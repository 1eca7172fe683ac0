//! Choosing the format of a drawing, and encoding it.

use std::path::Path;

use gridfall_grid::{Diagnostic, Severity, ToDiagnostic, serialize_as_diagnostic};

use crate::animation::Animation;

const EXTENSIONS: &str = if cfg!(feature = "raster") { ".png, .svg or .gif" } else { ".svg" };

/// A file format for a drawing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum DrawingFormat {
    /// The animation's [still](Animation::still), as SVG.
    Svg,
    /// The animation's [still](Animation::still), as PNG.
    #[cfg(feature = "raster")]
    Png,
    /// The whole animation, as a GIF that loops.
    #[cfg(feature = "raster")]
    Gif,
}

/// A file name whose extension names no [`DrawingFormat`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the name must end in {EXTENSIONS}")]
#[non_exhaustive]
pub struct UnknownExtension;

impl DrawingFormat {
    /// The format that the extension of `path` names, in upper or lower case.
    pub fn from_path(path: impl AsRef<Path>) -> Result<Self, UnknownExtension> {
        let extension = path.as_ref().extension().unwrap_or_default().to_ascii_lowercase();
        match extension.to_str() {
            Some("svg") => Ok(Self::Svg),
            #[cfg(feature = "raster")]
            Some("png") => Ok(Self::Png),
            #[cfg(feature = "raster")]
            Some("gif") => Ok(Self::Gif),
            _ => Err(UnknownExtension),
        }
    }

    /// The contents of a file that shows `animation` in this format.
    pub fn encode(self, animation: &dyn Animation) -> Vec<u8> {
        match self {
            Self::Svg => animation.still().to_svg().into_bytes(),
            #[cfg(feature = "raster")]
            Self::Png => animation.still().to_png(),
            #[cfg(feature = "raster")]
            Self::Gif => super::gif::to_gif(animation),
        }
    }
}

impl ToDiagnostic for UnknownExtension {
    fn to_diagnostic(&self) -> Diagnostic {
        Diagnostic::new(Severity::Error, "unknown-extension", self)
    }
}

serialize_as_diagnostic!(UnknownExtension);
