//! The settings that the searches share, and running their jobs.

use std::ops::ControlFlow;

use gridfall_puyo::{Rules, Solver};

use super::verify::Verifier;
use crate::parallel::{Stopped, run_in_order};

pub(super) struct Workers<'a> {
    pub threads: usize,
    pub rules: Rules,
    pub on_progress: Box<dyn FnMut(f64) -> ControlFlow<()> + Send + 'a>,
}

impl Workers<'_> {
    /// [`run_in_order`] for jobs that use the solver. The threads share the solver's usual memory.
    pub fn run<R: Send>(
        &mut self,
        jobs: usize,
        work: impl Fn(usize, &mut Verifier<'_>) -> Result<R, Stopped> + Sync,
        accept: impl FnMut(R) -> ControlFlow<(), f64>,
    ) -> Result<(), Stopped> {
        let (rules, memory) = (self.rules, Solver::DEFAULT_MEMORY / self.threads);
        run_in_order(
            self.threads,
            jobs,
            &mut self.on_progress,
            |index, poll| work(index, &mut Verifier { rules, memory, poll }),
            accept,
        )
    }
}
