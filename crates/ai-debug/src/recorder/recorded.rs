//! A brain as one agent uses it while a recorder listens.

use std::fmt::{self, Debug};
use std::time::Duration;

use ai_core::{
    Agent, Brain, Handover, Note, Observer, Outline, Phase, PostError, Status, Turn, WrongState,
    data::{Data, DataError, Event, Value, Var},
    engine::Leaves,
};
use ai_tools::Step;

use super::{
    Recorder,
    listener::{Erased, Heard, Listener},
    state::Subject,
};

/// A brain with the same states as the one that it was [made of](Recorder::of), whose ticks, events
/// and halts are recorded as one agent's.
pub struct Recorded<'a, B> {
    pub(super) recorder: &'a Recorder,
    pub(super) kind: &'a str,
    pub(super) number: u64,
    pub(super) brain: &'a B,
}

impl<B> Clone for Recorded<'_, B> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<B> Copy for Recorded<'_, B> {}

impl<B> Debug for Recorded<'_, B> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "Recorded({} #{})", self.kind, self.number)
    }
}

impl<B: Brain<Condition: Debug, Action: Debug>> Recorded<'_, B> {
    /// Whether the call that comes next is to be recorded.
    fn is_wanted(self, state: &mut B::State) -> bool {
        if self.recorder.attention.flags(self.number) == 0 {
            return false;
        }
        let (is_wanted, variables) =
            self.as_subject(state, |subject| self.recorder.lock().notice(subject));
        for (name, value) in variables {
            let outcome = self.brain.set_variable(state, &Var::named(&name), value);
            self.recorder.lock().tell_of_variable(name, outcome);
        }
        is_wanted
    }

    #[inline(never)]
    fn tick_if_wanted(
        self,
        state: &mut B::State,
        agent: &mut impl Agent<Condition = B::Condition, Action = B::Action>,
        turn: &mut Turn,
        observer: &mut impl Observer<B::Condition, B::Action>,
    ) -> Option<Result<Status, WrongState>> {
        self.is_wanted(state).then(|| {
            let read = |place| (place, self.brain.read_condition(state, agent, place));
            let conditions = self.conditions_in_rules().into_iter().map(read).collect();
            let heard = Heard { dt: Some(turn.left()), conditions, ..Heard::default() };
            self.record((state, heard), observer, |state, mut listener| {
                self.brain.tick_with(state, agent, turn, &mut listener)
            })
        })
    }

    /// Their places. This also makes the rules ready for the brain as it is now.
    fn conditions_in_rules(self) -> Vec<usize> {
        let rules = &mut self.recorder.lock().rules;
        rules.get_mut(self.kind).map(|own| own.conditions(self.brain)).unwrap_or_default()
    }

    fn as_subject<T>(self, state: &B::State, work: impl FnOnce(&Subject<'_>) -> T) -> T {
        work(&Subject {
            kind: self.kind,
            number: self.number,
            fingerprint: self.brain.fingerprint(),
            outline: &|| self.brain.outline(),
            active: &|| self.brain.active(state).unwrap_or_default(),
        })
    }

    /// Makes a `call` to the brain, and records it unless it is refused. The recorder is not locked
    /// meanwhile, so an action may use it too.
    fn record<T, E>(
        self,
        (state, heard): (&mut B::State, Heard),
        observer: &mut impl Observer<B::Condition, B::Action>,
        call: impl FnOnce(&mut B::State, Erased<'_, B::Condition, B::Action>) -> Result<T, E>,
    ) -> Result<T, E> {
        let mut pass_on = |note: Note<'_, _, _>| observer.note(note);
        let mut listener = Listener::new(heard, &mut pass_on);
        let result = call(state, &mut |note| listener.note(note))?;
        let mut heard = listener.heard;
        if heard.dt.is_none() {
            self.conditions_in_rules();
        }
        heard.tick.active = self.brain.active(state).unwrap_or_default();
        heard.tick.variables = self.brain.variables(state).unwrap_or_default();
        self.as_subject(state, |subject| self.recorder.lock().record(subject, heard));
        Ok(result)
    }
}

fn receiving<T: Data>(event: &Event<T>, payload: &T) -> Heard {
    let mut heard = Heard::default();
    heard.tick.steps =
        vec![Step::Received { event: event.name().into(), payload: payload.to_value() }];
    heard
}

impl<B: Brain<Condition: Debug, Action: Debug>> Brain for Recorded<'_, B> {
    type Condition = B::Condition;
    type Action = B::Action;
    type State = B::State;

    #[inline(always)]
    fn tick_with<G, O>(
        &self,
        state: &mut B::State,
        agent: &mut G,
        turn: &mut Turn,
        observer: &mut O,
    ) -> Result<Status, WrongState>
    where
        G: Agent<Condition = B::Condition, Action = B::Action>,
        O: Observer<B::Condition, B::Action>,
    {
        if self.recorder.attention.flags(self.number) != 0 {
            std::hint::cold_path();
            // Copies, so that a tick which does not come here can keep its own in registers.
            let (own, mut own_turn) =
                (self.recorder.of(self.kind, self.number, self.brain), turn.clone());
            if let Some(result) = own.tick_if_wanted(state, agent, &mut own_turn, observer) {
                *turn = own_turn;
                return result;
            }
        }
        self.brain.tick_with(state, agent, turn, observer)
    }

    fn start_with<G, O>(
        &self,
        state: &mut B::State,
        agent: &mut G,
        observer: &mut O,
    ) -> Result<(), WrongState>
    where
        G: Agent<Condition = B::Condition, Action = B::Action>,
        O: Observer<B::Condition, B::Action>,
    {
        if !self.is_wanted(state) {
            return self.brain.start_with(state, agent, observer);
        }
        self.record((state, Heard::default()), observer, |state, mut listener| {
            self.brain.start_with(state, agent, &mut listener)
        })
    }

    fn post_event<T: Data>(
        &self,
        state: &mut B::State,
        event: &Event<T>,
        payload: T,
    ) -> Result<(), PostError> {
        if !self.is_wanted(state) {
            return self.brain.post_event(state, event, payload);
        }
        self.record((state, receiving(event, &payload)), &mut (), |state, _| {
            self.brain.post_event(state, event, payload)
        })
    }

    fn send_event_with<G, O, T: Data>(
        &self,
        state: &mut B::State,
        agent: &mut G,
        (event, payload): (&Event<T>, T),
        observer: &mut O,
    ) -> Result<Status, PostError>
    where
        G: Agent<Condition = B::Condition, Action = B::Action>,
        O: Observer<B::Condition, B::Action>,
    {
        if !self.is_wanted(state) {
            return self.brain.send_event_with(state, agent, (event, payload), observer);
        }
        self.record((state, receiving(event, &payload)), observer, |state, mut listener| {
            self.brain.send_event_with(state, agent, (event, payload), &mut listener)
        })
    }

    fn halt<G>(&self, state: &mut B::State, agent: &mut G) -> Result<(), WrongState>
    where
        G: Agent<Condition = B::Condition, Action = B::Action>,
    {
        if !self.is_wanted(state) {
            return self.brain.halt(state, agent);
        }
        let heard = Heard { is_halt: true, ..Heard::default() };
        self.record((state, heard), &mut (), |state, _| self.brain.halt(state, agent))
    }

    fn pass_time(&self, state: &mut B::State, time: Duration) -> Result<Duration, WrongState> {
        self.brain.pass_time(state, time)
    }

    fn rehearse<G>(
        &self,
        state: &B::State,
        agent: &mut G,
        spare: &mut [ai_core::RunState; 2],
    ) -> Option<std::time::Duration>
    where
        G: Agent<Condition = B::Condition, Action = B::Action>,
    {
        self.brain.rehearse(state, agent, spare)
    }

    fn spawn(&self) -> B::State {
        self.brain.spawn()
    }

    fn hand_over(&self, state: &B::State) -> Result<Handover<B::Action>, WrongState>
    where
        B::Action: Clone + PartialEq,
    {
        self.brain.hand_over(state)
    }

    fn take_over<G>(&self, handover: &Handover<B::Action>, agent: &mut G) -> B::State
    where
        G: Agent<Condition = B::Condition, Action = B::Action>,
        B::Action: PartialEq,
    {
        self.brain.take_over(handover, agent)
    }

    fn outline(&self) -> Outline {
        self.brain.outline()
    }

    fn fingerprint(&self) -> u64 {
        self.brain.fingerprint()
    }

    fn leaf_table(&self) -> Option<&Leaves<B::Condition, B::Action>> {
        self.brain.leaf_table()
    }

    fn read_condition<G>(&self, state: &mut B::State, agent: &mut G, place: usize) -> Value
    where
        G: Agent<Condition = B::Condition, Action = B::Action>,
    {
        self.brain.read_condition(state, agent, place)
    }

    fn active(&self, state: &B::State) -> Result<Vec<(usize, Phase)>, WrongState> {
        self.brain.active(state)
    }

    fn variables(&self, state: &B::State) -> Result<Vec<(String, Value)>, WrongState> {
        self.brain.variables(state)
    }

    fn variable<T: Data>(&self, state: &B::State, variable: &Var<T>) -> Result<T, DataError> {
        self.brain.variable(state, variable)
    }

    fn set_variable<T: Data>(
        &self,
        state: &mut B::State,
        variable: &Var<T>,
        value: T,
    ) -> Result<(), DataError> {
        self.brain.set_variable(state, variable, value)
    }
}
