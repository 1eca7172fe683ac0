//! A field as its rows from the top, joined by `/`.

use std::{array, fmt};

use fearless_simd::{dispatch, prelude::*, u8x16, u16x8};
use gridfall_grid::Backend;

use crate::{Cell, Field};

/// The length of a row and the `/` after it.
const STRIDE: usize = Field::WIDTH + 1;

/// A byte's bit in each of the three planes, 16 bits apart. A fourth bit marks a byte that is not a
/// cell.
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
    /// Reads the exact text form, at the speed that batches need. [`str::parse`] reads many more
    /// forms, and says what is wrong.
    pub fn from_ascii(text: &[u8]) -> Option<Self> {
        let (upper_rows, last_row) = text.as_chunks::<STRIDE>();
        if upper_rows.len() >= Self::HEIGHT || last_row.len() != Self::WIDTH {
            return None;
        }
        let (mut columns, mut is_joined) = ([0_u64; Self::WIDTH], true);
        let mut push_row = |row: &[u8]| {
            columns = array::from_fn(|x| 2 * columns[x] + SPREAD[usize::from(row[x])]);
        };
        for row in upper_rows {
            push_row(row);
            is_joined &= row[Self::WIDTH] == b'/';
        }
        push_row(last_row);
        let lane =
            |n: usize, x: usize| columns.get(x).map_or(0, |column| (column >> (16 * n)) as u16);
        if !is_joined {
            None
        } else if (0..Self::WIDTH).all(|x| lane(3, x) == 0) {
            Some(Self { planes: array::from_fn(|n| array::from_fn(|x| lane(n, x))) })
        } else {
            read_with_obstacles(text)
        }
    }

    /// The text form with all 13 rows, without allocating.
    pub fn to_ascii(&self) -> [u8; Self::HEIGHT * STRIDE - 1] {
        if self.has_obstacles() {
            return write_with_obstacles(self);
        }
        dispatch!(Backend::current().level(), simd => write(simd, self))
    }
}

#[cold]
fn read_with_obstacles(text: &[u8]) -> Option<Field> {
    let rows: Vec<_> = text.chunks(STRIDE).map(|row| &row[..Field::WIDTH]).collect();
    Field::from_letters(&rows.concat())
}

#[cold]
fn write_with_obstacles(field: &Field) -> [u8; Field::HEIGHT * STRIDE - 1] {
    array::from_fn(|n| match n % STRIDE {
        Field::WIDTH => b'/',
        column => field.letter(column, Field::HEIGHT - 1 - n / STRIDE),
    })
}

/// Each byte of a plane is half a column, so one pass writes two rows, 8 levels apart.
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
