//! Where a game comes from: a link, a file, or the flags that give its parts.

use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};

use gridfall_grid::text::{ReadError, ReadErrorKind};
use gridfall_puyo::{Field, Game, Goal, Rules, Step};

use crate::error::CliResult;
use crate::input::{Input, read_error};
use crate::output;

/// Far above a game of [`Game::MAX_STEPS`].
const LARGEST_FILE: u64 = 16 << 20;

// The arguments that say which game is meant.
#[derive(clap::Args)]
pub struct Source {
    /// A share link, or a file that holds a field or a link [default: standard input]
    input: Option<PathBuf>,
    /// The field's rows from the top, such as G...../RRR.GG
    #[arg(long, conflicts_with = "input")]
    field: Option<String>,
    /// What falls, such as "RG:34 O010001 BY"
    #[arg(long)]
    steps: Option<String>,
    /// What the puzzle asks, such as "chain>=6&clear:R"
    #[arg(long)]
    goal: Option<String>,
}

// The flag for the rule on which versions of the game differ.
#[derive(clap::Args, Clone, Copy)]
pub struct Variant {
    /// Let a pop in row 12 remove garbage in row 13, as in SEGA's games
    #[arg(long)]
    clear_hidden_garbage: bool,
}

/// The parts that flags put in place of a game's own.
pub struct Overrides {
    steps: Option<Vec<Step>>,
    goal: Option<Goal>,
}

impl Source {
    pub fn game(&self) -> CliResult<Game> {
        let overrides = self.overrides()?;
        let game = match (flag("--field", &self.field, str::parse::<Field>)?, self.link()) {
            (Some(field), _) => field.into(),
            (None, Some(link)) => link.parse().map_err(|error| read_error("the link", error))?,
            (None, None) => self.read_file(!overrides.is_empty())?,
        };
        Ok(overrides.applied_to(game))
    }

    pub fn overrides(&self) -> CliResult<Overrides> {
        let is_given = |goal: &String| !goal.trim().is_empty();
        Ok(Overrides {
            steps: flag("--steps", &self.steps, Step::parse_list)?,
            goal: flag("--goal", &self.goal.clone().filter(is_given), str::parse)?,
        })
    }

    /// What a batch reads. A link is a batch of one.
    pub fn lines(&self) -> CliResult<Input> {
        match self.link() {
            Some(link) => Ok(Input::of_text("the link", link)),
            None => Input::open(self.input.as_deref()),
        }
    }

    fn link(&self) -> Option<&str> {
        let text = self.input.as_deref()?.to_str()?;
        (Game::is_share_url(text) && !Path::new(text).exists()).then_some(text)
    }

    /// Flags may stand for the whole input, and the field is then empty.
    fn read_file(&self, has_flags: bool) -> CliResult<Game> {
        let may_be_absent = has_flags && self.input.is_none();
        if may_be_absent && io::stdin().is_terminal() {
            return Ok(Game::default());
        }
        let mut input = Input::open(self.input.as_deref()).map_err(|failure| {
            match self.input.as_deref().and_then(Path::to_str).map(str::parse::<Field>) {
                Some(Ok(_)) => failure.with_hint("to give a field itself, use --field"),
                _ => failure,
            }
        })?;
        match Game::read(&input.bytes(LARGEST_FILE)?) {
            Err(ReadError { problem: ReadErrorKind::Empty, .. }) if may_be_absent => {
                Ok(Game::default())
            }
            Err(error) => Err(read_error(&input.name, error)),
            Ok(parsed) => {
                parsed.skipped.iter().for_each(output::note);
                Ok(parsed.value)
            }
        }
    }
}

fn flag<T>(
    name: &str,
    text: &Option<String>,
    parse: impl FnOnce(&str) -> Result<T, ReadError>,
) -> CliResult<Option<T>> {
    text.as_deref().map(parse).transpose().map_err(|error| read_error(name, error))
}

impl Overrides {
    pub fn is_empty(&self) -> bool {
        self.steps.is_none() && self.goal.is_none()
    }

    pub fn is_whole(&self) -> bool {
        self.steps.is_some() && self.goal.is_some()
    }

    pub fn applied_to(&self, game: Game) -> Game {
        Game::new(game.field, self.steps.clone().unwrap_or(game.steps), self.goal.or(game.goal))
    }
}

impl Variant {
    pub fn rules(self) -> Rules {
        let mut rules = Rules::default();
        rules.clear_hidden_garbage = self.clear_hidden_garbage;
        rules
    }
}
