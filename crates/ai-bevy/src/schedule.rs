//! The schedule of a game's agents, by their entities.

use std::{marker::PhantomData, time::Duration};

use ai_core::Scheduler;
use bevy_ecs::{entity::EntityHashMap, prelude::*};

use crate::{BrainState, Leaf};

/// Says which agents need a tick, so that those who sleep cost nothing. It is a [`Scheduler`] that knows
/// agents by their entities.
///
/// Add it with `init_resource`, and it has every entity that has a [`BrainState`]. A
/// [`BrainEvent`](crate::BrainEvent) and an edited asset wake agents. For anything else that changes,
/// a write to the `BrainState` included, call [`wake`](Self::wake).
#[derive(Resource)]
pub struct BrainSchedule<C: Leaf, A: Leaf> {
    pub(crate) schedule: Scheduler,
    pub(crate) numbers: EntityHashMap<usize>,
    entities: Vec<Entity>,
    /// Whether time has passed in this frame.
    is_running: bool,
    leaves: PhantomData<fn() -> (C, A)>,
}

impl<C: Leaf, A: Leaf> FromWorld for BrainSchedule<C, A> {
    fn from_world(world: &mut World) -> Self {
        let (schedule, numbers, entities, is_running, leaves) = Default::default();
        let mut own = Self { schedule, numbers, entities, is_running, leaves };
        world
            .query_filtered::<Entity, With<BrainState<C, A>>>()
            .iter(world)
            .for_each(|entity| own.add(entity));
        own
    }
}

impl<C: Leaf, A: Leaf> BrainSchedule<C, A> {
    /// Lets `dt` pass, which is usually `Time::delta`. Nobody has a turn if it is zero.
    pub fn begin_frame(&mut self, dt: Duration) {
        self.is_running = !dt.is_zero();
        if self.is_running {
            self.schedule.begin_frame(dt);
        }
    }

    /// The next agent to [tick](crate::Brains::tick_scheduled) in this frame.
    pub fn next_due(&mut self) -> Option<Entity> {
        self.is_running.then(|| self.schedule.next_due())?.map(|number| self.entities[number])
    }

    /// As [`Scheduler::wake`]. Nothing happens if `entity` has no brain.
    pub fn wake(&mut self, entity: Entity) {
        self.numbers.get(&entity).inspect(|&&number| self.schedule.wake(number));
    }

    /// As [`Scheduler::wake_all`].
    pub fn wake_all(&mut self) {
        self.schedule.wake_all();
    }

    /// As [`Scheduler::set_period`].
    pub fn set_period(&mut self, entity: Entity, period: Duration) {
        self.numbers.get(&entity).inspect(|&&number| self.schedule.set_period(number, period));
    }

    /// As [`Scheduler::set_budget`].
    pub fn set_budget(&mut self, turns: Option<usize>) {
        self.schedule.set_budget(turns);
    }

    /// As [`Scheduler::set_checking`]. A forgotten wake-up is logged as a warning.
    pub fn set_checking(&mut self, is_checking: bool) {
        self.schedule.set_checking(is_checking);
    }

    /// As [`Scheduler::is_asleep`].
    pub fn is_asleep(&self, entity: Entity) -> bool {
        self.numbers.get(&entity).is_some_and(|&number| self.schedule.is_asleep(number))
    }

    /// An entity that is given a new state begins anew.
    pub(crate) fn add(&mut self, entity: Entity) {
        self.remove(entity);
        let number = self.schedule.add();
        self.entities.resize(self.entities.len().max(number + 1), entity);
        self.entities[number] = entity;
        self.numbers.insert(entity, number);
    }

    pub(crate) fn remove(&mut self, entity: Entity) {
        self.numbers.remove(&entity).inspect(|&number| self.schedule.remove(number));
    }
}
