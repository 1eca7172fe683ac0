//! Blocks and the ways out of them, for the judge's walk and for real programs alike.
//!
//! The whole grid is labelled at once, but a block is measured only when it is first entered:
//! a run usually sees a small part of a large picture.

use std::array;
use std::ops::{Deref, Index};

use gridfall_grid::{FloodFill, Grid, Pos, Regions, RowSpan};

use crate::Heading;

/// The blocks of a grid, numbered from 0 in the order in which they are first asked for.
#[derive(Clone, Debug)]
pub(crate) struct Blocks<G> {
    grid: G,
    black: u8,
    regions: Regions,
    flood: FloodFill,
    /// One more than each region's block number, and 0 until it has one.
    numbers: Vec<u32>,
    blocks: Vec<Block>,
    /// For each block of several cells and each heading, the cell to leave from.
    exits: Vec<[Cell; 8]>,
}

/// A row and a column, in half the room of a [`Pos`].
type Cell = (u32, u32);

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Block {
    /// One cell, which is all its exits. Most blocks are that small.
    Lone(Cell),
    Larger {
        size: u32,
        exits: u32,
    },
}

impl Block {
    pub fn size(self) -> u32 {
        match self {
            Self::Lone(_) => 1,
            Self::Larger { size, .. } => size,
        }
    }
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
    exits: [Cell; 8],
    first: Heading,
    next: u8,
    end: u8,
}

impl<G: Deref<Target = Grid>> Blocks<G> {
    pub fn new(grid: G, black: u8) -> Self {
        let regions = Regions::of(&grid);
        let (flood, numbers) = (FloodFill::new(&regions), vec![0; regions.count()]);
        Self { grid, black, regions, flood, numbers, blocks: Vec::new(), exits: Vec::new() }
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

    /// The block that holds `pos`. A lone cell is told by its neighbours, and is given no number.
    #[inline(always)]
    pub fn find(&mut self, pos: Pos) -> Block {
        let (row, own) = (self.grid.row(pos.row), Some(&self.grid[pos]));
        let (cells, width) = (self.grid.cells(), self.grid.width());
        let place = pos.row * width + pos.col;
        let has_company = (row.get(pos.col.wrapping_sub(1)) == own)
            | (row.get(pos.col + 1) == own)
            | (cells.get(place.wrapping_sub(width)) == own)
            | (cells.get(place + width) == own);
        if !has_company {
            return Block::Lone((pos.row as u32, pos.col as u32));
        }
        let number = self.at(pos);
        self[number]
    }

    /// The cell that `heading` picks for leaving `block`.
    #[inline(always)]
    pub fn exit(&self, block: Block, heading: Heading) -> Cell {
        match block {
            Block::Lone(cell) => cell,
            Block::Larger { exits, .. } => self.exits[exits as usize][heading.index()],
        }
    }

    /// Tries the exits of `block` in turn, starting with the one that `heading` picks.
    #[inline(always)]
    pub fn leave(&self, block: Block, first: Heading) -> Departure {
        let exits = |heading| self.exit(block, heading);
        let (mut failures, mut way_out) = (0, None);
        while failures < 8 {
            let attempt = Attempt::after(failures, first, exits);
            if let Some(entered) = self.open_cell(attempt.exit, attempt.heading) {
                way_out = Some((attempt, entered));
                break;
            }
            failures += 1;
        }
        let exits = array::from_fn(|index| exits(Heading::from_index(index)));
        Departure { blocked: Attempts { exits, first, next: 0, end: failures }, way_out }
    }

    /// The cell ahead of `pos`, unless that is black or outside.
    #[inline]
    pub fn open_cell(&self, pos: Pos, heading: Heading) -> Option<Pos> {
        self.grid.neighbor(pos, heading.dp).filter(|&next| self.grid[next] != self.black)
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
        if size == 1 {
            return Block::Lone((pos.row as u32, pos.col as u32));
        }
        self.exits.push(cells(furthest));
        Block::Larger { size, exits: self.exits.len() as u32 - 1 }
    }
}

/// How good `run` is for each heading: how far it reaches along DP, then how far to CC's side.
/// Inverting a coordinate's bits makes the smallest rank highest.
fn ranks(run: RowSpan) -> [u64; 8] {
    let (down, left, right) = (run.row as u32, !(run.cols.start as u32), run.cols.end as u32 - 1);
    let (along, across) = ([right, down, left, !down], [!down, right, down, left]);
    array::from_fn(|heading| {
        let (dp, cc) = (heading / 2, heading % 2);
        u64::from(along[dp]) << 32 | u64::from(across[(dp + 2 * cc) % 4])
    })
}

/// The row and column that each of [`ranks`]' values stands for.
fn cells(ranks: [u64; 8]) -> [Cell; 8] {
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

impl Attempt {
    /// The attempt that follows so many `failures`, the `first` of them with that heading.
    #[inline(always)]
    fn after(failures: u8, first: Heading, exits: impl Fn(Heading) -> Cell) -> Self {
        let heading = first.after_failures(failures.into());
        let (row, col) = exits(heading);
        Self { exit: Pos::new(row as usize, col as usize), heading }
    }
}

impl Iterator for Attempts {
    type Item = Attempt;

    fn next(&mut self) -> Option<Attempt> {
        (self.next < self.end).then(|| {
            self.next += 1;
            Attempt::after(self.next - 1, self.first, |heading| self.exits[heading.index()])
        })
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        let left = usize::from(self.end - self.next);
        (left, Some(left))
    }
}

impl ExactSizeIterator for Attempts {}
