//! Running one process tree under limits.

#[cfg_attr(unix, path = "child_unix.rs")]
#[cfg_attr(windows, path = "child_windows.rs")]
#[cfg_attr(not(any(unix, windows)), path = "child_unsupported.rs")]
mod child;
mod execution;
#[cfg(unix)]
#[cfg_attr(target_os = "linux", path = "sample_linux.rs")]
#[cfg_attr(not(target_os = "linux"), path = "sample_other.rs")]
mod sample;
mod scratch;
mod usage;

pub(crate) use child::Child;
pub use execution::Execution;
pub(crate) use execution::{abridge, execute};
pub(crate) use scratch::{Scratch, WorkFolder, WorkFolders};
