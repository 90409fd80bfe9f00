//! Reading an agent's place out of its run state, and putting it there from another brain's.

use alloc::{collections::BTreeSet, string::String, vec::Vec};

use ai_core::{
    Phase, Place,
    engine::{
        Candidate, Carried, Clock, Host, Nobody, SameAction, Whereabouts, nanos, set_wide, wide,
    },
};

use super::{
    Aim, Choice, Mode, Record, Run, Shape, Steps, Taken,
    program::{Program, ROOT},
};
use crate::model::{Effect, Stack};

/// A state that is active or on the stack, under `depth` pushes.
pub(super) struct Held {
    pub state: usize,
    pub depth: usize,
    pub frame: Option<Record>,
}

impl Program {
    pub(super) fn held(&self, words: &[u32]) -> Vec<Held> {
        let active = |state| Held { state, depth: 0, frame: None };
        let mut held: Vec<_> = self.configuration(words).map(active).collect();
        let frames: Vec<_> = (0..self.stack.len(words)).map(|i| self.frame(words, i)).collect();
        for (index, &frame) in frames.iter().enumerate().rev() {
            let depth =
                frames[index..].iter().filter(|f| self.contains(f.owner, frame.owner)).count();
            let inside = self.recorded_states(words, frame);
            held.extend(inside.map(|state| Held { state, depth, frame: Some(frame) }));
        }
        held
    }

    fn action_clock(&self, words: &[u32], held: &Held) -> Option<Clock> {
        let node = &self.nodes[held.state];
        let clock = || if held.depth > 0 { 0 } else { wide(words, node.words.slot) };
        node.action.as_ref().map(|_| Clock(clock()))
    }

    pub fn carried(&self, words: &[u32]) -> Carried<usize> {
        let active: Vec<_> = self.configuration(words).collect();
        let on_exit =
            active.into_iter().rev().flat_map(|state| Effect::actions(&self.nodes[state].on_exit));
        let named = |(event, due)| (self.events.name(event).into(), due);
        Carried {
            clean_ups: on_exit.map(|own| own.index).collect(),
            events: self.queue.queued(words).map(named).collect(),
            random: None,
        }
    }

    /// The exit actions that are pending, and all entry and transition actions.
    pub fn to_perform(&self, words: &[u32]) -> Vec<usize> {
        let on_entry = self.nodes.iter().flat_map(|node| Effect::actions(&node.on_enter));
        let effects =
            on_entry.chain(self.edges.iter().flat_map(|edge| Effect::actions(&edge.effects)));
        let performed = effects.map(|own| own.index);
        self.carried(words).clean_ups.into_iter().chain(performed).collect()
    }

    pub fn active(&self, words: &[u32]) -> Vec<(usize, Phase)> {
        let phase = |held: &Held| match self.action_clock(words, held) {
            _ if held.depth > 0 => Phase::Suspended,
            _ if self.is_gated_off(words, held.state) => Phase::Suspended,
            Some(Clock::STOPPED) => Phase::Due,
            _ => Phase::Running,
        };
        let root = self.is_active(words, ROOT).then_some((ROOT, Phase::Running));
        let held = self.held(words);
        let mut active: Vec<_> =
            root.into_iter().chain(held.iter().map(|h| (h.state, phase(h)))).collect();
        // A state can be active and on the stack at once. The sort is stable, so active wins.
        active.sort_by_key(|&(state, _)| state);
        active.dedup_by_key(|&mut (state, _)| state);
        active
    }

    /// Whether `state` is active or on the stack.
    pub fn is_held(&self, words: &[u32], state: usize) -> bool {
        let mut frames = (0..self.stack.len(words)).map(|index| self.frame(words, index));
        self.is_active(words, state)
            || frames.any(|frame| self.recorded_states(words, frame).any(|own| own == state))
    }

    pub fn whereabouts(&self, words: &[u32]) -> Vec<Whereabouts> {
        let mut places = Vec::new();
        for held in self.held(words) {
            let node = &self.nodes[held.state];
            let place = |action, clock| Whereabouts {
                part: held.state,
                action,
                label: node.name.clone(),
                depth: held.depth,
                clock,
            };
            // An action behind a shut gate is not due. A tree has no place for it until it is.
            let is_gated_off = held.depth == 0 && self.is_gated_off(words, held.state);
            let clock = self.action_clock(words, &held).filter(|_| !is_gated_off);
            if let Some((clock, action)) = clock.zip(node.action.as_ref().map(|own| own.index)) {
                places.push(place(Some(action), clock));
            }
            let timer = node
                .words
                .timer
                .map(|timer| held.frame.map_or(timer, |f| self.saved_timer(f, timer)));
            if timer.is_some() || (clock.is_none() && self.is_atomic(held.state)) {
                let clock = timer.map_or(Clock::STOPPED, |at| Clock(wide(words, at)));
                places.push(place(None, clock));
            }
        }
        places
    }

    /// The states that run an `action` or, without one, the state called `label`.
    pub fn states_for(&self, action: Option<SameAction<'_>>, label: &str) -> Vec<Candidate<'_>> {
        let fits = |&state: &usize| match action {
            Some(same) => self.nodes[state].action.as_ref().is_some_and(|own| same(own.index)),
            None => self.nodes[state].name == label && !self.is_history(state),
        };
        let candidate = |part: usize| {
            let above = self.ancestry(part).skip(1).filter(|&at| at != ROOT);
            let within = above.map(|at| self.nodes[at].name.as_str()).collect();
            Candidate { part, name: &self.nodes[part].name, within }
        };
        (1..self.nodes.len()).filter(fits).map(candidate).collect()
    }

    /// Puts every action that was `found` in `words`, or says that it cannot. Timers that fit come too.
    ///
    /// It walks the chart through the places from the deepest suspended to the running ones, with
    /// an agent that does nothing, and takes a push on the way wherever one leads there.
    pub fn put_all(
        &self,
        words: &mut [u32],
        found: &[(usize, Place<()>)],
        events: &[(String, u64)],
    ) -> bool {
        let mut found: Vec<_> = found.iter().map(|(state, place)| (*state, place)).collect();
        let Some(deepest) = found.iter().map(|(_, place)| place.depth).max() else { return true };
        // Within a depth actions come last, since they matter more than where a timer points.
        found.sort_by_key(|(_, place)| (deepest - place.depth, place.action.is_some()));

        let nobody: &mut dyn Host = &mut Nobody::default();
        let taken = &mut Taken::new();
        let mut run = Run::new(self, words, nobody, taken, 0);
        run.enter(ROOT, Aim::DEFAULT);
        for level in found.chunk_by(|(_, a), (_, b)| a.depth == b.depth) {
            level.iter().for_each(|&(state, place)| run.walk_to(state, place.depth < deepest));
            for &(state, place) in level.iter().rev() {
                if self.is_active(run.words, state) {
                    self.set_timers(run.words, state, place);
                }
            }
        }
        // Entering sent events that the old brain has already had.
        words[self.queue.start..self.queue.at(self.queue.capacity)].fill(0);
        self.requeue(words, events);

        let mut running =
            found.iter().filter(|(_, p)| p.action.is_some() && p.phase == Phase::Running);
        running.all(|&(state, place)| {
            let slot = self.nodes[state].words.slot;
            let fits = self.is_active(words, state)
                && !self.is_gated_off(words, state)
                && !Clock(wide(words, slot)).is_running();
            set_wide(words, slot, Clock::running(nanos(place.age)).0);
            fits
        })
    }

    /// A timer that has no place of its own is as old as the oldest action in its state.
    fn set_timers(&self, words: &mut [u32], state: usize, place: &Place<()>) {
        let clock = Clock::running(nanos(place.age)).0;
        let states = self.ancestry(state).take(if place.action.is_some() { usize::MAX } else { 1 });
        for timer in states.filter_map(|state| self.nodes[state].words.timer) {
            if place.action.is_none()
                || (place.phase == Phase::Running && wide(words, timer) < clock)
            {
                set_wide(words, timer, if place.phase == Phase::Due { 0 } else { clock });
            }
        }
    }

    /// Queues the events that were `waiting`, as far as there is room.
    fn requeue(&self, words: &mut [u32], waiting: &[(String, u64)]) {
        let mut carried = BTreeSet::new();
        for (name, due) in waiting {
            let event = self.events.find(name);
            if self.events.is_heard(event) && self.queue.enqueue(words, event, *due) {
                carried.insert(event);
            }
        }
        for send in self.timers(words) {
            if let Effect::Send(event, delay) = *send
                && !carried.contains(&event)
            {
                self.queue.enqueue(words, event, nanos(delay));
            }
        }
    }

    /// The sends with a delay on entry to the active states. After a handover they start again unless
    /// their events have come along, or a state that waits for its own event would wait for ever.
    pub fn timers(&self, words: &[u32]) -> Vec<&super::program::Code> {
        let effects = self
            .configuration(words)
            .flat_map(|state| Effect::unconditional(&self.nodes[state].on_enter));
        let is_delayed = |own: &&_| match own {
            Effect::Send(_, delay) => !delay.is_zero(),
            _ => matches!(own, Effect::Dispatch(own) if own.delay.is_some()),
        };
        effects.filter(is_delayed).collect()
    }
}

impl<H: Mode + ?Sized> Run<'_, H> {
    /// Makes `state` active. It gets there by a push if something `was_suspended`, or if nothing
    /// else leads there, so that the pop has somewhere to return to.
    fn walk_to(&mut self, state: usize, was_suspended: bool) {
        let program = self.program;
        let arrives = |edge: &usize| {
            let targets = &program.edges[*edge].targets;
            targets.iter().any(|&t| program.contains(t, state) && !program.is_active(self.words, t))
        };
        let is_push = |edge: &usize| program.edges[*edge].options.stack == Some(Stack::Push);
        let (pushes, others): (Vec<_>, Vec<_>) =
            (0..program.edges.len()).filter(arrives).partition(is_push);
        let from_here =
            pushes.iter().find(|&&edge| program.is_active(self.words, program.edges[edge].source));
        if let Some(&edge) = from_here.or(pushes.first())
            && (was_suspended || others.is_empty())
            && self.has_room_to_push(edge, &[])
        {
            self.jump_to(program.edges[edge].source);
            self.step(&[Choice::new(edge, program.edges[edge].domain)]);
        }
        self.jump_to(state);
    }

    fn jump_to(&mut self, state: usize) {
        let program = self.program;
        let domain = program.ancestry(state).find(|&at| program.is_active(self.words, at));
        if let Some(domain) = domain.filter(|&domain| domain != state) {
            self.drop_frames(domain, false);
            Program::exit_below(self, domain, None);
            self.enter_below(domain, Aim::States(&[state]));
        }
    }
}
