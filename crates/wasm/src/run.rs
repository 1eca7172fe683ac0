//! One run of a project: its answer, and its film.

use gridfall_draw::Film;
use serde::Serialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::wasm_bindgen;

use crate::fault::{Fallible, Fault};
use crate::picture::Scene;
use crate::project::Project;
use crate::send;

#[wasm_bindgen]
pub struct Run {
    report: Report,
    film: Box<dyn Film>,
}

/// What a run came to.
#[derive(Default, Serialize, Tsify)]
pub struct Report {
    /// What the command line prints.
    #[tsify(optional)]
    pub answer: Option<String>,
    pub explanation: String,
    pub warnings: Vec<Fault>,
    pub scenes: usize,
    /// The seconds that a scene lasts.
    pub pace: f64,
    /// The scenes at which playing pauses, in order.
    pub pauses: Vec<usize>,
}

impl Run {
    pub fn of(film: impl Film + 'static, report: Report) -> Self {
        let report = Report { scenes: film.scenes(), pace: film.pace().as_secs_f64(), ..report };
        Self { report, film: Box::new(film) }
    }
}

#[wasm_bindgen]
impl Run {
    /// Runs `project` to its end, which may take long.
    #[wasm_bindgen(constructor)]
    pub fn new(project: Ts<Project>) -> Fallible<Self> {
        let project = project.to_rust()?;
        project.tool().run(project.grid()?)
    }

    pub fn report(&self) -> Fallible<Ts<Report>> {
        Ok(self.report.into_ts()?)
    }

    pub fn scene(&self, index: usize) -> Fallible<Ts<Scene>> {
        send(self.film.scene(index).into())
    }
}
