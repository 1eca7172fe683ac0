//! What a user should know about how a sheet was read.

use gridfall_grid::text::Location;
use gridfall_grid::{Diagnostic, Severity, ToDiagnostic, serialize_as_diagnostic};

/// A part of a sheet that was skipped or is missing.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error, strum::IntoStaticStr)]
#[strum(serialize_all = "kebab-case")]
#[non_exhaustive]
pub enum SheetWarning {
    /// A row above the games is neither a game nor a header.
    #[error("skipped a title on line {}: {}", location.line(), location.excerpt().0.trim())]
    SkippedTitle {
        /// The start of the title.
        location: Location,
    },
    /// A line opens or closes a Markdown code block.
    #[error("skipped a code fence on line {line}")]
    SkippedCodeFence {
        /// The number of the line, from 1.
        line: usize,
    },
    /// A row has steps but no field. Only the first such row is reported.
    #[error("a row with no field is played on an empty one, first on line {line}")]
    MissingField {
        /// The line of that row, from 1.
        line: usize,
    },
    /// A cell gives no part of its row's game. Each column is reported only once.
    #[error(
        "ignored column {}{}, first on line {line}: only a url, field, steps and goal are read",
        index + 1,
        name.as_ref().map(|name| format!(" (`{name}`)")).unwrap_or_default()
    )]
    IgnoredColumn {
        /// The index of the column, from 0.
        index: usize,
        /// Its name in the header, if it has one.
        name: Option<String>,
        /// The line of the first cell that was ignored, from 1.
        line: usize,
    },
}

impl ToDiagnostic for SheetWarning {
    fn to_diagnostic(&self) -> Diagnostic {
        let is_note = matches!(self, Self::SkippedTitle { .. } | Self::SkippedCodeFence { .. });
        Diagnostic::new(if is_note { Severity::Note } else { Severity::Warning }, self.into(), self)
    }
}

serialize_as_diagnostic!(SheetWarning);
