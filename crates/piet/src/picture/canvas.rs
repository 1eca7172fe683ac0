//! Turns a decoder's rows into codels as they come, so that no whole image of pixels is kept.

use gridfall_grid::{Grid, Pos};

use super::{LoadError, LoadOptions, OffPalettePixels, Picture, UnknownColor};
use crate::CodelColor;

/// Stands for a pixel off the palette until its row is looked at again.
const STRAY: u8 = u8::MAX;

pub(super) struct Canvas<'a> {
    options: &'a LoadOptions,
    width: usize,
    height: usize,
    pixels: Vec<u8>,
    strays: OffPalettePixels,
}

/// An image's own table of colours.
pub(super) struct Palette {
    rgb: [[u8; 3]; 256],
    codes: [u8; 256],
}

impl Palette {
    /// Entries that are not given are black.
    pub fn new(entries: impl IntoIterator<Item = [u8; 3]>) -> Self {
        let mut rgb = [[0; 3]; 256];
        rgb.iter_mut().zip(entries).for_each(|(slot, entry)| *slot = entry);
        Self { rgb, codes: rgb.map(code) }
    }
}

#[inline(always)]
fn code(rgb: [u8; 3]) -> u8 {
    CodelColor::from_rgb(rgb).map_or(STRAY, |colour| colour.0)
}

impl<'a> Canvas<'a> {
    /// Refuses a size past the limit. Memory is taken only as rows arrive.
    pub fn new(width: usize, height: usize, options: &'a LoadOptions) -> Result<Self, LoadError> {
        match (width as u64).saturating_mul(height as u64) {
            0 => Err(LoadError::Unsupported("an image with no pixels")),
            pixels if pixels >= u64::from(u32::MAX) || pixels > u64::from(options.max_pixels) => {
                Err(LoadError::TooLarge { width, height, limit: options.max_pixels })
            }
            _ => Ok(Self {
                options,
                width,
                height,
                pixels: Vec::new(),
                strays: OffPalettePixels::default(),
            }),
        }
    }

    /// Adds a row of pixels that take `N` bytes each.
    pub fn push<const N: usize>(
        &mut self,
        row: &[u8],
        rgb: impl Fn(&[u8; N]) -> [u8; 3],
    ) -> Result<(), LoadError> {
        self.push_row(row, |pixel| code(rgb(pixel)), &rgb)
    }

    /// Adds a row of indices into `palette`.
    pub fn push_indexed(&mut self, row: &[u8], palette: &Palette) -> Result<(), LoadError> {
        self.push_row(
            row,
            |&[index]| palette.codes[usize::from(index)],
            |&[index]| palette.rgb[usize::from(index)],
        )
    }

    #[inline(always)]
    fn push_row<const N: usize>(
        &mut self,
        row: &[u8],
        code: impl Fn(&[u8; N]) -> u8,
        rgb: impl Fn(&[u8; N]) -> [u8; 3],
    ) -> Result<(), LoadError> {
        // Large programs are mostly background, which is quicker to recognise than to convert.
        const STRETCH: usize = 32;
        let (row, start) = (&row.as_chunks::<N>().0[..self.width], self.pixels.len());
        self.pixels.try_reserve(self.width).map_err(|_| LoadError::OutOfMemory)?;
        let (stretches, rest) = row.as_chunks::<STRETCH>();
        for stretch in stretches {
            let bytes = stretch.as_flattened();
            if bytes.iter().zip(&bytes[N..]).fold(0, |differences, (a, b)| differences | a ^ b) == 0
            {
                self.pixels.extend([code(&stretch[0]); STRETCH]);
            } else {
                self.pixels.extend(stretch.iter().map(&code));
            }
        }
        self.pixels.extend(rest.iter().map(&code));
        if self.pixels[start..].iter().fold(0, |most, &code| code.max(most)) == STRAY {
            self.settle_strays(start, |col| rgb(&row[col]))?;
        }
        Ok(())
    }

    fn settle_strays(
        &mut self,
        start: usize,
        rgb: impl Fn(usize) -> [u8; 3],
    ) -> Result<(), LoadError> {
        let row = start / self.width;
        self.strays.runs.try_reserve(self.width).map_err(|_| LoadError::OutOfMemory)?;
        for (col, code) in
            self.pixels[start..].iter_mut().enumerate().filter(|(_, code)| **code == STRAY)
        {
            let (pos, rgb) = (Pos::new(row, col), rgb(col));
            self.strays.add(pos, rgb);
            *code = match self.options.unknown_colour {
                UnknownColor::White => CodelColor::WHITE.0,
                UnknownColor::Black => CodelColor::BLACK.0,
                UnknownColor::Nearest => CodelColor::nearest(rgb).0,
                UnknownColor::Error => return Err(LoadError::UnknownColour { pos, rgb }),
            };
        }
        Ok(())
    }

    /// The picture, once all its rows have come.
    pub fn finish(self) -> Result<Picture, LoadError> {
        let Self { options, width, height, pixels, strays } = self;
        let pixels = Grid::from_cells(width, pixels).filter(|pixels| pixels.height() == height);
        let pixels = pixels.ok_or_else(|| LoadError::damaged("image", "rows are missing"))?;
        let size = options.codel_size.map_or_else(|| largest_codel(&pixels), usize::from);
        if width % size != 0 || height % size != 0 {
            return Err(LoadError::CodelSize { size, width, height });
        }
        let corner = |codel: Pos| pixels[Pos::new(codel.row * size, codel.col * size)];
        let codels =
            if size == 1 { pixels } else { Grid::from_fn(width / size, height / size, corner) };
        Ok(Picture { codels: codels.into(), codel_size: size, strays: strays.into() })
    }
}

/// The greatest common divisor of all runs in rows and columns, and so of the places they end at.
pub(super) fn largest_codel(pixels: &Grid) -> usize {
    let mut size = gcd(pixels.width(), pixels.height());
    for (index, row) in pixels.rows().enumerate() {
        if size == 1 {
            break;
        } else if index > 0 && row == pixels.row(index - 1) {
            continue;
        }
        let ends = (1..row.len()).filter(|&col| row[col] != row[col - 1]);
        size = ends.fold(gcd(size, index), gcd);
    }
    size
}

fn gcd(a: usize, b: usize) -> usize {
    if b == 0 { a } else { gcd(b, a % b) }
}
