//! Brains keep Bevy's time.

use ai_bevy::{Brains, Status, bt::act};
use bevy_app::FixedUpdate;
use bevy_ecs::{prelude::*, system::RunSystemOnce};
use bevy_time::{Fixed, Time, Virtual};

use crate::game::{Deed::*, *};

#[test]
fn brains_follow_the_speed_and_the_pause_of_virtual_time() {
    let mut fixed = Game::with(FixedUpdate, &[]);
    fixed.app.insert_resource(Time::<Fixed>::from_duration(FRAME / 4));
    for (mut game, expected_turns) in [(Game::new(), 4), (fixed, 12)] {
        let npc = game.spawn_with(act(Walk));
        game.play(2, npc);
        assert_eq!(game.diary(npc).age, FRAME * 2);

        game.world().resource_mut::<Time<Virtual>>().set_relative_speed(0.5);
        game.play(2, npc);
        assert_eq!(game.diary(npc).age, FRAME * 3);

        game.world().resource_mut::<Time<Virtual>>().pause();
        game.play(5, npc);
        assert_eq!(game.diary(npc).age, FRAME * 3);
        assert_eq!(game.diary(npc).turns, expected_turns);
    }
}

#[test]
fn a_game_in_turns_gives_its_own_time() {
    let mut game = Game::new();
    game.world().resource_mut::<Time<Virtual>>().pause();
    let npc = game.spawn_with(act(Walk));
    assert!(game.play(2, npc).is_empty());
    let take_turn = |brains: Brains<Fact, Deed>, npc: Single<(&mut State, &mut Diary)>| {
        let (mut state, mut diary) = npc.into_inner();
        brains.tick_for(&mut state, &mut Npc(&mut diary, &Night(false)), FRAME * 60)
    };
    assert_eq!(game.world().run_system_once(take_turn).unwrap(), Some(Status::Running));
    assert_eq!(game.diary(npc).age, FRAME * 60);
}
