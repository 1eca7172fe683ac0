//! Serialising a long sequence without storing it.

use serde::{Serialize, Serializer};

/// Serialises as the sequence of items that its closure's iterator yields, one item at a time.
pub struct LazySeq<F>(pub F);

impl<F: Fn() -> I, I: Iterator<Item: Serialize>> Serialize for LazySeq<F> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0())
    }
}
