//! A named file, or standard input.

use std::fs::File;
use std::io::{self, IsTerminal, Read};
use std::path::Path;

use gridfall_grid::text::{Parsed, Problem, ReadError};

use crate::failure::{Failure, Outcome};
use crate::output;

pub struct Input {
    /// What messages call it.
    pub name: String,
    source: Box<dyn Read>,
}

impl Input {
    /// Opens `path`. No path, or `-`, is standard input.
    pub fn open(path: Option<&Path>) -> Outcome<Self> {
        let Some(path) = path.filter(|path| path.as_os_str() != "-") else {
            if io::stdin().is_terminal() {
                let key = if cfg!(windows) { "Ctrl-Z and Enter" } else { "Ctrl-D" };
                output::note(format!("type or paste the input, then press {key}"));
            }
            return Ok(Self { name: "<stdin>".into(), source: Box::new(io::stdin().lock()) });
        };
        let name = path.display().to_string();
        let file = File::open(path).map_err(|error| unreadable(&name, &error))?;
        Ok(Self { name, source: Box::new(file) })
    }

    /// Input that was given on the command line.
    pub fn of_text(name: &str, text: &str) -> Self {
        Self { name: name.into(), source: Box::new(io::Cursor::new(text.to_owned())) }
    }

    /// Reads a grid with `read`, and tells the user what was skipped.
    pub fn grid<T>(
        &mut self,
        read: impl FnOnce(&mut Self) -> Result<Parsed<T>, ReadError>,
    ) -> Outcome<Parsed<T>> {
        let parsed = read(self).map_err(|error| misread(&self.name, error))?;
        parsed.skipped.iter().for_each(output::note);
        Ok(parsed)
    }

    /// Reads everything, and refuses more than `limit` bytes.
    pub fn bytes(&mut self, limit: u64) -> Outcome<Vec<u8>> {
        // Room for a small file saves a read at each doubling.
        let mut bytes = Vec::with_capacity(16 * 1024);
        let read = self.take(limit.saturating_add(1)).read_to_end(&mut bytes);
        if read.map_err(|error| unreadable(&self.name, &error))? as u64 > limit {
            let name = &self.name;
            return Err(Failure::usage(format!("{name} is too large: the limit is {limit} bytes")));
        }
        Ok(bytes)
    }
}

impl Read for Input {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.source.read(buffer)
    }
}

/// `error`, pointing into the text called `name`.
pub fn misread(name: &str, error: ReadError) -> Failure {
    match error.problem {
        Problem::Io(error) => unreadable(name, &error),
        problem => Failure::usage(problem).at(name, error.location),
    }
}

fn unreadable(name: &str, error: &io::Error) -> Failure {
    Failure::usage(format!("cannot read {name}: {error}"))
}
