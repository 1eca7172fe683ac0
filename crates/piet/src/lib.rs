//! The Piet language, and the contest problem that is its movement alone.
//!
//! ```
//! use gridfall_piet::{Machine, Picture, RunSettings};
//!
//! // In ascii-piet: push 2, duplicate, multiply, and print the number.
//! let picture = Picture::load(b"lldama", &Default::default())?;
//! let mut output = Vec::new();
//! Machine::new(&picture, RunSettings::default(), &b""[..], &mut output).run(4)?;
//! assert_eq!(output, b"4");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! - [`Picture`] is a program, read from or written to any [`picture::PictureFormat`].
//! - [`Machine`] runs it, at full speed or a [`RunStep`] at a time.
//! - [`check`] finds its faults without running it.
//! - [`walk`] is the judge's problem, on the same blocks and moves.

mod blocks;
pub mod check;
mod color;
mod command;
mod deprecated;
mod graph;
mod heading;
mod machine;
pub mod picture;
#[doc(hidden)]
pub mod trace;
pub mod walk;

pub use blocks::{Attempt, Attempts};
pub use color::CodelColor;
pub use command::Command;
#[allow(deprecated, reason = "released programs use these names")]
pub use deprecated::{Colour, Ending, Settings, Step};
pub use heading::{Heading, Side};
pub use machine::{Dialect, Encoding, Machine, RunError, RunSettings, RunStatus, RunStep, Stack};
pub use picture::Picture;
