//! What the engines' own readers make of a document.

use std::path::PathBuf;

use ai_core::{
    Site,
    text::{Problem, Source},
};

use crate::BrainFile;

/// Something that is wrong, or probably is.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Finding {
    /// What and where.
    pub problem: Problem,
    /// Whether it keeps the brain from running.
    pub is_error: bool,
}

/// The state of a brain, without its game.
#[derive(Clone, Debug, Default)]
pub struct Report {
    /// Errors first.
    pub findings: Vec<Finding>,
    /// For each part and edge of the brain as it runs, the file and the offset where it was written.
    /// Empty if it cannot run.
    pub origins: Vec<(Site, PathBuf, usize)>,
    /// The ID of each tree, with its file. The main tree is first.
    pub trees: Vec<(String, PathBuf)>,
}

impl Report {
    /// That of the brain in `source`.
    pub fn of(source: &Source) -> Self {
        let mut report = Self::default();
        let (mut errors, warnings) = match BrainFile::parse(source) {
            Ok(mut file) => {
                let (mut errors, warnings) = (file.errors(), file.warnings());
                errors.extend(report.survey(&mut file).err().filter(|_| errors.is_empty()));
                (errors, warnings)
            }
            Err(problem) => (vec![problem], Vec::new()),
        };
        errors.dedup();
        let warnings: Vec<_> = warnings.into_iter().filter(|own| !errors.contains(own)).collect();
        for (all, is_error) in [(errors, true), (warnings, false)] {
            report.findings.extend(all.into_iter().map(|problem| Finding { problem, is_error }));
        }
        report
    }

    /// Whether a game could run it, if it has those leaves.
    pub fn can_run(&self) -> bool {
        self.findings.iter().all(|own| !own.is_error)
    }

    fn survey(&mut self, file: &mut BrainFile) -> Result<(), Problem> {
        let origins = match file {
            BrainFile::Chart(file) => file.origins(),
            BrainFile::Tree(file) => {
                let with_file = |id: &str| Some((id.into(), file.file_of(id)?.into()));
                self.trees = file.ids().filter_map(with_file).collect();
                self.trees.sort_by_key(|own| Some(own.0.as_str()) != file.main_id());
                // Only the game knows its own nodes.
                file.use_stand_ins();
                file.origins()?
            }
        };
        self.origins =
            origins.into_iter().map(|(site, path, at)| (site, path.into(), at)).collect();
        Ok(())
    }
}
