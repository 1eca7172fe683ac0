//! Why a picture cannot be read or written.

use gridfall_grid::Pos;
use gridfall_grid::text::ReadError;

/// Why a file is not a program.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message documents its variant")]
pub enum LoadError {
    #[error("the file is empty")]
    Empty,
    #[error(
        "this is a JPEG, whose compression shifts colours and so destroys a Piet program: \
         use the original PNG or GIF, or convert it to PNG and try --unknown-color nearest \
         with --codel-size"
    )]
    Jpeg,
    #[error("this is {0}, which is not supported: use a PNG, GIF, BMP or PPM image, or ascii-piet")]
    Unsupported(&'static str),
    #[error("this {format} file is damaged or cut short: {cause}")]
    Damaged { format: &'static str, cause: String },
    #[error(transparent)]
    Text(#[from] ReadError),
    #[error(
        "the picture has {width}×{height} pixels, and the limit is {limit}: --max-pixels raises it"
    )]
    TooLarge { width: usize, height: usize, limit: u32 },
    #[error("there is not enough memory for a picture this large")]
    OutOfMemory,
    #[error("codels of size {size} do not fit a picture of {width}×{height} pixels")]
    CodelSize { size: usize, width: usize, height: usize },
    #[error("the pixel at {pos} is {}, which is not one of Piet's colours", hex(*.rgb))]
    UnknownColour { pos: Pos, rgb: [u8; 3] },
}

impl LoadError {
    pub(super) fn damaged(format: &'static str, cause: impl ToString) -> Self {
        Self::Damaged { format, cause: cause.to_string() }
    }
}

/// Why a picture cannot be written in some format.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message documents its variant")]
pub enum EncodeError {
    #[error("the format has no room for the colours that are off the palette")]
    Strays,
    #[error("the format cannot hold a picture of that size")]
    Size,
}

pub(super) fn hex([red, green, blue]: [u8; 3]) -> String {
    format!("#{red:02X}{green:02X}{blue:02X}")
}
