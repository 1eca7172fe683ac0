//! The tools' different numberings of the cells.

use std::fmt;

use serde::Serialize;

use crate::share::{ISHIKAWA_DIGITS, NEXUS_DIGITS, PUYOP_DIGITS};
use crate::text::symbols::LETTERS;

/// What the digits of a field stand for. In each code, 0 is an empty cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum DigitCode {
    /// Puyo Nexus, rensim and puyoai: 1 garbage, 2 wall, 3 iron, and 4 to 8 `RBYGP`.
    Nexus,
    /// puyop.com: 1 to 5 `RGBYP`, 6 garbage, 7 hard garbage, 8 iron and 9 wall.
    Puyop,
    /// ishikawapuyo.net: 1 to 5 `RGBYP`, 6 garbage, 7 wall, 8 iron and 9 hard garbage.
    Ishikawa,
}

impl DigitCode {
    /// Every code.
    pub const ALL: &[Self] = &[Self::Nexus, Self::Puyop, Self::Ishikawa];

    /// `nexus`, `puyop` or `ishikawa`.
    pub const fn name(self) -> &'static str {
        ["nexus", "puyop", "ishikawa"][self as usize]
    }

    /// The letter that an ASCII digit stands for, if this code uses the digit.
    pub(super) fn letter(self, digit: u8) -> Option<u8> {
        let digits = [NEXUS_DIGITS, PUYOP_DIGITS, ISHIKAWA_DIGITS][self as usize];
        digits.iter().position(|&known| known == digit).map(|index| LETTERS.as_bytes()[index])
    }
}

impl fmt::Display for DigitCode {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}
