//! Compiling the programs of a problem that the user describes.

use std::io::{self, IsTerminal};
use std::path::Path;

use gridfall_stress::{Cancel, CompiledProblem, ProblemSources, StressError, Toolchain};

use super::session;
use crate::error::{CliError, CliResult};
use crate::signals::DeferredSignals;
use crate::{input, output};

pub fn read_folder(folder: &Path) -> CliResult<ProblemSources> {
    ProblemSources::from_folder(folder).map_err(session::error)
}

pub fn compile(
    sources: ProblemSources,
    toolchain: &Toolchain,
    cancel: Cancel,
) -> CliResult<CompiledProblem> {
    sources.files().for_each(|path| input::protect(path));
    // A program that uses testlib takes some seconds, before there is any progress to show.
    if io::stderr().is_terminal() && sources.validator.iter().chain(&sources.generators).count() > 0
    {
        output::note("compiling the problem's programs, unless they are in the cache");
    }
    CompiledProblem::build(sources, toolchain, cancel).map_err(|error| match &error {
        StressError::Compile { message, .. }
            if message.contains("testlib.h") && message.contains("fatal error") =>
        {
            CliError::usage(format!(
                "{error}\nput testlib.h beside that file, or in a folder above it"
            ))
        }
        StressError::UnknownLanguage { .. } => CliError::usage(error),
        _ => session::error(error),
    })
}

/// Compiles a problem outside a test, and calls `work` with it.
pub fn with_compiled<T>(
    sources: ProblemSources,
    work: impl FnOnce(&CompiledProblem, Cancel) -> Result<T, StressError>,
) -> CliResult<T> {
    // The programs have process groups of their own, so Ctrl-C must wait until they have been ended.
    let signals = DeferredSignals::new().map_err(CliError::usage)?;
    let cancel = &|| signals.is_pending();
    work(&compile(sources, &session::toolchain()?, cancel)?, cancel).map_err(session::error)
}
