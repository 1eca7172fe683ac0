//! `gridfall puyo chain`

use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use gridfall_draw::film;
use gridfall_grid::{Grid, text};
use gridfall_puyo::Game;
use gridfall_puyo::chain::{self, ChainOptions};
use serde::Serialize;

use super::Popped;
use crate::error::CliResult;
use crate::input::Input;
use crate::output::{self, AnswerFormat, Cell};
use crate::render::RenderArgs;

const EXAMPLES: &str = "\
Examples:
  gridfall puyo chain field.txt
  printf 'G..\\nRG.\\nRRG\\nRGG\\n' | gridfall puyo chain --explain
  gridfall puyo chain field.txt --min-group 3 --settle";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// Rows of letters (colours) and . (empty) [default: standard input]
    file: Option<PathBuf>,
    /// The size from which a group pops
    #[arg(long, value_name = "K", default_value = "4")]
    min_group: NonZeroUsize,
    /// Let floating cells fall before anything pops
    #[arg(long)]
    settle: bool,
    #[command(flatten)]
    report: AnswerFormat,
    #[command(flatten)]
    render: RenderArgs,
}

impl Args {
    pub fn run(self) -> CliResult {
        let mut input = Input::open(self.file.as_deref()).map_err(|failure| {
            match self.file.as_deref().and_then(Path::to_str).is_some_and(Game::is_share_url) {
                true => failure.with_hint("`gridfall puyo sim` plays links"),
                false => failure,
            }
        })?;
        let grid = input.grid(|input| text::read(input, &chain::FORMAT))?.value;
        let mut options = ChainOptions::default();
        (options.min_group, options.settle) = (self.min_group.get(), self.settle);
        if !self.settle {
            warn_of_floating(&grid);
        }
        self.render.show(|| film::chain(&grid, options))?;
        match self.report {
            AnswerFormat { explain: true, .. } => output::print(chain::explain(&grid, options)),
            AnswerFormat { json: true, .. } => print_json(&grid, options),
            _ => output::print(format_args!("{}\n", chain::count(&grid, options))),
        }
    }
}

fn warn_of_floating(grid: &Grid) {
    if let Some(pos) = grid.first_floating(chain::EMPTY) {
        output::warn(format_args!(
            "the cell at {pos} floats, and nothing falls until a group pops: \
             use --settle to let it fall first"
        ));
    }
}

fn print_json(grid: &Grid, options: ChainOptions) -> CliResult {
    /// More would make the output grow faster than the input.
    const MAX_FIELDS: usize = 20;

    #[derive(Serialize)]
    struct Json {
        chains: usize,
        floating: Option<Cell>,
        links: Vec<Link>,
        field: Vec<String>,
    }
    #[derive(Serialize)]
    struct Link {
        groups: Vec<Popped>,
        field: Option<Vec<String>>,
    }

    let rows = |grid: Grid| grid.to_string().lines().map(str::to_owned).collect();
    let mut links = Vec::new();
    let ending = chain::observe(grid, options, |link| {
        let field = (link.number() <= MAX_FIELDS).then(|| rows(link.field()));
        links.push(Link { groups: Popped::all(&link.groups(), Cell::from), field });
    });
    let floating = grid.first_floating(chain::EMPTY).map(Cell::from);
    output::json(&Json { chains: ending.links, floating, links, field: rows(ending.field) })
}
