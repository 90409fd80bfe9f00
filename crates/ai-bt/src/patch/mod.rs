//! Patching a running tree. `matching` pairs the nodes of the old tree with those of the new one,
//! `places` says in which of them an agent can stay, and `carry` moves one agent.

mod carry;
mod likeness;
mod matching;
mod places;

use alloc::{sync::Arc, vec::Vec};

use ai_core::{Patch, engine::Item};

use crate::{Tree, run::Program};
pub(crate) use places::Plan;
#[cfg(feature = "serde")]
pub(crate) use saved::restore;

/// What a [`Patch`] needs to know of the old tree. Store it once in a saved game, beside the run
/// states, and a later version of the game can patch them whatever has become of that tree.
///
/// It reads even if the game's enum has since lost an action, and in any serde encoding.
#[derive(Clone, Debug)]
pub struct Blueprint<A> {
    program: Program,
    actions: Vec<Option<A>>,
}

impl<C, A: Clone> Tree<C, A> {
    /// This tree, as a later one needs it to [patch](Self::patch_from) its agents.
    pub fn blueprint(&self) -> Blueprint<A> {
        let actions = self.leaves.actions.iter().cloned().map(Some).collect();
        Blueprint { program: self.program.clone(), actions }
    }

    /// The patch that brings agents of the `old` tree to this one. Nodes are matched by their
    /// [names](crate::Node::named), and then by their structure.
    ///
    /// ```
    /// # use ai_bt::*;
    /// # struct Guard;
    /// # impl Agent for Guard {
    /// #     type Condition = &'static str;
    /// #     type Action = &'static str;
    /// #     fn check(&self, _: &&str) -> bool { false }
    /// #     fn run(&mut self, to: &&str, _: &mut Turn) -> Status {
    /// #         if *to == "walk out" { Status::Success } else { Status::Running }
    /// #     }
    /// # }
    /// # let (mut guard, dt) = (Guard, std::time::Duration::from_millis(100));
    /// let old = Tree::new(sequence([act("walk out"), act("walk back")]))?;
    /// let mut state = old.spawn();
    /// old.tick(&mut state, &mut guard, dt)?; // She is on her way back.
    ///
    /// let new = Tree::new(sequence([act("walk out"), act("run back")]))?;
    /// let patch = new.patch_from(&old.blueprint());
    /// let lost = patch.apply(&mut state, &mut guard)?;
    /// assert_eq!(lost[0].to_string(), "the progress of /1: walk back");
    /// new.tick(&mut state, &mut guard, dt)?; // She runs back.
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn patch_from(&self, old: &Blueprint<A>) -> Patch<C, A>
    where
        C: Clone,
    {
        let old = (Arc::new(old.program.clone()) as _, old.actions.clone());
        Patch::new(old, (Arc::new(self.program.clone()), self.leaves.clone()))
            .expect("both are trees")
    }
}

impl Program {
    /// Its nodes, as a report names them.
    fn items(&self) -> Vec<Item> {
        let model = self.model();
        let item = |(part, id): (ai_core::Part, _)| Item {
            parent: part.parent,
            id,
            text: [part.label, part.detail].join(" ").trim().into(),
        };
        model.outline().parts.into_iter().zip(model.ids()).map(item).collect()
    }
}

#[cfg(feature = "serde")]
mod saved {
    use alloc::sync::Arc;

    use ai_core::{
        Format,
        engine::{Engine, Indexed, blueprint},
    };
    use serde::{Deserialize, Deserializer, Serialize, Serializer, de::DeserializeOwned};

    use super::{Blueprint, Program};
    use crate::Node;

    /// The tree whose model is `text`, with its inner brains restored.
    pub fn restore(text: &str, formats: &[Format]) -> Option<Arc<dyn Engine>> {
        let mut root: Node<Indexed, Indexed> = blueprint::from_json(text)?;
        root.restore(formats);
        Some(Arc::new(Program::compile(root).ok()?))
    }

    impl<A: Serialize> Serialize for Blueprint<A> {
        fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
            blueprint::write(&self.program.model(), &self.actions, serializer)
        }
    }

    impl<'de, A: DeserializeOwned> Deserialize<'de> for Blueprint<A> {
        fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
            let read = blueprint::read(deserializer, Program::compile);
            read.map(|(program, actions)| Self { program, actions })
        }
    }
}
