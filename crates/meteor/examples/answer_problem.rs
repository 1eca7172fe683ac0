//! Answers Baekjoon 10703: reads a sky from standard input, and prints it after the fall.

use std::io;

use gridfall_meteor::Sky;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let sky = Sky::read(io::stdin())?.value;
    let fall = sky.fall();
    eprintln!("the meteor falls {} rows", fall.distance());
    Ok(fall.write_to(io::stdout())?)
}
