//! What a guard can tell and do. When it does what is in `guard.xml`.

use std::time::Duration;

use ai_bevy::{
    Agent, BrainState, Brains, EntityHandle, Status, Turn,
    data::{Context, Input, Output},
};
use bevy_ecs::prelude::*;
use serde::Deserialize;

use crate::{
    alarm::Alarm,
    body::{Body, SIGHT},
    game::Loot,
    map::{self, Cell},
    paths::Pathfinder,
    thief::Thief,
};

/// In cells a second.
const WALKING: f32 = 1.8;
const RUNNING: f32 = 3.2;

#[derive(Clone, Debug, PartialEq, Deserialize)]
pub enum Fact {
    SeesThief,
    Alarm,
    /// As a score, from 1 at the place of the alarm to 0 far from it.
    NearAlarm,
}

#[derive(Clone, Debug, PartialEq, Deserialize)]
pub enum Deed {
    Spot { who: Output<EntityHandle> },
    Shout { who: Input<EntityHandle> },
    Chase { who: Input<EntityHandle> },
    PickPost { at: Output<Cell> },
    PickLoot { at: Output<Cell> },
    WalkTo { to: Input<Cell> },
    RunTo { to: Input<Cell> },
    Look { seconds: u32 },
    Doze { seconds: u32 },
}

pub type GuardBrain = BrainState<Fact, Deed>;

#[derive(Component, Default)]
pub struct Guard {
    /// What it is seen to be doing.
    pub pose: Pose,
    /// The way that it follows, with the next step last. `None` while it waits for one.
    pub path: Option<Vec<Cell>>,
    /// How many posts it has picked.
    rounds: usize,
}

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Pose {
    #[default]
    Calm,
    Asleep,
    Hurrying,
    Chasing,
}

/// One guard for the length of one tick. It only borrows from the system below.
struct OnDuty<'a, 'w, 's> {
    entity: Entity,
    guard: &'a mut Guard,
    body: &'a mut Body,
    thieves: &'a [(Entity, &'a Body)],
    loot: &'a [Cell],
    alarm: &'a mut Alarm,
    pathfinder: &'a mut Pathfinder,
    commands: &'a mut Commands<'w, 's>,
}

pub fn think(
    brains: Brains<Fact, Deed>,
    mut guards: Query<(Entity, &mut GuardBrain, &mut Guard, &mut Body), Without<Thief>>,
    thieves: Query<(Entity, &Body), With<Thief>>,
    loot: Query<&Loot>,
    mut alarm: ResMut<Alarm>,
    mut pathfinder: ResMut<Pathfinder>,
    mut commands: Commands,
) {
    let thieves: Vec<_> = thieves.iter().collect();
    let loot: Vec<_> = loot.iter().map(|loot| loot.0).collect();
    for (entity, mut brain, mut guard, mut body) in &mut guards {
        let mut agent = OnDuty {
            entity,
            guard: &mut guard,
            body: &mut body,
            thieves: &thieves,
            loot: &loot,
            alarm: &mut alarm,
            pathfinder: &mut pathfinder,
            commands: &mut commands,
        };
        brains.tick(&mut brain, &mut agent);
    }
}

impl Agent for OnDuty<'_, '_, '_> {
    type Condition = Fact;
    type Action = Deed;

    fn check(&self, fact: &Fact) -> bool {
        match fact {
            Fact::SeesThief => self.thief_in_view().is_some(),
            Fact::Alarm => self.alarm.at.is_some(),
            Fact::NearAlarm => self.score(fact) > 0.5,
        }
    }

    fn score(&self, fact: &Fact) -> f32 {
        let nearness = |at: Cell| (1.0 - at.distance(self.body.cell) / 20.0).max(0.0);
        match fact {
            Fact::NearAlarm => self.alarm.at.map_or(0.0, nearness),
            _ => self.check(fact).into(),
        }
    }

    fn run(&mut self, deed: &Deed, turn: &mut Turn) -> Status {
        self.run_with(deed, turn, &mut Context::none())
    }

    fn run_with(&mut self, deed: &Deed, turn: &mut Turn, ports: &mut Context) -> Status {
        self.guard.pose = match deed {
            Deed::Chase { .. } => Pose::Chasing,
            Deed::RunTo { .. } => Pose::Hurrying,
            Deed::Doze { .. } => Pose::Asleep,
            _ => Pose::Calm,
        };
        // An action fails if what it needs is not there: a thief who has left, or a way.
        self.attempt(deed, turn, ports).unwrap_or(Status::Failure)
    }

    fn halt(&mut self, _: &Deed) {
        self.pathfinder.cancel(self.entity);
        (self.guard.path, self.guard.pose) = (None, Pose::Calm);
    }
}

impl<'a> OnDuty<'a, '_, '_> {
    fn attempt(&mut self, deed: &Deed, turn: &mut Turn, ports: &mut Context) -> Option<Status> {
        Some(match deed {
            Deed::Spot { who } => ports.set(who, self.thief_in_view()?.into()).into(),
            Deed::Shout { who } => {
                self.alarm.raise(self.thief(ports.input(who)?)?.cell, self.commands);
                Status::Success
            }
            Deed::Chase { who } => self.chase(self.thief(ports.input(who)?), turn),
            Deed::PickPost { at } => ports.set(at, self.next_post()?).into(),
            Deed::PickLoot { at } => {
                let distance = |cell: &&Cell| cell.distance(self.body.cell) as u32;
                ports.set(at, *self.loot.iter().min_by_key(distance)?).into()
            }
            Deed::WalkTo { to } => self.go(ports.input(to), WALKING, turn)?,
            Deed::RunTo { to } => self.go(ports.input(to), RUNNING, turn)?,
            Deed::Look { seconds } => {
                self.body.facing += 2.0 * turn.left().as_secs_f32();
                turn.wait(Duration::from_secs((*seconds).into()))
            }
            Deed::Doze { seconds } => turn.wait(Duration::from_secs((*seconds).into())),
        })
    }

    fn thief_in_view(&self) -> Option<Entity> {
        let seen = self.thieves.iter().find(|(_, thief)| self.body.sees(thief));
        seen.filter(|_| self.guard.pose != Pose::Asleep).map(|&(entity, _)| entity)
    }

    fn thief(&self, EntityHandle(who): EntityHandle) -> Option<&'a Body> {
        self.thieves.iter().find(|&&(entity, _)| entity == who).map(|&(_, body)| body)
    }

    /// Each of the posts nearby in turn.
    fn next_post(&mut self) -> Option<Cell> {
        let is_near = |post: &Cell| (1.0..11.0).contains(&post.distance(self.body.cell));
        let posts: Vec<_> = map::cells(b"G+").filter(is_near).collect();
        self.guard.rounds += 1;
        let turn = self.guard.rounds + self.entity.index_u32() as usize;
        Some(posts[turn.checked_rem(posts.len())?])
    }

    /// Asks for a path, stands until it comes, and follows it.
    fn go(&mut self, to: Option<Cell>, speed: f32, turn: &Turn) -> Option<Status> {
        if turn.is_first() {
            self.pathfinder.ask(self.entity, self.body.cell, to?);
        } else if let Some(answer) = self.pathfinder.take(self.entity) {
            self.guard.path = Some(answer?);
        }
        Some(if self.follow_path(speed, turn) { Status::Success } else { Status::Running })
    }

    /// Runs to where the thief was last seen, and fails there.
    fn chase(&mut self, thief: Option<&Body>, turn: &Turn) -> Status {
        let is_in_sight = |thief: &&Body| {
            let (distance, bearing) = self.body.towards(thief);
            distance < SIGHT && map::clear_range(self.body.at, bearing, distance) == distance
        };
        if let Some(thief) = thief.filter(is_in_sight) {
            // The way is short, and would be out of date before the path-finder had answered.
            self.guard.path = map::route(self.body.cell, |cell| cell == thief.cell, |_| true);
        }
        let is_over = self.guard.path.is_none() || self.follow_path(RUNNING, turn);
        if is_over { Status::Failure } else { Status::Running }
    }

    /// Says whether it has arrived.
    fn follow_path(&mut self, speed: f32, turn: &Turn) -> bool {
        let distance = speed * turn.left().as_secs_f32();
        self.guard.path.take_if(|path| self.body.walk(distance, |_| path.pop())).is_some()
    }
}
