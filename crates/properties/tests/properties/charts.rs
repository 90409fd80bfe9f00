use std::collections::BTreeSet;

use ai_fsm::{model::Model, *};
use properties::{EVENTS, Gambler, charts, flat_charts, seeded};
use proptest::prelude::*;

/// Plays `steps` ticks and events, and checks every note and configuration on the way.
fn play(chart: &Chart<Leaf, Leaf>, state: &mut RunState, agent: &mut Gambler, steps: usize) {
    let (outline, model) = (chart.outline(), chart.model());
    let actions: Vec<_> = model.states().map(|state| state.action.as_ref()).collect();
    let part =
        |name: &Name| outline.parts.iter().position(|part| part.label == name.as_str()).unwrap();
    let active = |state: &RunState| chart.states(state).unwrap().map(part).collect::<BTreeSet<_>>();
    let mut entered = active(state);
    for _ in 0..steps {
        let mut observer = |note: Note<'_, _, _>| match note {
            Note::Entered { part } => {
                let parent = outline.parts[part].parent.unwrap();
                assert!(
                    (parent == 0 || entered.contains(&parent)) && entered.insert(part),
                    "enter {part}"
                );
            }
            Note::Exited { part } => {
                assert!(entered.remove(&part), "exit {part}");
                assert!(entered.iter().all(|&other| outline.parts[other].parent != Some(part)));
            }
            Note::Ran { part, .. } => {
                assert!(entered.contains(&part), "a state that was left has worked")
            }
            _ => {}
        };
        let event = Name::from(EVENTS[agent.roll(4)]);
        match agent.roll(5) {
            0 | 1 => chart.send_with(state, agent, &event, &mut observer).unwrap(),
            roll => {
                _ = (roll == 2).then(|| chart.post(state, &event));
                let mut turn = agent.turn();
                chart.tick_with(state, agent, &mut turn, &mut observer).unwrap();
            }
        }
        assert_eq!(active(state), entered);
        assert_legal(chart, state);
        let is_active = |action: &Leaf| entered.iter().any(|&part| actions[part] == Some(action));
        assert!(agent.running.iter().all(is_active), "an action runs outside its state");
    }
}

/// One child of each active compound state is active, and every region of each parallel one.
pub fn assert_legal(chart: &Chart<Leaf, Leaf>, state: &RunState) {
    let (outline, names) =
        (chart.outline(), BTreeSet::from_iter(chart.states(state).unwrap().map(Name::as_str)));
    let is_active = |&part: &usize| names.contains(outline.parts[part].label.as_str());
    let active: BTreeSet<_> = (1..outline.parts.len()).filter(is_active).collect();
    for &state in active.iter().chain(active.first().map(|_| &0)) {
        let is_child = |&part: &usize| {
            outline.parts[part].parent == Some(state) && outline.parts[part].shape != Shape::History
        };
        let children: Vec<_> = (0..outline.parts.len()).filter(is_child).collect();
        let wanted = match outline.parts[state].shape {
            Shape::History => panic!("a history is active"),
            Shape::Parallel => children.len(),
            _ => children.len().min(1),
        };
        assert_eq!(
            children.iter().filter(|child| active.contains(child)).count(),
            wanted,
            "in part {state}"
        );
    }
}

#[test]
fn the_generator_makes_every_kind_of_state_transition_and_effect() {
    let files = charts().prop_map(|model| model.build().unwrap().to_scxml().unwrap());
    let words = r#"<parallel <final game:result "shallow" "deep" game:only-in <onentry <onexit <raise <send
        <log <game:perform <game:transition done.state done.action" done.action.success done.action.failure
        game:after In( "push" "pop" "internal" game:any game:reenter game:next-tick"#;
    crate::assert_all_occur(files, words);
}

proptest! {
    #![proptest_config(seeded(500))]

    #[test]
    fn the_configuration_is_always_legal_and_every_entry_has_one_exit(model in charts(), seed: u64) {
        let (chart, mut agent) = (model.build()?, Gambler::new(seed));
        let mut state = chart.spawn();
        play(&chart, &mut state, &mut agent, 30);
        prop_assert!(chart.states(&state)?.count() > 0);
        chart.halt(&mut state, &mut agent)?;
        prop_assert!(agent.running.is_empty() && state == chart.spawn());
    }

    #[test]
    fn a_chart_does_the_same_whether_or_not_it_is_observed(
        nested in charts(), flat in proptest::collection::vec(flat_charts(), 6), seed: u64,
    ) {
        for model in flat.into_iter().chain([nested]) {
            crate::assert_same_observed_or_not(&model.build()?, seed);
        }
    }

    /// A state is marked with every state, transition and setting of its chart.
    #[test]
    fn a_chart_is_the_same_after_its_model_or_its_file_is_read_back(model in charts()) {
        let chart = model.build()?;
        let stored: Model<Leaf, Leaf> = serde_json::from_str(&serde_json::to_string(&chart.model())?)?;
        let rebuilt = stored.build()?;
        prop_assert_eq!((rebuilt.spawn(), rebuilt.model()), (chart.spawn(), chart.model()));
        let read = Chart::<Leaf, Leaf>::read(&Source::new("c.scxml", &chart.to_scxml()?))?;
        prop_assert_eq!((read.spawn(), read.outline()), (chart.spawn(), chart.outline()));
    }

    #[test]
    fn a_handover_between_any_two_charts_leaves_a_legal_configuration_and_no_stray_action(
        mut model in charts(), other in charts(), steps in 1..10usize, seed: u64,
    ) {
        let (old, mut agent) = (model.clone().build()?, Gambler::new(seed));
        let mut run_state = old.spawn();
        play(&old, &mut run_state, &mut agent, steps);
        let (handover, running) = (old.hand_over(&run_state)?, agent.running.clone());

        model.root.children.push(state("new".into()));
        let edited = model.build()?;
        let mut run_state = edited.take_over(&handover, &mut agent);
        prop_assert_eq!(&agent.running, &running);
        play(&edited, &mut run_state, &mut agent, 4);

        let other = other.build()?;
        let mut run_state = other.take_over(&edited.hand_over(&run_state)?, &mut agent);
        play(&other, &mut run_state, &mut agent, 4);
    }
}
