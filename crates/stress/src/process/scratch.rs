//! Temporary files, and the working folders that programs run in.

use std::collections::HashSet;
use std::ffi::OsString;
use std::fs::{self, File};
use std::io::{self, Seek, Write};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use tempfile::TempDir;

use crate::StressError;
use crate::error::Result;

/// A temporary folder that is removed when its last clone is dropped.
#[derive(Clone, Debug)]
pub(crate) struct Scratch(Arc<TempDir>);

impl Scratch {
    pub fn new() -> Result<Self> {
        let folder = tempfile::Builder::new().prefix("gridfall-").tempdir();
        folder.map(Arc::new).map(Self).map_err(scratch_error)
    }

    /// An empty folder.
    pub fn folder(&self) -> Result<TempDir> {
        tempfile::tempdir_in(self.0.path()).map_err(scratch_error)
    }

    /// A file with no name that holds `contents`, open at its start.
    pub fn file(&self, contents: &[u8]) -> Result<File> {
        let create = || {
            let mut file = tempfile::tempfile_in(self.0.path())?;
            file.write_all(contents)?;
            file.rewind()?;
            Ok(file)
        };
        create().map_err(scratch_error)
    }
}

fn scratch_error(cause: io::Error) -> StressError {
    // tempfile adds the random name that it tried to the message, which helps nobody.
    let cause = if cause.get_ref().is_some() { cause.kind().into() } else { cause };
    StressError::Scratch { folder: std::env::temp_dir(), cause }
}

/// Gives each run of a program a working folder that no other run is using.
///
/// On Unix each folder holds the symbolic link `dev/stdin`, because Baekjoon let solutions read
/// that relative path. A folder is used again once the files that a run created are removed.
#[derive(Debug)]
pub(crate) struct WorkFolders {
    scratch: Scratch,
    /// The folder whose entries each working folder has symbolic links to.
    mirrored: Option<PathBuf>,
    unused: Mutex<Vec<WorkFolder>>,
}

#[derive(Debug)]
pub(crate) struct WorkFolder {
    _root: TempDir,
    path: PathBuf,
    /// The names in it before its first run.
    initial_entries: HashSet<OsString>,
}

impl WorkFolders {
    pub fn new(scratch: Scratch, mirrored: Option<PathBuf>) -> Self {
        Self { scratch, mirrored, unused: Mutex::default() }
    }

    /// Whether working folders can mirror `folder` at little cost.
    pub fn can_mirror(folder: &Path) -> bool {
        const MAX_ENTRIES: usize = 2000;
        let mut entries = folder.ancestors().flat_map(fs::read_dir).flatten();
        cfg!(unix) && entries.nth(MAX_ENTRIES).is_none()
    }

    pub fn take(&self) -> Result<WorkFolder> {
        if let Some(folder) = self.unused.lock().expect("no thread panics").pop() {
            return Ok(folder);
        }
        let root = self.scratch.folder()?;
        let path = populate(root.path(), self.mirrored.as_deref()).map_err(scratch_error)?;
        Ok(WorkFolder { initial_entries: entries(&path), path, _root: root })
    }

    /// Takes a folder back and empties it. Returns whether the run created files in it.
    pub fn give_back(&self, folder: WorkFolder) -> bool {
        let entries = entries(&folder.path);
        let created: Vec<_> = entries.difference(&folder.initial_entries).collect();
        let is_restored = entries.is_superset(&folder.initial_entries)
            && created.iter().all(|name| fs::remove_file(folder.path.join(name)).is_ok());
        let has_created_files = !created.is_empty();
        if is_restored {
            self.unused.lock().expect("no thread panics").push(folder);
        }
        has_created_files
    }
}

impl WorkFolder {
    pub fn path(&self) -> &Path {
        &self.path
    }

    pub fn write(&self, name: &str, contents: &[u8]) -> Result<()> {
        fs::write(self.path().join(name), contents).map_err(scratch_error)
    }
}

fn entries(folder: &Path) -> HashSet<OsString> {
    fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.file_name()).collect()
}

/// Prepares the empty folder `root`, and returns the folder in it that a program starts in.
///
/// To mirror `/a/b`, it makes the real folders `a` and `a/b`, and fills each level with symbolic
/// links to the other entries of the original. So `../x` names the same file in both.
#[cfg(unix)]
fn populate(root: &Path, mirrored: Option<&Path>) -> io::Result<PathBuf> {
    use std::os::unix::fs::symlink;

    let copy_of = |original: &Path| root.join(original.strip_prefix("/").unwrap_or(original));
    let start = mirrored.map_or(root.into(), copy_of);
    fs::create_dir_all(start.join("dev"))?;
    symlink("/dev/stdin", start.join("dev/stdin"))?;
    let Some(mirrored) = mirrored else { return Ok(start) };
    for original in mirrored.join("dev").ancestors() {
        for entry in fs::read_dir(original).into_iter().flatten().flatten() {
            match symlink(entry.path(), copy_of(&entry.path())) {
                Err(error) if error.kind() != io::ErrorKind::AlreadyExists => return Err(error),
                _ => {}
            }
        }
    }
    Ok(start)
}

/// Windows lets only administrators make symbolic links, so the folder stays empty.
#[cfg(not(unix))]
fn populate(root: &Path, _: Option<&Path>) -> io::Result<PathBuf> {
    Ok(root.into())
}
