use std::collections::BTreeSet;

use ai_bt::*;
use properties::{Gambler, custom_nodes, nests, seeded, trees};
use proptest::prelude::*;

#[test]
fn the_generator_makes_every_node_in_the_manual() {
    let manual = include_str!("../../../../docs/trees.md");
    let table =
        manual.split("\n## ").find(|section| section.contains("`SequenceWithMemory`")).unwrap();
    let rows = table.lines().filter(|row| row.starts_with("| `"));
    let cells = rows.filter_map(|row| row.split('|').nth(2)).filter(|cell| cell.starts_with(" `"));
    let tags = cells.flat_map(|cell| cell.split('`').skip(1).step_by(2));
    // A delay is a sequence that begins with a wait.
    let tags: Vec<_> = tags
        .filter(|tag| tag.starts_with(char::is_uppercase) && *tag != "Delay")
        .map(|tag| format!("<{tag}"))
        .collect();
    assert!(tags.len() > 30, "{tags:?}");
    let plain = trees().prop_map(|model| Tree::new(model).unwrap());
    let outer = nests().prop_filter_map("a chart", |own| Tree::try_from(own.build()).ok());
    crate::assert_all_occur(
        prop_oneof![9 => plain, 1 => outer].prop_map(|tree| tree.to_xml().unwrap()),
        &(tags.join(" ")
            + " <FailIfRunning <RestartEachTick <RepeatAtOnce <SucceedInOrder <WhileAll <Juggle <Rest"),
    );
}

/// The nodes that can be skipped, or that tick their children themselves.
#[rustfmt::skip]
const NOT_ON_BONSAI: &[&str] = &[
    "WhileAll", "skip if", "skip unless", "skip unless updated", "run once", "for each", "take each",
    "only while", "switch", "reactive utility", "service", "with clean-up", "try, catch", "Juggle", "Rest",
];

proptest! {
    #![proptest_config(seeded(800))]

    #[test]
    fn every_started_action_ends_exactly_once(model in trees(), seed: u64) {
        let (tree, mut agent) = (Tree::new(model)?, Gambler::new(seed));
        let mut state = tree.spawn();
        for _ in 0..25 {
            let (status, ..) = agent.tick(&tree, &mut state);
            prop_assert!(status == Status::Running || agent.running.is_empty());
        }
        tree.halt(&mut state, &mut agent)?;
        prop_assert_eq!((agent.running.len(), tree.active(&state)?), (0, vec![]));
    }

    #[test]
    fn a_tree_does_the_same_whether_or_not_it_is_observed(model in trees(), seed: u64) {
        crate::assert_same_observed_or_not(&Tree::new(model)?, seed);
    }

    #[test]
    fn bonsais_runtime_does_what_the_compiled_runner_does_even_when_restored_or_halted(
        model in trees(), seed: u64,
    ) {
        let tree = Tree::new(model)?;
        let bonsai = match Bonsai::new(tree.clone()) {
            Ok(bonsai) => bonsai,
            Err(refusal) => {
                let label = &tree.outline().parts[refusal.part()].label;
                prop_assert!(NOT_ON_BONSAI.contains(&&**label) && refusal.to_string().contains(label), "{refusal}");
                return Ok(());
            }
        };
        let (mut ours, mut theirs) = (tree.spawn(), bonsai.spawn());
        let [mut agent, mut twin, dice] = [seed, seed, !seed].map(Gambler::new);
        for _ in 0..25 {
            prop_assert_eq!(twin.tick(&bonsai, &mut theirs), agent.tick(&tree, &mut ours));
            prop_assert_eq!((theirs.run_state(), &twin), (&ours, &agent));
            match dice.roll(15) {
                0..=2 => theirs = bonsai.restore(ours.clone())?,
                3 => tree.halt(&mut ours, &mut agent).and(bonsai.halt(&mut theirs, &mut twin))?,
                _ => {}
            }
        }
    }

    /// A state is marked with every node and setting of its tree.
    #[test]
    fn a_tree_is_the_same_after_its_model_or_its_file_is_read_back(model in trees(), seed: u64) {
        let tree = Tree::new(model.clone())?;
        let stored: Node<Leaf, Leaf> = serde_json::from_str(&serde_json::to_string(&tree.model())?)?;
        prop_assert_eq!(&stored, &tree.model());
        // A setting that is computed takes the place of the value that its node was made with.
        prop_assert!(stored == model || model.nodes().any(|node| !node.settings.is_empty()));
        prop_assert_eq!(Tree::new(tree.model())?.spawn(), tree.spawn());
        prop_assert_eq!(BTreeSet::from_iter(model.ids()).len(), tree.outline().parts.len());
        let file = TreeFile::parse_with(&Source::new("t.xml", &tree.to_xml()?), &custom_nodes())?;
        let [ours, theirs] = [tree, file.tree()?].map(|tree| {
            let (mut state, mut agent) = (tree.spawn(), Gambler::new(seed));
            (0..15).map(|_| (agent.tick(&tree, &mut state).0, state.clone())).collect::<Vec<_>>()
        });
        prop_assert_eq!(ours, theirs);
    }

    #[test]
    fn a_state_is_the_same_after_it_is_saved_and_loaded(model in trees(), seed: u64) {
        let (tree, mut agent) = (Tree::new(model)?, Gambler::new(seed));
        let mut state = tree.spawn_seeded(seed);
        for _ in 0..5 {
            agent.tick(&tree, &mut state);
            prop_assert_eq!(&serde_json::from_str::<RunState>(&serde_json::to_string(&state)?)?, &state);
        }
    }

    #[test]
    fn a_handover_to_a_tree_with_the_same_leaves_keeps_what_runs_and_one_to_any_other_halts_it(
        model in trees(), other in trees(), ticks in 0..7, seed: u64,
    ) {
        let (tree, mut agent) = (Tree::new(model.clone())?, Gambler::new(seed));
        let mut state = tree.spawn();
        (0..ticks).for_each(|_| _ = agent.tick(&tree, &mut state));
        let running = agent.running.clone();

        let edited = Tree::new(force_success(model))?;
        let mut state = edited.take_over(&tree.hand_over(&state)?, &mut agent);
        prop_assert_eq!(&agent.running, &running);
        (0..3).for_each(|_| _ = agent.tick(&edited, &mut state));

        let other = Tree::new(other.map(|own| own, |own| properties::leaf(format!("Other{own}"))))?;
        let mut state = other.take_over(&edited.hand_over(&state)?, &mut agent);
        prop_assert!(agent.running.is_empty());
        (0..3).for_each(|_| _ = agent.tick(&other, &mut state));
    }
}
