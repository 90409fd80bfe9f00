//! A chart flattened into arrays. Its [`Shape`] reads them.

use alloc::{boxed::Box, string::String, vec::Vec};
use core::{iter, ops::Range};

use ai_core::{
    Guard, Outline, Status,
    engine::{Ask, Chains, Indexed, Layout, Link, Rules},
};

use super::{
    Hooks,
    candidates::{Links, Lookup},
    data::ChartData,
    events::Events,
    fast_path::{DirectStep, ShortCuts},
    lanes::Tip,
    shape::{Record, Shape},
};
use crate::model::{Effect, Kind, Model, Options};

/// The state that stands for the chart itself.
pub(crate) const ROOT: usize = 0;
/// The word of its lane.
pub(crate) const ROOT_LANE: usize = 1;

/// With events and expressions by their numbers.
pub(crate) type Code = Effect<Indexed, usize, usize>;
pub(crate) type Effects = Vec<Code>;

/// One state. Its first child follows it, and its next sibling is at `end`.
#[derive(Clone, Debug)]
pub(crate) struct Node {
    pub name: String,
    pub kind: Kind,
    pub parent: usize,
    pub end: usize,
    /// The game's, or the one that stands for an inner brain.
    pub action: Option<Indexed>,
    pub on_enter: Effects,
    pub on_exit: Effects,
    /// Where a compound state starts, or a history leads before it has a record. Sorted.
    pub initial: Vec<usize>,
    pub on_initial: Effects,
    pub gate: Option<usize>,
    /// Its any-state transitions, and after them its own.
    pub any: Range<usize>,
    pub own: Range<usize>,
    pub histories: Vec<usize>,
    pub done_event: usize,
    pub words: Words,
    pub lookup: Lookup,
    pub short_cuts: ShortCuts,
}

/// Where a state's run state lies.
#[derive(Clone, Debug, Default)]
pub struct Words {
    pub lane: usize,
    /// The lanes of the regions inside it.
    pub inner_lanes: Range<usize>,
    /// Its action's clock, or a history's record.
    pub slot: usize,
    pub timer: Option<usize>,
    /// The clocks and timers of the states inside it. States that exclude each other share theirs.
    pub inner_clocks: Range<usize>,
}

#[derive(Clone, Debug)]
pub(crate) struct Edge {
    pub source: usize,
    /// Its number among those of its state, as they were written.
    #[cfg_attr(not(feature = "files"), expect(dead_code))]
    pub written: usize,
    pub trigger: Trigger,
    pub guard: Guard<Ask>,
    pub guard_text: String,
    pub has_expression: bool,
    /// Sorted.
    pub targets: Vec<usize>,
    /// The state within which it exits and enters everything. `None` without a target.
    pub domain: Option<usize>,
    pub effects: Effects,
    pub options: Options,
    pub links: Links,
    /// Its target, if it does nothing but lead from an atomic state to one beside that.
    pub sibling: Option<usize>,
    pub direct: Option<DirectStep>,
    /// The states, perhaps in other regions, that it waits for. See `joins`.
    pub awaited: Vec<usize>,
}

#[derive(Clone, Debug)]
pub(crate) enum Trigger {
    Polled,
    Events(Vec<usize>),
    /// `None` takes either result.
    Result(Option<Status>),
    /// Nanoseconds.
    After(u64),
}

/// The stack or the queue: `capacity` entries of `stride` words each.
/// The first word of an entry is zero while it is free.
#[derive(Clone, Copy, Debug, Default)]
pub struct Entries {
    pub start: usize,
    pub stride: usize,
    pub capacity: usize,
}

impl Entries {
    #[inline(always)]
    pub fn at(&self, index: usize) -> usize {
        self.start + index * self.stride
    }

    #[inline(always)]
    pub fn len(&self, words: &[u32]) -> usize {
        leading(self.capacity, |index| words[self.at(index)] != 0)
    }

    #[inline]
    pub fn remove(&self, words: &mut [u32], index: usize) {
        let end = self.at(self.len(words));
        words.copy_within(self.at(index + 1)..end, self.at(index));
        words[end - self.stride..end].fill(0);
    }
}

/// For how many of the numbers below `end` something `holds`, given that those come first.
#[inline]
pub(crate) fn leading(mut end: usize, holds: impl Fn(usize) -> bool) -> usize {
    let mut start = 0;
    while start < end {
        let middle = start.midpoint(end);
        (start, end) = if holds(middle) { (middle + 1, end) } else { (start, middle) };
    }
    start
}

#[derive(Clone, Debug)]
#[doc(hidden)]
pub struct Program {
    /// What it was built from, with the defaults spelt out.
    pub(crate) model: Model<Indexed, Indexed>,
    pub(crate) nodes: Vec<Node>,
    pub(crate) edges: Vec<Edge>,
    pub(crate) guards: Chains,
    pub(crate) events: Events,
    /// The regions that have a gate.
    pub(crate) gated: Vec<usize>,
    pub(crate) has_history: bool,
    /// Whether each lane can be polled by itself, and searched by itself for an event. See `lanes`.
    pub(crate) polls_by_lane: bool,
    pub(crate) listens_by_lane: bool,
    /// One for each state.
    pub(crate) tips: Vec<Tip>,
    /// The chains of guards that those poll.
    pub(crate) polled: Vec<Link>,
    pub(crate) layout: Layout,
    pub(crate) stack: Entries,
    pub(crate) queue: Entries,
    pub(crate) rules: Rules,
    pub(crate) has_joins: bool,
    /// The events that it sends with a delay, each with that. `None` unless each has one fixed delay.
    pub(crate) delays: Option<Vec<(String, u64)>>,
    pub(crate) data: Option<Box<ChartData>>,
    /// The code that it calls in place of its tables, if it has been generated.
    pub(crate) generated: Option<Hooks>,
}

/// What a lane's word, or the first word of an entry, holds for `index`. Zero is nothing.
#[inline]
pub(crate) fn pack(index: usize) -> u32 {
    index as u32 + 1
}

#[inline]
pub(crate) fn unpack(word: u32) -> Option<usize> {
    (word as usize).checked_sub(1)
}

impl Program {
    pub fn outline(&self) -> Outline {
        self.model.outline()
    }

    pub fn awaited_events(&self) -> impl Iterator<Item = &str> {
        let awaited = self.edges.iter().flat_map(|edge| match &edge.trigger {
            Trigger::Events(events) => events.as_slice(),
            Trigger::Polled | Trigger::Result(_) | Trigger::After(_) => &[],
        });
        awaited.map(|&event| self.events.name(event))
    }

    /// The active states, in document order, without the root.
    pub fn configuration(&self, words: &[u32]) -> impl Iterator<Item = usize> {
        let mut next = 1;
        iter::from_fn(move || {
            while next < self.nodes.len() && !self.is_active(words, next) {
                let Node { parent, end, .. } = self.nodes[next];
                next = match self.nodes[parent].kind {
                    Kind::Parallel => end,
                    _ => self
                        .active_child(words, parent)
                        .filter(|&child| child > next)
                        .unwrap_or(self.nodes[parent].end),
                };
            }
            next += 1;
            (next <= self.nodes.len()).then_some(next - 1)
        })
    }

    /// The states that `record` holds, in document order.
    pub fn recorded_states(&self, words: &[u32], record: Record) -> impl Iterator<Item = usize> {
        let is_in = move |&state: &usize| {
            self.recorded(words, record, state).is_some_and(|inner| self.contains(state, inner))
        };
        (record.owner + 1..self.nodes[record.owner].end).filter(is_in)
    }

    /// The words that `history` has for its record.
    pub fn history_len(&self, history: usize) -> usize {
        let Node { kind, parent, .. } = self.nodes[history];
        if kind == (Kind::History { deep: true }) { self.record_len(parent) } else { 1 }
    }

    /// Has the histories of the active `state` record where it is.
    pub fn remember(&self, words: &mut [u32], state: usize) {
        self.nodes[state].histories.iter().for_each(|&history| self.write_history(words, history));
    }
}
