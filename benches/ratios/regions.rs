//! Labelling 3000×3000 cells of four colours on one thread, against cc3d.

use std::process::Stdio;
use std::time::Duration;

use gridfall_grid::{Grid, Pos, Regions};

use crate::measure::{Ratio, medians, own_time, peer, quiet, report, skip};

const SIDE: usize = 3000;
const ROUNDS: usize = 9;

/// Prints the number of regions and the median CPU seconds.
const CC3D: &str = "
import statistics, sys, time, cc3d, numpy
path, side, rounds = sys.argv[1], int(sys.argv[2]), int(sys.argv[3])
cells = numpy.fromfile(path, numpy.uint8).reshape(side, side)
times = []
for _ in range(rounds):
    start = time.process_time()
    labels, count = cc3d.connected_components(cells, connectivity=4, return_N=True)
    times.append(time.process_time() - start)
print(count, statistics.median(times))
";

pub fn run() {
    for (name, tile) in [("noise", 1), ("10×10 tiles", 10)] {
        let mut random = fastrand::Rng::with_seed(1);
        let tiles = Grid::from_fn(SIDE / tile, SIDE / tile, |_| random.u8(1..=4));
        let grid = Grid::from_fn(SIDE, SIDE, |pos| tiles[Pos::new(pos.row / tile, pos.col / tile)]);
        let [ours] = medians(ROUNDS, [&mut || own_time(|| Regions::of(&grid))]);
        match cc3d(&grid) {
            Some((count, theirs)) => {
                assert_eq!(Regions::of(&grid).count(), count);
                report(name, ours, ("cc3d", theirs), Ratio::Speed);
            }
            None => println!("  {name:<40} {ours:>9.2?}"),
        }
    }
}

fn cc3d(grid: &Grid) -> Option<(usize, Duration)> {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, grid.cells()).unwrap();
    let mut python = quiet(peer("python3")?, &["-c", CC3D]);
    python.arg(file.path()).args([SIDE, ROUNDS].map(|number| number.to_string()));
    // NumPy's idle threads would be charged to cc3d.
    let output = python.env("OPENBLAS_NUM_THREADS", "1").stdout(Stdio::piped()).output().unwrap();
    let text = String::from_utf8(output.stdout).unwrap();
    let Some((count, seconds)) = text.trim().split_once(' ') else {
        return skip("python3 cannot import cc3d (the package connected-components-3d)");
    };
    Some((count.parse().unwrap(), Duration::from_secs_f64(seconds.parse().unwrap())))
}
