//! Scenario files that are changed at random, and then played.

use ai_core::text::Source;
use assets::scenarios::{CLASSIC, FLOOR_PLANS};
use sim::{Rule, Scenario, World};

use crate::{determinism::play_wildly, mutator::Mutator};

#[test]
fn a_mutated_file_either_plays_or_is_refused_with_a_place() {
    let (originals, mut played) = ([&[("classic", CLASSIC)], FLOOR_PLANS].concat(), 0);
    for seed in 0..3_000 {
        let mut mutator = Mutator::new(seed);
        let (_, original) = mutator.pick(&originals);
        let mut text = mutator.mutate(original, 1 + seed % 3);
        if seed % 4 == 0 {
            let rule = mutator.pick(Rule::ALL);
            let value = mutator.pick(&[*rule.range().start(), *rule.range().end()]);
            text += &format!("\n[rules.{}]\n{} = {value}", rule.role().name(), rule.key());
        }
        match Scenario::parse(&Source::new("mutated.toml", &text)) {
            Ok(scenario) => {
                let mut world = World::new(&scenario, seed);
                _ = world.drop_food(None);
                play_wildly(&mut world, 40);
                let on_floor = |her: &sim::Character| world.map().tile(her.at()).is_floor();
                assert!(world.characters().iter().all(on_floor), "{text}");
                played += 1;
            }
            Err(problem) => assert!(problem.position().is_some(), "{problem}"),
        }
    }
    assert!((500..2_500).contains(&played), "{played}");
}
