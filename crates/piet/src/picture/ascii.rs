//! ascii-piet: a character a codel, of which a clear bit 5 ends the row.

use std::num::NonZeroUsize;

use gridfall_grid::text::{Location, ReadErrorKind};

use super::canvas::{Canvas, Palette};
use super::{LoadError, LoadOptions, Picture};
use crate::CodelColor;

const GOES_ON: u8 = 1 << 5;

pub(super) fn read(text: &str, options: &LoadOptions) -> Result<Picture, LoadError> {
    // A code fence would be a black first row, which no program has.
    let is_fenced = text.trim_start_matches('\n').starts_with("```");
    let lines = (1..).zip(text.lines()).filter(|(_, line)| !(is_fenced && line.starts_with("```")));
    lines.clone().try_for_each(|(number, line)| check(number, line))?;

    let rows =
        lines.flat_map(|(_, line)| line.as_bytes().split_inclusive(|letter| letter & GOES_ON == 0));
    let width = rows.clone().map(<[u8]>::len).max().ok_or(LoadError::Empty)?;
    let options =
        LoadOptions { codel_size: options.codel_size.or(Some(NonZeroUsize::MIN)), ..*options };
    let mut canvas = Canvas::new(width, rows.clone().count(), &options)?;
    let colours =
        (0..=u8::MAX).map(|letter| CodelColor::from_letter(letter).unwrap_or(CodelColor::BLACK));
    let (palette, mut padded) = (Palette::new(colours.map(CodelColor::rgb)), vec![0; width]);
    for row in rows {
        padded[..row.len()].copy_from_slice(row);
        padded[row.len()..].fill(b' ');
        canvas.push_indexed(&padded, &palette)?;
    }
    canvas.finish()
}

fn check(number: usize, line: &str) -> Result<(), LoadError> {
    let is_codel = |c: char| u8::try_from(c).ok().and_then(CodelColor::from_letter).is_some();
    let Some((offset, found)) = line.char_indices().find(|&(_, c)| !is_codel(c)) else {
        return Ok(());
    };
    if found == char::REPLACEMENT_CHARACTER || found.is_control() && found != '\t' {
        return Err(LoadError::Unsupported("binary data of an unknown kind"));
    }
    let allowed = "ascii-piet's a-f, i-n and q-v for colours, a space for black and ? for white";
    Err(ReadErrorKind::UnknownCell { found, allowed }
        .at(Location::in_line(number, line, offset))
        .into())
}

pub(super) fn write(picture: &Picture) -> Vec<u8> {
    let letters = CodelColor::ALL.map(|colour| colour.letter() as u8);
    let mut text = Vec::with_capacity(picture.codels.cells().len());
    for row in picture.codels.rows() {
        text.extend(row.iter().map(|&code| letters[usize::from(code)]));
        if let Some(last) = text.last_mut() {
            *last = *last & !GOES_ON | 1 << 6;
        }
    }
    text
}
