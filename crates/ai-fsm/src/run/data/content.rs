//! Working out a chart's expressions, and doing its executable content.

use alloc::{
    boxed::Box,
    format,
    string::{String, ToString},
    vec::Vec,
};
use core::time::Duration;

use ai_core::{
    Note, Site,
    data::{Data, DataError, Value},
    engine::{Evaluation, Host, Message, Sender, ecmascript, nanos},
    limits,
};

use super::{SCXML_PROCESSOR, UNITS, is_scxml_processor};
use crate::{
    model::{Dispatch, Effect},
    run::{
        Program, Run, Shape,
        program::{Code, ROOT},
    },
};

/// The error event that something has led to.
pub(super) struct Failure(Box<Message>);

impl Failure {
    pub fn new(event: &'static str, why: &str) -> Self {
        let why = Value::text(&why[..why.floor_char_boundary(limits::VALUE_BYTES / 2)]);
        Self(Box::new(Message { sender: Sender::Engine, ..Message::new(Value::name(event), why) }))
    }

    /// The same as the error of the `send` whose id is `id`.
    pub fn of_send(mut self, id: Value) -> Self {
        self.0.id = id;
        self
    }
}

impl From<DataError> for Failure {
    fn from(error: DataError) -> Self {
        Self::new("error.execution", &error.to_string())
    }
}

impl Program {
    /// Does `work` with an evaluation that knows the active states. Also says whether that has
    /// changed a variable which is polled.
    fn evaluate<T>(
        &self,
        (words, host): (&[u32], &mut dyn Host),
        site: Site,
        work: impl FnOnce(&mut Evaluation<'_>) -> T,
    ) -> (T, bool) {
        let is_in = |name: &str| {
            self.data().numbers.get(name).is_some_and(|&state| self.is_active(words, state))
        };
        let mut evaluation = Evaluation::new(self.variables(), host, site);
        evaluation.is_in = &is_in;
        (work(&mut evaluation), evaluation.has_changed)
    }

    /// Whether the expression `index` is true. `None` once its error has been raised.
    pub fn test(
        &self,
        words: &[u32],
        host: &mut dyn Host,
        site: Site,
        index: usize,
    ) -> Option<bool> {
        let (answer, _) = self.evaluate((words, host), site, |own| own.test(index));
        answer.map_err(|error| self.raise_message(host, site, *Failure::from(error).0)).ok()
    }
}

/// A number of milliseconds, or text such as `2s`.
pub fn delay_in(value: &Value) -> Option<u64> {
    let Some(text) = value.as_text().map(str::trim) else {
        return Duration::from_value(value).map(nanos);
    };
    let in_unit = |(suffix, unit): (&str, u64)| {
        Some(text.strip_suffix(suffix)?.trim().parse::<f64>().ok()? * unit as f64)
    };
    let time = UNITS.into_iter().chain([("", UNITS[0].1)]).find_map(in_unit)?;
    (time >= 0.0).then_some((time + 0.5) as u64)
}

impl Run<'_, dyn Host + '_> {
    fn evaluate<T>(
        &mut self,
        site: Site,
        work: impl FnOnce(&mut Evaluation<'_>) -> Result<T, DataError>,
    ) -> Result<T, Failure> {
        let (result, has_changed) = self.program.evaluate((self.words, self.host), site, work);
        self.taken.has_changed |= has_changed;
        Ok(result?)
    }

    pub(super) fn value(&mut self, site: Site, expr: usize) -> Result<Value, Failure> {
        self.evaluate(site, |own| own.convert(expr, "", |value| Some(value.clone())))
    }

    /// Undefined if there is no `expr`.
    pub(super) fn value_or_unset(
        &mut self,
        site: Site,
        expr: Option<usize>,
    ) -> Result<Value, Failure> {
        expr.map_or(Ok(Value::Unset), |expr| self.value(site, expr))
    }

    pub(super) fn write(&mut self, site: Site, place: usize, value: Value) -> Result<(), Failure> {
        self.evaluate(site, |own| own.write(place, value))
    }

    /// Tells the observer what is wrong with `subject`, and gives the error to raise.
    pub(super) fn fail<T>(
        &mut self,
        site: Site,
        event: &'static str,
        subject: &str,
        why: String,
    ) -> Result<T, Failure> {
        let failure = Failure::new(event, &why);
        self.program.variables().report(self.host, site, subject, &DataError::Invalid(why));
        Err(failure)
    }

    /// Raises the error that `result` is, if it is one.
    pub(super) fn catch<T>(&mut self, site: Site, result: Result<T, Failure>) -> Option<T> {
        result.map_err(|Failure(error)| self.program.raise_message(self.host, site, *error)).ok()
    }

    /// A new id that begins with `prefix`, written to the place that the expression `location` is.
    pub(super) fn make_up_id(
        &mut self,
        site: Site,
        prefix: &str,
        location: usize,
    ) -> Result<Value, Failure> {
        let counter = &mut self.host.values()[self.program.data().counter];
        *counter = Value::Number(ecmascript::number(counter) + 1.0);
        let id = Value::text(&format!("{prefix}.{counter}"));
        self.write(site, location, id.clone()).map(|()| id)
    }

    /// Does `effects` up to the first that goes wrong, and raises its error.
    pub fn execute_block(&mut self, site: Site, effects: &[Code]) {
        let result = self.execute_all(site, effects);
        self.catch(site, result);
    }

    fn execute_all(&mut self, site: Site, effects: &[Code]) -> Result<(), Failure> {
        self.host.spend(effects.len());
        effects.iter().try_for_each(|effect| self.execute_one(site, effect))
    }

    fn execute_one(&mut self, site: Site, effect: &Code) -> Result<(), Failure> {
        let program = self.program;
        let own = |event: usize, sender| Message {
            sender,
            ..Message::new(program.data().event_names[event].clone(), Value::Unset)
        };
        match effect {
            Effect::Perform(action) => self.host.perform(site, action.index),
            Effect::Raise(event) => {
                program.raise_message(self.host, site, own(*event, Sender::Raise))
            }
            Effect::Send(event, delay) => {
                self.enqueue(site, own(*event, Sender::Itself), nanos(*delay))
            }
            Effect::Log(text) => self.host.note(Note::Logged { site, text }),
            Effect::LogValue(label, value) => {
                let value = self.value(site, *value)?;
                if self.host.is_observed() {
                    let value = value.as_text().map_or_else(|| format!("{value:#}"), String::from);
                    let text = &if label.is_empty() { value } else { format!("{label}: {value}") };
                    self.host.note(Note::Logged { site, text });
                }
            }
            Effect::Script(script) => _ = self.value(site, *script)?,
            Effect::Dispatch(own) => self.dispatch(site, own)?,
            Effect::Cancel(id) => {
                let (id, mail) = (self.value(site, *id)?, self.host.mail());
                let is_other =
                    |own: &Message| own.sender != Sender::Itself || !id.is_set() || own.id != id;
                [&mut mail.queue, &mut mail.deferred]
                    .into_iter()
                    .for_each(|all| all.retain(is_other));
            }
            Effect::If(branches) => {
                let holds = |(test, _): &&(usize, _)| {
                    program.test(self.words, self.host, site, *test) == Some(true)
                };
                if let Some((_, body)) = branches.iter().find(holds) {
                    self.execute_all(site, body)?;
                }
            }
            Effect::ForEach { list, item, index, body } => {
                self.for_each(site, *list, (*item, *index), body)?
            }
            Effect::Block(body) => self.execute_block(site, body),
        }
        Ok(())
    }

    /// It goes through the list as that was when it began.
    fn for_each(
        &mut self,
        site: Site,
        list: usize,
        (item, index): (usize, Option<usize>),
        body: &[Code],
    ) -> Result<(), Failure> {
        let as_list =
            |own: &Value| if let Value::List(items) = own { Some(items.clone()) } else { None };
        let items = self.evaluate(site, |own| own.convert(list, "a list", as_list))?;
        for (place, value) in items.iter().enumerate() {
            if !self.host.spend(1) {
                let why =
                    format!("the tick has reached its limit of {} steps", limits::WORK_PER_TICK);
                return self.fail(site, "error.execution", "foreach", why);
            }
            self.write(site, item, value.clone())?;
            index.map_or(Ok(()), |index| self.write(site, index, place.to_value()))?;
            self.execute_all(site, body)?;
        }
        Ok(())
    }

    fn dispatch(&mut self, site: Site, own: &Dispatch<usize>) -> Result<(), Failure> {
        let id = match own.id_location {
            Some(location) => self.make_up_id(site, "send", location)?,
            None => own.id.to_value(),
        };
        self.dispatch_as(site, own, id.clone()).map_err(|error| error.of_send(id))
    }

    fn dispatch_as(&mut self, site: Site, own: &Dispatch<usize>, id: Value) -> Result<(), Failure> {
        let as_name =
            |own: &Value| own.as_text().is_some_and(|name| !name.is_empty()).then(|| own.clone());
        let name =
            self.evaluate(site, |all| all.convert(own.event, "the name of an event", as_name))?;
        let processor = self.value_or_unset(site, own.processor)?;
        if processor.is_set() && !processor.as_text().is_some_and(is_scxml_processor) {
            return self.fail(
                site,
                "error.execution",
                "send",
                format!("there is no event processor {}", processor.brief()),
            );
        }
        let delay = own.delay.map(|delay| {
            self.evaluate(site, |all| all.convert(delay, "a time such as '2s'", delay_in))
        });
        let (delay, target) =
            (delay.transpose()?.unwrap_or(0), self.value_or_unset(site, own.target)?);
        if target.is_set() && !target.as_text().is_some_and(|own| own.starts_with("#_")) {
            return self.fail(
                site,
                "error.execution",
                "send",
                format!("{} is no target; one begins with `#_`", target.brief()),
            );
        }
        let data = self.value_or_unset(site, own.data)?;
        let message = Message { sender: Sender::Itself, id, target, ..Message::new(name, data) };
        if delay == 0 {
            return self.route(site, message);
        }
        self.enqueue(site, message, delay);
        Ok(())
    }

    /// `state` has become active, and its entry content comes next. It `resumes` after a pop.
    pub fn begin_entry(&mut self, state: usize, resumes: bool) {
        if !resumes {
            self.end_all_inside(state);
        }
        self.bind(state);
    }

    /// Gives their starting values to the variables that get them when `state` is entered. One that
    /// the game or an invoke has already set keeps that value.
    fn bind(&mut self, state: usize) {
        let (program, data) = (self.program, self.program.data());
        let states = match data.states[state].is_bound {
            _ if state == ROOT => 0..data.states.len(),
            Some(flag) if !self.host.values()[flag].is_set() => {
                self.host.values()[flag] = Value::Bool(true);
                state..state + 1
            }
            _ => return,
        };
        if let Some(slot) = data.processors.filter(|_| state == ROOT) {
            let own = Value::record([("location", self.own_address())]);
            self.host.values()[slot] =
                Value::record([(SCXML_PROCESSOR, own.clone()), ("scxml", own)]);
        }
        for owner in states.filter(|&own| own == state || data.states[own].is_bound.is_none()) {
            for &(slot, start) in &data.states[owner].starts {
                if state != ROOT || !self.host.values()[slot].is_set() {
                    let value = self.value(Site::Part(owner), start);
                    let value = self.catch(Site::Part(owner), value).unwrap_or_default();
                    program.variables().put(self.host.values(), slot, value);
                }
            }
        }
    }

    /// A patch or a handover has put the agent in its states. The variables that have not come with
    /// it get what they would have got on its way there.
    pub fn catch_up(&mut self) {
        let (program, before) = (self.program, self.host.values().to_vec());
        if program.root_tip(self.words).is_none() {
            return;
        }
        self.bind(ROOT);
        self.execute(Site::Part(ROOT), &program.nodes[ROOT].on_enter);
        program
            .configuration(self.words)
            .collect::<Vec<_>>()
            .into_iter()
            .for_each(|state| self.bind(state));
        for ((own, value), slot) in
            before.into_iter().zip(self.host.values()).zip(&program.variables().slots)
        {
            if own != slot.initial {
                *value = own;
            }
        }
        self.host.mail().raised.clear();
        self.forget_lost_invokes();
    }

    /// Sends the delayed events of the active states again, but for those that are `waiting`.
    pub fn restart_timers(&mut self, waiting: &[(String, u64)]) {
        for send in self.program.timers(self.words) {
            let before = self.host.mail().queue.clone();
            self.execute_block(Site::Part(ROOT), core::slice::from_ref(send));
            let is_carried = |own: &Message| waiting.iter().any(|(name, _)| name == own.name());
            if self.host.mail().queue.iter().filter(|own| is_carried(own)).count()
                > before.iter().filter(|own| is_carried(own)).count()
            {
                self.host.mail().queue = before;
            }
        }
        self.host.mail().raised.clear();
    }
}
