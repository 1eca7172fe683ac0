//! All that the judge knows of one problem. The rest of the crate is the same for all three.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::ops::RangeInclusive;
use std::time::Duration;

use gridfall_grid::{Grid, Pos};

use crate::dice::Dice;
use crate::{Error, Size};

pub(crate) struct Subject {
    pub layout: Layout,
    /// The statement's guarantees that the layout does not cover.
    pub check: fn(&Grid) -> Result<(), Breach>,
    /// The right output for a valid grid.
    pub answer: fn(&Grid) -> String,
    pub explain: fn(&Grid) -> String,
    /// Does what it can to make an edited grid valid again.
    pub mend: fn(Grid) -> Grid,
    /// Tells what a solution meets on this grid, so that a few small cases can cover it all.
    pub traits: fn(&Grid, &mut Traits),
    pub aims: &'static [Aim],
    pub mistakes: &'static [Mistake],
    /// Advice for a solution that takes longer than a limit, if timing it shows why.
    pub slowness: fn(Stopwatch, Duration) -> Result<Option<&'static str>, Error>,
}

impl Subject {
    /// The valid grid nearest to an edited one, if there is one.
    pub fn mended(&self, edited: Grid) -> Option<Grid> {
        let grid = (self.mend)(edited);
        (self.layout.fits(&grid) && (self.check)(&grid).is_ok()).then_some(grid)
    }

    /// Smaller is simpler: few cells, and then few that are not blank.
    pub fn weight(&self, grid: &Grid) -> (usize, usize) {
        let filled = grid.cells().iter().filter(|&&cell| cell != self.layout.blank).count();
        (grid.cells().len(), filled)
    }
}

/// How an input is written.
pub(crate) struct Layout {
    pub sides: Sides,
    pub symbols: &'static [u8],
    /// The symbols, in words.
    pub described: &'static str,
    /// The symbol that stands for nothing.
    pub blank: u8,
    /// Whether the other symbols are mere names, which can be swapped without changing the rules.
    pub has_colours: bool,
}

pub(crate) enum Sides {
    /// A size line gives the rows and the columns, which the statement calls by these `names`.
    Stated {
        names: [char; 2],
        range: RangeInclusive<usize>,
    },
    Fixed {
        width: usize,
        height: usize,
    },
}

impl Layout {
    pub fn write(&self, grid: &Grid) -> String {
        match self.sides {
            Sides::Stated { .. } => format!("{} {}\n{grid}", grid.height(), grid.width()),
            Sides::Fixed { .. } => grid.to_string(),
        }
    }

    fn fits(&self, grid: &Grid) -> bool {
        match &self.sides {
            Sides::Stated { range, .. } => {
                range.contains(&grid.width()) && range.contains(&grid.height())
            }
            &Sides::Fixed { width, height } => (grid.width(), grid.height()) == (width, height),
        }
    }
}

/// A guarantee that is broken, and the cell at which that shows.
pub(crate) struct Breach(pub Pos, pub String);

/// One kind of input that chance alone would rarely give.
pub(crate) struct Aim {
    pub name: &'static str,
    pub size: Size,
    /// How many to make. Of small ones, only those that show something new are essential.
    pub count: usize,
    /// How many more a quick solution has time for.
    pub extra: usize,
    /// Makes a valid grid. Its turn, from 0, lets it go through its variations in order.
    pub make: fn(&mut Dice, usize) -> Grid,
}

impl Aim {
    pub const fn new(
        name: &'static str,
        size: Size,
        count: usize,
        extra: usize,
        make: fn(&mut Dice, usize) -> Grid,
    ) -> Self {
        Self { name, size, count, extra, make }
    }
}

/// A mistake that real solutions make.
pub(crate) struct Mistake {
    /// What is wrong and how to fix it.
    pub advice: &'static str,
    /// The ways in which it is written, the most usual first.
    pub models: fn() -> Vec<Model>,
}

/// What a mistaken solution does on a grid.
pub(crate) type Model = Box<dyn Fn(&Grid) -> Forecast + Send + Sync>;

#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Forecast {
    Prints(String),
    Crashes,
    NeverEnds,
}

/// Times the solution on a grid.
pub(crate) type Stopwatch<'a> = &'a dyn Fn(&Grid) -> Result<Duration, Error>;

/// A [`Model`] for each of the `ways` to `solve` a grid.
pub(crate) fn models<W: Copy + Send + Sync + 'static>(
    ways: impl IntoIterator<Item = W>,
    solve: fn(&Grid, W) -> Forecast,
) -> Vec<Model> {
    ways.into_iter().map(|way| Box::new(move |grid: &Grid| solve(grid, way)) as Model).collect()
}

#[derive(Default)]
pub(crate) struct Traits(pub Vec<u64>);

impl Traits {
    pub fn add(&mut self, name: &str, value: impl Hash) {
        self.0.push(fingerprint((name, value)));
    }
}

pub(crate) fn fingerprint(value: impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    hasher.finish()
}
