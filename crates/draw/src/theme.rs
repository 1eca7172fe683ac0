//! What the symbols of each world look like.

use gridfall_meteor::{GROUND, METEOR};
use gridfall_piet::walk::BLACK;

use crate::colour::{Colour, FAINT, INK, PANEL};

/// The symbol of an empty cell, in the worlds that have them.
pub const EMPTY: u8 = b'.';
/// In the sky, a cell where the meteor began.
pub const WAKE: u8 = b':';

/// Neighbours in the alphabet are far apart in hue.
const LETTERS: [u32; 26] = [
    0xf28b82, 0x7fb7f5, 0xf7d468, 0x7fd1a0, 0xc39bf0, 0xf7a963, 0x6fd3dd, 0xf29ac8, 0xb9d96b,
    0x9aa3f5, 0xd9b48f, 0x5fbfae, 0xc7cedb, 0xe8645a, 0x4f97e8, 0xfbe6a2, 0x46b87a, 0xa06ee0,
    0xf08a35, 0x35b0c4, 0xe36aab, 0x8fb83c, 0x7480ea, 0xb88a5c, 0xb5ebdc, 0x929cb0,
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Theme {
    /// The judge's Piet: a block for each area of one letter.
    Letters,
    /// Real Piet: each colour is its character in ascii-piet.
    Codels,
    /// Puyos, each a letter.
    Puyos,
    /// Meteor, ground and air.
    Sky,
}

/// The shape that tells a colour of puyo from the others without its colour.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Emblem {
    Disc,
    Square,
    Triangle,
    Star,
    Diamond,
    Letter(char),
    Garbage,
    HardGarbage,
}

impl Theme {
    pub fn colour(self, symbol: u8) -> Colour {
        match (self, symbol) {
            (Self::Letters, BLACK) => INK,
            (Self::Codels, _) => {
                let colour = gridfall_piet::Colour::from_letter(symbol);
                colour.map_or(PANEL, |colour| Colour::opaque(colour.rgb()))
            }
            (Self::Puyos, EMPTY) => PANEL,
            (Self::Puyos, b'R') => Colour::hex(0xf5525f),
            (Self::Puyos, b'G') => Colour::hex(0x45cc6e),
            (Self::Puyos, b'B') => Colour::hex(0x4b93ff),
            (Self::Puyos, b'Y') => Colour::hex(0xffcf3d),
            (Self::Puyos, b'P') => Colour::hex(0xb96ef5),
            (Self::Puyos, b'O' | b'H') => FAINT,
            (Self::Letters | Self::Puyos, b'A'..=b'Z') => {
                Colour::hex(LETTERS[usize::from(symbol - b'A')])
            }
            (Self::Sky, METEOR) => Colour::hex(0xff8a3d),
            (Self::Sky, GROUND) => Colour::hex(0x4f8f7b),
            (Self::Sky, WAKE) => Colour::hex(0x3d3050),
            (Self::Sky, EMPTY) => Colour::hex(0x1a2140),
            _ => PANEL,
        }
    }
}

impl Emblem {
    pub fn of(symbol: u8) -> Self {
        match symbol {
            b'R' => Self::Disc,
            b'G' => Self::Square,
            b'B' => Self::Triangle,
            b'Y' => Self::Star,
            b'P' => Self::Diamond,
            b'O' => Self::Garbage,
            b'H' => Self::HardGarbage,
            letter => Self::Letter(letter.into()),
        }
    }

    pub fn glyph(self) -> char {
        match self {
            Self::Disc => '●',
            Self::Square => '■',
            Self::Triangle => '▲',
            Self::Star => '★',
            Self::Diamond => '◆',
            Self::Garbage => '○',
            Self::HardGarbage => '□',
            Self::Letter(letter) => letter,
        }
    }
}
