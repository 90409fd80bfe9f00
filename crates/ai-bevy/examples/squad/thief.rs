//! The player, and an autopilot for when there is none.

use bevy_ecs::prelude::*;
use bevy_time::Time;

use crate::{
    body::Body,
    game::Loot,
    guard::{Guard, Pose},
    map::{self, Cell},
};

/// In cells a second. The thief can outrun one guard, but can be cornered by two.
const SPEED: f32 = 6.0;

#[derive(Component)]
pub struct Thief;

#[derive(Resource)]
pub enum Controls {
    /// The direction of the arrow key that is held.
    Keys(Option<[i32; 2]>),
    Autopilot,
}

pub fn sneak(
    mut thief: Single<&mut Body, With<Thief>>,
    watchers: Query<(&Body, Option<&Guard>), Without<Thief>>,
    loot: Query<&Loot>,
    controls: Res<Controls>,
    time: Res<Time>,
) {
    thief.walk(SPEED * time.delta_secs(), |here| match *controls {
        Controls::Keys(direction) => Some(here.moved(direction?)),
        Controls::Autopilot => {
            let awake =
                watchers.iter().filter(|own| own.1.is_none_or(|it| it.pose != Pose::Asleep));
            let awake: Vec<_> = awake.map(|(body, _)| body).collect();
            autopilot(here, &awake, &loot.iter().map(|loot| loot.0).collect::<Vec<_>>())
        }
    });
}

/// The next step to the nearest loot, or with all of it to the exit: unseen if it can be, else
/// out of reach, else away.
fn autopilot(here: Cell, watchers: &[&Body], loot: &[Cell]) -> Option<Cell> {
    let is_goal = |cell: Cell| loot.contains(&cell) || loot.is_empty() && cell.sign() == b'E';
    let is_beyond = |reach, cell: Cell| watchers.iter().all(|own| own.cell.distance(cell) > reach);
    let is_seen = |cell| watchers.iter().any(|own| own.sees(&Body::new(cell)));
    // Whoever is far off will have moved by the time the thief gets there.
    let is_far = |cell| here.distance(cell) > 7.0;
    map::route(here, is_goal, |cell| is_far(cell) || is_beyond(1.5, cell) && !is_seen(cell))
        .or_else(|| map::route(here, is_goal, |cell| is_far(cell) || is_beyond(1.5, cell)))
        .or_else(|| map::route(here, |cell| is_beyond(4.0, cell), |cell| is_beyond(0.5, cell)))?
        .pop()
}
