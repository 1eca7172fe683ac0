//! Keeping builds, so that an unchanged source file is compiled once.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use tempfile::TempDir;

/// The number of builds that are kept.
const CAPACITY: usize = 100;
/// A build that was used this recently is not removed, as another process may be running it.
const IN_USE: Duration = Duration::from_secs(3600);
/// The start of the name of every folder that the cache makes. It removes no others.
const PREFIX: &str = "build-";
/// A file in each finished build, which is rewritten whenever the build is used.
const STAMP: &str = "last-used";

/// A folder with one subfolder for each build, named after a hash of all that went into it.
#[derive(Clone, Debug)]
pub(super) struct Cache {
    pub folder: PathBuf,
}

impl Cache {
    /// The finished build with this key, if there is one.
    pub fn find(&self, key: u64) -> Option<PathBuf> {
        let path = self.path(key);
        let stamp = path.join(STAMP);
        (stamp.exists() && fs::write(stamp, "-").is_ok()).then_some(path)
    }

    /// An empty folder to build in, or `None` if the cache cannot be written to.
    pub fn start(&self) -> Option<TempDir> {
        fs::create_dir_all(&self.folder).ok()?;
        self.remove_oldest();
        tempfile::Builder::new().prefix(PREFIX).tempdir_in(&self.folder).ok()
    }

    /// Stores a build from [`Cache::start`] in one rename, so that no process sees half of it.
    pub fn store(&self, key: u64, build: &Path) -> Option<PathBuf> {
        fs::write(build.join(STAMP), "-").ok()?;
        // The rename fails if another process has just stored the same build, which serves as well.
        let _ = fs::rename(build, self.path(key));
        self.find(key)
    }

    fn path(&self, key: u64) -> PathBuf {
        self.folder.join(format!("{PREFIX}{key:016x}"))
    }

    fn remove_oldest(&self) {
        let age = |build: &Path| {
            let metadata = fs::metadata(build.join(STAMP)).or_else(|_| fs::metadata(build)).ok()?;
            SystemTime::now().duration_since(metadata.modified().ok()?).ok()
        };
        let mut builds: Vec<_> = (fs::read_dir(&self.folder).into_iter().flatten().flatten())
            .filter(|entry| entry.file_name().to_string_lossy().starts_with(PREFIX))
            .filter_map(|entry| Some((age(&entry.path())?, entry.path())))
            .collect();
        builds.sort();
        for (_, build) in builds.iter().skip(CAPACITY).filter(|(age, _)| *age > IN_USE) {
            let _ = fs::remove_dir_all(build);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_least_recently_used_builds_are_removed_and_nothing_else() {
        let folder = tempfile::tempdir().unwrap();
        let cache = Cache { folder: folder.path().into() };
        fs::create_dir(folder.path().join("notes")).unwrap();
        for key in 0..CAPACITY as u64 + 2 {
            fs::create_dir(cache.path(key)).unwrap();
            let stamp = fs::File::create(cache.path(key).join(STAMP)).unwrap();
            stamp.set_modified(SystemTime::now() - IN_USE * (2 + key as u32)).unwrap();
        }
        let (last, next_to_last) = (CAPACITY as u64 + 1, CAPACITY as u64);
        assert!(cache.find(last).is_some());
        cache.start().unwrap();
        assert!(cache.find(last).is_some() && cache.find(0).is_some());
        assert!(cache.find(next_to_last).is_none() && folder.path().join("notes").exists());
    }
}
