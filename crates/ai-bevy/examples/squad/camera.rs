//! A camera has conditions and actions of its own, and its brain is the chart `camera.scxml`.

use std::f32::consts::FRAC_PI_2;

use ai_bevy::{Agent, BrainState, Brains, Status, Turn};
use bevy_ecs::prelude::*;
use serde::Deserialize;

use crate::{alarm::Alarm, body::Body, thief::Thief};

#[derive(Clone, Debug, PartialEq, Deserialize)]
pub enum Fact {
    SeesThief,
}

#[derive(Clone, Debug, PartialEq, Deserialize)]
pub enum Deed {
    Sweep,
    Track,
    Ring,
}

pub type CameraBrain = BrainState<Fact, Deed>;

#[derive(Component)]
pub struct Camera;

struct Lens<'a, 'w, 's> {
    body: &'a mut Body,
    /// If it is in view.
    thief: Option<&'a Body>,
    alarm: &'a mut Alarm,
    commands: &'a mut Commands<'w, 's>,
}

pub fn think(
    brains: Brains<Fact, Deed>,
    mut cameras: Query<(&mut CameraBrain, &mut Body), Without<Thief>>,
    thieves: Query<&Body, With<Thief>>,
    mut alarm: ResMut<Alarm>,
    mut commands: Commands,
) {
    for (mut brain, mut body) in &mut cameras {
        let thief = thieves.iter().find(|thief| body.sees(thief));
        let mut lens = Lens { body: &mut body, thief, alarm: &mut alarm, commands: &mut commands };
        brains.tick(&mut brain, &mut lens);
    }
}

impl Agent for Lens<'_, '_, '_> {
    type Condition = Fact;
    type Action = Deed;

    fn check(&self, Fact::SeesThief: &Fact) -> bool {
        self.thief.is_some()
    }

    fn run(&mut self, deed: &Deed, turn: &mut Turn) -> Status {
        match (deed, self.thief) {
            (Deed::Sweep, _) => {
                let aim = FRAC_PI_2 + turn.elapsed().as_secs_f32().sin();
                self.body.facing += (aim - self.body.facing) * 4.0 * turn.left().as_secs_f32();
            }
            (Deed::Track, Some(thief)) => self.body.facing = self.body.towards(thief).1,
            (Deed::Ring, Some(thief)) => self.alarm.raise(thief.cell, self.commands),
            (Deed::Track | Deed::Ring, None) => {}
        }
        if *deed == Deed::Ring { Status::Success } else { Status::Running }
    }
}
