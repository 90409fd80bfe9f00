//! Reading an agent's place out of its run state, and putting it there from another brain's.

use alloc::{borrow::Cow, format, vec::Vec};
use core::cmp::Reverse;

use ai_core::{
    Phase, Place,
    engine::{
        Candidate, Carried, Clock, Rules, SameAction, Whereabouts, nanos, set_wide, show_time, wide,
    },
};

use super::{PENDING, Program};
use crate::{
    model::{Kind, LeafNode, Reactive},
    nodes::spec::{Flow, Memory},
};

impl Program {
    /// The tip of each lane that is under way, outermost first, with the number of interrupts
    /// that suspend it.
    pub fn tips(&self, words: &[u32]) -> Vec<(usize, usize)> {
        let mut tips = Vec::new();
        let pending = self.pending(words).map(|node| (self.clean_up_of(node), 0));
        let mut lanes: Vec<_> = pending.chain([(0, 0)]).collect();
        while let Some((top, depth)) = lanes.pop() {
            let Some(tip) = self.tip(words, top) else { continue };
            tips.push((tip, depth));
            if self.ops[tip].flow == Flow::Fork {
                let interrupted = self.is_interrupted(words, tip);
                let from = lanes.len();
                let under = |child| depth + usize::from(interrupted && child != tip + 1);
                let own = if self.is_pending(words, tip) { 1 } else { usize::MAX };
                lanes.extend(self.children(tip).take(own).map(|child| (child, under(child))));
                lanes[from..].reverse();
            }
        }
        tips
    }

    /// Whether the active `node` is an interrupt whose handler is under way.
    pub fn is_interrupted(&self, words: &[u32], node: usize) -> bool {
        matches!(self.ops[node].kind, Kind::Reactive(Reactive::Interrupt))
            && self.tip(words, node + 1).is_some()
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

    /// The nodes that the agent is in, as a halt would end them: children in order, each before
    /// its parent.
    pub fn innermost_first(&self, words: &[u32]) -> Vec<usize> {
        let mut nodes: Vec<_> = self.active(words).into_iter().map(|(node, _)| node).collect();
        nodes.sort_by_key(|&node| (self.ops[node].end, Reverse(node)));
        nodes
    }

    /// Whether the agent is in `node`. Lanes share words, so its own lane alone cannot tell.
    pub fn is_active(&self, words: &[u32], node: usize) -> bool {
        let mut forks = self
            .path(node, self.root_of(words, node))
            .skip(1)
            .filter(|&at| self.ops[at].flow == Flow::Fork);
        forks.all(|fork| self.tip(words, fork) == Some(fork))
            && self.tip(words, node).is_some_and(|tip| self.contains(node, tip))
    }

    /// The root, or the pending clean-up that `node` lies in, which runs without its ancestors.
    fn root_of(&self, words: &[u32], node: usize) -> usize {
        let mut clean_ups = self.pending(words).map(|own| self.clean_up_of(own));
        clean_ups.find(|&own| self.contains(own, node)).unwrap_or(0)
    }

    pub fn carried(&self, words: &[u32]) -> Carried<usize> {
        let pending = self.innermost_first(words).into_iter();
        Carried {
            clean_ups: pending.filter_map(|node| self.ops[node].clean_up).collect(),
            events: Vec::new(),
            random: self.layout.random.map(|slot| wide(words, slot)),
        }
    }

    /// The clean-ups that are pending, and the actions of all `perform` nodes.
    pub fn to_perform(&self, words: &[u32]) -> Vec<usize> {
        let performed = self.ops.iter().filter_map(|op| {
            if let Kind::Leaf(LeafNode::Perform(own)) = &op.kind { Some(own.index) } else { None }
        });
        self.carried(words).clean_ups.into_iter().chain(performed).collect()
    }

    /// What `node` goes by in a handover. A timer with no name has only its length to be known by.
    fn label(&self, node: usize) -> Cow<'_, str> {
        let op = &self.ops[node];
        if op.memory != Memory::Timer || !op.name.is_empty() {
            return op.name.as_str().into();
        }
        let word = match op.kind {
            Kind::Reactive(_) => "timeout",
            Kind::Upkeep(_) => "service",
            _ => "wait",
        };
        let time = if op.settings.is_empty() { show_time(op.time) } else { self.spec(node).detail };
        format!("{word} {time}").into()
    }

    pub fn whereabouts(&self, words: &[u32]) -> Vec<Whereabouts> {
        let place = |(tip, depth): (usize, usize)| {
            let node = self.next_due(words, tip)?;
            let (action, label) = (self.ops[node].action(), self.label(node).into());
            let clock = if node == tip { self.clock(words, tip) } else { Clock::STOPPED };
            // An interrupt that has not had its first tick has halted nothing yet.
            let runs = action.is_some() && clock.is_running() && self.rules != Rules::First;
            Some(Whereabouts {
                part: node,
                action,
                label,
                depth: if runs { 0 } else { depth },
                clock,
            })
        };
        self.tips(words).into_iter().filter_map(place).collect()
    }

    /// The action or timer at `node`, or the one that it must start with if it is between rounds.
    fn next_due(&self, words: &[u32], node: usize) -> Option<usize> {
        let op = &self.ops[node];
        let skip = match op.flow {
            _ if op.needs_clock() => return Some(node),
            _ if matches!(op.memory, Memory::Child | Memory::Next) => words[op.slot] as usize,
            Flow::Repeats | Flow::Chain(_) | Flow::Starts | Flow::Through => 0,
            Flow::Asked | Flow::Fork | Flow::Chooses => return None,
        };
        self.next_due(words, self.first_child(node)? + skip)
    }

    /// The leaves that hold an `action` or, without one, the timers called `label`.
    pub fn candidates(&self, action: Option<SameAction<'_>>, label: &str) -> Vec<Candidate<'_>> {
        let fits = |&node: &usize| match action {
            Some(same) => self.ops[node].action().is_some_and(same),
            None => self.ops[node].memory == Memory::Timer && self.label(node) == label,
        };
        let candidate = |part: usize| {
            let names = self.path(part, 0).skip(1).map(|at| self.ops[at].name.as_str());
            let within = names.filter(|name| !name.is_empty()).collect();
            Candidate { part, name: &self.ops[part].name, within }
        };
        (0..self.ops.len()).filter(fits).map(candidate).collect()
    }

    /// Puts every action that was `found` in `words`, or says that it cannot. Timers that fit come too.
    pub fn put_all(&self, words: &mut [u32], found: &[(usize, Place<()>)]) -> bool {
        let mut put = |&(node, ref place): &(usize, Place<()>)| {
            let started = place.phase == Phase::Running
                || (place.action.is_none() && place.phase == Phase::Suspended);
            let clock = if started { Clock::running(nanos(place.age)) } else { Clock::STOPPED };
            let fits = self.put(words, node) || self.put_pending(words, node);
            if fits {
                self.set_clocks(words, node, clock);
            }
            fits
        };
        let all_fit = found.iter().filter(|own| own.1.action.is_some()).all(&mut put);
        found.iter().filter(|own| own.1.action.is_none()).for_each(|own| _ = put(own));
        all_fit
    }

    /// Puts `node` in a clean-up that runs beside the rest of the tree, if it lies in one.
    pub fn put_pending(&self, words: &mut [u32], node: usize) -> bool {
        let cleans_up = |&at: &usize| {
            self.ops[at].memory == Memory::CleanUp && self.contains(self.clean_up_of(at), node)
        };
        let Some(owner) = self.path(node, 0).find(cleans_up) else { return false };
        if self.is_active(words, owner) || self.is_pending(words, owner) {
            return false;
        }
        words[self.ops[owner].slot] = PENDING;
        self.put(words, node)
    }

    /// A timeout that has no place of its own is as old as the oldest action below it.
    fn set_clocks(&self, words: &mut [u32], node: usize, clock: Clock) {
        for at in self.path(node, 0) {
            let op = &self.ops[at];
            if at == node || (op.memory == Memory::Timer && self.clock(words, at).0 < clock.0) {
                set_wide(words, op.lane + 1, clock.0);
            }
        }
    }

    /// Makes `node` and the forks above it tips, unless a lane is already somewhere else, or `node`
    /// is an action that is taken. A composite that is a tip starts again in the next tick.
    pub fn put(&self, words: &mut [u32], node: usize) -> bool {
        let is_tip = |at: usize| at == node || self.ops[at].flow == Flow::Fork;
        let clashes = |at: usize| {
            self.tip(words, at).is_some_and(|tip| tip != at || self.ops[at].action().is_some())
        };
        let root = self.root_of(words, node);
        if self.path(node, root).filter(|&at| is_tip(at)).any(clashes) {
            return false;
        }
        self.path(node, root).filter(|&at| is_tip(at)).for_each(|at| self.set_tip(words, at));
        for (child, at) in self.path(node, root).zip(self.path(node, root).skip(1)) {
            match self.ops[at].memory {
                Memory::Child | Memory::Next => words[self.ops[at].slot] = (child - at - 1) as u32,
                // A reactive utility node marks only the children that have failed.
                Memory::Tried { .. } if self.ops[at].flow == Flow::Fork => {}
                Memory::Tried { .. } => self.mark_tried(words, at, child),
                Memory::Nothing
                | Memory::Timer
                | Memory::Count
                | Memory::Result
                | Memory::Countdown
                | Memory::CleanUp => {}
            }
        }
        true
    }
}
