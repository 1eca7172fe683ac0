//! Problems that users describe with a format, with helper programs, or with a folder of both.

mod cases;
mod compiled;
mod folder;
mod helpers;
mod output;
mod reference;
mod shrink;
mod sources;
mod text;
mod text_shrink;

pub use self::compiled::CompiledProblem;
pub use self::sources::{ProblemSources, StoredCase};
