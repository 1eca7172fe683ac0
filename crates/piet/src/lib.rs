//! The Piet language, and the contest problem that is its movement alone.
//!
//! ```
//! use gridfall_piet::{Machine, Picture, Settings};
//!
//! // In ascii-piet: push 2, duplicate, multiply, and print the number.
//! let picture = Picture::load(b"lldama", &Default::default())?;
//! let mut output = Vec::new();
//! Machine::new(&picture, Settings::default(), &b""[..], &mut output).run(4)?;
//! assert_eq!(output, b"4");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! - [`Picture`] is a program, read from or written to any [`picture::Format`].
//! - [`Machine`] runs it, at full speed or a [`Step`] at a time.
//! - [`check`] finds its faults without running it.
//! - [`walk`] is the judge's problem, on the same blocks and moves.

mod blocks;
pub mod check;
mod colour;
mod command;
mod graph;
mod heading;
mod machine;
pub mod picture;
#[doc(hidden)]
pub mod trace;
pub mod walk;

pub use blocks::{Attempt, Attempts};
pub use colour::Colour;
pub use command::Command;
pub use heading::{Heading, Side};
pub use machine::{Dialect, Encoding, Ending, Machine, RunError, Settings, Stack, Step};
pub use picture::Picture;
