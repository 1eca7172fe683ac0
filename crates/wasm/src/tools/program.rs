//! A real Piet program.

use std::io::{self, Write};
use std::num::NonZeroUsize;

use gridfall_draw::BoardView;
use gridfall_draw::animation::Recorder;
use gridfall_grid::{Grid, Pos, Regions, pluralize};
use gridfall_piet::picture::{LoadOptions, PictureFormat, UnknownColor};
use gridfall_piet::{
    CodelColor, CodelSize, Command, Dialect, EofRule, Machine, Picture, RunError, RunOutcome,
    RunSettings, RunStatus, RunStep, WhiteRule,
};
use serde::{Deserialize, Serialize};
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::wasm_bindgen;

use crate::convert::from_js;
use crate::diagnostic::{JsDiagnostic, JsResult};
use crate::geometry::CellIndex;
use crate::report::{RecordedRun, Report};
use crate::rows::{MAX_CELLS, grid_to_rows};
use crate::tool::{Tool, checked_grid};

/// How many steps of a run can be watched.
const RECORDED_STEPS: u64 = 30_000;
/// If the first breakpoint comes later than that, the animation starts this many steps before it.
const STEPS_BEFORE_BREAKPOINT: u64 = 1000;
const MAX_OUTPUT: usize = 1 << 20;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Program {
    /// Each codel's character in ascii-piet, as it is inside a row.
    rows: Vec<String>,
    input: String,
    npiet: bool,
    max_steps: u32,
    /// A cell of each block at which playing pauses.
    breakpoints: Vec<CellIndex>,
    /// For opening a file: the codel size, or 0 to find it.
    codel_size: usize,
    /// For opening a file: whether colours off the palette count as the nearest, and not as white.
    nearest: bool,
    /// For opening a file: a size such as `7.5` or `10x5`, which replaces `codel_size`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[tsify(optional)]
    exact_codel_size: Option<String>,
    /// For opening a file: whether transparent pixels count as white.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[tsify(optional)]
    transparent_as_white: Option<bool>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[tsify(optional, type = "\"slide\" | \"block\"")]
    white: Option<WhiteRule>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[tsify(optional)]
    dp_bug: Option<bool>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[tsify(optional, type = "\"skip\" | \"minus-one\" | \"halt\"")]
    eof: Option<EofRule>,
}

impl Tool for Program {
    fn rows(&self) -> &[String] {
        &self.rows
    }

    fn palette(&self) -> Vec<(u8, String)> {
        let (hues, plain) = CodelColor::ALL.split_at(CodelColor::WHITE.index());
        let colors = hues.iter().chain(plain.iter().rev());
        colors.map(|color| (color.letter() as u8, color.to_string())).collect()
    }

    fn board(&self, grid: &Grid) -> BoardView {
        BoardView::codels(grid)
    }

    fn open(&self, file: &[u8]) -> JsResult<(Self, Vec<JsDiagnostic>)> {
        let picture = Picture::load(file, &self.load_options()?)?;
        let warnings = picture
            .warnings()
            .iter()
            .map(|warning| JsDiagnostic::from(warning.clone()).with_remedies(warning.remedies()));
        let letter = |pos| picture.color(pos).letter() as u8;
        let rows = grid_to_rows(&Grid::from_fn(picture.width(), picture.height(), letter))?;
        Ok((Self { rows, breakpoints: Vec::new(), ..self.clone() }, warnings.collect()))
    }

    fn run(&self, grid: Grid) -> JsResult<RecordedRun> {
        let (picture, max_steps) = (picture(&grid), u64::from(self.max_steps));
        let is_breakpoint = self.breakpoint_test(&grid);
        let late_pause =
            self.first_pause(&picture, &is_breakpoint).filter(|&step| step > RECORDED_STEPS);
        let skipped = late_pause.map_or(0, |step| step - STEPS_BEFORE_BREAKPOINT);

        let mut output = LimitedOutput(Vec::new());
        let mut machine = self.machine(&picture, &mut output);
        let (mut recorder, mut pauses) = (Recorder::new(&picture, &machine), Vec::new());
        let status =
            machine.run_observed(max_steps.min(skipped + RECORDED_STEPS), |step, machine| {
                match machine.steps().saturating_sub(skipped) {
                    0 => recorder.skip(step),
                    scene => {
                        recorder.record(step, machine);
                        pauses.extend(is_breakpoint(step).then_some(scene as usize));
                    }
                }
                Ok(())
            });
        let (animation, last_recorded) = (recorder.finish(&machine, &status), machine.steps());
        let outcome = status.and_then(|_| machine.run_monitored(max_steps, None, |_| {}));

        let steps = pluralize(machine.steps() as usize, "step").to_string();
        let mut explanation =
            format!("It took {steps}, and left the stack [{}].\n", machine.stack().summary(32));
        // The limit on output can stop the run before the recording begins.
        if last_recorded > skipped && (skipped > 0 || machine.steps() > last_recorded) {
            let first = skipped + 1;
            explanation += &format!(
                "Steps {first} to {last_recorded} can be watched. A breakpoint leads to later ones.\n"
            );
        }
        drop(machine);
        let answer = Some(String::from_utf8_lossy(&output.0).into());
        let warnings = run_warnings(outcome, &steps);
        Ok(RecordedRun::new(
            animation,
            Report { answer, explanation, warnings, pauses, ..Report::default() },
        ))
    }
}

impl Program {
    fn load_options(&self) -> JsResult<LoadOptions> {
        let codel_size = match &self.exact_codel_size {
            Some(text) => {
                Some(text.parse().map_err(|error| JsDiagnostic::error("codel-size", error))?)
            }
            None => NonZeroUsize::new(self.codel_size).map(CodelSize::from),
        };
        let mut options = LoadOptions::default().with_codel_size(codel_size);
        options.max_pixels = 2 * MAX_CELLS as u32;
        options.transparent_as_white = self.transparent_as_white.unwrap_or_default();
        options.unknown_colour =
            if self.nearest { UnknownColor::Nearest } else { UnknownColor::White };
        Ok(options)
    }

    fn machine<W: Write>(&self, picture: &Picture, output: W) -> Machine<&[u8], W> {
        let mut settings = RunSettings::default();
        settings.dialect = if self.npiet { Dialect::Npiet } else { Dialect::Spec };
        settings.white = self.white.unwrap_or_default();
        settings.dp_bug = self.dp_bug.unwrap_or_default();
        settings.eof = self.eof.unwrap_or_default();
        Machine::new(picture, settings, self.input.as_bytes(), output)
    }

    fn breakpoint_test(&self, grid: &Grid) -> impl Fn(&RunStep) -> bool {
        let regions = (!self.breakpoints.is_empty()).then(|| Regions::of(grid));
        let cells = self
            .breakpoints
            .iter()
            .map(|&cell| Pos::from(cell))
            .filter(|&pos| grid.get(pos).is_some());
        let marked: Vec<_> = cells.filter_map(|pos| Some(regions.as_ref()?.at(pos))).collect();
        move |step| {
            regions.as_ref().is_some_and(|regions| marked.contains(&regions.at(step.entered)))
        }
    }

    /// The number of the first step that comes to a breakpoint.
    fn first_pause(
        &self,
        picture: &Picture,
        is_breakpoint: impl Fn(&RunStep) -> bool,
    ) -> Option<u64> {
        let mut machine = self.machine(picture, io::sink());
        let max_steps = if self.breakpoints.is_empty() { 0 } else { self.max_steps };
        let mut steps =
            (1..=u64::from(max_steps)).map_while(|number| Some((number, machine.step().ok()??)));
        steps.find(|(_, step)| is_breakpoint(step)).map(|(number, _)| number)
    }
}

/// The warnings about how a run ended. `steps` is its length in words, such as `5 steps`.
fn run_warnings(outcome: Result<RunOutcome, RunError>, steps: &str) -> Vec<JsDiagnostic> {
    let stopped = |message: &str| JsDiagnostic::warning("stopped", message);
    match outcome {
        Ok(RunOutcome { status, warnings, .. }) => {
            let limit = (status == RunStatus::OutOfSteps).then(|| {
                stopped(&format!("it is still running after {steps}, which is the limit"))
            });
            let warnings = warnings.into_iter().map(|warning| {
                JsDiagnostic::from(warning.clone()).with_remedies(warning.remedies())
            });
            limit.into_iter().chain(warnings).collect()
        }
        Err(RunError::Output(_)) => {
            vec![stopped("it has printed 1 MB, and the playground stops there")]
        }
        Err(error) => vec![error.into()],
    }
}

fn picture(grid: &Grid) -> Picture {
    Picture::new(&grid.map(|&letter| CodelColor::from_letter(letter).unwrap_or(CodelColor::WHITE)))
}

/// A writer that fails once it holds more than a page can show.
struct LimitedOutput(Vec<u8>);

impl Write for LimitedOutput {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if self.0.len() >= MAX_OUTPUT {
            return Err(io::ErrorKind::StorageFull.into());
        }
        self.0.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// The command that a move between the colours of two symbols gives.
#[wasm_bindgen(js_name = commandBetween)]
pub fn command_between(from: char, to: char) -> Option<String> {
    let color = |symbol| CodelColor::from_letter(u8::try_from(symbol).ok()?);
    Command::between(color(from)?, color(to)?).map(|command| command.name().into())
}

/// The program as a PNG with `scale` pixels to a codel, or as ascii-piet if there is no scale.
#[wasm_bindgen(js_name = exportProgram)]
pub fn export_program(program: Ts<Program>, scale: Option<usize>) -> JsResult<Vec<u8>> {
    let grid = checked_grid(&from_js(program)?)?;
    let (format, scale) =
        scale.map_or((PictureFormat::AsciiPiet, 1), |scale| (PictureFormat::Png, scale));
    if grid.cells().len().saturating_mul(scale.saturating_pow(2)) > 2 * MAX_CELLS {
        return Err(JsDiagnostic::error(
            "too-large",
            "the picture would be too large: choose a smaller scale",
        ));
    }
    Ok(picture(&grid).encode(format, scale)?)
}
