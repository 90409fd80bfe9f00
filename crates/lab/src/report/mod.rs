//! The measured comparison of trees and charts: their sizes, and what changes to them cost.

mod changes;
mod edits;
mod explosion;
mod iovino;
mod measure;
mod plot;
mod render;

use ai_core::{
    text::{Problem, Source},
    verify::Verifier,
};
use serde::Serialize;

use crate::{BrainFile, Error, SceneInfo, UntypedBrain};

/// Everything that `sisters report` prints. All of it is computed from the definitions.
#[derive(Clone, Debug, Serialize)]
pub struct Report {
    brains: Vec<Measured>,
    changes: Vec<Priced>,
    pick_and_place: Vec<iovino::Task>,
    converted: Vec<Converted>,
    random: Vec<explosion::Sample>,
}

/// A built-in tree in three forms.
#[derive(Clone, Debug, Serialize)]
struct Converted {
    role: &'static str,
    #[serde(flatten)]
    sizes: explosion::Sizes,
    /// The states of the chart that was written for it.
    written_chart: usize,
}

#[derive(Clone, Debug, Serialize)]
struct Measured {
    scene: &'static str,
    role: &'static str,
    form: &'static str,
    #[serde(flatten)]
    size: measure::Size,
    checks_per_tick: f64,
    bytes_per_agent: usize,
}

/// A change request, with the edits that it took in each form.
#[derive(Clone, Debug, Serialize)]
struct Priced {
    role: &'static str,
    name: &'static str,
    request: &'static str,
    tree: usize,
    chart: usize,
    flat: Option<usize>,
}

impl Priced {
    /// In the order of [`FORMS`].
    fn edits(&self) -> impl Iterator<Item = usize> {
        [self.tree, self.chart].into_iter().chain(self.flat)
    }
}

/// In the order in which a role's brains are listed.
const FORMS: [&str; 3] = ["tree", "chart", "flat"];

impl Report {
    /// Measures the brains of `scenes`, and makes each change request in each form.
    ///
    /// Fails unless the forms of every brain are proved equal, before and after each change.
    pub fn new(scenes: &[SceneInfo]) -> Result<Self, Error> {
        let (brains, changes, converted) = Default::default();
        let (pick_and_place, random) = (iovino::tasks(), explosion::samples()?);
        let mut report = Self { brains, changes, pick_and_place, converted, random };
        for scene in scenes {
            for (index, role) in scene.roles.iter().enumerate() {
                let mut sources = Vec::from(scene.brain_files(index)?);
                let who = (scene.term.id, role.term.id);
                sources.extend(changes::flat_machine(who));
                report.add(who, &sources, &Verifier::default().tick_length(scene.tick))?;
                let chart = BrainFile::parse(&sources[1])?.untyped(&[])?;
                let written_chart = measure::size(&chart.outline()).nodes;
                // A scene of the caller's may have a tree that no chart can stand for.
                let sizes = explosion::Sizes::of(&sources[0], scene.tick).ok();
                report.converted.extend(sizes.map(|sizes| Converted {
                    role: who.1,
                    sizes,
                    written_chart,
                }));
            }
        }
        Ok(report)
    }

    fn add(
        &mut self,
        (scene, role): (&'static str, &'static str),
        sources: &[Source],
        verifier: &Verifier,
    ) -> Result<(), Error> {
        let before = proved_equal(sources, verifier)?;
        for (brain, form) in before.iter().zip(FORMS) {
            let size = measure::size(&brain.outline());
            let (checks_per_tick, bytes_per_agent) = measure::cost(brain);
            self.brains.push(Measured {
                scene,
                role,
                form,
                size,
                checks_per_tick,
                bytes_per_agent,
            });
        }
        for change in changes::CHANGES.iter().filter(|change| change.who == (scene, role)) {
            let after = proved_equal(&change.apply(sources)?, verifier)?;
            if before[0].verify(&after[0], verifier).is_ok_and(|verdict| verdict.is_equal()) {
                return Err(Problem::in_file(change.name, "this change changes nothing").into());
            }
            let edits =
                |form: usize| edits::between(&before[form].outline(), &after[form].outline());
            let (name, request) = (change.name, change.request);
            let flat = (before.len() == FORMS.len()).then(|| edits(2));
            self.changes.push(Priced {
                role,
                name,
                request,
                tree: edits(0),
                chart: edits(1),
                flat,
            });
        }
        Ok(())
    }
}

fn proved_equal(sources: &[Source], verifier: &Verifier) -> Result<Vec<UntypedBrain>, Problem> {
    let brains = sources.iter().map(|source| BrainFile::parse(source)?.untyped(&[]));
    let brains = brains.collect::<Result<Vec<_>, _>>()?;
    for (brain, source) in brains.iter().zip(sources).skip(1) {
        let why = match brains[0].verify(brain, verifier) {
            Ok(verdict) if verdict.is_equal() => continue,
            Ok(verdict) => verdict.to_string(),
            Err(uncovered) => uncovered.to_string(),
        };
        let message = format!("it is not proved equal to its tree: {why}");
        return Err(Problem::in_file(source.path(), message));
    }
    Ok(brains)
}
