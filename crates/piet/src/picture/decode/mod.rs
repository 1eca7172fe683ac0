//! One decoder for each format. Colours are taken raw, with no gamma or colour profile.

mod ascii;
mod bmp;
mod buffers;
mod gif;
mod png;
mod ppm;
mod tiff;
mod webp;

use self::buffers::Source;
use super::error::LoadError;
use super::format::PictureFormat;
use super::options::LoadOptions;
use super::pixels::Pixels;

pub(super) fn decode(
    format: PictureFormat,
    file: &mut dyn Source,
    options: &LoadOptions,
) -> Result<Pixels, LoadError> {
    match format {
        PictureFormat::Png => png::decode(file, options),
        PictureFormat::Gif => gif::decode(file, options),
        PictureFormat::Bmp => bmp::decode(file, options),
        PictureFormat::Ppm | PictureFormat::PlainPpm => ppm::decode(file, options),
        PictureFormat::WebP => webp::decode(file, options),
        PictureFormat::Tiff => tiff::decode(file, options),
        PictureFormat::AsciiPiet => ascii::decode(file, options),
    }
}
