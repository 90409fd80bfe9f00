//! A brain as text that needs nothing on disk, for a save or for another machine.

use std::{
    collections::{BTreeMap, BTreeSet, btree_map::Entry},
    path::Path,
};

use ai_core::{limits, text::Source};

use crate::BrainFile;

/// A brain's file, with those that it includes, runs or reads.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Bundle {
    /// The file itself.
    pub text: String,
    /// The others, by their paths from its folder.
    pub files: BTreeMap<String, String>,
}

impl Bundle {
    /// `source` and all that it names. `None` if one is named by an absolute path, or if they come to
    /// more than [`limits::FILE_BYTES`].
    pub fn gather(source: &Source) -> Option<Self> {
        let folder = source.path().parent().unwrap_or(Path::new(""));
        let (mut files, mut waiting) = (BTreeMap::new(), vec![source.clone()]);
        // By their real names, or files that include each other would be listed for ever.
        let mut seen = BTreeSet::from([source.real_path(source.path())]);
        let mut room = limits::FILE_BYTES;
        while let Some(own) = waiting.pop() {
            for path in BrainFile::includes(&own) {
                if let Entry::Vacant(place) = files.entry(path)
                    && let Ok(inner) = own.open(place.key())
                {
                    room = room.checked_sub(inner.text().len())?;
                    place.insert(String::from(inner.text()));
                    waiting.extend(seen.insert(own.real_path(inner.path())).then_some(inner));
                }
            }
        }
        let named = files.into_iter().map(|(path, text)| {
            let steps = path.strip_prefix(folder).ok().filter(|steps| steps.is_relative())?;
            let steps = steps.iter().filter(|&step| step != ".").map(|step| step.to_string_lossy());
            Some((steps.collect::<Vec<_>>().join("/"), text))
        });
        Some(Self { text: source.text().into(), files: named.collect::<Option<_>>()? })
    }

    /// That of a brain which has been exported. `None` if it names other files.
    pub fn alone(text: String) -> Option<Self> {
        let stands_alone = BrainFile::includes(&Source::new("", &text)).is_empty();
        stands_alone.then(|| Self { text, files: BTreeMap::new() })
    }

    /// As a file called `name`, whose reading opens nothing on disk.
    pub fn into_source(self, name: &str) -> Source {
        Source::new(name, &self.text).with_files(self.files)
    }
}
