//! `--batch`: an item a line in, and an answer a line out.

use std::io::Write;

use gridfall_grid::text::{CTRL_Z, Lines, Location, ReadError, ReadErrorKind, is_blank};
use gridfall_puyo::Game;

use crate::error::{CliError, CliResult};
use crate::input::{Input, read_error};
use crate::output;

/// A line that is neither blank nor the header.
pub struct Item<'a> {
    source: &'a str,
    number: usize,
    line: &'a [u8],
    /// The line up to its first tab.
    pub column: &'a [u8],
}

/// A command that answers items, perhaps several at a time.
pub trait Answerer {
    fn take(&mut self, item: &Item<'_>, out: &mut dyn Write) -> CliResult;

    /// Writes the answers that are still owed.
    fn catch_up(&mut self, _out: &mut dyn Write) -> CliResult {
        Ok(())
    }
}

/// Answers each item of `input`. A bad one ends the run, after the answers to those before it.
pub fn run(input: Input, answerer: &mut impl Answerer) -> CliResult {
    let mut out = output::stdout();
    let outcome = feed(input, answerer, &mut out);
    answerer.catch_up(&mut out).and(outcome)
}

fn feed(input: Input, answerer: &mut impl Answerer, out: &mut dyn Write) -> CliResult {
    let source = &input.name.clone();
    let (mut lines, mut is_first) = (Lines::new(input), true);
    while let Some((number, line)) =
        lines.next_bytes().map_err(|error| read_error(source, error))?
    {
        let column = &line[..memchr::memchr(b'\t', line).unwrap_or(line.len())];
        let item = Item { source, number, line, column };
        let is_skipped = item.is_blank() || std::mem::take(&mut is_first) && item.is_header();
        if !is_skipped {
            answerer.take(&item, out)?;
        }
        // A program at the other end of a pipe may wait for its answers.
        if lines.is_drained() {
            answerer.catch_up(out)?;
        }
    }
    Ok(())
}

impl Item<'_> {
    /// The game in the first column.
    pub fn game(&self) -> CliResult<Game> {
        self.parse(self.column)
    }

    /// The game that all the columns make, as `link --to text` prints one.
    pub fn whole_line(&self) -> CliResult<Game> {
        self.parse(self.line)
    }

    /// A failure that points at this line.
    pub fn failure(&self, message: impl ToString) -> CliError {
        let place = Location::in_line(self.number, &String::from_utf8_lossy(self.line), 0);
        read_error(self.source, ReadErrorKind::Rule(message.to_string()).at(place))
    }

    fn parse(&self, text: &[u8]) -> CliResult<Game> {
        let game = String::from_utf8_lossy(text).trim_end_matches(CTRL_Z).parse();
        game.map_err(|error: ReadError| read_error(self.source, error.on_line(self.number)))
    }

    fn is_blank(&self) -> bool {
        !self.line.first().is_some_and(u8::is_ascii_graphic)
            && String::from_utf8_lossy(self.line).chars().all(|c| is_blank(c) || c == CTRL_Z)
    }

    fn is_header(&self) -> bool {
        let word = String::from_utf8_lossy(self.column).trim_matches(is_blank).to_lowercase();
        word == "field" || word == "url"
    }
}
