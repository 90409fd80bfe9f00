//! The brains inside states: the one that a state runs as its action, and the charts that it invokes.

use alloc::format;
use core::mem;

use ai_core::{
    Site,
    data::Value,
    engine::{Engine, Host, Message, Progress, Sender},
};

use super::{Invocation, content::Failure, is_scxml_service};
use crate::run::{Program, Run, Shape, program::ROOT};

impl Program {
    fn invokes_of(&self, state: usize) -> &[Invocation] {
        &self.data().invokes[self.data().states[state].invokes.clone()]
    }

    fn invoke_with(&self, nest: usize) -> Option<&Invocation> {
        self.data().invokes.iter().find(|own| own.nests.contains(&nest))
    }

    /// Whether `state` is active, and not behind a shut gate.
    fn is_awake(&self, words: &[u32], state: usize) -> bool {
        self.is_active(words, state) && !self.is_gated_off(words, state)
    }
}

/// Makes the variables of an invoked chart what they start as, but for its `parameters`.
fn prepare(chart: &dyn Engine, values: &mut [Value], parameters: &Value, session: &Value) {
    let Some(variables) = &chart.layout().variables else { return };
    for (slot, own) in
        variables.slots.iter().enumerate().filter(|(slot, _)| variables.random != Some(*slot))
    {
        let given = parameters.field(&own.name).filter(|_| own.scope == 0 && !own.is_read_only);
        values[slot] =
            given.or((own.name == "_sessionid").then_some(session)).unwrap_or(&own.initial).clone();
    }
}

impl Run<'_, dyn Host + '_> {
    fn is_under_way(&mut self, nest: usize) -> bool {
        matches!(self.host.progress(nest), Progress::Running | Progress::Suspended)
    }

    /// The nest of the running invoke that has this `id`, or else this `number`.
    pub(super) fn running_nest(&mut self, id: &str, number: Option<usize>) -> Option<usize> {
        let program = self.program;
        let mut nests = program
            .data()
            .invokes
            .iter()
            .flat_map(|own| own.nests.clone().map(move |nest| (own, nest)));
        let found = nests.find(|&(own, nest)| {
            let is_meant =
                number == Some(nest) || self.host.values()[own.started].as_text() == Some(id);
            is_meant && self.is_under_way(nest) && program.is_awake(self.words, own.state)
        });
        found.map(|(_, nest)| nest)
    }

    /// Moves what the inner brains have sent into the queue, at the time that they say or else `now`.
    /// Gives the result of the one that has just finished.
    pub(super) fn take_in(&mut self, now: Option<u64>) -> Value {
        let mut result = Value::Unset;
        for message in mem::take(&mut self.host.mail().arrived) {
            let Sender::Inner(nest) = message.sender else { continue };
            let invoke = self.program.invoke_with(nest);
            let invoke_id =
                invoke.map_or(Value::Unset, |own| self.host.values()[own.started].clone());
            let due = now.unwrap_or(self.dt.saturating_sub(message.due));
            match message.name.is_set() {
                true => self.enqueue_at(Site::Part(ROOT), Message { due, invoke_id, ..message }),
                false => result = message.data,
            }
        }
        result
    }

    /// The brain in `nest` has had a call, which ended at `due`. An invoke that has finished says so.
    fn after_call(&mut self, nest: usize, due: u64, took_time: bool) {
        let data = self.take_in((!took_time).then_some(due));
        if let Some(own) = self.program.invoke_with(nest)
            && let Progress::Done(_) = self.host.progress(nest)
        {
            let invoke_id = self.host.values()[own.started].clone();
            let name =
                Value::text(&format!("done.invoke.{}", invoke_id.as_text().unwrap_or_default()));
            let message =
                Message { due, sender: Sender::Inner(nest), invoke_id, ..Message::new(name, data) };
            self.enqueue_at(Site::Part(own.state), message);
        }
    }

    pub(super) fn tell(&mut self, nest: usize, message: &Message) {
        self.take_in(None);
        self.host.tell_inner(nest, message);
        self.after_call(nest, self.now(), false);
    }

    /// Passes an event that was not raised on to the inner brains that hear such.
    pub(super) fn forward(&mut self, message: &Message) {
        let program = self.program;
        let sender = match message.sender {
            Sender::Raise | Sender::Engine => return,
            Sender::Game => Sender::Game,
            Sender::Itself | Sender::Outer | Sender::Inner(_) => Sender::Outer,
        };
        for (nest, own) in program.layout.nests.iter().enumerate() {
            let hears = program.is_awake(self.words, own.part)
                && match program.invoke_with(nest) {
                    Some(invoke) => invoke.autoforward && self.is_under_way(nest),
                    None => message.sender != Sender::Inner(nest),
                };
            if hears {
                self.tell(nest, &Message { sender, due: 0, ..message.clone() });
            }
        }
    }

    /// Does the `finalize` of the invoke that `message` comes from.
    pub(super) fn finalize(&mut self, message: &Message) {
        if let Sender::Inner(nest) = message.sender
            && let Some(own) = self.program.invoke_with(nest)
            && self.host.values()[own.started] == message.invoke_id
        {
            self.execute(Site::Part(own.state), &own.finalize);
        }
    }

    /// Starts the invokes of the states that have been entered, and are still active.
    pub(super) fn start_invokes(&mut self) {
        for own in &self.program.data().invokes {
            if !self.host.values()[own.started].is_set()
                && self.program.is_awake(self.words, own.state)
            {
                self.host.values()[own.started] = Value::Null;
                let result = self.invoke(own);
                self.catch(Site::Part(own.state), result);
            }
        }
    }

    fn invoke(&mut self, own: &Invocation) -> Result<(), Failure> {
        let site = Site::Part(own.state);
        let id = match own.id_location {
            Some(location) => {
                self.make_up_id(site, &self.program.nodes[own.state].name, location)?
            }
            None => own.id.clone(),
        };
        let processor = self.value_or_unset(site, own.processor)?;
        if processor.is_set() && !processor.as_text().is_some_and(is_scxml_service) {
            return self.fail(
                site,
                "error.execution",
                "invoke",
                format!("{} is not SCXML's type", processor.brief()),
            );
        }
        let choice = self.value_or_unset(site, own.choice)?;
        let is_meant = |(_, key): &(usize, &alloc::string::String)| {
            own.choice.is_none() || choice.as_text() == Some(key)
        };
        let Some((nest, _)) = own.nests.clone().zip(&own.keys).find(is_meant) else {
            let why = match own.choice {
                Some(_) => {
                    format!("{} is none of the charts that were read with this one", choice.brief())
                }
                None => format!("brains are nested {} deep already", ai_core::limits::NESTING),
            };
            return self.fail(site, "error.execution", "invoke", why);
        };
        let parameters = self.value_or_unset(site, own.parameters)?;
        let session = &self.host.values()[self.program.data().session];
        let session = Value::text(&format!("{}.{nest}", session.as_text().unwrap_or_default()));
        self.host.values()[own.started] = id;
        self.take_in(None);
        self.host.within(nest, &mut |chart, _, host| {
            prepare(chart, host.values(), &parameters, &session)
        });
        // It starts in its first turn, if this tick has no room for that now.
        *self.host.progress(nest) = Progress::Running;
        self.host.call_inner(nest, &mut |chart, words, host| chart.start(words, host));
        self.after_call(nest, self.now(), false);
        Ok(())
    }

    /// Gives `time` to the charts that `state` has invoked.
    pub fn tick_invokes(&mut self, state: usize, time: u64) {
        for nest in self.program.invokes_of(state).iter().flat_map(|own| own.nests.clone()) {
            if self.is_under_way(nest) {
                let mut left = time;
                self.take_in(None);
                self.host.tick_inner(nest, &mut left);
                self.after_call(nest, self.dt - left, true);
            }
        }
    }

    /// `state` is left, for good unless it `is_pushed`.
    pub fn leave_brain(&mut self, state: usize, is_pushed: bool) {
        match self.program.data().states[state].brain {
            Some(nest) if is_pushed => self.host.suspend_inner(nest),
            Some(nest) => self.host.end_inner(nest),
            None => {}
        }
    }

    /// The same for its invokes. What one that ends has sent later in this tick never arrives.
    pub fn leave_invokes(&mut self, state: usize, is_pushed: bool) {
        for own in self.program.invokes_of(state) {
            if is_pushed {
                own.nests.clone().for_each(|nest| self.host.suspend_inner(nest));
                continue;
            }
            own.nests.clone().for_each(|nest| self.host.end_inner(nest));
            self.host.values()[own.started] = Value::Unset;
            let now = self.now();
            let is_late = |message: &Message| {
                matches!(message.sender, Sender::Inner(nest) if own.nests.contains(&nest))
                    && message.due > now
            };
            self.host.mail().queue.retain(|message| !is_late(message));
        }
    }

    /// Ends whatever a push has left waiting in `state`.
    pub(super) fn end_all_inside(&mut self, state: usize) {
        self.leave_brain(state, false);
        self.leave_invokes(state, false);
    }

    /// The same for the states that are no longer on the stack.
    pub(super) fn end_dropped(&mut self) {
        for (nest, own) in self.program.layout.nests.iter().enumerate() {
            if *self.host.progress(nest) != Progress::Idle
                && !self.program.is_held(self.words, own.part)
            {
                self.end_all_inside(own.part);
            }
        }
    }

    /// After a patch, an invoke whose chart did not come along starts again.
    pub(super) fn forget_lost_invokes(&mut self) {
        for own in &self.program.data().invokes {
            if own.nests.clone().all(|nest| *self.host.progress(nest) == Progress::Idle) {
                self.host.values()[own.started] = Value::Unset;
            }
        }
    }
}
