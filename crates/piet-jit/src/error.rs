//! Why the JIT cannot be used.

/// Native code cannot be generated or run on this system.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("native code cannot be run here: {0}")]
pub struct JitUnavailable(String);

impl JitUnavailable {
    pub(crate) fn because(cause: impl ToString) -> Self {
        Self(cause.to_string())
    }
}
