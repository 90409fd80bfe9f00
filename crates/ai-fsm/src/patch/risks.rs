//! What an agent can lose by an edit, wherever in the old chart it is.

use alloc::{collections::BTreeSet, vec, vec::Vec};

use ai_core::LossKind;

use super::Plan;
use crate::{
    model::{Effect, Kind},
    run::{Shape, program::ROOT},
};

impl Plan {
    pub(super) fn find_risks(&self) -> Vec<(LossKind, usize)> {
        let (old, new) = (&self.old, &self.new);
        let (mut risks, mut may_clash) = (Vec::new(), vec![false; old.nodes.len()]);
        for (state, node) in old.nodes.iter().enumerate() {
            if node.kind == Kind::Parallel && self.merges_regions(state) {
                may_clash[state + 1..node.end].fill(true);
            }
            // An agent follows a state that has moved out, and so leaves those that were round it.
            for outer in old.ancestry(state) {
                let both = self.places[outer].zip(self.places[state]);
                may_clash[outer] |= both.is_some_and(|(outer, own)| !new.contains(outer, own));
            }
        }
        // Whether an agent in `state` is sure to stay in it, and that inside what `outer` becomes.
        let stays_in = |outer: usize, state: usize| {
            let both = self.places[outer].zip(self.places[state]);
            !may_clash[state]
                && both.is_some_and(|(outer, own)| outer != own && new.contains(outer, own))
        };
        let pushed_in: BTreeSet<_> = old.pushes().filter_map(|edge| edge.domain).collect();
        let keeps_frames = |domain: &usize| {
            new.stack.capacity >= old.stack.capacity
                && self.places[*domain].is_some_and(|own| self.push_domains.contains(&own))
        };
        for (state, node) in old.nodes.iter().enumerate().skip(1) {
            if old.is_history(state) {
                let inside = node.parent + 1..old.nodes[node.parent].end;
                let loses_states = inside
                    .filter(|&own| !old.is_history(own))
                    .any(|own| !stays_in(node.parent, own));
                let forgets = self.heir_of_history(state).is_none() || loses_states;
                risks.extend(forgets.then_some((LossKind::Memory, state)));
                continue;
            }
            let may_leave = !stays_in(ROOT, state);
            let gains_gate = self.pairs.new[state].is_some_and(|other| {
                let gate = |at: usize| {
                    self.pairs.old[at].and_then(|was| self.pairs.new[old.nodes[was].gate?])
                };
                new.ancestry(other).any(|at| {
                    new.nodes[at].gate.is_some_and(|own| {
                        gate(at) != Some(own)
                            || self.pairs.old[own].is_none_or(|was| self.places[was].is_none())
                    })
                })
            });
            let restarts = node.action.is_some()
                && self.pairs.new[state].is_some()
                && (!self.keeps_action[state] || gains_gate);
            let mut frames =
                old.ancestry(state).skip(1).filter(|domain| pushed_in.contains(domain));
            let is_dropped =
                frames.any(|domain| !stays_in(domain, state) || !keeps_frames(&domain));
            let kinds = [
                (LossKind::Place, may_leave),
                (LossKind::Progress, restarts),
                (LossKind::Stack, is_dropped),
                (LossKind::Script, may_leave && !node.on_exit.iter().all(Effect::is_plain)),
            ];
            risks.extend(kinds.into_iter().filter(|own| own.1).map(|(kind, _)| (kind, state)));
        }
        let may_wait =
            |&(event, _): &(usize, &str)| old.queue_room() > 0 && old.events.is_heard(event);
        let delayed: BTreeSet<_> =
            old.sends().filter(|&(_, delay)| delay > 0).map(|(event, _)| event).collect();
        for (event, name) in old.events.names().enumerate().filter(may_wait) {
            let has_room = new.queue_room() >= old.queue_room();
            let is_dropped =
                !has_room || !(new.data.is_some() || new.events.is_heard(new.events.find(name)));
            let is_early = new.queue.stride == 1 && delayed.contains(&event);
            let kinds = [(LossKind::Event, is_dropped), (LossKind::Delay, is_early)];
            risks.extend(
                kinds
                    .into_iter()
                    .filter(|own| own.1)
                    .map(|(kind, _)| (kind, self.event_item(event))),
            );
        }
        risks
    }

    /// Whether states in different regions of `parallel` may come to exclude each other.
    fn merges_regions(&self, parallel: usize) -> bool {
        let (old, new) = (&self.old, &self.new);
        let Some(other) =
            self.places[parallel].filter(|&own| new.nodes[own].kind == Kind::Parallel)
        else {
            return old.children(parallel).nth(1).is_some();
        };
        let mut regions = BTreeSet::new();
        old.children(parallel).any(|region| {
            let places = (region..old.nodes[region].end).filter_map(|state| self.places[state]);
            let own: BTreeSet<_> = places
                .map(|place| new.child_towards(other, place).filter(|_| new.contains(other, place)))
                .collect();
            own.into_iter().any(|region| region.is_none() || !regions.insert(region))
        })
    }
}
