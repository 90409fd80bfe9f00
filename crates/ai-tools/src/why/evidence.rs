//! What a brain thought, and the questions that every kind of reason asks of it.

use ai_core::{Edge, EdgeKind, Outline, Shape};

use super::nesting;
use crate::{Step, Thought};

/// One character's brain, and her thoughts from the newest back.
pub(super) struct Evidence<'a> {
    pub outline: &'a Outline,
    pub thoughts: &'a [Thought],
}

impl Evidence<'_> {
    /// Every step with its tick and the steps before it in that tick, from the newest back.
    pub fn backwards(&self) -> impl Iterator<Item = (u64, &Step, &[Step])> {
        self.thoughts.iter().flat_map(|Thought { tick, steps }| {
            steps.iter().enumerate().rev().map(|(index, step)| (*tick, step, &steps[..index]))
        })
    }

    /// The tick in which the action of `part` last started, and the steps of that tick before it.
    pub fn start(&self, wanted: usize) -> Option<(u64, &[Step])> {
        let starts =
            |step: &Step| matches!(*step, Step::Ran { part, first: true, .. } if part == wanted);
        self.backwards().find(|(_, step, _)| starts(step)).map(|(tick, _, before)| (tick, before))
    }

    pub fn is_inside(&self, part: usize, holder: usize) -> bool {
        self.outline.ancestry(part).any(|part| part == holder)
    }

    /// Whether two parts lie in different branches of a parallel one.
    pub fn are_apart(&self, one: usize, other: usize) -> bool {
        let both = self.outline.ancestry(one).find(|&holder| self.is_inside(other, holder));
        both.is_some_and(|both| {
            ![one, other].contains(&both) && self.outline.parts[both].shape == Shape::Parallel
        })
    }

    /// Whether `step` is a transition into or out of `state`, or a state round it.
    pub fn crosses(&self, step: &Step, state: usize) -> bool {
        let &Step::Took { edge } = step else { return false };
        let Some(edge) = self.outline.edges.get(edge) else { return false };
        let ends = || edge.to.iter().copied().chain([edge.from]);
        let is_within = |end| end != state && self.is_inside(end, state);
        let touches = ends().any(|end| is_within(end) || self.is_inside(state, end));
        edge.kind == EdgeKind::Pop && touches
            || !edge.to.is_empty() && touches && !ends().all(is_within)
    }

    /// Whether a chart can be in `state` right after it has taken `edge`.
    pub fn may_lead(&self, edge: &Edge, state: usize) -> bool {
        edge.to.iter().any(|&to| {
            self.is_inside(state, to)
                || self.is_inside(to, state)
                || self.are_apart(to, state)
                || self.outline.parts[to].shape == Shape::History
        })
    }

    /// Whether `step` ends a run of the inner chart that `state` belongs to, or begins one. What a
    /// push has left goes on after the pop.
    pub fn restarts(&self, step: &Step, state: usize) -> bool {
        let Some(holder) = nesting::levels(self.outline, state).nth(1) else { return false };
        match *step {
            Step::Finished { part, .. } => self.is_inside(holder, part),
            Step::Took { edge } => {
                let is_kept =
                    matches!(self.outline.edges[edge].kind, EdgeKind::Push | EdgeKind::Pop);
                !is_kept && self.crosses(step, holder)
            }
            _ => false,
        }
    }
}
