//! The three backends give one world, and the comparison notices when they do not.

use std::{collections::HashSet, num::NonZeroU64};

use ai_bt::{Tree, act, is, once, otherwise, priority, sequence};
use ai_core::Guard;
use lab::{AnySetup, Backend, Input, Key, Lang, Lockstep, Trial};
use sim::{
    Fact::{self, *},
    Skill::{self, *},
};

use crate::{SCENARIOS, open};

#[test]
fn the_three_backends_give_the_same_world_at_every_tick() {
    for scenario in SCENARIOS {
        let (setup, mut hashes) = (open(scenario), HashSet::new());
        for seed in 0..5 {
            let lockstep = Trial::new(5000).play(&setup, seed, |_| ()).unwrap().lockstep;
            assert_eq!(lockstep.difference(), None, "{scenario}, seed {seed}");
            assert_eq!(lockstep.ticks(), 5000);
            let backends: Vec<_> = lockstep.sides().iter().map(|side| side.backend(0)).collect();
            assert_eq!(backends, Backend::ALL);
            hashes.extend(lockstep.sides().iter().map(|side| side.hash()));
        }
        assert_eq!(hashes.len(), 5, "{scenario}: one hash for each seed");
    }
}

#[test]
fn they_agree_with_food_dropped_at_random_times() {
    let mut trial = Trial::new(3000);
    trial.inputs_every = NonZeroU64::new(60);
    for (scenario, seed) in
        SCENARIOS.into_iter().flat_map(|name| [(name, 11), (name, 12), (name, 13)])
    {
        let setup = open(scenario);
        let outcome = trial.play(&setup, seed, |_| ()).unwrap();
        assert_eq!(outcome.lockstep.difference(), None, "{scenario}, seed {seed}");
        assert!(outcome.inputs > 20);

        let mut unfed = setup.start(seed, Backend::Fsm).unwrap();
        (0..trial.ticks).for_each(|_| unfed.step());
        assert_ne!(outcome.lockstep.sides()[0].hash(), unfed.hash(), "the food reached the world");
    }
}

#[test]
fn watching_a_game_does_not_change_it() {
    for &backend in Backend::ALL {
        let mut plain = open("house").start(3, backend).unwrap();
        let mut watched = plain.clone();
        watched.watch();
        for _ in 0..1000 {
            plain.step();
            watched.step();
        }
        assert_eq!(plain.hash(), watched.hash());
        assert_eq!(plain.thought(0).steps, []);
        assert_eq!(watched.thought(0).tick, 999);
        assert!(!watched.thought(0).choices().is_empty());
    }
}

#[test]
fn a_snapshot_goes_on_as_the_original_does() {
    let mut original = Lockstep::new(&open("house"), 5, Backend::ALL).unwrap();
    (0..333).for_each(|_| original.step());
    let mut snapshot = original.clone();
    let play_on = |lockstep: &mut Lockstep| {
        lockstep.input(Input::Press(Key::Char('f')));
        (0..700).for_each(|_| lockstep.step());
        lockstep.sides().iter().map(|side| side.hash()).collect::<Vec<_>>()
    };
    assert_eq!(play_on(&mut original), play_on(&mut snapshot));
}

fn elder_who_chases_when(guard: Guard<Fact>) -> Tree<Fact, Skill> {
    Tree::new(priority([
        once(guard, sequence([act(Chase), act(Scold)])),
        once(LostSight, act(SearchLastSeen)),
        once(HeardNoise, act(Investigate)),
        otherwise(sequence([act(WalkToWaypoint), act(Pause)])),
    ]))
    .unwrap()
}

#[test]
fn a_brain_with_one_guard_changed_is_caught_with_the_tick_the_character_and_the_choices() {
    let mut setup = open("house");
    // The tick in which she first gives chase, found without any comparison.
    let mut honest = setup.start(0, Backend::Fsm).unwrap();
    let sees_snacking = |facts: Vec<(lab::Term, bool)>| {
        facts.iter().any(|&(fact, holds)| fact.id == "SeesSnacking" && holds)
    };
    while !sees_snacking(honest.profile(1, Lang::En).facts) {
        honest.step();
        assert!(honest.ticks() < 5000, "she never sees any snacking");
    }

    setup.set_tree("elder", elder_who_chases_when(is(SeesSnacking))).unwrap();
    let unchanged = Trial::new(5000).play(&setup, 0, |_| ()).unwrap().lockstep;
    assert_eq!(unchanged.difference(), None, "only the guard may make the difference");

    setup.set_tree("elder", elder_who_chases_when(is(SeesSnacking) & is(LostSight))).unwrap();
    let lockstep = Trial::new(5000).play(&setup, 0, |_| ()).unwrap().lockstep;
    let difference = lockstep.difference().unwrap();
    assert_eq!((difference.tick, difference.who), (honest.ticks() - 1, Some(1)));
    assert_eq!(lockstep.ticks(), honest.ticks(), "a trial stops at the difference");
    for (choice, &backend) in difference.sides.iter().zip(Backend::ALL) {
        let chased = choice.thought.choices().iter().any(|it| it.starts_with("start Chase"));
        assert_eq!((choice.backend, chased), (backend, backend == Backend::Fsm));
        assert!(choice.thought.facts().contains(&("SeesSnacking", true)));
    }
    assert_eq!(difference.sides.len(), 3);
    assert!(difference.sides[1].thought.facts().contains(&("LostSight", false)));
}
