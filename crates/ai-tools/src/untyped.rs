//! A brain of no particular game.

use std::collections::BTreeSet;

use ai_bt::{
    Tree,
    model::{Kind, LeafNode},
};
use ai_core::{
    Brain, Outline, Patch,
    text::Leaf,
    verify::{Uncovered, Verdict, Verifier},
};
use ai_fsm::Chart;

/// A brain of no particular game, for tracing and proving.
#[derive(Clone, Debug)]
#[non_exhaustive]
#[expect(clippy::large_enum_variant, reason = "a brain is made once and shared")]
pub enum UntypedBrain {
    /// A tree.
    Tree(Tree<Leaf, Leaf>),
    /// A chart.
    Chart(Chart<Leaf, Leaf>),
}

/// What a script can say to a brain.
#[derive(Default)]
pub(crate) struct Vocabulary {
    pub conditions: BTreeSet<Leaf>,
    /// Without clean-ups, and a chart's entry, exit and transition actions, which have no result.
    pub actions: BTreeSet<Leaf>,
    pub events: BTreeSet<String>,
    pub variables: BTreeSet<String>,
}

impl UntypedBrain {
    /// The brain, to draw.
    pub fn outline(&self) -> Outline {
        match self {
            Self::Tree(tree) => tree.outline(),
            Self::Chart(chart) => chart.outline(),
        }
    }

    /// The names of the conditions that it reads and the actions that it runs.
    pub fn names(&self) -> BTreeSet<String> {
        Vocabulary::of([self]).leaves().map(|leaf| leaf.name().into()).collect()
    }

    /// The patch that brings agents of `old` to this brain. `None` if their forms differ.
    pub fn patch_from(&self, old: &Self) -> Option<Patch<Leaf, Leaf>> {
        match (self, old) {
            (Self::Tree(new), Self::Tree(old)) => Some(new.patch_from(&old.blueprint())),
            (Self::Chart(new), Self::Chart(old)) => Some(new.patch_from(&old.blueprint())),
            (Self::Tree(_), Self::Chart(_)) | (Self::Chart(_), Self::Tree(_)) => None,
        }
    }

    /// Whether this brain and `other` decide alike.
    pub fn verify(
        &self,
        other: &Self,
        verifier: &Verifier,
    ) -> Result<Verdict<Leaf, Leaf>, Uncovered> {
        match (self, other) {
            (Self::Tree(left), Self::Tree(right)) => verifier.verify(left, right),
            (Self::Tree(left), Self::Chart(right)) => verifier.verify(left, right),
            (Self::Chart(left), Self::Tree(right)) => verifier.verify(left, right),
            (Self::Chart(left), Self::Chart(right)) => verifier.verify(left, right),
        }
    }
}

impl Vocabulary {
    pub fn of<'a>(brains: impl IntoIterator<Item = &'a UntypedBrain>) -> Self {
        let mut all = Self::default();
        brains.into_iter().for_each(|brain| match brain {
            UntypedBrain::Tree(tree) => {
                all.variables
                    .extend(tree.variables(&tree.spawn()).into_iter().flatten().map(|own| own.0));
                let model = tree.model().map(|own| _ = all.conditions.insert(own), |action| action);
                for node in model.nodes() {
                    if let Kind::Leaf(LeafNode::Action(own) | LeafNode::Perform(own)) = &node.kind {
                        all.actions.insert(own.clone());
                    }
                }
            }
            UntypedBrain::Chart(chart) => {
                let model =
                    chart.model().map(|own| _ = all.conditions.insert(own), |action| action);
                all.actions.extend(model.states().filter_map(|state| state.action.clone()));
                all.events.extend(chart.events().map(String::from));
            }
        });
        all
    }

    pub fn leaves(&self) -> impl Iterator<Item = &Leaf> {
        self.conditions.iter().chain(&self.actions)
    }
}
