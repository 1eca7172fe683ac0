//! What a cell can hold.

use std::fmt;

/// The colour of a puyo that can form groups.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Color {
    /// `R`.
    Red,
    /// `G`.
    Green,
    /// `B`.
    Blue,
    /// `Y`.
    Yellow,
    /// `P`.
    Purple,
}

impl Color {
    /// All five, in the order `RGBYP`.
    pub const ALL: [Self; 5] = [Self::Red, Self::Green, Self::Blue, Self::Yellow, Self::Purple];

    /// The colour that `letter` stands for, in either case.
    pub const fn from_letter(letter: u8) -> Option<Self> {
        match Cell::from_letter(letter) {
            Some(Cell::Puyo(color)) => Some(color),
            _ => None,
        }
    }

    /// One of `RGBYP`.
    pub const fn letter(self) -> u8 {
        Cell::Puyo(self).letter()
    }

    pub(crate) const fn code(self) -> usize {
        self as usize + 1
    }
}

impl fmt::Display for Color {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        char::from(self.letter()).fmt(f)
    }
}

/// One cell of a [`Field`](crate::Field).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Cell {
    /// `.`.
    #[default]
    Empty,
    /// A coloured puyo.
    Puyo(Color),
    /// `O`. It is removed when a puyo beside it pops.
    Garbage,
    /// `H`. A pop on one side turns it into garbage, and pops on two or more remove it.
    Hard,
}

impl Cell {
    /// All eight, in the order of [`Cell::LETTERS`].
    pub const ALL: [Self; 8] = {
        let [r, g, b, y, p] = Color::ALL;
        use Cell::*;
        [Empty, Puyo(r), Puyo(g), Puyo(b), Puyo(y), Puyo(p), Garbage, Hard]
    };

    /// The letter of each kind of cell.
    pub const LETTERS: [u8; 8] = *b".RGBYPOH";

    /// The cell that `letter` stands for, in either case.
    pub const fn from_letter(letter: u8) -> Option<Self> {
        let mut code = 0;
        while code < Self::ALL.len() {
            if Self::LETTERS[code].eq_ignore_ascii_case(&letter) {
                return Some(Self::ALL[code]);
            }
            code += 1;
        }
        None
    }

    /// One of [`Cell::LETTERS`].
    pub const fn letter(self) -> u8 {
        Self::LETTERS[self.code()]
    }

    /// The cell's index in [`Cell::ALL`], which is also its three bits in a field's planes.
    pub(crate) const fn code(self) -> usize {
        match self {
            Self::Empty => 0,
            Self::Puyo(color) => color.code(),
            Self::Garbage => 6,
            Self::Hard => 7,
        }
    }
}

impl From<Color> for Cell {
    fn from(color: Color) -> Self {
        Self::Puyo(color)
    }
}
