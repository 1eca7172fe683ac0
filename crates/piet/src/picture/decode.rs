//! Reading each format. Colours are taken raw, without alpha.

use std::io::Cursor;

use gridfall_grid::text;
use image::ImageDecoder;
use image::codecs::bmp::BmpDecoder;
use png::{BitDepth, ColorType};

use super::canvas::{Canvas, Palette};
use super::{LoadError, LoadOptions, Picture, PictureFormat, ascii, ppm};

pub(super) fn any(file: &[u8], options: &LoadOptions) -> Result<Picture, LoadError> {
    match PictureFormat::of(file)? {
        PictureFormat::Png => read_png(file, options),
        PictureFormat::Gif => read_gif(file, options),
        PictureFormat::Bmp => read_bmp(file, options),
        PictureFormat::Ppm if file.starts_with(b"P6") => ppm::read_binary(file, options),
        PictureFormat::Ppm => ppm::read_plain(&text::decode(file), options),
        PictureFormat::AsciiPiet => ascii::read(&text::decode(file), options),
    }
}

/// Room for a whole image. Neither LZW nor deflate can make more of a byte than `DENSEST`, so a
/// file that is too short for its size is refused first.
fn frame(format: &'static str, bytes: usize, file: &[u8]) -> Result<Vec<u8>, LoadError> {
    const DENSEST: usize = 4096;
    if bytes / DENSEST > file.len() {
        return Err(LoadError::damaged(format, "it is far too short for the size that it states"));
    }
    Vec::<u8>::new().try_reserve_exact(bytes).map_err(|_| LoadError::OutOfMemory)?;
    Ok(vec![0; bytes])
}

fn read_png(file: &[u8], options: &LoadOptions) -> Result<Picture, LoadError> {
    let damaged = |error| LoadError::damaged("PNG", error);
    let mut decoder = png::Decoder::new(Cursor::new(file));
    decoder.set_ignore_text_chunk(true);
    decoder.set_ignore_iccp_chunk(true);
    let (width, height) = decoder.read_header_info().map_err(damaged)?.size();
    let (width, height) = (width as usize, height as usize);
    let mut canvas = Canvas::new(width, height, options)?;
    let mut reader = decoder.read_info().map_err(damaged)?;

    let png::Info { color_type, bit_depth, interlaced, ref palette, .. } = *reader.info();
    let bits = (bit_depth as usize).min(8);
    let palette = match (color_type, palette) {
        (ColorType::Indexed, Some(palette)) => Palette::new(palette.as_chunks().0.iter().copied()),
        (ColorType::Indexed, None) => return Err(LoadError::damaged("PNG", "it has no palette")),
        _ => Palette::new((0..=255).step_by(255 / ((1 << bits) - 1)).map(|grey| [grey; 3])),
    };
    let mut push = |row: &[u8]| match (color_type.samples(), bit_depth) {
        (1, BitDepth::Eight) => canvas.push_indexed(row, &palette),
        (1, BitDepth::Sixteen) | (2, BitDepth::Eight) => canvas.push(row, |&[grey, _]| [grey; 3]),
        (1, _) => canvas.push_indexed(&unpack(row, bits), &palette),
        (2, _) => canvas.push(row, |&[grey, _, _, _]| [grey; 3]),
        (3, BitDepth::Eight) => canvas.push(row, |&rgb| rgb),
        (3, _) => canvas.push(row, |&[r, _, g, _, b, _]| [r, g, b]),
        (_, BitDepth::Eight) => canvas.push(row, |&[r, g, b, _]| [r, g, b]),
        (_, _) => canvas.push(row, |&[r, _, g, _, b, _, _, _]| [r, g, b]),
    };
    if interlaced {
        let mut image = frame("PNG", reader.output_buffer_size().unwrap_or(usize::MAX), file)?;
        let line = reader.next_frame(&mut image).map_err(damaged)?.line_size;
        image.chunks_exact(line).try_for_each(push)?;
    } else {
        while let Some(row) = reader.next_row().map_err(damaged)? {
            push(row.data())?;
        }
    }
    canvas.finish()
}

/// A byte for each of the values of 1, 2 or 4 `bits` in `row`.
fn unpack(row: &[u8], bits: usize) -> Vec<u8> {
    let mut values = vec![0; row.len() * 8 / bits];
    for (values, &(mut byte)) in values.chunks_exact_mut(8 / bits).zip(row) {
        for value in values {
            (*value, byte) = (byte >> (8 - bits), byte << bits);
        }
    }
    values
}

/// The first frame, on the background colour if it is smaller than the image.
fn read_gif(file: &[u8], options: &LoadOptions) -> Result<Picture, LoadError> {
    let damaged = |error| LoadError::damaged("GIF", error);
    let mut decoder = gif::DecodeOptions::new().read_info(file).map_err(damaged)?;
    let first = decoder.next_frame_info().map_err(damaged)?;
    let first = first.ok_or_else(|| LoadError::damaged("GIF", "it has no frame"))?;
    let [left, top, columns, rows] =
        [first.left, first.top, first.width, first.height].map(usize::from);
    let width = usize::from(decoder.width()).max(left + columns);
    let height = usize::from(decoder.height()).max(top + rows);
    let mut canvas = Canvas::new(width, height, options)?;

    let palette = Palette::new(decoder.palette().map_err(damaged)?.as_chunks().0.iter().copied());
    let mut indices = frame("GIF", columns * rows, file)?;
    decoder.read_into_buffer(&mut indices).map_err(damaged)?;
    let mut frame_rows = indices.chunks_exact(columns.max(1));
    let (background, mut line) = (decoder.bg_color().unwrap_or(0) as u8, vec![0; width]);
    for row in 0..height {
        line.fill(background);
        if row >= top
            && let Some(inside) = frame_rows.next()
        {
            line[left..][..columns].copy_from_slice(inside);
        }
        canvas.push_indexed(&line, &palette)?;
    }
    canvas.finish()
}

fn read_bmp(file: &[u8], options: &LoadOptions) -> Result<Picture, LoadError> {
    let damaged = |error| LoadError::damaged("BMP", error);
    let decoder = BmpDecoder::new(Cursor::new(file)).map_err(damaged)?;
    let (width, height) = (decoder.dimensions().0 as usize, decoder.dimensions().1 as usize);
    let mut canvas = Canvas::new(width, height, options)?;
    let bytes = usize::from(decoder.color_type().bytes_per_pixel());
    let mut image = frame("BMP", (width * height).saturating_mul(bytes), file)?;
    decoder.read_image(&mut image).map_err(damaged)?;
    image.chunks_exact(width * bytes).try_for_each(|row| match bytes {
        3 => canvas.push(row, |&rgb| rgb),
        _ => canvas.push(row, |&[r, g, b, _]| [r, g, b]),
    })?;
    canvas.finish()
}
