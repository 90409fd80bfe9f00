//! Reading an agent's place out of its run state, and seating it from another brain's.

use alloc::{borrow::Cow, format, vec::Vec};
use core::cmp::Reverse;

use ai_core::{
    Phase, Place,
    engine::{self, Clock, Luggage, nanos, set_wide, show_time, wide},
};

use crate::{
    kind::{Fork, Kind},
    program::Program,
};

impl<C, A> Program<C, A> {
    /// The tip of each lane that is under way, outermost first, with the number of interrupts
    /// that suspend it.
    pub fn tips(&self, words: &[u32]) -> Vec<(usize, usize)> {
        let mut tips = Vec::new();
        let mut lanes = alloc::vec![(0, 0)];
        while let Some((top, depth)) = lanes.pop() {
            let Some(tip) = self.tip(words, top) else { continue };
            tips.push((tip, depth));
            if let Kind::Fork(fork) = self.ops[tip].kind {
                let interrupted = fork == Fork::Interrupt && self.tip(words, tip + 1).is_some();
                let from = lanes.len();
                let under = |child| depth + usize::from(interrupted && child != tip + 1);
                lanes.extend(self.children(tip).map(|child| (child, under(child))));
                lanes[from..].reverse();
            }
        }
        tips
    }

    pub fn active(&self, words: &[u32]) -> Vec<(usize, Phase)> {
        let mut active = Vec::new();
        for (tip, depth) in self.tips(words) {
            let phase = if depth > 0 { Phase::Suspended } else { Phase::Running };
            let is_due = depth == 0
                && matches!(self.ops[tip].kind, Kind::Action(_))
                && !self.clock(words, tip).is_running();
            active.push((tip, if is_due { Phase::Due } else { phase }));
            active.extend(self.path(tip, self.ops[tip].top).skip(1).map(|node| (node, phase)));
        }
        active.sort_unstable_by_key(|&(node, _)| node);
        active
    }

    pub fn luggage(&self, words: &[u32]) -> Luggage<A>
    where
        A: Clone,
    {
        let clean_up = |(node, _): (usize, Phase)| match &self.ops[node].kind {
            Kind::Finally(action) => Some((node, action)),
            _ => None,
        };
        let mut pending: Vec<_> = self.active(words).into_iter().filter_map(clean_up).collect();
        // As a halt has them: children in order, each before its parent.
        pending.sort_by_key(|&(node, _)| (self.ops[node].end, Reverse(node)));
        Luggage {
            clean_ups: pending.into_iter().map(|(_, action)| action.clone()).collect(),
            events: Vec::new(),
            random: self.random.map(|slot| wide(words, slot)),
        }
    }

    /// What `node` goes by in a handover. A timer with no name has only its length to be known by.
    fn label(&self, node: usize) -> Cow<'_, str> {
        match (&self.ops[node].kind, self.names[node].as_str()) {
            (Kind::Wait(time), "") => format!("wait {}", show_time(*time)).into(),
            (Kind::Fork(Fork::Timeout(time)), "") => format!("timeout {}", show_time(*time)).into(),
            (_, name) => name.into(),
        }
    }

    fn clock(&self, words: &[u32], node: usize) -> Clock {
        Clock(wide(words, self.ops[node].lane + 1))
    }
}

impl<C, A: PartialEq> Program<C, A> {
    pub fn places(&self, words: &[u32]) -> Vec<Place<A>>
    where
        A: Clone,
    {
        let place = |(tip, depth): (usize, usize)| {
            let node = self.next_due(words, tip)?;
            let action = match &self.ops[node].kind {
                Kind::Action(action) => Some(action),
                _ => None,
            };
            let label = &self.label(node);
            let nth = self.candidates(action, label).take_while(|&(at, _)| at < node).count();
            let clock = if node == tip { self.clock(words, tip) } else { Clock::STOPPED };
            Some(engine::place(action.cloned(), label, nth, depth, clock))
        };
        self.tips(words).into_iter().filter_map(place).collect()
    }

    /// The action or timer at `node`, or the one that it must start with if it is between rounds.
    fn next_due(&self, words: &[u32], node: usize) -> Option<usize> {
        let op = &self.ops[node];
        let skip = match op.kind {
            _ if op.kind.needs_clock() => return Some(node),
            Kind::MemorySequence => words[op.slot] as usize,
            Kind::Loop { times: Some(0), .. } => return None,
            Kind::Loop { .. } | Kind::Chain { .. } | Kind::Map { .. } | Kind::Subtree => 0,
            _ => return None,
        };
        self.next_due(words, self.first_child(node)? + skip)
    }

    /// The leaves that hold `action` or, without one, the timers called `label`.
    fn candidates<'a>(
        &'a self,
        action: Option<&'a A>,
        label: &'a str,
    ) -> impl Iterator<Item = (usize, &'a str)> + Clone {
        let named = self.names.iter().map(|name| name.as_str()).enumerate();
        named.filter(move |&(node, _)| match (&self.ops[node].kind, action) {
            (Kind::Action(own), Some(action)) => own == action,
            (kind, None) => kind.is_timer() && self.label(node) == label,
            _ => false,
        })
    }

    /// Puts every action of `places` in `words`, or says that it cannot. Timers that fit come too.
    pub fn seat(&self, words: &mut [u32], places: &[Place<A>]) -> bool {
        let mut seat = |place: &Place<A>| {
            let candidates = self.candidates(place.action.as_ref(), &place.label);
            let started = place.phase == Phase::Running
                || (place.action.is_none() && place.phase == Phase::Suspended);
            let clock = if started { Clock::running(nanos(place.age)) } else { Clock::STOPPED };
            engine::best_match(place, candidates).is_some_and(|node| self.put(words, node, clock))
        };
        let fits = places.iter().filter(|place| place.action.is_some()).all(&mut seat);
        places.iter().filter(|place| place.action.is_none()).for_each(|place| _ = seat(place));
        fits
    }

    /// Makes `node` and the forks above it tips, unless a lane is already somewhere else.
    fn put(&self, words: &mut [u32], node: usize, clock: Clock) -> bool {
        let is_tip = |at: usize| at == node || matches!(self.ops[at].kind, Kind::Fork(_));
        let clashes = |at: usize| match self.tip(words, at) {
            Some(tip) => tip != at || (at == node && !self.ops[at].kind.is_timer()),
            None => false,
        };
        if self.path(node, 0).filter(|&at| is_tip(at)).any(clashes) {
            return false;
        }
        let mut child = node;
        for at in self.path(node, 0) {
            let op = &self.ops[at];
            if is_tip(at) {
                self.set_tip(words, at);
            }
            // A timeout that has no place of its own is as old as the oldest action below it.
            if at == node || (op.kind.is_timer() && self.clock(words, at).0 < clock.0) {
                set_wide(words, op.lane + 1, clock.0);
            }
            match op.kind {
                Kind::MemorySequence => words[op.slot] = (child - at - 1) as u32,
                Kind::Pick { .. } => {
                    let index = self.children(at).take_while(|&other| other < child).count();
                    words[op.slot + index / 32] |= 1 << (index % 32);
                }
                _ => {}
            }
            child = at;
        }
        true
    }
}
