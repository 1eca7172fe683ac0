//! Listing one region's runs. Only a large region makes it worth looking at the rest of the grid.

use std::iter;

use super::{Regions, Run};
use crate::{Pos, set_bits};

/// Lists regions on demand, each in time proportional to its own size.
///
/// A flood remembers where it has been, so it gives each run once in its life.
#[derive(Clone, Debug)]
pub struct Flood {
    reached: Vec<u64>,
    pending: Vec<Pos>,
}

impl Flood {
    /// A flood that has reached none of `regions`.
    pub fn new(regions: &Regions) -> Self {
        Self { reached: vec![0; regions.region_of_run.len().div_ceil(64)], pending: Vec::new() }
    }

    /// Shows `visit` the runs of the region that holds `pos`, in no particular order.
    #[inline]
    pub fn fill(&mut self, regions: &Regions, pos: Pos, mut visit: impl FnMut(Run)) {
        let (region, width) = (regions.at(pos), regions.width);
        let mut patience = regions.runs_worth_a_sweep();
        self.spread(regions, Run { row: pos.row, cols: pos.col..pos.col + 1, region });
        while let Some(Pos { row, col }) = self.pending.pop() {
            let (row_start, cell) = (row * width, row * width + col);
            let cols = regions.run_start(cell) - row_start..regions.run_end(cell) - row_start;
            patience = patience.saturating_sub(1);
            if patience > 0 && row > 0 {
                self.spread(regions, Run { row: row - 1, cols: cols.clone(), region });
            }
            if patience > 0 && row + 1 < regions.height {
                self.spread(regions, Run { row: row + 1, cols: cols.clone(), region });
            }
            visit(Run { row, cols, region });
        }
        if patience == 0 {
            self.sweep(regions, region, visit);
        }
    }

    /// Finds the rest of `region` by reading every run's label in order.
    #[cold]
    fn sweep(&mut self, regions: &Regions, region: usize, mut visit: impl FnMut(Run)) {
        for (n, word) in regions.words.iter().enumerate() {
            let first = word.runs_before as usize;
            let later = regions.region_of_run.get(first..).unwrap_or_default();
            let labels = &later[..later.len().min(word.starts.count_ones() as usize)];
            if !labels.contains(&(region as u32)) {
                continue;
            }
            for ((run, &label), bit) in (first..).zip(labels).zip(set_bits(word.starts)) {
                if label as usize == region && self.reach(run) {
                    let cell = n * 64 + bit;
                    let (row, col) = (cell / regions.width, cell % regions.width);
                    visit(Run { row, cols: col..col + regions.run_end(cell) - cell, region });
                }
            }
        }
    }

    /// Queues the new runs of `span`'s region that overlap it.
    #[inline(always)]
    fn spread(&mut self, regions: &Regions, span: Run) {
        let row_start = span.row * regions.width;
        let mut cell = row_start + span.cols.start;
        let (first, last) = (regions.run_of(cell), regions.run_of(row_start + span.cols.end - 1));
        for run in first..=last {
            if regions.region_of_run[run] as usize == span.region && self.reach(run) {
                self.pending.push(Pos::new(span.row, cell - row_start));
            }
            if run < last {
                cell = regions.run_end(cell);
            }
        }
    }

    /// Marks `run` as reached, and tells whether it is new.
    #[inline(always)]
    fn reach(&mut self, run: usize) -> bool {
        let (word, bit) = (&mut self.reached[run / 64], 1 << (run % 64));
        let is_new = *word & bit == 0;
        *word |= bit;
        is_new
    }
}

/// Cells are numbered in reading order here.
impl Regions {
    /// A flood misses the cache at each step up or down, unless the rows are short.
    #[inline(always)]
    fn runs_worth_a_sweep(&self) -> usize {
        match self.width {
            ..512 => usize::MAX,
            _ => self.region_of_run.len() / 64 + self.words.len() / 8 + 1,
        }
    }

    #[inline(always)]
    fn run_start(&self, cell: usize) -> usize {
        let here = self.words[cell / 64].starts & (!0 >> (63 - cell % 64));
        let earlier = self.words[..cell / 64].iter().rev().map(|word| word.starts);
        let mut words = iter::once(here).chain(earlier).enumerate();
        let (back, starts) = words.find(|&(_, starts)| starts != 0).expect("cell 0 starts a run");
        (cell / 64 - back) * 64 + starts.ilog2() as usize
    }

    #[inline(always)]
    fn run_end(&self, cell: usize) -> usize {
        let mut word = cell / 64;
        let mut starts = self.words[word].starts & (!1 << (cell % 64));
        while starts == 0 {
            word += 1;
            starts = self.words[word].starts;
        }
        word * 64 + starts.trailing_zeros() as usize
    }
}
