//! The rules, and the order of the systems.

use std::time::Duration;

use ai_bevy::{BrainPlugin, data::Var};
use bevy_app::{App, FixedUpdate, Startup, TaskPoolPlugin, Update};
use bevy_asset::{AssetPlugin, AssetServer, UntypedAssetLoadFailedEvent};
use bevy_ecs::prelude::*;
use bevy_time::{Fixed, Time, TimePlugin};

use crate::{
    alarm::{self, Alarm},
    body::Body,
    camera::{self, Camera, CameraBrain},
    guard::{self, Guard, GuardBrain, Pose},
    map::{self, Cell},
    paths::{self, Pathfinder},
    thief::{self, Controls, Thief},
};

pub const STEP: Duration = Duration::from_micros(16_667);
const BETWEEN_ROUNDS: Duration = Duration::from_secs(3);
const NAMES: [&str; 8] = ["Ada", "Boris", "Chen", "Dara", "Emil", "Farah", "Goro", "Hana"];
const FATIGUE: Var<u32> = Var::new("fatigue");

#[derive(Component)]
pub struct Loot(pub Cell);

#[derive(Clone, Copy)]
pub enum Outcome {
    Escaped,
    Caught,
}

#[derive(Resource, Default)]
pub struct Score {
    pub escaped: u32,
    pub caught: u32,
    /// How the last round ended, until the next begins.
    pub outcome: Option<Outcome>,
    next_round: Duration,
}

pub fn app(controls: Controls) -> App {
    let file_path = concat!(env!("CARGO_MANIFEST_DIR"), "/examples/squad").into();
    let mut app = App::new();
    app.add_plugins((TaskPoolPlugin::default(), TimePlugin))
        .add_plugins(AssetPlugin { file_path, ..Default::default() })
        .add_plugins(BrainPlugin::<guard::Fact, guard::Deed>::default())
        .add_plugins(BrainPlugin::<camera::Fact, camera::Deed>::default())
        .insert_resource(Time::<Fixed>::from_duration(STEP))
        .insert_resource(controls)
        .init_resource::<Alarm>()
        .init_resource::<Pathfinder>()
        .init_resource::<Score>()
        .add_systems(Startup, post_guards)
        .add_systems(Update, report_broken_files)
        .add_systems(
            FixedUpdate,
            (
                begin_round,
                thief::sneak,
                camera::think,
                guard::think,
                paths::answer,
                alarm::fade,
                take_loot,
                end_round,
            )
                .chain(),
        );
    app
}

/// Guards and cameras stay from round to round.
fn post_guards(mut commands: Commands, assets: Res<AssetServer>) {
    for ((cell, name), number) in map::cells(b"G").zip(NAMES).zip(0..) {
        let brain = GuardBrain::new(assets.load("guard.xml")).with_variable(&FATIGUE, number * 10);
        commands.spawn((Name::new(name), Guard::default(), Body::new(cell), brain));
    }
    for (cell, name) in map::cells(b"C").zip(["Hall", "Vault"]) {
        let brain = CameraBrain::new(assets.load("camera.scxml"));
        commands.spawn((Name::new(name), Camera, Body::new(cell), brain));
    }
}

fn begin_round(
    mut commands: Commands,
    mut score: ResMut<Score>,
    thieves: Query<&Thief>,
    loot: Query<Entity, With<Loot>>,
    time: Res<Time>,
) {
    if thieves.is_empty() && time.elapsed() >= score.next_round {
        score.outcome = None;
        loot.iter().for_each(|left_over| commands.entity(left_over).despawn());
        commands.spawn_batch(map::cells(b"$").map(Loot));
        commands.spawn_batch(map::cells(b"E").map(|cell| (Thief, Body::new(cell))));
    }
}

fn take_loot(
    mut commands: Commands,
    thief: Single<&Body, With<Thief>>,
    loot: Query<(Entity, &Loot)>,
) {
    for (entity, _) in loot.iter().filter(|(_, loot)| loot.0 == thief.cell) {
        commands.entity(entity).despawn();
    }
}

fn end_round(
    mut commands: Commands,
    mut score: ResMut<Score>,
    thief: Single<(Entity, &Body), With<Thief>>,
    guards: Query<(&Guard, &Body)>,
    loot: Query<&Loot>,
    time: Res<Time>,
) {
    let (entity, thief) = *thief;
    let has_caught =
        |(guard, body): (&Guard, &Body)| guard.pose == Pose::Chasing && body.towards(thief).0 < 0.8;
    if loot.is_empty() && thief.cell.sign() == b'E' {
        (score.outcome, score.escaped) = (Some(Outcome::Escaped), score.escaped + 1);
    } else if guards.iter().any(has_caught) {
        (score.outcome, score.caught) = (Some(Outcome::Caught), score.caught + 1);
    } else {
        return;
    }
    score.next_round = time.elapsed() + BETWEEN_ROUNDS;
    commands.entity(entity).despawn();
}

/// A game with Bevy's `LogPlugin` has these in its log already.
fn report_broken_files(mut failures: MessageReader<UntypedAssetLoadFailedEvent>) {
    failures.read().for_each(|failure| eprintln!("{}", failure.error));
}
