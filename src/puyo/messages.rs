//! Printing the library's warnings and errors, with the flags that help.

use std::fmt::Display;

use gridfall_grid::{Severity, ToDiagnostic};
use gridfall_puyo::GameReadError;

use crate::error::CliError;
use crate::input::read_error;
use crate::output;

/// Prints a note or a warning after `prefix`.
pub fn print_warning(prefix: impl Display, warning: &impl ToDiagnostic) {
    let diagnostic = warning.to_diagnostic();
    match diagnostic.severity {
        Severity::Note => output::note(format_args!("{prefix}{diagnostic}")),
        _ => output::warn(format_args!("{prefix}{diagnostic}")),
    }
}

/// Converts an error in the input called `name`.
pub fn game_error(name: &str, error: GameReadError) -> CliError {
    let hint = match &error {
        GameReadError::Ambiguous(field) => {
            let codes = field.choices.iter().filter_map(|choice| choice.digits);
            let flags: Vec<_> = codes.map(|code| format!("--digits {code}")).collect();
            (!flags.is_empty()).then(|| format!("pass {}", flags.join(" or ")))
        }
        GameReadError::Garbage(_) => Some("`gridfall puyo sim` plays fields with it".into()),
        _ => None,
    };
    hint.into_iter().fold(read_error(name, error.into()), CliError::with_hint)
}
