//! Taking one step, and telling all about it.

use std::fmt;
use std::io::{Read, Write};

use gridfall_grid::Pos;

use super::{Machine, RunError, RunStatus};
use crate::graph::Way;
use crate::{Attempts, Command, Heading};

/// One move into a coloured block. It displays as its command.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct RunStep {
    /// The attempts to leave that failed first.
    pub blocked: Attempts,
    /// The codel that was left.
    pub exit: Pos,
    /// The white codels at which a slide turned.
    pub corners: Vec<Pos>,
    /// The codel that was entered.
    pub entered: Pos,
    /// DP and CC once the command has run.
    pub heading: Heading,
    /// There is none after a slide through white.
    pub command: Option<Command>,
    /// The size of the block that was left, which is what `push` pushes.
    pub size: usize,
    /// Whether the command could not be done.
    pub is_skipped: bool,
    /// What it printed.
    pub output: Vec<u8>,
}

impl<R: Read, W: Write> Machine<R, W> {
    /// Takes one step, unless the program has ended. Its output may wait for [`Machine::flush`].
    pub fn step(&mut self) -> Result<Option<RunStep>, RunError> {
        let Some(state) = self.state else { return Ok(None) };
        let Way { departure, corners, arrival } = self.graph.way(state);
        let (Some(step), Some((attempt, _)), Some((entered, _))) =
            (self.graph.step(state), departure.way_out, arrival)
        else {
            return Ok(None);
        };
        self.console.make_room()?;
        let waiting = self.console.unsent.len();
        let (next, is_skipped) = self.take(step)?;
        Ok(Some(RunStep {
            blocked: departure.blocked,
            exit: attempt.exit,
            corners,
            entered,
            heading: next.heading(),
            command: step.command,
            size: step.size as usize,
            is_skipped,
            output: self.console.unsent.get(waiting..).unwrap_or_default().to_vec(),
        }))
    }

    /// Runs a step at a time until `last` steps have been taken in all, and shows each to
    /// `observer`. What a step prints is written once the observer has seen it.
    pub fn run_observed(
        &mut self,
        last: u64,
        mut observer: impl FnMut(&RunStep, &Self) -> Result<(), RunError>,
    ) -> Result<RunStatus, RunError> {
        while self.steps < last {
            let Some(step) = self.step()? else { break };
            observer(&step, self)?;
            self.flush()?;
        }
        self.run(0)
    }

    /// The coloured codel at which the program starts and its DP and CC there, if it has one.
    pub fn start(&self) -> Option<(Pos, Heading)> {
        self.start
    }

    /// The attempts that will fail before the next step, or that have ended the program.
    pub fn blocked(&self) -> Option<Attempts> {
        self.state.map(|state| self.graph.way(state).departure.blocked)
    }
}

impl fmt::Display for RunStep {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&match self.command {
            None => "slide".into(),
            Some(Command::Push) => format!("push {}", self.size),
            Some(command) if self.is_skipped => format!("{command}, skipped"),
            Some(command) => command.to_string(),
        })
    }
}
