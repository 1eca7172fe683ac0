//! `gridfall piet run`

use std::io::{self, BufWriter, Read, Write};
use std::time::{Duration, Instant};

use gridfall_draw::film::Recorder;
use gridfall_piet::{Dialect, Encoding, Machine, RunError, RunSettings, RunStatus, RunStep};
use gridfall_piet_jit::Jit;

use super::program::Program;
use crate::allocator;
use crate::error::{CliError, CliResult};
use crate::output;
use crate::render::RenderArgs;

const EXAMPLES: &str = "\
Examples:
  gridfall piet run hello.png
  echo 10 | gridfall piet run factorial.png --trace
  gridfall piet run loop.gif --max-steps 500 --render loop-run.gif";

/// A picture shows no more of a run than this, so that a program that never ends gets one too.
const DRAWN_STEPS: u64 = 2_000_000;
const DRAWN_TIME: Duration = Duration::from_secs(3);

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[command(flatten)]
    program: Program,
    /// Stop with exit code 3 after this many moves into a coloured block
    #[arg(long, value_name = "N")]
    max_steps: Option<u64>,
    /// Whose answers to take where the language leaves a point open
    #[arg(long, default_value = "spec")]
    dialect: DialectName,
    /// What a character is [default: utf8, or bytes in npiet's dialect]
    #[arg(long)]
    io: Option<Io>,
    /// How to run it. All give the same result
    #[arg(long, default_value = "auto")]
    engine: Engine,
    /// Show each step's position, DP, CC, command and stack on standard error
    #[arg(long)]
    trace: bool,
    /// The most values on the stack. A big integer counts once more for each 64 bits
    #[arg(long, value_name = "N", default_value_t = RunSettings::default().max_stack)]
    max_stack: usize,
    /// The most bits in an integer
    #[arg(long, value_name = "N", default_value_t = RunSettings::default().max_integer_bits)]
    max_int_bits: usize,
    #[command(flatten)]
    render: RenderArgs,
}

#[derive(clap::ValueEnum, Clone, Copy)]
enum DialectName {
    Spec,
    Npiet,
}

#[derive(clap::ValueEnum, Clone, Copy)]
enum Io {
    Utf8,
    Bytes,
}

#[derive(clap::ValueEnum, Clone, Copy)]
enum Engine {
    Auto,
    Interpreter,
    Jit,
}

impl Args {
    pub fn run(self) -> CliResult {
        let picture = self.program.load()?;
        self.program.warn_of_strays(&picture);
        let machine = Machine::new(&picture, self.settings(), io::stdin().lock(), output::stdout());
        let mut machine = match self.engine {
            Engine::Auto => machine.with_compiler(Jit::new()),
            Engine::Interpreter => machine,
            Engine::Jit => machine.with_compiler(Jit::eager(1000).map_err(CliError::usage)?),
        };
        let most = self.max_steps.unwrap_or(u64::MAX);
        if self.render.is_wanted()? {
            self.draw(&picture, &mut machine, most)?;
        }
        let ending = match self.trace {
            true => self.follow(&mut machine, most, None),
            false => allocator::with_fallible_allocation(|| machine.run(most - machine.steps())),
        };
        match ending.map_err(failure)? {
            RunStatus::Halted => Ok(()),
            RunStatus::OutOfSteps => {
                Err(CliError::limit(format!("stopped after {most} steps, as --max-steps asks")))
            }
        }
    }

    /// Runs as far as a picture shows, and shows it.
    fn draw(
        &self,
        picture: &gridfall_piet::Picture,
        machine: &mut Machine<impl Read, impl Write>,
        most: u64,
    ) -> CliResult {
        const STEPS_AT_ONCE: u64 = 256;
        let (mut recorder, start) = (Recorder::new(picture, machine), Instant::now());
        let last = most.min(DRAWN_STEPS);
        let ending = loop {
            let ending = self.follow(
                machine,
                last.min(machine.steps() + STEPS_AT_ONCE),
                Some(&mut recorder),
            );
            // A program that waits for typing is slow, but has not run long.
            let is_long = start.elapsed() > DRAWN_TIME && machine.steps() > DRAWN_STEPS / 100;
            if !matches!(ending, Ok(RunStatus::OutOfSteps)) || machine.steps() == last || is_long {
                break ending;
            }
        };
        self.render.show(|| recorder.finish(machine, &ending))?;
        if ending.map_err(failure)? == RunStatus::OutOfSteps && machine.steps() < most {
            output::note(format_args!(
                "the picture shows {} steps, and the program goes on",
                machine.steps()
            ));
        }
        Ok(())
    }

    fn settings(&self) -> RunSettings {
        let mut settings = RunSettings::default();
        (settings.max_stack, settings.max_integer_bits) = (self.max_stack, self.max_int_bits);
        settings.dialect = match self.dialect {
            DialectName::Spec => Dialect::Spec,
            DialectName::Npiet => Dialect::Npiet,
        };
        settings.encoding = self.io.map(|io| match io {
            Io::Utf8 => Encoding::Utf8,
            Io::Bytes => Encoding::Bytes,
        });
        settings
    }

    /// Runs a step at a time up to step `last`, for the trace and the picture.
    fn follow(
        &self,
        machine: &mut Machine<impl Read, impl Write>,
        last: u64,
        mut recorder: Option<&mut Recorder>,
    ) -> Result<RunStatus, RunError> {
        let mut log = BufWriter::new(io::stderr());
        machine.run_observed(last, |step, machine| {
            recorder.iter_mut().for_each(|recorder| recorder.record(step, machine));
            if self.trace {
                // Flushed at once, so that the trace and the output keep their order on a terminal.
                trace(&mut log, step, machine)
                    .and_then(|()| log.flush())
                    .map_err(RunError::Output)?;
            }
            Ok(())
        })
    }
}

fn trace(
    log: &mut impl Write,
    step: &RunStep,
    machine: &Machine<impl Read, impl Write>,
) -> io::Result<()> {
    let (number, place, stack) =
        (machine.steps(), step.entered.to_string(), machine.stack().summary(16));
    let (dp, cc) = (step.heading.dp, step.heading.cc);
    writeln!(log, "{number:>6}  {place:<20}  DP {dp:<5}  CC {cc:<5}  {step:<12}  [{stack}]")
}

fn failure(error: RunError) -> CliError {
    match error {
        RunError::Output(error) => error.into(),
        RunError::Input(_) => CliError::usage(error),
        RunError::StackLimit(_) => CliError::limit(format!("{error}: --max-stack raises it")),
        RunError::IntegerLimit(_) => CliError::limit(format!("{error}: --max-int-bits raises it")),
        _ => CliError::limit(error),
    }
}
