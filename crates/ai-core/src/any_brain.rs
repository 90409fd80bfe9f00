//! One type for a brain of either form.

use alloc::{string::String, sync::Arc, vec::Vec};
use core::any::Any;

use crate::{
    Agent, Brain, Form, Handover, Observer, Outline, Patch, Phase, PostError, RunState, Status,
    Turn, WrongState,
    data::{Data, DataError, Event, Value, Var},
    engine::{self, Engine, Explore, Leaves},
};

/// A tree or a chart, whichever it is: `AnyBrain::from(tree)`. A component of type
/// `Mind<AnyBrain<C, A>>` serves every character of a game.
///
/// It accepts the run states of the brain that it was made from. Its ticks do not take the engines'
/// short cuts, so for a large crowd keep the `Tree` or the `Chart`.
#[derive(Clone, Debug)]
pub struct AnyBrain<C, A> {
    engine: Arc<dyn Engine>,
    leaves: Leaves<C, A>,
}

impl<C, A> AnyBrain<C, A> {
    #[doc(hidden)]
    pub fn new(engine: Arc<dyn Engine>, leaves: Leaves<C, A>) -> Self {
        Self { engine, leaves }
    }

    #[doc(hidden)]
    pub fn into_parts(self) -> (Arc<dyn Engine>, Leaves<C, A>) {
        (self.engine, self.leaves)
    }

    /// Its engine's program and its leaves, or itself if it is of another engine.
    #[doc(hidden)]
    pub fn downcast<P: Engine + Clone>(self) -> Result<(P, Leaves<C, A>), Self> {
        match (&*self.engine as &dyn Any).downcast_ref::<P>() {
            Some(program) => Ok((program.clone(), self.leaves)),
            None => Err(self),
        }
    }

    /// Whether it is a tree or a chart.
    pub fn form(&self) -> Form {
        self.engine.format().form()
    }

    /// Like [`spawn`](Brain::spawn), with a random stream of its own.
    pub fn spawn_seeded(&self, seed: u64) -> RunState {
        self.engine.layout().spawn_with(engine::mix(seed))
    }

    /// The names of the events that it or a brain inside it listens for, with repeats.
    pub fn events(&self) -> Vec<String> {
        self.engine.all_events()
    }

    /// The patch that brings agents of `old` to this brain. `None` if their forms differ, and then
    /// a [handover](Brain::take_over) does it.
    pub fn patch_from(&self, old: &Self) -> Option<Patch<C, A>>
    where
        C: Clone,
        A: Clone,
    {
        let actions = old.leaves.actions.iter().cloned().map(Some).collect();
        Patch::new((old.engine.clone(), actions), (self.engine.clone(), self.leaves.clone()))
    }
}

impl<C, A> Explore for AnyBrain<C, A> {
    fn parts(&self) -> (&dyn Engine, &Leaves<C, A>) {
        (&*self.engine, &self.leaves)
    }
}

impl<C, A> Brain for AnyBrain<C, A> {
    type Condition = C;
    type Action = A;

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
        let (words, store) = self.engine.layout().open(state)?;
        let host = &mut self.leaves.host(agent, observer, store);
        let (status, left) = self.engine.tick(words, host, engine::left(turn));
        engine::leave(turn, left);
        Ok(status)
    }

    crate::brain_methods!();
}

/// The items of `Brain` that are the same for every type that implements `Explore`.
#[doc(hidden)]
#[macro_export]
macro_rules! brain_methods {
    () => {
        type State = RunState;

        fn spawn(&self) -> RunState {
            self.parts().0.layout().spawn()
        }

        fn start_with<G, O>(
            &self,
            state: &mut RunState,
            agent: &mut G,
            observer: &mut O,
        ) -> Result<(), WrongState>
        where
            G: Agent<Condition = C, Action = A>,
            O: Observer<C, A>,
        {
            let (engine, leaves) = self.parts();
            let (words, store) = engine.layout().open(state)?;
            engine.start(words, &mut leaves.host(agent, observer, store));
            Ok(())
        }

        fn halt<G>(&self, state: &mut RunState, agent: &mut G) -> Result<(), WrongState>
        where
            G: Agent<Condition = C, Action = A>,
        {
            let (engine, leaves) = self.parts();
            let (words, store) = engine.layout().open(state)?;
            engine.halt(words, &mut leaves.host(agent, &mut (), store));
            Ok(())
        }

        #[inline]
        fn pass_time(
            &self,
            state: &mut RunState,
            time: core::time::Duration,
        ) -> Result<core::time::Duration, WrongState> {
            let (engine, time) = (self.parts().0, $crate::engine::nanos(time));
            let opened = engine.layout().open(state)?;
            Ok($crate::engine::duration($crate::engine::pass_time(engine, opened, time)))
        }

        #[inline]
        fn rehearse<G>(
            &self,
            state: &RunState,
            agent: &mut G,
            spare: &mut [RunState; 2],
        ) -> Option<core::time::Duration>
        where
            G: Agent<Condition = C, Action = A>,
        {
            spare.iter_mut().for_each(|own| own.clone_from(state));
            $crate::engine::rehearse(self, spare, agent)
        }

        fn post_event<T: Data>(
            &self,
            state: &mut RunState,
            event: &Event<T>,
            payload: T,
        ) -> Result<(), PostError> {
            self.parts().0.post_to(state, event.message(&payload)?)
        }

        fn send_event_with<G, O, T: Data>(
            &self,
            state: &mut RunState,
            agent: &mut G,
            (event, payload): (&Event<T>, T),
            observer: &mut O,
        ) -> Result<Status, PostError>
        where
            G: Agent<Condition = C, Action = A>,
            O: Observer<C, A>,
        {
            let ((engine, leaves), message) = (self.parts(), event.message(&payload)?);
            let (words, store) = engine.layout().open(state)?;
            Ok(engine.send(words, &mut leaves.host(agent, observer, store), message))
        }

        fn hand_over(&self, state: &RunState) -> Result<Handover<A>, WrongState>
        where
            A: Clone + PartialEq,
        {
            self.parts().1.hand_over(self.parts().0, state)
        }

        fn take_over<G>(&self, handover: &Handover<A>, agent: &mut G) -> RunState
        where
            G: Agent<Condition = C, Action = A>,
            A: PartialEq,
        {
            self.parts().1.take_over(self.parts().0, handover, agent)
        }

        fn outline(&self) -> Outline {
            self.parts().0.outline()
        }

        fn fingerprint(&self) -> u64 {
            self.parts().0.layout().mark.into()
        }

        fn leaf_table(&self) -> Option<&$crate::engine::Leaves<C, A>> {
            Some(self.parts().1)
        }

        fn read_condition<G>(&self, state: &mut RunState, agent: &mut G, place: usize) -> Value
        where
            G: Agent<Condition = C, Action = A>,
        {
            let (engine, leaves) = self.parts();
            engine.layout().open(state).map_or(Value::Unset, |(_, store)| {
                let (nobody, root) = (&mut (), $crate::Site::Part(0));
                $crate::engine::Host::value(&mut leaves.host(agent, nobody, store), root, place)
            })
        }

        fn active(&self, state: &RunState) -> Result<Vec<(usize, Phase)>, WrongState> {
            self.parts().0.all_active(state)
        }

        fn variables(&self, state: &RunState) -> Result<Vec<(String, Value)>, WrongState> {
            self.parts().0.layout().list(state)
        }

        fn variable<T: Data>(&self, state: &RunState, variable: &Var<T>) -> Result<T, DataError> {
            self.parts().0.layout().get(state, variable)
        }

        fn set_variable<T: Data>(
            &self,
            state: &mut RunState,
            variable: &Var<T>,
            value: T,
        ) -> Result<(), DataError> {
            self.parts().0.layout().set(state, variable.name(), value.to_value())
        }
    };
}
