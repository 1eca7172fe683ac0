//! The field: 6 columns of 13 cells, as three bit-planes.

use std::{array, fmt};

use gridfall_grid::{Grid, Pos};

use crate::Cell;

/// One bit for each cell: a 16-bit lane a column, with the floor at bit 0. Two lanes stay empty,
/// which makes it one 128-bit vector.
pub(crate) type Plane = [u16; 8];

/// The bits of a lane that are cells.
pub(crate) const ALL_ROWS: u16 = (1 << Field::HEIGHT) - 1;

/// The bits of a lane in which groups form.
pub(crate) const VISIBLE_ROWS: u16 = (1 << Field::VISIBLE) - 1;

/// The column that pairs enter by.
pub(crate) const SPAWN_COLUMN: usize = 2;

/// A Tsu field, in 48 bytes. Its text form is the rows from the top, joined by `/`.
///
/// Columns count from 0 at the left, and levels from 0 at the floor. A field may hold floating
/// puyos, as links can. They fall as soon as it is played.
///
/// ```
/// use gridfall_puyo::{Cell, Color, Field};
///
/// let field: Field = "G...../RO...B".parse()?;
/// assert_eq!(field.get(0, 1), Cell::Puyo(Color::Green));
/// assert_eq!(field.heights(), [2, 1, 0, 0, 0, 1]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
#[repr(align(16))]
pub struct Field {
    /// Plane `n` holds bit `n` of each cell's code.
    pub(crate) planes: [Plane; 3],
}

impl Field {
    /// The number of columns.
    pub const WIDTH: usize = 6;
    /// The number of rows, the hidden one included.
    pub const HEIGHT: usize = 13;
    /// The number of rows in which groups form.
    pub const VISIBLE: usize = 12;
    /// The field with nothing in it.
    pub const EMPTY: Self = Self { planes: [[0; 8]; 3] };

    /// The cell in `column`, `level` cells above the floor.
    ///
    /// # Panics
    /// If that is outside the field.
    #[inline]
    pub fn get(&self, column: usize, level: usize) -> Cell {
        assert!(column < Self::WIDTH && level < Self::HEIGHT, "the cell is outside the field");
        let bit = |n: usize| usize::from(self.planes[n][column] >> level & 1) << n;
        Cell::ALL[bit(0) | bit(1) | bit(2)]
    }

    /// Replaces one cell. Nothing falls or pops.
    ///
    /// # Panics
    /// If that is outside the field.
    #[inline]
    pub fn set(&mut self, column: usize, level: usize, cell: Cell) {
        assert!(column < Self::WIDTH && level < Self::HEIGHT, "the cell is outside the field");
        for (n, plane) in self.planes.iter_mut().enumerate() {
            plane[column] = plane[column] & !(1 << level) | (cell.code() as u16 >> n & 1) << level;
        }
    }

    /// How many puyos each column holds.
    #[inline]
    pub fn heights(&self) -> [usize; Self::WIDTH] {
        let occupied = self.occupied();
        array::from_fn(|column| occupied[column].count_ones() as usize)
    }

    /// How many of the 78 cells are `cell`.
    #[inline]
    pub fn count(&self, cell: impl Into<Cell>) -> usize {
        self.cells(cell.into()).iter().map(|lane| lane.count_ones() as usize).sum()
    }

    /// Whether nothing is left: after a chain, an all clear.
    #[inline]
    pub fn is_empty(&self) -> bool {
        *self == Self::EMPTY
    }

    /// Whether column 3, row 12 is taken, which ends the game once nothing pops.
    #[inline]
    pub fn is_dead(&self) -> bool {
        self.occupied()[SPAWN_COLUMN] >> (Self::VISIBLE - 1) & 1 != 0
    }

    /// Whether nothing floats.
    #[inline]
    pub fn is_settled(&self) -> bool {
        Self::are_settled(std::slice::from_ref(self))
    }

    #[inline(always)]
    pub(crate) fn are_settled(fields: &[Self]) -> bool {
        let mut floating = Plane::default();
        for occupied in fields.iter().map(Self::occupied) {
            floating = array::from_fn(|x| floating[x] | occupied[x] & (occupied[x] + 1));
        }
        floating == Plane::default()
    }

    /// Lets floating puyos fall. Nothing pops.
    #[inline]
    pub fn settle(&mut self) {
        if !self.is_settled() {
            self.close_gaps();
        }
    }

    /// Drops `counts[column]` of `cell` into each column. Those that do not fit vanish.
    pub fn drop_cells(&mut self, cell: Cell, counts: [u8; Self::WIDTH]) {
        self.settle();
        let mut cells = Plane::default();
        for ((lane, height), count) in cells.iter_mut().zip(self.heights()).zip(counts) {
            let top = (height + usize::from(count)).min(Self::HEIGHT);
            *lane = (1 << top) - (1 << height);
        }
        self.fill(cells, cell);
    }

    /// The 13 rows as letters. The hidden row is the first.
    pub fn to_grid(&self) -> Grid {
        Grid::from_fn(Self::WIDTH, Self::HEIGHT, |pos| self.at(pos).letter())
    }

    /// The field with `grid` on its floor. `None` unless that is 6 wide, at most 13 high, and
    /// made of [`Cell::LETTERS`].
    pub fn from_grid(grid: &Grid) -> Option<Self> {
        let mut field = (grid.width() == Self::WIDTH && grid.height() <= Self::HEIGHT)
            .then_some(Self::EMPTY)?;
        for pos in grid.positions() {
            field.set(pos.col, grid.height() - 1 - pos.row, Cell::from_letter(grid[pos])?);
        }
        Some(field)
    }

    #[inline(always)]
    pub(crate) fn occupied(&self) -> Plane {
        let [low, middle, high] = self.planes;
        array::from_fn(|column| low[column] | middle[column] | high[column])
    }

    /// Where `cell` is.
    #[inline(always)]
    pub(crate) fn cells(&self, cell: Cell) -> Plane {
        let mut cells = [ALL_ROWS, ALL_ROWS, ALL_ROWS, ALL_ROWS, ALL_ROWS, ALL_ROWS, 0, 0];
        for (plane, wanted) in self.planes.iter().zip(code_masks(cell)) {
            cells = array::from_fn(|column| cells[column] & !(plane[column] ^ wanted));
        }
        cells
    }

    /// How many puyos there are of each colour, and then how much garbage, hard or not.
    #[inline(always)]
    pub(crate) fn color_counts(&self) -> [u16; 6] {
        let ([a, b, c], mut counts) = (self.words(), [0; 6]);
        for (a, b, c) in [(a[0], b[0], c[0]), (a[1], b[1], c[1])] {
            let kinds = [a & !b & !c, !a & b & !c, a & b & !c, !a & !b & c, a & !b & c, b & c];
            counts = array::from_fn(|n| counts[n] + kinds[n].count_ones() as u16);
        }
        counts
    }

    /// Each plane as two words: its first four columns, and its last two.
    #[inline(always)]
    pub(crate) fn words(&self) -> [[u64; 2]; 3] {
        [words(self.planes[0]), words(self.planes[1]), words(self.planes[2])]
    }

    /// The cell at a position in [`Field::to_grid`].
    pub(crate) fn at(&self, pos: Pos) -> Cell {
        self.get(pos.col, Self::HEIGHT - 1 - pos.row)
    }

    /// Puts `cell` in `cells`, which are empty.
    #[inline(always)]
    pub(crate) fn fill(&mut self, cells: Plane, cell: Cell) {
        for (plane, wanted) in self.planes.iter_mut().zip(code_masks(cell)) {
            *plane = array::from_fn(|column| plane[column] | cells[column] & wanted);
        }
    }

    #[cold]
    fn close_gaps(&mut self) {
        let before = std::mem::take(self);
        for column in 0..Self::WIDTH {
            let pile = (0..Self::HEIGHT).map(|level| before.get(column, level));
            let puyos = pile.filter(|&cell| cell != Cell::Empty);
            puyos.enumerate().for_each(|(level, cell)| self.set(column, level, cell));
        }
    }
}

impl fmt::Debug for Field {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Field({self})")
    }
}

/// For each plane, a lane of ones if `cell` is in it.
#[inline(always)]
pub(crate) fn code_masks(cell: Cell) -> [u16; 3] {
    array::from_fn(|n| (cell.code() as u16 >> n & 1).wrapping_neg())
}

#[inline(always)]
fn words(plane: Plane) -> [u64; 2] {
    let word =
        |lanes: &[u16]| lanes.iter().rev().fold(0, |word, &lane| word << 16 | u64::from(lane));
    [word(&plane[..4]), word(&plane[4..])]
}

/// The cells of `plane` as positions in [`Field::to_grid`], in reading order.
pub(crate) fn positions(plane: Plane) -> Vec<Pos> {
    let all =
        (0..Field::HEIGHT).flat_map(|row| (0..Field::WIDTH).map(move |col| Pos::new(row, col)));
    all.filter(|pos| plane[pos.col] >> (Field::HEIGHT - 1 - pos.row) & 1 != 0).collect()
}
