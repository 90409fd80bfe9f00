//! Moving one agent's run state into the edited chart.

use alloc::{collections::BTreeSet, vec, vec::Vec};

use ai_core::{
    LossKind,
    engine::{Clock, Host, LeftBehind, nest_of, set_wide, wide},
};

use super::Plan;
use crate::{
    model::{Effect, Kind},
    run::{
        Arrival, Record, Shape,
        program::{Program, ROOT, pack, unpack},
    },
};

struct Carrying<'a> {
    plan: &'a Plan,
    old: &'a [u32],
    new: &'a mut [u32],
    left: LeftBehind,
}

impl Plan {
    pub(super) fn carry_agent(&self, old: &[u32], new: &mut [u32]) -> LeftBehind {
        let mut carrying = Carrying { plan: self, old, new, left: LeftBehind::default() };
        if self.old.root_tip(old).is_some() {
            let histories = self
                .old
                .nodes
                .iter()
                .filter(|_| self.old.has_history)
                .flat_map(|node| &node.histories);
            histories.for_each(|&history| carrying.history(history));
            carrying.configuration();
            carrying.stack();
        }
        carrying.left
    }

    /// The new states in which an agent who is in the old `states` can be together, sorted.
    fn targets(&self, states: &[usize]) -> Vec<usize> {
        // Of two that now exclude each other the inner one stays, since that is where the work is.
        let (atomic, outer): (Vec<_>, Vec<_>) =
            states.iter().partition(|&&own| self.old.is_atomic(own));
        let mut targets = BTreeSet::new();
        for place in atomic
            .into_iter()
            .chain(outer.into_iter().rev())
            .filter_map(|own: usize| self.places[own])
        {
            let (before, after) =
                (targets.range(..place).next_back(), targets.range(place..).next());
            if before.is_none_or(|&own| self.new.can_be_together(own, place))
                && after.is_none_or(|&own| self.new.can_be_together(place, own))
            {
                targets.insert(place);
            }
        }
        targets.into_iter().collect()
    }

    /// Does what the new chart does on entering the states in `new` that the agent was not in.
    pub(super) fn enter_new_states(&self, old: &[u32], new: &mut [u32], host: &mut dyn Host) {
        let (program, was) = (&self.new, |state: usize| {
            self.pairs.old[state].filter(|&own| self.old.is_active(old, own))
        });
        let mut arrivals = Vec::new();
        for state in program.configuration(new) {
            let effects = &program.nodes[state].on_enter;
            // A state that now waits for an event of its own would otherwise wait for ever.
            let is_due = |effect: &&Effect<_, usize, _>| {
                match (was(state), effect) {
                (None, _) => true,
                (Some(was), Effect::Send(event, _)) => !self.old.nodes[was].on_enter.iter().any(|own| {
                    matches!(own, Effect::Send(own, _) if self.old.events.name(*own) == program.events.name(*event))
                }),
                (Some(_), _) => false,
            }
            };
            let mut effects: Vec<_> = effects.iter().filter(is_due).cloned().collect();
            let child = program
                .active_child(new, state)
                .filter(|_| program.nodes[state].kind == Kind::Plain);
            if child.is_some_and(|child| {
                (child..program.nodes[child].end)
                    .all(|inner| !program.is_active(new, inner) || was(inner).is_none())
            }) {
                effects.extend(program.nodes[state].on_initial.iter().cloned());
            }
            let is_done = |program: &Program, words: &[u32], state| {
                !program.is_atomic(state) && program.is_complete(words, state)
            };
            let completes = is_done(program, new, state)
                && !was(state).is_some_and(|was| is_done(&self.old, old, was));
            if completes || !effects.is_empty() {
                arrivals.push(Arrival { state, effects, completes });
            }
        }
        if !arrivals.is_empty() || program.data.is_some() {
            program.arrive(new, host, &arrivals);
        }
    }
}

impl Carrying<'_> {
    /// A run state of the new chart that is in `owner`, and in as many of the old `states` as it can.
    fn pose(&self, owner: usize, states: &[usize]) -> Vec<u32> {
        let new = &self.plan.new;
        let mut targets = self.plan.targets(states);
        targets.retain(|&target| target != owner && new.contains(owner, target));
        targets.insert(0, owner);
        let mut words = vec![0; new.layout.len];
        new.pose(&mut words, &targets);
        words
    }

    /// The new state of the old `state`, if that is active in `words`.
    fn kept(&self, words: &[u32], state: usize) -> Option<usize> {
        self.plan.pairs.new[state].filter(|&other| self.plan.new.is_active(words, other))
    }

    fn history(&mut self, history: usize) {
        let Plan { old, new, .. } = self.plan;
        let node = &old.nodes[history];
        let (owner, at) = (node.parent, node.words.slot);
        let Some(child) = unpack(self.old[at]) else { return };
        let states = match node.kind {
            Kind::History { deep: true } => {
                old.recorded_states(self.old, Record { owner, at }).collect()
            }
            _ => vec![child],
        };
        let Some(other) = self.plan.heir_of_history(history) else {
            return self.left.losses.push((LossKind::Memory, history));
        };
        let (owner, at) = (new.nodes[other].parent, new.nodes[other].words.slot);
        let mut words = self.pose(owner, &states);
        let kept = states.iter().filter(|&&state| self.kept(&words, state).is_some()).count();
        self.left.losses.extend((kept < states.len()).then_some((LossKind::Memory, history)));
        // With nothing left of its record, it leads where it did at first.
        if kept > 0 {
            new.remember(&mut words, owner);
            let record = at..at + new.history_len(other);
            self.new[record.clone()].copy_from_slice(&words[record]);
        }
    }

    fn configuration(&mut self) {
        let Plan { old, new, keeps_action, .. } = self.plan;
        let active: Vec<_> = old.configuration(self.old).collect();
        new.pose(self.new, &self.plan.targets(&active));
        for state in active.into_iter().rev().chain([ROOT]) {
            let (node, kept) = (&old.nodes[state], self.kept(self.new, state));
            if let Some(action) = &node.action
                && Clock(wide(self.old, node.words.slot)).is_running()
            {
                match kept
                    .filter(|&other| keeps_action[state] && !new.is_gated_off(self.new, other))
                {
                    Some(other) => {
                        let clock = wide(self.old, node.words.slot);
                        set_wide(self.new, new.nodes[other].words.slot, clock);
                        self.left
                            .moves
                            .extend(nest_of(action.index).is_none().then_some((state, other)));
                    }
                    None => {
                        self.left.running.push((state, action.index));
                        self.left.losses.extend(kept.map(|_| (LossKind::Progress, state)));
                    }
                }
            }
            match kept {
                Some(other) => self.timer(node.words.timer, new.nodes[other].words.timer, other),
                None => {
                    let exits = Effect::actions(&node.on_exit).map(|action| (state, action.index));
                    match old.data {
                        Some(_) => self.left.scripts.push(state),
                        None => self.left.clean_ups.extend(exits),
                    }
                    self.left.losses.push((LossKind::Place, state));
                }
            }
        }
    }

    /// Copies a timer to that of the new `state`, where it stops at the last timed transition.
    fn timer(&mut self, from: Option<usize>, to: Option<usize>, state: usize) {
        if let Some((from, to)) = from.zip(to) {
            set_wide(
                self.new,
                to,
                wide(self.old, from).min(self.plan.new.nodes[state].lookup.due[1]),
            );
        }
    }

    fn stack(&mut self) {
        let Plan { old, new, places, push_domains, .. } = self.plan;
        // From the top down, since the newest frames matter most and hold the older ones' domains.
        let mut frames: Vec<(Record, Vec<usize>, usize)> = Vec::new();
        for frame in (0..old.stack.len(self.old)).rev().map(|index| old.frame(self.old, index)) {
            let states: Vec<_> = old.recorded_states(self.old, frame).collect();
            let targets = self.plan.targets(&states);
            let holds = |&domain: &usize| {
                push_domains.contains(&domain)
                    && targets.iter().all(|&own| own != domain && new.contains(domain, own))
                    && (new.is_active(self.new, domain)
                        || frames.iter().any(|above| new.contains(above.2, domain)))
            };
            let same = old.ancestry(frame.owner).find_map(|at| places[at]).unwrap_or(ROOT);
            let domain = [same]
                .into_iter()
                .chain(new.ancestry(targets.first().copied().unwrap_or(same)))
                .find(holds);
            match domain.filter(|_| frames.len() < new.stack.capacity) {
                Some(domain) => frames.push((frame, states, domain)),
                None => {
                    self.left.losses.extend(states.into_iter().map(|own| (LossKind::Stack, own)))
                }
            }
        }
        for (index, (from, states, domain)) in frames.into_iter().rev().enumerate() {
            let mut words = self.pose(domain, &states);
            self.new[new.stack.at(index)] = pack(domain);
            let to = new.frame(self.new, index);
            new.write_record(&mut words, to);
            let record = to.at..to.at + new.record_len(domain);
            self.new[record.clone()].copy_from_slice(&words[record]);
            for state in states {
                let Some(other) = self
                    .kept(&words, state)
                    .filter(|&own| own != domain && new.contains(domain, own))
                else {
                    self.left.losses.push((LossKind::Stack, state));
                    continue;
                };
                let from = old.nodes[state].words.timer.map(|timer| old.saved_timer(from, timer));
                self.timer(
                    from,
                    new.nodes[other].words.timer.map(|timer| new.saved_timer(to, timer)),
                    other,
                );
            }
        }
    }
}
