//! The life of an agent: spawning, changing brains, saving and despawning.

use std::collections::BTreeSet;

use ai_bevy::{
    BrainAsset, EntityHandle, SavedBrainState,
    bt::{Node, act, during, otherwise, priority, sequence, shuffled_sequence, wait},
    data::{Data, DataError, Value, Var},
    fsm::{chart, state},
};
use bevy_ecs::prelude::*;

use crate::game::{Deed::*, *};

const NUMBER: Var<u32> = Var::new("number");

fn say(number: u32) -> Node<Fact, Deed> {
    act(Say { number: number.into() })
}

#[test]
fn a_crowd_ticked_in_parallel_reads_a_resource_and_writes_its_components() {
    let mut game = Game::new();
    let brain = game.add(priority([during(Fact::Night, act(Rest)), otherwise(act(Walk))]));
    let crowd: Vec<_> = (0..2000).map(|_| game.spawn(State::new(brain.clone()))).collect();
    game.app.update();
    game.app.insert_resource(Night(true)).update();
    for npc in crowd {
        assert_eq!(game.play(0, npc), ["start Walk", "halt Walk", "start Rest"]);
    }
}

#[test]
fn an_agent_waits_for_its_asset_and_keeps_the_variables_that_it_was_given() {
    let mut game = Game::new();
    let handle = game.assets().reserve_handle();
    let npc = game.spawn(State::new(handle.clone()).with_variable(&NUMBER, 7));
    assert!(game.play(3, npc).is_empty());
    assert_eq!(game.state(npc).run_state(), None);
    assert_eq!(game.state(npc).variable(&NUMBER), Ok(7));

    let root = act(Say { number: NUMBER.into() }).starting(NUMBER, 1);
    game.assets().insert(&handle, asset(root)).unwrap();
    assert_eq!(game.play(1, npc), ["say 7"]);
    game.state(npc).set_variable(&NUMBER, 8).unwrap();
    assert_eq!(game.play(1, npc), ["say 8"]);
    let wrong = game.state(npc).set_variable(&Var::new("nunber"), 9);
    assert_eq!(wrong, Err(DataError::NoSuchVariable("nunber".into())));
}

#[test]
fn assigning_to_an_asset_patches_its_agents() {
    let mut game = Game::new();
    let npc = game.spawn_with(sequence([say(1), act(Walk)]));
    assert_eq!(game.play(2, npc), ["say 1", "start Walk"]);
    let handle = game.state(npc).handle().clone();
    *game.assets().get_mut(&handle).unwrap() = asset(sequence([say(1), act(Run)]));
    assert_eq!(game.play(2, npc), ["halt Walk", "start Run"]);
}

#[test]
fn an_agent_runs_on_when_its_asset_is_removed() {
    let mut game = Game::new();
    let npc = game.spawn_with(act(Walk));
    assert_eq!(game.play(1, npc), ["start Walk"]);
    let handle = game.state(npc).handle().clone();
    game.assets().remove(&handle).unwrap();
    assert!(game.play(2, npc).is_empty());
    assert_eq!(game.diary(npc).turns, 3);
}

#[test]
fn an_agent_that_misses_more_edits_than_are_remembered_still_has_its_action_halted() {
    let mut game = Game::new();
    let npc = game.spawn_with(act(Walk));
    assert_eq!(game.play(1, npc), ["start Walk"]);
    let handle = game.state(npc).handle().clone();
    game.world().entity_mut(npc).remove::<Diary>();
    for number in 0..=ai_core::limits::VERSIONS as u32 + 1 {
        *game.assets().get_mut(&handle).unwrap() = asset(say(number));
        game.app.update();
    }
    *game.assets().get_mut(&handle).unwrap() = asset(act(Run));
    game.world().entity_mut(npc).insert(Diary::default());
    assert_eq!(game.play(1, npc), ["halt Walk", "start Run"]);
}

#[test]
fn another_handle_takes_over_the_running_action_or_halts_it() {
    let mut game = Game::new();
    let npc = game.spawn_with(act(Walk));
    assert_eq!(game.play(2, npc), ["start Walk"]);

    let walker = chart([state("Walking").run(Walk)]).build().unwrap();
    let walker = game.assets().add(BrainAsset::new("walker", walker));
    game.state(npc).set_handle(walker);
    assert!(game.play(2, npc).is_empty());
    assert_eq!(game.diary(npc).age, FRAME * 4);

    let late = game.assets().reserve_handle();
    game.state(npc).set_handle(late.clone());
    assert!(game.play(3, npc).is_empty());
    assert_eq!(game.diary(npc).age, FRAME * 7, "the old brain runs on, though its asset is gone");
    game.assets().insert(&late, asset(act(Run))).unwrap();
    assert_eq!(game.play(1, npc), ["halt Walk", "start Run"]);
}

#[test]
fn an_observer_halts_the_action_of_an_agent_that_is_despawned_or_loses_its_component() {
    #[derive(Resource, Default)]
    struct LastWords(Vec<Vec<String>>);

    let mut game = Game::new();
    game.app.init_resource::<LastWords>().add_observer(
        |gone: On<Discard<State>>,
         mut npcs: Query<(&mut State, &mut Diary)>,
         mut last: ResMut<LastWords>| {
            let (mut state, mut diary) = npcs.get_mut(gone.entity).unwrap();
            state.halt(&mut Npc(&mut diary, &Night(false)));
            last.0.push(diary.lines.clone());
        },
    );
    let [despawned, removed, replaced] = [Walk, Run, Rest].map(|deed| game.spawn_with(act(deed)));
    game.app.update();
    game.world().despawn(despawned);
    game.world().entity_mut(removed).remove::<State>();
    let other = game.add(act(Walk));
    game.world().entity_mut(replaced).insert(State::new(other));
    assert_eq!(
        game.world().resource::<LastWords>().0,
        [["start Walk", "halt Walk"], ["start Run", "halt Run"], ["start Rest", "halt Rest"]]
    );
}

fn saved_after(frames: u32, root: Node<Fact, Deed>) -> SavedBrainState<Deed> {
    let mut game = Game::new();
    let npc = game.spawn_with(root);
    game.play(frames, npc);
    serde_json::from_str(&serde_json::to_string(&game.state(npc).save().unwrap()).unwrap()).unwrap()
}

#[test]
fn a_saved_agent_goes_on_in_another_app() {
    let root = || sequence([say(1), wait(FRAME * 5), say(2), act(Walk)]);
    let mut game = Game::new();
    let handle = game.add(root());
    let npc = game.spawn(State::restored(handle, saved_after(3, root())));
    assert!(game.play(1, npc).is_empty());
    assert_eq!(game.play(1, npc), ["say 2", "start Walk"]);
}

#[test]
fn a_saved_agent_goes_on_in_a_brain_that_was_edited_since() {
    let mut game = Game::new();
    let handle = game.add(sequence([say(1), say(2), act(Walk), act(Rest)]));
    let npc = game.spawn(State::restored(handle, saved_after(3, sequence([say(1), act(Walk)]))));
    assert!(game.play(1, npc).is_empty());
    assert_eq!(game.diary(npc).age, FRAME * 4);
}

#[test]
fn each_agent_has_its_own_random_stream_unless_it_is_seeded() {
    let mut game = Game::new();
    let handle = game.add(shuffled_sequence((0..12).map(say)));
    let free = [(); 5].map(|()| game.spawn(State::new(handle.clone())));
    let seeded = [(); 5].map(|()| game.spawn(State::seeded(handle.clone(), 3)));
    game.app.update();
    let orders = [free, seeded].map(|npcs| BTreeSet::from(npcs.map(|npc| game.play(0, npc))).len());
    assert_eq!(orders, [5, 1]);
}

#[test]
fn a_handle_keeps_the_generation_of_its_entity_and_refuses_what_is_no_entity() {
    let first = Entity::from_raw_u32(12).unwrap();
    let later = first.generation().after_versions(3);
    let later = EntityHandle(Entity::from_index_and_generation(first.index(), later));
    assert_eq!(EntityHandle(first).to_value(), Value::Handle(12));
    assert_eq!(EntityHandle::from_value(&later.to_value()), Some(later));
    assert_eq!(EntityHandle::from_value(&Value::Handle(u64::MAX)), None);
    assert_eq!(EntityHandle::from_value(&12.to_value()), None);
}
