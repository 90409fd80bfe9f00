//! Short cuts through a chart, worked out when it is built, so that a tick visits only the states
//! and transitions that have something to do.

use alloc::vec::Vec;
use core::ops::Range;

use ai_core::{
    Guard, Status,
    engine::{Clock, Link, mix},
    is,
};

use crate::{
    program::{Edge, Node, Program, ROOT},
    state::Kind,
    transition::{Stack, Test, Trigger},
};

/// The occasions on which a chain of transitions is tried. Events and timers have none.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Occasion {
    Poll,
    Success,
    Failure,
}

impl Occasion {
    fn tries(self, trigger: &Trigger<usize>) -> bool {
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
pub(crate) struct Ways {
    /// The innermost chain of any-state transitions round it.
    pub any: Link,
    /// The state whose `any` is the next such chain further out.
    pub outer: Option<usize>,
    /// Its other transitions, and then those of its ancestors.
    pub own: Link,
    /// Whether all of these have a target and leave the stack alone.
    pub are_plain: bool,
}

impl Default for Ways {
    fn default() -> Self {
        Self { any: Link::END, outer: None, own: Link::END, are_plain: true }
    }
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Jumps {
    pub ways: [Ways; 3],
    /// The floor that stops a chain before the transitions of any earlier state.
    pub floor: Link,
    /// Its timed transitions with their times, earliest first.
    pub timed: Vec<(u64, usize)>,
    /// What its timer shows when the first of them is due, and the last.
    pub due: [u64; 2],
    /// Whether a tick can begin calmly in it: it is atomic and not final, nothing round it has work
    /// to do, and what it polls is plain.
    pub is_simple: bool,
    /// The hops that are sure to be taken when its action fails and when it succeeds.
    pub result_hops: [Option<Hop>; 2],
    /// Its one timed transition, if that is a hop with no guard.
    pub timer_hop: Option<Hop>,
    /// The nearest state that has an action, a timer, regions or a gate: itself or an ancestor,
    /// or else the root. The second is the nearest above that.
    pub busy: [usize; 2],
    /// What it adds to the digest of a configuration.
    pub key: u64,
}

/// A transition from a simple state to a simple sibling, with nothing to do on the way.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Hop {
    pub edge: usize,
    pub to: usize,
    pub next_tick: bool,
}

#[derive(Clone, Debug)]
pub(crate) struct Links {
    /// Its guard alone.
    pub guard: Link,
    /// The rest of its chain on each occasion, for when it cannot be taken although it holds.
    pub rest: [Link; 3],
    pub hop: Option<Hop>,
}

impl Default for Links {
    fn default() -> Self {
        Self { guard: Link::END, rest: [Link::END; 3], hop: None }
    }
}

impl<C: Clone, A> Program<C, A> {
    pub fn link(&mut self) {
        for edge in 0..self.edges.len() {
            self.edges[edge].links.guard =
                self.guards.prepend(&self.full_guard(edge), edge, Link::END);
        }
        for state in 0..self.nodes.len() {
            let floor = self.guards.floor();
            let ways = OCCASIONS.map(|occasion| self.ways(state, occasion));
            let node = &self.nodes[state];
            let time = |edge: usize| match self.edges[edge].trigger {
                Trigger::After(time) => Some((time, edge)),
                _ => None,
            };
            let mut timed: Vec<_> = (node.any.start..node.own.end).filter_map(time).collect();
            timed.sort_unstable();
            let is_busy = node.action.is_some()
                || !timed.is_empty()
                || node.kind == Kind::Parallel
                || node.gate.is_some();
            let above = self.nodes[node.parent].jumps.busy;
            let busy = if is_busy { [state, above[0]] } else { above };
            self.has_history |= !node.histories.is_empty();
            let due = [timed.first(), timed.last()]
                .map(|end| Clock::running(end.map_or(0, |end| end.0)).0);
            let polled = ways[Occasion::Poll as usize];
            let is_simple = self.is_atomic(state)
                && node.kind == Kind::Plain
                && above[0] == ROOT
                && self.nodes[ROOT].words.timer.is_none()
                && polled.are_plain
                && polled.outer.is_none();
            self.nodes[state].jumps = Jumps {
                ways,
                floor,
                timed,
                due,
                is_simple,
                busy,
                key: mix(state as u64),
                ..Jumps::default()
            };
        }
        for edge in 0..self.edges.len() {
            self.edges[edge].links.hop = self.hop(edge);
        }
        for Node { jumps, .. } in &mut self.nodes {
            // A chain that ends where it starts has no condition to read.
            let sure = |chain: Link| self.edges[chain.owner()?].links.hop;
            jumps.result_hops = [Occasion::Failure, Occasion::Success].map(|occasion| {
                let ways = jumps.ways[occasion as usize];
                sure(ways.own).filter(|_| ways.any == Link::END)
            });
            if let [(_, edge)] = jumps.timed[..] {
                jumps.timer_hop = sure(self.edges[edge].links.guard);
            }
        }
    }

    fn hop(&self, edge: usize) -> Option<Hop> {
        let Edge { source, targets, domain, effects, marks, .. } = &self.edges[edge];
        let &[to] = &targets[..] else { return None };
        let is_near = |node: &Node<A>| node.jumps.is_simple && Some(node.parent) == *domain;
        let (from, target) = (&self.nodes[*source], &self.nodes[to]);
        let is_silent = from.on_exit.is_empty() && effects.is_empty() && target.on_enter.is_empty();
        // One that returns to its own state may close a ring.
        let moves_on = to != *source || marks.next_tick;
        let has_stack = self.stack.capacity > 0 || marks.stack.is_some();
        (is_near(from) && is_near(target) && is_silent && moves_on && !has_stack).then_some(Hop {
            edge,
            to,
            next_tick: marks.next_tick,
        })
    }

    fn ways(&mut self, state: usize, occasion: Occasion) -> Ways {
        let node = &self.nodes[state];
        let (parent, any, own) = (node.parent, node.any.clone(), node.own.clone());
        // A result is not passed to a state that has an action of its own.
        let inherits =
            state != ROOT && (occasion == Occasion::Poll || self.nodes[parent].action.is_none());
        let above = if inherits {
            self.nodes[parent].jumps.ways[occasion as usize]
        } else {
            Ways::default()
        };
        let is_plain = |edge: &Edge<C, A>| {
            !occasion.tries(&edge.trigger) || (edge.domain.is_some() && edge.marks.stack.is_none())
        };
        let are_plain = above.are_plain && self.edges[any.start..own.end].iter().all(is_plain);
        let own = self.chain(own, occasion, above.own);
        match self.chain(any, occasion, Link::END) {
            Link::END => Ways { own, are_plain, ..above },
            any => Ways { any, outer: (above.any != Link::END).then_some(parent), own, are_plain },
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
    fn full_guard(&self, edge: usize) -> Guard<Test<C, usize>> {
        let Edge { source, guard, targets, marks, .. } = &self.edges[edge];
        let can_be_active =
            |&target: &usize| self.can_be_together(target.min(*source), target.max(*source));
        let stays_out =
            marks.any && !marks.reenter && marks.stack != Some(Stack::Pop) && !targets.is_empty();
        if stays_out && targets.iter().all(can_be_active) {
            !Guard::All(targets.iter().map(|&target| is(Test::In(target))).collect())
                & guard.clone()
        } else {
            guard.clone()
        }
    }
}
