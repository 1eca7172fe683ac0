//! What a run of a project produces.

use gridfall_draw::Animation;
use serde::Serialize;
use tsify::Tsify;

use crate::diagnostic::JsDiagnostic;

/// The result of a run in words, and how to play its animation.
#[derive(Default, Serialize, Tsify)]
pub struct Report {
    /// The answer in brief, or a program's output.
    #[tsify(optional)]
    pub answer: Option<String>,
    pub explanation: String,
    pub warnings: Vec<JsDiagnostic>,
    /// The number of scenes in the animation.
    pub scenes: usize,
    /// The seconds that a scene lasts.
    pub pace: f64,
    /// The scenes at which playback pauses, in order.
    pub pauses: Vec<usize>,
}

/// A report, and the animation that it describes.
pub struct RecordedRun {
    pub report: Report,
    pub animation: Box<dyn Animation>,
}

impl RecordedRun {
    /// Fills in the report's `scenes` and `pace` from `animation`.
    pub fn new(animation: impl Animation + 'static, report: Report) -> Self {
        let (scenes, pace) = (animation.scenes(), animation.pace().as_secs_f64());
        Self { report: Report { scenes, pace, ..report }, animation: Box::new(animation) }
    }
}
