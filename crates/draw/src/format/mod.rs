//! The formats that a picture can be written in.

#[cfg(feature = "raster")]
pub mod gif;
#[cfg(feature = "raster")]
mod raster;
mod svg;
pub mod terminal;

/// A PNG file of `rgb`, which is three bytes a pixel.
fn encode_png(width: usize, height: usize, rgb: &[u8]) -> Vec<u8> {
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, width as u32, height as u32);
    encoder.set_color(png::ColorType::Rgb);
    let written = encoder.write_header().and_then(|mut writer| writer.write_image_data(rgb));
    written.expect("the pixels fill the picture, and memory takes any write");
    file
}
