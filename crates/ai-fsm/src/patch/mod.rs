//! Patching a running chart. `matching` pairs the states of the old chart with those of the new
//! one, and `carry` moves one agent.

mod carry;
mod items;
mod matching;
mod risks;

use alloc::{sync::Arc, vec::Vec};

use ai_core::Patch;

use crate::{Chart, run::Program};
pub(crate) use matching::Plan;
#[cfg(feature = "serde")]
pub(crate) use saved::restore;

/// What a [`Patch`] needs to know of the old chart. Store it once in a saved game, beside the run
/// states, and a later version of the game can patch them whatever has become of that chart.
///
/// It reads even if the game's enum has since lost an action, and in any serde encoding.
#[derive(Clone, Debug)]
pub struct Blueprint<A> {
    program: Program,
    actions: Vec<Option<A>>,
}

impl<C, A: Clone, S, E> Chart<C, A, S, E> {
    /// This chart, as a later one needs it to [patch](Self::patch_from) its agents.
    pub fn blueprint(&self) -> Blueprint<A> {
        let actions = self.leaves.actions.iter().cloned().map(Some).collect();
        Blueprint { program: self.program.clone(), actions }
    }

    /// The patch that brings agents of the `old` chart to this one. States are matched by name. One
    /// that was renamed is found if nothing else about it, or about the transitions to it, changed.
    ///
    /// ```
    /// # use ai_fsm::*;
    /// # struct Boss;
    /// # impl Agent for Boss {
    /// #     type Condition = &'static str;
    /// #     type Action = &'static str;
    /// #     fn check(&self, _: &&str) -> bool { true }
    /// #     fn run(&mut self, _: &&str, _: &mut Turn) -> Status { Status::Running }
    /// # }
    /// # let (mut boss, dt) = (Boss, std::time::Duration::from_millis(100));
    /// let phases = |attack| -> Result<Chart<_, _, _>, _> {
    ///     Chart::new([state("One").run("swipe").go(when("hurt").to("Two")), state("Two").run(attack)])
    /// };
    /// let (old, new) = (phases("smash")?, phases("stomp")?);
    /// let mut state = old.spawn();
    /// old.tick(&mut state, &mut boss, dt)?; // He is hurt, and smashes.
    ///
    /// let lost = new.patch_from(&old.blueprint()).apply(&mut state, &mut boss)?;
    /// assert_eq!(lost[0].to_string(), "the progress of Two: state Two, smash");
    /// assert!(new.is_in(&state, &"Two")?);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn patch_from(&self, old: &Blueprint<A>) -> Patch<C, A>
    where
        C: Clone,
    {
        let old = (Arc::new(old.program.clone()) as _, old.actions.clone());
        Patch::new(old, (Arc::new(self.program.clone()), self.leaves.clone()))
            .expect("both are charts")
    }
}

#[cfg(feature = "serde")]
mod saved {
    use alloc::sync::Arc;

    use ai_core::{
        Format,
        engine::{Engine, Indexed, Rules, blueprint},
    };
    use serde::{Deserialize, Deserializer, Serialize, Serializer, de::DeserializeOwned};

    use super::{Blueprint, Program};
    use crate::model::Model;

    /// The chart whose model is `text`, with its inner brains restored.
    pub fn restore(text: &str, formats: &[Format]) -> Option<Arc<dyn Engine>> {
        let mut model: Model<Indexed, Indexed> = blueprint::from_json(text)?;
        model.restore(formats);
        Some(Arc::new(Program::compile(model, Rules::Current).ok()?))
    }

    impl<A: Serialize> Serialize for Blueprint<A> {
        fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
            blueprint::write(&self.program.model, &self.actions, serializer)
        }
    }

    impl<'de, A: DeserializeOwned> Deserialize<'de> for Blueprint<A> {
        fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
            blueprint::read(deserializer, |model| Program::compile(model, Rules::Current))
                .map(|(program, actions)| Self { program, actions })
        }
    }
}
