//! A program that claims to solve a problem.

use std::ffi::OsString;
use std::io::ErrorKind;
use std::sync::OnceLock;
use std::time::Duration;

use gridfall_grid::Grid;

use super::program::Program;
use super::{Limits, Run};
use crate::parallel::{self, Cancelled};
use crate::subject::Subject;
use crate::{Error, Fault, first_difference};

pub(crate) struct Solution<'a> {
    pub subject: &'static Subject,
    /// The limits that verdicts are given by.
    pub limits: Limits,
    program: Program,
    is_interrupted: Cancelled<'a>,
    /// How long its first run to end by itself took, which is mostly the time it needs to start.
    start_up: OnceLock<Duration>,
}

impl<'a> Solution<'a> {
    pub fn new(
        subject: &'static Subject,
        command: &[OsString],
        limits: Limits,
        is_interrupted: Cancelled<'a>,
    ) -> Result<Self, Error> {
        let nothing =
            || Error::CannotStart { command: "".into(), cause: ErrorKind::NotFound.into() };
        let (name, arguments) = command.split_first().ok_or_else(nothing)?;
        let program = Program::new(name, arguments)?;
        Ok(Self { subject, limits, program, is_interrupted, start_up: OnceLock::new() })
    }

    /// Runs it on a valid grid, and checks what it prints.
    pub fn run(&self, grid: &Grid, limits: &Limits, cancelled: Cancelled) -> Result<Run, Error> {
        let cancelled = || cancelled() || (self.is_interrupted)();
        if cancelled() {
            return Err(Error::Interrupted);
        }
        let input = self.subject.layout.write(grid);
        let mut run = self.program.run(input.as_bytes(), limits, &cancelled)?;
        if !run.fault.is_some_and(Fault::is_limit) {
            self.start_up.get_or_init(|| run.time);
        }
        run.fault = run.fault.or_else(|| {
            let answer = (self.subject.answer)(grid);
            first_difference(answer.as_bytes(), &run.stdout).map(|_| Fault::WrongOutput)
        });
        Ok(run)
    }

    /// One run under the verdict's limits, with none beside it.
    pub fn run_alone(&self, grid: &Grid) -> Result<Run, Error> {
        // The main thread must start no solution, as its children are taken for orphans.
        parallel::map(&[grid], |grid| self.run(grid, &self.limits, &|| false)).remove(0)
    }

    pub fn start_up(&self) -> Duration {
        self.start_up.get().copied().unwrap_or_default()
    }

    /// Limits that soon stop a run that would never end. They are for searching, not for verdicts.
    pub fn impatient_limits(&self, grid: &Grid) -> Limits {
        let cells = grid.cells().len();
        let allowed = Duration::from_millis(15) + Duration::from_micros(20) * cells as u32;
        let time = self.limits.time.min(3 * self.start_up() + allowed);
        let output = self.limits.output.min((1 << 16) + 10 * cells);
        Limits { time, sleep: self.limits.sleep.min(4 * time), output, ..self.limits }
    }
}
