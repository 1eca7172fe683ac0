//! The length of a chain on any rectangle of letters (Baekjoon 11559, and beyond it).
//!
//! `.` is an empty cell and every other byte is a colour. All rows take part, and there is no
//! garbage. Floating cells pop where they stand, and fall only after a link.
//!
//! ```
//! use gridfall_grid::Grid;
//! use gridfall_puyo::chain::{self, ChainOptions};
//!
//! let grid = Grid::from_rows(["G..", "RG.", "RRG", "RGG"]).unwrap();
//! assert_eq!(chain::count(&grid, ChainOptions::default()), 2);
//!
//! let mut letters = Vec::new();
//! chain::observe(&grid, ChainOptions::default(), |link| letters.push(link.groups()[0].letter));
//! assert_eq!(letters, b"RG");
//! ```

mod bitboard;
mod explain;
mod piles;

use gridfall_grid::text::GridFormat;
use gridfall_grid::{Backend, Grid, Pos};

pub use self::explain::explain;
use self::piles::Piles;
use crate::Group;

/// The cell with nothing in it.
pub const EMPTY: u8 = b'.';

/// How a field is written, for [`gridfall_grid::text::read`].
pub const FORMAT: GridFormat = GridFormat::new("ABCDEFGHIJKLMNOPQRSTUVWXYZ.", "a letter or .").refusing(
    b'O',
    "`O` means garbage, which this problem does not have: `gridfall puyo sim` plays fields with it",
);

/// The rules that a chain is counted by.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ChainOptions {
    /// The size from which a group pops. 4 by default.
    pub min_group: usize,
    /// Whether floating cells fall before the first link. Off by default.
    pub settle: bool,
}

impl Default for ChainOptions {
    fn default() -> Self {
        Self { min_group: 4, settle: false }
    }
}

/// One link of a chain, seen just before its groups pop. Details are worked out only on request.
#[derive(Clone, Copy, Debug)]
pub struct LinkView<'a> {
    number: usize,
    piles: &'a Piles,
}

impl LinkView<'_> {
    /// Its place in the chain, from 1.
    pub fn number(&self) -> usize {
        self.number
    }

    /// The groups that pop, in the reading order of their first cells.
    pub fn groups(&self) -> Vec<Group> {
        self.piles.groups()
    }

    /// One cell of the field, in constant time.
    pub fn cell(&self, pos: Pos) -> u8 {
        self.piles.cell(pos)
    }

    /// A copy of the whole field, with the groups still in it.
    pub fn field(&self) -> Grid {
        self.piles.to_grid()
    }
}

/// How a chain ended.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ChainEnd {
    /// The number of links.
    pub links: usize,
    /// The field once nothing more pops.
    pub field: Grid,
}

/// The number of links: 0 if nothing pops.
pub fn count(grid: &Grid, options: ChainOptions) -> usize {
    count_with(grid, options, Backend::current())
}

/// [`count`] on a chosen back end.
pub fn count_with(grid: &Grid, options: ChainOptions, backend: Backend) -> usize {
    bitboard::count(grid, options, backend)
        .unwrap_or_else(|| play(grid, options, backend, |_| {}).0)
}

/// Plays the chain, and shows each link to `observer`.
pub fn observe(grid: &Grid, options: ChainOptions, observer: impl FnMut(LinkView<'_>)) -> ChainEnd {
    let (links, piles) = play(grid, options, Backend::current(), observer);
    ChainEnd { links, field: piles.to_grid() }
}

fn play(
    grid: &Grid,
    options: ChainOptions,
    backend: Backend,
    mut observer: impl FnMut(LinkView<'_>),
) -> (usize, Piles) {
    let mut piles = if options.settle {
        let mut settled = grid.clone();
        settled.settle(EMPTY);
        Piles::new(&settled)
    } else {
        Piles::new(grid)
    };
    let mut links = 0;
    while piles.find_groups(options.min_group, backend) {
        links += 1;
        observer(LinkView { number: links, piles: &piles });
        piles.pop();
    }
    (links, piles)
}

/// The earlier name of [`ChainOptions`].
#[deprecated = "renamed to `ChainOptions`"]
pub type Options = ChainOptions;

/// The earlier name of [`LinkView`].
#[deprecated = "renamed to `LinkView`"]
pub type Link<'a> = LinkView<'a>;

/// The earlier name of [`ChainEnd`].
#[deprecated = "renamed to `ChainEnd`"]
pub type Ending = ChainEnd;

impl ChainOptions {
    /// Sets the size from which a group pops.
    pub fn with_min_group(self, min_group: usize) -> Self {
        Self { min_group, ..self }
    }

    /// Sets whether floating cells fall before the first link.
    pub fn with_settle(self, settle: bool) -> Self {
        Self { settle, ..self }
    }
}
