//! Transitions that take less work than [`Run::take`] does for any.
//!
//! A *direct* transition is set off by the result or the timer of an atomic state, and it is known
//! beforehand which states it leaves. Generated code has its step written out. The interpreter takes those
//! that lead to a sibling this way.

use super::{Choice, Program, Reentered, Run, Shape, Steps, program::Edge};

/// A direct transition whose step has been made, if the tick had room for it.
#[derive(Clone, Copy)]
pub(crate) struct Unsettled {
    pub edge: u16,
    pub next_tick: bool,
    /// The configuration that it started from.
    pub origin: u64,
}

impl Program {
    /// What [`Edge::sibling`] is for `edge`.
    pub(super) fn sibling(&self, edge: usize) -> Option<usize> {
        let Edge { source, targets, domain, effects, options, awaited, .. } = &self.edges[edge];
        let &[to] = &targets[..] else { return None };
        let is_near = [*source, to].iter().all(|&own| Some(self.parent(own)) == *domain);
        let is_plain =
            effects.is_empty() && awaited.is_empty() && options.stack.is_none() && !options.any;
        let is_alone = self.data.is_none() && !self.has_gates();
        (is_near && is_plain && is_alone && self.is_atomic(*source) && !self.is_history(to))
            .then_some(to)
    }
}

impl<H: ?Sized, P: Steps<H>> Run<'_, H, P> {
    /// Does what [`take`](Self::take) does apart from the step, and then takes all that follows. The source of
    /// the transition had `time`.
    #[inline(always)]
    pub(crate) fn settle_direct(
        &mut self,
        direct: Unsettled,
        domain: usize,
        time: u64,
    ) -> Reentered {
        let Unsettled { edge, next_tick, origin } = direct;
        if self.taken.has_room_for(1) {
            let is_progress = self.left < time;
            self.taken
                .add(Choice::new(edge.into(), Some(domain)), (!is_progress).then_some(origin));
            self.taken.note_progress(is_progress);
            if self.program.has_joins() && self.left < self.dt {
                self.taken.moves.add(domain, self.left);
            }
            self.taken.note_entry(self.program, domain, next_tick);
            if next_tick && self.program.lanes().len() == 1 && !self.has_raised() {
                // The only lane rests, so there is nothing to poll.
                return None;
            } else if !is_progress && !next_tick {
                self.look_for_ring();
            }
        } else {
            self.give_up(edge.into());
        }
        self.settle(domain)
    }
}
