//! The component that gives an entity a brain.

use std::{fmt, mem, sync::Arc, time::Duration};

use ai_core::{
    Agent, Brain, Handover, PostError, RunState, Status,
    data::{Data, DataError, Event, Value, Var},
};
use bevy_asset::Handle;
use bevy_ecs::{
    lifecycle::HookContext,
    prelude::{Component, Entity},
    world::DeferredWorld,
};
use serde::{Deserialize, Serialize};

use crate::{BrainAsset, BrainSchedule, EntityHandle, Leaf, version::Version};

/// As many as a running brain keeps.
const MOST_EARLY_EVENTS: usize = 1000;

/// Which brain an entity has, and where it is in that brain. [`Brains`](crate::Brains) ticks it.
///
/// The agent *starts* in its first tick after the asset has loaded. Events and variables that it
/// is given before that are kept until then.
#[derive(Component, Clone)]
#[component(on_insert = Self::learn_entity, on_remove = Self::leave_schedule)]
pub struct BrainState<C: Leaf, A: Leaf> {
    handle: Handle<BrainAsset<C, A>>,
    entity: Entity,
    stage: Stage<C, A>,
}

#[derive(Clone)]
enum Stage<C: Leaf, A: Leaf> {
    Waiting(Box<Start<A>>),
    Started(Arc<Version<C, A>>, RunState),
}

/// What an agent was given before it started.
#[derive(Clone)]
struct Start<A> {
    seed: Option<u64>,
    saved: Option<SavedBrainState<A>>,
    variables: Vec<(Var<Value>, Value)>,
    events: Vec<(Event<Value>, Value)>,
}

/// An agent's place in its brain, for a saved game. See [`BrainState::save`].
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SavedBrainState<A> {
    state: RunState,
    /// For a brain that has been edited since, and so refuses the state.
    handover: Handover<A>,
}

impl<C: Leaf, A: Leaf> BrainState<C, A> {
    /// An agent that starts at the top of this brain.
    pub fn new(handle: Handle<BrainAsset<C, A>>) -> Self {
        Self::starting(handle, None, None)
    }

    /// The same with a `seed` for its random nodes. Otherwise the seed comes from the entity.
    pub fn seeded(handle: Handle<BrainAsset<C, A>>, seed: u64) -> Self {
        Self::starting(handle, Some(seed), None)
    }

    /// An agent that goes on from where it was [saved](Self::save). If the brain has been edited
    /// since, it goes on by a [handover](Brain::take_over).
    pub fn restored(handle: Handle<BrainAsset<C, A>>, saved: SavedBrainState<A>) -> Self {
        Self::starting(handle, None, Some(saved))
    }

    fn starting(
        handle: Handle<BrainAsset<C, A>>,
        seed: Option<u64>,
        saved: Option<SavedBrainState<A>>,
    ) -> Self {
        let start = Start { seed, saved, variables: Vec::new(), events: Vec::new() };
        Self { handle, entity: Entity::PLACEHOLDER, stage: Stage::Waiting(Box::new(start)) }
    }

    /// The brain that it runs, or will run once that has loaded.
    pub fn handle(&self) -> &Handle<BrainAsset<C, A>> {
        &self.handle
    }

    /// Gives it another brain, by a [handover](Brain::take_over) in its first tick after that has
    /// loaded. The old brain runs until then. An action that both brains have goes on, and any
    /// other is halted.
    pub fn set_handle(&mut self, handle: Handle<BrainAsset<C, A>>) {
        self.handle = handle;
    }

    /// Halts whatever runs, as [`Brain::halt`] does. To have every action end when an entity is
    /// despawned, call this in an observer of `Discard<BrainState<C, A>>`.
    pub fn halt<G: Agent<Condition = C, Action = A>>(&mut self, agent: &mut G) {
        if let Stage::Started(version, state) = &mut self.stage {
            // A state is only ever paired with a version that accepts it.
            let _ = version.halt(self.entity, state, agent);
        }
    }

    /// Queues `event` for the next tick.
    pub fn post_event<T: Data>(&mut self, event: &Event<T>, payload: T) -> Result<(), PostError> {
        match &mut self.stage {
            Stage::Started(version, state) => {
                version.post_event(self.entity, state, event, payload)
            }
            Stage::Waiting(start) if start.events.len() < MOST_EARLY_EVENTS => {
                start.events.push((Event::named(event.name()), payload.to_value()));
                Ok(())
            }
            Stage::Waiting(_) => Err(PostError::QueueFull),
        }
    }

    /// The value of one of the brain's variables. Until the agent starts, it has only those that
    /// were [set](Self::set_variable).
    pub fn variable<T: Data>(&self, variable: &Var<T>) -> Result<T, DataError> {
        match &self.stage {
            Stage::Started(version, state) => version.brain.variable(state, variable),
            Stage::Waiting(start) => (start.variables.iter())
                .find(|(own, _)| own.name() == variable.name())
                .and_then(|(_, value)| T::from_value(value))
                .ok_or_else(|| DataError::NoSuchVariable(variable.name().into())),
        }
    }

    /// Writes one of the brain's variables. Until the agent starts, the name and the type cannot
    /// be checked, and a wrong one is logged then.
    pub fn set_variable<T: Data>(&mut self, variable: &Var<T>, value: T) -> Result<(), DataError> {
        match &mut self.stage {
            Stage::Started(version, state) => version.brain.set_variable(state, variable, value),
            Stage::Waiting(start) => {
                start.variables.retain(|(own, _)| own.name() != variable.name());
                start.variables.push((Var::named(variable.name()), value.to_value()));
                Ok(())
            }
        }
    }

    /// The same while spawning: `BrainState::new(handle).with_variable(&POST, 3)`.
    #[must_use]
    pub fn with_variable<T: Data>(mut self, variable: &Var<T>, value: T) -> Self {
        if let Err(error) = self.set_variable(variable, value) {
            log::warn!("{}: {error}", self.entity);
        }
        self
    }

    /// Where it is, to compare or to hash. `None` until it starts.
    pub fn run_state(&self) -> Option<&RunState> {
        match &self.stage {
            Stage::Started(_, state) => Some(state),
            Stage::Waiting(_) => None,
        }
    }

    /// Its place, timers, variables and waiting events, for [`restored`](Self::restored). `None`
    /// if it has neither started nor been restored.
    pub fn save(&self) -> Option<SavedBrainState<A>> {
        match &self.stage {
            Stage::Started(version, state) => {
                let handover = version.brain.hand_over(state).ok()?;
                Some(SavedBrainState { state: state.clone(), handover })
            }
            Stage::Waiting(start) => start.saved.clone(),
        }
    }

    /// The name of the brain that it runs now.
    #[cfg(feature = "debug")]
    pub(crate) fn kind(&self) -> Option<&Arc<str>> {
        match &self.stage {
            Stage::Started(version, _) => Some(&version.name),
            Stage::Waiting(_) => None,
        }
    }

    pub(crate) fn tick<G>(&mut self, agent: &mut G, dt: Duration) -> Option<Status>
    where
        G: Agent<Condition = C, Action = A>,
    {
        let Stage::Started(version, state) = &mut self.stage else { return None };
        version.tick(self.entity, state, agent, dt).ok()
    }

    pub(crate) fn tick_scheduled<G>(
        &mut self,
        all: &mut BrainSchedule<C, A>,
        agent: &mut G,
    ) -> Option<Status>
    where
        G: Agent<Condition = C, Action = A>,
    {
        let Stage::Started(version, state) = &mut self.stage else { return None };
        let place = (&mut all.schedule, *all.numbers.get(&self.entity)?);
        let ticked = version.tick_scheduled(self.entity, place, state, agent);
        ticked
            .inspect_err(|error| log::warn!("{} in `{}`: {error}", self.entity, version.name))
            .ok()?
    }

    /// Moves the agent to the `newest` version of the asset that it should run.
    pub(crate) fn follow<G>(&mut self, newest: &Arc<Version<C, A>>, agent: &mut G)
    where
        G: Agent<Condition = C, Action = A>,
    {
        let state = match &mut self.stage {
            Stage::Started(version, _) if Arc::ptr_eq(version, newest) => return,
            // The brain patches a state of its earlier versions by itself.
            Stage::Started(version, state)
                if version.asset == newest.asset && newest.brain.active(state).is_ok() =>
            {
                *version = newest.clone();
                return;
            }
            Stage::Started(version, state) => match version.brain.hand_over(state) {
                Ok(handover) => newest.brain.take_over(&handover, agent),
                Err(_) => newest.brain.spawn(),
            },
            Stage::Waiting(start) => start.begin(self.entity, newest, agent),
        };
        self.stage = Stage::Started(newest.clone(), state);
    }

    fn learn_entity(mut world: DeferredWorld, HookContext { entity, .. }: HookContext) {
        if let Some(mut state) = world.get_mut::<Self>(entity) {
            state.entity = entity;
        }
        if let Some(mut schedule) = world.get_resource_mut::<BrainSchedule<C, A>>() {
            schedule.add(entity);
        }
    }

    fn leave_schedule(mut world: DeferredWorld, HookContext { entity, .. }: HookContext) {
        if let Some(mut schedule) = world.get_resource_mut::<BrainSchedule<C, A>>() {
            schedule.remove(entity);
        }
    }
}

impl<A: Leaf> Start<A> {
    fn begin<C: Leaf, G>(&mut self, entity: Entity, on: &Version<C, A>, agent: &mut G) -> RunState
    where
        G: Agent<Condition = C, Action = A>,
    {
        let Version { brain, name, .. } = on;
        let mut state = match self.saved.take() {
            Some(saved) if brain.active(&saved.state).is_ok() => saved.state,
            Some(saved) => brain.take_over(&saved.handover, agent),
            None => {
                brain.current().spawn_seeded(self.seed.unwrap_or(EntityHandle(entity).number()))
            }
        };
        for (variable, value) in mem::take(&mut self.variables) {
            if let Err(error) = brain.set_variable(&mut state, &variable, value) {
                log::warn!("{entity} in `{name}`: {error}");
            }
        }
        for (event, payload) in mem::take(&mut self.events) {
            if let Err(error) = on.post_event(entity, &mut state, &event, payload) {
                log::warn!("{entity} missed the event `{}`: {error}", event.name());
            }
        }
        state
    }
}

impl<C: Leaf, A: Leaf> fmt::Debug for BrainState<C, A> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = out.debug_struct("BrainState");
        fields.field("handle", &self.handle).field("state", &self.run_state()).finish()
    }
}
