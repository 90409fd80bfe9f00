//! `house` as a game. The example `balance` measures the same things over more seeds.

use lab::Scene;
use sim::{Activity, Role, Scenario};

use crate::Game;

fn game(scenario: &str, seed: u64) -> Game {
    Game::new(&Scenario::built_in(scenario).unwrap(), seed)
}

#[test]
fn every_activity_shows_and_both_sisters_win_often() {
    for seed in 0..8 {
        let mut game = game("house", seed);
        (0..20_000).for_each(|_| game.tick());
        let tally = game.world().tally();
        for &role in Role::ALL {
            for &activity in Activity::of(role) {
                assert!(tally.ticks(role, activity) > 0, "seed {seed}: no {activity:?}");
            }
        }
        assert!(tally.meals >= 25 && tally.scoldings >= 25 && tally.escapes >= 10, "{tally:?}");
    }
}

#[test]
fn a_meal_and_a_scolding_usually_come_within_the_first_minute() {
    let has_both = |&seed: &u64| {
        let mut game = game("house", seed);
        (0..600).for_each(|_| game.tick());
        game.world().tally().meals > 0 && game.world().tally().scoldings > 0
    };
    assert!((0..100).filter(has_both).count() >= 70);
}

#[test]
fn nobody_walks_through_furniture_stands_stuck_or_dithers() {
    use Activity::*;
    for (scenario, seed) in
        ["house", "classic"].into_iter().flat_map(|name| (0..6).map(move |seed| (name, seed)))
    {
        let mut game = game(scenario, seed);
        let (mut stood, mut stalled, mut changes) = ([0; 2], [0; 2], [(); 2].map(|()| Vec::new()));
        for tick in 0..10_000_u64 {
            if seed % 2 == 1 && tick % 170 == 0 {
                game.scene
                    .input(game.scene.random_input(tick.wrapping_mul(0x9E37_79B9_7F4A_7C15) >> 7));
            }
            let before = [0, 1].map(|who| (game.her(who).at(), game.her(who).activity()));
            game.tick();
            for (who, (from, did)) in before.into_iter().enumerate() {
                let (her, place) =
                    (game.her(who), format!("{scenario} {seed}, tick {tick}: {who}"));
                assert!(game.world().map().tile(her.at()).is_floor(), "{place} is off the floor");
                assert!(her.at().is_next_to(from), "{place} jumped");
                let (still, going) =
                    (her.at() == from, matches!(her.activity(), Seek | Wander | Patrol | Chase));
                stood[who] = if still && her.activity() != Eat { stood[who] + 1 } else { 0 };
                stalled[who] = if still && going { stalled[who] + 1 } else { 0 };
                assert!(stood[who] < 300 && stalled[who] < 12, "{place} is stuck");
                if her.activity() != did {
                    changes[who].push(tick);
                    let sixth_last = changes[who].iter().nth_back(5);
                    assert!(sixth_last.is_none_or(|then| tick - then > 10), "{place} dithers");
                }
            }
        }
    }
}

#[test]
fn every_seed_has_its_own_opening() {
    let opening = |seed| {
        let mut game = game("house", seed);
        let step = |_| {
            game.tick();
            [game.her(0).at(), game.her(1).at()]
        };
        (0..20).map(step).collect::<Vec<_>>()
    };
    assert_eq!((0..20).map(opening).collect::<std::collections::BTreeSet<_>>().len(), 20);
}
