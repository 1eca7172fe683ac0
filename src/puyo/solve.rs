//! `gridfall puyo solve`

use std::cell::RefCell;
use std::io::{BufWriter, Write};
use std::num::NonZeroUsize;
use std::ops::ControlFlow;
use std::thread;

use gridfall_draw::film;
use gridfall_puyo::{Game, Solution, SolveError, Solver};

use super::batch::{self, Answerer, Item};
use super::source::{Overrides, Source, Variant};
use crate::error::{CliError, CliResult};
use crate::output;
use crate::progress::Progress;
use crate::render::RenderArgs;

const EXAMPLES: &str = "\
Examples:
  gridfall puyo solve --field RRR.../GGGB.. --steps RG --goal chain=2
  gridfall puyo solve 'https://ishikawapuyo.net/simu/pn.html?...' --first --watch
  gridfall puyo solve --batch links.tsv";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[command(flatten)]
    source: Source,
    /// Print only the number of solutions
    #[arg(long)]
    count: bool,
    /// Stop at the first solution
    #[arg(long, conflicts_with = "count")]
    first: bool,
    /// Read a puzzle's link from each line, and print its number of solutions
    #[arg(long, conflicts_with_all = ["first", "field", "render", "watch"])]
    batch: bool,
    /// How many threads to search on [default: all cores]
    #[arg(long, value_name = "N")]
    threads: Option<NonZeroUsize>,
    /// The megabytes for positions that are remembered. Less can cost time, but never a solution
    #[arg(long, value_name = "MB", default_value_t = Solver::DEFAULT_MEMORY >> 20)]
    memory: usize,
    #[command(flatten)]
    variant: Variant,
    #[command(flatten)]
    render: RenderArgs,
}

impl Args {
    pub fn run(self) -> CliResult {
        if self.batch {
            let mut counter = Counter { args: &self, overrides: self.source.overrides()? };
            return batch::run(self.source.lines()?, &mut counter);
        }
        let puzzle = self.source.game()?;
        if self.render.is_wanted()? {
            self.draw(&puzzle)?;
        }
        let is_solved = if self.count {
            let count = self.count(&puzzle).map_err(failure)?;
            output::print(format_args!("{count}\n"))?;
            count > 0
        } else {
            let first =
                if self.first { self.print_first(&puzzle) } else { self.print_all(&puzzle) }?;
            first.inspect(|first| note_link(first, &puzzle)).is_some()
        };
        if is_solved { Ok(()) } else { Err(CliError::no("the puzzle has no solution")) }
    }

    fn solver<'a>(&self, puzzle: &Game) -> Result<Solver<'a>, SolveError> {
        let threads = self.threads.or_else(|| thread::available_parallelism().ok());
        let mut progress = Progress::new();
        Ok(Solver::new(puzzle)?
            .threads(threads.map_or(1, NonZeroUsize::get))
            .memory(self.memory.saturating_mul(1 << 20))
            .rules(self.variant.rules())
            .progress(move |share| {
                progress.show("searching", share);
                ControlFlow::Continue(())
            }))
    }

    fn count(&self, puzzle: &Game) -> Result<u64, SolveError> {
        self.solver(puzzle)?.count()
    }

    fn first(&self, puzzle: &Game) -> CliResult<Option<Solution>> {
        self.solver(puzzle).and_then(|mut solver| solver.first()).map_err(failure)
    }

    /// Shows the first solution, or the puzzle's field if there is none.
    fn draw(&self, puzzle: &Game) -> CliResult {
        let game = self.first(puzzle)?.unwrap_or_default().applied_to(puzzle);
        let replay = game.replay_with(self.variant.rules()).map_err(CliError::usage)?;
        self.render.show(|| film::game(&replay))
    }

    fn print_first(&self, puzzle: &Game) -> CliResult<Option<Solution>> {
        let first = self.first(puzzle)?;
        first.iter().try_for_each(|solution| output::print(format_args!("{solution}\n")))?;
        Ok(first)
    }

    /// Prints solutions as the search gets to them, and gives the first.
    fn print_all(&self, puzzle: &Game) -> CliResult<Option<Solution>> {
        let screen = RefCell::new((BufWriter::new(output::stdout()), Progress::new()));
        let (mut first, mut written) = (None, Ok(()));
        let mut solver = self.solver(puzzle).map_err(failure)?.progress(|share| {
            let (out, progress) = &mut *screen.borrow_mut();
            // A failure shows again at the next write.
            let _ = out.flush();
            progress.show("searching", share);
            ControlFlow::Continue(())
        });
        let searched = solver.for_each(|solution| {
            let (out, progress) = &mut *screen.borrow_mut();
            progress.clear();
            first.get_or_insert_with(|| solution.clone());
            written = writeln!(out, "{solution}");
            if written.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        });
        written.and_then(|()| screen.borrow_mut().0.flush())?;
        searched.map(|()| first).map_err(failure)
    }
}

fn note_link(solution: &Solution, puzzle: &Game) {
    output::note(format_args!(
        "replay {solution} at {}",
        solution.applied_to(puzzle).to_any_share_url()
    ));
}

fn failure(error: SolveError) -> CliError {
    match error {
        SolveError::NoGoal => CliError::usage(format!("{error}: give one with --goal")),
        SolveError::NoSteps => CliError::usage(format!("{error}: give some with --steps")),
        SolveError::TooManySolutions => CliError::limit(error),
        _ => CliError::usage(error),
    }
}

struct Counter<'a> {
    args: &'a Args,
    overrides: Overrides,
}

impl Answerer for Counter<'_> {
    fn take(&mut self, item: &Item<'_>, out: &mut dyn Write) -> CliResult {
        let mut puzzle = item.game()?;
        // A bare field is no puzzle, but the columns after it may hold the rest.
        if puzzle.steps.is_empty() && puzzle.goal.is_none() && !self.overrides.is_whole() {
            puzzle = item.whole_line()?;
        }
        let puzzle = self.overrides.applied_to(puzzle);
        let count = self.args.count(&puzzle).map_err(|error| item.failure(error))?;
        Ok(out.write_all(format!("{count}\n").as_bytes())?)
    }
}
