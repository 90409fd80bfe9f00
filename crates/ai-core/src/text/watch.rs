//! Noticing that a file has been edited.

use std::{
    collections::BTreeMap,
    fs,
    path::{Path, PathBuf},
    sync::{Arc, Mutex, MutexGuard, PoisonError},
    time::SystemTime,
    vec::Vec,
};

use super::{Problem, Source};

/// A file's date and size, if it is there.
type Stamp = Option<(SystemTime, u64)>;

fn stamp(path: &Path) -> Stamp {
    fs::metadata(path).and_then(|file| Ok((file.modified()?, file.len()))).ok()
}

/// The files that a reader has asked for, each as it was just before it was first read.
#[derive(Clone, Debug, Default)]
pub(super) struct Opened(Arc<Mutex<BTreeMap<PathBuf, Stamp>>>);

impl Opened {
    fn stamps(&self) -> MutexGuard<'_, BTreeMap<PathBuf, Stamp>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn note(&self, path: PathBuf, stamp: Stamp) {
        self.stamps().entry(path).or_insert(stamp);
    }

    pub fn note_on_disk(&self, path: &Path) {
        self.note(path.into(), stamp(path));
    }

    pub fn paths(&self) -> Vec<PathBuf> {
        self.stamps().keys().cloned().collect()
    }
}

/// Two sources are equal by their text, whoever has read them.
impl PartialEq for Opened {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl Eq for Opened {}

/// Tells when a file has changed, or one that was [opened](Source::opened) through it.
///
/// It is asked rather than told: looking at a few dates costs little, and works with editors that
/// replace a file and on any file system.
#[derive(Clone, Debug)]
pub struct FileWatch {
    path: PathBuf,
    stamp: Stamp,
    opened: Opened,
}

impl FileWatch {
    /// Begins to watch the file at `path` as it is now.
    pub fn new(path: impl Into<PathBuf>) -> Self {
        let path = path.into();
        Self { stamp: stamp(&path), path, opened: Opened::default() }
    }

    /// The file.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Reads the file. It is watched from now on, and so is all that is opened through the result.
    pub fn read(&mut self) -> Result<Source, Problem> {
        *self = Self::new(&self.path);
        Source::read(&self.path).inspect(|source| self.opened = source.opened.clone())
    }

    /// Whether any of those files is no longer as it was read.
    pub fn has_changed(&self) -> bool {
        stamp(&self.path) != self.stamp
            || self.opened.stamps().iter().any(|(path, old)| stamp(path) != *old)
    }
}
