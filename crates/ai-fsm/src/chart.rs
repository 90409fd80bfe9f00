//! The compiled chart, as games use it.

use alloc::vec::Vec;
use core::fmt::{Debug, Write};

use ai_core::{
    Agent, Brain, Handover, Observer, Outline, Phase, RunState, Status, Turn, WrongState,
    engine::{self, unquoted},
};
use arrayvec::ArrayString;

use crate::{
    BuildError, Builder, Name, PostError, State,
    program::{Program, ROOT},
    run::Run,
};

/// A statechart that any number of agents share. [`Brain`] has the methods that tick it.
///
/// `C` and `A` are the agent's conditions and actions, `S` names the states, and `E` is the type
/// of events. A tick returns `Running` until the chart is in a final state at its top. It then
/// stays there until it is [halted](Brain::halt).
#[derive(Clone, Debug)]
pub struct Chart<C, A, S = Name, E = Name> {
    pub(crate) program: Program<C, A>,
    pub(crate) states: Vec<Option<S>>,
    pub(crate) events: Vec<(E, usize)>,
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
        Builder::new(states)
    }

    /// The same chart with its states and events known only by name, as those of a file are. The
    /// two accept each other's run states.
    pub fn into_named(self) -> Chart<C, A> {
        let states =
            self.program.nodes.iter().map(|node| Some(node.name.as_str().into())).collect();
        Chart { program: self.program, states, events: Vec::new() }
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
        let mut run =
            Run::new(&self.program, self.program.layout.write(state)?, agent, observer, 0);
        if run.start() {
            run.settle();
            run.deliver(0);
        }
        Ok(())
    }

    pub(crate) fn deliver<G, O>(
        &self,
        state: &mut RunState,
        agent: &mut G,
        event: usize,
        observer: &mut O,
    ) -> Result<(), WrongState>
    where
        G: Agent<Condition = C, Action = A>,
        O: Observer<C, A>,
    {
        self.start_with(state, agent, observer)?;
        let mut run =
            Run::new(&self.program, self.program.layout.write(state)?, agent, observer, 0);
        run.deliver(0);
        run.handle(event);
        run.deliver(0);
        Ok(())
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
        self.deliver(state, agent, self.number(event), observer)
    }

    /// Queues `event` for the next tick. It needs no agent, and the queue is saved with the state.
    /// An event that the chart has no name for takes no room.
    pub fn post(&self, state: &mut RunState, event: &E) -> Result<(), PostError> {
        let words = self.program.layout.write(state).map_err(|_| PostError::WrongState)?;
        let event = self.number(event);
        let is_dealt_with =
            !self.program.events.is_heard(event) || self.program.enqueue(words, event, 0);
        is_dealt_with.then_some(()).ok_or(PostError::QueueFull)
    }

    fn number(&self, event: &E) -> usize {
        if let Some((_, number)) = self.events.iter().find(|(known, _)| known == event) {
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

impl<C: Debug, A: Debug, S, E> Brain for Chart<C, A, S, E> {
    type Condition = C;
    type Action = A;
    type State = RunState;

    fn spawn(&self) -> RunState {
        self.program.layout.spawn()
    }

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
        let words = self.program.layout.write(state)?;
        let (status, left) = self.program.tick(words, agent, observer, engine::left(turn));
        engine::leave(turn, left);
        Ok(status)
    }

    /// Leaves every state, with its exit actions, and forgets history, the stack and the queue.
    fn halt<G>(&self, state: &mut RunState, agent: &mut G) -> Result<(), WrongState>
    where
        G: Agent<Condition = C, Action = A>,
    {
        let words = self.program.layout.write(state)?;
        Run::new(&self.program, words, agent, &mut (), 0).exit_below(ROOT, None);
        words[1..].fill(0);
        Ok(())
    }

    fn hand_over(&self, state: &RunState) -> Result<Handover<A>, WrongState>
    where
        A: Clone + PartialEq,
    {
        let words = self.program.layout.read(state)?;
        Ok(engine::handover(self.program.places(words), self.program.luggage(words), state.clone()))
    }

    fn take_over<G>(&self, handover: &Handover<A>, agent: &mut G) -> RunState
    where
        G: Agent<Condition = C, Action = A>,
        A: PartialEq,
    {
        let seat = |words: &mut [u32]| self.program.seat(words, handover);
        engine::take_over((&self.program.layout, self.spawn()), handover, agent, seat)
    }

    fn outline(&self) -> Outline {
        self.program.outline()
    }

    fn active(&self, state: &RunState) -> Result<Vec<(usize, Phase)>, WrongState> {
        Ok(self.program.active(self.program.layout.read(state)?))
    }
}
