//! The parts of a sheet that were not read.

use gridfall_grid::text::Location;
use gridfall_grid::{Diagnostic, Severity, ToDiagnostic, serialize_as_diagnostic};

/// A part of a sheet that was not read.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error, strum::IntoStaticStr)]
#[strum(serialize_all = "kebab-case")]
#[non_exhaustive]
pub enum SheetWarning {
    /// A row above the games is neither a game nor a header.
    #[error("skipped a title: {}", location.excerpt().0.trim())]
    SkippedTitle {
        /// The start of the title.
        location: Location,
    },
    /// A cell was ignored. Each column is reported only once.
    #[error(
        "ignored column {}{}, here and wherever it gives no part of the game: \
         a header can name the columns url, field, steps and goal",
        index + 1,
        name.as_ref().map(|name| format!(" (`{name}`)")).unwrap_or_default()
    )]
    IgnoredColumn {
        /// The index of the column, from 0.
        index: usize,
        /// Its name in the header, if it has one.
        name: Option<String>,
        /// The first cell that was ignored.
        location: Location,
    },
}

impl ToDiagnostic for SheetWarning {
    fn to_diagnostic(&self) -> Diagnostic {
        let (severity, location) = match self {
            Self::SkippedTitle { location } => (Severity::Note, location),
            Self::IgnoredColumn { location, .. } => (Severity::Warning, location),
        };
        Diagnostic::new(severity, self.into(), self).with_location(location.clone())
    }
}

serialize_as_diagnostic!(SheetWarning);
