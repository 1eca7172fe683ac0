//! Reading fields and games in the forms that people paste.
//!
//! Every form goes through the same stages:
//!
//! 1. [`file`] sorts the lines of a text into rows, titles, labelled parts and whole games.
//! 2. [`row`] removes the walls, quotes and row numbers from a line, and looks its symbols up in the
//!    table of [`symbols`](crate::text::symbols).
//! 3. [`resolve`] decides what digits and round emoji mean, which depends on the whole field.

mod digits;
mod error;
mod file;
mod line;
mod parts;
mod reader;
mod resolve;
mod row;

pub use self::digits::DigitCode;
pub use self::error::{AmbiguousField, FieldChoice, GameReadError};
pub use self::parts::{GamePart, GameParts, PartError};
pub use self::reader::GameReader;
