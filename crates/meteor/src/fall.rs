//! A fall and its result.

use std::io::{self, Write};

use fearless_simd::dispatch;
use gridfall_grid::{Grid, Pos};

use crate::store::Slot;
use crate::{GROUND, METEOR, Sky, bits, distance};

/// Large enough to make system calls rare, and small enough to stay in cache.
const WRITE_SIZE: usize = 128 * 1024;

/// The fall of one sky's meteor.
#[derive(Clone, Copy, Debug)]
pub struct Fall<'a> {
    sky: &'a Sky,
    distance: usize,
}

impl<'a> Fall<'a> {
    pub(crate) fn of(sky: &'a Sky) -> Self {
        Self { sky, distance: dispatch!(sky.backend.level(), _simd => distance::measure(sky)) }
    }

    /// The sky before the fall.
    pub fn sky(self) -> &'a Sky {
        self.sky
    }

    /// How many rows the meteor falls. With no meteor, 0.
    pub fn distance(self) -> usize {
        self.distance
    }

    /// The meteor cells that stop the fall, where they come to rest, in reading order. Each lies on
    /// ground or on the bottom edge. There are none only if there is no meteor.
    pub fn contacts(self) -> impl Iterator<Item = Pos> + 'a {
        let Self { sky, distance } = self;
        (distance..sky.height()).flat_map(move |row| {
            let ground = (row + 1 < sky.height()).then(|| sky.ground(row + 1));
            sky.meteor(row, distance).iter().enumerate().flat_map(move |(index, meteor)| {
                let resting = meteor & ground.map_or(!0, |ground| ground[index]);
                bits::columns(index, resting).map(move |col| Pos::new(row, col))
            })
        })
    }

    /// The cell at `pos` once the meteor has fallen `fallen` rows, or as far as it can.
    ///
    /// # Panics
    /// If `pos` is outside the sky.
    pub fn cell(self, pos: Pos, fallen: usize) -> u8 {
        assert!(pos.col < self.sky.width(), "the column is outside the sky");
        self.sky.cell(pos, fallen.min(self.distance))
    }

    /// The picture after the fall.
    pub fn to_grid(self) -> Grid {
        let (width, size) = (self.sky.width(), self.sky.width() * self.sky.height());
        let mut cells = vec![0; size + 64];
        (0..self.sky.height()).for_each(|row| self.paint(row, &mut cells[row * width..]));
        cells.truncate(size);
        Grid::from_cells(width, cells).expect("a sky has at least one cell")
    }

    /// Writes the rows after the fall, each with a newline. `out` needs no buffer.
    pub fn write_to(self, mut out: impl Write) -> io::Result<()> {
        let line = self.sky.width() + 1;
        let mut text = vec![0; WRITE_SIZE.min(line * self.sky.height()) + line + 64];
        let mut filled = 0;
        for row in 0..self.sky.height() {
            self.paint(row, &mut text[filled..]);
            filled += line;
            text[filled - 1] = b'\n';
            if filled >= WRITE_SIZE {
                // Files and pipes take whole pages fastest, so the rest waits for the next write.
                let whole = filled - filled % WRITE_SIZE;
                out.write_all(&text[..whole])?;
                text.copy_within(whole..filled, 0);
                filled -= whole;
            }
        }
        out.write_all(&text[..filled])
    }

    /// Puts `row` at the start of `text`, and may spoil up to 63 bytes after it.
    fn paint(self, row: usize, text: &mut [u8]) {
        let Self { sky, distance } = self;
        let (meteor, ground) = ((sky.meteor(row, distance), METEOR), (sky.ground(row), GROUND));
        let is_blank =
            (sky.meteor_slot(row, distance) == Slot::BLANK, sky.rows[row].ground == Slot::BLANK);
        // Few rows have both, and one layer takes half the time.
        dispatch!(sky.backend.level(), simd => match is_blank {
            (true, _) => bits::unpack(simd, [ground], text),
            (_, true) => bits::unpack(simd, [meteor], text),
            _ => bits::unpack(simd, [meteor, ground], text),
        });
    }
}
