//! BMP.

use image::ImageDecoder;
use image::codecs::bmp::BmpDecoder;

use super::buffers::{Source, check_length, zeroed};
use crate::picture::error::LoadError;
use crate::picture::options::LoadOptions;
use crate::picture::pixels::{PixelSink, Pixels};

pub(super) fn decode(file: &mut dyn Source, options: &LoadOptions) -> Result<Pixels, LoadError> {
    let damaged = |error| LoadError::damaged("BMP", error);
    let file_length = file.length()?;
    let decoder = BmpDecoder::new(file).map_err(damaged)?;
    let (width, height) = (decoder.dimensions().0 as usize, decoder.dimensions().1 as usize);
    let mut sink = PixelSink::new(width, height, options)?;
    let channels = usize::from(decoder.color_type().channel_count());
    let bytes = (width * height).saturating_mul(channels);
    check_length("BMP", bytes, file_length)?;
    let mut image = zeroed(bytes)?;
    decoder.read_image(&mut image).map_err(damaged)?;
    image.chunks_exact(width * channels).try_for_each(|row| sink.push_samples(row, channels))?;
    sink.finish()
}
