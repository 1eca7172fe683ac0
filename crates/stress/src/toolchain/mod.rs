//! Turning a source file or a command into a [`Program`].

mod build;
mod cache;
mod case_server;
mod command_line;
mod java;
mod language;
mod program;
mod recipe;
mod source;
mod user;
mod windows_stack;

pub use build::{BuildOptions, Toolchain};
pub use program::{Invocation, Program};
pub(crate) use source::Source;
