//! The picture before the fall, kept as two planes of bits.

use std::io::Read;

use fearless_simd::{Simd, dispatch};
use gridfall_grid::text::{self, GridFormat, Parsed, ReadError, ReadErrorKind, RowSink};
use gridfall_grid::{Backend, Grid, Pos};

use crate::store::{Slot, Store};
use crate::{Fall, bits};

/// A cell of the falling body.
pub const METEOR: u8 = b'X';
/// A cell of the terrain.
pub const GROUND: u8 = b'#';
/// An empty cell.
pub const AIR: u8 = b'.';

/// How a sky is written, for [`gridfall_grid::text::read`].
pub const FORMAT: GridFormat = GridFormat::new("X#.", "X for meteor, # for ground or . for air")
    .with_max_cells(10_000_000_000);

/// A meteor, the ground and the air around them. It takes at most two bits a cell.
#[derive(Debug)]
pub struct Sky {
    pub(crate) backend: Backend,
    width: usize,
    pub(crate) rows: Vec<Row>,
    pub(crate) store: Store,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Row {
    pub meteor: Slot,
    pub ground: Slot,
}

impl Sky {
    /// Reads rows of `X`, `#` and `.`, with or without a size line.
    pub fn read(input: impl Read) -> Result<Parsed<Self>, ReadError> {
        Self::read_with(input, Backend::current())
    }

    /// [`Sky::read`] on a chosen back end, which the sky keeps for its fall.
    pub fn read_with(input: impl Read, backend: Backend) -> Result<Parsed<Self>, ReadError> {
        let parsed = text::read_rows(input, &FORMAT, |width| Builder::new(width, backend))?;
        Ok(parsed.map(|builder| builder.sky))
    }

    /// The sky that `grid` shows. `None` if a cell is not [`METEOR`], [`GROUND`] or [`AIR`].
    pub fn from_grid(grid: &Grid) -> Option<Self> {
        let mut builder = Builder::new(grid.width(), Backend::current());
        grid.rows().all(|row| matches!(builder.push(row), Ok(true))).then_some(builder.sky)
    }

    /// The number of columns.
    pub fn width(&self) -> usize {
        self.width
    }

    /// The number of rows.
    pub fn height(&self) -> usize {
        self.rows.len()
    }

    /// Lets the meteor fall.
    pub fn fall(&self) -> Fall<'_> {
        Fall::of(self)
    }

    /// The meteor's bits in `row`, once it has fallen `fallen` rows.
    #[inline(always)]
    pub(crate) fn meteor(&self, row: usize, fallen: usize) -> &[u64] {
        self.store.get(self.meteor_slot(row, fallen))
    }

    #[inline(always)]
    pub(crate) fn meteor_slot(&self, row: usize, fallen: usize) -> Slot {
        row.checked_sub(fallen).map_or(Slot::BLANK, |row| self.rows[row].meteor)
    }

    #[inline(always)]
    pub(crate) fn ground(&self, row: usize) -> &[u64] {
        self.store.get(self.rows[row].ground)
    }

    pub(crate) fn cell(&self, Pos { row, col }: Pos, fallen: usize) -> u8 {
        let is_set = |words: &[u64]| words[col / 64] >> (col % 64) & 1 == 1;
        match (is_set(self.ground(row)), is_set(self.meteor(row, fallen))) {
            (true, _) => GROUND,
            (_, true) => METEOR,
            _ => AIR,
        }
    }

    pub(crate) fn lowest_meteor_row(&self) -> Option<usize> {
        self.rows.iter().rposition(|row| row.meteor != Slot::BLANK)
    }
}

struct Builder {
    sky: Sky,
    meteor: Vec<u64>,
    ground: Vec<u64>,
}

impl Builder {
    fn new(width: usize, backend: Backend) -> Self {
        let words = width.div_ceil(64);
        let sky = Sky { backend, width, rows: Vec::new(), store: Store::new(words) };
        Self { sky, meteor: vec![0; words], ground: vec![0; words] }
    }

    #[inline(always)]
    fn pack<S: Simd>(&mut self, simd: S, text: &[u8]) -> Result<bool, ReadErrorKind> {
        if !bits::pack(simd, text, &mut self.meteor, &mut self.ground) {
            return Ok(false);
        }
        let Sky { rows, store, .. } = &mut self.sky;
        let above =
            rows.last().copied().unwrap_or(Row { meteor: Slot::BLANK, ground: Slot::BLANK });
        let meteor = store.push(&self.meteor, above.meteor)?;
        let row = Row { meteor, ground: store.push(&self.ground, above.ground)? };
        rows.try_reserve(1).map_err(|_| ReadErrorKind::OutOfMemory)?;
        rows.push(row);
        Ok(true)
    }
}

impl RowSink for Builder {
    fn push(&mut self, text: &[u8]) -> Result<bool, ReadErrorKind> {
        dispatch!(self.sky.backend.level(), simd => self.pack(simd, text))
    }
}
