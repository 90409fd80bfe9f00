//! A chart's timers and delayed events, as a proof reads and sets them.

use alloc::{string::String, vec::Vec};
use core::cmp::Reverse;

use ai_core::{
    data::{Expr, Term, Value},
    engine::{Clock, Indexed, Mail, Sender, Timer, TimerKind, nanos, set_wide, wide},
};

use super::{Program, Shape, data::delay_in, program::ROOT};
use crate::{Name, model::Effect};

type Visit<'a> = &'a mut dyn FnMut(&mut Timer);

impl Program {
    pub(super) fn visit_timers(
        &self,
        words: &mut [u32],
        mail: Option<&mut Mail>,
        visit: Visit<'_>,
    ) {
        if self.root_tip(words).is_none() {
            return;
        }
        let held = self.held(words).into_iter().map(|own| (own.state, own.frame));
        for (part, frame) in [(ROOT, None)].into_iter().chain(held) {
            let node = &self.nodes[part];
            let Some(at) = node.words.timer else { continue };
            let at = frame.map_or(at, |frame| self.saved_timer(frame, at));
            let (clock, times) = (Clock(wide(words, at)), &node.lookup.timed);
            let next = times.partition_point(|&(due, _)| clock.has_reached(due));
            let Some(&(end, _)) = times.get(next).filter(|_| clock.is_running()) else { continue };
            let start = next.checked_sub(1).map_or(0, |last| times[last].0);
            let (age, copy) = (clock.age() - start, at * times.len() + next);
            let mut timer = Timer { part, copy, age, length: end - start, kind: TimerKind::Wait };
            visit(&mut timer);
            set_wide(words, at, Clock::running(start + timer.age).0);
        }
        if self.delays.as_ref().is_some_and(|all| !all.is_empty()) {
            self.visit_queue(words, mail, visit);
        }
    }

    fn visit_queue(&self, words: &mut [u32], mail: Option<&mut Mail>, visit: Visit<'_>) {
        let delays = self.delays.as_deref().unwrap_or_default();
        let place_of = |name: &str| delays.iter().position(|own| own.0 == name);
        let mut waiting = alloc::vec![0; delays.len()];
        let mut new_due = |name: &str, due: u64| {
            let Some(place) = place_of(name).filter(|_| due > 0) else { return due };
            let (length, kind) = (delays[place].1, TimerKind::Send);
            // Each event has a number of its own, after those of the states.
            let (part, age) = (self.nodes.len() + place, length.saturating_sub(due));
            let mut timer = Timer { part, copy: waiting[place], age, length, kind };
            waiting[place] += 1;
            visit(&mut timer);
            length - timer.age
        };
        // Of two that are due together, the one with the longer delay was sent first.
        let order = |name: &str, due| (due, Reverse(place_of(name).map_or(0, |own| delays[own].1)));
        if let Some(mail) = mail {
            for own in mail.queue.iter_mut().filter(|own| own.sender == Sender::Itself) {
                own.due = new_due(own.name(), own.due);
            }
            return mail.queue.sort_by_key(|own| order(own.name(), own.due));
        }
        let moved = |(event, due)| (event, new_due(self.events.name(event), due));
        let mut queue: Vec<_> = self.queue.queued(words).map(moved).collect();
        queue.sort_by_key(|&(event, due)| order(self.events.name(event), due));
        words[self.queue.start..self.queue.at(queue.len())].fill(0);
        queue.into_iter().for_each(|(event, due)| _ = self.queue.enqueue(words, event, due));
    }

    /// As [`Engine::shortest_timer`](ai_core::engine::Engine::shortest_timer).
    pub(super) fn least_length(&self) -> u64 {
        let Some(delays) = &self.delays else { return 0 };
        let stretches = self.nodes.iter().flat_map(|node| {
            let times = node.lookup.timed.iter().map(|own| own.0);
            times.clone().zip([0].into_iter().chain(times)).map(|(end, start)| end - start)
        });
        let all = stretches.chain(delays.iter().map(|own| own.1));
        all.filter(|&length| length > 0).min().unwrap_or(u64::MAX)
    }

    pub(super) fn find_delays(&self) -> Option<Vec<(String, u64)>> {
        let mut waiting: Vec<&Effect<Indexed, Name, Expr<Indexed>>> = Vec::new();
        for state in self.model.states() {
            waiting
                .extend([&state.on_enter, &state.on_exit, &state.on_initial].into_iter().flatten());
            waiting.extend(state.transitions.iter().flat_map(|own| &own.effects));
            waiting.extend(state.invokes.iter().flat_map(|own| &own.finalize));
        }
        let mut delays: Vec<(String, u64)> = Vec::new();
        while let Some(effect) = waiting.pop() {
            match effect {
                Effect::Send(event, delay) => delays.push((event.as_str().into(), nanos(*delay))),
                Effect::Dispatch(own) if let Some(delay) = &own.delay => {
                    let event = constant(&own.event)?.as_text()?;
                    delays.push((event.into(), delay_in(constant(delay)?)?));
                }
                Effect::If(branches) => waiting.extend(branches.iter().flat_map(|own| &own.1)),
                Effect::ForEach { body, .. } | Effect::Block(body) => waiting.extend(body),
                _ => {}
            }
        }
        delays.retain(|own| own.1 > 0);
        delays.sort_unstable();
        delays.dedup();
        delays.is_sorted_by(|one, next| one.0 < next.0).then_some(delays)
    }
}

fn constant(expr: &Expr<Indexed>) -> Option<&Value> {
    if let Term::Value(value) = expr.term() { Some(value) } else { None }
}
