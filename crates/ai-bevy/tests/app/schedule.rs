//! Agents that sleep.

use ai_bevy::{BrainEvent, BrainSchedule, bt::*, data::Event};

use crate::game::{Deed::*, Fact, *};

type Schedule = BrainSchedule<Fact, Deed>;

const ALARM: Event = Event::new("alarm");

#[test]
fn a_sleeper_is_woken_by_its_deadline_an_event_the_game_and_an_edit() {
    let root = |calm| {
        priority([
            during(Fact::Night, act(Walk)),
            on_event(ALARM, timeout(FRAME, act(Run))),
            otherwise(timeout(FRAME * 20, act(calm))),
        ])
    };
    let mut game = Game::new();
    let handle = game.add(root(Rest));
    let npc = game.spawn(State::new(handle.clone()));
    game.world().init_resource::<Schedule>();

    assert_eq!(game.play(19, npc), ["start Rest"]);
    assert!(game.diary(npc).turns == 1 && game.world().resource::<Schedule>().is_asleep(npc));
    assert_eq!(game.play(1, npc), ["halt Rest"]);
    assert_eq!(game.diary(npc).age, FRAME * 20);
    assert_eq!(game.play(3, npc), ["start Rest"]);

    game.world().trigger(BrainEvent::to(npc, &ALARM, ()));
    assert_eq!(game.play(3, npc), ["halt Rest", "start Run", "halt Run", "start Rest"]);

    game.world().resource_mut::<Night>().0 = true;
    assert!(game.play(2, npc).is_empty());
    game.world().resource_mut::<Schedule>().wake(npc);
    assert_eq!(game.play(1, npc), ["halt Rest", "start Walk"]);
    game.world().resource_mut::<Night>().0 = false;
    assert_eq!(game.play(3, npc), ["halt Walk", "start Rest"]);

    game.assets().insert(&handle, asset(root(Run))).unwrap();
    assert_eq!(game.play(1, npc), ["halt Rest", "start Run"]);
}

#[test]
fn entities_come_and_go_and_a_distant_one_thinks_less_often() {
    let mut game = Game::new();
    game.world().init_resource::<Schedule>();
    let gone = game.spawn_with(act(Walk));
    game.play(1, gone);
    game.world().despawn(gone);
    let [near, far] = [(); 2].map(|()| game.spawn_with(act(Walk)));
    game.world().resource_mut::<Schedule>().set_period(far, FRAME * 10);
    game.play(100, near);
    assert!(game.diary(near).turns == 100 && game.diary(far).turns <= 11);
}
