//! What the rules of a tick look up about a chart, and how its configuration is read from a run state.
//! An interpreted chart answers from its [`Program`], and a generated one from constants.
//!
//! A *lane* is a stretch of chart in which one state is active on each level. The chart starts
//! one, and so does each region. A lane's word holds its innermost active state, and that tells
//! all the others: they are its ancestors.

use core::{iter, ops::Range};

use ai_core::{Status, engine::Rules};

use super::program::{Entries, Program, ROOT, ROOT_LANE, Trigger, Words, pack, unpack};
use crate::model::{Kind, Options};

/// Where a transition leads, and how.
#[derive(Clone, Copy)]
pub struct Route<'a> {
    pub source: usize,
    /// The state within which it exits and enters everything. `None` without a target.
    pub domain: Option<usize>,
    pub options: Options,
    pub is_polled: bool,
    pub has_expression: bool,
    /// The states, perhaps in other regions, that it waits for. See `joins`.
    pub awaited: &'a [usize],
}

/// A copy of the lanes inside `owner`, which a history or the stack keeps from word `at`.
#[derive(Clone, Copy, Debug)]
pub struct Record {
    pub owner: usize,
    pub at: usize,
}

/// A state's first child follows it, and its next sibling is at its `end`.
pub trait Shape {
    /// An agent's words.
    type Words: AsRef<[u32]> + AsMut<[u32]> + ?Sized;
    /// The word of the root's lane.
    const ROOT_LANE: usize;
    /// Whether the code of a tick is so short that the compiler will make one function of it.
    const IS_INLINED: bool = false;

    fn parent(&self, state: usize) -> usize;
    fn end(&self, state: usize) -> usize;
    fn kind(&self, state: usize) -> Kind;
    fn words(&self, state: usize) -> &Words;
    fn gate(&self, region: usize) -> Option<usize>;
    /// Whether `state` has an action, a timer or an invoke.
    fn is_busy(&self, state: usize) -> bool;
    fn has_action(&self, state: usize) -> bool;
    /// The timed transitions of `state` with their times, earliest first.
    fn timed(&self, state: usize) -> &[(u64, usize)];
    /// The number of the event that says that `state` is done.
    fn done_event(&self, state: usize) -> usize;
    /// What `state` adds to the digest of a configuration.
    fn key(&self, state: usize) -> u64;
    fn route(&self, edge: usize) -> Route<'_>;
    fn stack(&self) -> Entries;
    fn queue(&self) -> Entries;
    fn has_gates(&self) -> bool;
    fn has_joins(&self) -> bool;
    /// Whether any transition might take `event`.
    fn is_heard(&self, event: usize) -> bool;

    /// For an observer.
    fn event_name(&self, _event: usize) -> &str {
        ""
    }

    fn rules(&self) -> Rules {
        Rules::Current
    }

    /// Whether `inner` is `outer` or lies inside it.
    #[inline(always)]
    fn contains(&self, outer: usize, inner: usize) -> bool {
        outer <= inner && inner < self.end(outer)
    }

    /// `state`, its parent, and so on up to the root.
    #[inline]
    fn ancestry(&self, state: usize) -> impl Iterator<Item = usize> {
        iter::successors(Some(state), |&at| (at != ROOT).then(|| self.parent(at)))
    }

    /// The states inside `state`, without its histories.
    #[inline]
    fn children(&self, state: usize) -> impl Iterator<Item = usize> {
        self.all_children(state).filter(|&child| !self.is_history(child))
    }

    #[inline]
    fn all_children(&self, state: usize) -> impl Iterator<Item = usize> {
        let inside = move |at: usize| Some(at).filter(|&at| at < self.end(state));
        iter::successors(inside(state + 1), move |&child| inside(self.end(child)))
    }

    #[inline(always)]
    fn is_history(&self, state: usize) -> bool {
        matches!(self.kind(state), Kind::History { .. })
    }

    #[inline(always)]
    fn is_atomic(&self, state: usize) -> bool {
        self.end(state) == state + 1
    }

    /// The child of `outer` that holds `inner`.
    #[inline]
    fn child_towards(&self, outer: usize, inner: usize) -> Option<usize> {
        self.ancestry(inner).take_while(|&at| at > outer).last()
    }

    /// The innermost active state in the lane of `state`, or in one that shares its word.
    #[inline(always)]
    fn innermost(&self, words: &[u32], state: usize) -> Option<usize> {
        unpack(words[self.words(state).lane])
    }

    /// The innermost active state outside all regions. `None` until the chart has started.
    #[inline(always)]
    fn root_tip(&self, words: &[u32]) -> Option<usize> {
        unpack(words[Self::ROOT_LANE])
    }

    #[inline(always)]
    fn is_active(&self, words: &[u32], state: usize) -> bool {
        self.innermost(words, state).is_some_and(|inner| self.contains(state, inner))
    }

    /// The active child of the active compound `state`.
    #[inline]
    fn active_child(&self, words: &[u32], state: usize) -> Option<usize> {
        self.child_towards(state, self.innermost(words, state)?)
    }

    /// The words of all lanes, in document order.
    #[inline(always)]
    fn lanes(&self) -> Range<usize> {
        Self::ROOT_LANE..self.words(ROOT).inner_lanes.end
    }

    /// The lane of the compound `state`, and those that can lie inside it.
    #[inline(always)]
    fn lanes_of(&self, state: usize) -> Range<usize> {
        self.words(state).lane..self.words(state).inner_lanes.end
    }

    /// False if it is known to raise no event.
    #[inline(always)]
    fn can_raise(&self) -> bool {
        true
    }

    /// Whether there is a final state at its top.
    #[inline(always)]
    fn can_finish(&self) -> bool {
        true
    }

    /// Running, until the chart is in a final state at its top.
    #[inline(always)]
    fn status(&self, words: &[u32]) -> Status {
        let tip = self.root_tip(words).filter(|_| self.can_finish());
        match tip.map(|state| (self.kind(state), self.parent(state))) {
            Some((Kind::Final { fails }, ROOT)) => (!fails).into(),
            _ => Status::Running,
        }
    }

    /// Whether the active `state` has reached a final child, or each of its regions has.
    fn is_complete(&self, words: &[u32], state: usize) -> bool {
        let is_its_end =
            |inner| matches!(self.kind(inner), Kind::Final { .. }) && self.parent(inner) == state;
        match self.kind(state) {
            Kind::Parallel => self.children(state).all(|region| self.is_complete(words, region)),
            _ => self.innermost(words, state).is_some_and(is_its_end),
        }
    }

    /// Whether `state` lies behind a gate that is shut.
    #[inline(always)]
    fn is_gated_off(&self, words: &[u32], state: usize) -> bool {
        self.has_gates() && self.ancestry(state).any(|region| self.is_shut(words, region))
    }

    /// Whether `region` has a gate that is shut.
    #[inline]
    fn is_shut(&self, words: &[u32], region: usize) -> bool {
        self.gate(region).is_some_and(|gate| !self.is_active(words, gate))
    }

    #[inline]
    fn record_len(&self, owner: usize) -> usize {
        1 + self.words(owner).inner_lanes.len()
    }

    #[inline]
    fn write_record(&self, words: &mut [u32], Record { owner, at }: Record) {
        let Words { lane, inner_lanes, .. } = self.words(owner);
        words[at] = words[*lane];
        inner_lanes.clone().zip(at + 1..).for_each(|(from, to)| words[to] = words[from]);
    }

    /// The innermost state that `record` holds for the lane of `state`.
    #[inline]
    fn recorded(&self, words: &[u32], Record { owner, at }: Record, state: usize) -> Option<usize> {
        let (lane, own) = (self.words(state).lane, self.words(owner));
        unpack(words[if lane == own.lane { at } else { at + 1 + lane - own.inner_lanes.start }])
    }

    /// Has `history` record where its active parent is.
    #[inline]
    fn write_history(&self, words: &mut [u32], history: usize) {
        let (state, at) = (self.parent(history), self.words(history).slot);
        if self.kind(history) == (Kind::History { deep: true }) {
            self.write_record(words, Record { owner: state, at });
        } else {
            words[at] = pack(self.active_child(words, state).unwrap_or(state));
        }
    }

    /// An entry of the stack: the domain of its push, a record of that, then the timers inside it.
    #[inline]
    fn frame(&self, words: &[u32], index: usize) -> Record {
        let at = self.stack().at(index);
        Record { owner: unpack(words[at]).unwrap_or(ROOT), at: at + 1 }
    }

    /// Where `frame` keeps the timer that otherwise lies at `timer`.
    #[inline]
    fn saved_timer(&self, frame: Record, timer: usize) -> usize {
        frame.at + self.record_len(frame.owner) + timer - self.words(frame.owner).inner_clocks.start
    }
}

impl Shape for Program {
    type Words = [u32];
    const ROOT_LANE: usize = ROOT_LANE;

    #[inline(always)]
    fn parent(&self, state: usize) -> usize {
        self.nodes[state].parent
    }

    #[inline(always)]
    fn end(&self, state: usize) -> usize {
        self.nodes[state].end
    }

    #[inline(always)]
    fn kind(&self, state: usize) -> Kind {
        self.nodes[state].kind
    }

    #[inline(always)]
    fn words(&self, state: usize) -> &Words {
        &self.nodes[state].words
    }

    #[inline(always)]
    fn gate(&self, region: usize) -> Option<usize> {
        self.nodes[region].gate
    }

    #[inline(always)]
    fn is_busy(&self, state: usize) -> bool {
        self.nodes[state].lookup.busy[0] == state
    }

    #[inline(always)]
    fn has_action(&self, state: usize) -> bool {
        self.nodes[state].action.is_some()
    }

    #[inline(always)]
    fn timed(&self, state: usize) -> &[(u64, usize)] {
        &self.nodes[state].lookup.timed
    }

    #[inline(always)]
    fn done_event(&self, state: usize) -> usize {
        self.nodes[state].done_event
    }

    #[inline(always)]
    fn key(&self, state: usize) -> u64 {
        self.nodes[state].lookup.key
    }

    #[inline(always)]
    fn route(&self, edge: usize) -> Route<'_> {
        let own = &self.edges[edge];
        Route {
            source: own.source,
            domain: own.domain,
            options: own.options,
            is_polled: matches!(own.trigger, Trigger::Polled),
            has_expression: own.has_expression,
            awaited: &own.awaited,
        }
    }

    #[inline(always)]
    fn stack(&self) -> Entries {
        self.stack
    }

    #[inline(always)]
    fn queue(&self) -> Entries {
        self.queue
    }

    #[inline(always)]
    fn has_gates(&self) -> bool {
        !self.gated.is_empty()
    }

    #[inline(always)]
    fn has_joins(&self) -> bool {
        self.has_joins
    }

    #[inline(always)]
    fn is_heard(&self, event: usize) -> bool {
        self.events.is_heard(event)
    }

    #[inline]
    fn event_name(&self, event: usize) -> &str {
        self.events.name(event)
    }

    #[inline(always)]
    fn rules(&self) -> Rules {
        self.rules
    }
}
