//! `gridfall puyo sim`

use std::io::Write;

use gridfall_draw::film;
use gridfall_grid::LazySeq;
use gridfall_grid::{Backend, Pos, pluralize};
use gridfall_puyo::replay::{self, Replay, Turn};
use gridfall_puyo::{Field, Rules};
use serde::Serialize;

use super::Popped;
use super::batch::{self, Answerer, Item};
use super::source::{Overrides, Source, Variant};
use crate::error::{CliError, CliResult};
use crate::output::{self, Cell};
use crate::render::RenderArgs;

const EXAMPLES: &str = "\
Examples:
  gridfall puyo sim field.txt
  gridfall puyo sim --field G...../RRR.GG --steps 'RG:45' --render chain.gif
  gridfall puyo sim --batch fields.tsv";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[command(flatten)]
    source: Source,
    /// Give the totals and every link as JSON
    #[arg(long)]
    json: bool,
    /// Read a field or link from each line, and print its links, score and final field
    #[arg(long, conflicts_with_all = ["json", "field", "render", "watch"])]
    batch: bool,
    #[command(flatten)]
    variant: Variant,
    #[command(flatten)]
    render: RenderArgs,
}

impl Args {
    pub fn run(self) -> CliResult {
        let rules = self.variant.rules();
        if self.batch {
            let overrides = self.source.overrides()?;
            let mut scorer = Scorer { rules, overrides, fields: Vec::new(), text: Vec::new() };
            return batch::run(self.source.lines()?, &mut scorer);
        }
        let replay = self.source.game()?.replay_with(rules).map_err(CliError::usage)?;
        if replay.passed_over > 0 {
            let pairs = pluralize(replay.passed_over, "pair");
            output::note(format_args!("passed over {pairs} with no placement"));
        }
        if replay.cut_off > 0 {
            let pairs = pluralize(replay.cut_off, "placed pair");
            output::warn(format_args!("the game is lost with {pairs} still to play"));
        }
        self.render.show(|| film::game(&replay))?;
        if self.json { print_json(&replay) } else { output::print(&replay) }
    }
}

/// Gathers bare fields, so that the kernel plays several in each register.
struct Scorer {
    rules: Rules,
    overrides: Overrides,
    fields: Vec<Field>,
    text: Vec<u8>,
}

impl Scorer {
    const GATHERED: usize = 1024;

    fn answer(text: &mut Vec<u8>, links: usize, score: u64, field: &Field) {
        for number in [links as u64, score] {
            text.extend(itoa::Buffer::new().format(number).as_bytes());
            text.push(b'\t');
        }
        text.extend(field.to_ascii());
        text.push(b'\n');
    }
}

impl Answerer for Scorer {
    fn take(&mut self, item: &Item<'_>, out: &mut dyn Write) -> CliResult {
        if let Some(field) = Field::from_ascii(item.column).filter(|_| self.overrides.is_empty()) {
            self.fields.push(field);
            return if self.fields.len() < Self::GATHERED { Ok(()) } else { self.catch_up(out) };
        }
        self.catch_up(out)?;
        let replay = self.overrides.applied_to(item.game()?).replay_with(self.rules);
        let Replay { chains, score, field, .. } = replay.map_err(|error| item.failure(error))?;
        Self::answer(&mut self.text, chains, score, &field);
        Ok(())
    }

    fn catch_up(&mut self, out: &mut dyn Write) -> CliResult {
        let mut outcomes = vec![Default::default(); self.fields.len()];
        Field::simulate_many_with(&mut self.fields, &mut outcomes, self.rules, Backend::current());
        for (field, outcome) in self.fields.drain(..).zip(outcomes) {
            Self::answer(&mut self.text, outcome.links as usize, outcome.score.into(), &field);
        }
        Ok(out.write_all(self.text.drain(..).as_slice())?)
    }
}

fn print_json(replay: &Replay) -> CliResult {
    #[derive(Serialize)]
    struct Json<Links> {
        chains: usize,
        score: u64,
        garbage: u64,
        leftover: u32,
        all_clear: bool,
        dead: bool,
        solved_at: Option<usize>,
        field: String,
        links: Links,
    }
    output::json(&Json {
        chains: replay.chains,
        score: replay.score,
        garbage: replay.garbage,
        leftover: replay.purse.leftover(),
        all_clear: replay.all_clear,
        dead: replay.field.is_dead(),
        solved_at: replay.solved_at.map(|index| index + 1),
        field: format!("{:#}", replay.field),
        links: LazySeq(|| replay.turns.iter().flat_map(Link::all)),
    })
}

#[derive(Serialize)]
struct Link {
    step: Option<usize>,
    link: usize,
    field: String,
    groups: Vec<Popped>,
    cleared: Vec<Cell>,
    popped: u32,
    chain_power: u32,
    color_bonus: u32,
    group_bonus: u32,
    score: u32,
    total: u64,
    garbage: u32,
}

impl Link {
    fn all(turn: &Turn) -> impl Iterator<Item = Self> {
        // Players count rows from the floor.
        let cell = |pos: Pos| Cell { row: Field::HEIGHT - pos.row, column: pos.col + 1 };
        turn.links.iter().map(move |link: &replay::ScoredLink| Self {
            step: turn.step.map(|(index, _)| index + 1),
            link: link.number,
            field: format!("{:#}", link.before),
            groups: Popped::all(&link.groups, cell),
            cleared: link.cleared.iter().copied().map(cell).collect(),
            popped: link.popped,
            chain_power: link.chain_power,
            color_bonus: link.color_bonus,
            group_bonus: link.group_bonus,
            score: link.score,
            total: link.total,
            garbage: link.garbage,
        })
    }
}
