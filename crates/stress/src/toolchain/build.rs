//! Compiling a source file by the table of languages.

use std::ffi::OsString;
use std::path::{self, Path, PathBuf};
use std::time::Duration;
use std::{fs, io};

use super::cache::Cache;
use super::language::{Language, Languages};
use super::program::{Build, Program};
use super::recipe::{Recipe, SUPPORT_FILES, binary_path, missing};
use super::source::Source;
use super::windows_stack::reserve_stack;
use crate::error::Result;
use crate::process::{Execution, Scratch, abridge, execute};
use crate::{Cancel, Limits, StressError};

const COMPILER_LIMITS: Limits = Limits::new(Duration::from_secs(120), 4 << 30);
/// Leaks harm no solution. A failed assertion or a trap gets a stack trace, which gives its line.
const ASAN_OPTIONS: &str = "detect_leaks=0:handle_abort=1:handle_sigill=1:color=never";
const UBSAN_OPTIONS: &str = "print_stacktrace=1:color=never";
/// The bytes kept from each end of a compiler's message.
const MESSAGE_KEPT: usize = 4096;

/// Builds [`Program`]s from source files and commands.
#[derive(Clone, Debug)]
pub struct Toolchain {
    languages: Languages,
    cache: Option<Cache>,
    scratch: Scratch,
}

/// How to build one source file.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct BuildOptions {
    /// The name of its language in the table. By default the file's extension decides.
    pub language: Option<String>,
    /// Where C and C++ look for headers. `#include "…"` also looks in the file's own folder.
    pub include_dirs: Vec<PathBuf>,
    /// Added to the end of the compiler's command.
    pub flags: Vec<String>,
}

impl Toolchain {
    /// A toolchain with the built-in languages, which keeps no builds.
    pub fn new() -> Result<Self> {
        Ok(Self { languages: Languages::new("")?, cache: None, scratch: Scratch::new()? })
    }

    /// Keeps builds in `folder`, if it can be written to, and uses them again.
    pub fn with_cache(self, folder: impl AsRef<Path>) -> Self {
        Self { cache: path::absolute(folder).ok().map(|folder| Cache { folder }), ..self }
    }

    /// Extends and overrides the built-in languages with a table in TOML.
    pub fn with_config(self, config: &str) -> Result<Self> {
        Ok(Self { languages: Languages::new(config)?, ..self })
    }

    /// Whether the extension of `path` belongs to a language.
    pub fn knows(&self, path: &Path) -> bool {
        self.languages.for_file(path).is_ok()
    }

    /// Compiles the source file at `path`, or finds it in the cache.
    pub fn build(&self, path: &Path, cancel: Cancel) -> Result<Program> {
        self.build_with(path, &BuildOptions::default(), cancel)
    }

    /// Like [`Toolchain::build`], with options.
    pub fn build_with(
        &self,
        path: &Path,
        options: &BuildOptions,
        cancel: Cancel,
    ) -> Result<Program> {
        let language = self.language(path, options)?;
        self.build_as(language, path, options, cancel)
    }

    /// A build that reports undefined behaviour, if the language and the compiler have one.
    pub(crate) fn build_sanitized(
        &self,
        path: &Path,
        options: &BuildOptions,
        cancel: Cancel,
    ) -> Option<Program> {
        let mut language = self.language(path, options).ok()?.clone();
        if language.sanitizer_flags.is_empty() {
            return None;
        }
        language.compile.append(&mut language.sanitizer_flags);
        language.env.insert("ASAN_OPTIONS".into(), ASAN_OPTIONS.into());
        language.env.insert("UBSAN_OPTIONS".into(), UBSAN_OPTIONS.into());
        self.build_as(&language, path, options, cancel).ok()
    }

    /// A program that runs `words` with no shell. If the first word is a known interpreter, the
    /// program has that language's allowances.
    pub fn command(&self, words: &[OsString]) -> Result<Program> {
        let cause = io::ErrorKind::NotFound.into();
        let name = words.first().ok_or(StressError::CannotStart { command: "".into(), cause })?;
        let language = self.languages.for_interpreter(name).cloned().unwrap_or_default();
        let mut words = words.to_vec();
        words.splice(1..1, language.interpreter_flags.iter().map(OsString::from));
        Ok(Program::from_command(words, language, self.scratch.clone()))
    }

    fn language(&self, path: &Path, options: &BuildOptions) -> Result<&Language> {
        match &options.language {
            Some(name) => self.languages.named(name),
            None => self.languages.for_file(path),
        }
    }

    fn build_as(
        &self,
        language: &Language,
        path: &Path,
        options: &BuildOptions,
        cancel: Cancel,
    ) -> Result<Program> {
        let own = path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
        let usual = language.extensions.first().filter(|_| !language.extensions.contains(&own));
        let source = Source::read(path, usual.unwrap_or(&own))?;
        let mut include_dirs = vec![path::absolute(path)?.with_file_name("")];
        include_dirs.extend(options.include_dirs.iter().flat_map(path::absolute));
        let tool = self.find_tool(language, cancel)?;
        let recipe =
            Recipe { language, source: &source, tool, include_dirs, flags: &options.flags };

        let key = recipe.cache_key();
        let (folder, temporary) = match self.cache.as_ref().and_then(|cache| cache.find(key)) {
            Some(folder) => (folder, None),
            None => {
                let in_cache = self.cache.as_ref().and_then(Cache::start);
                let cache = self.cache.as_ref().filter(|_| in_cache.is_some());
                let temporary = in_cache.map_or_else(|| self.scratch.folder(), Ok)?;
                self.compile(&recipe, temporary.path(), cancel)?;
                let stored = cache.and_then(|cache| cache.store(key, temporary.path()));
                (stored.unwrap_or_else(|| temporary.path().into()), Some(temporary))
            }
        };
        let run = recipe.command(&language.run, &folder, "")?;
        let server = recipe.command(&language.server, &folder, "").ok();
        let build = Build { source, folder, _temporary: temporary };
        Ok(Program::from_build(build, run, server, language.clone(), self.scratch.clone()))
    }

    /// The path of the first of the language's tools that is installed and works.
    fn find_tool(&self, language: &Language, cancel: Cancel) -> Result<PathBuf> {
        let Some(usual_name) = language.tools.first() else { return Ok(PathBuf::new()) };
        for tool in language.tools.iter().flat_map(which::which) {
            if language.locate.is_empty() {
                return Ok(tool);
            }
            let mut command = std::process::Command::new(&tool);
            command.args(&language.locate);
            let run = execute(command, &[], &COMPILER_LIMITS, &self.scratch, cancel)?;
            let located = PathBuf::from(&*String::from_utf8_lossy(run.stdout.trim_ascii()));
            if run.fault.is_none() {
                return Ok(if located.is_file() { located } else { tool });
            }
        }
        Err(missing(usual_name, language))
    }

    /// Fills `folder` with the source, the support files and what the compiler makes of them.
    fn compile(&self, recipe: &Recipe, folder: &Path, cancel: Cancel) -> Result<()> {
        let Recipe { language, source, .. } = recipe;
        let write_files = || {
            fs::create_dir_all(folder.join("support/bits"))?;
            for (name, text) in SUPPORT_FILES {
                fs::write(folder.join("support").join(name), text)?;
            }
            fs::write(folder.join(&source.file_name), &source.text)
        };
        write_files().map_err(|cause| StressError::Scratch { folder: folder.into(), cause })?;
        if language.compile.is_empty() {
            return Ok(());
        }

        let no_standard = [String::new()];
        let standards =
            if language.standards.is_empty() { &no_standard } else { &*language.standards };
        let mut messages = Vec::new();
        for standard in standards {
            let mut command =
                recipe.command(&recipe.compile_words(), folder, standard)?.to_command();
            command.current_dir(folder);
            let run = execute(command, &[], &COMPILER_LIMITS, &self.scratch, cancel)?;
            let Some(fault) = run.fault else {
                return Ok(reserve_stack(&binary_path(folder))?);
            };
            messages.push(compiler_message(&run, source, folder));
            if fault.is_limit() {
                break;
            }
        }
        // The standard with the fewest errors is most likely the one that the source is written in.
        // A compiler that does not know a standard says so in a message that does not name the source.
        let own_path = source.path.display().to_string();
        let rank =
            |message: &String| (!message.contains(&own_path), message.matches("error").count());
        let message = messages.into_iter().min_by_key(rank).expect("there is one attempt or more");
        let message = String::from_utf8_lossy(&abridge(message.as_bytes(), MESSAGE_KEPT)).into();
        Err(StressError::Compile { path: source.path.clone(), message })
    }
}

/// What a compiler printed, with the user's own name for the source file.
fn compiler_message(run: &Execution, source: &Source, folder: &Path) -> String {
    let printed = [&run.stdout[..], &run.stderr].concat();
    let printed = String::from_utf8_lossy(printed.trim_ascii());
    let message = source.restore_path(&printed, folder);
    match run.fault.filter(|fault| fault.is_limit() || message.is_empty()) {
        Some(fault) => format!("{message}\nthe compiler {fault}").trim().into(),
        None => message,
    }
}
