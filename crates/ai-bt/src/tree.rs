//! The compiled tree, as games use it.

use alloc::{string::String, vec::Vec};
use core::fmt::Debug;

use ai_core::{
    Agent, Brain, Handover, Observer, Outline, Phase, RunState, Status, Turn, WrongState,
    data::{Data, DataError, Value, Var},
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
        let program = Program::compile(root)?;
        program.check_rules()?;
        Ok(Self::of(program, leaves))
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

    /// As a [`reset`](crate::reset) node does, for the game: makes all the nodes of this name forget
    /// their cooldowns and results. Says whether there are any.
    pub fn reset(&self, state: &mut RunState, name: &str) -> Result<bool, WrongState> {
        let (program, (words, store)) = (&self.program, self.program.layout.open(state)?);
        let values = store.map_or(&mut [][..], |(_, values)| values);
        let from = program.by_name.partition_point(|&node| *program.ops[node].name < *name);
        let to = program.by_name.partition_point(|&node| *program.ops[node].name <= *name);
        program.reset(words, values, &program.by_name[from..to]);
        Ok(from < to)
    }

    /// An unobserved tick of a tree that has variables.
    #[inline(always)]
    fn tick_with_store<G>(
        &self,
        state: &mut RunState,
        agent: &mut G,
        dt: u64,
    ) -> Result<(Status, u64), WrongState>
    where
        G: Agent<Condition = C, Action = A>,
    {
        let (program, (words, store)) = (&self.program, self.program.layout.open(state)?);
        Ok(match store {
            Some(_) if program.clean_ups.is_empty() => {
                program.tick::<true, G>(words, (&self.leaves, agent), store, dt)
            }
            _ => program.tick_dyn(words, &mut self.leaves.host(agent, &mut (), store), dt),
        })
    }

    fn spawn_with_stream(&self, stream: u64) -> RunState {
        let Program { layout, random, .. } = &self.program;
        let mut state = layout.spawn();
        if let (Some(slot), Ok((words, _))) = (*random, layout.open(&mut state)) {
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
        let (program, dt) = (&self.program, engine::left(turn));
        let (status, left) = if O::LISTENS {
            let (words, store) = program.layout.open(state)?;
            program.tick_dyn(words, &mut self.leaves.host(agent, observer, store), dt)
        } else if program.layout.variables.is_some() {
            self.tick_with_store(state, agent, dt)?
        } else {
            program.tick::<false, G>(program.layout.write(state)?, (&self.leaves, agent), None, dt)
        };
        engine::leave(turn, left);
        Ok(status)
    }

    fn halt<G>(&self, state: &mut RunState, agent: &mut G) -> Result<(), WrongState>
    where
        G: Agent<Condition = C, Action = A>,
    {
        let (words, store) = self.program.layout.open(state)?;
        self.program.halt(words, &mut self.leaves.host(agent, &mut (), store));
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
            Some((program.put_all(words, places, same)?, program.to_perform(words)))
        };
        self.leaves.take_over((&program.layout, program.rules, fresh), handover, agent, put)
    }

    fn outline(&self) -> Outline {
        self.program.outline()
    }

    fn active(&self, state: &RunState) -> Result<Vec<(usize, Phase)>, WrongState> {
        Ok(self.program.active(self.program.layout.read(state)?))
    }

    fn variables(&self, state: &RunState) -> Result<Vec<(String, Value)>, WrongState> {
        self.program.layout.list(state)
    }

    fn variable<T: Data>(&self, state: &RunState, variable: &Var<T>) -> Result<T, DataError> {
        self.program.layout.get(state, variable)
    }

    fn set_variable<T: Data>(
        &self,
        state: &mut RunState,
        variable: &Var<T>,
        value: T,
    ) -> Result<(), DataError> {
        self.program.layout.set(state, variable.name(), value.to_value())
    }
}
