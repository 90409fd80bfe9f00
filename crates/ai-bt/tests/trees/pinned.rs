//! Format 1, pinned on trees from a generator that therefore never changes, and files mutated from
//! those. The crate `properties` has what holds for every tree.

use ai_bt::*;

use crate::random::{Dice, Gambler};

const TREES: u64 = 1500;

fn random_tree(seed: u64) -> Tree<Leaf, Leaf> {
    Tree::new(Dice(seed << 20).tree(4)).unwrap()
}

/// Players keep saves, so no kind of node may change its words or its part of the fingerprint.
#[test]
fn the_states_of_all_kinds_of_tree_are_those_of_format_1() {
    let mut digest = ai_core::engine::Fingerprint::default();
    for seed in 0..TREES {
        let (tree, mut agent) = (random_tree(seed), Gambler::new(seed));
        let mut state = tree.spawn_seeded(seed);
        for _ in 0..5 {
            let dt = agent.dt();
            tree.tick(&mut state, &mut agent, dt).unwrap();
        }
        digest.text(&serde_json::to_string(&state).unwrap());
    }
    assert_eq!(digest.finish(), 700_474_463);
}

/// Cuts, repeats, moves and replaces pieces of `text`.
fn mutated(text: &str, dice: &mut Dice) -> Vec<u8> {
    let mut pieces: Vec<_> = text.split_inclusive(['"', '<', '>', '\n', '[', '{', ':']).collect();
    for _ in 0..=dice.below(3) {
        let (at, other) =
            (dice.below(pieces.len() as u64) as usize, dice.below(pieces.len() as u64) as usize);
        pieces[at] = match dice.below(4) {
            0 => "",
            1 => [
                "-1\"",
                "99999999999999999999\"",
                "{x}\"",
                "é&\"",
                "0\"",
                "SubTree ID=\"MainTree\"/>",
            ][dice.below(6) as usize],
            _ => pieces[other],
        };
    }
    let mut bytes = pieces.concat().into_bytes();
    if dice.below(8) == 0 {
        bytes.truncate(dice.below(bytes.len() as u64 + 1) as usize);
    }
    bytes
}

#[test]
fn no_mutated_file_makes_anything_panic() {
    let json = r#"{"While":[{"Wait":0.5},[{"Action":"Walk"},{"Select":[{"Action":{"Hit":{"power":2}}},"WaitForever"]}]]}"#;
    let (mut refused, mut run) = (0, 0);
    for seed in 0..4 * TREES {
        let text =
            if seed % 8 == 0 { json.into() } else { random_tree(seed / 4).to_xml().unwrap() };
        let file = Source::decode("t.xml", &mutated(&text, &mut Dice(seed)))
            .and_then(|source| TreeFile::parse(&source));
        let tree = file.and_then(|file| {
            _ = (file.outline(), file.errors(), file.warnings());
            file.tree::<Leaf, Leaf>()
        });
        match tree {
            Err(problem) => refused += usize::from(problem.to_string().starts_with("t.xml")),
            Ok(tree) => {
                run += usize::from(tree.tick(&mut tree.spawn(), &mut Idler, crate::ms(100)).is_ok())
            }
        }
    }
    assert!(refused > 1000 && run > 100, "{refused} refused, {run} run");
}

struct Idler;

impl Agent for Idler {
    type Condition = Leaf;
    type Action = Leaf;

    fn check(&self, _: &Leaf) -> bool {
        true
    }

    fn run(&mut self, _: &Leaf, _: &mut Turn) -> Status {
        Status::Success
    }
}
