//! Help for someone who paints a program: where it goes, and changes that keep what it does.
//!
//! ```
//! use gridfall_piet::edit::{Outline, add_end};
//! use gridfall_piet::{Picture, RunSettings};
//!
//! // Push 2 and print it. The pointer then turns back, and goes to and fro for ever.
//! let picture = Picture::load(b"lldu", &Default::default())?;
//! let settings = RunSettings::default();
//! assert!(!Outline::of(&picture, &settings).can_end);
//! let ended = add_end(&picture, &settings, b"")?;
//! assert!(Outline::of(&ended, &settings).can_end);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod end;
mod outline;
mod recolor;

pub use self::end::{AddEndError, add_end};
pub use self::outline::{BreakpointWarning, Outline, OutlineMove};
pub use self::recolor::{Recolored, recolor};
