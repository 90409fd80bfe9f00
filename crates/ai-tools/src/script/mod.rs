//! A script: what holds and what finishes in each step, in place of a game.

mod cue;
mod lint;
mod trace;

use std::{collections::BTreeSet, path::PathBuf, time::Duration};

use ai_core::{
    text::{Leaf, Problem, Source},
    verify,
};
use cue::{Cue, Names, bare};
use serde::{Serialize, de::IgnoredAny};
pub use trace::TraceLine;

use crate::{UntypedBrain, untyped::Vocabulary};

const MOST_STEPS: usize = 500_000;

/// The steps of a script file. It serialises as one.
#[derive(Clone, Debug, Serialize)]
#[serde(transparent)]
pub struct Script {
    steps: Vec<Cue>,
    /// What warnings call it.
    #[serde(skip)]
    path: PathBuf,
}

impl Script {
    /// The length of a step that has no `dt`.
    pub const DEFAULT_DT: Duration = Duration::from_millis(100);

    /// Reads a JSON array of steps.
    pub fn read(source: &Source) -> Result<Self, Problem> {
        let (text, path) = (source.text(), source.path());
        if !text.trim_start().starts_with('[') {
            return Err(source.problem(
                text.len() - text.trim_start().len(),
                "a script is an array of steps, such as [{\"true\": [\"Hungry\"]}, {}]",
            ));
        }
        // Counting takes no memory, so it comes first.
        let explain = |error| source.json_problem(&error);
        if serde_json::from_str::<Vec<IgnoredAny>>(text).map_err(explain)?.len() > MOST_STEPS {
            let message = format!("this script has more than {MOST_STEPS} steps");
            return Err(Problem::in_file(path, message));
        }
        let steps: Vec<Cue> = serde_json::from_str(text).map_err(explain)?;
        if let Some((number, _)) = (1..).zip(&steps).skip(1).find(|(_, cue)| cue.start) {
            let message = format!("step {number} has `start`, which only the first can have");
            return Err(Problem::in_file(path, message));
        }
        Ok(Self { steps, path: path.into() })
    }

    /// The script of a difference between two brains that was found at the tick length `dt`.
    pub fn of_difference(
        difference: &verify::Difference<Leaf, Leaf>,
        dt: Duration,
        brains: [&UntypedBrain; 2],
    ) -> Self {
        // Where a name also occurs with parameters, alone it would stand for those leaves too.
        let leaves = brains.map(Vocabulary::of);
        let leaves = leaves.iter().flat_map(Vocabulary::leaves);
        let ambiguous: BTreeSet<_> =
            leaves.filter(|own| own.parameters().count() > 0).map(Leaf::name).collect();
        let names = |leaves: &[Leaf]| {
            let name = |leaf: &Leaf| {
                if ambiguous.contains(leaf.name()) { cue::exactly(leaf) } else { leaf.to_string() }
            };
            Names::from(leaves.iter().map(name).collect::<Vec<_>>())
        };
        let cue = |step: &verify::Step<Leaf, Leaf>| Cue {
            holding: names(&step.holding),
            success: names(&step.succeeding),
            failure: names(&step.failing),
            event: step.event.clone(),
            dt: (dt != Self::DEFAULT_DT && step.event.is_none()).then_some(dt.as_secs_f64()),
            start: step.starts,
        };
        Self { steps: difference.steps.iter().map(cue).collect(), path: "the script".into() }
    }

    /// How many steps it has.
    pub fn steps(&self) -> usize {
        self.steps.len()
    }

    /// The names that it says hold, without any parameters.
    pub fn conditions(&self) -> Vec<String> {
        let names = self.steps.iter().flat_map(|cue| cue.holding.iter()).map(bare);
        names.collect::<BTreeSet<_>>().into_iter().map(String::from).collect()
    }
}
