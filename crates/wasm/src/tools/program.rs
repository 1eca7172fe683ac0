//! A real Piet program.

use std::io::{self, Write};
use std::num::NonZeroUsize;

use gridfall_draw::BoardView;
use gridfall_draw::animation::Recorder;
use gridfall_grid::{Grid, Pos, Regions, pluralize};
use gridfall_piet::picture::{LoadError, LoadOptions, PictureFormat, UnknownColor};
use gridfall_piet::{
    CodelColor, Command, Dialect, Machine, Picture, RunError, RunSettings, RunStatus, RunStep,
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

/// The steps that can be gone through one by one.
const FILMED_STEPS: u64 = 30_000;
/// How long before a late breakpoint the animation begins.
const LEAD_IN: u64 = 1000;
const LONGEST_OUTPUT: usize = 1 << 20;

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
    /// For opening a file: whether other colours count as the nearest, rather than as white.
    nearest: bool,
}

impl Tool for Program {
    fn rows(&self) -> &[String] {
        &self.rows
    }

    fn palette(&self) -> Vec<(u8, String)> {
        let (hues, plain) = CodelColor::ALL.split_at(CodelColor::WHITE.index());
        let colours = hues.iter().chain(plain.iter().rev());
        colours.map(|colour| (colour.letter() as u8, colour.to_string())).collect()
    }

    fn board(&self, grid: &Grid) -> BoardView {
        BoardView::codels(grid)
    }

    fn open(&self, file: &[u8]) -> JsResult<(Self, Vec<JsDiagnostic>)> {
        let mut options = LoadOptions::default();
        options.codel_size = NonZeroUsize::new(self.codel_size);
        options.max_pixels = 2 * MAX_CELLS as u32;
        options.unknown_colour =
            if self.nearest { UnknownColor::Nearest } else { UnknownColor::White };
        let picture = Picture::load(file, &options).map_err(|error| match error {
            LoadError::Text(error) => error.into(),
            error => JsDiagnostic::error("unreadable-picture", error),
        })?;
        let strays = picture.off_palette();
        let advice = if strays.are_near_palette() {
            ": try opening it with the nearest colours"
        } else {
            ""
        };
        let note = (!strays.is_empty() && !self.nearest)
            .then(|| format!("{strays}. They count as white{advice}"))
            .map(|message| JsDiagnostic::warning("unknown-colors", message));
        let (width, height) = (picture.width(), picture.height());
        let rows =
            grid_to_rows(&Grid::from_fn(width, height, |pos| picture.color(pos).letter() as u8))?;
        let project = Self { rows, breakpoints: Vec::new(), ..self.clone() };
        Ok((project, note.into_iter().collect()))
    }

    fn run(&self, grid: Grid) -> JsResult<RecordedRun> {
        let (picture, most) = (picture(&grid), u64::from(self.max_steps));
        let is_breakpoint = self.breakpoint_test(&grid);
        let first_filmed =
            self.first_pause(&picture, &is_breakpoint).filter(|&step| step > FILMED_STEPS);
        let first_filmed = first_filmed.map_or(0, |step| step - LEAD_IN);

        let mut output = Capped(Vec::new());
        let mut machine = self.machine(&picture, &mut output);
        let (mut recorder, mut pauses) = (Recorder::new(&picture, &machine), Vec::new());
        let filmed =
            machine.run_observed(most.min(first_filmed + FILMED_STEPS), |step, machine| {
                match machine.steps().saturating_sub(first_filmed) {
                    0 => recorder.skip(step),
                    scene => {
                        recorder.record(step, machine);
                        pauses.extend(is_breakpoint(step).then_some(scene as usize));
                    }
                }
                Ok(())
            });
        let (animation, last_filmed) = (recorder.finish(&machine, &filmed), machine.steps());
        let ending = filmed.and_then(|_| machine.run(most - last_filmed));

        let steps = pluralize(machine.steps() as usize, "step");
        let mut explanation =
            format!("It took {steps}, and left the stack [{}].\n", machine.stack().summary(32));
        if machine.steps() > last_filmed - first_filmed {
            let first = first_filmed + 1;
            explanation += &format!(
                "Steps {first} to {last_filmed} can be watched. A breakpoint leads to later ones.\n"
            );
        }
        let warning = match ending {
            Ok(RunStatus::Halted) => None,
            Ok(RunStatus::OutOfSteps) => {
                Some(format!("it is still running after {steps}, which is the limit"))
            }
            Err(RunError::Output(_)) => {
                Some("it has printed 1 MB, and the playground stops there".into())
            }
            Err(error) => Some(error.to_string()),
        };
        drop(machine);
        let answer = Some(String::from_utf8_lossy(&output.0).into());
        let warnings =
            warning.map(|message| JsDiagnostic::warning("stopped", message)).into_iter().collect();
        Ok(RecordedRun::new(
            animation,
            Report { answer, explanation, warnings, pauses, ..Report::default() },
        ))
    }
}

impl Program {
    fn machine<W: Write>(&self, picture: &Picture, output: W) -> Machine<&[u8], W> {
        let mut settings = RunSettings::default();
        settings.dialect = if self.npiet { Dialect::Npiet } else { Dialect::Spec };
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
        let most = if self.breakpoints.is_empty() { 0 } else { self.max_steps };
        let mut steps =
            (1..=u64::from(most)).map_while(|number| Some((number, machine.step().ok()??)));
        steps.find(|(_, step)| is_breakpoint(step)).map(|(number, _)| number)
    }
}

fn picture(grid: &Grid) -> Picture {
    Picture::new(&grid.map(|&letter| CodelColor::from_letter(letter).unwrap_or(CodelColor::WHITE)))
}

/// Output that a page can still show.
struct Capped(Vec<u8>);

impl Write for Capped {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if self.0.len() >= LONGEST_OUTPUT {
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
    let colour = |symbol| CodelColor::from_letter(u8::try_from(symbol).ok()?);
    Command::between(colour(from)?, colour(to)?).map(|command| command.name().into())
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
    picture(&grid)
        .encode(format, scale)
        .map_err(|error| JsDiagnostic::error("cannot-encode", error))
}
