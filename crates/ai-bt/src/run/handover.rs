//! Reading an agent's place out of its run state, and putting it there from another brain's.

use alloc::{borrow::Cow, format, vec::Vec};
use core::cmp::Reverse;

use ai_core::{
    Phase, Place,
    engine::{self, Carried, Clock, SameAction, nanos, set_wide, show_time, wide},
};

use super::Program;
use crate::{
    model::{Kind, Reactive},
    nodes::spec::{Flow, Memory},
};

impl Program {
    /// The tip of each lane that is under way, outermost first, with the number of interrupts
    /// that suspend it.
    pub fn tips(&self, words: &[u32]) -> Vec<(usize, usize)> {
        let mut tips = Vec::new();
        let mut lanes = alloc::vec![(0, 0)];
        while let Some((top, depth)) = lanes.pop() {
            let Some(tip) = self.tip(words, top) else { continue };
            tips.push((tip, depth));
            if self.ops[tip].flow == Flow::Fork {
                let interrupted = matches!(self.ops[tip].kind, Kind::Reactive(Reactive::Interrupt))
                    && self.tip(words, tip + 1).is_some();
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
                && self.ops[tip].action().is_some()
                && !self.clock(words, tip).is_running();
            active.push((tip, if is_due { Phase::Due } else { phase }));
            active.extend(self.path(tip, self.ops[tip].top).skip(1).map(|node| (node, phase)));
        }
        active.sort_unstable_by_key(|&(node, _)| node);
        active
    }

    pub fn carried(&self, words: &[u32]) -> Carried<usize> {
        let clean_up = |(node, _): (usize, Phase)| Some((node, self.ops[node].clean_up?));
        let mut pending: Vec<_> = self.active(words).into_iter().filter_map(clean_up).collect();
        // As a halt has them: children in order, each before its parent.
        pending.sort_by_key(|&(node, _)| (self.ops[node].end, Reverse(node)));
        Carried {
            clean_ups: pending.into_iter().map(|(_, action)| action).collect(),
            events: Vec::new(),
            random: self.random.map(|slot| wide(words, slot)),
        }
    }

    /// What `node` goes by in a handover. A timer with no name has only its length to be known by.
    fn label(&self, node: usize) -> Cow<'_, str> {
        let op = &self.ops[node];
        if op.memory != Memory::Timer || !op.name.is_empty() {
            return op.name.as_str().into();
        }
        let word = if op.flow == Flow::Fork { "timeout" } else { "wait" };
        format!("{word} {}", show_time(op.time)).into()
    }

    pub fn places(&self, words: &[u32], same: SameAction<'_>) -> Vec<Place<usize>> {
        let place = |(tip, depth): (usize, usize)| {
            let node = self.next_due(words, tip)?;
            let (action, label) = (self.ops[node].action(), &self.label(node));
            let nth = self.candidates(action, label, same).take_while(|&(at, _)| at < node).count();
            let clock = if node == tip { self.clock(words, tip) } else { Clock::STOPPED };
            Some(engine::place(action, label, nth, depth, clock))
        };
        self.tips(words).into_iter().filter_map(place).collect()
    }

    /// The action or timer at `node`, or the one that it must start with if it is between rounds.
    fn next_due(&self, words: &[u32], node: usize) -> Option<usize> {
        let op = &self.ops[node];
        let skip = match op.flow {
            _ if op.needs_clock() => return Some(node),
            _ if op.memory == Memory::Child => words[op.slot] as usize,
            Flow::Repeats | Flow::Chain(_) | Flow::Starts | Flow::Through => 0,
            Flow::Asked | Flow::Fork | Flow::Chooses => return None,
        };
        self.next_due(words, self.first_child(node)? + skip)
    }

    /// The leaves that hold `action` or, without one, the timers called `label`.
    fn candidates<'a>(
        &'a self,
        action: Option<usize>,
        label: &'a str,
        same: SameAction<'a>,
    ) -> impl Iterator<Item = (usize, &'a str)> + Clone {
        let named = self.ops.iter().map(|op| op.name.as_str()).enumerate();
        named.filter(move |&(node, _)| match action {
            Some(action) => self.ops[node].action().is_some_and(|own| same(own, action)),
            None => self.ops[node].memory == Memory::Timer && self.label(node) == label,
        })
    }

    /// Puts every action of `places` in `words`, or says that it cannot. Timers that fit come too.
    pub fn put_all(
        &self,
        words: &mut [u32],
        places: &[Place<usize>],
        same: SameAction<'_>,
    ) -> bool {
        let mut put = |place: &Place<usize>| {
            let candidates = self.candidates(place.action, &place.label, same);
            let started = place.phase == Phase::Running
                || (place.action.is_none() && place.phase == Phase::Suspended);
            let clock = if started { Clock::running(nanos(place.age)) } else { Clock::STOPPED };
            engine::best_match(place, candidates).is_some_and(|node| self.put(words, node, clock))
        };
        let fits = places.iter().filter(|place| place.action.is_some()).all(&mut put);
        places.iter().filter(|place| place.action.is_none()).for_each(|place| _ = put(place));
        fits
    }

    /// Makes `node` and the forks above it tips, unless a lane is already somewhere else.
    fn put(&self, words: &mut [u32], node: usize, clock: Clock) -> bool {
        let is_tip = |at: usize| at == node || self.ops[at].flow == Flow::Fork;
        let clashes = |at: usize| match self.tip(words, at) {
            Some(tip) => tip != at || (at == node && self.ops[at].memory != Memory::Timer),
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
            if at == node || (op.memory == Memory::Timer && self.clock(words, at).0 < clock.0) {
                set_wide(words, op.lane + 1, clock.0);
            }
            match op.memory {
                Memory::Child => words[op.slot] = (child - at - 1) as u32,
                Memory::Tried { .. } => {
                    self.mark_tried(
                        words,
                        at,
                        self.children(at).take_while(|&own| own < child).count(),
                    );
                }
                Memory::Nothing
                | Memory::Timer
                | Memory::Count
                | Memory::Result
                | Memory::Countdown => {}
            }
            child = at;
        }
        true
    }
}
