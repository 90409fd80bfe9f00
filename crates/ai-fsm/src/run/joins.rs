//! When, within a tick, other regions got to where they are.
//!
//! Regions work one after another, each on the whole tick. A transition that waits for several of
//! them happens when the last in time arrived, which need not be the last in order.

use alloc::{collections::BTreeMap, vec::Vec};

use ai_core::engine::Ask;
use arrayvec::ArrayVec;

use super::{
    Shape,
    events::ANY,
    program::{Program, ROOT, Trigger},
};
use crate::model::Kind;

/// Further moves in one tick are merged into the last, which then stands for every region.
const MOST_MOVES: usize = 16;

/// The domains in which transitions were taken, each with the least time that one left of the tick.
pub(crate) struct Moves(ArrayVec<(usize, u64), MOST_MOVES>);

impl Moves {
    #[inline(always)]
    pub fn new() -> Self {
        Self(ArrayVec::new())
    }

    pub fn add(&mut self, domain: usize, left: u64) {
        if let Some(known) = self.0.iter_mut().find(|known| known.0 == domain) {
            known.1 = known.1.min(left);
        } else if self.0.try_push((domain, left)).is_err() {
            self.0[MOST_MOVES - 1] = (ROOT, self.0[MOST_MOVES - 1].1.min(left));
        }
    }

    /// What is left of the tick, and at most `left`, once all the `awaited` states are as they are.
    #[inline(always)]
    pub fn left_after(&self, program: &impl Shape, awaited: &[usize], left: u64) -> u64 {
        let matters = |&&(domain, _): &&(usize, u64)| {
            awaited
                .iter()
                .any(|&state| program.contains(state, domain) || program.contains(domain, state))
        };
        let moves = if awaited.is_empty() { &[] } else { &self.0[..] };
        moves.iter().filter(matters).fold(left, |left, &(_, own)| left.min(own))
    }
}

impl Program {
    /// Finds the states that each transition waits for: those in its `In` tests, and the parallel
    /// ones whose end it takes.
    pub(super) fn find_joins(&mut self) {
        let parallels = (0..self.nodes.len()).filter(|&own| self.nodes[own].kind == Kind::Parallel);
        let mut by_event: BTreeMap<usize, Vec<usize>> = BTreeMap::new();
        for parallel in parallels {
            let events = self.events.lineage(self.nodes[parallel].done_event);
            events.for_each(|event| by_event.entry(event).or_default().push(parallel));
        }
        for edge in self.edges.iter_mut().filter(|_| !by_event.is_empty()) {
            let tested = edge.guard.conditions().filter_map(|(test, _)| match test {
                Ask::In(state) => Some(*state),
                Ask::Condition(_) | Ask::Heard(_) | Ask::Expression(..) => None,
            });
            edge.awaited.extend(tested);
            if let Trigger::Events(events) = &edge.trigger {
                // An event that many of them raise waits for the whole chart.
                let ends = events
                    .iter()
                    .filter(|&&event| event != ANY)
                    .filter_map(|event| by_event.get(event));
                edge.awaited.extend(ends.map(|all| if let [only] = all[..] { only } else { ROOT }));
            }
            self.has_joins |= !edge.awaited.is_empty();
        }
    }
}
