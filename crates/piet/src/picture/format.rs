//! Telling formats apart by their content.

use gridfall_grid::text;

use super::LoadError;

/// A kind of file that holds a picture.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the names say it all")]
pub enum PictureFormat {
    Png,
    Gif,
    Bmp,
    Ppm,
    AsciiPiet,
}

impl PictureFormat {
    /// The format of a file that begins with `start`. Any unknown text counts as ascii-piet.
    pub fn of(start: &[u8]) -> Result<Self, LoadError> {
        let unsupported = |what| Err(LoadError::Unsupported(what));
        match start {
            [] => Err(LoadError::Empty),
            [0x89, b'P', b'N', b'G', ..] => Ok(Self::Png),
            [b'G', b'I', b'F', b'8', ..] => Ok(Self::Gif),
            // Both letters are also codels of ascii-piet, but text has no control characters.
            [b'B', b'M', rest @ ..] if rest.iter().take(8).any(|&byte| byte < b'\t') => {
                Ok(Self::Bmp)
            }
            [b'P', b'6', b' ' | b'\t' | b'\n' | b'\r' | b'#', ..] => Ok(Self::Ppm),
            [b'P', b'1' | b'2' | b'4' | b'5' | b'7', b' ' | b'\n' | b'\r', ..] => {
                unsupported("a PBM, PGM or PAM image")
            }
            [0xff, 0xd8, 0xff, ..] => Err(LoadError::Jpeg),
            [b'R', b'I', b'F', b'F', _, _, _, _, b'W', b'E', b'B', b'P', ..] => {
                unsupported("a WebP image")
            }
            [b'I', b'I', 42, 0, ..] | [b'M', b'M', 0, 42, ..] => unsupported("a TIFF image"),
            [_, _, _, _, b'f', b't', b'y', b'p', ..] => unsupported("an AVIF or HEIC image"),
            _ => Self::of_text(start),
        }
    }

    fn of_text(start: &[u8]) -> Result<Self, LoadError> {
        let blanks = start.iter().take_while(|byte| !byte.is_ascii_graphic()).count();
        let text = text::decode(&start[..start.len().min(blanks + 256)]);
        let opening = text.trim_start().chars().take(9).collect::<String>().to_lowercase();
        if ["<!doctype", "<html", "<?xml", "<svg"].iter().any(|tag| opening.starts_with(tag)) {
            return Err(LoadError::Unsupported("a web page or an SVG drawing"));
        }
        match opening.as_bytes() {
            [b'p', b'3', b' ' | b'\t' | b'\n' | b'#', ..] => Ok(Self::Ppm),
            _ => Ok(Self::AsciiPiet),
        }
    }
}
