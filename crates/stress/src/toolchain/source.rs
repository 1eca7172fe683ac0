//! Reading a source file as people keep it.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use super::java::JavaNames;
use crate::StressError;
use crate::error::Result;

const MAX_SOURCE_SIZE: u64 = 16 << 20;

/// A source file, as it is copied into a build folder.
#[derive(Clone, Debug)]
pub(crate) struct Source {
    /// Where the user keeps it.
    pub path: PathBuf,
    /// Its text. Each line has the number that it has in the user's file.
    pub text: String,
    /// The name of the copy. The user's name might not suit the compiler, or might hide a module.
    pub file_name: String,
    /// The class to start, for Java.
    pub main_class: String,
}

impl Source {
    /// Reads the file at `path`, to be compiled as a file with the given `extension`.
    pub fn read(path: &Path, extension: &str) -> Result<Self> {
        let bytes = read(path).map_err(|cause| StressError::Read { path: path.into(), cause })?;
        // Korean Windows saves source as CP949, which encoding_rs calls EUC-KR. A byte order mark
        // overrides either encoding.
        let is_utf8 = str::from_utf8(&bytes).is_ok();
        let encoding = if is_utf8 { encoding_rs::UTF_8 } else { encoding_rs::EUC_KR };
        let mut text = encoding.decode(&bytes).0.into_owned();

        let mut names = JavaNames { file_stem: "Main".into(), main_class: "Main".into() };
        match extension {
            "java" => names = JavaNames::of(&text),
            "py" => text = without_coding_comment(&text),
            _ => {}
        }
        let file_name = format!("{}.{extension}", names.file_stem);
        Ok(Self { path: path.into(), text, file_name, main_class: names.main_class })
    }

    /// The headers that it includes from `folders`, directly or not, with their contents.
    pub fn local_headers(&self, folders: &[PathBuf]) -> BTreeMap<PathBuf, String> {
        let mut headers = BTreeMap::new();
        let mut pending = vec![(None, self.text.clone())];
        while let Some((own_folder, text)) = pending.pop() {
            for name in text.lines().filter_map(included_name) {
                let candidates = own_folder.iter().chain(folders);
                for path in candidates.flat_map(|folder| fs::canonicalize(folder.join(name))) {
                    if let Some(bytes) = read(&path).ok().filter(|_| !headers.contains_key(&path)) {
                        let text = String::from_utf8_lossy(&bytes).into_owned();
                        pending.push((path.parent().map(Path::to_owned), text.clone()));
                        headers.insert(path, text);
                    }
                }
            }
        }
        headers
    }

    /// Replaces the name or path of the copy in `folder` by the user's own path, in a `message`.
    pub fn restore_path(&self, message: &str, folder: &Path) -> String {
        let own = self.path.display().to_string();
        let copy = |separator| format!("{}{separator}{}", folder.display(), self.file_name);
        let name = &self.file_name;
        message.replace(&copy('/'), name).replace(&copy('\\'), name).replace(name, &own)
    }
}

fn read(path: &Path) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    if File::open(path)?.take(MAX_SOURCE_SIZE + 1).read_to_end(&mut bytes)? as u64 > MAX_SOURCE_SIZE
    {
        return Err(io::Error::other("a source file may have at most 16 MB"));
    }
    Ok(bytes)
}

/// The file that `line` names, if it is an `#include`.
fn included_name(line: &str) -> Option<&str> {
    let rest = line.trim_start().strip_prefix('#')?.trim_start().strip_prefix("include")?;
    rest.split(['"', '<', '>']).nth(1)
}

/// Empties a comment such as `# coding: cp949`, which is not true of the UTF-8 copy.
fn without_coding_comment(text: &str) -> String {
    let lines = text.split_inclusive('\n').enumerate().map(|(index, line)| {
        let is_declaration = index < 2 && line.starts_with('#') && line.contains("coding");
        if is_declaration { "#\n" } else { line }
    });
    lines.collect()
}
