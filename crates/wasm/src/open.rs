//! Opening a file that the user has picked, dropped or pasted.

use gridfall_grid::text;
use gridfall_piet::picture::{LoadError, PictureFormat};
use gridfall_puyo::Game;
use serde::Serialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::wasm_bindgen;

use crate::convert::{from_js, to_js};
use crate::diagnostic::{JsDiagnostic, JsResult};
use crate::project::Project;
use crate::tool::Tool;

/// A project that was read from a file.
#[derive(Serialize, Tsify)]
pub struct OpenedFile {
    project: Project,
    /// The reader's notes and warnings.
    diagnostics: Vec<JsDiagnostic>,
    /// The message of each diagnostic.
    notes: Vec<String>,
}

/// Reads `file` as the command line would, into a project with the settings of `current`.
#[wasm_bindgen]
pub fn open(current: Ts<Project>, file: &[u8]) -> JsResult<Ts<OpenedFile>> {
    to_js(&match from_js(current)? {
        Project::Walk(walk) => open_with(&walk, file, Project::Walk),
        Project::Piet(program) => open_with(&program, file, Project::Piet),
        Project::Chain(chain) => open_with(&chain, file, Project::Chain),
        Project::Tsu(tsu) => open_with(&tsu, file, Project::Tsu),
        Project::Meteor(meteor) => open_with(&meteor, file, Project::Meteor),
    }?)
}

fn open_with<T: Tool>(current: &T, file: &[u8], variant: fn(T) -> Project) -> JsResult<OpenedFile> {
    let (opened, diagnostics) = current.open(file)?;
    let notes = diagnostics.iter().map(|diagnostic| diagnostic.message.clone()).collect();
    Ok(OpenedFile { project: variant(opened), diagnostics, notes })
}

/// The tool that a file belongs to, judging by its first bytes: `piet` for an image, and `tsu` for
/// a Puyo share URL. Any other file goes to the current tool.
#[wasm_bindgen(js_name = toolFor, unchecked_return_type = "'tsu' | 'piet' | undefined")]
pub fn tool_for(start: &[u8]) -> Option<String> {
    let is_image = match PictureFormat::of(start) {
        Ok(format) => format != PictureFormat::AsciiPiet,
        Err(error) => matches!(error, LoadError::Jpeg),
    };
    if is_image {
        return Some("piet".into());
    }
    text::decode(start).lines().any(Game::is_share_url).then(|| "tsu".into())
}
