//! Reducing a frame to the 256 colours that GIF allows.
//!
//! The commonest colours are kept exactly, and the rest, which are only the smoothed edges of
//! shapes, become the nearest of those. A general-purpose quantiser would shift colours from frame
//! to frame, and in Piet a shifted colour means another command.

use std::cmp::Reverse;
use std::collections::BTreeMap;

pub type Rgb = [u8; 3];

/// The palette index that is reserved for transparent pixels.
pub const TRANSPARENT: u8 = u8::MAX;

pub struct IndexedPixels {
    /// Red, green and blue for each of 256 indices.
    pub palette: Vec<u8>,
    pub indices: Vec<u8>,
}

/// Chooses a palette for `pixels`, in which `None` is transparent.
pub fn quantize(pixels: &[Option<Rgb>]) -> IndexedPixels {
    // Runs of one colour are long, so each is looked up once.
    let runs = || pixels.chunk_by(PartialEq::eq).map(|run| (run[0], run.len()));
    let mut counts = BTreeMap::<Rgb, usize>::new();
    for (color, length) in runs() {
        if let Some(color) = color {
            *counts.entry(color).or_default() += length;
        }
    }
    let mut palette: Vec<_> = counts.keys().copied().collect();
    palette.sort_by_cached_key(|color| Reverse(counts[color]));
    palette.resize(usize::from(TRANSPARENT), Rgb::default());

    let index_of: BTreeMap<_, _> =
        counts.into_keys().map(|color| (color, nearest_index(&palette, color))).collect();
    let mut indices = Vec::with_capacity(pixels.len());
    for (color, length) in runs() {
        indices.resize(indices.len() + length, color.map_or(TRANSPARENT, |color| index_of[&color]));
    }
    palette.push(Rgb::default());
    IndexedPixels { palette: palette.into_flattened(), indices }
}

fn nearest_index(palette: &[Rgb], color: Rgb) -> u8 {
    let distance = |other: &Rgb| -> u32 {
        other.iter().zip(color).map(|(&a, b)| u32::from(a.abs_diff(b)).pow(2)).sum()
    };
    (0..TRANSPARENT)
        .zip(palette)
        .min_by_key(|(_, other)| distance(other))
        .map_or(0, |(index, _)| index)
}
