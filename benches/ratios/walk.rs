//! `piet walk` on 10,000×10,000 cells, against 16 walks on a sixteenth of that.

use std::path::Path;

use gridfall_grid::{Grid, Pos};

use crate::measure::{BINARY, Ratio, medians, process_time, quiet, report};

/// The cell at a place in a square of the given side.
type Shape = fn(Pos, usize) -> u8;

const SHAPES: [(&str, Shape); 3] = [
    ("one block", |_, _| b'A'),
    ("a spiral", |Pos { row, col }, side| {
        let ring = row.min(col).min(side - 1 - row).min(side - 1 - col);
        let is_gate = col == ring && row == ring + 1;
        if (ring % 2 == 0) != is_gate { b'A' } else { b'X' }
    }),
    // Every cell is a block, and the walk goes round the edge for ever.
    ("a chessboard", |Pos { row, col }, _| [b'A', b'B'][(row + col) % 2]),
];

pub fn run() {
    let folder = tempfile::tempdir().unwrap();
    let (large, small) = (folder.path().join("large"), folder.path().join("small"));
    // An endless walk is an answer too.
    let walk = |path: &Path| {
        let script = "\"$0\" piet walk \"$1\" || [ $? = 3 ]";
        process_time(quiet("sh", &["-c", script, BINARY]).arg(path))
    };
    for (name, shape) in SHAPES {
        for (path, side) in [(&large, 10_000), (&small, 2500)] {
            std::fs::write(path, Grid::from_fn(side, side, |pos| shape(pos, side)).to_string())
                .unwrap();
        }
        let [large, small] = medians(5, [&mut || walk(&large), &mut || walk(&small) * 16]);
        report(&format!("10000² {name}"), large, ("16 × 2500²", small), Ratio::Time);
    }
}
