//! Standard output for results, standard error for remarks, and files written whole.

use std::fmt::Display;
use std::fs;
use std::io::{self, BufWriter, Write};
use std::path::Path;

use anstyle::{AnsiColor, Style};
use gridfall_grid::Pos;
use serde::Serialize;

use crate::failure::{Failure, Outcome};

// The flags that choose how an answer is given.
#[derive(clap::Args, Clone, Copy)]
pub struct Report {
    /// Show why this is the answer
    #[arg(long)]
    pub explain: bool,
    /// Give the answer and its reasons as JSON
    #[arg(long, conflicts_with = "explain")]
    pub json: bool,
}

/// A position in JSON, counted from 1 as everywhere that people see one.
#[derive(Serialize)]
pub struct Cell {
    pub row: usize,
    pub column: usize,
}

impl From<Pos> for Cell {
    fn from(pos: Pos) -> Self {
        Self { row: pos.row + 1, column: pos.col + 1 }
    }
}

/// Standard output with no buffer: the usual one would cut every large write at its last newline.
pub fn stdout() -> Box<dyn Write> {
    #[cfg(unix)]
    if let Ok(descriptor) = std::os::fd::AsFd::as_fd(&io::stdout()).try_clone_to_owned() {
        return Box::new(fs::File::from(descriptor));
    }
    Box::new(io::stdout())
}

/// Prints `text` as it is, adding no newline.
pub fn print(text: impl Display) -> Outcome {
    let mut out = BufWriter::new(stdout());
    write!(out, "{text}")?;
    Ok(out.flush()?)
}

/// Prints `value` as one line of JSON.
pub fn json(value: &impl Serialize) -> Outcome {
    let mut out = BufWriter::with_capacity(64 * 1024, stdout());
    serde_json::to_writer(&mut out, value).map_err(io::Error::from)?;
    writeln!(out)?;
    Ok(out.flush()?)
}

/// A JSON array whose items are made as it is written, so that a long one takes no memory.
pub struct Streamed<F>(pub F);

impl<F: Fn() -> I, I: Iterator<Item: Serialize>> Serialize for Streamed<F> {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0())
    }
}

pub fn note(message: impl Display) {
    remark("note", AnsiColor::Cyan, message);
}

pub fn warn(message: impl Display) {
    remark("warning", AnsiColor::Yellow, message);
}

fn remark(label: &str, colour: AnsiColor, message: impl Display) {
    let style = Style::new().bold().fg_color(Some(colour.into()));
    // With standard error gone there is nobody left to tell.
    let _ = writeln!(anstream::stderr(), "{style}{label}{style:#}: {message}");
}

/// Writes a file whole or not at all.
pub fn write_file(path: &Path, contents: &[u8]) -> Outcome {
    replace(path, contents)
        .map_err(|error| Failure::usage(format!("cannot write {}: {error}", path.display())))
}

fn replace(path: &Path, contents: &[u8]) -> io::Result<()> {
    // Through a link, the file it names is replaced and the link stays.
    let path = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
    let existing = fs::metadata(&path).ok();
    if existing.as_ref().is_some_and(|existing| !existing.is_file()) {
        return fs::write(path, contents);
    }
    // Made as any new file is: a temporary one would be private to its owner.
    let create = |draft: &Path| fs::File::create_new(draft);
    let folder = path.parent().unwrap_or(Path::new(""));
    let mut draft = tempfile::Builder::new().make_in(folder, create)?;
    draft.write_all(contents)?;
    if let Some(existing) = existing {
        draft.as_file().set_permissions(existing.permissions())?;
    }
    draft.persist(path).map(drop).map_err(|failed| failed.error)
}
