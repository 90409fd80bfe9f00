//! A brain that keeps its agent's state.

use alloc::{sync::Arc, vec::Vec};
use core::time::Duration;

use crate::{
    Agent, Brain, Loss, Patch, PostError, RunState, Status, Turn, WrongState,
    data::{Data, Event},
};

/// A brain together with one agent's state, so that the two cannot be mixed up.
///
/// An action can [run](Self::run) a mind and [halt](Self::halt) it, to use a brain with other
/// conditions and actions than its own. One with the same is better put in a state or a leaf
/// directly, where it is saved, observed and patched with the brain round it.
#[derive(Debug)]
pub struct Mind<B: Brain> {
    brain: Arc<B>,
    state: B::State,
    /// Whether it may have been ticked since it was last halted.
    has_begun: bool,
}

const OWN_STATE: &str = "a mind holds only states of its own brain";

impl<B: Brain> Mind<B> {
    /// A mind that has not been ticked yet. Its clones share the brain.
    pub fn new(brain: B) -> Self {
        Self::shared(Arc::new(brain))
    }

    /// The same, for a brain that is shared already.
    pub fn shared(brain: Arc<B>) -> Self {
        Self { state: brain.spawn(), brain, has_begun: false }
    }

    /// Lets `dt` pass.
    pub fn tick<G>(&mut self, agent: &mut G, dt: Duration) -> Status
    where
        G: Agent<Condition = B::Condition, Action = B::Action>,
    {
        self.has_begun = true;
        self.brain.tick(&mut self.state, agent, dt).expect(OWN_STATE)
    }

    /// Runs as an action of an outer brain: from the top on a first turn, and leaving unspent time
    /// to the next action. When it finishes it is halted, so a chart leaves its final state.
    ///
    /// It knows only the time that it is given, so its cooldowns stand still while it is not run.
    pub fn run<G>(&mut self, agent: &mut G, turn: &mut Turn) -> Status
    where
        G: Agent<Condition = B::Condition, Action = B::Action>,
    {
        if turn.is_first() && self.has_begun {
            self.halt(agent);
        }
        self.has_begun = true;
        let status = self.brain.tick_with(&mut self.state, agent, turn, &mut ()).expect(OWN_STATE);
        if status != Status::Running {
            self.halt(agent);
        }
        status
    }

    /// As [`Brain::post_event`].
    pub fn post_event<T: Data>(&mut self, event: &Event<T>, payload: T) -> Result<(), PostError> {
        self.brain.post_event(&mut self.state, event, payload)
    }

    /// As [`Brain::halt`].
    pub fn halt<G>(&mut self, agent: &mut G)
    where
        G: Agent<Condition = B::Condition, Action = B::Action>,
    {
        self.has_begun = false;
        self.brain.halt(&mut self.state, agent).expect(OWN_STATE);
    }

    /// Lends the brain and the state, for all else that a brain can do: to send an event,
    /// or to tick with an observer.
    ///
    /// To put another brain's state in its place is a bug, and the next use of this mind panics.
    /// [`restore`](Self::restore) checks.
    pub fn with<T>(&mut self, work: impl FnOnce(&B, &mut B::State) -> T) -> T {
        work(&self.brain, &mut self.state)
    }

    /// The shared definition.
    pub fn brain(&self) -> &Arc<B> {
        &self.brain
    }

    /// Where the agent is, for saving.
    pub fn state(&self) -> &B::State {
        &self.state
    }

    /// Goes on from a saved state, without halting anything.
    pub fn restore(&mut self, state: B::State) -> Result<(), WrongState> {
        self.brain.active(&state)?;
        (self.state, self.has_begun) = (state, true);
        Ok(())
    }
}

impl<B: Brain<State = RunState>> Mind<B> {
    /// Goes on in the edited `brain`, as [`Patch::apply`] does. Fails, and changes nothing, unless
    /// `patch` leads from this mind's brain to that one.
    pub fn patch<G>(
        &mut self,
        brain: Arc<B>,
        patch: &Patch<B::Condition, B::Action>,
        agent: &mut G,
    ) -> Result<Vec<Loss>, WrongState>
    where
        G: Agent<Condition = B::Condition, Action = B::Action>,
    {
        brain.active(&patch.fresh_state())?;
        let losses = patch.apply(&mut self.state, agent)?;
        self.brain = brain;
        Ok(losses)
    }
}

impl<B: Brain> Clone for Mind<B> {
    fn clone(&self) -> Self {
        Self { brain: Arc::clone(&self.brain), state: self.state.clone(), ..*self }
    }
}
