//! A real Piet program: the start, each step, and the end.

use std::io::{Read, Write};
use std::iter;

use gridfall_grid::{Pos, pluralize};
use gridfall_piet::{Ending, Heading, Machine, Picture, RunError, Step};

use super::reel::Reel;
use super::route::{Route, Stop};
use super::{Animation, tail};
use crate::Scene;
use crate::theme::Theme;
use crate::view::View;

const MOST_STEPS: usize = 1 << 15;
const SHOWN_VALUES: usize = 12;
const SHOWN_OUTPUT: usize = 120;

/// Listens to the steps of a program, and makes a animation of them.
pub struct Recorder {
    picture: Picture,
    route: Route,
    reel: Reel<Moment>,
    heading: Heading,
    /// The end of what has been printed.
    output: Vec<u8>,
}

struct Moment {
    caption: String,
    stop: Stop,
    stack: String,
    output: String,
}

struct Run {
    recorder: Recorder,
    end: Moment,
    note: Option<String>,
}

impl Recorder {
    /// Begins with `machine` at the start of `picture`.
    pub fn new(picture: &Picture, machine: &Machine<impl Read, impl Write>) -> Self {
        let (start, heading) = machine.start().unwrap_or((Default::default(), Heading::START));
        let (mut route, reel) = (Route::default(), Reel::new(MOST_STEPS));
        route.jump_to(start);
        let mut recorder =
            Self { picture: picture.clone(), route, reel, heading, output: Vec::new() };
        let stop = recorder.route.stop(&[], heading, iter::empty());
        recorder.reel.offer(|| Moment::new("The start".into(), stop, machine, &[]));
        recorder
    }

    /// Takes in `step`, which `machine` has just taken.
    pub fn record(&mut self, step: &Step, machine: &Machine<impl Read, impl Write>) {
        let from = self.follow(step);
        self.reel.offer(|| {
            let leg: Vec<_> = iter::once(from).chain(way(step)).collect();
            let stop = self.route.stop(&leg, step.heading, step.blocked);
            Moment::new(format!("Step {}: {step}", machine.steps()), stop, machine, &self.output)
        });
    }

    /// Takes in `step` but makes no scene of it, so that a animation can skip to a late part of a run.
    pub fn skip(&mut self, step: &Step) {
        self.follow(step);
    }

    /// Gives the codel that `step` began at.
    fn follow(&mut self, step: &Step) -> Pos {
        self.heading = step.heading;
        self.output.extend(&step.output);
        if self.output.len() > 16 * SHOWN_OUTPUT {
            self.output.drain(..self.output.len() - 8 * SHOWN_OUTPUT);
        }
        self.route.extend(way(step))
    }

    /// The animation, now that `machine` has come to this `ending`.
    pub fn finish(
        self,
        machine: &Machine<impl Read, impl Write>,
        ending: &Result<Ending, RunError>,
    ) -> Box<dyn Animation> {
        let steps = pluralize(machine.steps() as usize, "step");
        let (caption, blocked) = match ending {
            Ok(Ending::Halted) => (format!("It ends after {steps}"), machine.blocked()),
            Ok(Ending::OutOfSteps) => {
                (format!("It is still running after {steps}, where the film ends"), None)
            }
            Err(_) => (format!("It is stopped after {steps}"), None),
        };
        let stop = self.route.stop(&[], self.heading, blocked.into_iter().flatten());
        let note = ending.as_ref().err().map(|error| format!("Stopped: {error}."));
        Box::new(Run {
            end: Moment::new(caption, stop, machine, &self.output),
            recorder: self,
            note,
        })
    }
}

fn way(step: &Step) -> impl Iterator<Item = Pos> {
    iter::once(step.exit).chain(step.corners.iter().copied()).chain([step.entered])
}

impl Moment {
    fn new(
        caption: String,
        stop: Stop,
        machine: &Machine<impl Read, impl Write>,
        output: &[u8],
    ) -> Self {
        let output = String::from_utf8_lossy(output);
        // The newest lines matter most, and a picture has room for few.
        let start =
            output.trim_end().rmatch_indices('\n').nth(7).map_or(0, |(newline, _)| newline + 1);
        let (stack, output) =
            (machine.stack().summary(SHOWN_VALUES), tail(&output[start..], SHOWN_OUTPUT));
        Self { caption, stop, stack, output }
    }
}

impl Animation for Run {
    fn scenes(&self) -> usize {
        self.recorder.reel.moments.len() + 1
    }

    fn scene(&self, index: usize) -> Scene {
        let Recorder { picture, route, reel, .. } = &self.recorder;
        let Moment { caption, stop, stack, output } = reel.moments.get(index).unwrap_or(&self.end);
        let view = View::whole(picture.width(), picture.height());
        Scene::new(
            caption,
            route.boards(stop, Theme::Codels, view, |pos| picture.colour(pos).letter() as u8),
        )
        .fact("DP, CC", stop.heading())
        .fact("Blocked", stop.blocked())
        .fact("Stack", stack)
        .fact("Output", output)
        .note(reel.note("step"))
        .note(route.note())
        .note(self.note.clone())
    }
}
