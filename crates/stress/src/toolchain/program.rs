//! A program that is ready to run.

use std::env;
use std::ffi::OsString;
use std::path::{self, Path, PathBuf};
use std::time::Duration;

use tempfile::TempDir;

use super::case_server::CaseServers;
use super::command_line::CommandLine;
use super::language::Language;
use super::source::Source;
use crate::error::Result;
use crate::process::{Execution, Scratch, WorkFolders, execute};
use crate::{Cancel, Limits, StressError};

/// A compiled source file or a command. It can be run many times, from many threads.
#[derive(Debug)]
pub struct Program {
    command: CommandLine,
    language: Language,
    servers: Option<CaseServers>,
    folders: WorkFolders,
    /// Whether runs share the current folder, instead of each having a working folder.
    is_in_current_folder: bool,
    /// `None` for a command.
    build: Option<Build>,
    scratch: Scratch,
}

/// A source file and the folder that it was compiled in.
#[derive(Debug)]
pub(super) struct Build {
    pub source: Source,
    pub folder: PathBuf,
    /// Removes the folder at the end, unless it has been moved into the cache.
    pub _temporary: Option<TempDir>,
}

/// The input, arguments and limits of one run.
#[derive(Clone, Debug)]
pub struct Invocation<'a> {
    stdin: &'a [u8],
    limits: Limits,
    args: Vec<OsString>,
    files: Vec<(&'a str, &'a [u8])>,
}

impl<'a> Invocation<'a> {
    /// A run with no arguments, which gets `stdin` as its standard input.
    pub fn new(stdin: &'a [u8], limits: Limits) -> Self {
        Self { stdin, limits, args: Vec::new(), files: Vec::new() }
    }

    /// Adds arguments.
    pub fn args(mut self, args: impl IntoIterator<Item: Into<OsString>>) -> Self {
        self.args.extend(args.into_iter().map(Into::into));
        self
    }

    /// Adds a file to the working folder of the run.
    pub fn file(mut self, name: &'a str, contents: &'a [u8]) -> Self {
        self.files.push((name, contents));
        self
    }
}

impl Program {
    pub(super) fn from_build(
        build: Build,
        command: CommandLine,
        server: Option<CommandLine>,
        language: Language,
        scratch: Scratch,
    ) -> Self {
        Self {
            command,
            language,
            servers: server.map(CaseServers::new),
            folders: WorkFolders::new(scratch.clone(), None),
            is_in_current_folder: false,
            build: Some(build),
            scratch,
        }
    }

    /// A command may name files by relative paths, so its working folders mirror the current one
    /// with symbolic links. Where they cannot, it runs in the current folder.
    pub(super) fn from_command(words: Vec<OsString>, language: Language, scratch: Scratch) -> Self {
        let mirrored = env::current_dir().ok().filter(|folder| WorkFolders::can_mirror(folder));
        Self {
            command: CommandLine { words, env: Default::default() },
            language,
            servers: None,
            is_in_current_folder: mirrored.is_none(),
            folders: WorkFolders::new(scratch.clone(), mirrored),
            build: None,
            scratch,
        }
    }

    /// A problem's `limits`, raised by the allowance for this program's language.
    pub fn limits_for(&self, limits: Limits) -> Limits {
        self.language.raise(limits)
    }

    /// Runs the program once, and ends whatever it started. Its output is not checked.
    pub fn run(&self, invocation: &Invocation, cancel: Cancel) -> Result<Execution> {
        let Invocation { stdin, limits, args, files } = invocation;
        let mut line = self.command.clone();
        let name = line.words[0].clone();
        if Path::new(&name).components().count() > 1 {
            // A relative path is meant from the current folder, not from the working folder.
            line.words[0] = path::absolute(&name)?.into();
        }
        let mut command = line.to_command();
        command.args(args);

        let has_own_folder = !files.is_empty() || !self.is_in_current_folder;
        let folder = has_own_folder.then(|| self.folders.take()).transpose()?;
        if let Some(folder) = &folder {
            files.iter().try_for_each(|(name, contents)| folder.write(name, contents))?;
            command.current_dir(folder.path());
        }
        let mut run = match execute(command, stdin, limits, &self.scratch, cancel) {
            Err(StressError::CannotStart { cause, .. }) => {
                return Err(StressError::CannotStart { command: name, cause });
            }
            run => run?,
        };
        run.has_created_files = folder.is_some_and(|folder| self.folders.give_back(folder));
        if let (Some(build), Ok(stderr)) = (&self.build, str::from_utf8(&run.stderr)) {
            run.stderr = build.source.restore_path(stderr, &build.folder).into();
        }
        Ok(run)
    }

    pub(crate) fn source(&self) -> Option<&Source> {
        self.build.as_ref().map(|build| &build.source)
    }

    /// The program's case servers, if its language has them and they suit it.
    pub(crate) fn case_servers(&self) -> Option<&CaseServers> {
        self.servers.as_ref().filter(|servers| servers.are_useful())
    }

    /// The output for `input` from a case server, or `None` if that gives none within `limit`.
    pub(crate) fn run_in_server(&self, input: &[u8], limit: Duration) -> Option<Vec<u8>> {
        self.case_servers()?.run(input, limit, &self.folders)
    }
}
