//! Replacing a brain by what a file holds.

use core::fmt::Debug;
use std::{path::PathBuf, vec, vec::Vec};

use serde::de::DeserializeOwned;

use super::HotBrain;
use crate::{
    AnyBrain, Edit, Format,
    engine::Explore,
    text::{FileWatch, Problem, Source},
};

/// Where a brain's next version comes from, and how it is read.
#[derive(Clone, Debug)]
pub(super) struct Origin {
    file: Option<FileWatch>,
    formats: Vec<Format>,
}

impl Origin {
    pub fn of<C, A>(brain: &AnyBrain<C, A>) -> Self {
        Self { file: None, formats: vec![brain.parts().0.format()] }
    }
}

impl<C, A> HotBrain<C, A>
where
    C: Clone + Debug + DeserializeOwned,
    A: Clone + Debug + DeserializeOwned + PartialEq,
{
    /// The brain in the file at `path`, as [`AnyBrain::read`] reads it. Call
    /// [`reload`](Self::reload) to follow its edits.
    pub fn open(path: impl Into<PathBuf>, formats: &[Format]) -> Result<Self, Problem> {
        let mut file = FileWatch::new(path);
        let brain = Self::new(AnyBrain::read(&file.read()?, formats)?);
        Ok(Self { origin: Origin { file: Some(file), formats: formats.into() }, ..brain })
    }

    /// The same, with the forms and custom nodes that its edits may use. A brain that was built in code
    /// otherwise reads only its own form, with no custom nodes.
    #[must_use]
    pub fn with_formats(mut self, formats: &[Format]) -> Self {
        self.origin.formats = formats.into();
        self
    }

    /// Reads its file again if that has changed, or one that it includes or runs. Gives `None` if
    /// none has, and otherwise what [`read_edit`](Self::read_edit) gives. Call it once a frame.
    pub fn reload(&mut self) -> Option<Result<Vec<Edit>, Problem>> {
        let source = self.origin.file.as_mut().filter(|file| file.has_changed())?.read();
        Some(source.and_then(|source| self.read_edit(&source)))
    }

    /// [Replaces](Self::replace) it by the brain in `source`. If that is broken, it stays as it is.
    pub fn read_edit(&mut self, source: &Source) -> Result<Vec<Edit>, Problem> {
        AnyBrain::read(source, &self.origin.formats).map(|brain| self.replace(brain))
    }
}
