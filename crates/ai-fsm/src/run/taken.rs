//! The transitions that a tick has taken: to stop rings, to keep to the limit, and to follow them up.

use core::ops::Range;

use ai_core::limits::STEPS_PER_TICK;

use super::{Choice, List, Shape, joins::Moves};

/// Of an entry of [`Taken::since_progress`].
const EDGE_BITS: u32 = 16;

pub struct Taken {
    count: u32,
    /// Those since the last event or the last use of time, which alone can form a ring. Each is its
    /// number, below a digest of the configuration that it started from.
    since_progress: List<u64>,
    /// Those that have no target, and how many of them came before the last change to a variable that
    /// a polled guard reads.
    targetless: List<u16>,
    before_change: u16,
    /// Whether there has been such a change since.
    pub has_changed: bool,
    /// A digest of the states entered and left so far. Equal digests are equal configurations.
    pub changes: u64,
    /// The domains whose states do nothing more in this tick, after a ring or a `next_tick`.
    resting: List<u16>,
    /// A bit for each lane in which something may rest, by its number modulo 64. All are set at the limit.
    held_lanes: u64,
    pub(crate) moves: Moves,
    /// The events that they have raised, and that are still to be handled.
    pub(super) raised: List<u32>,
}

impl Taken {
    #[inline(always)]
    pub fn new() -> Self {
        let (since_progress, targetless, resting) = (List::new(), List::new(), List::new());
        Self {
            count: 0,
            since_progress,
            targetless,
            before_change: 0,
            has_changed: false,
            changes: 0,
            resting,
            held_lanes: 0,
            moves: Moves::new(),
            raised: List::new(),
        }
    }

    #[inline(always)]
    pub fn has_room_for(&self, count: usize) -> bool {
        self.count as usize + count <= STEPS_PER_TICK
    }

    /// Whether a transition has been refused for the limit, so that nothing more moves or works.
    #[inline(always)]
    pub fn is_exhausted(&self) -> bool {
        self.count as usize > STEPS_PER_TICK
    }

    #[inline]
    pub fn exhaust(&mut self) {
        (self.count, self.held_lanes) = (STEPS_PER_TICK as u32 + 1, u64::MAX);
    }

    /// A quick test, which is false if nothing in `lanes` rests and the tick is within its limit.
    #[inline(always)]
    pub fn may_hold_back(&self, lanes: Range<usize>) -> bool {
        self.held_lanes & bits_of(lanes) != 0
    }

    /// `origin` is the configuration that it starts from, unless it is known to be progress.
    #[inline(always)]
    pub fn add(&mut self, choice: Choice, origin: Option<u64>) {
        self.count += 1;
        if let Some(origin) = origin {
            self.since_progress.push(origin << EDGE_BITS | choice.edge() as u64);
        }
        if choice.domain().is_none() {
            self.targetless.push(choice.edge() as u16);
        }
    }

    /// Whether the targetless `edge` has been taken. If it `reads_variables`, a change to those makes
    /// that not count.
    pub fn contains(&self, edge: usize, reads_variables: bool) -> bool {
        self.targetless[if reads_variables { self.before_change.into() } else { 0 }..]
            .contains(&(edge as u16))
    }

    /// Whether the last transitions have changed a variable that a polled guard reads.
    pub fn note_change(&mut self) -> bool {
        if self.has_changed {
            self.before_change = self.targetless.len() as u16;
        }
        core::mem::take(&mut self.has_changed)
    }

    /// If an event or the passing of time led to the last transitions, no ring goes through them.
    #[inline(always)]
    pub fn note_progress(&mut self, is_progress: bool) {
        if is_progress {
            self.since_progress.clear();
        }
    }

    /// The transitions since the chart last had the configuration `now`, if it had.
    #[inline(always)]
    pub fn ring(&self, now: u64) -> Option<impl Iterator<Item = usize>> {
        let start = self
            .since_progress
            .iter()
            .position(|&own| (own ^ now << EDGE_BITS) >> EDGE_BITS == 0)?;
        Some(self.since_progress[start..].iter().map(|&own| usize::from(own as u16)))
    }

    #[inline(always)]
    pub fn rest(&mut self, program: &impl Shape, domain: usize) {
        if !self.is_resting(program, domain) {
            self.resting.push(domain as u16);
            let has_regions = program.lanes().len() > 1;
            self.held_lanes |=
                if has_regions { bits_of(program.lanes_of(domain)) } else { u64::MAX };
        }
    }

    /// The states inside `domain` have been entered anew. They rest only if they wait for the `next_tick`.
    #[inline(always)]
    pub fn note_entry(&mut self, program: &impl Shape, domain: usize, next_tick: bool) {
        if self.any_rests() {
            self.wake_some(domain..program.end(domain));
        }
        if next_tick {
            self.rest(program, domain);
        }
    }

    #[inline(never)]
    fn wake_some(&mut self, states: Range<usize>) {
        self.resting.retain(|&mut inner| !states.contains(&inner.into()));
    }

    #[inline(always)]
    pub fn any_rests(&self) -> bool {
        !self.resting.is_empty()
    }

    /// Whether the states inside `state` rest.
    #[inline(always)]
    pub fn is_resting(&self, program: &impl Shape, state: usize) -> bool {
        self.resting.iter().any(|&domain| program.contains(domain.into(), state))
    }
}

#[inline(always)]
fn bits_of(lanes: Range<usize>) -> u64 {
    (u64::MAX >> (64 - lanes.len().clamp(1, 64))).rotate_left(lanes.start as u32)
}
