//! Runs a Piet program: `cargo run -p gridfall-piet --example run_picture examples/piet/hello.png`

use std::{env, fs, io};

use gridfall_piet::{Machine, Picture, RunSettings};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let path = env::args().nth(1).ok_or("give the path of a picture")?;
    let picture = Picture::load(&fs::read(path)?, &Default::default())?;
    picture.warnings().iter().for_each(|warning| eprintln!("warning: {warning}"));
    Machine::new(&picture, RunSettings::default(), io::stdin(), io::stdout()).run(u64::MAX)?;
    Ok(())
}
