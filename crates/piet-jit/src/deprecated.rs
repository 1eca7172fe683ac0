//! The earlier names of renamed items, which keep released programs compiling.

/// The earlier name of [`JitUnavailable`](crate::JitUnavailable).
#[deprecated = "renamed to `JitUnavailable`"]
pub type Unavailable = crate::error::JitUnavailable;
