//! The grid before the fall, and reading it from text.

use std::io::Read;

use fearless_simd::{Simd, dispatch};
use gridfall_grid::text::{self, GridFormat, Parsed, ReadError, ReadErrorKind, RowSink};
use gridfall_grid::{Backend, Grid};

use crate::bits;
use crate::planes::BitPlanes;

/// The text format of a sky, for [`gridfall_grid::text::read`].
pub const FORMAT: GridFormat = GridFormat::new("X#.", "X for meteor, # for ground or . for air")
    .with_max_cells(10_000_000_000);

/// A grid of meteor, ground and air.
///
/// It takes at most two bits a cell. A row of more than 64 cells takes up to 32 bytes more.
#[derive(Debug)]
pub struct Sky {
    pub(crate) backend: Backend,
    pub(crate) planes: BitPlanes,
}

impl Sky {
    /// Reads rows of `X`, `#` and `.`, with or without a size line.
    pub fn read(input: impl Read) -> Result<Parsed<Self>, ReadError> {
        Self::read_with(input, Backend::current())
    }

    /// [`Sky::read`] on a chosen back end, which [`Sky::fall`] then uses too.
    pub fn read_with(input: impl Read, backend: Backend) -> Result<Parsed<Self>, ReadError> {
        let parsed = text::read_rows(input, &FORMAT, |width| SkyBuilder::new(width, backend))?;
        Ok(parsed.map(|builder| builder.sky))
    }

    /// Converts a grid. `None` if a cell is not [`METEOR`](crate::METEOR),
    /// [`GROUND`](crate::GROUND) or [`AIR`](crate::AIR), or if memory runs out.
    pub fn from_grid(grid: &Grid) -> Option<Self> {
        let mut builder = SkyBuilder::new(grid.width(), Backend::current());
        grid.rows().all(|row| matches!(builder.push(row), Ok(true))).then_some(builder.sky)
    }

    /// The number of columns.
    pub fn width(&self) -> usize {
        self.planes.width()
    }

    /// The number of rows.
    pub fn height(&self) -> usize {
        self.planes.height()
    }
}

/// Builds a sky from rows of text.
struct SkyBuilder {
    sky: Sky,
    /// The meteor's bits in the row that is being read.
    meteor: Vec<u64>,
    /// The ground's bits in the row that is being read.
    ground: Vec<u64>,
}

impl SkyBuilder {
    fn new(width: usize, backend: Backend) -> Self {
        let words = width.div_ceil(64);
        let sky = Sky { backend, planes: BitPlanes::new(width) };
        Self { sky, meteor: vec![0; words], ground: vec![0; words] }
    }

    #[inline(always)]
    fn push_with<S: Simd>(&mut self, simd: S, text: &[u8]) -> Result<bool, ReadErrorKind> {
        let is_valid = bits::pack(simd, text, &mut self.meteor, &mut self.ground);
        if is_valid {
            self.sky.planes.push(&self.meteor, &self.ground)?;
        }
        Ok(is_valid)
    }
}

impl RowSink for SkyBuilder {
    fn push(&mut self, text: &[u8]) -> Result<bool, ReadErrorKind> {
        dispatch!(self.sky.backend.level(), simd => self.push_with(simd, text))
    }
}
