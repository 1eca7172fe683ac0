//! Writing an output file: whole or not at all, and never over an input.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::Path;

use crate::error::{CliError, CliResult};
use crate::input;
use crate::signals::DeferredSignals;

/// How many bytes are written between two checks for Ctrl-C.
const CHUNK_SIZE: usize = 1 << 20;

/// Fails if [`write`] would refuse `path`. Call it before long work, once the inputs are open.
pub fn check(path: &Path) -> CliResult {
    let reason = match fs::metadata(path) {
        Err(_) if path.is_symlink() => "it is a symbolic link to a file that does not exist",
        Ok(file) if file.is_file() && input::is_input(path) => {
            "it is an input of this command: choose another name"
        }
        Ok(file) if file.is_file() && file.permissions().readonly() => "it is read-only",
        _ => return Ok(()),
    };
    Err(write_error(path, reason))
}

/// Writes `contents` to `path`. On any failure, an existing file is left as it was.
pub fn write(path: &Path, contents: &[u8]) -> CliResult {
    check(path)?;
    replace(path, contents).map_err(|error| write_error(path, error))
}

fn write_error(path: &Path, reason: impl std::fmt::Display) -> CliError {
    CliError::usage(format!("cannot write {}: {reason}", path.display()))
}

/// Writes a temporary file beside `path`, and then renames it to `path`.
fn replace(path: &Path, contents: &[u8]) -> io::Result<()> {
    // If the path is a symbolic link, its target is replaced and the link stays.
    let path = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
    let existing = fs::metadata(&path).ok();
    if existing.as_ref().is_some_and(|existing| !existing.is_file()) {
        // A device or a named pipe cannot be replaced.
        return fs::write(path, contents);
    }

    // Declared before the temporary file, so that the file is deleted before a signal takes effect.
    let signals = DeferredSignals::new()?;
    // `File::create_new` gives the usual permissions. tempfile's own files are private.
    let create = |temporary: &Path| File::create_new(temporary);
    let folder = path.parent().unwrap_or(Path::new(""));
    let mut temporary = tempfile::Builder::new().make_in(folder, create)?;
    for chunk in contents.chunks(CHUNK_SIZE) {
        if signals.is_pending() {
            return Err(io::ErrorKind::Interrupted.into());
        }
        temporary.write_all(chunk)?;
    }
    if let Some(existing) = existing {
        temporary.as_file().set_permissions(existing.permissions())?;
    }
    temporary.persist(path).map(drop).map_err(|failed| failed.error)
}
