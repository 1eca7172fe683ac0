//! The ways a command ends without its answer, and the exit code of each.

use std::fmt::Display;
use std::io::{self, IsTerminal, Write};
use std::process::ExitCode;

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};
use gridfall_grid::text::Location;

pub type Outcome<T = ()> = Result<T, Failure>;

#[derive(Debug)]
pub struct Failure {
    code: u8,
    message: Option<String>,
    place: Option<Box<(String, Location)>>,
}

impl Failure {
    /// The answer is no, and standard output has already said why.
    pub const NO: Self = Self { code: 1, message: None, place: None };

    /// The answer is no.
    pub fn no(message: impl Display) -> Self {
        Self::new(1, message)
    }

    /// Bad usage or unreadable input.
    pub fn usage(message: impl Display) -> Self {
        Self::new(2, message)
    }

    /// The program never ends, or it reached a limit.
    pub fn limit(message: impl Display) -> Self {
        Self::new(3, message)
    }

    /// Points at `location` in the text called `name`.
    pub fn at(self, name: &str, location: Location) -> Self {
        Self { place: Some(Box::new((name.to_owned(), location))), ..self }
    }

    /// Adds what to try instead.
    pub fn suggesting(self, advice: impl Display) -> Self {
        Self { message: self.message.map(|message| format!("{message}: {advice}")), ..self }
    }

    /// Whether there is nothing to tell, as when the reader of the output has left.
    pub fn is_quiet(&self) -> bool {
        self.message.is_none()
    }

    /// Prints the failure, and gives its exit code.
    pub fn report(self) -> ExitCode {
        if let Some(message) = &self.message {
            let group = match self.place.as_deref() {
                Some((name, location)) => pointed(message, name, location),
                None => Group::with_title(Level::ERROR.primary_title(message)),
            };
            let coloured = io::stderr().is_terminal();
            let renderer = if coloured { Renderer::styled() } else { Renderer::plain() };
            // With standard error gone there is nobody left to tell.
            let _ = writeln!(anstream::stderr(), "{}", renderer.render(&[group]));
        }
        ExitCode::from(self.code)
    }

    fn new(code: u8, message: impl Display) -> Self {
        Self { code, message: Some(message.to_string()), place: None }
    }
}

fn pointed<'a>(message: &str, name: &str, location: &'a Location) -> Group<'a> {
    let (excerpt, offset) = location.excerpt();
    let end = offset + excerpt[offset..].chars().next().map_or(0, char::len_utf8);
    let snippet = Snippet::source(excerpt)
        .line_start(location.line())
        .annotation(AnnotationKind::Primary.span(offset..end));
    let title = Level::ERROR.primary_title(format!("{name}: {location}: {message}"));
    title.elements((!excerpt.is_empty()).then_some(snippet))
}

/// `?` on a write to standard output. A reader that has seen enough ends the run quietly.
impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        match error.kind() {
            io::ErrorKind::BrokenPipe => Self { code: 0, message: None, place: None },
            _ => Self::usage(format!("cannot write the output: {error}")),
        }
    }
}
