//! Regions: areas of equal cells joined by their sides.
//!
//! The unit of work is the run, a stretch of equal cells in one row. Vector compares mark where
//! runs start, one bit a cell, so counting the set bits before a cell gives its run's number.
//! Union-find then joins each pair of runs that touch.

mod flood;

use std::ops::Range;

use fearless_simd::{dispatch, prelude::*, u8x64};

pub use self::flood::Flood;
use crate::{Backend, Grid, Pos, set_bits};

/// The regions of a grid, numbered from 0 in the reading order of their first cells.
#[derive(Clone, Debug)]
pub struct Regions {
    width: usize,
    height: usize,
    words: Vec<Word>,
    region_of_run: Vec<u32>,
    count: usize,
}

/// A stretch of equal cells in one row.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Run {
    /// The row it lies in.
    pub row: usize,
    /// The columns it covers.
    pub cols: Range<usize>,
    /// The region it is part of.
    pub region: usize,
}

/// Where runs start among 64 cells, which are consecutive in reading order.
#[derive(Clone, Copy, Debug)]
struct Word {
    starts: u64,
    runs_before: u32,
}

impl Word {
    #[inline(always)]
    fn run_at(self, bit: usize) -> u32 {
        self.runs_before + (self.starts << (63 - bit)).count_ones() - 1
    }
}

impl Regions {
    /// Labels the regions of `grid`.
    ///
    /// # Panics
    /// If the grid has 2³² cells or more.
    pub fn of(grid: &Grid) -> Self {
        Self::of_with(grid, Backend::current())
    }

    /// [`Regions::of`] on a chosen back end.
    pub fn of_with(grid: &Grid, backend: Backend) -> Self {
        assert!(u32::try_from(grid.cells().len()).is_ok(), "too many cells to label");
        dispatch!(backend.level(), simd => label(simd, grid))
    }

    /// How many regions there are.
    pub fn count(&self) -> usize {
        self.count
    }

    /// The region that holds `pos`, in constant time.
    #[inline]
    pub fn at(&self, pos: Pos) -> usize {
        self.region_of_run[self.run_of(pos.row * self.width + pos.col)] as usize
    }

    /// Every run, in reading order.
    pub fn runs(&self) -> impl Iterator<Item = Run> {
        let words = self.words.iter().enumerate();
        let starts = words.flat_map(|(n, word)| set_bits(word.starts).map(move |bit| n * 64 + bit));
        let (mut row, mut row_start, mut col) = (0, 0, 0);
        // Each run ends where the next starts. The last is closed by a start just past the grid.
        starts.skip(1).zip(&self.region_of_run).map(move |(end, &region)| {
            let run = Run { row, cols: col..end - row_start, region: region as usize };
            col = run.cols.end;
            if col == self.width {
                (row, row_start, col) = (row + 1, end, 0);
            }
            run
        })
    }

    /// The number of cells in each region.
    pub fn sizes(&self) -> Vec<usize> {
        let mut sizes = vec![0; self.count];
        self.runs().for_each(|run| sizes[run.region] += run.cols.len());
        sizes
    }

    #[inline(always)]
    fn run_of(&self, cell: usize) -> usize {
        self.words[cell / 64].run_at(cell % 64) as usize
    }
}

#[inline(always)]
fn label<S: Simd>(simd: S, grid: &Grid) -> Regions {
    let (cells, width) = (grid.cells(), grid.width());
    let words = mark_runs(simd, cells, width);
    let run_count = words[cells.len() / 64].run_at(cells.len() % 64);
    let mut forest = Forest((0..run_count).collect());

    for (n, word) in words.iter().enumerate().take((cells.len() - width).div_ceil(64)) {
        let below = word_from(&words, n * 64 + width);
        let same_below = equal_bits(simd, &cells[n * 64..], &cells[n * 64 + width..]);
        // Two runs first touch where one of them starts, so each pair is joined once.
        for bit in set_bits(same_below & (word.starts | below.starts)) {
            forest.join(word.run_at(bit), below.run_at(bit));
        }
    }
    let (region_of_run, count) = forest.into_labels();
    Regions { width, height: grid.height(), words, region_of_run, count }
}

/// A run starts where a cell differs from the one before, where a row starts, and past the end.
#[inline(always)]
fn mark_runs<S: Simd>(simd: S, cells: &[u8], width: usize) -> Vec<Word> {
    let mut words = vec![Word { starts: 0, runs_before: 0 }; cells.len() / 64 + 2];
    for row_start in (0..=cells.len()).step_by(width) {
        words[row_start / 64].starts |= 1 << (row_start % 64);
    }
    let (mut runs, mut carry) = (0, 0);
    for (n, word) in words.iter_mut().enumerate() {
        if let Some(next) = cells.get(n * 64 + 1..) {
            let changes = !equal_bits(simd, &cells[n * 64..], next) & low_bits(next.len());
            word.starts |= changes << 1 | carry;
            carry = changes >> 63;
        }
        word.runs_before = runs;
        runs += word.starts.count_ones();
    }
    words
}

/// The word for the 64 cells from `index`, which need not be a multiple of 64.
#[inline(always)]
fn word_from(words: &[Word], index: usize) -> Word {
    let (low, high, shift) = (words[index / 64], words[index / 64 + 1], index % 64);
    Word {
        starts: ((u128::from(high.starts) << 64 | u128::from(low.starts)) >> shift) as u64,
        runs_before: low.runs_before + (low.starts & low_bits(shift)).count_ones(),
    }
}

/// One bit for each of the first 64 places where both slices have a cell, set if they are equal.
#[inline(always)]
fn equal_bits<S: Simd>(simd: S, left: &[u8], right: &[u8]) -> u64 {
    if let (Some(left), Some(right)) = (left.get(..64), right.get(..64)) {
        return u8x64::from_slice(simd, left).simd_eq(u8x64::from_slice(simd, right)).to_bitmask();
    }
    left.iter().zip(right).enumerate().map(|(bit, (a, b))| u64::from(a == b) << bit).sum()
}

#[inline(always)]
fn low_bits(count: usize) -> u64 {
    if count >= 64 { !0 } else { (1 << count) - 1 }
}

/// Union-find in which a run's parent is never a later run.
struct Forest(Vec<u32>);

impl Forest {
    /// Rem's algorithm: climbs both trees at once, and shortens the paths as it goes.
    #[inline(always)]
    fn join(&mut self, mut early: u32, mut late: u32) {
        loop {
            let (early_parent, late_parent) = (self.0[early as usize], self.0[late as usize]);
            if early_parent == late_parent {
                return;
            }
            if early_parent > late_parent {
                (early, late) = (late, early);
                continue;
            }
            self.0[late as usize] = early_parent;
            if late == late_parent {
                return;
            }
            late = late_parent;
        }
    }

    /// Numbers the trees in one pass: a parent is always labelled before its children.
    #[inline(always)]
    fn into_labels(self) -> (Vec<u32>, usize) {
        let (mut labels, mut count) = (self.0, 0);
        for run in 0..labels.len() {
            let parent = labels[run] as usize;
            // A root labels itself first, which spares a branch that noise would mispredict.
            labels[run] = count;
            labels[run] = labels[parent];
            count += u32::from(parent == run);
        }
        (labels, count as usize)
    }
}
