//! The size classes of generated inputs.

/// How large a generated input is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Size {
    /// Small enough to solve by hand.
    Small,
    /// In between, or long and thin.
    Medium,
    /// The most that the statement allows.
    Max,
}
