//! The compiled tree, as games use it.

use alloc::{string::String, sync::Arc, vec::Vec};
use core::fmt::Debug;

use ai_core::{
    Agent, AnyBrain, Brain, Form, Format, Handover, Observer, Outline, Phase, PostError, RunState,
    Status, Turn, WrongState,
    data::{Data, DataError, Event, Value, Var},
    engine::{self, Engine, Explore, Indexed, Leaves, mix},
};

use crate::{BuildError, CustomNode, Node, run::Program};

/// What reads trees where they are inside a chart, or where either form may occur.
pub fn tree_format() -> Format {
    tree_format_with(&[])
}

/// The same for files that may use these nodes of the game's own.
#[cfg_attr(not(feature = "files"), expect(unused_variables))]
pub fn tree_format_with(custom: &[CustomNode]) -> Format {
    #[cfg_attr(not(feature = "serde"), expect(unused_mut))]
    let mut format = Format::new(Form::Tree);
    #[cfg(feature = "serde")]
    (format.restore = Some(crate::patch::restore));
    #[cfg(feature = "files")]
    (format.read = Some(crate::formats::reader(custom.into())));
    format
}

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
        self.program.layout.spawn_with(mix(seed))
    }

    /// As a [`reset`](crate::reset) node does, for the game: makes all the nodes of this name forget
    /// their cooldowns and results. Says whether there are any.
    pub fn reset(&self, state: &mut RunState, name: &str) -> Result<bool, WrongState> {
        let (program, (words, store)) = (&self.program, self.program.layout.open(state)?);
        let values = store.map_or(&mut [][..], |own| own.values);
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
        let (program, (words, mut store)) = (&self.program, self.program.layout.open(state)?);
        let is_usual = program.is_usual_tick(&mut store);
        Ok(match store {
            Some(_) if is_usual => program.tick::<true, G>(words, (&self.leaves, agent), store, dt),
            _ => program.tick_dyn(words, &mut self.leaves.host(agent, &mut (), store), dt),
        })
    }
}

impl<C, A> From<Tree<C, A>> for AnyBrain<C, A> {
    fn from(tree: Tree<C, A>) -> Self {
        Self::new(Arc::new(tree.program), tree.leaves)
    }
}

/// Gives the brain back if it is a chart.
impl<C: Clone + Debug, A: Debug> TryFrom<AnyBrain<C, A>> for Tree<C, A> {
    type Error = AnyBrain<C, A>;

    fn try_from(brain: AnyBrain<C, A>) -> Result<Self, Self::Error> {
        brain.downcast().map(|(program, leaves)| Self::of(program, leaves))
    }
}

impl<C: Debug, A: Debug> Explore for Tree<C, A> {
    fn parts(&self) -> (&dyn Engine, &Leaves<C, A>) {
        (&self.program, &self.leaves)
    }
}

impl<C: Debug, A: Debug> Brain for Tree<C, A> {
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

    ai_core::brain_methods!();
}
