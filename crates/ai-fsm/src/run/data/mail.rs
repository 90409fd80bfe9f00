//! The events of a chart that has data: each keeps its payload, and may be deferred or sent on.

use crate::run::Taken;
use alloc::{format, vec::Vec};

use ai_core::{
    Cause, Note, Refusal, Site, Status,
    data::Value,
    engine::{Host, Message, Posted, Sender},
    limits,
};

use super::{SCXML_PROCESSOR, content::Failure};
use crate::{
    model::{effect::INTERNAL, transition::done_event},
    run::{Choice, List, Program, Reentered, Run, Shape, program::ROOT},
};

const PARENT: &str = "#_parent";
/// What stands before the id of a session in a target.
const SESSION: &str = "#_scxml_";

impl Program {
    /// As [`send`](Self::send).
    pub fn send_message(&self, words: &mut [u32], host: &mut dyn Host, message: Message) {
        self.start(words, host);
        let taken = &mut Taken::new();
        let mut run = Run::new(self, words, host, taken, 0);
        run.deliver_mail(0);
        if run.may_go_on() {
            run.handle_message(message);
        } else if self.status(run.words) == Status::Running {
            run.enqueue(Site::Part(ROOT), message, 0);
        }
        run.deliver_mail(0);
    }

    /// Whether `message` can matter although no state names it.
    pub fn can_see(&self, message: &Message) -> bool {
        self.data().event.is_some() || !self.layout.nests.is_empty() || message.target.is_set()
    }

    pub(super) fn raise_message(&self, host: &mut dyn Host, site: Site, message: Message) {
        match host.mail().raised.len() < limits::EVENTS {
            true => host.mail().raised.push(message),
            false => host.note(Note::Refused { site, why: Refusal::QueueFull }),
        }
    }
}

impl Run<'_, dyn Host + '_> {
    /// Nanoseconds into the tick.
    pub(super) fn now(&self) -> u64 {
        self.dt - self.left
    }

    /// Queues `message`, to arrive after `delay`.
    pub(super) fn enqueue(&mut self, site: Site, message: Message, delay: u64) {
        self.enqueue_at(site, Message { due: delay.saturating_add(self.now()), ..message });
    }

    pub(super) fn enqueue_at(&mut self, site: Site, message: Message) {
        if self.host.mail().enqueue(message, self.program.queue_room()) == Posted::Full {
            self.refuse(site, Refusal::QueueFull);
        }
    }

    /// The target that means this chart.
    pub(super) fn own_address(&mut self) -> Value {
        let session = &self.host.values()[self.program.data().session];
        Value::text(&format!("{SESSION}{}", session.as_text().unwrap_or_default()))
    }

    /// Takes `message` to its target now. The session of an invoked chart is that of its parent, a dot
    /// and the number of its nest.
    pub(super) fn route(&mut self, site: Site, mut message: Message) -> Result<(), Failure> {
        let (target, own) = (core::mem::take(&mut message.target), self.own_address());
        let own = own.as_text().unwrap_or_default();
        let target = target.as_text().unwrap_or(own);
        let is_parent =
            target == PARENT || own.rsplit_once('.').is_some_and(|(parent, _)| parent == target);
        let child = target.strip_prefix(own).and_then(|rest| rest.strip_prefix('.')?.parse().ok());
        if target == own {
            self.enqueue(site, message, 0);
        } else if target == INTERNAL {
            self.program.raise_message(
                self.host,
                site,
                Message { sender: Sender::Raise, ..message },
            );
        } else if is_parent && self.host.first_part() > 0 {
            match self.host.mail().outbox.len() < limits::EVENTS {
                true => self.host.mail().outbox.push(Message { due: self.left, ..message }),
                false => self.refuse(site, Refusal::QueueFull),
            }
        } else if let Some(nest) = self.running_nest(&target[2..], child) {
            self.tell(nest, &Message { sender: Sender::Outer, ..message });
        } else {
            return self.fail(
                site,
                "error.communication",
                "send",
                format!("`{target}` cannot be reached"),
            );
        }
        Ok(())
    }

    pub fn raise_done_message(&mut self, state: usize) {
        let (program, site) = (self.program, Site::Part(state));
        let last = program
            .active_child(self.words, state)
            .and_then(|own| program.data().states[own].done_data);
        let data = self.value_or_unset(site, last);
        let data = self.catch(site, data).unwrap_or_default();
        let name = Value::text(&done_event(&program.nodes[state].name));
        program.raise_message(
            self.host,
            site,
            Message { sender: Sender::Engine, ..Message::new(name, data) },
        );
    }

    /// The chart has reached its final `state`, whose done data is for the chart that invoked it.
    pub fn give_result(&mut self, state: usize) {
        let data =
            self.value_or_unset(Site::Part(state), self.program.data().states[state].done_data);
        if let Some(data) = data.ok().filter(|own| own.is_set() && self.host.first_part() > 0) {
            self.host.mail().outbox.push(Message::new(Value::Unset, data));
        }
    }

    /// Whether the chart has not finished, and the tick has room for one more event.
    fn may_go_on(&mut self) -> bool {
        if !self.host.spend(1) {
            self.taken.exhaust();
        }
        !self.taken.is_exhausted() && self.program.status(self.words) == Status::Running
    }

    /// Handles the events that are due `until` nanoseconds into the tick, in order.
    pub fn deliver_mail(&mut self, until: u64) {
        self.take_in(None);
        while self.host.mail().queue.first().is_some_and(|own| own.due <= until) && self.may_go_on()
        {
            let message = self.host.mail().queue.remove(0);
            self.left = self.dt - message.due;
            if message.target.is_set() {
                let (site, id) = (Site::Part(ROOT), message.id.clone());
                let routed = self.route(site, message).map_err(|error| error.of_send(id));
                self.catch(site, routed);
                self.settle(ROOT);
            } else {
                self.handle_message(message);
            }
        }
    }

    pub fn age_mail(&mut self) {
        self.host.mail().queue.iter_mut().for_each(|own| own.due = own.due.saturating_sub(self.dt));
    }

    fn handle_message(&mut self, message: Message) {
        self.take_message(message, ROOT);
        self.settle(ROOT);
    }

    /// No polled transition can be taken, so the next raised event is. When there is none, the chart is
    /// stable: its invokes start, and then a deferred event may be due. `None` if nothing is left.
    pub fn next_inside(&mut self, working: usize) -> Option<Reentered> {
        loop {
            if self.host.mail().raised.is_empty() && !self.taken.is_exhausted() {
                self.start_invokes();
            }
            let is_raised = !self.host.mail().raised.is_empty();
            let released = if is_raised { None } else { Some(self.released()?) };
            if !self.may_go_on() {
                self.host.mail().raised.clear();
                return None;
            }
            let mail = self.host.mail();
            let message =
                released.map_or_else(|| mail.raised.remove(0), |place| mail.deferred.remove(place));
            // A guard that has gone wrong would do so again, if it were polled after its own error.
            let is_error = message.sender == Sender::Engine && message.name().starts_with("error.");
            match self.take_message(message, working) {
                None if is_error => {}
                taken => return Some(taken.flatten()),
            }
        }
    }

    /// The place of the first deferred event that no active state defers.
    fn released(&mut self) -> Option<usize> {
        let (program, words) = (self.program, &*self.words);
        let is_free = |own: &Message| {
            program.deferring(words, program.events.find(own.name())).next().is_none()
        };
        self.host.mail().deferred.iter().position(is_free)
    }

    /// Takes the transitions on `message`. `None` if it took none.
    fn take_message(&mut self, message: Message, working: usize) -> Option<Reentered> {
        let (program, mut choices) = (self.program, List::new());
        let event = program.events.find(message.name());
        let may_defer = program.deferring(self.words, event).next().is_some();
        let payloads = program.variables().payloads.iter().filter(|_| may_defer);
        let before: Vec<_> =
            payloads.map(|&(_, slot)| (slot, self.host.values()[slot].clone())).collect();
        self.bind_event(&message);
        self.finalize(&message);
        self.select(Some(event), &mut choices);

        let is_above = |state: usize, choice: &Choice| {
            let source = program.edges[choice.edge()].source;
            source != state && program.contains(source, state)
        };
        let outranks = |&state: &usize| choices.iter().all(|choice| is_above(state, choice));
        if let Some(state) = { program.deferring(self.words, event).find(outranks) } {
            before.into_iter().for_each(|(slot, value)| self.host.values()[slot] = value);
            self.defer(state, message);
            return None;
        }
        self.forward(&message);
        let cause = Cause::Event(program.events.name(event));
        if choices.is_empty() { None } else { self.take_several(&choices, cause, working) }
    }

    fn defer(&mut self, state: usize, message: Message) {
        self.host.note(Note::deferred(state, message.name()));
        // No nest has this number, so the event is not finalized a second time.
        let sender = if let Sender::Inner(_) = message.sender {
            Sender::Inner(limits::INNER_BRAINS)
        } else {
            message.sender
        };
        let mail = self.host.mail();
        match mail.deferred.len() + mail.queue.len() < self.program.queue_room() {
            true => mail.deferred.push(Message { sender, due: 0, ..message }),
            false => self.refuse(Site::Part(state), Refusal::QueueFull),
        }
    }

    /// Sets `_event`, and the variable of the payload.
    fn bind_event(&mut self, message: &Message) {
        let Message { name, data, sender, id, invoke_id, .. } = message;
        self.program.variables().hear(self.host.values(), message.name(), data);
        let Some(slot) = self.program.data().event else { return };
        let (kind, origin) = match sender {
            Sender::Raise => ("internal", Value::Unset),
            Sender::Engine => ("platform", Value::Unset),
            Sender::Game => ("external", Value::Unset),
            Sender::Itself => ("external", self.own_address()),
            Sender::Outer => ("external", Value::name(PARENT)),
            Sender::Inner(_) => (
                "external",
                invoke_id.as_text().map_or(Value::Unset, |id| Value::text(&format!("#_{id}"))),
            ),
        };
        let origin_type = if origin.is_set() { Value::name(SCXML_PROCESSOR) } else { Value::Unset };
        self.host.values()[slot] = Value::record([
            ("name", name.clone()),
            ("type", Value::name(kind)),
            ("sendid", id.clone()),
            ("origin", origin),
            ("origintype", origin_type),
            ("invokeid", invoke_id.clone()),
            ("data", data.clone()),
        ]);
    }

    /// This many transitions have been taken. Says whether they changed a variable that is polled.
    pub fn after_step(&mut self, transitions: usize) -> bool {
        self.host.spend(transitions);
        if self.program.stack.capacity > 0 {
            self.end_dropped();
        }
        self.taken.note_change()
    }

    /// The chart has been halted. What it has sent to the brain round it is still to be fetched.
    pub fn forget_all(&mut self) {
        self.end_dropped();
        let mail = self.host.mail();
        [&mut mail.queue, &mut mail.raised, &mut mail.deferred, &mut mail.arrived]
            .into_iter()
            .for_each(Vec::clear);
        let flags = self.program.data().states.iter().filter_map(|own| own.is_bound);
        flags.for_each(|flag| self.host.values()[flag] = Value::Unset);
    }
}

impl Program {
    /// The active states that defer `event`.
    fn deferring(&self, words: &[u32], event: usize) -> impl Iterator<Item = usize> {
        let data = self.data();
        let defers = move |&state: &usize| {
            self.events.matches(&data.states[state].deferred, event) && self.is_active(words, state)
        };
        data.deferring.iter().copied().filter(defers)
    }
}
