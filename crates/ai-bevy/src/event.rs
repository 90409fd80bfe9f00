//! Events for agents, from systems that do not know their types.

use ai_core::data::{Data, Event, Value};
use bevy_ecs::prelude::{self as ecs, Entity, Mut, On, Query, ResMut};

use crate::{BrainSchedule, BrainState, Leaf};

/// An event with its payload, for `Commands::trigger` or `World::trigger`.
///
/// It is posted to agents of any conditions and actions when the command is applied, and each
/// handles it in its next tick. An agent that cannot take it, because its queue is full or the
/// payload is too large, logs a warning. [`BrainState::post_event`] gives that error instead.
#[derive(ecs::Event, Clone, Debug)]
pub struct BrainEvent {
    target: Option<Entity>,
    event: Event<Value>,
    payload: Value,
}

impl BrainEvent {
    /// For one agent. Nothing happens if `entity` is gone or has no brain.
    pub fn to<T: Data>(entity: Entity, event: &Event<T>, payload: T) -> Self {
        Self { target: Some(entity), ..Self::to_all(event, payload) }
    }

    /// For every agent that exists by then.
    pub fn to_all<T: Data>(event: &Event<T>, payload: T) -> Self {
        Self { target: None, event: Event::named(event.name()), payload: payload.to_value() }
    }
}

pub(crate) fn deliver<C: Leaf, A: Leaf>(
    sent: On<BrainEvent>,
    mut agents: Query<(Entity, &mut BrainState<C, A>)>,
    mut schedule: Option<ResMut<BrainSchedule<C, A>>>,
) {
    let post = |(entity, mut state): (Entity, Mut<BrainState<C, A>>)| {
        schedule.iter_mut().for_each(|own| own.wake(entity));
        if let Err(error) = state.post_event(&sent.event, sent.payload.clone()) {
            log::warn!("{entity} missed the event `{}`: {error}", sent.event.name());
        }
    };
    match sent.target {
        Some(entity) => agents.get_mut(entity).into_iter().for_each(post),
        None => agents.iter_mut().for_each(post),
    }
}
