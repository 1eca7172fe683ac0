//! What the sites' formats have in common: cells in reading order, and digits in base 64.

use super::Writing;
use crate::text::{SyntaxError, SyntaxResult, pieces, syntax_error};
use crate::{Cell, Field};

const CELLS: usize = Field::WIDTH * Field::HEIGHT;

/// One character for each cell, and for kinds of puyo that Tsu does not have.
pub(super) struct Legend {
    /// In the order of [`Cell::ALL`].
    pub letters: &'static [u8; 8],
    pub foreign: &'static [(char, &'static str)],
}

impl Legend {
    pub fn cell<'a>(&self, (found, piece): (char, &'a str)) -> SyntaxResult<'a, Cell> {
        if let Some((_, name)) = self.foreign.iter().find(|&&(letter, _)| letter == found) {
            return Err(syntax_error(piece, format!("{name} are not supported")));
        }
        let code = self.letters.iter().position(|&letter| char::from(letter) == found);
        code.map(|code| Cell::ALL[code]).ok_or_else(|| stray(piece))
    }

    pub fn letter(&self, cell: Cell) -> char {
        char::from(self.letters[cell.code()])
    }

    /// Reads cells that end at the bottom right.
    pub fn read<'a>(&self, text: &'a str) -> SyntaxResult<'a, Field> {
        let cells: Vec<_> = pieces(text).map(|piece| self.cell(piece)).collect::<Result<_, _>>()?;
        align(text, &cells)
    }

    /// Writes the cells from the first that is not empty.
    pub fn write(&self, field: &Field) -> String {
        let cells = in_reading_order(field).into_iter().skip_while(|&cell| cell == Cell::Empty);
        cells.map(|cell| self.letter(cell)).collect()
    }
}

/// Base 64 as a site writes it: digits, small letters, capitals, and these two.
#[derive(Clone, Copy)]
pub(super) struct Digits(pub [char; 2]);

impl Digits {
    pub fn digit(self, value: usize) -> char {
        match value as u8 {
            value @ ..10 => char::from(b'0' + value),
            value @ 10..36 => char::from(b'a' + value - 10),
            value @ 36..62 => char::from(b'A' + value - 36),
            _ => self.0[value - 62],
        }
    }

    pub fn value(self, (found, piece): (char, &str)) -> SyntaxResult<'_, usize> {
        (0..64).find(|&value| self.digit(value) == found).ok_or_else(|| stray(piece))
    }

    /// The values of a step's two digits, and the text after them.
    pub fn step(self, text: &str) -> SyntaxResult<'_, ([usize; 2], &str)> {
        let mut values = pieces(text).map(|piece| self.value(piece));
        let mut next =
            || values.next().unwrap_or_else(|| Err(syntax_error(text, "this step is cut short")));
        Ok(([next()?, next()?], &text[2..]))
    }

    /// Reads two cells from each digit.
    pub fn unpack(self, text: &str) -> SyntaxResult<'_, Field> {
        let mut cells = Vec::new();
        for piece in pieces(text) {
            let value = self.value(piece)?;
            let two = [Cell::ALL[value / 8], Cell::ALL[value % 8]];
            if two.contains(&Cell::Hard) {
                return Err(syntax_error(
                    piece.1,
                    "this stands for a kind of cell that is not supported",
                ));
            }
            cells.extend(two);
        }
        align(text, &cells)
    }

    pub fn pack(self, field: &Field) -> Writing {
        if field.count(Cell::Hard) > 0 {
            return Err("hard garbage".into());
        }
        let cells = in_reading_order(field);
        let values = cells.chunks(2).map(|two| 8 * two[0].code() + two[1].code());
        Ok(values.skip_while(|&value| value == 0).map(|value| self.digit(value)).collect())
    }
}

pub(super) fn in_reading_order(field: &Field) -> [Cell; CELLS] {
    std::array::from_fn(|n| field.get(n % Field::WIDTH, Field::HEIGHT - 1 - n / Field::WIDTH))
}

/// The field whose last cells are `cells`, which were read from `text`.
pub(super) fn align<'a>(text: &'a str, cells: &[Cell]) -> SyntaxResult<'a, Field> {
    if cells.len() > CELLS {
        return Err(syntax_error(text, "this field has more than 13 rows"));
    }
    let mut field = Field::EMPTY;
    for (n, &cell) in cells.iter().rev().enumerate() {
        field.set(Field::WIDTH - 1 - n % Field::WIDTH, n / Field::WIDTH, cell);
    }
    Ok(field)
}

fn stray(piece: &str) -> SyntaxError<'_> {
    syntax_error(
        piece,
        format!("`{}` does not belong in this part of the link", piece.escape_debug()),
    )
}
