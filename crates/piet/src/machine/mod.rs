//! The machine that runs a program.
//!
//! Plain steps define what a program does. Paths that are taken often become traces, which do many
//! steps at once on small integers and leave anything unusual to plain steps.

mod cellar;
mod console;
mod execute;
mod number;
mod stack;
mod step;

use std::io::{self, Read, Write};

use gridfall_grid::Pos;

use self::console::Console;
pub use self::stack::Stack;
pub use self::step::RunStep;
use crate::graph::{Graph, State};
use crate::trace::{Compiler, Traces};
use crate::{Heading, Picture};

/// Output waits for at most about this many steps, which is a few milliseconds.
const FLUSH_STEPS: u64 = 1 << 21;

/// Whose answers to take on the points that the language leaves open.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Dialect {
    /// The specification's: a command that cannot be done is skipped.
    #[default]
    Spec,
    /// Those of npiet, the usual interpreter.
    Npiet,
}

/// What a character of input or output is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Encoding {
    /// A Unicode scalar, in UTF-8.
    Utf8,
    /// A byte.
    Bytes,
}

/// The rules and limits of a run.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct RunSettings {
    /// The dialect.
    pub dialect: Dialect,
    /// What a character is. By default, UTF-8 for the specification and bytes for npiet.
    pub encoding: Option<Encoding>,
    /// The most values on the stack. An integer past 64 bits counts once more for each 64 it has.
    pub max_stack: usize,
    /// The most bits in an integer. One that fits in an `i64` is always allowed.
    pub max_integer_bits: usize,
}

impl Default for RunSettings {
    fn default() -> Self {
        Self {
            dialect: Dialect::Spec,
            encoding: None,
            max_stack: 50_000_000,
            max_integer_bits: 1 << 24,
        }
    }
}

/// How a run came to rest.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RunStatus {
    /// The program has ended.
    Halted,
    /// It has taken all the steps that it was given, and can go on.
    OutOfSteps,
}

/// Why a program cannot go on.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message documents its variant")]
pub enum RunError {
    #[error("the stack outgrew its limit of {0} values, where every 64 bits count as one")]
    StackLimit(usize),
    #[error("an integer outgrew its limit of {0} bits")]
    IntegerLimit(usize),
    #[error("there is not enough memory for the stack")]
    OutOfMemory,
    #[error("cannot read the input: {0}")]
    Input(io::Error),
    #[error("cannot write the output: {0}")]
    Output(io::Error),
}

/// A program part-way through its run. It buffers its own input and output.
pub struct Machine<R, W> {
    graph: Graph,
    start: Option<(Pos, Heading)>,
    /// `None` if the program ends before it reaches a coloured block.
    state: Option<State>,
    steps: u64,
    stack: Stack,
    console: Console<R, W>,
    settings: RunSettings,
    traces: Traces,
}

impl<R: Read, W: Write> Machine<R, W> {
    /// A machine at the start of `picture`.
    pub fn new(picture: &Picture, settings: RunSettings, input: R, output: W) -> Self {
        let mut graph = Graph::new(picture);
        let (start, state) =
            graph.start().map(|(pos, state)| ((pos, state.heading()), state)).unzip();
        let usual =
            if settings.dialect == Dialect::Npiet { Encoding::Bytes } else { Encoding::Utf8 };
        let console = Console::new(input, output, settings.encoding.unwrap_or(usual));
        let (stack, traces) = (Stack::new(settings.max_stack), Traces::new(settings.dialect));
        Self { graph, start, state, steps: 0, stack, console, settings, traces }
    }

    /// Lets `compiler`, such as the `Jit` of gridfall-piet-jit, take over the hottest paths.
    pub fn with_compiler(mut self, compiler: impl Compiler + 'static) -> Self {
        self.traces = Traces::new(self.settings.dialect).with_compiler(Box::new(compiler));
        self
    }

    /// How many steps have been taken. A step is one move into a coloured block.
    pub fn steps(&self) -> u64 {
        self.steps
    }

    /// The stack.
    pub fn stack(&self) -> &Stack {
        &self.stack
    }

    /// Runs at full speed until the program ends or has taken `steps` more. All its output is
    /// written by then, whatever the result.
    pub fn run(&mut self, steps: u64) -> Result<RunStatus, RunError> {
        let ending = self.run_until(self.steps.saturating_add(steps));
        self.flush().and(ending)
    }

    /// Writes the output that is waiting.
    pub fn flush(&mut self) -> Result<(), RunError> {
        self.console.flush()
    }

    fn run_until(&mut self, last_step: u64) -> Result<RunStatus, RunError> {
        let Some(mut state) = self.state else { return Ok(RunStatus::Halted) };
        let mut flush_at = self.steps + FLUSH_STEPS;
        while self.steps < last_step {
            if self.steps >= flush_at {
                self.flush()?;
                flush_at = self.steps + FLUSH_STEPS;
            }
            let fuel = FLUSH_STEPS.min(last_step - self.steps);
            let (taken, plain) =
                self.traces.run(&mut self.graph, &mut state, &mut self.stack, fuel);
            (self.steps, self.state) = (self.steps + taken, Some(state));
            for _ in 0..plain.min(last_step - self.steps) {
                let Some(step) = self.graph.step(state) else { return Ok(RunStatus::Halted) };
                (state, _) = self.take(step)?;
            }
        }
        Ok(if self.graph.step(state).is_some() { RunStatus::OutOfSteps } else { RunStatus::Halted })
    }
}
