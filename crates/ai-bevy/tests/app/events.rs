//! Events with payloads.

use ai_bevy::{
    BrainAsset, BrainEvent, BrainPlugin, BrainState, Brains, EntityHandle, PostError,
    bt::{Node, Tree, act, idle, on_event, otherwise, priority},
    data::{Event, Var},
};
use bevy_asset::Assets;
use bevy_ecs::{prelude::*, system::RunSystemOnce};

use crate::game::{Deed::*, *};

const HIT: Event<u32> = Event::new("hit");
const MET: Event<EntityHandle> = Event::new("met");

fn listener() -> Node<Fact, Deed> {
    priority([
        on_event(HIT, act(Say { number: HIT.payload().into() })),
        on_event(MET, act(Greet { who: MET.payload().into() })),
        otherwise(idle()),
    ])
}

#[test]
fn an_event_reaches_one_entity_or_all() {
    let mut game = Game::new();
    let [ann, bob] = [(); 2].map(|()| game.spawn_with(listener()));
    game.app.update();

    game.world().trigger(BrainEvent::to(ann, &MET, bob.into()));
    assert_eq!(game.play(2, ann), [format!("greet {bob}")]);
    assert!(game.play(0, bob).is_empty());

    let shout = |mut commands: Commands| commands.trigger(BrainEvent::to_all(&HIT, 9));
    game.world().run_system_once(shout).unwrap();
    assert_eq!([game.play(2, ann), game.play(0, bob)], [["say 9"], ["say 9"]]);

    game.world().despawn(bob);
    game.world().trigger(BrainEvent::to(bob, &HIT, 1));
    assert!(game.play(2, ann).is_empty());
}

#[test]
fn an_event_waits_for_a_brain_that_has_not_loaded() {
    let mut game = Game::new();
    let handle = game.assets().reserve_handle();
    let npc = game.spawn(State::new(handle.clone()));
    game.world().trigger(BrainEvent::to(npc, &HIT, 4));
    assert!(game.play(5, npc).is_empty());
    game.assets().insert(&handle, asset(listener())).unwrap();
    assert_eq!(game.play(2, npc), ["say 4"]);
}

#[test]
fn the_queue_is_bounded_before_an_agent_starts_and_after() {
    let mut game = Game::new();
    let started = game.spawn_with(listener());
    game.app.update();
    for npc in [started, game.spawn_with(listener())] {
        let mut results = (0..).map(|number| game.state(npc).post_event(&HIT, number)).enumerate();
        assert_eq!(results.find(|(_, own)| own.is_err()), Some((1000, Err(PostError::QueueFull))));
    }
}

#[test]
fn an_event_for_all_reaches_agents_with_other_conditions_and_actions() {
    struct Bell;
    impl ai_bevy::Agent for Bell {
        type Condition = ();
        type Action = ();

        fn check(&self, (): &()) -> bool {
            false
        }

        fn run(&mut self, (): &(), _: &mut ai_bevy::Turn) -> ai_bevy::Status {
            ai_bevy::Status::Running
        }
    }

    let mut game = Game::new();
    game.app.add_plugins(BrainPlugin::<(), ()>::default());
    let tree = Tree::new(priority([on_event(HIT, act(())), otherwise(idle())])).unwrap();
    let handle = game.world().resource_mut::<Assets<_>>().add(BrainAsset::new("bell", tree));
    let bell = game.world().spawn(BrainState::<(), ()>::new(handle)).id();
    let npc = game.spawn_with(listener());
    game.world().trigger(BrainEvent::to_all(&HIT, 3));
    assert_eq!(game.play(1, npc), ["say 3"]);

    let ring = |brains: Brains<(), ()>, mut state: Single<&mut BrainState<(), ()>>| {
        brains.tick(&mut state, &mut Bell);
    };
    game.world().run_system_once(ring).unwrap();
    let state = game.world().get::<BrainState<(), ()>>(bell).unwrap();
    assert_eq!(state.variable(&Var::new("$hit")), Ok(3));
}
