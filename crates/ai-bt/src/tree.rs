//! The compiled tree, as games use it.

use alloc::{format, vec::Vec};
use core::fmt::Debug;

use ai_core::{
    Agent, Brain, Form, Handover, Observer, Outline, Part, Phase, RunState, Status, Turn,
    WrongState,
    engine::{self, mix, set_wide},
};

use crate::{BuildError, Node, kind::Kind, program::Program, run::Run};

/// A behaviour tree, compiled to a flat program that any number of agents share.
///
/// [`Brain`] has the methods that run it. When its root finishes, the next tick starts afresh.
#[derive(Clone, Debug)]
pub struct Tree<C, A> {
    pub(crate) program: Program<C, A>,
}

impl<C: Debug, A: Debug> Tree<C, A> {
    /// Compiles `root`. The `Debug` text of conditions and actions names them in diagrams, and
    /// is part of what ties a saved state to its tree.
    pub fn new(root: Node<C, A>) -> Result<Self, BuildError>
    where
        C: Clone,
    {
        Program::compile(root).map(|program| Self { program })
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
        let mut run = Run::new(&self.program, words, agent, observer, engine::left(turn));
        let status = run.lane(0);
        Ok(run.end_tick(status, turn))
    }

    fn halt<G>(&self, state: &mut RunState, agent: &mut G) -> Result<(), WrongState>
    where
        G: Agent<Condition = C, Action = A>,
    {
        Run::new(&self.program, self.program.layout.write(state)?, agent, &mut (), 0).halt_lane(0);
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
        let seat = |words: &mut [u32]| self.program.seat(words, handover.places());
        let stream = engine::luggage(handover).random;
        let fresh = stream.map_or_else(|| self.spawn(), |stream| self.spawn_with_stream(stream));
        engine::take_over((&self.program.layout, fresh), handover, agent, seat)
    }

    fn outline(&self) -> Outline {
        let mut outline = Outline::new(Form::Tree);
        for (id, (op, name)) in self.program.ops.iter().zip(&self.program.names).enumerate() {
            let (shape, label, detail) = op.kind.describe(self.program.children(id).count());
            let (label, detail) = match op.kind {
                Kind::Subtree => (name.clone(), detail),
                _ if name.is_empty() => (label, detail),
                _ => (label, format!("{detail} \"{name}\"").trim_start().into()),
            };
            outline.parts.push(Part::new((id > 0).then_some(op.parent), shape, label, detail));
        }
        outline
    }

    fn active(&self, state: &RunState) -> Result<Vec<(usize, Phase)>, WrongState> {
        Ok(self.program.active(self.program.layout.read(state)?))
    }
}
