//! Pixels whose colours are off the palette.

use std::collections::HashMap;
use std::fmt;

use gridfall_grid::{Pos, pluralize};

use super::error::hex;
use crate::CodelColor;

/// A picture's pixels that have none of Piet's colours. It displays as a summary for the user.
#[derive(Clone, Debug, Default)]
pub struct OffPalettePixels {
    /// In reading order.
    pub(super) runs: Vec<Run>,
}

/// Equal pixels in a row.
#[derive(Clone, Copy, Debug)]
pub(super) struct Run {
    pub row: u32,
    pub start: u32,
    pub end: u32,
    pub rgb: [u8; 3],
}

/// One colour that is off the palette.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct OffPaletteColor {
    /// Its red, green and blue.
    pub rgb: [u8; 3],
    /// How many pixels have it.
    pub pixels: usize,
    /// The first of them.
    pub first: Pos,
}

impl OffPalettePixels {
    /// Whether every pixel has one of Piet's colours.
    pub fn is_empty(&self) -> bool {
        self.runs.is_empty()
    }

    /// The colours, in the order in which they first appear.
    pub fn colors(&self) -> Vec<OffPaletteColor> {
        let (mut colours, mut index_of) = (Vec::new(), HashMap::new());
        for &Run { row, start, end, rgb } in &self.runs {
            let index = *index_of.entry(rgb).or_insert(colours.len());
            if index == colours.len() {
                colours.push(OffPaletteColor {
                    rgb,
                    pixels: 0,
                    first: Pos::new(row as usize, start as usize),
                });
            }
            colours[index].pixels += (end - start) as usize;
        }
        colours
    }

    /// Whether most of them are so close to Piet's colours that they were surely meant as those.
    pub fn are_near_palette(&self) -> bool {
        const CLOSE: u8 = 32;
        const SAMPLES: usize = 10_000;
        let is_close = |rgb| {
            CodelColor::nearest(rgb).rgb().iter().zip(rgb).all(|(a, b)| a.abs_diff(b) <= CLOSE)
        };
        let vote =
            |run: &Run| i64::from(run.end - run.start) * if is_close(run.rgb) { 1 } else { -1 };
        self.runs.iter().step_by(self.runs.len() / SAMPLES + 1).map(vote).sum::<i64>() > 0
    }

    pub(super) fn add(&mut self, Pos { row, col }: Pos, rgb: [u8; 3]) {
        let (row, col) = (row as u32, col as u32);
        match self.runs.last_mut() {
            Some(run) if (run.row, run.end, run.rgb) == (row, col, rgb) => run.end += 1,
            _ => self.runs.push(Run { row, start: col, end: col + 1, rgb }),
        }
    }
}

impl OffPaletteColor {
    /// The colour as `#RRGGBB`.
    pub fn hex(&self) -> String {
        hex(self.rgb)
    }
}

impl fmt::Display for OffPalettePixels {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let colours = self.colors();
        let pixels = pluralize(colours.iter().map(|colour| colour.pixels).sum(), "pixel");
        write!(f, "{pixels} in {} off the palette", pluralize(colours.len(), "colour"))?;
        colours
            .first()
            .map_or(Ok(()), |stray| write!(f, ", first {} at {}", stray.hex(), stray.first))
    }
}
