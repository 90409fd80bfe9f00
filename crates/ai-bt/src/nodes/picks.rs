//! Nodes that try their children in an order of chance or of score.

use core::fmt::Debug;

use ai_core::{
    Shape, Site,
    Status::{self, Failure, Running, Success},
    engine::{Host, Indexed, mix, set_wide, wide},
};

use super::spec::{Flow, Memory, Role, Spec};
#[cfg(feature = "files")]
use crate::formats::{Entry, known};
use crate::{
    Node,
    model::Kind,
    run::{Run, Step},
};

/// A node that picks its next child, or a wrapper that rates such a child.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Pick<C> {
    /// [`shuffled_sequence`]
    ShuffledSequence,
    /// [`shuffled_fallback`]
    ShuffledFallback,
    /// [`weighted`]. Each of its children is a `Weight`
    Weighted,
    /// The weight of its one child
    Weight(u32),
    /// [`utility`]. Each of its children is a `Score`
    Utility,
    /// The condition that scores its one child
    Score(C),
}

/// A [`sequence`](crate::sequence) in a new random order each time.
pub fn shuffled_sequence<C, A>(children: impl IntoIterator<Item = Node<C, A>>) -> Node<C, A> {
    Node::new(Pick::ShuffledSequence, children)
}

/// A [`fallback`](crate::fallback) in a new random order each time.
pub fn shuffled_fallback<C, A>(children: impl IntoIterator<Item = Node<C, A>>) -> Node<C, A> {
    Node::new(Pick::ShuffledFallback, children)
}

/// Runs a child drawn by weight, and draws again among the rest if it fails. A child of weight 0
/// never runs. [`Tree::spawn_seeded`](crate::Tree::spawn_seeded) sets an agent's random stream.
pub fn weighted<C, A>(children: impl IntoIterator<Item = (u32, Node<C, A>)>) -> Node<C, A> {
    let weigh = |(weight, child)| Node::new(Pick::Weight(weight), [child]);
    Node::new(Pick::Weighted, children.into_iter().map(weigh))
}

/// Runs the child whose condition [scores](crate::Agent::score) highest, to its end, and the best
/// of the rest if it fails. The first wins a tie, and a score of 0 or less never runs.
pub fn utility<C, A>(children: impl IntoIterator<Item = (C, Node<C, A>)>) -> Node<C, A> {
    let score = |(condition, child)| Node::new(Pick::Score(condition), [child]);
    Node::new(Pick::Utility, children.into_iter().map(score))
}

impl<C> Pick<C> {
    pub(super) fn try_map<D, E>(
        self,
        condition: impl FnOnce(C) -> Result<D, E>,
    ) -> Result<Pick<D>, E> {
        Ok(match self {
            Self::ShuffledSequence => Pick::ShuffledSequence,
            Self::ShuffledFallback => Pick::ShuffledFallback,
            Self::Weighted => Pick::Weighted,
            Self::Weight(weight) => Pick::Weight(weight),
            Self::Utility => Pick::Utility,
            Self::Score(own) => Pick::Score(condition(own)?),
        })
    }

    pub(super) fn spec<A: Debug>(&self, children: usize) -> Spec<'_, C, A>
    where
        C: Debug,
    {
        let pick = |shape, label, tag, code: [u64; 2], role: Option<Role>| Spec {
            wants: role.map(|role| (role, children)),
            memory: Memory::Tried { needs_dice: role != Some(Role::Score) },
            ..Spec::new(shape, label, tag, &[10, code[0], code[1]])
        };
        let wrapper = |label, tag, code: &[u64], role| Spec {
            role: Some(role),
            ..Spec::new(Shape::Branch, label, tag, code).flow(Flow::Through)
        };
        match self {
            Self::ShuffledSequence => {
                pick(Shape::Sequence, "shuffled sequence", "ShuffledSequence", [1, 0], None)
            }
            Self::ShuffledFallback => {
                pick(Shape::Fallback, "shuffled fallback", "ShuffledFallback", [0, 0], None)
            }
            Self::Weighted => {
                pick(Shape::Choice, "weighted", "WeightedFallback", [0, 1], Some(Role::Weight))
            }
            Self::Utility => {
                pick(Shape::Choice, "utility", "UtilityFallback", [0, 2], Some(Role::Score))
            }
            Self::Weight(weight) => {
                wrapper("weight", "Weight", &[17, (*weight).into()], Role::Weight)
                    .detail(weight)
                    .attribute(weight)
            }
            Self::Score(condition) => wrapper("score", "Score", &[3], Role::Score).leaf(condition),
        }
    }
}

impl<H: Host + ?Sized> Run<'_, H> {
    #[inline(never)]
    pub(super) fn pick_turn(&mut self, kind: &Pick<Indexed>, node: usize) -> Step {
        let (picked, if_none) = match kind {
            Pick::ShuffledSequence => (self.draw(node), Success),
            Pick::ShuffledFallback | Pick::Weighted => (self.draw(node), Failure),
            Pick::Utility => (self.best(node), Failure),
            Pick::Weight(_) | Pick::Score(_) => return Step::Child(node + 1),
        };
        let Some(child) = picked else { return Step::Done(if_none) };
        self.program.mark_tried(self.words, node, child);
        Step::Child(child)
    }

    pub(super) fn pick_after(&mut self, kind: &Pick<Indexed>, node: usize, status: Status) -> Step {
        let goes_on = match kind {
            Pick::ShuffledSequence => status == Success,
            Pick::ShuffledFallback | Pick::Weighted | Pick::Utility => status == Failure,
            Pick::Weight(_) | Pick::Score(_) => false,
        };
        match goes_on {
            // Each pick looks at every child, so a tick has only so many.
            true if self.may_go_round(node) => self.pick_turn(kind, node),
            true => Step::Done(Running),
            false => Step::Done(status),
        }
    }

    /// The untried child with the highest score.
    fn best(&mut self, node: usize) -> Option<usize> {
        let (mut best, mut highest) = (None, 0.0);
        for (place, child) in self.program.children(node).enumerate() {
            if let Kind::Pick(Pick::Score(condition)) = &self.program.ops[child].kind
                && !self.program.was_tried(self.words, node, place)
            {
                let score = self.host.score(Site::Part(child), condition.index);
                if score > highest {
                    (best, highest) = (Some(child), score);
                }
            }
        }
        best
    }

    /// An untried child by chance.
    fn draw(&mut self, node: usize) -> Option<usize> {
        let program = self.program;
        let weight = |child: usize| {
            if let Kind::Pick(Pick::Weight(weight)) = program.ops[child].kind {
                weight.into()
            } else {
                1
            }
        };
        let is_untried = |&(place, _): &(usize, usize)| !program.was_tried(self.words, node, place);
        let untried = || program.children(node).enumerate().filter(is_untried);
        let total: u64 = untried().map(|(_, child)| weight(child)).sum();

        // SplitMix64, scaled to `0..total` by a wide multiplication.
        let slot = program.random?;
        let stream = wide(self.words, slot).wrapping_add(0x9E37_79B9_7F4A_7C15);
        let ticket = ((u128::from(mix(stream)) * u128::from(total)) >> 64) as u64;
        let mut passed = 0;
        let drawn = untried().find(|&(_, child)| {
            passed += weight(child);
            passed > ticket
        })?;
        set_wide(self.words, slot, stream);
        Some(drawn.1)
    }
}

#[cfg(feature = "files")]
pub(super) const XML: &[Entry] = &[
    Entry::composite("ShuffledSequence", |_| known(Pick::ShuffledSequence))
        .ours("A sequence in random order"),
    Entry::composite("ShuffledFallback", |_| known(Pick::ShuffledFallback))
        .ours("A fallback in random order"),
    Entry::composite("WeightedFallback", |_| known(Pick::Weighted))
        .ours("A fallback that draws its children by Weight"),
    Entry::decorator("Weight", |xml| known(Pick::Weight(xml.whole_number(0)?)))
        .ports(&[&["value"]])
        .ours("The weight of a child of a WeightedFallback"),
    Entry::composite("UtilityFallback", |_| known(Pick::Utility))
        .ours("A fallback that tries its children by Score"),
    Entry::decorator("Score", |xml| known(Pick::Score(xml.leaf(0)?)))
        .ports(&[&["of"]])
        .ours("The condition that scores a child of a UtilityFallback"),
];
