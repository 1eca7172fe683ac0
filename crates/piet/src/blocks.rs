//! Blocks and the ways out of them, for the judge's walk and for real programs alike.
//!
//! The whole grid is labelled at once, but a block is measured only when it is first entered:
//! a run usually sees a small part of a large picture.

use std::ops::{Deref, Index};

use gridfall_grid::{Flood, Grid, Pos, Regions, Run};

use crate::Heading;

/// The blocks of a grid, numbered from 0 in the order in which they are first asked for.
#[derive(Clone, Debug)]
pub(crate) struct Blocks<G> {
    grid: G,
    black: u8,
    regions: Regions,
    flood: Flood,
    /// One more than each region's block number, and 0 until it has one.
    numbers: Vec<u32>,
    blocks: Vec<Block>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Block {
    /// For each heading, the cell to leave from, as its place in reading order.
    exits: [u32; 8],
    pub size: u32,
}

/// What came of trying to leave a block.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Departure {
    pub blocked: Attempts,
    /// The attempt that worked, and the cell that it leads to.
    pub way_out: Option<(Attempt, Pos)>,
}

/// One try at leaving a block: a step from `exit` along DP.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Attempt {
    /// The cell of the block that the heading picks.
    pub exit: Pos,
    /// DP and CC for this try.
    pub heading: Heading,
}

/// The tries that met black or the edge, in order. They are worked out only if you iterate.
#[derive(Clone, Copy, Debug)]
pub struct Attempts {
    exits: [u32; 8],
    width: u32,
    first: Heading,
    next: u8,
    end: u8,
}

impl<G: Deref<Target = Grid>> Blocks<G> {
    pub fn new(grid: G, black: u8) -> Self {
        let regions = Regions::of(&grid);
        let (flood, numbers) = (Flood::new(&regions), vec![0; regions.count()]);
        Self { grid, black, regions, flood, numbers, blocks: Vec::new() }
    }

    /// The number of the block that holds `pos`.
    #[inline]
    pub fn at(&mut self, pos: Pos) -> usize {
        let region = self.regions.at(pos);
        if self.numbers[region] == 0 {
            let block = self.measure(pos);
            self.blocks.push(block);
            self.numbers[region] = self.blocks.len() as u32;
        }
        self.numbers[region] as usize - 1
    }

    /// Tries the exits of `block` in turn, starting with the one that `heading` picks.
    #[inline]
    pub fn leave(&self, block: usize, heading: Heading) -> Departure {
        let (exits, width) = (self[block].exits, self.grid.width() as u32);
        let mut blocked = Attempts { exits, width, first: heading, next: 0, end: 0 };
        while blocked.end < 8 {
            let attempt = blocked.attempt(blocked.end);
            if let Some(entered) = self.open_cell(attempt.exit, attempt.heading) {
                return Departure { blocked, way_out: Some((attempt, entered)) };
            }
            blocked.end += 1;
        }
        Departure { blocked, way_out: None }
    }

    /// The cell ahead of `pos`, unless that is black or outside.
    #[inline]
    pub fn open_cell(&self, pos: Pos, heading: Heading) -> Option<Pos> {
        self.grid.neighbour(pos, heading.dp).filter(|&next| self.grid[next] != self.black)
    }

    /// Each region's first cell, and whether it has been asked for.
    pub fn survey(&self) -> impl Iterator<Item = (Pos, bool)> {
        let mut seen = 0;
        self.regions.runs().filter_map(move |run| {
            let is_first = run.region == seen;
            seen += usize::from(is_first);
            is_first.then(|| (Pos::new(run.row, run.cols.start), self.numbers[run.region] != 0))
        })
    }

    fn measure(&mut self, pos: Pos) -> Block {
        let (mut furthest, mut size) = ([0; 8], 0);
        self.flood.fill(&self.regions, pos, |run| {
            size += run.cols.len() as u32;
            for (best, rank) in furthest.iter_mut().zip(ranks(run)) {
                *best = rank.max(*best);
            }
        });
        let width = self.grid.width() as u32;
        Block { exits: cells(furthest).map(|(row, col)| row * width + col), size }
    }
}

/// How good `run` is for each heading: how far it reaches along DP, then how far to CC's side.
/// Inverting a coordinate's bits makes the smallest rank highest.
fn ranks(run: Run) -> [u64; 8] {
    let (down, left, right) = (run.row as u32, !(run.cols.start as u32), run.cols.end as u32 - 1);
    let (along, across) = ([right, down, left, !down], [!down, right, down, left]);
    std::array::from_fn(|heading| {
        let (dp, cc) = (heading / 2, heading % 2);
        u64::from(along[dp]) << 32 | u64::from(across[(dp + 2 * cc) % 4])
    })
}

/// The row and column that each of [`ranks`]' values stands for.
fn cells(ranks: [u64; 8]) -> [(u32, u32); 8] {
    let [a, b, c, d, e, f, g, h] = ranks.map(|rank| ((rank >> 32) as u32, rank as u32));
    [
        (!a.1, a.0),
        (b.1, b.0),
        (c.0, c.1),
        (d.0, !d.1),
        (e.1, !e.0),
        (!f.1, !f.0),
        (!g.0, !g.1),
        (!h.0, h.1),
    ]
}

impl<G> Index<usize> for Blocks<G> {
    type Output = Block;

    fn index(&self, block: usize) -> &Block {
        &self.blocks[block]
    }
}

impl Attempts {
    #[inline]
    fn attempt(&self, failures: u8) -> Attempt {
        let heading = self.first.after_failures(failures.into());
        let cell = self.exits[heading.index()];
        let exit = Pos::new((cell / self.width) as usize, (cell % self.width) as usize);
        Attempt { exit, heading }
    }
}

impl Iterator for Attempts {
    type Item = Attempt;

    fn next(&mut self) -> Option<Attempt> {
        (self.next < self.end).then(|| {
            self.next += 1;
            self.attempt(self.next - 1)
        })
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        let left = usize::from(self.end - self.next);
        (left, Some(left))
    }
}

impl ExactSizeIterator for Attempts {}
