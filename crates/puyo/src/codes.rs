//! A field as a table of small numbers, for array libraries and neural networks.

use std::array;

use crate::field::Plane;
use crate::{Cell, Field};

impl Field {
    /// The rows from the top, with each cell as its index in [`Cell::ALL`]. Obstacles read as they
    /// do in [`Field::get`].
    ///
    /// ```
    /// let field: gridfall_puyo::Field = "RGBYPO".parse()?;
    /// assert_eq!(field.to_codes()[12], [1, 2, 3, 4, 5, 6]);
    /// assert_eq!(gridfall_puyo::Field::from_codes(&field.to_codes()), Some(field));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[inline]
    pub fn to_codes(&self) -> [[u8; Self::WIDTH]; Self::HEIGHT] {
        let [low, middle, high] = self.planes;
        let mut rows = [[0; Self::WIDTH]; Self::HEIGHT];
        for (level, row) in rows.iter_mut().rev().enumerate() {
            // All eight lanes are computed, so that the compiler uses one vector for a row.
            let mut codes = [0; 8];
            for (x, code) in codes.iter_mut().enumerate() {
                let bit = |plane: Plane| plane[x] >> level & 1;
                *code = (bit(low) | bit(middle) << 1 | bit(high) << 2) as u8;
            }
            row.copy_from_slice(&codes[..Self::WIDTH]);
        }
        rows
    }

    /// The reverse of [`Field::to_codes`]. `None` if a number is not an index in [`Cell::ALL`].
    #[inline]
    pub fn from_codes(rows: &[[u8; Self::WIDTH]; Self::HEIGHT]) -> Option<Self> {
        let mut field = Self::EMPTY;
        for row in rows {
            let codes: Plane = array::from_fn(|x| row.get(x).map_or(0, |&code| code.into()));
            for (n, plane) in field.planes.iter_mut().enumerate() {
                *plane = array::from_fn(|x| plane[x] << 1 | codes[x] >> n & 1);
            }
        }
        let all_bits = rows.as_flattened().iter().fold(0, |bits, code| bits | code);
        (usize::from(all_bits) < Cell::ALL.len()).then_some(field)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_code_in_every_cell_agrees_with_set() {
        for (column, level) in (0..Field::WIDTH).flat_map(|x| (0..13).map(move |y| (x, y))) {
            let mut codes = Field::EMPTY.to_codes();
            for (code, cell) in (0..).zip(Cell::ALL) {
                let mut field = Field::EMPTY;
                field.set(column, level, cell);
                codes[12 - level][column] = code;
                assert_eq!(field.to_codes(), codes);
                assert_eq!(Field::from_codes(&codes), Some(field));
            }
            codes[12 - level][column] = 8;
            assert_eq!(Field::from_codes(&codes), None);
        }
    }
}
