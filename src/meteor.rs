//! `gridfall meteor`

use std::path::PathBuf;

use gridfall_draw::film;
use gridfall_grid::LazySeq;
use gridfall_grid::Pos;
use gridfall_meteor::{Fall, Sky};
use serde::Serialize;

use crate::error::CliResult;
use crate::input::Input;
use crate::output::{self, AnswerFormat, Cell};
use crate::render::RenderArgs;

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
        report: AnswerFormat,
        #[command(flatten)]
        render: RenderArgs,
    },
}

impl Command {
    pub fn run(self) -> CliResult {
        let Self::Drop { file, report, render } = self;
        let sky = Input::open(file.as_deref())?.grid(|input| Sky::read(input))?.value;
        render.show(|| film::fall(&sky))?;
        let fall = sky.fall();
        match report {
            AnswerFormat { explain: true, .. } => output::print(fall.explain()),
            AnswerFormat { json: true, .. } => print_json(fall),
            _ => Ok(fall.write_to(output::stdout())?),
        }
    }
}

fn print_json(fall: Fall) -> CliResult {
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
        contacts: LazySeq(|| fall.contacts().map(Cell::from)),
        rows: LazySeq(|| (0..fall.sky().height()).map(row)),
    })
}
