//! The [`Shape`] of a generated chart that stands alone, as constants.

use core::{marker::PhantomData, ops::Range};

use ai_core::engine::mix;

use crate::{
    model::{Kind, Options, Stack},
    run::{
        Route, Shape,
        events::ANY,
        program::{Entries, Words},
    },
};

/// One row of [`Tables::STATES`].
pub struct State {
    parent: usize,
    end: usize,
    kind: Kind,
    words: Words,
    has_action: bool,
    timed: &'static [(u64, usize)],
    gate: Option<usize>,
    done_event: usize,
}

/// A plain state in `parent`, whose next sibling would be `end`, and which has its word in `lane`.
pub const fn state(parent: usize, end: usize, lane: usize) -> State {
    let words = Words { lane, inner_lanes: 0..0, slot: 0, timer: None, inner_clocks: 0..0 };
    State {
        parent,
        end,
        kind: Kind::Plain,
        words,
        has_action: false,
        timed: &[],
        gate: None,
        done_event: ANY,
    }
}

/// Each sets what a [`Node`](crate::run::program::Node) has of that name.
impl State {
    pub const fn kind(self, kind: Kind) -> Self {
        Self { kind, ..self }
    }

    pub const fn action(mut self, slot: usize) -> Self {
        self.words.slot = slot;
        Self { has_action: true, ..self }
    }

    pub const fn record(mut self, slot: usize) -> Self {
        self.words.slot = slot;
        self
    }

    pub const fn timer(mut self, timer: usize, timed: &'static [(u64, usize)]) -> Self {
        self.words.timer = Some(timer);
        Self { timed, ..self }
    }

    pub const fn inner(mut self, lanes: Range<usize>, clocks: Range<usize>) -> Self {
        (self.words.inner_lanes, self.words.inner_clocks) = (lanes, clocks);
        self
    }

    pub const fn gate(self, gate: usize) -> Self {
        Self { gate: Some(gate), ..self }
    }

    pub const fn done_event(self, done_event: usize) -> Self {
        Self { done_event, ..self }
    }
}

/// A transition of `source` with no options.
pub const fn route(source: usize, domain: Option<usize>) -> Route<'static> {
    let options =
        Options { stack: None, any: false, reenter: false, internal: false, next_tick: false };
    Route { source, domain, options, is_polled: false, has_expression: false, awaited: &[] }
}

/// Each sets the option of that name.
impl Route<'static> {
    pub const fn polled(self) -> Self {
        Self { is_polled: true, ..self }
    }

    pub const fn any(mut self) -> Self {
        self.options.any = true;
        self
    }

    pub const fn next_tick(mut self) -> Self {
        self.options.next_tick = true;
        self
    }

    pub const fn push(mut self) -> Self {
        self.options.stack = Some(Stack::Push);
        self
    }

    pub const fn pop(mut self) -> Self {
        self.options.stack = Some(Stack::Pop);
        self
    }

    pub const fn awaits(self, awaited: &'static [usize]) -> Self {
        Self { awaited, ..self }
    }
}

/// `capacity` entries of `stride` words each, from the word `start`.
pub const fn entries(start: usize, stride: usize, capacity: usize) -> Entries {
    Entries { start, stride, capacity }
}

pub trait Tables {
    type Words: AsRef<[u32]> + AsMut<[u32]>;

    const STATES: &[State];
    const ROUTES: &[Route<'static>];
    /// The names of the events, by their numbers.
    const EVENTS: &[&str];
    const STACK: Entries;
    const QUEUE: Entries;
    const HAS_GATES: bool;
    const HAS_JOINS: bool;
    const CAN_FINISH: bool;
    /// Whether a transition takes any event.
    const HAS_WILDCARD: bool;
}

/// The shape that `K` has.
pub struct Fixed<K>(pub(super) PhantomData<K>);

impl<K: Tables> Shape for Fixed<K> {
    type Words = K::Words;
    const ROOT_LANE: usize = 0;
    const IS_INLINED: bool = K::STATES.len() <= 40;

    #[inline(always)]
    fn parent(&self, state: usize) -> usize {
        K::STATES[state].parent
    }

    #[inline(always)]
    fn end(&self, state: usize) -> usize {
        K::STATES[state].end
    }

    #[inline(always)]
    fn kind(&self, state: usize) -> Kind {
        K::STATES[state].kind
    }

    #[inline(always)]
    fn words(&self, state: usize) -> &Words {
        &K::STATES[state].words
    }

    #[inline(always)]
    fn gate(&self, region: usize) -> Option<usize> {
        K::STATES[region].gate
    }

    #[inline(always)]
    fn is_busy(&self, state: usize) -> bool {
        self.has_action(state) || !self.timed(state).is_empty()
    }

    #[inline(always)]
    fn has_action(&self, state: usize) -> bool {
        K::STATES[state].has_action
    }

    #[inline(always)]
    fn timed(&self, state: usize) -> &[(u64, usize)] {
        K::STATES[state].timed
    }

    #[inline(always)]
    fn done_event(&self, state: usize) -> usize {
        K::STATES[state].done_event
    }

    #[inline(always)]
    fn key(&self, state: usize) -> u64 {
        mix(state as u64)
    }

    #[inline(always)]
    fn route(&self, edge: usize) -> Route<'_> {
        K::ROUTES[edge]
    }

    #[inline(always)]
    fn stack(&self) -> Entries {
        K::STACK
    }

    #[inline(always)]
    fn queue(&self) -> Entries {
        K::QUEUE
    }

    #[inline(always)]
    fn has_gates(&self) -> bool {
        K::HAS_GATES
    }

    #[inline(always)]
    fn has_joins(&self) -> bool {
        K::HAS_JOINS
    }

    #[inline(always)]
    fn can_raise(&self) -> bool {
        K::EVENTS.len() > 1 || K::HAS_WILDCARD
    }

    #[inline(always)]
    fn can_finish(&self) -> bool {
        K::CAN_FINISH
    }

    #[inline(always)]
    fn is_heard(&self, event: usize) -> bool {
        event != ANY || K::HAS_WILDCARD
    }
}
