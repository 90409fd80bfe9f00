//! What is recorded, with no debugger attached.

use ai_bevy::{
    BrainDebugPlugin, BrainEvent,
    bt::{Tree, act, on_event, once, otherwise, priority},
    data::Event,
    debug::{Mark, RecordingFile, limits},
};
use bevy_app::{AppExit, FixedUpdate};
use bevy_ecs::prelude::*;
use bevy_time::{Fixed, Time, Virtual};

use super::number;
use crate::game::{Deed::*, *};

fn game() -> Game {
    Game::new().debugged(BrainDebugPlugin::default())
}

/// The names of the agents that are in the game, as the debugger lists them.
fn names(game: &Game) -> Vec<String> {
    let recording = game.recorder().recording();
    let here = recording.agents().filter(|track| !track.is_gone(u64::MAX));
    here.map(|track| track.name()).collect()
}

#[test]
fn the_games_own_system_is_recorded_and_no_socket_is_opened() {
    let mut game = game();
    let npc = game.spawn_with(priority([once(Fact::Night, act(Rest)), otherwise(act(Walk))]));
    game.world().entity_mut(npc).insert(Name::new("Ada"));
    game.play(3, npc);
    game.app.insert_resource(Night(true));
    game.play(1, npc);
    let moment = game.recorder().moment("npc", number(npc)).unwrap();
    assert!(moment.why().starts_with("Ada runs Rest, because Night holds"), "{}", moment.why());
    assert_eq!(game.recorder().recording().frames(), 1..=4);
    assert_eq!(game.debugger().address(), None);
}

#[test]
fn a_crowd_is_listed_and_only_a_few_are_watched() {
    let mut game = game();
    let handle = game.add(act(Walk));
    let crowd: Vec<_> = (0..500).map(|_| game.spawn(State::new(handle.clone()))).collect();
    game.play(3, crowd[0]);
    let recording = game.recorder().recording();
    assert_eq!(recording.agents().count(), 500);
    assert_eq!(recording.agents().filter(|own| own.frames().is_some()).count(), limits::WATCHED);
    assert!(crowd.into_iter().all(|npc| game.diary(npc).turns == 3));
}

#[test]
fn the_list_follows_names_brains_and_despawns() {
    let mut game = game();
    let npc = game.spawn_with(act(Walk));
    game.world().entity_mut(npc).insert(Name::new("Ada"));
    game.app.update();
    assert_eq!(names(&game), ["Ada"]);

    game.world().get_mut::<Name>(npc).unwrap().set("Bea");
    game.app.update();
    assert_eq!(names(&game), ["Bea"]);

    let dog = game.assets().add(Asset::new("dog", Tree::new(act(Run)).unwrap()));
    game.state(npc).set_handle(dog);
    game.app.update();
    assert_eq!(names(&game), ["Bea"]);

    game.world().entity_mut(npc).remove::<Name>();
    game.app.update();
    assert_eq!(names(&game), [format!("dog #{}", number(npc))]);

    game.world().despawn(npc);
    assert!(names(&game).is_empty());
}

#[test]
fn a_name_outlasts_a_long_pause() {
    let mut game = game();
    let npc = game.spawn_with(act(Walk));
    game.world().entity_mut(npc).insert(Name::new("Ada"));
    game.app.update();
    game.world().resource_mut::<Time<Virtual>>().pause();
    game.play(2 * limits::ABSENCE as u32, npc);
    assert_eq!(names(&game), ["Ada"]);
}

#[test]
fn events_and_the_halt_of_a_despawned_agent_are_recorded() {
    const HIT: Event<u32> = Event::new("hit");
    let mut game = game();
    game.app.add_observer(|gone: On<Discard<State>>, mut npcs: Query<(&mut State, &mut Diary)>| {
        let (mut state, mut diary) = npcs.get_mut(gone.entity).unwrap();
        state.halt(&mut Npc(&mut diary, &Night(false)));
    });
    let npc = game.spawn_with(priority([on_event(HIT, act(Run)), otherwise(act(Walk))]));
    game.play(2, npc);
    game.world().trigger(BrainEvent::to(npc, &HIT, 1));
    game.play(2, npc);
    game.world().despawn(npc);

    let recording = game.recorder().recording();
    let track = recording.agent("npc", number(npc)).unwrap();
    assert_eq!(track.marks().collect::<Vec<_>>(), [(2, Mark::Event)]);
    assert_eq!([track.doing(2), track.doing(3)], [Some("Walk"), Some("Run")]);
    assert_eq!(track.moment(4).unwrap().thoughts[0].choices(), ["resume Run", "halt Run"]);
    assert!(track.is_gone(5));
}

#[test]
fn a_file_has_a_frame_for_each_fixed_step_and_is_whole_at_exit() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("game.rec");
    let plugin = BrainDebugPlugin::default().in_fixed_update().write_to(&path).unwrap();
    let mut game = Game::with(FixedUpdate, &[]).debugged(plugin);
    game.app.insert_resource(Time::<Fixed>::from_duration(FRAME * 2));
    let npc = game.spawn_with(act(Walk));
    game.play(5, npc);
    game.world().write_message(AppExit::Success);
    game.play(1, npc);
    let file = RecordingFile::open(&path).unwrap();
    assert_eq!(file.recording().agent("npc", number(npc)).unwrap().frames(), Some(1..=3));
}

#[test]
fn a_port_in_use_and_a_file_that_cannot_be_made_are_errors() {
    let game = Game::new().debugged(BrainDebugPlugin::default().listen(0).unwrap());
    let address = game.debugger().address().unwrap();
    assert!(address.ip().is_loopback());
    let taken = BrainDebugPlugin::default().listen_on(address).unwrap_err();
    assert!(taken.to_string().starts_with(&format!("cannot listen on {address}")));

    let folder = tempfile::tempdir().unwrap();
    let absent = BrainDebugPlugin::default().write_to(folder.path().join("absent/game.rec"));
    assert!(absent.unwrap_err().to_string().contains("game.rec"));
}
