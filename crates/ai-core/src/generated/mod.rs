//! What generated code is built on. Only [`Generated`] and [`GeneratedState`] are public API: the
//! rest changes with the generator, whose output is for the same version of the engines.
//!
//! Generated code keeps an agent in the same words as the interpreter does. So a state moves by being
//! copied, and whatever is rare, such as a handover or an observed tick, is left to the interpreter.
//!
//! A brain *stands alone* if its code needs nothing else to tick. Any other is *hosted*: it calls its
//! engine for expressions, mail and the rarer nodes, and has that engine's program built when the first
//! agent is spawned.

mod build;
mod calls;
mod state;

use alloc::{boxed::Box, string::String, vec::Vec};
use core::{any::Any, fmt::Debug, hash::Hash, marker::PhantomData, time::Duration};

pub use once_cell::race::OnceBox;

pub use crate::generate::writer::{Writer, Written, comment, identifier, nanoseconds};
use crate::{
    Agent, AnyBrain, Brain, Handover, Observer, Outline, Phase, PostError, RunState, Status, Turn,
    WrongState,
    data::{Data, DataError, Event, Value, Var},
    engine::{self, Engine, Explore, Host, Leaves, Message},
};
pub use build::*;
pub use calls::*;
pub use state::{GeneratedState, Memory, WithData};

/// A millisecond, in the nanoseconds that engines count.
pub const MS: u64 = 1_000_000;

/// The code of one brain. The defaults are for a hosted one.
pub trait Code: Copy + Debug + Eq + Hash + Send + Sync + 'static {
    /// As [`Brain::Condition`].
    type Condition: Clone + Debug + Send + Sync;
    /// As [`Brain::Action`].
    type Action: Debug + Send + Sync;
    /// What one agent's state holds.
    type Memory: Memory;

    /// Its model as JSON.
    const MODEL: &str;
    /// Whether a tick uses its [`support`].
    const NEEDS_SUPPORT: bool;

    /// How its engine is built.
    fn recipe() -> &'static Recipe;

    /// Where its support is kept.
    fn cell() -> &'static OnceBox<Support<Self>>;

    /// One for each use.
    fn leaves() -> (Vec<Self::Condition>, Vec<Self::Action>);

    /// A `Vec` of the game's own nodes.
    fn custom_nodes() -> Box<dyn Any> {
        Box::new(())
    }

    /// As [`Engine::tick`].
    fn tick<G>(memory: &mut Self::Memory, agent: &mut G, dt: u64) -> (Status, u64)
    where
        G: Agent<Condition = Self::Condition, Action = Self::Action>,
    {
        hosted::<Self, _, _>(memory, agent, |engine, words, host| engine.tick(words, host, dt))
    }

    /// As [`Engine::start`].
    fn start<G>(memory: &mut Self::Memory, agent: &mut G)
    where
        G: Agent<Condition = Self::Condition, Action = Self::Action>,
    {
        hosted::<Self, _, _>(memory, agent, |engine, words, host| engine.start(words, host));
    }

    /// As [`Engine::send`].
    fn send<G>(memory: &mut Self::Memory, agent: &mut G, message: Message) -> Status
    where
        G: Agent<Condition = Self::Condition, Action = Self::Action>,
    {
        hosted::<Self, _, _>(memory, agent, |engine, words, host| engine.send(words, host, message))
    }

    /// As [`Engine::post`].
    fn post(memory: &mut Self::Memory, message: Message) -> Result<(), PostError> {
        let engine = support::<Self>().engine();
        memory.open(engine.layout(), |words, mut store| {
            engine.post(words, store.as_mut().and_then(|own| own.mail()), message).into_result()
        })
    }

    /// As [`Engine::pass_time`].
    #[inline]
    fn pass_time(memory: &mut Self::Memory, time: u64) -> u64 {
        let engine = support::<Self>().engine();
        memory.open(engine.layout(), |words, store| engine::pass_time(engine, (words, store), time))
    }

    /// As [`Engine::halt`].
    fn halt<G>(memory: &mut Self::Memory, agent: &mut G)
    where
        G: Agent<Condition = Self::Condition, Action = Self::Action>,
    {
        hosted::<Self, _, _>(memory, agent, |engine, words, host| engine.halt(words, host));
    }
}

/// A brain as its engine has it, and a state that has not been ticked.
pub struct Support<K: Code> {
    brain: AnyBrain<K::Condition, K::Action>,
    fresh: K::Memory,
}

impl<K: Code> Support<K> {
    /// Its program, which calls the generated code where it can.
    #[inline]
    pub fn engine(&self) -> &dyn Engine {
        self.brain.parts().0
    }

    /// Its conditions and actions.
    #[inline]
    pub fn leaves(&self) -> &Leaves<K::Condition, K::Action> {
        self.brain.parts().1
    }
}

/// That of `K`, which is built when it is first needed.
#[inline]
pub fn support<K: Code>() -> &'static Support<K> {
    K::cell().get_or_init(|| {
        let brain = build::brain::<K>(true);
        Box::new(Support { fresh: K::Memory::of(brain.spawn()), brain })
    })
}

fn hosted<K: Code, G, T>(
    memory: &mut K::Memory,
    agent: &mut G,
    work: impl FnOnce(&dyn Engine, &mut [u32], &mut dyn Host) -> T,
) -> T
where
    G: Agent<Condition = K::Condition, Action = K::Action>,
{
    let (engine, leaves) = support::<K>().brain.parts();
    memory.open(engine.layout(), |words, store| {
        work(engine, words, &mut leaves.host(agent, &mut (), store))
    })
}

/// A tree or a chart that a [`Generator`](crate::Generator) has written as Rust. It takes no memory,
/// and [`Brain`] has the methods that run it.
///
/// Ticks that are observed are played by the interpreter, so a recorder or a debugger works as it does
/// for any brain.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Generated<K>(PhantomData<K>);

impl<K: Code> Default for Generated<K> {
    fn default() -> Self {
        Self::new()
    }
}

impl<K: Code> Generated<K> {
    /// The brain.
    pub const fn new() -> Self {
        Self(PhantomData)
    }

    /// The brain that it was generated from, to draw, prove or [patch](AnyBrain::patch_from).
    pub fn interpreted(&self) -> AnyBrain<K::Condition, K::Action> {
        build::brain::<K>(false)
    }

    /// Like [`spawn`](Brain::spawn), with a random stream of its own.
    pub fn spawn_seeded(&self, seed: u64) -> GeneratedState<K> {
        GeneratedState(K::Memory::of(support::<K>().brain.spawn_seeded(seed)))
    }

    /// Whether a chart is in the state that is called `name`. `None` if it has no such state, or is a tree.
    pub fn is_in(&self, state: &GeneratedState<K>, name: &str) -> Option<bool> {
        support::<K>().engine().is_in(RunState::from(state).words(), name)
    }

    /// Does `work` on `state` as the interpreter holds it.
    #[inline(never)]
    fn interpret<T>(
        state: &mut GeneratedState<K>,
        work: impl FnOnce(&AnyBrain<K::Condition, K::Action>, &mut RunState) -> T,
    ) -> T {
        let mut own = RunState::from(&*state);
        let result = work(&support::<K>().brain, &mut own);
        state.0 = K::Memory::of(own);
        result
    }

    /// The slot of a variable that is not inside an inner brain.
    fn slot<T>(variable: &Var<T>) -> Result<usize, DataError> {
        let layout = K::Memory::HAS_VALUES.then(|| support::<K>().engine().layout());
        let variables = layout.and_then(|own| own.variables.as_ref());
        variables
            .ok_or_else(|| DataError::NoSuchVariable(variable.name().into()))?
            .find(variable.name())
    }
}

impl<K: Code> Brain for Generated<K> {
    type Condition = K::Condition;
    type Action = K::Action;
    type State = GeneratedState<K>;

    #[inline]
    fn spawn(&self) -> Self::State {
        let zeroed = K::Memory::ZEROED.filter(|_| !K::NEEDS_SUPPORT);
        GeneratedState(zeroed.unwrap_or_else(|| support::<K>().fresh.clone()))
    }

    #[inline(always)]
    fn tick_with<G, O>(
        &self,
        state: &mut Self::State,
        agent: &mut G,
        turn: &mut Turn,
        observer: &mut O,
    ) -> Result<Status, WrongState>
    where
        G: Agent<Condition = K::Condition, Action = K::Action>,
        O: Observer<K::Condition, K::Action>,
    {
        if O::LISTENS {
            return Self::interpret(state, |brain, own| {
                brain.tick_with(own, agent, turn, observer)
            });
        }
        let (status, left) = K::tick(&mut state.0, agent, engine::left(turn));
        engine::leave(turn, left);
        Ok(status)
    }

    fn start_with<G, O>(
        &self,
        state: &mut Self::State,
        agent: &mut G,
        observer: &mut O,
    ) -> Result<(), WrongState>
    where
        G: Agent<Condition = K::Condition, Action = K::Action>,
        O: Observer<K::Condition, K::Action>,
    {
        if O::LISTENS {
            return Self::interpret(state, |brain, own| brain.start_with(own, agent, observer));
        }
        K::start(&mut state.0, agent);
        Ok(())
    }

    fn post_event<T: Data>(
        &self,
        state: &mut Self::State,
        event: &Event<T>,
        payload: T,
    ) -> Result<(), PostError> {
        K::post(&mut state.0, event.message(&payload)?)
    }

    fn send_event_with<G, O, T: Data>(
        &self,
        state: &mut Self::State,
        agent: &mut G,
        sent: (&Event<T>, T),
        observer: &mut O,
    ) -> Result<Status, PostError>
    where
        G: Agent<Condition = K::Condition, Action = K::Action>,
        O: Observer<K::Condition, K::Action>,
    {
        if O::LISTENS {
            return Self::interpret(state, |brain, own| {
                brain.send_event_with(own, agent, sent, observer)
            });
        }
        Ok(K::send(&mut state.0, agent, sent.0.message(&sent.1)?))
    }

    fn halt<G>(&self, state: &mut Self::State, agent: &mut G) -> Result<(), WrongState>
    where
        G: Agent<Condition = K::Condition, Action = K::Action>,
    {
        K::halt(&mut state.0, agent);
        Ok(())
    }

    #[inline]
    fn pass_time(&self, state: &mut Self::State, time: Duration) -> Result<Duration, WrongState> {
        Ok(engine::duration(K::pass_time(&mut state.0, engine::nanos(time))))
    }

    #[inline]
    fn rehearse<G>(
        &self,
        state: &Self::State,
        agent: &mut G,
        _: &mut [RunState; 2],
    ) -> Option<Duration>
    where
        G: Agent<Condition = K::Condition, Action = K::Action>,
    {
        engine::rehearse(self, &mut [state.clone(), state.clone()], agent)
    }

    fn hand_over(&self, state: &Self::State) -> Result<Handover<K::Action>, WrongState>
    where
        K::Action: Clone + PartialEq,
    {
        support::<K>().brain.hand_over(&state.into())
    }

    fn take_over<G>(&self, handover: &Handover<K::Action>, agent: &mut G) -> Self::State
    where
        G: Agent<Condition = K::Condition, Action = K::Action>,
        K::Action: PartialEq,
    {
        GeneratedState(K::Memory::of(support::<K>().brain.take_over(handover, agent)))
    }

    fn outline(&self) -> Outline {
        support::<K>().brain.outline()
    }

    fn fingerprint(&self) -> u64 {
        support::<K>().brain.fingerprint()
    }

    fn leaf_table(&self) -> Option<&Leaves<K::Condition, K::Action>> {
        Some(support::<K>().leaves())
    }

    fn read_condition<G>(&self, state: &mut Self::State, agent: &mut G, place: usize) -> Value
    where
        G: Agent<Condition = K::Condition, Action = K::Action>,
    {
        Self::interpret(state, |brain, own| brain.read_condition(own, agent, place))
    }

    fn active(&self, state: &Self::State) -> Result<Vec<(usize, Phase)>, WrongState> {
        support::<K>().brain.active(&state.into())
    }

    fn variables(&self, state: &Self::State) -> Result<Vec<(String, Value)>, WrongState> {
        support::<K>().brain.variables(&state.into())
    }

    fn variable<T: Data>(&self, state: &Self::State, variable: &Var<T>) -> Result<T, DataError> {
        let Ok(slot) = Self::slot(variable) else {
            return support::<K>().brain.variable(&state.into(), variable);
        };
        let value = &state.0.values()[slot];
        T::from_value(value).ok_or_else(|| DataError::unreadable::<T>(variable.name(), value))
    }

    fn set_variable<T: Data>(
        &self,
        state: &mut Self::State,
        variable: &Var<T>,
        value: T,
    ) -> Result<(), DataError> {
        let Ok(slot) = Self::slot(variable) else {
            return Self::interpret(state, |brain, own| brain.set_variable(own, variable, value));
        };
        state.0.open(support::<K>().engine().layout(), |_, store| {
            let store = store.expect("a brain that has a slot has a store");
            store.variables.write(store.values, slot, value.to_value())
        })
    }
}
