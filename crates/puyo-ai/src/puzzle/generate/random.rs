//! Random choices that are the same on every machine.
//!
//! `fastrand` draws a `usize` differently on 32-bit targets, and so do its `choice` and `shuffle`.

use std::ops::RangeInclusive;

pub(super) struct Random(fastrand::Rng);

impl Random {
    /// The generator for one attempt.
    pub fn new(seed: u64, attempt: usize) -> Self {
        let mix = |value| fastrand::Rng::with_seed(value).u64(..);
        Self(fastrand::Rng::with_seed(mix(mix(seed) ^ attempt as u64)))
    }

    pub fn number(&mut self, range: RangeInclusive<usize>) -> usize {
        self.0.u32(*range.start() as u32..=*range.end() as u32) as usize
    }

    /// True once in `times`.
    pub fn one_in(&mut self, times: usize) -> bool {
        self.number(1..=times) == 1
    }

    /// One of `items`, which must not be empty.
    pub fn choose<T: Copy>(&mut self, items: &[T]) -> T {
        items[self.number(0..=items.len() - 1)]
    }

    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in 1..items.len() {
            items.swap(last, self.number(0..=last));
        }
    }
}
