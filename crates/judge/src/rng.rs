//! A seeded random number generator.

use std::ops::RangeInclusive;

use gridfall_grid::{Grid, Pos};

/// SplitMix64. It is written out here because a seed must give the same input for ever, on every
/// machine, which no random-number crate promises.
#[derive(Clone, Debug)]
pub(crate) struct Rng(u64);

impl Rng {
    pub fn new(seed: u64) -> Self {
        Self(seed)
    }

    /// A separate generator for one job, so that its numbers do not depend on any other job's.
    pub fn fork(&self, job: usize) -> Self {
        Self(self.clone().next_u64() ^ Self(!(job as u64)).next_u64())
    }

    fn next_u64(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (self.0 ^ (self.0 >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ (mixed >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        mixed ^ (mixed >> 31)
    }

    pub fn below(&mut self, bound: usize) -> usize {
        ((u128::from(self.next_u64()) * bound as u128) >> 64) as usize
    }

    pub fn within(&mut self, range: RangeInclusive<usize>) -> usize {
        range.start() + self.below(range.end() - range.start() + 1)
    }

    /// `true` with a probability of `chance` in 100.
    pub fn percent(&mut self, chance: usize) -> bool {
        self.below(100) < chance
    }

    pub fn pick<T: Copy>(&mut self, items: &[T]) -> T {
        items[self.below(items.len())]
    }

    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last + 1));
        }
    }

    pub fn cell<T>(&mut self, grid: &Grid<T>) -> Pos {
        Pos::new(self.below(grid.height()), self.below(grid.width()))
    }

    /// A number in `range` that is more often low than high.
    pub fn low(&mut self, range: RangeInclusive<usize>) -> usize {
        self.within(range.clone()).min(self.within(range))
    }
}
