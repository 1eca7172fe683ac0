//! The earlier names of renamed items, which keep released programs compiling.

#[deprecated = "renamed to `WalkError`"]
#[doc(hidden)]
pub use super::WalkError as Error;
#[deprecated = "renamed to `WalkEvent`"]
#[doc(hidden)]
pub use super::WalkEvent as Event;

/// The earlier name of [`WalkExplanation`](super::WalkExplanation).
#[deprecated = "renamed to `WalkExplanation`"]
pub type Explanation<'a> = super::WalkExplanation<'a>;

/// The earlier name of [`WalkLoop`](super::WalkLoop).
#[deprecated = "renamed to `WalkLoop`"]
pub type Loop = super::WalkLoop;

/// The earlier name of [`WalkMove`](super::WalkMove).
#[deprecated = "renamed to `WalkMove`"]
pub type Move = super::WalkMove;
