//! What trees and charts have in common.

use alloc::{string::String, vec::Vec};
use core::time::Duration;

use crate::{
    Agent, Handover, Note, Observer, Outline, Phase, PostError, RunState, Status, Turn, WrongState,
    data::{Data, DataError, Event, Value, Var},
    engine::Leaves,
};

/// A definition that drives agents: a tree or a chart.
///
/// It is immutable and shared. Each agent has a small [`State`](Self::State) of its own. Every
/// method that takes a state refuses one that another definition made, and then changes nothing.
///
/// A brain of your own can wrap one of these. Methods that are added later will have defaults.
pub trait Brain {
    /// What it asks its agents.
    type Condition;
    /// What it has them do.
    type Action;
    /// Where one agent is in this brain.
    type State: Clone;

    /// The state of an agent that has not been ticked yet.
    fn spawn(&self) -> Self::State;

    /// Lets `dt` pass for one agent.
    #[inline(always)]
    fn tick<G>(
        &self,
        state: &mut Self::State,
        agent: &mut G,
        dt: Duration,
    ) -> Result<Status, WrongState>
    where
        G: Agent<Condition = Self::Condition, Action = Self::Action>,
    {
        self.tick_with(state, agent, &mut Turn::first(dt), &mut ())
    }

    /// Like [`tick`](Self::tick), but spends the time from `turn`, so that a brain that finishes
    /// leaves the rest there, and tells `observer` what happens.
    fn tick_with<G, O>(
        &self,
        state: &mut Self::State,
        agent: &mut G,
        turn: &mut Turn,
        observer: &mut O,
    ) -> Result<Status, WrongState>
    where
        G: Agent<Condition = Self::Condition, Action = Self::Action>,
        O: Observer<Self::Condition, Self::Action>;

    /// Like [`tick`](Self::tick), and calls `watch` for each thing that happens. The closure needs no
    /// type annotation: `|note| println!("{note:?}")`.
    fn tick_watched<G>(
        &self,
        state: &mut Self::State,
        agent: &mut G,
        dt: Duration,
        mut watch: impl FnMut(Note<'_, Self::Condition, Self::Action>),
    ) -> Result<Status, WrongState>
    where
        G: Agent<Condition = Self::Condition, Action = Self::Action>,
    {
        self.tick_with(state, agent, &mut Turn::first(dt), &mut watch)
    }

    /// Enters a chart's initial states now, if the first tick or event has not, and tells `observer`
    /// what happens. It does nothing to a tree.
    fn start_with<G, O>(
        &self,
        state: &mut Self::State,
        agent: &mut G,
        observer: &mut O,
    ) -> Result<(), WrongState>
    where
        G: Agent<Condition = Self::Condition, Action = Self::Action>,
        O: Observer<Self::Condition, Self::Action>,
    {
        let _ = (agent, observer);
        self.active(state).map(drop)
    }

    /// Queues `event` for the next tick. It needs no agent, and is saved with the state. Each event
    /// keeps its own `payload`. One that the brain does not listen for has no effect.
    fn post_event<T: Data>(
        &self,
        state: &mut Self::State,
        event: &Event<T>,
        payload: T,
    ) -> Result<(), PostError> {
        let _ = (self.active(state)?, event, payload);
        Ok(())
    }

    /// Handles `event` now, after any that are waiting. No time passes and no action has a turn, but
    /// running ones may be halted. Gives `Running`, unless the event finishes the brain.
    fn send_event<G, T: Data>(
        &self,
        state: &mut Self::State,
        agent: &mut G,
        event: &Event<T>,
        payload: T,
    ) -> Result<Status, PostError>
    where
        G: Agent<Condition = Self::Condition, Action = Self::Action>,
    {
        self.send_event_with(state, agent, (event, payload), &mut ())
    }

    /// Like [`send_event`](Self::send_event), and tells `observer` what happens.
    fn send_event_with<G, O, T: Data>(
        &self,
        state: &mut Self::State,
        agent: &mut G,
        (event, payload): (&Event<T>, T),
        observer: &mut O,
    ) -> Result<Status, PostError>
    where
        G: Agent<Condition = Self::Condition, Action = Self::Action>,
        O: Observer<Self::Condition, Self::Action>,
    {
        let _ = (agent, observer);
        self.post_event(state, event, payload).map(|()| Status::Running)
    }

    /// Halts whatever runs, and the next tick starts from the top. Variables stay as they are.
    ///
    /// A chart leaves every state, with its exit actions, and forgets history, the stack and the
    /// queue. A tree keeps its cooldowns, its random stream, and the memory of `memory_sequence` and
    /// `run_once`.
    fn halt<G>(&self, state: &mut Self::State, agent: &mut G) -> Result<(), WrongState>
    where
        G: Agent<Condition = Self::Condition, Action = Self::Action>;

    /// Lets `time` pass as ticks would in which nothing happens, and gives the time from then to the
    /// agent's next deadline: the end of a wait, a timeout or a cooldown, or a delayed event.
    /// `Duration::MAX` is none. Pass no time to ask only for that, and never as much as the answer.
    ///
    /// A [`Scheduler`](crate::Scheduler) needs this and [`rehearse`](Self::rehearse) to let an agent
    /// sleep. By default the deadline is now, so a brain that wraps another should pass both on.
    fn pass_time(&self, state: &mut Self::State, time: Duration) -> Result<Duration, WrongState> {
        let _ = (state, time);
        Ok(Duration::ZERO)
    }

    /// Plays a tick of one nanosecond on a copy of `state`. If that has done no more to the copy than
    /// [`pass_time`](Self::pass_time) would, gives the time from `state` to its next deadline.
    /// Copies may be made in `spare`, which saves allocating them.
    fn rehearse<G>(
        &self,
        state: &Self::State,
        agent: &mut G,
        spare: &mut [RunState; 2],
    ) -> Option<Duration>
    where
        G: Agent<Condition = Self::Condition, Action = Self::Action>,
    {
        let _ = (state, agent, spare);
        None
    }

    /// What the agent is in the middle of, for another brain to [take over](Self::take_over).
    fn hand_over(&self, state: &Self::State) -> Result<Handover<Self::Action>, WrongState>
    where
        Self::Action: Clone + PartialEq;

    /// A state that goes on where `handover` left off, without starting or halting anything. The
    /// old brain's pending clean-up and exit actions are performed, unless they are pending here
    /// too, or this brain performs them on its way.
    ///
    /// If this brain has no place for one of its actions, or for anything in it, or cannot tell
    /// which of several is meant, the state starts afresh and the running actions are halted.
    ///
    /// This is for swapping a tree and a chart. For an edited brain, use a [`Patch`](crate::Patch).
    fn take_over<G>(&self, handover: &Handover<Self::Action>, agent: &mut G) -> Self::State
    where
        G: Agent<Condition = Self::Condition, Action = Self::Action>,
        Self::Action: PartialEq;

    /// The definition as something to draw or measure.
    fn outline(&self) -> Outline;

    /// A number that tells this definition from others. A recorder asks in every tick that it keeps, so
    /// a brain that wraps another should pass the question on: the default works it out from the outline.
    fn fingerprint(&self) -> u64 {
        self.outline().fingerprint()
    }

    /// Its conditions and actions, for the rules that watch a game.
    #[doc(hidden)]
    fn leaf_table(&self) -> Option<&Leaves<Self::Condition, Self::Action>> {
        None
    }

    /// What `agent` says now of the condition at this `place` in that table.
    #[doc(hidden)]
    fn read_condition<G>(&self, state: &mut Self::State, agent: &mut G, place: usize) -> Value
    where
        G: Agent<Condition = Self::Condition, Action = Self::Action>,
    {
        let _ = (state, agent, place);
        Value::Unset
    }

    /// The parts of the [outline](Self::outline) that the agent is in, outermost first.
    fn active(&self, state: &Self::State) -> Result<Vec<(usize, Phase)>, WrongState>;

    /// The agent's variables by name, set or not. A subtree's own are listed as `Attack#1/shots`,
    /// with the number of that use of the subtree. An inner brain's own are listed likewise.
    fn variables(&self, state: &Self::State) -> Result<Vec<(String, Value)>, WrongState> {
        self.active(state).map(|_| Vec::new())
    }

    /// The value of one of the agent's [`variables`](Self::variables).
    fn variable<T: Data>(&self, state: &Self::State, variable: &Var<T>) -> Result<T, DataError> {
        let (all, name) = (self.variables(state)?, variable.name());
        let found = all.iter().find(|(own, _)| own == name);
        let (_, value) = found.ok_or_else(|| DataError::NoSuchVariable(name.into()))?;
        T::from_value(value).ok_or_else(|| DataError::unreadable::<T>(name, value))
    }

    /// Writes one of them, between ticks: to give one agent its own cooldown, say.
    fn set_variable<T: Data>(
        &self,
        state: &mut Self::State,
        variable: &Var<T>,
        value: T,
    ) -> Result<(), DataError> {
        let _ = (self.active(state)?, value);
        Err(DataError::NoSuchVariable(variable.name().into()))
    }
}
