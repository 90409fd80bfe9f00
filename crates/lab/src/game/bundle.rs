//! A brain as text that needs nothing on disk, for a save.

use std::{collections::BTreeMap, path::Path};

use ai_core::text::Source;
use ai_fsm::ChartFile;

use crate::BrainFile;

/// A brain's file, with those that it runs or reads.
#[derive(Clone)]
pub struct Bundle {
    pub text: String,
    /// By their paths from its folder.
    pub files: BTreeMap<String, String>,
}

/// Whether `source` is a tree with an `<include>`, which is always read from disk.
fn has_include(source: &Source) -> bool {
    BrainFile::includes(source).len() > ChartFile::files(source).len()
}

impl Bundle {
    /// That of a brain which has just been read from `source`. `None` if a tree in it includes a file.
    pub fn gather(source: &Source) -> Option<Self> {
        let folder = source.path().parent().unwrap_or(Path::new(""));
        let (mut files, mut waiting) = (BTreeMap::new(), vec![source.clone()]);
        while let Some(own) = waiting.pop() {
            if has_include(&own) {
                return None;
            }
            for path in ChartFile::files(&own) {
                let steps = path.strip_prefix(folder).ok()?.iter().filter(|&step| step != ".");
                let name = steps.map(|step| step.to_string_lossy()).collect::<Vec<_>>().join("/");
                if !files.contains_key(&name)
                    && let Some(inner) = own.open(&path)
                {
                    files.insert(name, inner.text().into());
                    waiting.push(inner);
                }
            }
        }
        Some(Self { text: source.text().into(), files })
    }

    /// That of a brain which has been exported. `None` if it names other files.
    pub fn alone(text: String) -> Option<Self> {
        let stands_alone = BrainFile::includes(&Source::new("", &text)).is_empty();
        stands_alone.then(|| Self { text, files: BTreeMap::new() })
    }

    /// As a file called `name`. `None` if reading that would need the disk.
    pub fn into_source(self, name: &str) -> Option<Source> {
        let includes = |text: &String| has_include(&Source::new("", text));
        let stands_alone = !self.files.values().chain([&self.text]).any(includes);
        stands_alone.then(|| Source::new(name, &self.text).with_files(self.files))
    }
}
