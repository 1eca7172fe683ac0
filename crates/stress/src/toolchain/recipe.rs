//! The commands and the cache key of one build.

use std::collections::BTreeMap;
use std::env::consts::EXE_SUFFIX;
use std::ffi::{OsStr, OsString};
use std::fs;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};

use super::command_line::CommandLine;
use super::language::Language;
use super::source::Source;
use crate::StressError;
use crate::error::Result;

/// Files that the commands in the table use. Each build folder has them under `support`.
pub(super) const SUPPORT_FILES: [(&str, &str); 4] = [
    ("bits/stdc++.h", include_str!("support/stdc++.h")),
    ("case_server.py", include_str!("support/case_server.py")),
    ("CaseServer.java", include_str!("support/CaseServer.java")),
    ("linux-stdin.cjs", include_str!("support/linux-stdin.cjs")),
];

/// Everything that decides the result of one build.
pub(super) struct Recipe<'a> {
    pub language: &'a Language,
    pub source: &'a Source,
    pub tool: PathBuf,
    /// The source's own folder, and then the caller's.
    pub include_dirs: Vec<PathBuf>,
    pub flags: &'a [String],
}

impl Recipe<'_> {
    pub fn compile_words(&self) -> Vec<String> {
        let system_flags = match std::env::consts::OS {
            "macos" => &self.language.macos_flags[..],
            "windows" => &self.language.windows_flags,
            _ => &[],
        };
        [&self.language.compile, system_flags, self.flags].concat()
    }

    pub fn cache_key(&self) -> u64 {
        let mut hasher = DefaultHasher::new();
        let tool_version = fs::metadata(&self.tool).and_then(|tool| tool.modified()).ok();
        (&self.tool, tool_version, self.compile_words(), &self.language.standards)
            .hash(&mut hasher);
        (&self.source.file_name, &self.source.text, SUPPORT_FILES).hash(&mut hasher);
        (&self.language.env, self.source.local_headers(&self.include_dirs)).hash(&mut hasher);
        hasher.finish()
    }

    /// Fills in the placeholders of a command for the build in `folder`, and finds its program.
    pub fn command(
        &self,
        template: &[String],
        folder: &Path,
        standard: &str,
    ) -> Result<CommandLine> {
        let binary = binary_path(folder);
        let values = BTreeMap::from([
            ("tool", self.tool.as_os_str()),
            ("source", self.source.file_name.as_ref()),
            ("class", self.source.main_class.as_ref()),
            ("standard", standard.as_ref()),
            ("build", folder.as_os_str()),
            ("binary", binary.as_os_str()),
        ]);
        let mut words: Vec<OsString> = Vec::new();
        for word in template {
            match word.as_str() {
                "{includes}" => words.extend(self.include_flags()),
                "{standard}" if standard.is_empty() => {}
                _ => words.push(fill_in(word, &values)),
            }
        }
        let name = words.first_mut().ok_or_else(|| missing("", self.language))?;
        if !Path::new(name).is_absolute() {
            // `java` must be the one that came with `javac`, which need not be first on the PATH.
            let beside_tool = fs::canonicalize(&self.tool).map(|tool| tool.with_file_name(&name));
            let found = beside_tool.ok().and_then(|path| which::which(path).ok());
            let found = found.or_else(|| which::which(&name).ok());
            *name = found.ok_or_else(|| missing(&name.to_string_lossy(), self.language))?.into();
        }
        Ok(CommandLine { words, env: self.language.env.clone() })
    }

    /// The source's own folder serves only `#include "…"`, so that no file in it hides `<queue>`.
    fn include_flags(&self) -> impl Iterator<Item = OsString> {
        let flags = std::iter::once("-iquote").chain(std::iter::repeat("-I"));
        flags.zip(&self.include_dirs).flat_map(|(flag, folder)| [flag.into(), folder.into()])
    }
}

/// `word` with each `{name}` that is in `values` replaced by its value.
fn fill_in(word: &str, values: &BTreeMap<&str, &OsStr>) -> OsString {
    let mut pieces = word.split('{');
    let mut filled = OsString::from(pieces.next().unwrap_or_default());
    for piece in pieces {
        match piece.split_once('}').and_then(|(name, rest)| Some((values.get(name)?, rest))) {
            Some((value, rest)) => filled.extend([*value, rest.as_ref()]),
            None => filled.push(format!("{{{piece}")),
        }
    }
    filled
}

pub(super) fn binary_path(folder: &Path) -> PathBuf {
    folder.join(format!("main{EXE_SUFFIX}"))
}

pub(super) fn missing(tool: &str, language: &Language) -> StressError {
    let install = if language.install.is_empty() { "it" } else { &language.install };
    StressError::MissingCompiler { tool: tool.into(), install: install.into() }
}
