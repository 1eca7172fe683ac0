//! The colour type, and the colours that all drawings share.

/// A colour with an opacity. The channels are not premultiplied.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Rgba {
    pub rgb: [u8; 3],
    pub alpha: u8,
}

pub const PAGE_BACKGROUND: Rgba = Rgba::hex(0x12141c);
pub const BOARD_BACKGROUND: Rgba = Rgba::hex(0x1d212e);
pub const NEAR_BLACK: Rgba = Rgba::hex(0x0a0b10);
pub const NEAR_WHITE: Rgba = Rgba::hex(0xe9ebf2);
pub const WHITE: Rgba = Rgba::hex(0xffffff);
pub const GRAY: Rgba = Rgba::hex(0x9199b0);
pub const GOLD: Rgba = Rgba::hex(0xffd447);
pub const RED: Rgba = Rgba::hex(0xff3355);

impl Rgba {
    /// The opaque colour `0xRRGGBB`.
    pub const fn hex(rgb: u32) -> Self {
        let [_, red, green, blue] = rgb.to_be_bytes();
        Self::opaque([red, green, blue])
    }

    pub const fn opaque(rgb: [u8; 3]) -> Self {
        Self { rgb, alpha: u8::MAX }
    }

    /// This colour with an `opacity` from 0 to 1.
    pub const fn with_opacity(self, opacity: f32) -> Self {
        Self { alpha: (opacity * 255.0) as u8, ..self }
    }

    /// The colour that lies a `fraction` of the way from this one to `other`.
    pub fn blend(self, other: Self, fraction: f32) -> Self {
        let channel = |index: usize| {
            f32::from(self.rgb[index]) * (1.0 - fraction) + f32::from(other.rgb[index]) * fraction
        };
        Self { rgb: [0, 1, 2].map(|index| channel(index) as u8), ..self }
    }

    /// A dark or a light colour, whichever is legible on this one.
    pub fn text_color(self) -> Self {
        let [red, green, blue] = self.rgb.map(u32::from);
        let luma = (3 * red + 6 * green + blue) / 10;
        if luma > 110 { NEAR_BLACK } else { NEAR_WHITE }
    }
}
