//! One tick of one agent. Read this file first.
//!
//! A tick takes the transitions whose guards hold, delivers queued events, and then lets the
//! active states work. `calm` has that order, and the short cuts that most ticks take. `select`
//! finds transitions and `step` takes them, as the SCXML algorithm does; `work` runs actions and
//! timers.

mod calm;
mod nobody;
mod queue;
mod select;
mod stack;
mod step;
mod work;

use ai_core::{Agent, Cause, Note, Observer, Refusal, Site, limits::STEPS_PER_TICK};
use arrayvec::ArrayVec;

use crate::program::{Program, ROOT, pack, unpack};

pub(crate) use nobody::Nobody;
pub(crate) use step::Aim;

/// Scratch lists live on the call stack. None can outgrow the limit on transitions.
type List<T> = ArrayVec<T, STEPS_PER_TICK>;

/// A transition about to be taken. Its number and its domain take 16 bits each, since small lists
/// keep a tick's stack frame small.
#[derive(Clone, Copy)]
pub(crate) struct Choice(u32);

const _: () = assert!(ai_core::limits::NODES < u16::MAX as usize);

impl Choice {
    #[inline]
    pub fn new(edge: usize, domain: Option<usize>) -> Self {
        Self(edge as u32 | domain.map_or(0, pack) << 16)
    }

    #[inline]
    fn edge(self) -> usize {
        (self.0 & 0xFFFF) as usize
    }

    /// That of a pop depends on the stack.
    #[inline]
    fn domain(self) -> Option<usize> {
        unpack(self.0 >> 16)
    }
}

pub(crate) struct Run<'a, G: Agent, O> {
    pub program: &'a Program<G::Condition, G::Action>,
    pub words: &'a mut [u32],
    agent: &'a mut G,
    observer: &'a mut O,
    /// Nanoseconds in this tick, and what the next action may use of them.
    dt: u64,
    pub left: u64,

    /// The transitions taken in this tick, and the configuration that each started from.
    taken: List<u16>,
    taken_from: List<u64>,
    /// How many of those came before the last event or the last use of time. They form no ring.
    settled: usize,
    /// A digest of the states entered and left in this tick. Equal digests are equal configurations.
    changes: u64,
    /// The limit on transitions has been reached.
    exhausted: bool,
    /// Domains whose states do nothing more in this tick.
    resting: List<u16>,
    raised: List<u32>,

    /// The state at work, and the widest domain round it that transitions have since re-entered.
    working: usize,
    cut: Option<usize>,
}

impl<'a, G: Agent, O: Observer<G::Condition, G::Action>> Run<'a, G, O> {
    #[inline(always)]
    pub fn new(
        program: &'a Program<G::Condition, G::Action>,
        words: &'a mut [u32],
        agent: &'a mut G,
        observer: &'a mut O,
        dt: u64,
    ) -> Self {
        Self {
            program,
            words,
            agent,
            observer,
            dt,
            left: dt,
            taken: List::new(),
            taken_from: List::new(),
            settled: 0,
            changes: 0,
            exhausted: false,
            resting: List::new(),
            raised: List::new(),
            working: ROOT,
            cut: None,
        }
    }

    /// Enters the initial states, unless that has been done. Says whether it did.
    #[inline]
    pub fn start(&mut self) -> bool {
        let is_new = self.program.outermost_tip(self.words).is_none();
        if is_new {
            self.enter(ROOT, Aim::DEFAULT);
        }
        is_new
    }

    /// Takes polled transitions, and then raised events, until neither is left.
    #[inline(always)]
    pub fn settle(&mut self) {
        loop {
            if self.take_all(None) {
                continue;
            }
            if self.raised.is_empty() {
                return;
            }
            let event = self.raised.remove(0);
            self.take_event(event as usize);
        }
    }

    /// Handles an event from outside, and all that follows from it.
    pub fn handle(&mut self, event: usize) {
        self.take_event(event);
        self.settle();
    }

    #[inline(never)]
    fn take_event(&mut self, event: usize) {
        self.take_all(Some(event));
    }

    /// Takes the transitions on `event`, or the polled ones. Says whether there were any.
    #[inline(always)]
    fn take_all(&mut self, event: Option<usize>) -> bool {
        let mut choices = List::new();
        self.select(event, &mut choices);
        let program = self.program;
        let cause = event.map_or(Cause::Guard, |event| Cause::Event(program.events.name(event)));
        !choices.is_empty() && self.take_several(&choices, cause, event.is_some())
    }

    /// Keeps [`take`](Self::take) out of the usual tick, which takes nothing.
    #[inline(never)]
    fn take_several(&mut self, choices: &[Choice], cause: Cause<'_>, is_progress: bool) -> bool {
        self.take(choices, cause, is_progress)
    }

    /// Takes `choices` together, unless the tick has had too many. `is_progress` says that an
    /// event or the passing of time led to them, so that they close no ring.
    #[inline(always)]
    fn take(&mut self, choices: &[Choice], cause: Cause<'_>, is_progress: bool) -> bool {
        if self.exhausted || choices.len() > self.taken.remaining_capacity() {
            self.give_up(choices[0].edge());
            return false;
        }
        let from = self.configuration();
        for choice in choices {
            self.observer.note(Note::Took { edge: choice.edge(), cause });
            self.taken.push(choice.edge() as u16);
            self.taken_from.push(from);
        }
        self.step(choices);
        if is_progress {
            self.settled = self.taken.len();
        }
        let mut has_moved = false;
        for choice in choices {
            let Some(domain) = choice.domain() else { continue };
            let program = self.program;
            if !self.resting.is_empty() {
                self.resting.retain(|&mut inner| !program.contains(domain, inner as usize));
            }
            if program.edges[choice.edge()].marks.next_tick {
                self.rest(domain);
            } else {
                has_moved = true;
            }
            if program.contains(domain, self.working) {
                self.cut = Some(self.cut.map_or(domain, |cut| cut.min(domain)));
            }
        }
        let now = self.configuration();
        if has_moved
            && let Some(start) =
                self.taken_from[self.settled..].iter().position(|&from| from == now)
        {
            self.stop_ring(self.settled + start);
        }
        true
    }

    /// The chart is back where it was before transition `start`, so the states that went round rest.
    #[cold]
    fn stop_ring(&mut self, start: usize) {
        let edges: List<usize> = self.taken[start..].iter().map(|&edge| edge.into()).collect();
        self.observer.note(Note::Ring { edges: &edges });
        for edge in edges {
            // A pop has no domain here, but its push is in the ring too.
            if let Some(domain) = self.program.edges[edge].domain {
                self.rest(domain);
            }
        }
    }

    fn rest(&mut self, domain: usize) {
        if !self.is_resting(domain) {
            self.resting.push(domain as u16);
        }
    }

    /// Whether the states inside `state` rest.
    #[inline]
    fn is_resting(&self, state: usize) -> bool {
        self.resting.iter().any(|&domain| self.program.contains(domain as usize, state))
    }

    #[inline(always)]
    fn configuration(&self) -> u64 {
        self.changes.wrapping_add(self.program.stack.len(self.words) as u64)
    }

    fn give_up(&mut self, edge: usize) {
        if !self.exhausted {
            self.refuse(Site::Edge(edge), Refusal::TooManySteps);
        }
        self.exhausted = true;
    }

    fn refuse(&mut self, site: Site, why: Refusal) {
        self.observer.note(Note::Refused { site, why });
    }
}
