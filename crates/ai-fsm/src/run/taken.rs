//! The transitions that a tick has taken: to stop rings, and to keep to the limit.

use super::{List, Program};

pub(super) struct Taken {
    /// The transitions, and a digest of the configuration that each started from.
    edges: List<u16>,
    origins: List<u64>,
    /// How many of them came before the last event or the last use of time. Those form no ring.
    before_progress: usize,
    /// How many came before the last change to a variable that a polled guard reads.
    before_change: usize,
    /// Whether there has been such a change since.
    pub has_changed: bool,
    /// A digest of the states entered and left so far. Equal digests are equal configurations.
    pub changes: u64,
    /// The limit on transitions has been reached, so nothing more moves or works.
    pub is_exhausted: bool,
    /// The domains whose states do nothing more in this tick, after a ring or a `next_tick`.
    resting: List<u16>,
}

impl Taken {
    #[inline(always)]
    pub fn new() -> Self {
        let (edges, origins, resting) = (List::new(), List::new(), List::new());
        Self {
            edges,
            origins,
            before_progress: 0,
            before_change: 0,
            has_changed: false,
            changes: 0,
            is_exhausted: false,
            resting,
        }
    }

    #[inline]
    pub fn has_room_for(&self, count: usize) -> bool {
        !self.is_exhausted && count <= self.edges.remaining_capacity()
    }

    #[inline]
    pub fn add(&mut self, edge: usize, origin: u64) {
        self.edges.push(edge as u16);
        self.origins.push(origin);
    }

    /// Whether `edge` has been taken. If it `reads_variables`, a change to those makes that not count.
    pub fn contains(&self, edge: usize, reads_variables: bool) -> bool {
        self.edges[if reads_variables { self.before_change } else { 0 }..].contains(&(edge as u16))
    }

    /// Whether the last transitions have changed a variable that a polled guard reads.
    pub fn note_change(&mut self) -> bool {
        if self.has_changed {
            self.before_change = self.edges.len();
        }
        core::mem::take(&mut self.has_changed)
    }

    /// If an event or the passing of time led to the last transitions, no ring goes through them.
    #[inline]
    pub fn note_progress(&mut self, is_progress: bool) {
        if is_progress {
            self.before_progress = self.edges.len();
        }
    }

    /// The transitions since the chart last had the configuration `now`, if it had.
    #[inline]
    pub fn ring(&self, now: u64) -> Option<&[u16]> {
        let start = self.origins[self.before_progress..].iter().position(|&own| own == now)?;
        Some(&self.edges[self.before_progress + start..])
    }

    pub fn rest(&mut self, program: &Program, domain: usize) {
        if !self.is_resting(program, domain) {
            self.resting.push(domain as u16);
        }
    }

    /// The states inside `domain` have been entered anew, so they rest no longer.
    #[inline]
    pub fn wake(&mut self, program: &Program, domain: usize) {
        if !self.resting.is_empty() {
            self.resting.retain(|&mut inner| !program.contains(domain, inner.into()));
        }
    }

    /// Whether the states inside `state` rest.
    #[inline]
    pub fn is_resting(&self, program: &Program, state: usize) -> bool {
        self.resting.iter().any(|&domain| program.contains(domain.into(), state))
    }
}
