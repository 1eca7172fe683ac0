//! Why a search gave no answer.

use gridfall_grid::{Diagnostic, Severity, ToDiagnostic, serialize_as_diagnostic};

/// The most steps that a puzzle may have.
pub(super) const MAX_STEPS: usize = 500;

/// Why a search gave no answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error, strum::IntoStaticStr)]
#[strum(serialize_all = "kebab-case")]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message documents its variant")]
pub enum SolveError {
    #[error("there is no goal to reach")]
    NoGoal,
    #[error("there are no steps to play")]
    NoSteps,
    #[error("there are too many steps to solve: the limit is {MAX_STEPS}")]
    TooManySteps,
    #[error("there are too many solutions to count: the limit is {}", u64::MAX - 1)]
    TooManySolutions,
    #[error("the search was stopped")]
    Stopped,
}

impl ToDiagnostic for SolveError {
    fn to_diagnostic(&self) -> Diagnostic {
        Diagnostic::new(Severity::Error, self.into(), self)
    }
}

serialize_as_diagnostic!(SolveError);
