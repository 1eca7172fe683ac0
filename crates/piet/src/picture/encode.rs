//! Writing a picture in each format.

use std::collections::HashMap;

use image::codecs::bmp::BmpEncoder;

use super::{EncodeError, Picture, PictureFormat, ascii};
use crate::CodelColor;

impl Picture {
    /// A file of the picture, with `scale` pixels along each codel's side. ascii-piet has no scale.
    /// Codels that were off the palette keep their own colours.
    pub fn encode(&self, format: PictureFormat, scale: usize) -> Result<Vec<u8>, EncodeError> {
        let side =
            |codels: usize| u32::try_from(codels.checked_mul(scale)?).ok().filter(|&side| side > 0);
        let size = side(self.width()).zip(side(self.height()));
        let size = size.filter(|(width, height)| width.checked_mul(*height).is_some());
        let (width, height) = size.ok_or(EncodeError::Size)?;
        match format {
            PictureFormat::AsciiPiet if self.strays.is_empty() => Ok(ascii::write(self)),
            PictureFormat::AsciiPiet => Err(EncodeError::Strays),
            PictureFormat::Png => {
                write_png(&self.pixels(scale), width, height).map_err(|_| EncodeError::Size)
            }
            PictureFormat::Gif => write_gif(&self.pixels(scale), width, height),
            PictureFormat::Bmp => {
                write_bmp(&self.pixels(scale), width, height).map_err(|_| EncodeError::Size)
            }
            PictureFormat::Ppm => {
                let header = format!("P6\n{width} {height}\n255\n");
                Ok([header.as_bytes(), self.pixels(scale).as_flattened()].concat())
            }
        }
    }

    fn pixels(&self, scale: usize) -> Vec<[u8; 3]> {
        let palette = CodelColor::ALL.map(CodelColor::rgb);
        let mut codels: Vec<_> =
            self.codels.cells().iter().map(|&code| palette[usize::from(code)]).collect();
        let size = self.codel_size as u32;
        for run in self.strays.runs.iter().filter(|run| run.row % size == 0) {
            let row = &mut codels[(run.row / size) as usize * self.width()..];
            row[run.start.div_ceil(size) as usize..run.end.div_ceil(size) as usize].fill(run.rgb);
        }
        let mut pixels = Vec::with_capacity(codels.len() * scale * scale);
        for row in codels.chunks_exact(self.width()) {
            let start = pixels.len();
            pixels.extend(row.iter().flat_map(|&rgb| std::iter::repeat_n(rgb, scale)));
            (1..scale).for_each(|_| pixels.extend_from_within(start..start + row.len() * scale));
        }
        pixels
    }
}

fn write_png(pixels: &[[u8; 3]], width: u32, height: u32) -> Result<Vec<u8>, png::EncodingError> {
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, width, height);
    encoder.set_color(png::ColorType::Rgb);
    encoder.write_header()?.write_image_data(pixels.as_flattened())?;
    Ok(file)
}

fn write_bmp(pixels: &[[u8; 3]], width: u32, height: u32) -> image::ImageResult<Vec<u8>> {
    let mut file = Vec::new();
    BmpEncoder::new(&mut file).encode(
        pixels.as_flattened(),
        width,
        height,
        image::ExtendedColorType::Rgb8,
    )?;
    Ok(file)
}

fn write_gif(pixels: &[[u8; 3]], width: u32, height: u32) -> Result<Vec<u8>, EncodeError> {
    let (Ok(width), Ok(height)) = (u16::try_from(width), u16::try_from(height)) else {
        return Err(EncodeError::Size);
    };
    let (mut palette, mut index_of, mut indices) = (Vec::new(), HashMap::new(), Vec::new());
    for run in pixels.chunk_by(PartialEq::eq) {
        let index = *index_of.entry(run[0]).or_insert_with(|| {
            palette.push(run[0]);
            palette.len() - 1
        });
        indices.resize(
            indices.len() + run.len(),
            u8::try_from(index).map_err(|_| EncodeError::Strays)?,
        );
    }
    let write = || {
        let mut encoder = gif::Encoder::new(Vec::new(), width, height, palette.as_flattened())?;
        encoder.write_frame(&gif::Frame::from_indexed_pixels(width, height, indices, None))?;
        encoder.into_inner()
    };
    write().map_err(|_| EncodeError::Size)
}
