//! The brains that a script's `reload` steps name.

use std::{collections::BTreeMap, path::Path};

use ai_core::text::{Problem, Source};

use super::Script;
use crate::{BrainFile, UntypedBrain};

const MOST_FILES: usize = 256;

impl Script {
    /// Reads each file once, from beside the script.
    pub(super) fn read_reloads(&self) -> Result<BTreeMap<String, UntypedBrain>, Problem> {
        let folder = self.path.parent().unwrap_or(Path::new(""));
        let mut brains = BTreeMap::new();
        for name in self.steps.iter().filter_map(|cue| cue.reload.as_ref()) {
            if brains.contains_key(name) {
                continue;
            } else if brains.len() == MOST_FILES {
                let message = format!("this script reloads more than {MOST_FILES} different files");
                return Err(Problem::in_file(&self.path, message));
            }
            // A script saved on Windows may have backslashes, and Windows takes either.
            let source = Source::read(folder.join(name.replace('\\', "/")))?;
            brains.insert(name.clone(), BrainFile::parse(&source)?.for_script(self, None)?.0);
        }
        Ok(brains)
    }

    /// Fails if it would reload a tree as a chart, or a chart as a tree.
    pub fn check_reloads(&self, brain: &UntypedBrain) -> Result<(), Problem> {
        let is_tree = |brain: &UntypedBrain| matches!(brain, UntypedBrain::Tree(_));
        let Some((name, _)) = self.reloads.iter().find(|(_, own)| is_tree(own) != is_tree(brain))
        else {
            return Ok(());
        };
        let (is, wanted) = if is_tree(brain) { ("chart", "tree") } else { ("tree", "chart") };
        Err(Problem::in_file(
            &self.path,
            format!("cannot reload `{name}`: it is a {is}, and a {wanted} is running"),
        ))
    }
}
