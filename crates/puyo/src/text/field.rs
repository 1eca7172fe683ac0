//! A field as its rows from the top, joined by `/`.

use std::{array, fmt};

use fearless_simd::{dispatch, prelude::*, u8x16, u16x8};
use gridfall_grid::text::ReadErrorKind;
use gridfall_grid::{Backend, pluralize};

use super::{SyntaxResult, is_blank, pieces, syntax_error};
use crate::{Cell, Field};

pub(super) const CELLS: &str = "R, G, B, Y, P, O (garbage), H (hard garbage) or .";

/// A row and the `/` after it.
const STRIDE: usize = Field::WIDTH + 1;

/// A byte's bit in each of the three planes, 16 bits apart. A fourth flags what is no cell.
static SPREAD: [u64; 256] = {
    let (mut spread, mut byte) = ([1 << 48; 256], 0);
    while byte < spread.len() {
        if let Some(cell) = Cell::from_letter(byte as u8) {
            let code = cell.code() as u64;
            spread[byte] = code & 1 | (code & 2) << 15 | (code & 4) << 30;
        }
        byte += 1;
    }
    spread
};

impl Field {
    /// Reads the text form with nothing around it, at the speed that batches need.
    /// [`str::parse`] forgives more, and says what is wrong.
    pub fn from_ascii(text: &[u8]) -> Option<Self> {
        let (upper_rows, last_row) = text.as_chunks::<STRIDE>();
        if upper_rows.len() >= Self::HEIGHT || last_row.len() != Self::WIDTH {
            return None;
        }
        let (mut columns, mut is_joined) = ([0_u64; Self::WIDTH], true);
        let mut stack = |row: &[u8]| {
            columns = array::from_fn(|x| 2 * columns[x] + SPREAD[usize::from(row[x])]);
        };
        for row in upper_rows {
            stack(row);
            is_joined &= row[Self::WIDTH] == b'/';
        }
        stack(last_row);
        let lane =
            |n: usize, x: usize| columns.get(x).map_or(0, |column| (column >> (16 * n)) as u16);
        let is_clean = is_joined && (0..Self::WIDTH).all(|x| lane(3, x) == 0);
        is_clean.then(|| Self { planes: array::from_fn(|n| array::from_fn(|x| lane(n, x))) })
    }

    /// The text form with all 13 rows, without allocating.
    pub fn to_ascii(&self) -> [u8; Self::HEIGHT * STRIDE - 1] {
        dispatch!(Backend::current().level(), simd => write(simd, self))
    }
}

/// Each byte of a plane is half a column, so one pass spells two rows: a level, and 8 above it.
#[inline(always)]
fn write<S: Simd>(simd: S, field: &Field) -> [u8; Field::HEIGHT * STRIDE - 1] {
    let letters = u8x16::load_array(simd, array::from_fn(|code| Cell::LETTERS[code % 8]));
    let by_row = u8x16::load_array(simd, array::from_fn(|n| (n % 8 * 2 + n / 8) as u8));
    let [low, middle, high] = field.planes;
    let bits = |plane, level| (u16x8::load_array(simd, plane) >> level) & 0x0101;
    let mut text = [b'/'; _];
    for level in 0..8 {
        let codes = bits(low, level) | bits(middle, level) << 1 | bits(high, level) << 2;
        let rows = letters
            .swizzle_dyn_within_blocks(codes.bitcast::<u8x16<S>>())
            .swizzle_dyn_within_blocks(by_row);
        for (row, level) in
            rows.as_slice().chunks(8).zip((level as usize..Field::HEIGHT).step_by(8))
        {
            text[(Field::HEIGHT - 1 - level) * STRIDE..][..Field::WIDTH]
                .copy_from_slice(&row[..Field::WIDTH]);
        }
    }
    text
}

/// Empty rows at the top are left out, but one row is always kept. `{:#}` keeps all 13.
impl fmt::Display for Field {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let text = self.to_ascii();
        let text = str::from_utf8(&text).map_err(|_| fmt::Error)?;
        f.pad(if f.alternate() { text } else { text.trim_start_matches("....../") })
    }
}

pub(super) fn read(text: &str) -> SyntaxResult<'_, Field> {
    if text.is_empty() {
        return Err(syntax_error(text, "there is no field: an empty one is written ......"));
    }
    let rows = text.strip_suffix('/').unwrap_or(text).split('/');
    let height = rows.clone().count();
    let mut field = Field::EMPTY;
    for (row, level) in rows.zip((0..height).rev()) {
        let cells = read_row(row.trim_matches(is_blank))?;
        if height > Field::HEIGHT {
            return Err(syntax_error(text, too_tall(height)));
        }
        cells.into_iter().enumerate().for_each(|(x, cell)| field.set(x, level, cell));
    }
    Ok(field)
}

fn read_row(row: &str) -> SyntaxResult<'_, Vec<Cell>> {
    let cell = |(found, piece)| {
        let cell = u8::try_from(found).ok().and_then(Cell::from_letter);
        cell.ok_or_else(|| {
            syntax_error(piece, ReadErrorKind::UnknownCell { found, allowed: CELLS })
        })
    };
    let cells: Vec<_> = pieces(row).map(cell).collect::<Result<_, _>>()?;
    if cells.len() != Field::WIDTH {
        return Err(syntax_error(&row[cells.len().min(Field::WIDTH)..], wrong_width(cells.len())));
    }
    Ok(cells)
}

pub(super) fn wrong_width(width: usize) -> String {
    format!("this row has {}, but a field is 6 wide", pluralize(width, "cell"))
}

pub(super) fn too_tall(height: usize) -> String {
    format!("this field has {height} rows, but the most is 13")
}
