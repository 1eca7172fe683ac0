//! `gridfall meteor`

use std::path::PathBuf;

use gridfall_draw::film;
use gridfall_grid::Pos;
use gridfall_meteor::{Fall, Sky};
use serde::Serialize;

use crate::failure::Outcome;
use crate::input::Input;
use crate::output::{self, Cell, Report, Streamed};
use crate::picture::Picture;

const EXAMPLES: &str = "\
Examples:
  gridfall meteor drop sky.txt
  printf 'XX.\\n...\\n.##\\n' | gridfall meteor drop --explain";

#[derive(clap::Subcommand)]
pub enum Command {
    /// Print the rows after the fall (Baekjoon 10703)
    #[command(after_help = EXAMPLES)]
    Drop {
        /// Rows of X (meteor), # (ground) and . (air) [default: standard input]
        file: Option<PathBuf>,
        #[command(flatten)]
        report: Report,
        #[command(flatten)]
        picture: Picture,
    },
}

impl Command {
    pub fn run(self) -> Outcome {
        let Self::Drop { file, report, picture } = self;
        let sky = Input::open(file.as_deref())?.grid(|input| Sky::read(input))?.value;
        picture.show(|| film::fall(&sky))?;
        let fall = sky.fall();
        match report {
            Report { explain: true, .. } => output::print(fall.explain()),
            Report { json: true, .. } => print_json(fall),
            _ => Ok(fall.write_to(output::stdout())?),
        }
    }
}

fn print_json(fall: Fall) -> Outcome {
    #[derive(Serialize)]
    struct Json<Contacts, Rows> {
        distance: usize,
        contacts: Contacts,
        rows: Rows,
    }
    let cell = |pos| char::from(fall.cell(pos, fall.distance()));
    let row = |row| (0..fall.sky().width()).map(|col| cell(Pos::new(row, col))).collect::<String>();
    output::json(&Json {
        distance: fall.distance(),
        contacts: Streamed(|| fall.contacts().map(Cell::from)),
        rows: Streamed(|| (0..fall.sky().height()).map(row)),
    })
}
