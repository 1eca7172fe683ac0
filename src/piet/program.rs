//! The arguments that say which program is meant, and how to read it.

use std::num::NonZeroUsize;
use std::path::PathBuf;

use gridfall_piet::picture::{LoadError, LoadOptions, Picture, UnknownColor};

use crate::error::{CliError, CliResult};
use crate::input::{Input, read_error};
use crate::output;

#[derive(clap::Args)]
pub struct Program {
    /// A PNG, GIF, BMP or PPM image, or ascii-piet text
    program: PathBuf,
    /// The pixels along a codel's side [default: the largest that fits]
    #[arg(long, value_name = "N")]
    codel_size: Option<NonZeroUsize>,
    /// What a colour off the palette counts as [default: white, with a warning]
    #[arg(long, value_name = "COLOR")]
    unknown_color: Option<Unknown>,
    /// The most pixels that the picture may have
    #[arg(long, value_name = "N", default_value_t = LoadOptions::default().max_pixels)]
    pub max_pixels: u32,
}

#[derive(clap::ValueEnum, Clone, Copy)]
enum Unknown {
    White,
    Black,
    Nearest,
    Error,
}

impl Program {
    pub fn load(&self) -> CliResult<Picture> {
        /// Plain PPM is the roomiest format: three numbers of five digits, with their spaces.
        const BYTES_A_PIXEL: u64 = 20;
        let mut options = LoadOptions::default();
        (options.codel_size, options.max_pixels) = (self.codel_size, self.max_pixels);
        options.unknown_colour = match self.unknown_color {
            None | Some(Unknown::White) => UnknownColor::White,
            Some(Unknown::Black) => UnknownColor::Black,
            Some(Unknown::Nearest) => UnknownColor::Nearest,
            Some(Unknown::Error) => UnknownColor::Error,
        };
        let mut input = Input::open(Some(&self.program))?;
        let file = input.bytes(BYTES_A_PIXEL * u64::from(self.max_pixels) + (1 << 24))?;
        if looks_like_walk(&file) {
            output::warn(
                "this looks like the judge's grid of letters, which `gridfall piet walk` reads",
            );
        }
        Picture::load(&file, &options).map_err(|error| match error {
            LoadError::Text(error) => read_error(&input.name, error),
            error => CliError::usage(format!("{}: {error}", input.name)),
        })
    }

    /// Whether the user has said what colours off the palette count as.
    pub fn settles_strays(&self) -> bool {
        self.unknown_color.is_some()
    }

    pub fn warn_of_strays(&self, picture: &Picture) {
        if !self.settles_strays() && !picture.off_palette().is_empty() {
            output::warn(format_args!("{}. {}", picture.off_palette(), advice(picture)));
        }
    }
}

/// A size line above capitals is good ascii-piet too, but is hardly meant as it.
fn looks_like_walk(file: &[u8]) -> bool {
    let capitals = |byte: &u8| matches!(byte, b'A'..=b'Z' | b'0'..=b'9' | b' ' | b'\r' | b'\n');
    file.first().is_some_and(u8::is_ascii_digit) && file.iter().all(capitals)
}

/// What to do about a picture's colours that are off the palette.
pub fn advice(picture: &Picture) -> &'static str {
    if picture.off_palette().are_near_palette() {
        "They count as white, but look like Piet's colours shifted by an editor (a colour profile, \
         lossy saving or smooth scaling): try --unknown-color nearest"
    } else {
        "They count as white: --unknown-color changes that"
    }
}
