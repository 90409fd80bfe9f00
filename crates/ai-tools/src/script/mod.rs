//! A script: what holds and what finishes in each step, in place of a game.

mod cue;
mod lint;
mod reload;
pub(crate) mod trace;

use std::{
    collections::{BTreeMap, BTreeSet},
    num::NonZeroU32,
    path::PathBuf,
    time::Duration,
};

use ai_core::{
    engine::Explore,
    text::{Leaf, Problem, Source},
    verify,
};
use cue::{Cue, Names, bare};
use serde::{Serialize, de::IgnoredAny};
pub use trace::TraceLine;

use crate::{UntypedBrain, untyped::Vocabulary};

/// As they are written, and with their repeats.
const MOST_STEPS: usize = 500_000;
const MOST_PLAYED_STEPS: usize = 20_000_000;
/// A difference with more steps than this is written with `repeat`.
const MOST_SPELT_OUT: usize = 10_000;

/// The steps of a script file. It serialises as one.
#[derive(Clone, Debug, Serialize)]
#[serde(transparent)]
pub struct Script {
    steps: Vec<Cue>,
    /// What warnings call it.
    #[serde(skip)]
    path: PathBuf,
    /// By the name that its steps give.
    #[serde(skip)]
    reloads: BTreeMap<String, UntypedBrain>,
}

impl Script {
    /// The length of a step that has no `dt`.
    pub const DEFAULT_DT: Duration = Duration::from_millis(100);

    /// Reads a JSON array of steps, and the brain files that they reload.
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
        let script = Self { steps, path: path.into(), reloads: BTreeMap::new() };
        if script.steps() > MOST_PLAYED_STEPS {
            let message =
                format!("with its repeats, this script has more than {MOST_PLAYED_STEPS} steps");
            return Err(Problem::in_file(path, message));
        }
        Ok(Self { reloads: script.read_reloads()?, ..script })
    }

    /// The script of a difference between two brains that was found at the tick length `dt`.
    pub fn of_difference(
        difference: &verify::Difference<Leaf, Leaf>,
        dt: Duration,
        brains: [&UntypedBrain; 2],
    ) -> Self {
        Self::of_steps(&difference.steps, dt, &brains)
    }

    /// The script of the `steps` that a proof at the tick length `dt` has given for these brains.
    pub fn of_steps(
        steps: &[verify::Step<Leaf, Leaf>],
        dt: Duration,
        brains: &[&UntypedBrain],
    ) -> Self {
        // Where a name also occurs with parameters, alone it would stand for those leaves too.
        let vocabulary = Vocabulary::of(brains.iter().copied());
        let leaves = vocabulary.leaves();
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
            data: Some(step.payload.clone()).filter(|own| own.is_set()),
            set: step.set.iter().cloned().collect(),
            values: step
                .values
                .iter()
                .map(|(name, value)| (name.to_string(), value.clone()))
                .collect(),
            choices: step.choices.iter().map(verify::Choice::number).collect(),
            start: step.starts,
            ..Cue::default()
        };
        let is_long = steps.len() > MOST_SPELT_OUT;
        let runs = steps.chunk_by(|one, next| is_long && one == next);
        let repeat = |times: usize| NonZeroU32::new(times as u32).filter(|_| times > 1);
        let steps = runs.map(|run| Cue { repeat: repeat(run.len()), ..cue(&run[0]) }).collect();
        let script = Self { steps, path: "the script".into(), reloads: BTreeMap::new() };
        // Under ECMAScript, a name that no step mentions would be an error and not a condition.
        let has_expressions =
            |own: &&UntypedBrain| own.any().parts().0.layout().variables.is_some();
        let unsure = vocabulary.conditions.iter().filter(|_| brains.iter().any(has_expressions));
        script.with_conditions(unsure.map(Leaf::name))
    }

    /// The same, but it names all these conditions, so that a file need not say that they are such.
    pub(crate) fn with_conditions<'a>(mut self, names: impl Iterator<Item = &'a str>) -> Self {
        let named = self.conditions();
        if let Some(first) = self.steps.first_mut() {
            let names = names.filter(|&name| named.iter().all(|own| own != name));
            let mut all: Vec<_> = names.map(String::from).collect();
            all.extend(first.not_holding.iter().map(String::from));
            first.not_holding = all.into();
        }
        self
    }

    /// How many steps it has, with their repeats.
    pub fn steps(&self) -> usize {
        self.steps.iter().map(Cue::times).fold(0, usize::saturating_add)
    }

    /// The variables that it sets.
    pub fn variables(&self) -> BTreeSet<&str> {
        self.steps.iter().flat_map(|cue| cue.set.keys()).map(String::as_str).collect()
    }

    /// The names that it uses as conditions, without any parameters.
    pub fn conditions(&self) -> Vec<String> {
        let names = self.steps.iter().flat_map(|cue| {
            let valued = cue.values.keys().map(String::as_str);
            cue.holding.iter().chain(cue.not_holding.iter()).chain(valued).map(bare)
        });
        names.collect::<BTreeSet<_>>().into_iter().map(String::from).collect()
    }
}
