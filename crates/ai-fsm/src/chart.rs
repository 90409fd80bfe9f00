//! The compiled chart, as games use it.

use alloc::{collections::BTreeMap, string::String, sync::Arc, vec::Vec};
use core::fmt::{Debug, Write};

use ai_core::{
    Agent, AnyBrain, Brain, Form, Format, Handover, Observer, Outline, Phase, PostError, RunState,
    Status, Turn, WrongState,
    data::{Data, DataError, Event, Value, Var},
    engine::{self, Engine, Explore, Leaves, Message, unquoted},
};
use arrayvec::ArrayString;

use crate::{
    BuildError, Builder, Name, State,
    model::{Kind, Mapping, Model},
    run::Program,
};

/// Like [`Chart::builder`], for a chart with no enum of events: it has none, or only
/// [`Event`]s. So its type needs no annotation: `chart([state("Idle").run("rest")]).build()`.
pub fn chart<C, A, S>(states: impl IntoIterator<Item = State<C, A, S>>) -> Builder<C, A, S> {
    Model::new(State::new(None, Kind::Plain).children(states))
}

/// What reads charts where they are inside a tree, or where either form may occur.
pub fn chart_format() -> Format {
    #[cfg_attr(not(feature = "serde"), expect(unused_mut))]
    let mut format = Format::new(Form::Chart);
    #[cfg(feature = "serde")]
    (format.restore = Some(crate::patch::restore));
    #[cfg(feature = "files")]
    (format.read = Some(crate::formats::reader()));
    format
}

/// A statechart that any number of agents share. [`Brain`] has the methods that tick it.
///
/// `C` and `A` are the agent's conditions and actions, `S` names the states, and `E` is the type
/// of events. A tick returns `Running` until the chart is in a final state at its top. It then
/// stays there until it is [halted](Brain::halt).
#[derive(Clone, Debug)]
pub struct Chart<C, A, S = Name, E = Name> {
    pub(crate) program: Program,
    pub(crate) leaves: Leaves<C, A>,
    /// The game's own values, by the number of the state and in order of the number of the event.
    pub(crate) states: Vec<Option<S>>,
    pub(crate) events: Vec<(usize, E)>,
}

impl<C, A> Chart<C, A> {
    pub(crate) fn named(program: Program, leaves: Leaves<C, A>) -> Self {
        let states = program.model.states().map(|state| state.id.clone()).collect();
        let events = program.events.names().map(Name::from).enumerate().collect();
        Self { program, leaves, states, events }
    }
}

impl<C: Debug, A: Debug, S: Debug, E: Debug> Chart<C, A, S, E> {
    /// A chart that starts in the first of `states`. States and events are known by their `Debug`
    /// text, in diagrams and files.
    pub fn new(states: impl IntoIterator<Item = State<C, A, S, E>>) -> Result<Self, BuildError>
    where
        C: Clone,
    {
        Self::builder(states).build()
    }

    /// Like [`new`](Self::new), for a chart with any-state transitions or other settings.
    pub fn builder(states: impl IntoIterator<Item = State<C, A, S, E>>) -> Builder<C, A, S, E> {
        Model::new(State::new(None, Kind::Plain).children(states))
    }

    /// The same chart with its states and events known only by name, as those of a file are. The
    /// two accept each other's run states.
    pub fn into_named(self) -> Chart<C, A> {
        Chart::named(self.program, self.leaves)
    }

    /// The chart as [data](crate::model). Built again, it accepts this chart's run states.
    ///
    /// What was left to a default is spelt out: each compound state and history has its initial
    /// state, and any-state transitions come first.
    pub fn model(&self) -> Model<C, A, S, E>
    where
        C: Clone,
        A: Clone,
        S: Clone,
        E: Clone,
    {
        let Self { program, leaves, states, events } = self;
        let names = program.nodes.iter().map(|node| node.name.as_str());
        let states: BTreeMap<_, _> =
            names.zip(states).filter_map(|(name, own)| Some((name, own.as_ref()?))).collect();
        let events: BTreeMap<_, _> =
            events.iter().map(|(number, own)| (program.events.name(*number), own)).collect();
        program.model.clone().map_all(Mapping {
            condition: &mut |own| leaves.conditions[own.index].clone(),
            action: &mut |own| leaves.actions[own.index].clone(),
            state: &mut |name| states[name.as_str()].clone(),
            event: &mut |name| events[name.as_str()].clone(),
        })
    }

    /// Like [`spawn`](Brain::spawn), with a random stream of its own for `Math.random` and for each
    /// tree inside it.
    pub fn spawn_seeded(&self, seed: u64) -> RunState {
        self.program.layout.spawn_with(engine::mix(seed))
    }

    /// The names of the events that its transitions wait for, with repeats. A transition on `door`
    /// also takes `door.open`, and one on `*` takes any.
    pub fn events(&self) -> impl Iterator<Item = &str> {
        self.program.awaited_events()
    }

    /// The active states, each after its parent.
    pub fn states<'a>(
        &'a self,
        state: &'a RunState,
    ) -> Result<impl Iterator<Item = &'a S>, WrongState> {
        let words = self.program.layout.read(state)?;
        Ok(self.program.configuration(words).filter_map(|state| self.states[state].as_ref()))
    }

    /// Whether the state `id` is active.
    pub fn is_in(&self, state: &RunState, id: &S) -> Result<bool, WrongState>
    where
        S: PartialEq,
    {
        Ok(self.states(state)?.any(|active| active == id))
    }

    /// Enters the initial states now, if the first tick or event has not. No state's action runs.
    pub fn start<G>(&self, state: &mut RunState, agent: &mut G) -> Result<(), WrongState>
    where
        G: Agent<Condition = C, Action = A>,
    {
        self.start_with(state, agent, &mut ())
    }

    /// Like [`start`](Self::start), and tells `observer` what happens.
    pub fn start_with<G, O>(
        &self,
        state: &mut RunState,
        agent: &mut G,
        observer: &mut O,
    ) -> Result<(), WrongState>
    where
        G: Agent<Condition = C, Action = A>,
        O: Observer<C, A>,
    {
        Brain::start_with(self, state, agent, observer)
    }
}

impl<C: Debug, A: Debug, S: Debug, E: Debug + PartialEq> Chart<C, A, S, E> {
    /// Handles `event` now, after any that are waiting. No time passes and no state's action runs.
    pub fn send<G>(&self, state: &mut RunState, agent: &mut G, event: &E) -> Result<(), WrongState>
    where
        G: Agent<Condition = C, Action = A>,
    {
        self.send_with(state, agent, event, &mut ())
    }

    /// Like [`send`](Self::send), and tells `observer` what happens.
    pub fn send_with<G, O>(
        &self,
        state: &mut RunState,
        agent: &mut G,
        event: &E,
        observer: &mut O,
    ) -> Result<(), WrongState>
    where
        G: Agent<Condition = C, Action = A>,
        O: Observer<C, A>,
    {
        let (words, store) = self.program.layout.open(state)?;
        let host = &mut self.leaves.host(agent, observer, store);
        match self.message(event) {
            Some(message) => self.program.send_message(words, host, message),
            None => self.program.send(words, host, self.number(event)),
        }
        Ok(())
    }

    /// Queues `event` for the next tick. It needs no agent, and the queue is saved with the state.
    /// For an event with a payload there is [`post_event`](Brain::post_event).
    pub fn post(&self, state: &mut RunState, event: &E) -> Result<(), PostError> {
        if let Some(message) = self.message(event) {
            return self.parts().0.post_to(state, message);
        }
        let words = self.program.layout.write(state)?;
        let event = self.number(event);
        let is_dealt_with =
            !self.program.events.is_heard(event) || self.program.queue.enqueue(words, event, 0);
        is_dealt_with.then_some(()).ok_or(PostError::QueueFull)
    }

    /// `event` for a chart that has data.
    fn message(&self, event: &E) -> Option<Message> {
        let names = &self.program.data.as_ref()?.event_names;
        let known = self.events.iter().find(|(_, known)| known == event);
        let name =
            known.map_or_else(|| engine::name_of(event).to_value(), |own| names[own.0].clone());
        Some(Message::new(name, Value::Unset))
    }

    fn number(&self, event: &E) -> usize {
        if let Some((number, _)) = self.events.iter().find(|(_, known)| known == event) {
            return *number;
        }
        // A name such as `door.open` may still match a shorter one. Only an absurd one allocates.
        let mut name = ArrayString::<256>::new();
        match write!(name, "{event:?}") {
            Ok(()) => self.program.events.find(unquoted(&name)),
            Err(_) => self.program.events.find(&engine::name_of(event)),
        }
    }
}

impl<C, A, S, E> From<Chart<C, A, S, E>> for AnyBrain<C, A> {
    fn from(chart: Chart<C, A, S, E>) -> Self {
        Self::new(Arc::new(chart.program), chart.leaves)
    }
}

/// Gives the brain back if it is a tree.
impl<C: Clone, A> TryFrom<AnyBrain<C, A>> for Chart<C, A> {
    type Error = AnyBrain<C, A>;

    fn try_from(brain: AnyBrain<C, A>) -> Result<Self, Self::Error> {
        let (program, mut leaves) = brain.downcast::<Program>()?;
        leaves.tests = program.guards.inlined(&leaves.conditions);
        Ok(Self::named(program, leaves))
    }
}

impl<C: Debug, A: Debug, S, E> Explore for Chart<C, A, S, E> {
    fn parts(&self) -> (&dyn Engine, &Leaves<C, A>) {
        (&self.program, &self.leaves)
    }
}

impl<C, A, S, E> Chart<C, A, S, E> {
    /// A tick by the general rules: one that is observed, or of a chart that has data.
    #[inline(never)]
    fn tick_fully<G, O>(
        &self,
        state: &mut RunState,
        (agent, observer): (&mut G, &mut O),
        dt: u64,
    ) -> Result<(Status, u64), WrongState>
    where
        G: Agent<Condition = C, Action = A>,
        O: Observer<C, A>,
    {
        let (words, store) = self.program.layout.open(state)?;
        Ok(self.program.tick_dyn(words, &mut self.leaves.host(agent, observer, store), dt))
    }
}

impl<C: Debug, A: Debug, S, E> Brain for Chart<C, A, S, E> {
    type Condition = C;
    type Action = A;

    #[inline(always)]
    fn tick_with<G, O>(
        &self,
        state: &mut RunState,
        agent: &mut G,
        turn: &mut Turn,
        observer: &mut O,
    ) -> Result<Status, WrongState>
    where
        G: Agent<Condition = C, Action = A>,
        O: Observer<C, A>,
    {
        let dt = engine::left(turn);
        // A state that has data has no words to write this way.
        let (status, left) = match self.program.layout.write(state) {
            Ok(words) if !O::LISTENS => self.program.tick(words, (&self.leaves, agent), dt),
            _ => {
                core::hint::cold_path();
                self.tick_fully(state, (agent, observer), dt)?
            }
        };
        engine::leave(turn, left);
        Ok(status)
    }

    ai_core::brain_methods!();
}
