//! What holds for every tree, on seeded random ones.

use ai_bt::*;

use crate::random::{Dice, Gambler};

const TREES: u64 = 1500;

fn random_tree(seed: u64) -> Tree<Leaf, Leaf> {
    Tree::new(Dice(seed << 20).tree(4)).unwrap()
}

/// Everything that can be seen of one tick.
fn tick<B: Brain<Condition = Leaf, Action = Leaf>>(
    brain: &B,
    state: &mut B::State,
    agent: &mut Gambler,
) -> String {
    let (mut turn, mut notes) = (Turn::first(agent.dt()), Vec::new());
    let mut observer = |note: Note<'_, _, _>| notes.push(format!("{note:?}"));
    let status = brain.tick_with(state, agent, &mut turn, &mut observer).unwrap();
    assert!(
        status == Status::Running || agent.running.is_empty(),
        "a finished tree left an action running"
    );
    format!("{status:?} {:?} {:?} {notes:?}", turn.left(), std::mem::take(&mut agent.calls))
}

#[test]
fn every_started_action_ends_exactly_once() {
    for seed in 0..TREES {
        let (tree, mut agent) = (random_tree(seed), Gambler::new(seed));
        let mut state = tree.spawn();
        (0..25).for_each(|_| _ = tick(&tree, &mut state, &mut agent));
        tree.halt(&mut state, &mut agent).unwrap();
        assert_eq!((agent.running, tree.active(&state).unwrap()), (vec![], vec![]), "seed {seed}");
    }
}

#[test]
fn bonsais_runtime_does_what_the_compiled_runner_does_even_when_restored_or_halted() {
    for seed in 0..TREES {
        let tree = random_tree(seed);
        let bonsai = Bonsai::new(tree.clone()).unwrap();
        let (mut ours, mut theirs) =
            ((tree.spawn(), Gambler::new(seed)), (bonsai.spawn(), Gambler::new(seed)));
        let mut dice = Dice(seed);
        for step in 0..25 {
            let expected = tick(&tree, &mut ours.0, &mut ours.1);
            assert_eq!(
                tick(&bonsai, &mut theirs.0, &mut theirs.1),
                expected,
                "seed {seed}, tick {step}"
            );
            assert_eq!(theirs.0.run_state(), &ours.0, "seed {seed}, tick {step}");
            match dice.below(15) {
                0..=2 => theirs.0 = bonsai.restore(ours.0.clone()).unwrap(),
                3 => {
                    _ = (
                        tree.halt(&mut ours.0, &mut ours.1),
                        bonsai.halt(&mut theirs.0, &mut theirs.1),
                    )
                }
                _ => {}
            }
        }
    }
}

/// Without an observer a tree takes short cuts.
#[test]
fn a_tree_does_the_same_whether_or_not_it_is_observed() {
    for seed in 0..4 * TREES {
        let tree = random_tree(seed);
        let [mut seen, mut unseen] = [(); 2].map(|()| (tree.spawn(), Gambler::new(seed)));
        for step in 0..25 {
            let [mut turn, mut same] = [seen.1.dt(), unseen.1.dt()].map(Turn::first);
            let mut observer = |_: Note<'_, _, _>| {};
            assert_eq!(
                tree.tick_with(&mut seen.0, &mut seen.1, &mut turn, &mut observer),
                tree.tick_with(&mut unseen.0, &mut unseen.1, &mut same, &mut ())
            );
            assert_eq!(
                (&seen.0, &seen.1.calls, turn),
                (&unseen.0, &unseen.1.calls, same),
                "seed {seed}, tick {step}"
            );
        }
    }
}

/// Players keep saves, so no kind of node may change its words or its part of the fingerprint.
#[test]
fn the_states_of_all_kinds_of_tree_are_those_of_format_1() {
    let mut digest = ai_core::engine::Fingerprint::default();
    for seed in 0..TREES {
        let (tree, mut agent) = (random_tree(seed), Gambler::new(seed));
        let mut state = tree.spawn_seeded(seed);
        (0..5).for_each(|_| _ = tick(&tree, &mut state, &mut agent));
        digest.text(&serde_json::to_string(&state).unwrap());
    }
    assert_eq!(digest.finish(), 700_474_463);
}

#[test]
fn a_tree_written_and_read_back_is_the_same_tree() {
    for seed in 0..TREES {
        let tree = random_tree(seed);
        let xml = tree.to_xml().unwrap();
        let again = Tree::<Leaf, Leaf>::read(&Source::new("t.xml", &xml))
            .unwrap_or_else(|error| panic!("{error}\n{xml}"));
        // A state is marked with every node and setting of its tree.
        assert_eq!(again.spawn(), tree.spawn(), "{xml}");
    }
}

#[test]
fn a_handover_to_a_tree_with_the_same_leaves_keeps_what_runs_and_one_to_any_other_halts_it() {
    for seed in 0..TREES {
        let (tree, mut agent) = (random_tree(seed), Gambler::new(seed));
        let mut state = tree.spawn();
        (0..seed % 7).for_each(|_| _ = tick(&tree, &mut state, &mut agent));
        let running = agent.running.clone();

        let edited =
            Bonsai::new(Tree::new(force_success(Dice(seed << 20).tree(4))).unwrap()).unwrap();
        let mut state = edited.take_over(&tree.hand_over(&state).unwrap(), &mut agent);
        assert_eq!(agent.running, running, "seed {seed}");
        (0..3).for_each(|_| _ = tick(&edited, &mut state, &mut agent));

        let other = random_tree(seed + 1);
        let mut state = other.take_over(&edited.hand_over(&state).unwrap(), &mut agent);
        assert_eq!(agent.running, [], "seed {seed}");
        (0..3).for_each(|_| _ = tick(&other, &mut state, &mut agent));
    }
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
