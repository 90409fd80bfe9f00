//! A swap changes nothing.

use std::num::NonZeroU64;

use ai_core::Phase;
use lab::{AnyGame, AnySetup, Backend, Error, Scene, Sisters, Trial, Who};

use crate::{SCENARIOS, open};

const TICKS: u64 = 3000;
const SISTER: usize = 0;
const ELDER: usize = 1;

fn doing(game: &dyn AnyGame, who: usize) -> &'static str {
    let activities = Sisters::ROLES[game.role(who)].activities;
    game.activity(who).map_or("", |activity| activities[activity].term.id)
}

/// Plays a game on `fsm` and one that `meddle` may swap before each tick, and compares the two.
fn play_both(scenario: &str, seed: u64, mut meddle: impl FnMut(&mut dyn AnyGame)) {
    let mut plain = open(scenario).start(seed, Backend::Fsm).unwrap();
    let mut swapped = plain.clone();
    swapped.watch();
    for tick in 0..TICKS {
        meddle(&mut *swapped);
        plain.step();
        swapped.step();
        assert_eq!(plain.hash(), swapped.hash(), "{scenario}, seed {seed}, tick {tick}");
    }
}

#[test]
fn swapping_at_every_tick_gives_the_hash_of_the_unswapped_run() {
    // Going round both ways makes all six kinds of handover.
    for (scenario, backwards) in
        SCENARIOS.into_iter().flat_map(|name| [(name, false), (name, true)])
    {
        play_both(scenario, 1, |game| {
            let next = game.backend(SISTER).next();
            let backend = if backwards { next.next() } else { next };
            game.swap(Who::Everyone, backend).unwrap();
            assert_eq!([game.backend(SISTER), game.backend(ELDER)], [backend; 2]);
        });
    }
}

#[test]
fn swapping_a_side_or_one_character_at_random_ticks_changes_nothing() {
    let mut trial = Trial::new(TICKS);
    (trial.swaps_every, trial.inputs_every) = (NonZeroU64::new(15), NonZeroU64::new(200));
    for (scenario, seed) in
        SCENARIOS.into_iter().flat_map(|name| [(name, 21), (name, 22), (name, 23)])
    {
        let mut mixed = 0;
        let count_mixed = |lockstep: &lab::Lockstep| {
            let side = &lockstep.sides()[Trial::SWAPPING_SIDE];
            mixed += u64::from(side.backend(SISTER) != side.backend(ELDER));
        };
        let outcome = trial.play(&open(scenario), seed, count_mixed).unwrap();
        assert_eq!(outcome.lockstep.difference(), None, "{scenario}, seed {seed}");
        assert!(outcome.swaps > 100 && mixed > 100, "{} swaps, {mixed} mixed ticks", outcome.swaps);
    }
}

/// Swaps only while `who` is at `activity` and `also` holds. All six kinds of handover must come
/// about, and have the new brain resume `skill` and not start it again.
fn swap_in_the_middle_of(
    (who, activity, skill): (usize, &str, &str),
    also: impl Fn(&dyn AnyGame) -> bool,
) {
    let mut resumed = std::collections::HashSet::new();
    for seed in 0..3 {
        let (mut handover, mut count) = (None, 0);
        play_both("house", seed, |game| {
            if game.thought(who).choices().contains(&format!("resume {skill}")) {
                resumed.extend(handover);
            }
            handover = None;
            if doing(game, who) == activity && also(game) {
                let from = game.backend(who);
                let to = if count / 3 % 2 == 0 { from.next() } else { from.next().next() };
                game.swap(Who::Everyone, to).unwrap();
                (handover, count) = (Some((from, to)), count + 1);
            }
        });
    }
    assert_eq!(resumed.len(), 6, "handovers in mid-{activity}: {resumed:?}");
}

#[test]
fn a_swap_in_mid_meal_changes_nothing() {
    swap_in_the_middle_of((SISTER, "eat", "Eat"), |_| true);
}

#[test]
fn a_swap_in_mid_scolding_changes_nothing() {
    swap_in_the_middle_of((ELDER, "scold", "Scold"), |game| doing(game, SISTER) == "frozen");
}

#[test]
fn a_swap_while_she_acts_innocent_keeps_what_she_will_go_back_to() {
    swap_in_the_middle_of((SISTER, "behave", "Behave"), |game| {
        game.active(SISTER).iter().any(|&(_, phase)| phase == Phase::Suspended)
    });
}

#[test]
fn a_brain_with_no_place_for_the_running_skill_starts_afresh() {
    let mut setup = open("house");
    setup.set_tree("elder", ai_bt::Tree::new(ai_bt::act(sim::Skill::Pause)).unwrap()).unwrap();
    let mut game = setup.start(0, Backend::Fsm).unwrap();
    game.watch();
    while doing(&*game, ELDER) != "patrol"
        || game.thought(ELDER).choices() != ["resume WalkToWaypoint"]
    {
        game.step();
        assert!(game.ticks() < TICKS, "she never patrols");
    }
    game.swap(Who::One(ELDER), Backend::BtCompiled).unwrap();
    game.step();
    assert_eq!(game.thought(ELDER).choices(), ["start Pause"]);
    assert_eq!(game.backend(SISTER), Backend::Fsm);
}

#[test]
fn swapping_a_character_who_does_not_exist_is_an_error() {
    let mut game = open("house").start(0, Backend::Fsm).unwrap();
    let refusal = game.swap(Who::One(2), Backend::Bt);
    assert!(matches!(refusal, Err(Error::NoSuchCharacter { who: 2, characters: 2, .. })));
}
