//! `--render` and `--watch`, which every simulation takes.

use std::io::{self, IsTerminal};
use std::path::PathBuf;

use clap::builder::{PathBufValueParser, TypedValueParser};
use gridfall_draw::Animation;

use crate::error::{CliError, CliResult};
use crate::{output_file, watch};

// The flags that ask for a picture.
#[derive(clap::Args, Clone)]
pub struct RenderArgs {
    /// Draw it too: .png or .svg for a still, .gif for an animation
    #[arg(long, value_name = "FILE", value_parser = PathBufValueParser::new().try_map(Target::new))]
    render: Option<Target>,
    /// Watch it in the terminal, with pause, step, back and speed
    #[arg(long)]
    watch: bool,
}

#[derive(Clone)]
struct Target {
    path: PathBuf,
    encode: fn(&dyn Animation) -> Vec<u8>,
}

impl RenderArgs {
    /// Whether a picture is asked for. Fails if it could not be shown.
    pub fn is_wanted(&self) -> CliResult<bool> {
        if self.watch && !io::stderr().is_terminal() {
            return Err(CliError::usage(
                "--watch needs a terminal on standard error: without one, use --render FILE.gif",
            ));
        }
        if let Some(target) = &self.render {
            output_file::check(&target.path)?;
        }
        Ok(self.render.is_some() || self.watch)
    }

    /// Renders and plays a animation as the flags ask. If they ask for neither, it is never made.
    pub fn show<F: Animation>(&self, animation: impl FnOnce() -> F) -> CliResult {
        if self.is_wanted()? { self.show_film(&animation()) } else { Ok(()) }
    }

    fn show_film(&self, animation: &dyn Animation) -> CliResult {
        if let Some(Target { path, encode }) = &self.render {
            output_file::write(path, &encode(animation))?;
        }
        if self.watch {
            let failure = |error| CliError::usage(format!("cannot use the terminal: {error}"));
            watch::play(animation).map_err(failure)?;
        }
        Ok(())
    }
}

impl Target {
    /// Finds what is wrong with `path` now, and not after a long run.
    fn new(path: PathBuf) -> Result<Self, String> {
        let extension = path.extension().unwrap_or_default().to_ascii_lowercase();
        let encode: fn(&dyn Animation) -> Vec<u8> = match extension.to_str() {
            Some("png") => |animation| animation.still().to_png(),
            Some("svg") => |animation| animation.still().to_svg().into_bytes(),
            Some("gif") => gridfall_draw::to_gif,
            _ => return Err("the name must end in .png, .svg or .gif".into()),
        };
        match path.parent().filter(|folder| !folder.as_os_str().is_empty()) {
            Some(folder) if !folder.is_dir() => {
                Err(format!("there is no folder {}", folder.display()))
            }
            _ => Ok(Self { path, encode }),
        }
    }
}
