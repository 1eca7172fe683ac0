//! `gridfall piet walk`

use std::io::Write;
use std::path::{Path, PathBuf};

use gridfall_draw::film;
use gridfall_grid::{Grid, Pos, text};
use gridfall_piet::walk::{self, WalkError, WalkEvent, WalkExplanation};
use gridfall_piet::{Attempts, Heading};
use serde::Serialize;
use serde::ser::{SerializeSeq, Serializer};

use crate::error::{CliError, CliResult};
use crate::input::Input;
use crate::output::{self, AnswerFormat, Cell};
use crate::render::RenderArgs;

const EXAMPLES: &str = "\
Examples:
  gridfall piet walk grid.txt
  printf 'AAX\\nXBX\\nCCC\\n' | gridfall piet walk --explain";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// Rows of letters, in which X is black [default: standard input]
    file: Option<PathBuf>,
    #[command(flatten)]
    report: AnswerFormat,
    #[command(flatten)]
    render: RenderArgs,
}

impl Args {
    pub fn run(self) -> CliResult {
        let grid = self.read()?;
        self.render.show(|| film::walk(&grid))?;
        match self.report {
            AnswerFormat { explain: true, .. } => {
                let explanation = WalkExplanation::of(&grid);
                output::print(&explanation)?;
                explanation.answer().map(drop).map_err(CliError::limit)
            }
            AnswerFormat { json: true, .. } => print_json(&grid),
            _ => {
                let line = walk::letters(&grid).map_err(CliError::limit)? + "\n";
                Ok(output::stdout().write_all(line.as_bytes())?)
            }
        }
    }

    fn read(&self) -> CliResult<Grid> {
        let mut input = Input::open(self.file.as_deref())?;
        let parsed = input.grid(|input| text::read(input, &walk::FORMAT)).map_err(|failure| {
            let extension = self.file.as_deref().and_then(Path::extension).unwrap_or_default();
            match ["png", "gif", "bmp", "ppm"]
                .iter()
                .any(|image| extension.eq_ignore_ascii_case(image))
            {
                true => failure.with_hint("`gridfall piet run` runs pictures"),
                false => failure,
            }
        })?;
        if parsed.value[Pos::default()] == walk::BLACK {
            return Err(CliError::usage(WalkError::BlackStart).at(&input.name, parsed.first_cell));
        }
        Ok(parsed.value)
    }
}

fn print_json(grid: &Grid) -> CliResult {
    #[derive(Serialize)]
    struct Json<'a> {
        letters: Option<&'a str>,
        r#loop: Option<WalkLoop<'a>>,
        moves: Moves<'a>,
        halt: Option<Vec<Place>>,
    }
    #[derive(Serialize)]
    struct WalkLoop<'a> {
        lead_in: &'a str,
        letters: &'a str,
        start: Place,
    }

    let mut halt = None;
    let answer = walk::observe(grid, |event| {
        if let WalkEvent::Halt(attempts) = event {
            halt = Some(Place::all(attempts));
        }
    });
    let r#loop = match &answer {
        Err(WalkError::Endless(found)) => Some(WalkLoop {
            lead_in: &found.lead_in,
            letters: &found.letters,
            start: Place::new(found.start, found.heading),
        }),
        _ => None,
    };
    output::json(&Json { letters: answer.as_deref().ok(), r#loop, moves: Moves(grid), halt })?;
    answer.map(drop).map_err(CliError::limit)
}

/// A cell with DP and CC.
#[derive(Serialize)]
struct Place {
    #[serde(flatten)]
    cell: Cell,
    dp: &'static str,
    cc: &'static str,
}

impl Place {
    fn new(pos: Pos, heading: Heading) -> Self {
        Self { cell: pos.into(), dp: heading.dp.name(), cc: heading.cc.name() }
    }

    fn all(attempts: Attempts) -> Vec<Self> {
        attempts.map(|attempt| Self::new(attempt.exit, attempt.heading)).collect()
    }
}

/// The moves of a walk, written as they are made so that a long one takes no memory.
struct Moves<'a>(&'a Grid);

impl Serialize for Moves<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        struct WalkMove {
            from: char,
            to: char,
            blocked: Vec<Place>,
            exit: Place,
            entered: Cell,
        }

        let (mut moves, mut written) = (serializer.serialize_seq(None)?, Ok(()));
        let _answer = walk::observe(self.0, |event| {
            if let (WalkEvent::Move(step), Ok(())) = (event, &written) {
                written = moves.serialize_element(&WalkMove {
                    from: self.0[step.exit].into(),
                    to: self.0[step.entered].into(),
                    blocked: Place::all(step.blocked),
                    exit: Place::new(step.exit, step.heading),
                    entered: step.entered.into(),
                });
            }
        });
        written.and_then(|()| moves.end())
    }
}
