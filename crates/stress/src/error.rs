//! The reasons why there is no verdict.

use std::ffi::OsString;
use std::io;
use std::path::PathBuf;

use crate::format::LocatedError;

pub(crate) type Result<T> = std::result::Result<T, StressError>;

/// Why a solution could not be judged, or a program could not be built or run.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message documents its variant")]
pub enum StressError {
    #[error("cannot start {}: {cause}", .command.display())]
    CannotStart { command: OsString, cause: io::Error },
    #[error("cannot read {}: {cause}", .path.display())]
    Read { path: PathBuf, cause: io::Error },
    #[error("cannot write temporary files in {}: {cause}", .folder.display())]
    Scratch { folder: PathBuf, cause: io::Error },
    #[error("cannot tell the language of {}: the known extensions are {known}", .path.display())]
    UnknownLanguage { path: PathBuf, known: String },
    #[error("there is no language called `{name}`: the languages are {known}")]
    UnknownLanguageName { name: String, known: String },
    #[error("`{tool}` was not found: install {install}")]
    MissingCompiler { tool: String, install: String },
    #[error("{} does not compile:\n{message}", .path.display())]
    Compile { path: PathBuf, message: String },
    /// The table of languages has an error.
    #[error("{0}")]
    Config(String),
    #[error("{name} is not a valid input: {reason}")]
    InvalidInput { name: String, reason: String },
    /// One of the problem's own programs failed, on `input` if it was given one.
    #[error("the {role} is broken: {reason}")]
    Helper { role: &'static str, reason: String, input: Option<Vec<u8>> },
    /// The problem's format cannot be met.
    #[error("the format, {0}")]
    Format(LocatedError),
    #[error(
        "no output could be compared: the reference answered no input in time, or there is none"
    )]
    NothingCompared,
    #[error("the problem has no inputs")]
    NoCases,
    #[error("the test was interrupted")]
    Interrupted,
    #[error("cannot run a program: {0}")]
    Io(#[from] io::Error),
}
