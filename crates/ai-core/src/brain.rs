//! What trees and charts have in common.

use alloc::{string::String, vec::Vec};
use core::time::Duration;

use crate::{
    Agent, Handover, Observer, Outline, Phase, Status, Turn, WrongState,
    data::{Data, DataError, Value, Var},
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

    /// Halts whatever runs. The next tick starts from the top, except that a tree keeps what
    /// outlasts any halt: variables, cooldowns, its random stream, and the memory of `memory_sequence` and
    /// `run_once`.
    fn halt<G>(&self, state: &mut Self::State, agent: &mut G) -> Result<(), WrongState>
    where
        G: Agent<Condition = Self::Condition, Action = Self::Action>;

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

    /// The parts of the [outline](Self::outline) that the agent is in, outermost first.
    fn active(&self, state: &Self::State) -> Result<Vec<(usize, Phase)>, WrongState>;

    /// The agent's variables by name, set or not. A subtree's own are listed as `Attack#1/shots`,
    /// with the number of that use of the subtree.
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
