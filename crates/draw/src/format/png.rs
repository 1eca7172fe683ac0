//! PNG encoding, for a still and for the bitmaps inside an SVG file.

use gridfall_grid::Grid;

/// A PNG file of the given red, green and blue values.
pub fn encode(pixels: &Grid<[u8; 3]>) -> Vec<u8> {
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, pixels.width() as u32, pixels.height() as u32);
    encoder.set_color(png::ColorType::Rgb);
    encoder
        .write_header()
        .and_then(|mut writer| writer.write_image_data(pixels.cells().as_flattened()))
        .expect("the pixels fill the image, and writing to a Vec cannot fail");
    file
}
