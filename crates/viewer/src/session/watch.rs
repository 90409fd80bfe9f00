//! Noticing that a file has been edited.

use std::{
    fs,
    path::{Path, PathBuf},
    time::SystemTime,
};

use ai_core::text::{Problem, Source};
use lab::BrainFile;

/// A file whose edits reach the running game, together with those that it includes.
///
/// It is asked rather than told: looking at a few dates costs little, and works with editors that
/// replace a file and on any file system.
pub struct Watched {
    /// Whose brain it holds, or `None` if it is the scenario.
    pub role: Option<String>,
    /// Why its present text is not in use.
    pub error: Option<String>,
    /// The file itself comes first.
    files: Vec<(PathBuf, Stamp)>,
}

type Stamp = Option<(SystemTime, u64)>;

fn stamp(path: &Path) -> Stamp {
    fs::metadata(path).and_then(|file| Ok((file.modified()?, file.len()))).ok()
}

impl Watched {
    /// Begins to watch the file at `path` as it is now.
    pub fn new(role: Option<String>, path: &Path) -> Self {
        let mut files = vec![(path.to_owned(), stamp(path))];
        let mut next = 0;
        while let Some((path, _)) = files.get(next) {
            let source = path.is_file().then(|| Source::read(path).ok()).flatten();
            for path in source.iter().flat_map(BrainFile::includes) {
                // By its real name, or files that include each other would be listed for ever.
                let path = path.canonicalize().unwrap_or(path);
                if files.iter().all(|(known, _)| *known != path) {
                    files.push((path.clone(), stamp(&path)));
                }
            }
            next += 1;
        }
        Self { role, error: None, files }
    }

    /// The file.
    pub fn path(&self) -> &Path {
        &self.files[0].0
    }

    /// The file read again, if it or one that it includes has changed since the last call.
    pub fn poll(&mut self) -> Option<Result<Source, Problem>> {
        if self.files.iter().all(|(path, old)| stamp(path) == *old) {
            return None;
        }
        *self = Self::new(self.role.take(), self.path());
        Some(Source::read(self.path()))
    }
}
