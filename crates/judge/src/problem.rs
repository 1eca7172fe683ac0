//! The three problems, and their valid inputs.

use std::io::Read;
use std::time::Duration;

use gridfall_grid::Grid;
use gridfall_grid::text::ReadError;

use crate::dice::Dice;
use crate::subject::Subject;
use crate::{meteor, piet, puyo, statement};

/// A problem that solutions can be tested on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Problem {
    /// Baekjoon 15949.
    Piet,
    /// Baekjoon 11559.
    Puyo,
    /// Baekjoon 10703.
    Meteor,
}

/// How large a generated input is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Size {
    /// Small enough to solve by hand.
    Small,
    /// In between, or long and thin.
    Medium,
    /// The most that the statement allows.
    Max,
}

impl Problem {
    /// `piet`, `puyo` or `meteor`.
    pub const fn name(self) -> &'static str {
        ["piet", "puyo", "meteor"][self as usize]
    }

    /// The judge's limit on time.
    pub const fn time_limit(self) -> Duration {
        Duration::from_secs(1)
    }

    /// The judge's limit on memory, in bytes.
    pub const fn memory_limit(self) -> u64 {
        [512, 256, 256][self as usize] << 20
    }

    /// Checks every guarantee of the statement. A broken one is a
    /// [`Rule`](gridfall_grid::text::ReadErrorKind::Rule), and any other error means unreadable input.
    ///
    /// How the file was saved does not count: its encoding, its line endings, and white space at
    /// the ends of lines.
    pub fn validate(self, input: impl Read) -> Result<Case, ReadError> {
        statement::read(self.subject(), input).map(|grid| Case { problem: self, grid })
    }

    /// A valid input, always the same for one seed. Seeds in a row go through every kind in turn.
    pub fn generate(self, seed: u64, size: Size) -> Case {
        let aims: Vec<_> = self.subject().aims.iter().filter(|aim| aim.size == size).collect();
        let (turn, kind) = (seed / aims.len() as u64, seed % aims.len() as u64);
        let make = aims[kind as usize].make;
        Case { problem: self, grid: make(&mut Dice::new(seed), (turn % (1 << 30)) as usize) }
    }

    pub(crate) fn subject(self) -> &'static Subject {
        [&piet::SUBJECT, &puyo::SUBJECT, &meteor::SUBJECT][self as usize]
    }
}

/// An input that keeps every guarantee of its problem's statement.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Case {
    pub(crate) problem: Problem,
    pub(crate) grid: Grid,
}

impl Case {
    /// The problem that it is for.
    pub fn problem(&self) -> Problem {
        self.problem
    }

    /// Its cells.
    pub fn grid(&self) -> &Grid {
        &self.grid
    }

    /// The text that a solution reads.
    pub fn input(&self) -> String {
        self.problem.subject().layout.write(&self.grid)
    }

    /// The text that a solution must print.
    pub fn answer(&self) -> String {
        (self.problem.subject().answer)(&self.grid)
    }

    /// Why that is the answer.
    pub fn explanation(&self) -> String {
        (self.problem.subject().explain)(&self.grid)
    }
}
