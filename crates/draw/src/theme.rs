//! The colour and the shape of each symbol, for each kind of grid.

use gridfall_meteor::{AIR, GROUND, METEOR};
use gridfall_piet::CodelColor;
use gridfall_piet::walk::BLACK;
use gridfall_puyo::chain::EMPTY;

use crate::color::{BOARD_BACKGROUND, GRAY, NEAR_BLACK, Rgba};

/// In a sky, the symbol of a cell that the meteor filled at the start and has since left.
pub const VACATED: u8 = b':';

/// The colours of A to Z. Neighbours in the alphabet are far apart in hue.
const LETTER_COLORS: [u32; 26] = [
    0xf28b82, 0x7fb7f5, 0xf7d468, 0x7fd1a0, 0xc39bf0, 0xf7a963, 0x6fd3dd, 0xf29ac8, 0xb9d96b,
    0x9aa3f5, 0xd9b48f, 0x5fbfae, 0xc7cedb, 0xe8645a, 0x4f97e8, 0xfbe6a2, 0x46b87a, 0xa06ee0,
    0xf08a35, 0x35b0c4, 0xe36aab, 0x8fb83c, 0x7480ea, 0xb88a5c, 0xb5ebdc, 0x929cb0,
];

/// What the symbols of a grid mean.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Theme {
    /// The grid of a Piet walk: each letter is a colour, and `X` is black.
    Walk,
    /// A Piet picture: each symbol is a colour in ascii-piet.
    Codels,
    /// The field of a chain: each letter is a colour of puyo, except `O`, which is garbage.
    Chain,
    /// A Tsu field, which has further kinds of cell.
    Tsu,
    /// Meteor, ground and air.
    Sky,
}

/// The shape on a puyo, by which it can be recognised without seeing its colour.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PuyoShape {
    Disc,
    Square,
    Triangle,
    Star,
    Diamond,
    /// A colour beyond the game's five, which shows its letter.
    Letter(char),
    Garbage,
    HardGarbage,
    /// It falls, but never pops.
    Iron,
    /// It neither falls nor pops.
    Wall,
}

impl Theme {
    pub fn has_puyos(self) -> bool {
        matches!(self, Self::Chain | Self::Tsu)
    }

    pub fn color(self, symbol: u8) -> Rgba {
        match (self, symbol) {
            (Self::Walk, BLACK) => NEAR_BLACK,
            (Self::Walk, _) => letter_color(symbol),
            (Self::Codels, _) => CodelColor::from_letter(symbol)
                .map_or(BOARD_BACKGROUND, |color| Rgba::opaque(color.rgb())),
            (Self::Chain | Self::Tsu, EMPTY) => BOARD_BACKGROUND,
            (Self::Chain | Self::Tsu, _) => self.puyo_shape(symbol).color(),
            (Self::Sky, METEOR) => Rgba::hex(0xff8a3d),
            (Self::Sky, GROUND) => Rgba::hex(0x4f8f7b),
            (Self::Sky, VACATED) => Rgba::hex(0x3d3050),
            (Self::Sky, AIR) => Rgba::hex(0x1a2140),
            (Self::Sky, _) => BOARD_BACKGROUND,
        }
    }

    /// The shape of the puyo that `symbol` stands for.
    pub fn puyo_shape(self, symbol: u8) -> PuyoShape {
        match (self, symbol) {
            (_, b'R') => PuyoShape::Disc,
            (_, b'G') => PuyoShape::Square,
            (_, b'B') => PuyoShape::Triangle,
            (_, b'Y') => PuyoShape::Star,
            (_, b'P') => PuyoShape::Diamond,
            (_, b'O') => PuyoShape::Garbage,
            (Self::Tsu, b'H') => PuyoShape::HardGarbage,
            (Self::Tsu, b'I') => PuyoShape::Iron,
            (Self::Tsu, b'W') => PuyoShape::Wall,
            (_, letter) => PuyoShape::Letter(letter.into()),
        }
    }
}

impl PuyoShape {
    /// Whether puyos of this shape join into groups.
    pub fn is_color(self) -> bool {
        !matches!(self, Self::Garbage | Self::HardGarbage | Self::Iron | Self::Wall)
    }

    /// The character that shows this shape in a terminal.
    pub fn glyph(self) -> char {
        match self {
            Self::Disc => '●',
            Self::Square => '■',
            Self::Triangle => '▲',
            Self::Star => '★',
            Self::Diamond => '◆',
            Self::Letter(letter) => letter,
            Self::Garbage => '○',
            Self::HardGarbage => '□',
            Self::Iron => '×',
            Self::Wall => '#',
        }
    }

    fn color(self) -> Rgba {
        match self {
            Self::Disc => Rgba::hex(0xf5525f),
            Self::Square => Rgba::hex(0x45cc6e),
            Self::Triangle => Rgba::hex(0x4b93ff),
            Self::Star => Rgba::hex(0xffcf3d),
            Self::Diamond => Rgba::hex(0xb96ef5),
            Self::Letter(letter) => letter_color(letter as u8),
            Self::Garbage | Self::HardGarbage => GRAY,
            Self::Iron => Rgba::hex(0x626a80),
            Self::Wall => Rgba::hex(0x9c7a5b),
        }
    }
}

fn letter_color(symbol: u8) -> Rgba {
    match symbol {
        b'A'..=b'Z' => Rgba::hex(LETTER_COLORS[usize::from(symbol - b'A')]),
        _ => BOARD_BACKGROUND,
    }
}
