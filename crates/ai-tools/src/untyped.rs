//! A brain of no particular game.

use std::collections::BTreeSet;

use ai_bt::{
    Tree,
    model::{Kind, LeafNode},
};
use ai_core::{
    AnyBrain, Brain, Inner, Outline, Patch,
    engine::Explore,
    text::{Leaf, Problem, Source},
    verify::{Statement, Uncovered, Verdict, Verifier},
};
use ai_fsm::{Chart, State};

use crate::BrainFile;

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
        self.any().patch_from(&old.any())
    }

    /// The same brain, for all that does not depend on its form.
    pub fn any(&self) -> AnyBrain<Leaf, Leaf> {
        match self {
            Self::Tree(tree) => tree.clone().into(),
            Self::Chart(chart) => chart.clone().into(),
        }
    }

    /// The brains in two files, to be compared. A leaf that either has as a condition is one in both.
    pub fn pair(sources: [&Source; 2]) -> Result<[Self; 2], Problem> {
        Self::pair_assuming(sources, &[])
    }

    /// The same, and a leaf that the `assumptions` use as a condition is one too.
    pub fn pair_assuming(
        sources: [&Source; 2],
        assumptions: &[Statement],
    ) -> Result<[Self; 2], Problem> {
        let read = |more: &[String]| {
            let [left, right] = [BrainFile::parse(sources[0])?, BrainFile::parse(sources[1])?];
            let conditions = [&left.conditions(), &right.conditions(), more].concat();
            Ok([left.untyped(&conditions)?, right.untyped(&conditions)?])
        };
        let brains = read(&[])?;
        let tested = Vocabulary::of(&brains).actions_tested_by(assumptions);
        if tested.is_empty() { Ok(brains) } else { read(&tested) }
    }

    /// Whether this brain and `other` decide alike.
    pub fn verify(
        &self,
        other: &Self,
        verifier: &Verifier,
    ) -> Result<Verdict<Leaf, Leaf>, Uncovered> {
        verifier.verify(&self.any(), &other.any())
    }
}

impl Vocabulary {
    pub fn of<'a>(brains: impl IntoIterator<Item = &'a UntypedBrain>) -> Self {
        let mut all = Self::default();
        for brain in brains.into_iter().map(UntypedBrain::any) {
            all.variables
                .extend(brain.variables(&brain.spawn()).into_iter().flatten().map(|own| own.0));
            all.events.extend(brain.events());
            all.add_leaves(brain);
        }
        all
    }

    fn add_leaves(&mut self, brain: AnyBrain<Leaf, Leaf>) {
        self.conditions.extend(brain.parts().1.conditions.iter().cloned());
        let mut inside: Vec<Inner<Leaf, Leaf>> = Vec::new();
        match Tree::try_from(brain).map_err(Chart::try_from) {
            Ok(tree) => tree.model().nodes().for_each(|node| match &node.kind {
                Kind::Leaf(LeafNode::Action(own) | LeafNode::Perform(own)) => {
                    _ = self.actions.insert(own.clone())
                }
                Kind::Leaf(LeafNode::Brain(inner)) => inside.push((**inner).clone()),
                _ => {}
            }),
            Err(chart) => {
                for model in chart.iter().map(Chart::model) {
                    self.actions.extend(model.states().filter_map(|state| state.action.clone()));
                    inside.extend(model.states().flat_map(State::inner_brains).cloned());
                }
            }
        }
        inside.iter().filter_map(Inner::brain).for_each(|own| self.add_leaves(own));
    }

    /// The names of its actions that `statements` use as conditions. A tree need not say which its leaves are.
    pub fn actions_tested_by<'a>(
        &self,
        statements: impl IntoIterator<Item = &'a Statement>,
    ) -> Vec<String> {
        let tested: BTreeSet<_> =
            statements.into_iter().flat_map(Statement::tested_names).collect();
        tested
            .into_iter()
            .filter(|name| self.actions.iter().any(|own| own.name() == name))
            .collect()
    }

    pub fn leaves(&self) -> impl Iterator<Item = &Leaf> {
        self.conditions.iter().chain(&self.actions)
    }
}
