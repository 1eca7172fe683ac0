//! `meteor drop` against copying its input with `dd`.

use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::path::Path;
use std::process::Command;
use std::time::Duration;

use crate::measure::{BINARY, Ratio, least_memory, medians, peer, process_time, quiet, report};

/// The cell at a row and a column of a square with the given side.
type Shape = fn(usize, usize, usize) -> u8;

const SHAPES: [(&str, Shape); 5] = [
    ("one cell", |row, col, side| layered(row, side, row == 0 && col == side / 2, row + 1 == side)),
    ("two slabs", |row, _, side| layered(row, side, true, true)),
    ("two slopes", |row, col, side| layered(row, side, col >= 3 * row, row + col / 3 + 1 >= side)),
    ("two combs", |row, col, side| {
        let is_comb = row % 2 == 1 || col == 0;
        layered(row, side, is_comb, is_comb)
    }),
    // Meteor and ground in nearly every row: the most memory that a sky can take.
    ("a tower beside", |row, col, side| match col {
        0 => b'#',
        _ if row + 9 < side && (row * col) % 7 < 3 => b'X',
        _ => b'.',
    }),
];

/// Meteor above and ground below, with a thin band of air between.
fn layered(row: usize, side: usize, meteor: bool, ground: bool) -> u8 {
    match row * 100 / side {
        ..48 if meteor => b'X',
        52.. if ground => b'#',
        _ => b'.',
    }
}

pub fn run() {
    let Some(dd) = peer("dd") else { return };
    let folder = tempfile::tempdir().unwrap();
    let (input, output) = (folder.path().join("in"), folder.path().join("out"));
    let large = [SHAPES[1], SHAPES[4]];
    for (side, shapes, rounds) in [(3000, &SHAPES[..], 101), (30_000, &large[..], 5)] {
        for &(name, shape) in shapes {
            write_sky(&input, side, shape);
            for (route, time) in ROUTES {
                let mut ours = || time(quiet(BINARY, &["meteor", "drop"]), &input, &output);
                let mut copy = || time(quiet(&dd, &["bs=128K"]), &input, &output);
                let [ours, copy] = medians(rounds, [&mut ours, &mut copy]);
                report(&format!("{side}² {name}, {route}"), ours, ("dd", copy), Ratio::Time);
            }
            report_memory(&input);
        }
    }
}

/// Times a command that is given an input, and a path that it may write to.
type Route = fn(Command, &Path, &Path) -> Duration;

const ROUTES: [(&str, Route); 3] = [
    ("file to file", |mut command, input, output| {
        process_time(
            command.stdin(File::open(input).unwrap()).stdout(File::create(output).unwrap()),
        )
    }),
    ("file to null", |mut command, input, _| {
        process_time(command.stdin(File::open(input).unwrap()))
    }),
    ("pipe to null", |mut command, input, _| {
        let (reader, mut writer) = io::pipe().unwrap();
        let mut file = io::BufReader::with_capacity(128 * 1024, File::open(input).unwrap());
        std::thread::scope(|scope| {
            scope.spawn(move || io::copy(&mut file, &mut writer).unwrap());
            process_time(command.stdin(reader))
        })
    }),
];

fn write_sky(path: &Path, side: usize, shape: Shape) {
    let mut file = BufWriter::with_capacity(1 << 20, File::create(path).unwrap());
    writeln!(file, "{side} {side}").unwrap();
    for row in 0..side {
        let line: Vec<_> = (0..side).map(|col| shape(row, col, side)).chain([b'\n']).collect();
        file.write_all(&line).unwrap();
    }
    file.flush().unwrap();
}

fn report_memory(input: &Path) {
    let file_kilobytes = input.metadata().unwrap().len() / 1024;
    let reserved = least_memory(&["meteor", "drop"], input);
    println!("    reserves {reserved} KB for a file of {file_kilobytes} KB");
}
