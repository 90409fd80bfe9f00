//! A brain of no particular game.

use std::{collections::BTreeSet, iter};

use ai_bt::Tree;
use ai_core::{
    Brain, Form, Outline, Shape,
    text::Leaf,
    verify::{Uncovered, Verdict, Verifier},
};
use ai_fsm::Chart;

/// A brain of no particular game, for tracing and proving.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum UntypedBrain {
    /// A tree.
    Tree(Tree<Leaf, Leaf>),
    /// A chart.
    Chart(Chart<Leaf, Leaf>),
}

/// A brain's leaves as a guard writes them: `Awake`, `Go(to=door)`.
#[derive(Default)]
pub(crate) struct Leaves {
    pub conditions: BTreeSet<String>,
    /// Without those of a chart's entries, exits and transitions, which have no result.
    pub actions: BTreeSet<String>,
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
        Leaves::of(&self.outline()).all().map(|leaf| bare(leaf).into()).collect()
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

impl Leaves {
    pub fn of(outline: &Outline) -> Self {
        let mut all = Self::default();
        for part in &outline.parts {
            let (label, detail) = (part.label.as_str(), part.detail.as_str());
            match part.shape {
                // A state's detail begins with its action.
                _ if outline.form == Form::Chart => all.actions.extend(leaves_in(detail).next()),
                Shape::Action => _ = all.actions.insert(label.into()),
                // A leaf of a tree file may have spaces in its name.
                Shape::Condition if !label.contains(['!', '&', '|']) => {
                    all.conditions.insert(label.into());
                }
                Shape::Condition => all.conditions.extend(leaves_in(label)),
                Shape::Branch => all.conditions.extend(leaves_in(detail)),
                _ => {}
            }
        }
        all.conditions.extend(outline.edges.iter().flat_map(|edge| leaves_in(&edge.guard)));
        all
    }

    pub fn all(&self) -> impl Iterator<Item = &String> {
        self.conditions.iter().chain(&self.actions)
    }
}

/// The name of a leaf without its parameters.
pub(crate) fn bare(leaf: &str) -> &str {
    leaf.split_once('(').map_or(leaf, |(name, _)| name)
}

/// The leaves in a guard or a list.
fn leaves_in(mut text: &str) -> impl Iterator<Item = String> {
    let is_between = |sign: char| sign.is_whitespace() || "()!&|,".contains(sign);
    iter::from_fn(move || {
        text = text.trim_start_matches(is_between);
        let name = text.find(is_between).unwrap_or(text.len());
        let (leaf, rest) = text.split_at(name + parameters_length(&text[name..]));
        text = rest;
        (!leaf.is_empty()).then(|| leaf.into())
    })
}

/// The length of the brackets with which `text` begins, if it does. Values in quotes may hold more.
fn parameters_length(text: &str) -> usize {
    if !text.starts_with('(') {
        return 0;
    }
    let (mut signs, mut is_quoted) = (text.char_indices(), false);
    while let Some((at, sign)) = signs.next() {
        match sign {
            '\\' => _ = signs.next(),
            '\'' => is_quoted = !is_quoted,
            ')' if !is_quoted => return at + 1,
            _ => {}
        }
    }
    text.len()
}
