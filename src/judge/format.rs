//! The `--format` flag.

use std::path::Path;

use gridfall_grid::text::{self, Location};
use gridfall_stress::{Format, LocatedError};

use crate::error::{CliError, CliResult};
use crate::input::Input;

/// A format, and what is needed to point at a place in it.
pub struct NamedFormat {
    pub format: Format,
    name: String,
    text: String,
}

impl NamedFormat {
    /// Reads the file called `argument` if there is one, and otherwise takes it as the text.
    pub fn load(argument: &str) -> CliResult<Self> {
        let path = Path::new(argument);
        let (name, text) = if path.exists() {
            let mut input = Input::open(Some(path))?;
            let text = text::decode(&input.bytes(Format::MAX_BYTES as u64)?);
            (input.name, text)
        } else {
            ("--format".into(), argument.to_owned())
        };
        match Format::parse(&text) {
            Ok(format) => Ok(Self { format, name, text }),
            Err(_) if !path.exists() && is_like_a_file_name(argument) => {
                Err(CliError::usage(format!("{argument} is neither a file nor a format")))
            }
            Err(error) => Err(locate(CliError::usage, &error, &name, &text)),
        }
    }

    /// Converts an error in this format.
    pub fn error(&self, error: &LocatedError) -> CliError {
        locate(CliError::usage, error, &self.name, &self.text)
    }
}

fn is_like_a_file_name(argument: &str) -> bool {
    Path::new(argument).extension().is_some() && !argument.contains([':', ' ', ';', '['])
}

/// Makes an error of the given `kind` that points into the `text` called `name`.
pub fn locate(
    kind: fn(String) -> CliError,
    error: &LocatedError,
    name: &str,
    text: &str,
) -> CliError {
    let offset = text.floor_char_boundary(error.offset);
    kind(error.message.clone()).at(name, Location::in_text(text, offset))
}
