//! What a user should know about a game that was played or solved.

use gridfall_grid::{Diagnostic, Severity, ToDiagnostic, pluralize, serialize_as_diagnostic};

use crate::Goal;

/// A note or warning from [`Replay::warnings`](crate::replay::Replay::warnings) or
/// [`Solver::warnings`](crate::Solver::warnings).
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error, strum::IntoStaticStr)]
#[strum(serialize_all = "kebab-case")]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message documents its variant")]
pub enum GameWarning {
    #[error("skipped {} with no placement", pluralize(*.count, "pair"))]
    UnplacedPairsSkipped { count: usize },
    #[error("the game is lost with {} still to play", pluralize(*.unplayed, "placed pair"))]
    GameLost { unplayed: usize },
    #[error("the game is lost before the first step, because column 3 reaches row 12")]
    LostAtStart,
    #[error("the goal {goal} is not met")]
    GoalMissed { goal: Goal },
    #[error("the goal {goal} is not met: it is tested after each step, and no step was played")]
    GoalUntested { goal: Goal },
    #[error("ignored {}: the search tries every placement", pluralize(*.count, "given placement"))]
    PlacementsIgnored { count: usize },
}

impl ToDiagnostic for GameWarning {
    fn to_diagnostic(&self) -> Diagnostic {
        let is_note = matches!(self, Self::UnplacedPairsSkipped { .. });
        Diagnostic::new(if is_note { Severity::Note } else { Severity::Warning }, self.into(), self)
    }
}

serialize_as_diagnostic!(GameWarning);
