//! Which transitions are to be tried in each state, and in what order. This is worked out when the
//! chart is built, so that a tick need not search its states for them.

use alloc::vec::Vec;
use core::ops::Range;

use ai_core::{
    Guard, Status,
    engine::{Ask, Clock, Link, mix},
    is,
};

use super::program::{Edge, Program, ROOT, Trigger};
use crate::model::Stack;

/// The occasions on which a chain of transitions is tried. Events and timers have none.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Occasion {
    Poll,
    Success,
    Failure,
}

impl Occasion {
    pub fn tries(self, trigger: &Trigger) -> bool {
        match (trigger, self) {
            (Trigger::Polled, Self::Poll) => true,
            (Trigger::Result(result), Self::Success) => *result != Some(Status::Failure),
            (Trigger::Result(result), Self::Failure) => *result != Some(Status::Success),
            _ => false,
        }
    }
}

const OCCASIONS: [Occasion; 3] = [Occasion::Poll, Occasion::Success, Occasion::Failure];

/// A state's transitions for one occasion.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Candidates {
    /// The innermost chain of any-state transitions round it.
    pub any: Link,
    /// The state whose `any` is the next such chain further out.
    pub outer: Option<usize>,
    /// Its other transitions, and then those of its ancestors.
    pub own: Link,
    /// Whether all of these have a target and leave the stack alone.
    pub are_plain: bool,
}

impl Default for Candidates {
    fn default() -> Self {
        Self { any: Link::END, outer: None, own: Link::END, are_plain: true }
    }
}

/// What a tick looks up about one state.
#[derive(Clone, Debug, Default)]
pub(crate) struct Lookup {
    pub candidates: [Candidates; 3],
    /// The floor that stops a chain before the transitions of any earlier state.
    pub floor: Link,
    /// Its timed transitions with their times, earliest first.
    pub timed: Vec<(u64, usize)>,
    /// What its timer shows when the first of them is due, and the last.
    pub due: [u64; 2],
    /// The nearest state that has an action, a timer or an invoke: itself or an ancestor, or else the root.
    /// The second is the nearest above that.
    pub busy: [usize; 2],
    /// What it adds to the digest of a configuration.
    pub key: u64,
}

#[derive(Clone, Debug)]
pub(crate) struct Links {
    /// The transition's guard alone.
    pub guard: Link,
    /// The rest of its chain on each occasion, for when it cannot be taken although it holds.
    pub rest: [Link; 3],
}

impl Default for Links {
    fn default() -> Self {
        Self { guard: Link::END, rest: [Link::END; 3] }
    }
}

impl Program {
    pub fn find_candidates(&mut self) {
        for edge in 0..self.edges.len() {
            self.edges[edge].links.guard =
                self.guards.prepend(&self.full_guard(edge), edge, Link::END);
        }
        for state in 0..self.nodes.len() {
            let floor = self.guards.floor();
            let candidates = OCCASIONS.map(|occasion| self.candidates(state, occasion));
            let node = &self.nodes[state];
            let time = |edge: usize| match self.edges[edge].trigger {
                Trigger::After(time) => Some((time, edge)),
                _ => None,
            };
            let mut timed: Vec<_> = (node.any.start..node.own.end).filter_map(time).collect();
            timed.sort_unstable();
            let is_busy = node.action.is_some()
                || !timed.is_empty()
                || self.data.as_ref().is_some_and(|own| !own.states[state].invokes.is_empty());
            let above = self.nodes[node.parent].lookup.busy;
            let busy = if is_busy { [state, above[0]] } else { above };
            self.has_history |= !node.histories.is_empty();
            let due = [timed.first(), timed.last()]
                .map(|end| Clock::running(end.map_or(0, |end| end.0)).0);
            let key = mix(state as u64);
            self.nodes[state].lookup = Lookup { candidates, floor, timed, due, busy, key };
        }
    }

    fn candidates(&mut self, state: usize, occasion: Occasion) -> Candidates {
        let node = &self.nodes[state];
        let (parent, any, own) = (node.parent, node.any.clone(), node.own.clone());
        // A result is not passed to a state that has an action of its own.
        let inherits =
            state != ROOT && (occasion == Occasion::Poll || self.nodes[parent].action.is_none());
        let above = if inherits {
            self.nodes[parent].lookup.candidates[occasion as usize]
        } else {
            Candidates::default()
        };
        let is_plain = |edge: &Edge| {
            !occasion.tries(&edge.trigger)
                || (edge.domain.is_some() && edge.options.stack.is_none())
        };
        let are_plain = above.are_plain && self.edges[any.start..own.end].iter().all(is_plain);
        let own = self.chain(own, occasion, above.own);
        match self.chain(any, occasion, Link::END) {
            Link::END => Candidates { own, are_plain, ..above },
            any => Candidates {
                any,
                outer: (above.any != Link::END).then_some(parent),
                own,
                are_plain,
            },
        }
    }

    fn chain(&mut self, edges: Range<usize>, occasion: Occasion, mut rest: Link) -> Link {
        for edge in edges.rev() {
            if occasion.tries(&self.edges[edge].trigger) {
                self.edges[edge].links.rest[occasion as usize] = rest;
                rest = self.guards.prepend(&self.full_guard(edge), edge, rest);
            }
        }
        rest
    }

    /// The guard of `edge`, with the rule that an any-state transition stays out of its own target.
    pub(crate) fn full_guard(&self, edge: usize) -> Guard<Ask> {
        let Edge { source, guard, targets, options, .. } = &self.edges[edge];
        let can_be_active =
            |&target: &usize| self.can_be_together(target.min(*source), target.max(*source));
        let stays_out = options.any
            && !options.reenter
            && options.stack != Some(Stack::Pop)
            && !targets.is_empty();
        let guard = guard.clone();
        if stays_out && targets.iter().all(can_be_active) {
            !Guard::All(targets.iter().map(|&target| is(Ask::In(target))).collect()) & guard
        } else {
            guard
        }
    }
}
