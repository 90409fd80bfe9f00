//! One version of an asset, and the calls to it that a recorder hears.

use std::{sync::Arc, time::Duration};

use ai_core::{
    Agent, AnyBrain, Brain, HotBrain, PostError, RunState, ScheduleError, Scheduler, Status,
    WrongState,
    data::{Data, Event},
};
#[cfg(feature = "debug")]
use ai_debug::{Recorded, Recorder};
use bevy_asset::AssetId;
use bevy_ecs::entity::Entity;

use crate::{BrainAsset, Leaf};

/// An agent holds the version that it runs, so it can always be halted, whatever has become of
/// the asset.
pub(crate) struct Version<C: Leaf, A: Leaf> {
    pub asset: AssetId<BrainAsset<C, A>>,
    pub name: Arc<str>,
    /// It accepts the states of earlier versions too.
    pub brain: HotBrain<C, A>,
    pub made_from: Arc<AnyBrain<C, A>>,
    #[cfg(feature = "debug")]
    pub recorder: Option<Recorder>,
}

#[cfg_attr(not(feature = "debug"), expect(unused_variables, reason = "`entity` is the recorder's"))]
impl<C: Leaf, A: Leaf> Version<C, A> {
    pub fn tick<G: Agent<Condition = C, Action = A>>(
        &self,
        entity: Entity,
        state: &mut RunState,
        agent: &mut G,
        dt: Duration,
    ) -> Result<Status, WrongState> {
        #[cfg(feature = "debug")]
        if let Some(brain) = self.recorded(entity) {
            return brain.tick(state, agent, dt);
        }
        self.brain.tick(state, agent, dt)
    }

    pub fn tick_scheduled<G: Agent<Condition = C, Action = A>>(
        &self,
        entity: Entity,
        (schedule, number): (&mut Scheduler, usize),
        state: &mut RunState,
        agent: &mut G,
    ) -> Result<Option<Status>, ScheduleError> {
        #[cfg(feature = "debug")]
        if let Some(brain) = self.recorded(entity) {
            return schedule.tick(number, &brain, state, agent);
        }
        schedule.tick(number, &self.brain, state, agent)
    }

    pub fn halt<G: Agent<Condition = C, Action = A>>(
        &self,
        entity: Entity,
        state: &mut RunState,
        agent: &mut G,
    ) -> Result<(), WrongState> {
        #[cfg(feature = "debug")]
        if let Some(brain) = self.recorded(entity) {
            return brain.halt(state, agent);
        }
        self.brain.halt(state, agent)
    }

    pub fn post_event<T: Data>(
        &self,
        entity: Entity,
        state: &mut RunState,
        event: &Event<T>,
        payload: T,
    ) -> Result<(), PostError> {
        #[cfg(feature = "debug")]
        if let Some(brain) = self.recorded(entity) {
            return brain.post_event(state, event, payload);
        }
        self.brain.post_event(state, event, payload)
    }

    #[cfg(feature = "debug")]
    fn recorded(&self, entity: Entity) -> Option<Recorded<'_, HotBrain<C, A>>> {
        let number = crate::BrainDebugger::number(entity);
        Some(self.recorder.as_ref()?.of(&self.name, number, &self.brain))
    }
}
