//! The scenario files of every scene, changed at random, and then played and drawn.

use ai_core::text::Source;
use lab::{Backend, Input, Lang, Lockstep, View};

use crate::mutator::Mutator;

/// Lets a player loose on the game, who also sets parameters to the ends of their ranges.
fn play(sides: &mut Lockstep, mutator: &mut Mutator) {
    let parameters = sides.sides()[0].parameters();
    for tick in 0..120 {
        // A stand-in gets the first half, since it stops at the first input.
        if tick >= 60 && tick % 3 == 0 {
            sides.input(sides.sides()[0].random_input(mutator.below(usize::MAX) as u64));
            let parameter = mutator.below(parameters.len());
            let range = &parameters[parameter].range;
            let value = mutator.pick(&[*range.start(), *range.end()]);
            sides.input(Input::Set { parameter, value });
        }
        sides.step();
    }
}

#[test]
fn a_mutated_file_either_plays_alike_on_both_brains_or_is_refused_by_name() {
    for scene in [lab::scenes(), lessons::scenes()].concat() {
        let (original, mut played) = (scene.files().unwrap().remove(0), 0);
        for seed in 0..300 {
            let mut mutator = Mutator::new(seed);
            let text = mutator.mutate(original.text(), 1 + seed % 3);
            let setup = match scene.read(&Source::new("mutated.toml", &text)) {
                Ok(setup) => setup,
                Err(error) => {
                    assert!(error.to_string().starts_with("mutated.toml:"), "{error}");
                    continue;
                }
            };
            let backends = [Backend::Fsm, Backend::BtCompiled];
            let mut sides = Lockstep::new(&*setup, seed, &backends).unwrap();
            play(&mut sides, &mut mutator);
            assert_eq!(sides.difference(), None, "{text}");
            let (game, view) = (&sides.sides()[0], View::new(Lang::En));
            assert!(!game.picture(&view).to_svg(1.0).contains("NaN"), "{text}");
            assert!(game.cells(&view).width() > 0, "{text}");
            played += 1;
        }
        assert!((30..270).contains(&played), "{}: {played}", scene.term.id);
    }
}
