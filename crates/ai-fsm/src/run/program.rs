//! A chart flattened into arrays, and how its configuration is read from a run state.
//!
//! A *lane* is a stretch of chart in which one state is active on each level. The chart starts
//! one, and so does each region. A lane's word holds its innermost active state, and that tells
//! all the others: they are its ancestors.

use alloc::{boxed::Box, string::String, vec::Vec};
use core::{iter, ops::Range};

use ai_core::{
    Guard, Outline, Status,
    engine::{Ask, Chains, Indexed, Layout, Rules},
};

use super::{
    candidates::{Links, Lookup},
    data::ChartData,
    events::Events,
    fast_path::{DirectStep, ShortCuts},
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
pub(crate) struct Words {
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
pub(crate) struct Entries {
    pub start: usize,
    pub stride: usize,
    pub capacity: usize,
}

impl Entries {
    pub fn at(&self, index: usize) -> usize {
        self.start + index * self.stride
    }

    #[inline]
    pub fn len(&self, words: &[u32]) -> usize {
        leading(self.capacity, |index| words[self.at(index)] != 0)
    }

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
pub(crate) struct Program {
    /// What it was built from, with the defaults spelt out.
    pub model: Model<Indexed, Indexed>,
    pub nodes: Vec<Node>,
    pub edges: Vec<Edge>,
    pub guards: Chains,
    pub events: Events,
    /// The regions that have a gate.
    pub gated: Vec<usize>,
    pub has_history: bool,
    pub layout: Layout,
    pub stack: Entries,
    pub queue: Entries,
    pub rules: Rules,
    pub has_joins: bool,
    /// The events that it sends with a delay, each with that. `None` unless each has one fixed delay.
    pub delays: Option<Vec<(String, u64)>>,
    pub data: Option<Box<ChartData>>,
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

    /// Whether `inner` is `outer` or lies inside it.
    #[inline]
    pub fn contains(&self, outer: usize, inner: usize) -> bool {
        outer <= inner && inner < self.nodes[outer].end
    }

    /// `state`, its parent, and so on up to the root.
    #[inline]
    pub fn ancestry(&self, state: usize) -> impl Iterator<Item = usize> {
        iter::successors(Some(state), |&at| (at != ROOT).then(|| self.nodes[at].parent))
    }

    /// The states inside `state`, without its histories.
    pub fn children(&self, state: usize) -> impl Iterator<Item = usize> {
        self.all_children(state).filter(|&child| !self.is_history(child))
    }

    pub fn all_children(&self, state: usize) -> impl Iterator<Item = usize> {
        let inside = move |at: usize| Some(at).filter(|&at| at < self.nodes[state].end);
        iter::successors(inside(state + 1), move |&child| inside(self.nodes[child].end))
    }

    pub fn is_history(&self, state: usize) -> bool {
        matches!(self.nodes[state].kind, Kind::History { .. })
    }

    #[inline]
    pub fn is_atomic(&self, state: usize) -> bool {
        self.nodes[state].end == state + 1
    }

    /// The child of `outer` that holds `inner`.
    #[inline]
    pub fn child_towards(&self, outer: usize, inner: usize) -> Option<usize> {
        self.ancestry(inner).take_while(|&at| at > outer).last()
    }

    /// The innermost active state in the lane of `state`, or in one that shares its word.
    #[inline]
    pub fn innermost(&self, words: &[u32], state: usize) -> Option<usize> {
        unpack(words[self.nodes[state].words.lane])
    }

    /// The innermost active state outside all regions. `None` until the chart has started.
    #[inline]
    pub fn root_tip(&self, words: &[u32]) -> Option<usize> {
        unpack(words[ROOT_LANE])
    }

    #[inline]
    pub fn is_active(&self, words: &[u32], state: usize) -> bool {
        self.innermost(words, state).is_some_and(|inner| self.contains(state, inner))
    }

    /// The active child of the active compound `state`.
    #[inline]
    pub fn active_child(&self, words: &[u32], state: usize) -> Option<usize> {
        self.child_towards(state, self.innermost(words, state)?)
    }

    /// The words of all lanes, in document order.
    #[inline]
    pub fn lanes(&self) -> Range<usize> {
        ROOT_LANE..self.nodes[ROOT].words.inner_lanes.end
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

    /// Running, until the chart is in a final state at its top.
    #[inline]
    pub fn status(&self, words: &[u32]) -> Status {
        match self.root_tip(words).map(|state| &self.nodes[state]) {
            Some(Node { kind: Kind::Final { fails }, parent: ROOT, .. }) => (!fails).into(),
            _ => Status::Running,
        }
    }

    /// Whether the active `state` has reached a final child, or each of its regions has.
    pub fn is_complete(&self, words: &[u32], state: usize) -> bool {
        match self.nodes[state].kind {
            Kind::Parallel => self.children(state).all(|region| self.is_complete(words, region)),
            _ => self
                .active_child(words, state)
                .is_some_and(|child| matches!(self.nodes[child].kind, Kind::Final { .. })),
        }
    }

    /// Whether `state` lies behind a gate that is shut.
    #[inline]
    pub fn is_gated_off(&self, words: &[u32], state: usize) -> bool {
        !self.gated.is_empty() && self.ancestry(state).any(|region| self.is_shut(words, region))
    }

    /// Whether `region` has a gate that is shut.
    #[inline]
    pub fn is_shut(&self, words: &[u32], region: usize) -> bool {
        self.nodes[region].gate.is_some_and(|gate| !self.is_active(words, gate))
    }
}

/// A copy of the lanes inside `owner`, which a history or the stack keeps from word `at`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Record {
    pub owner: usize,
    pub at: usize,
}

impl Program {
    pub fn record_len(&self, owner: usize) -> usize {
        1 + self.nodes[owner].words.inner_lanes.len()
    }

    pub fn write_record(&self, words: &mut [u32], Record { owner, at }: Record) {
        let Words { lane, inner_lanes, .. } = &self.nodes[owner].words;
        words[at] = words[*lane];
        words.copy_within(inner_lanes.clone(), at + 1);
    }

    /// The innermost state that `record` holds for the lane of `state`.
    pub fn recorded(
        &self,
        words: &[u32],
        Record { owner, at }: Record,
        state: usize,
    ) -> Option<usize> {
        let (lane, own) = (self.nodes[state].words.lane, &self.nodes[owner].words);
        unpack(words[if lane == own.lane { at } else { at + 1 + lane - own.inner_lanes.start }])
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
        for &history in &self.nodes[state].histories {
            let at = self.nodes[history].words.slot;
            if self.nodes[history].kind == (Kind::History { deep: true }) {
                self.write_record(words, Record { owner: state, at });
            } else {
                words[at] = pack(self.active_child(words, state).unwrap_or(state));
            }
        }
    }

    /// An entry of the stack: the domain of its push, a record of that, then the timers inside it.
    pub fn frame(&self, words: &[u32], index: usize) -> Record {
        let at = self.stack.at(index);
        Record { owner: unpack(words[at]).unwrap_or(ROOT), at: at + 1 }
    }

    /// Where `frame` keeps the timer that otherwise lies at `timer`.
    pub fn saved_timer(&self, frame: Record, timer: usize) -> usize {
        frame.at + self.record_len(frame.owner) + timer
            - self.nodes[frame.owner].words.inner_clocks.start
    }
}
