//! Nodes that try their children in an order of chance or of score.

use alloc::vec::Vec;
use core::fmt::Debug;

use ai_core::{
    Shape, Site,
    Status::{self, Failure, Running, Success},
    data::Expr,
    data::Usage,
    engine::{Chance, Host, Indexed, mix, set_wide, wide},
};

use super::spec::{Flow, Memory, Role, Spec};
#[cfg(feature = "files")]
use crate::formats::{Entry, known};
use crate::{
    Node, Setting,
    model::Kind,
    run::{DynRun, Run, Step},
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
    /// The expression that scores its one child
    ScoreBy(Expr<C>),
    /// [`reactive_utility`]. Each of its children is a `Score` or a `ScoreBy`
    ReactiveUtility,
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

/// A [`utility`] node whose scores are expressions.
pub fn utility_by<C, A>(children: impl IntoIterator<Item = (Expr<C>, Node<C, A>)>) -> Node<C, A> {
    let score = |(score, child)| Node::new(Pick::ScoreBy(score), [child]);
    Node::new(Pick::Utility, children.into_iter().map(score))
}

/// Makes a [`utility`] or [`utility_by`] node score again in every tick. A child takes over when it
/// beats the running one by more than `margin`, or when that one scores 0. A child that has failed
/// is passed over for as long as it scores higher than the running one.
pub fn reactive_utility<C, A>(margin: impl Into<Expr<C>>, mut utility: Node<C, A>) -> Node<C, A> {
    if let Kind::Pick(kind @ Pick::Utility) = &mut utility.kind {
        *kind = Pick::ReactiveUtility;
    }
    utility.with(Setting::Margin, margin)
}

impl<C> Pick<C> {
    pub(super) fn try_map<D, E>(
        self,
        mut condition: impl FnMut(C) -> Result<D, E>,
    ) -> Result<Pick<D>, E> {
        Ok(match self {
            Self::ShuffledSequence => Pick::ShuffledSequence,
            Self::ShuffledFallback => Pick::ShuffledFallback,
            Self::Weighted => Pick::Weighted,
            Self::Weight(weight) => Pick::Weight(weight),
            Self::Utility => Pick::Utility,
            Self::ReactiveUtility => Pick::ReactiveUtility,
            Self::ScoreBy(own) => Pick::ScoreBy(own.try_map(&mut condition)?),
            Self::Score(own) => Pick::Score(condition(own)?),
        })
    }

    pub(super) fn spec<A: Debug>(&self, children: usize) -> Spec<'_, C, A>
    where
        C: Debug,
    {
        let pick = |shape, label, tag, code: [u64; 2], role: Option<Role>| Spec {
            passes_over: Some(children),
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
            Self::ReactiveUtility => pick(
                Shape::Choice,
                "reactive utility",
                "ReactiveUtility",
                [0, 3],
                Some(Role::Score),
            )
            .flow(Flow::Fork),
            Self::ScoreBy(score) => wrapper("score", "Score", &[44], Role::Score)
                .using(score, Usage::Read)
                .attribute(alloc::format!("{{{score}}}")),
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
            Pick::ShuffledSequence => (self.erased(|run| run.draw(node)), Success),
            Pick::ShuffledFallback | Pick::Weighted => (self.erased(|run| run.draw(node)), Failure),
            Pick::Utility => (self.erased(|run| run.best(node)), Failure),
            Pick::Weight(_) | Pick::Score(_) | Pick::ScoreBy(_) => return Step::Child(node + 1),
            Pick::ReactiveUtility => return Step::Fork,
        };
        let Some(child) = picked else { return Step::Done(if_none) };
        self.program.mark_tried(self.words, node, child);
        Step::Child(child)
    }

    pub(super) fn pick_after(&mut self, kind: &Pick<Indexed>, node: usize, status: Status) -> Step {
        let goes_on = match kind {
            Pick::ShuffledSequence => status == Success,
            Pick::ShuffledFallback | Pick::Weighted | Pick::Utility => status == Failure,
            Pick::Weight(_) | Pick::Score(_) | Pick::ScoreBy(_) | Pick::ReactiveUtility => false,
        };
        match goes_on {
            // Each pick looks at every child, so a tick has only so many.
            true if self.may_go_round(node) => self.pick_turn(kind, node),
            true => Step::Done(Running),
            false => Step::Done(status),
        }
    }
}

impl DynRun<'_> {
    fn score(&mut self, child: usize) -> f32 {
        let (op, site) = (&self.program.ops[child], Site::Part(child));
        let only_highest =
            !matches!(self.program.ops[op.parent].kind, Kind::Pick(Pick::ReactiveUtility));
        match &op.kind {
            Kind::Pick(Pick::Score(condition)) => self.host.score(site, condition.index),
            _ => self.program.variables().score(self.host, (site, op.expressions), only_highest),
        }
    }

    /// Whether this is a proof, and the game gives the score of `child`. That may then be any.
    fn has_any_score(&mut self, child: usize) -> bool {
        matches!(self.program.ops[child].kind, Kind::Pick(Pick::Score(_)))
            && self.host.chooser().is_some()
    }

    /// The child of `node` that a proof takes, of those at these `places`.
    fn chosen_child(&mut self, node: usize, places: &[usize]) -> Option<usize> {
        let chance = Chance::Child(self.host.first_part() + node);
        self.program.children(node).nth(self.host.chooser()?.choose(chance, places))
    }

    /// The untried child with the highest score.
    fn best(&mut self, node: usize) -> Option<usize> {
        let (mut best, mut highest, mut open) = (None, 0.0, Vec::new());
        for (place, child) in self.program.children(node).enumerate() {
            if self.program.was_tried(self.words, node, place) {
                continue;
            } else if self.has_any_score(child) {
                open.push(place);
            } else {
                let score = self.score(child);
                if score > highest {
                    (best, highest) = (Some(child), score);
                }
            }
        }
        if open.is_empty() {
            return best;
        }
        open.push(self.program.children(node).take_while(|&child| Some(child) != best).count());
        self.chosen_child(node, &open)
    }

    pub(super) fn reactive_utility_tick(&mut self, node: usize) -> Step {
        let Some(margin) = self.setting(node, Setting::Margin, 0.0) else {
            return Step::Done(Failure);
        };
        let running = self.program.children(node).find(|&child| self.tip(child).is_some());
        let mut chosen = match running {
            Some(running) => self.challenge(node, running, margin),
            None => self.best(node),
        };
        running.filter(|_| chosen != running).into_iter().for_each(|left| self.halt_lane(left));
        while let Some(child) = chosen {
            match self.child_turn(child) {
                Step::Done(Failure) | Step::Skipped => {
                    self.program.mark_tried(self.words, node, child)
                }
                step => return step,
            }
            if !self.may_go_round(node) {
                return Step::Done(Running);
            }
            chosen = self.best(node);
        }
        Step::Done(Failure)
    }

    /// The child that is to run now, which is `running` unless another beats it by `margin`.
    fn challenge(&mut self, node: usize, running: usize, margin: f32) -> Option<usize> {
        let program = self.program;
        if program.children(node).any(|child| self.has_any_score(child)) {
            self.words[program.ops[node].passing_words.clone()].fill(0);
            let mut places: Vec<_> = (0..=program.children(node).count()).collect();
            places.rotate_left(program.children(node).take_while(|&own| own < running).count());
            return self.chosen_child(node, &places);
        }
        let own = self.score(running);
        let (mut best, mut highest) =
            if own > 0.0 { (Some(running), own + margin.max(0.0)) } else { (None, 0.0) };
        for (place, child) in self.program.children(node).enumerate() {
            let score = if child == running { own } else { self.score(child) };
            if score <= own.max(0.0) {
                self.words[self.program.ops[node].slot + place / 32] &= !(1 << (place % 32));
            } else if score > highest && !self.program.was_tried(self.words, node, place) {
                (best, highest) = (Some(child), score);
            }
        }
        best
    }

    /// The chance of the child at `place`, which is 0 once it has been tried.
    fn weight(&mut self, node: usize, (place, child): (usize, usize)) -> u64 {
        match self.program.ops[child].kind {
            _ if self.program.was_tried(self.words, node, place) => 0,
            Kind::Pick(Pick::Weight(fixed)) => {
                self.setting(child, Setting::Weight, fixed).unwrap_or(0).into()
            }
            _ => 1,
        }
    }

    /// An untried child by chance.
    fn draw(&mut self, node: usize) -> Option<usize> {
        let children = || self.program.children(node).enumerate();
        let (all, mut again) = (children(), children());
        if self.host.chooser().is_some() {
            let places: Vec<_> =
                all.filter(|&child| self.weight(node, child) > 0).map(|own| own.0).collect();
            return places.first().and_then(|_| self.chosen_child(node, &places));
        }
        let total = all.map(|child| self.weight(node, child)).sum();
        let (ticket, mut passed) = ((total > 0).then(|| self.roll(total))?, 0);
        let drawn = again.find(|&child| {
            passed += self.weight(node, child);
            passed > ticket
        });
        drawn.map(|(_, child)| child)
    }

    /// A number below `limit` from the agent's stream: SplitMix64, scaled by a wide multiplication.
    pub(super) fn roll(&mut self, limit: u64) -> u64 {
        let Some(slot) = self.program.layout.random else { return 0 };
        let stream = wide(self.words, slot).wrapping_add(0x9E37_79B9_7F4A_7C15);
        set_wide(self.words, slot, stream);
        ((u128::from(mix(stream)) * u128::from(limit)) >> 64) as u64
    }
}

#[cfg(feature = "files")]
pub(super) const XML: &[Entry] = &[
    Entry::composite("ShuffledSequence", |_| known(Pick::ShuffledSequence))
        .ours("A sequence in random order", "次序随机的顺序节点"),
    Entry::composite("ShuffledFallback", |_| known(Pick::ShuffledFallback))
        .ours("A fallback in random order", "次序随机的选择节点"),
    Entry::composite("WeightedFallback", |_| known(Pick::Weighted))
        .ours("A fallback that draws its children by Weight", "按权重抽取子节点的选择节点"),
    Entry::decorator("Weight", |xml| known(Pick::Weight(xml.whole_number(0)?)))
        .ports(&[&["value"]])
        .ours("The weight of a child of a WeightedFallback", "WeightedFallback 的子节点的权重"),
    Entry::composite("UtilityFallback", |_| known(Pick::Utility))
        .ours("A fallback that tries its children by Score", "按得分从高到低尝试子节点"),
    Entry::composite("ReactiveUtility", |xml| {
        if xml.has(0) {
            xml.constant(0, "a number", |_| true)?;
        }
        known(Pick::ReactiveUtility)
    })
    .ports(&[&["margin"]])
    .ours(
        "Runs the child with the highest Score, and scores again in every tick",
        "运行得分最高的子节点，每一步都重新打分",
    ),
    Entry::decorator("Score", |xml| {
        known(xml.leaf_or_expression(0)?.map_or_else(Pick::ScoreBy, Pick::Score))
    })
    .ports(&[&["of"]])
    .ours(
        "The condition or the expression that scores a child of a UtilityFallback",
        "给 UtilityFallback 的子节点打分的条件或表达式",
    ),
];
