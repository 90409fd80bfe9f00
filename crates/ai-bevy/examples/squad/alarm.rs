//! The alarm that all share: a resource that says it is on, and an event that says where.

use std::time::Duration;

use ai_bevy::{BrainEvent, data::Event};
use bevy_ecs::prelude::*;
use bevy_time::Time;

use crate::map::Cell;

/// `guard.xml` hears it with `<OnEvent event="alarm">`, and reads the cell as `$alarm`.
const ALARM: Event<Cell> = Event::new("alarm");

#[derive(Resource, Default)]
pub struct Alarm {
    /// Where the thief was seen, for as long as it rings.
    pub at: Option<Cell>,
    left: Duration,
    pub times_raised: u32,
}

impl Alarm {
    pub fn raise(&mut self, at: Cell, commands: &mut Commands) {
        (self.at, self.left) = (Some(at), Duration::from_secs(8));
        self.times_raised += 1;
        commands.trigger(BrainEvent::to_all(&ALARM, at));
    }
}

pub fn fade(mut alarm: ResMut<Alarm>, time: Res<Time>) {
    alarm.left = alarm.left.saturating_sub(time.delta());
    if alarm.left.is_zero() {
        alarm.at = None;
    }
}
