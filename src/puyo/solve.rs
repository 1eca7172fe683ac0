//! `gridfall puyo solve`

use std::io::{self, BufWriter, Write};
use std::num::NonZeroUsize;
use std::ops::ControlFlow;
use std::sync::Mutex;
use std::thread;

use gridfall_draw::animation;
use gridfall_puyo::{Game, GameWarning, Solution, SolveError, Solver};

use super::batch::{self, AnswerError, BatchCommand};
use super::messages::print_warning;
use super::source::{RulesArgs, Source};
use crate::allocator::with_fallible_allocation;
use crate::error::{CliError, CliResult};
use crate::output;
use crate::progress::Progress;
use crate::render::RenderArgs;

const EXAMPLES: &str = "\
Examples:
  gridfall puyo solve --field RRR.../GGGB.. --steps RG --goal chain=2
  gridfall puyo solve 'https://ishikawapuyo.net/simu/pn.html?...' --first --watch
  gridfall puyo solve --batch puzzles.csv";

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
    /// Read a puzzle from each row of a sheet, and print its number of solutions
    #[arg(long, conflicts_with_all = ["first", "field", "render", "watch"])]
    batch: bool,
    /// The most threads to search on [default: all cores]
    #[arg(long, value_name = "N")]
    threads: Option<NonZeroUsize>,
    /// The megabytes for threads and stored positions. Less can cost time, but never a solution
    #[arg(long, value_name = "MB", default_value_t = Solver::DEFAULT_MEMORY >> 20)]
    memory: usize,
    #[command(flatten)]
    rules: RulesArgs,
    #[command(flatten)]
    render: RenderArgs,
}

impl Args {
    pub fn run(self) -> CliResult {
        if self.batch {
            return batch::run(&self.source, &mut BatchCounter(&self));
        }
        let puzzle = self.source.game()?;
        let mut solver = self.solver(&puzzle).map_err(solve_error)?;
        solver.warnings().iter().for_each(|warning| print_warning("", warning));
        if self.render.is_wanted()? {
            let first = self.solver(&puzzle).and_then(|mut own| search(move || own.first()));
            self.draw(&first.map_err(solve_error)?.unwrap_or_default().applied_to(&puzzle))?;
        }
        let is_solved = if self.count {
            let count = search(move || solver.count()).map_err(solve_error)?;
            output::print(format_args!("{count}\n"))?;
            count > 0
        } else {
            let first = if self.first { print_first(solver) } else { print_all(solver) }?;
            first.inspect(|first| note_share_url(first, &puzzle)).is_some()
        };
        if is_solved { Ok(()) } else { Err(CliError::no("the puzzle has no solution")) }
    }

    /// A solver that shows a progress bar until it is dropped.
    fn solver(&self, puzzle: &Game) -> Result<Solver<'static>, SolveError> {
        let threads = self.threads.or_else(|| thread::available_parallelism().ok());
        let mut progress = Progress::new();
        Ok(Solver::new(puzzle)?
            .threads(threads.map_or(1, NonZeroUsize::get))
            .memory(self.memory.saturating_mul(1 << 20))
            .rules(self.rules.rules())
            .on_progress(move |fraction| {
                progress.show("searching", fraction);
                ControlFlow::Continue(())
            }))
    }

    fn draw(&self, game: &Game) -> CliResult {
        let replay = game.replay_with(self.rules.rules()).map_err(CliError::usage)?;
        self.render.show(|| animation::game(&replay))
    }
}

/// Runs a search. When memory runs out, the solver's table stops growing and the search goes on.
fn search<T>(work: impl FnOnce() -> T) -> T {
    with_fallible_allocation(work)
}

fn print_first(mut solver: Solver<'_>) -> CliResult<Option<Solution>> {
    let first = search(move || solver.first()).map_err(solve_error)?;
    first.iter().try_for_each(|solution| output::print(format_args!("{solution}\n")))?;
    Ok(first)
}

/// Prints solutions as the search reaches them, and returns the first.
fn print_all(solver: Solver<'_>) -> CliResult<Option<Solution>> {
    let terminal = Mutex::new((BufWriter::new(io::stdout()), Progress::new()));
    let lock = || terminal.lock().expect("only this thread takes the lock");
    let (mut first, mut written) = (None, Ok(()));
    let mut solver = solver.on_progress(|fraction| {
        let (out, progress) = &mut *lock();
        // If this fails, the next write reports the error.
        let _ = out.flush();
        progress.show("searching", fraction);
        ControlFlow::Continue(())
    });
    let print = |solution: &Solution| {
        let (out, progress) = &mut *lock();
        progress.clear();
        first.get_or_insert_with(|| solution.clone());
        written = writeln!(out, "{solution}");
        if written.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    };
    let searched = search(move || solver.for_each(print));
    written.and_then(|()| lock().0.flush())?;
    searched.map(|()| first).map_err(solve_error)
}

fn note_share_url(solution: &Solution, puzzle: &Game) {
    let url = solution.applied_to(puzzle).to_any_share_url();
    if Game::is_share_url(&url) {
        output::note(format_args!("replay {solution} at {url}"));
    }
}

fn solve_error(error: SolveError) -> CliError {
    match error {
        SolveError::NoGoal => CliError::usage(error).with_hint("give one with --goal"),
        SolveError::NoSteps => CliError::usage(error).with_hint("give some with --steps"),
        SolveError::TooManySolutions => CliError::limit(error),
        _ => CliError::usage(error),
    }
}

struct BatchCounter<'a>(&'a Args);

impl BatchCommand for BatchCounter<'_> {
    fn answer(&mut self, game: Game, out: &mut dyn Write) -> Result<Vec<GameWarning>, AnswerError> {
        let unsolvable = |error: SolveError| AnswerError::Game(error.to_string());
        let mut solver = self.0.solver(&game).map_err(unsolvable)?;
        let warnings = solver.warnings();
        let count = search(move || solver.count()).map_err(unsolvable)?;
        out.write_all(format!("{count}\n").as_bytes()).map_err(AnswerError::Output)?;
        Ok(warnings)
    }
}
