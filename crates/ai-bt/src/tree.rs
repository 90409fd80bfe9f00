//! The compiled tree, as games use it.

use alloc::vec::Vec;
use core::fmt::Debug;

use ai_core::{
    Agent, Brain, Handover, Observer, Outline, Phase, RunState, Status, Turn, WrongState,
    engine::{self, Indexed, Leaves, SameAction, mix, set_wide},
};

use crate::{BuildError, Node, run::Program};

/// A behaviour tree, compiled to a flat program that any number of agents share.
///
/// [`Brain`] has the methods that run it. When its root finishes, the next tick starts afresh.
#[derive(Clone, Debug)]
pub struct Tree<C, A> {
    pub(crate) program: Program,
    pub(crate) leaves: Leaves<C, A>,
}

impl<C: Debug, A: Debug> Tree<C, A> {
    /// Compiles `root`. The `Debug` text of conditions and actions names them in diagrams, and
    /// is part of what ties a saved state to its tree.
    pub fn new(root: Node<C, A>) -> Result<Self, BuildError>
    where
        C: Clone,
    {
        let mut leaves = Leaves::EMPTY;
        let root = root.map(
            |condition| Indexed::add(&mut leaves.conditions, condition),
            |action| Indexed::add(&mut leaves.actions, action),
        );
        Ok(Self::of(Program::compile(&root)?, leaves))
    }

    pub(crate) fn of(program: Program, mut leaves: Leaves<C, A>) -> Self
    where
        C: Clone,
    {
        leaves.tests = program.guards.inlined(&leaves.conditions);
        Self { program, leaves }
    }

    /// The tree as [data](crate::model). Built again, it accepts this tree's run states.
    pub fn model(&self) -> Node<C, A>
    where
        C: Clone,
        A: Clone,
    {
        self.program.model_with(&self.leaves)
    }

    /// Like [`spawn`](Brain::spawn), with a random stream of its own. `spawn` uses seed 0.
    pub fn spawn_seeded(&self, seed: u64) -> RunState {
        self.spawn_with_stream(mix(seed))
    }

    fn spawn_with_stream(&self, stream: u64) -> RunState {
        let Program { layout, random, .. } = &self.program;
        let mut state = layout.spawn();
        if let (Some(slot), Ok(words)) = (*random, layout.write(&mut state)) {
            set_wide(words, slot, stream);
        }
        state
    }
}

impl<C: Debug, A: Debug> Brain for Tree<C, A> {
    type Condition = C;
    type Action = A;
    type State = RunState;

    fn spawn(&self) -> RunState {
        self.spawn_seeded(0)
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
        let dt = engine::left(turn);
        let (status, left) = match O::LISTENS {
            true => self.program.tick_dyn(words, &mut self.leaves.host(agent, observer), dt),
            false => self.program.tick(words, (&self.leaves, agent), dt),
        };
        engine::leave(turn, left);
        Ok(status)
    }

    fn halt<G>(&self, state: &mut RunState, agent: &mut G) -> Result<(), WrongState>
    where
        G: Agent<Condition = C, Action = A>,
    {
        self.program.halt(self.program.layout.write(state)?, &mut self.leaves.host(agent, &mut ()));
        Ok(())
    }

    fn hand_over(&self, state: &RunState) -> Result<Handover<A>, WrongState>
    where
        A: Clone + PartialEq,
    {
        let words = self.program.layout.read(state)?;
        Ok(self.leaves.hand_over(state, |same| {
            (self.program.places(words, same), self.program.carried(words))
        }))
    }

    fn take_over<G>(&self, handover: &Handover<A>, agent: &mut G) -> RunState
    where
        G: Agent<Condition = C, Action = A>,
        A: PartialEq,
    {
        let stream = engine::carried(handover).random;
        let fresh = stream.map_or_else(|| self.spawn(), |stream| self.spawn_with_stream(stream));
        let program = &self.program;
        let put = |words: &mut [u32], places: &[_], same: SameAction<'_>| {
            program.put_all(words, places, same).then(|| program.to_perform(words))
        };
        self.leaves.take_over((&program.layout, program.rules, fresh), handover, agent, put)
    }

    fn outline(&self) -> Outline {
        self.program.outline()
    }

    fn active(&self, state: &RunState) -> Result<Vec<(usize, Phase)>, WrongState> {
        Ok(self.program.active(self.program.layout.read(state)?))
    }
}
