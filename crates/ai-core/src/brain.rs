//! What trees and charts have in common.

use alloc::{sync::Arc, vec::Vec};
use core::time::Duration;

use crate::{Agent, Handover, Observer, Outline, Phase, Status, Turn, WrongState};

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

    /// Halts whatever runs. The next tick starts from the top.
    fn halt<G>(&self, state: &mut Self::State, agent: &mut G) -> Result<(), WrongState>
    where
        G: Agent<Condition = Self::Condition, Action = Self::Action>;

    /// What the agent is in the middle of, for another brain to [take over](Self::take_over).
    fn hand_over(&self, state: &Self::State) -> Result<Handover<Self::Action>, WrongState>
    where
        Self::Action: Clone + PartialEq;

    /// A state that goes on where `handover` left off, without starting or halting anything.
    ///
    /// If this brain has no place for one of its actions, the running ones are halted and the
    /// state starts afresh.
    fn take_over<G>(&self, handover: &Handover<Self::Action>, agent: &mut G) -> Self::State
    where
        G: Agent<Condition = Self::Condition, Action = Self::Action>,
        Self::Action: PartialEq;

    /// The definition as something to draw or measure.
    fn outline(&self) -> Outline;

    /// The parts of the [outline](Self::outline) that the agent is in, outermost first.
    fn active(&self, state: &Self::State) -> Result<Vec<(usize, Phase)>, WrongState>;
}

/// A brain together with one agent's state, so that the two cannot be mixed up.
///
/// It is also how brains nest: an action that [runs](Self::run) a mind and [halts](Self::halt) it
/// puts a tree inside a state, or a chart inside a leaf.
#[derive(Debug)]
pub struct Mind<B: Brain> {
    brain: Arc<B>,
    state: B::State,
}

const OWN_STATE: &str = "a mind holds only states of its own brain";

impl<B: Brain> Mind<B> {
    /// A mind that has not been ticked yet. Pass an `Arc` to share the brain.
    pub fn new(brain: impl Into<Arc<B>>) -> Self {
        let brain = brain.into();
        Self { state: brain.spawn(), brain }
    }

    /// Lets `dt` pass.
    pub fn tick<G>(&mut self, agent: &mut G, dt: Duration) -> Status
    where
        G: Agent<Condition = B::Condition, Action = B::Action>,
    {
        self.brain.tick(&mut self.state, agent, dt).expect(OWN_STATE)
    }

    /// Runs as an action of an outer brain: from the top on a first turn, and leaving unspent time
    /// to the next action.
    pub fn run<G>(&mut self, agent: &mut G, turn: &mut Turn) -> Status
    where
        G: Agent<Condition = B::Condition, Action = B::Action>,
    {
        if turn.is_first() {
            self.halt(agent);
        }
        self.brain.tick_with(&mut self.state, agent, turn, &mut ()).expect(OWN_STATE)
    }

    /// Halts whatever runs. The next tick starts from the top.
    pub fn halt<G>(&mut self, agent: &mut G)
    where
        G: Agent<Condition = B::Condition, Action = B::Action>,
    {
        self.brain.halt(&mut self.state, agent).expect(OWN_STATE);
    }

    /// The shared definition.
    pub fn brain(&self) -> &B {
        &self.brain
    }

    /// Where the agent is, for saving.
    pub fn state(&self) -> &B::State {
        &self.state
    }

    /// Goes on from a saved state, without halting anything.
    pub fn restore(&mut self, state: B::State) -> Result<(), WrongState> {
        self.brain.active(&state)?;
        self.state = state;
        Ok(())
    }
}

impl<B: Brain> Clone for Mind<B> {
    fn clone(&self) -> Self {
        Self { brain: Arc::clone(&self.brain), state: self.state.clone() }
    }
}
