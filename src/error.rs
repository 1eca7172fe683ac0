//! The ways a command ends without its answer, and the exit code of each.

use std::fmt::Display;
use std::io::{self, IsTerminal, Write};
use std::process::ExitCode;

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};
use gridfall_grid::text::Location;

use crate::terminal_text;

/// The answer is no.
const EXIT_NO: u8 = 1;
/// Bad usage or unreadable input.
pub const EXIT_USAGE: u8 = 2;
/// The program never ends, or it reached a limit.
pub const EXIT_LIMIT: u8 = 3;

pub type CliResult<T = ()> = Result<T, CliError>;

/// Why a command failed: an exit code, and usually a message for standard error.
#[derive(Debug)]
pub struct CliError {
    code: u8,
    message: Option<String>,
    /// The name of an input, and the location of the error in it.
    place: Option<Box<(String, Location)>>,
}

impl CliError {
    /// The answer is no, and standard output has already said why.
    pub const NO: Self = Self { code: EXIT_NO, message: None, place: None };

    /// The answer is no.
    pub fn no(message: impl Display) -> Self {
        Self::new(EXIT_NO, message)
    }

    /// Bad usage or unreadable input.
    pub fn usage(message: impl Display) -> Self {
        Self::new(EXIT_USAGE, message)
    }

    /// The program never ends, or it reached a limit.
    pub fn limit(message: impl Display) -> Self {
        Self::new(EXIT_LIMIT, message)
    }

    /// Points at `location` in the text called `name`.
    pub fn at(self, name: &str, location: Location) -> Self {
        Self { place: Some(Box::new((name.to_owned(), location))), ..self }
    }

    /// Appends advice on what to try instead.
    pub fn with_hint(self, advice: impl Display) -> Self {
        Self { message: self.message.map(|message| format!("{message}: {advice}")), ..self }
    }

    /// Whether there is no message, as when the output is a closed pipe.
    pub fn is_quiet(&self) -> bool {
        self.message.is_none()
    }

    /// Prints the message, and returns the exit code.
    pub fn report(self) -> ExitCode {
        if let Some(message) = &self.message {
            let message = terminal_text::sanitize(message);
            let group = match self.place.as_deref() {
                Some((name, location)) => with_snippet(&message, name, location),
                None => Group::with_title(Level::ERROR.primary_title(message)),
            };
            let is_colored = io::stderr().is_terminal();
            let renderer = if is_colored { Renderer::styled() } else { Renderer::plain() };
            // A failure to write to standard error cannot be reported anywhere.
            let _ = writeln!(anstream::stderr(), "{}", renderer.render(&[group]));
        }
        ExitCode::from(self.code)
    }

    fn new(code: u8, message: impl Display) -> Self {
        Self { code, message: Some(message.to_string()), place: None }
    }
}

/// The message above the line of input that it is about, with a caret at `location`.
fn with_snippet<'a>(message: &str, name: &str, location: &'a Location) -> Group<'a> {
    let (excerpt, offset) = location.excerpt();
    let end = offset + excerpt[offset..].chars().next().map_or(0, char::len_utf8);
    let snippet = Snippet::source(excerpt)
        .line_start(location.line())
        .annotation(AnnotationKind::Primary.span(offset..end));
    let title = Level::ERROR
        .primary_title(format!("{}: {location}: {message}", terminal_text::sanitize(name)));
    title.elements((!excerpt.is_empty()).then_some(snippet))
}

/// For `?` on a write to standard output. A closed pipe, as in `gridfall … | head`, is no error.
impl From<io::Error> for CliError {
    fn from(error: io::Error) -> Self {
        match error.kind() {
            io::ErrorKind::BrokenPipe => Self { code: 0, message: None, place: None },
            _ => Self::usage(format!("cannot write the output: {error}")),
        }
    }
}
