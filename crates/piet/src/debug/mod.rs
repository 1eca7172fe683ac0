//! A run that can be paused, given input as it goes, and taken backwards.
//!
//! ```
//! use gridfall_piet::debug::{DebugGoal, Debugger, Pause};
//! use gridfall_piet::{Picture, RunSettings};
//!
//! // In ascii-piet: push 2, duplicate, multiply, and print the number.
//! let picture = Picture::load(b"lldama", &Default::default())?;
//! let mut debugger = Debugger::new(&picture, RunSettings::default());
//! debugger.set_goal(DebugGoal::Step(4));
//! assert_eq!(debugger.advance(u64::MAX), Some(Pause::Arrived));
//! assert_eq!(debugger.output(), b"4");
//! debugger.set_goal(DebugGoal::Step(2));
//! debugger.advance(u64::MAX);
//! assert_eq!(debugger.stack().summary(9), "2 2");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! A run depends only on its input. So going back is restoring a checkpoint, and running forwards
//! from it on the recorded input. The checkpoints take bounded memory however long the run is.

mod checkpoints;
mod debugger;
mod input;
mod markers;
mod timeline;

pub use self::debugger::{DebugGoal, Debugger, Pause};
