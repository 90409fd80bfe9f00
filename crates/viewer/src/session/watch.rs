//! The files whose edits reach the running game.

use std::path::Path;

use ai_core::text::{FileWatch, Problem, Source};
use ai_tools::Bundle;

/// A scenario, or a brain together with the files that it includes.
pub struct Watched {
    /// Whose brain it holds, or `None` if it is the scenario.
    pub role: Option<String>,
    /// Why its present text is not in use.
    pub error: Option<String>,
    file: FileWatch,
}

impl Watched {
    /// Begins to watch the file at `path` as it is now.
    pub fn new(role: Option<String>, path: &Path) -> Self {
        let mut watched = Self { role, error: None, file: FileWatch::new(path) };
        _ = watched.read();
        watched
    }

    /// The file.
    pub fn path(&self) -> &Path {
        self.file.path()
    }

    /// The file read again, if it or one that it includes has changed since the last call.
    pub fn poll(&mut self) -> Option<Result<Source, Problem>> {
        self.file.has_changed().then(|| self.read())
    }

    /// Gathering opens all that the file names, and so has those watched too.
    fn read(&mut self) -> Result<Source, Problem> {
        self.file.read().inspect(|source| drop(Bundle::gather(source)))
    }
}
