//! What holds for every edit of a running brain.

use std::collections::BTreeSet;

use ai_bt::{model::*, *};
use ai_fsm::{Chart, Name, State, model::Kind as StateKind, state};
use properties::{
    EVENTS, Gambler, any_node, any_state, charts, edit_chart, edit_tree, leaf, seeded, trees,
};
use proptest::prelude::*;

type Model = ai_fsm::model::Model<Leaf, Leaf>;

/// As a later version of a game would do it, from what an earlier one stored.
fn stored<T: serde::Serialize + serde::de::DeserializeOwned>(blueprint: &T) -> T {
    serde_json::from_str(&serde_json::to_string(blueprint).unwrap()).unwrap()
}

/// Applies `patch`, and checks that it loses nothing that it did not warn of.
fn apply(patch: &Patch<Leaf, Leaf>, state: &mut RunState, agent: &mut Gambler) -> Vec<Loss> {
    let (lost, risks) = (patch.apply(state, agent).unwrap(), patch.risks());
    assert!(lost.iter().all(|loss| risks.contains(loss)), "lost {lost:?}, warned of {risks:?}");
    lost
}

fn pending_clean_ups(tree: &Tree<Leaf, Leaf>, state: &RunState) -> BTreeSet<String> {
    let model = tree.model();
    let nodes: Vec<_> = model.nodes().collect();
    let clean_up = |(node, _): (usize, _)| match &nodes[node].kind {
        Kind::Decorator(Decorator::Finally(action)) => Some(format!("do {action}")),
        _ => None,
    };
    tree.active(state).unwrap().into_iter().filter_map(clean_up).collect()
}

/// Puts something that never runs, with a copy of what is round it, into a composite of `tree`.
fn add_dead_branch(tree: &mut Node<Leaf, Leaf>, dice: &Gambler) {
    let node = any_node(tree, dice);
    let (copy, never) = (node.clone(), Guard::<Leaf>::Any(Vec::new()));
    // A child that is not skipped would keep its parent from being skipped with all the others.
    let may_skip = Tree::new(copy.clone()).is_ok_and(|tree| Bonsai::new(tree).is_err());
    let dead = match node.kind {
        Kind::Chain(Chain::Sequence | Chain::Fallback) if may_skip => copy.skip_if(Guard::always()),
        Kind::Reactive(Reactive::Sequence | Reactive::Fallback) if may_skip => {
            copy.skip_if(Guard::always())
        }
        Kind::Guarded(Guarded::Priority) => once(never, copy).into(),
        Kind::Chain(Chain::Fallback) | Kind::Reactive(Reactive::Fallback) => {
            sequence([check(never), copy])
        }
        Kind::Chain(Chain::Sequence) | Kind::Reactive(Reactive::Sequence) => {
            force_success(sequence([fail(), copy]))
        }
        // A custom node may keep its memory until its parent ends, so another parent is a change.
        Kind::Custom(_)
        | Kind::Guarded(Guarded::Branch(..))
        | Kind::Pick(Pick::Weight(_) | Pick::Score(_) | Pick::ScoreBy(_)) => return,
        _ => return *node = priority([once(never, copy.clone()), otherwise(copy)]),
    };
    node.children.insert(dice.roll(node.children.len() + 1), dead);
}

/// A state that tells the agent when it is entered and left.
fn announced(name: Name) -> State<Leaf, Leaf> {
    state(name.clone()).on_enter(leaf(format!("In-{name}"))).on_exit(leaf(format!("Out-{name}")))
}

fn announce_all(mut chart: Model) -> Model {
    for id in &chart.ids()[1..] {
        let own = chart.state_mut(id).unwrap();
        if !matches!(own.kind, StateKind::History { .. }) {
            let mut effects = announced(own.id.clone().unwrap());
            own.on_enter.append(&mut effects.on_enter);
            own.on_exit.append(&mut effects.on_exit);
        }
    }
    chart
}

fn step(chart: &Chart<Leaf, Leaf>, state: &mut RunState, agent: &mut Gambler) {
    let event = Name::from(EVENTS[agent.roll(4)]);
    match agent.roll(4) {
        0 => chart.send(state, agent, &event).unwrap(),
        1 => _ = chart.post(state, &event),
        _ => _ = agent.tick(chart, state),
    }
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn through_any_edits_of_a_tree_each_action_ends_once_and_each_clean_up_runs_once(
        mut model in trees(), spare in trees(), seed: u64,
    ) {
        let (mut tree, [mut agent, dice]) = (Tree::new(model.clone())?, [seed, !seed].map(Gambler::new));
        let mut state = tree.spawn_seeded(seed);
        for round in 0..12 {
            // Most rounds have no tick, so that edits come in a row.
            (2..dice.roll(6)).for_each(|_| _ = agent.tick(&tree, &mut state));
            let mut edited = model.clone();
            edit_tree(&mut edited, &spare, &format!("-{round}"), &dice);
            let Ok(next) = Tree::new(edited.clone()) else { continue };

            let (before, running) = (pending_clean_ups(&tree, &state), agent.running.clone());
            agent.calls.clear();
            let lost = apply(&next.patch_from(&stored(&tree.blueprint())), &mut state, &mut agent);
            let ended: Vec<_> = before.difference(&pending_clean_ups(&next, &state)).cloned().collect();
            agent.calls.retain(|call| call.starts_with("do "));
            agent.calls.sort();
            prop_assert_eq!(&agent.calls, &ended);
            prop_assert!(running.len() - agent.running.len() <= lost.len());
            (model, tree) = (edited, next);

            // bonsai's runtime goes on from wherever a patch has left the agent.
            if let Ok(bonsai) = Bonsai::new(tree.clone()) {
                let (mut ours, mut theirs) = ((state.clone(), agent.clone()), (bonsai.restore(state.clone())?, agent.clone()));
                for _ in 0..2 {
                    prop_assert_eq!(theirs.1.tick(&bonsai, &mut theirs.0), ours.1.tick(&tree, &mut ours.0));
                }
            }
        }
        tree.halt(&mut state, &mut agent)?;
        prop_assert!(agent.running.is_empty());
    }

    #[test]
    fn a_branch_that_never_runs_can_come_and_go_and_a_patch_to_the_same_tree_is_exact(
        model in trees(), seed: u64,
    ) {
        let mut edited = model.clone();
        add_dead_branch(&mut edited, &Gambler::new(!seed));
        let [plain, other] = [Tree::new(model)?, Tree::new(edited)?];
        let [there, back, same] = [(&other, &plain), (&plain, &other), (&plain, &plain)].map(|(new, old)| new.patch_from(&old.blueprint()));
        prop_assert_eq!((same.edits(), same.risks()), (vec![], vec![]));
        let [mut left_alone, mut patched] = [(); 2].map(|()| (plain.spawn_seeded(seed), Gambler::new(seed)));
        for _ in 0..8 {
            let (state, agent) = &mut patched;
            agent.tick(&plain, state);
            prop_assert_eq!(apply(&there, state, agent), []);
            agent.tick(&other, state);
            prop_assert_eq!([apply(&back, state, agent), apply(&same, state, agent)], [[], []]);
            (0..2).for_each(|_| _ = left_alone.1.tick(&plain, &mut left_alone.0));
            prop_assert_eq!(&patched, &left_alone);
        }
    }

    #[test]
    fn through_any_edits_of_a_chart_each_action_ends_once_and_each_entry_has_one_exit(
        model in charts(), seed: u64,
    ) {
        let (mut model, [mut agent, dice]) = (announce_all(model), [seed, !seed].map(Gambler::new));
        let mut chart = model.clone().build()?;
        let mut state = chart.spawn();
        for round in 0..12 {
            (2..dice.roll(7)).for_each(|_| step(&chart, &mut state, &mut agent));
            let mut edited = model.clone();
            edit_chart(&mut edited, announced, &format!("new{round}"), &dice);
            let Ok(next) = edited.clone().build() else { continue };
            apply(&next.patch_from(&stored(&chart.blueprint())), &mut state, &mut agent);
            (model, chart) = (edited, next);
            crate::charts::assert_legal(&chart, &state);
        }
        chart.halt(&mut state, &mut agent)?;
        let mut inside = BTreeSet::new();
        for call in &agent.calls {
            prop_assert!(call.strip_prefix("do In-").is_none_or(|name| inside.insert(name)), "{call}");
            prop_assert!(call.strip_prefix("do Out-").is_none_or(|name| inside.remove(name)), "{call}");
        }
        prop_assert!(inside.is_empty() && agent.running.is_empty());
    }

    #[test]
    fn a_state_that_is_never_entered_can_come_and_go_and_a_patch_to_the_same_chart_is_exact(
        model in charts(), seed: u64,
    ) {
        let (plain, dice) = (model.build()?, Gambler::new(!seed));
        // The model that is read back says where each state starts.
        let mut edited = plain.model();
        let host = any_state(&mut edited, &dice);
        if host.kind == StateKind::Plain && !host.children.is_empty() {
            let busy = |name: &str| announced(name.into()).run(leaf(name)).go(ai_fsm::after(Default::default()).to("s0".into()));
            let regions = [busy("x").children([ai_fsm::deep_history("h".into()), busy("z")]), busy("y")];
            host.children.insert(dice.roll(host.children.len() + 1), ai_fsm::parallel("dead".into(), regions));
        }
        let other = edited.build()?;
        let [there, back, same] = [(&other, &plain), (&plain, &other), (&plain, &plain)].map(|(new, old)| new.patch_from(&old.blueprint()));
        prop_assert_eq!((same.edits(), same.risks()), (vec![], vec![]));
        let [mut left_alone, mut patched] = [(); 2].map(|()| (plain.spawn(), Gambler::new(seed)));
        for _ in 0..8 {
            let (state, agent) = &mut patched;
            step(&plain, state, agent);
            prop_assert_eq!(apply(&there, state, agent), []);
            step(&other, state, agent);
            prop_assert_eq!([apply(&back, state, agent), apply(&same, state, agent)], [[], []]);
            (0..2).for_each(|_| step(&plain, &mut left_alone.0, &mut left_alone.1));
            prop_assert_eq!(&patched.1, &left_alone.1);
            prop_assert_eq!(plain.hand_over(&patched.0)?.places().len(), plain.hand_over(&left_alone.0)?.places().len());
        }
    }
}
