//! Running a project from JavaScript.

use tsify::Ts;
use wasm_bindgen::prelude::wasm_bindgen;

use crate::convert::{from_js, to_js};
use crate::diagnostic::JsResult;
use crate::project::Project;
use crate::report::{RecordedRun, Report};
use crate::scene::SceneDrawing;

/// A finished run. It stays in WebAssembly's memory, and draws each scene on request.
#[wasm_bindgen(js_name = Run)]
pub struct RunHandle(RecordedRun);

#[wasm_bindgen(js_class = Run)]
impl RunHandle {
    /// Runs `project` to its end, which may take long.
    #[wasm_bindgen(constructor)]
    pub fn new(project: Ts<Project>) -> JsResult<Self> {
        let project = from_js(project)?;
        project.tool().run(project.grid()?).map(Self)
    }

    pub fn report(&self) -> JsResult<Ts<Report>> {
        to_js(&self.0.report)
    }

    pub fn scene(&self, index: usize) -> JsResult<Ts<SceneDrawing>> {
        to_js(&self.0.animation.scene(index).into())
    }
}
