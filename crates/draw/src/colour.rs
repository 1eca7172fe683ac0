//! ColorSupport, and those that all pictures share.

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Colour {
    pub rgb: [u8; 3],
    pub alpha: u8,
}

pub const PAGE: Colour = Colour::hex(0x12141c);
pub const PANEL: Colour = Colour::hex(0x1d212e);
pub const INK: Colour = Colour::hex(0x0a0b10);
pub const WHITE: Colour = Colour::hex(0xffffff);
pub const TEXT: Colour = Colour::hex(0xe9ebf2);
pub const FAINT: Colour = Colour::hex(0x9199b0);
pub const GOLD: Colour = Colour::hex(0xffd447);
pub const ALARM: Colour = Colour::hex(0xff3355);

impl Colour {
    pub const fn hex(rgb: u32) -> Self {
        let [_, red, green, blue] = rgb.to_be_bytes();
        Self::opaque([red, green, blue])
    }

    pub const fn opaque(rgb: [u8; 3]) -> Self {
        Self { rgb, alpha: u8::MAX }
    }

    pub const fn faded(self, opacity: f32) -> Self {
        Self { alpha: (opacity * 255.0) as u8, ..self }
    }

    /// This colour with a `share` of `other` stirred in.
    pub fn mixed(self, other: Self, share: f32) -> Self {
        let mix = |i: usize| self.rgb[i] as f32 * (1.0 - share) + other.rgb[i] as f32 * share;
        Self { rgb: [0, 1, 2].map(|i| mix(i) as u8), ..self }
    }

    /// A colour for text that can be read on this one.
    pub fn contrast(self) -> Self {
        let [red, green, blue] = self.rgb.map(u32::from);
        if 3 * red + 6 * green + blue > 1100 { INK } else { TEXT }
    }
}
