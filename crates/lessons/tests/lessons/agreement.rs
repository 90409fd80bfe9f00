//! What holds for every lesson scene.

use std::num::NonZeroU64;

use lab::{Backend, Figure, Lang, Trial, View};

#[test]
fn the_backends_agree_under_swaps_with_and_without_a_player() {
    for scene in lessons::scenes() {
        let setup = scene.open(None).unwrap();
        for (seed, inputs_every) in [0, 0, 2, 15].into_iter().enumerate() {
            let mut trial = Trial::new(700);
            trial.inputs_every = NonZeroU64::new(inputs_every);
            trial.swaps_every = NonZeroU64::new(2);
            let outcome = trial.play(&*setup, seed as u64, |_| {}).unwrap();
            assert_eq!(outcome.lockstep.difference(), None, "{}, seed {seed}", scene.term.id);
        }
    }
}

#[test]
fn left_alone_a_scene_shows_every_activity_and_scores_on_every_count() {
    for scene in lessons::scenes() {
        let mut game = scene.open(None).unwrap().start(0, Backend::BtCompiled).unwrap();
        (0..3000).for_each(|_| game.step());
        for (term, count) in game.activities().remove(0).1.into_iter().chain(game.statistics()) {
            assert!(count > 0, "{} shows no {}", scene.term.id, term.id);
        }
    }
}

#[test]
fn words_in_a_picture_stay_inside_it_in_both_languages() {
    for scene in lessons::scenes() {
        let mut game = scene.open(None).unwrap().start(0, Backend::Fsm).unwrap();
        for lang in [Lang::En, Lang::Zh].into_iter().cycle().take(200) {
            let picture = game.picture(&View::new(lang));
            for mark in &picture.marks {
                let Figure::Text { at, text, size, align, .. } = &mark.figure else { continue };
                let width = lab::text_width(text, *size);
                let left = at.x - width * *align as u8 as f32 / 2.0;
                assert!(left >= 0.0 && left + width <= picture.width, "{text}");
                assert!((0.0..picture.height).contains(&at.y), "{text}");
            }
            (0..3).for_each(|_| game.step());
        }
    }
}

#[test]
fn the_backends_agree_with_every_parameter_at_either_end_of_its_range() {
    for scene in lessons::scenes() {
        for seed in 0..4 {
            let setup = scene.open(None).unwrap();
            let mut sides = lab::Lockstep::new(&*setup, seed, Backend::ALL).unwrap();
            for (parameter, knob) in sides.sides()[0].parameters().into_iter().enumerate() {
                let is_high = seed >> (parameter % 2) & 1 == 1;
                let value = *if is_high { knob.range.end() } else { knob.range.start() };
                sides.input(lab::Input::Set { parameter, value });
            }
            (0..300).for_each(|_| sides.step());
            assert_eq!(sides.difference(), None, "{}", scene.term.id);
        }
    }
}

#[test]
fn the_terminal_map_follows_the_game() {
    for scene in lessons::scenes() {
        let mut game = scene.open(None).unwrap().start(0, Backend::Fsm).unwrap();
        let before = game.cells(&View::new(Lang::En));
        (0..100).for_each(|_| game.step());
        assert_ne!(game.cells(&View::new(Lang::En)), before, "{}", scene.term.id);
    }
}

/// A save holds this hash. If it changes, players' saves of the scene no longer open: its rules, or
/// the fields of its world, have changed.
#[test]
fn each_scene_plays_as_it_did_when_saves_were_first_made() {
    let pinned = [
        ("hunger", [0xbe32b8659cee9525, 0x24d39457d0fd2c2c]),
        ("errands", [0xb46b56373966bc0b, 0x50315a3d8ebb78a7]),
        ("villager", [0x7a72aa5ae5df23aa, 0x6df446cc0eb7d2ee]),
        ("soldiers", [0x7d64341a809a399f, 0xcaf08fddcb9441ca]),
        ("hacker", [0xfde506db795a2c96, 0x1748e5c95b6e6ebd]),
    ];
    let play = |id| {
        let mut game = crate::scene(id).open(None).unwrap().start(0, Backend::BtCompiled).unwrap();
        (0..3_000).for_each(|_| game.step());
        let left_alone = game.hash();
        for dice in 0..500 {
            game.input(game.random_input(dice));
            (0..4).for_each(|_| game.step());
        }
        (id, [left_alone, game.hash()])
    };
    assert_eq!(pinned.map(|(id, _)| play(id)), pinned);
}

#[test]
fn bonsais_own_composites_decide_every_node_of_the_soldiers_tree() {
    let scenes = lessons::scenes();
    let [file, _] = lab::SceneInfo::find(&scenes, "soldiers").unwrap().brain_files(0).unwrap();
    let tree = ai_bt::Tree::<ai_bt::Leaf, ai_bt::Leaf>::read(&file).unwrap();
    assert_eq!(ai_bt::Bonsai::new(tree).unwrap().hooked_nodes().count(), 0);
}
