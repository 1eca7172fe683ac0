//! `gridfall piet convert`

use std::num::NonZeroUsize;
use std::path::PathBuf;

use gridfall_piet::Picture;
use gridfall_piet::picture::{EncodeError, PictureFormat};

use super::program::Program;
use crate::error::{CliError, CliResult};
use crate::output;

const EXAMPLES: &str = "\
Examples:
  gridfall piet convert hello.txt hello.png --scale 10
  gridfall piet convert shifted.png clean.png --unknown-color nearest";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[command(flatten)]
    program: Program,
    /// The file to write: .png, .gif, .bmp, .ppm, or .txt for ascii-piet
    out: PathBuf,
    /// The pixels along a codel's side
    #[arg(long, value_name = "N", default_value = "1")]
    scale: NonZeroUsize,
}

impl Args {
    pub fn run(self) -> CliResult {
        let format = self.format()?;
        let scale = if format == PictureFormat::AsciiPiet { 1 } else { self.scale.get() };
        let picture = self.program.load()?;
        let sides = [picture.width(), scale, picture.height(), scale];
        if sides.into_iter().fold(1, usize::saturating_mul) > self.program.max_pixels as usize {
            let limit = self.program.max_pixels;
            return Err(CliError::usage(format!(
                "at that scale the picture would pass the limit of {limit} pixels: --max-pixels raises it"
            )));
        }
        let file = self.encode(&picture, format, scale);
        crate::output_file::write(
            &self.out,
            &file.map_err(|error| CliError::usage(format!("{}: {error}", self.out.display())))?,
        )?;
        if scale != self.scale.get() {
            output::note("ascii-piet has one character a codel, so it is not scaled");
        } else if format != PictureFormat::AsciiPiet && picture.has_ambiguous_codel_size() {
            output::warn(format_args!(
                "its codels look larger than they are: run it with --codel-size {scale}"
            ));
        }
        Ok(())
    }

    fn format(&self) -> CliResult<PictureFormat> {
        match self.out.extension().unwrap_or_default().to_ascii_lowercase().to_str() {
            Some("png") => Ok(PictureFormat::Png),
            Some("gif") => Ok(PictureFormat::Gif),
            Some("bmp") => Ok(PictureFormat::Bmp),
            Some("ppm") => Ok(PictureFormat::Ppm),
            Some("txt") => Ok(PictureFormat::AsciiPiet),
            _ => Err(CliError::usage(format!(
                "{} must end in .png, .gif, .bmp, .ppm or .txt",
                self.out.display()
            ))),
        }
    }

    /// Colours off the palette are kept, unless the user has said what they are or there is no room.
    fn encode(
        &self,
        picture: &Picture,
        format: PictureFormat,
        scale: usize,
    ) -> Result<Vec<u8>, EncodeError> {
        if !self.program.settles_strays() {
            match picture.encode(format, scale) {
                Err(error @ EncodeError::Strays) => {
                    output::warn(format_args!(
                        "{error}, so they are written as white: {}",
                        picture.off_palette()
                    ));
                }
                encoded => return encoded,
            }
        }
        picture.without_off_palette().encode(format, scale)
    }
}
