//! Generated code does what the interpreter does.

use std::time::Duration;

use ai_bt::{data::*, *};
use generated::{archer, Archer, ArcherState, Deed, Fact, Sentry, UntypedArcher, REPLICAS};
use properties::{samples, Gambler, EVENTS};

const DT: Duration = Duration::from_millis(100);

#[test]
fn random_brains_of_every_kind_make_the_same_calls_and_reach_the_same_states() {
    let brains = samples();
    assert_eq!(brains.len(), REPLICAS.len());
    for (number, (brain, replica)) in brains.iter().zip(REPLICAS).enumerate() {
        for seed in 0..8 {
            let (mut state, mut replica, dice) = (brain.spawn(), replica(), Gambler::new(!seed));
            let [mut ours, mut theirs] = [seed; 2].map(Gambler::new);
            (ours.is_steady, theirs.is_steady) = (seed % 2 == 0, seed % 2 == 0);
            for step in 0..80 {
                let place = format!("sample {number}, seed {seed}, step {step}");
                let event = &Event::<()>::new(EVENTS[dice.roll(EVENTS.len())]);
                match dice.roll(40) {
                    0 => (replica.halt(&mut ours), brain.halt(&mut state, &mut theirs).unwrap()).1,
                    1 => replica.set_state(state.clone()),
                    2..5 => assert_eq!(
                        replica.post(event),
                        brain.post_event(&mut state, event, ()),
                        "{place}"
                    ),
                    5..9 => {
                        let expected = brain.send_event(&mut state, &mut theirs, event, ());
                        assert_eq!(replica.send(&mut ours, event), expected, "{place}");
                    }
                    _ => {
                        let [mut own, mut turn] = [ours.turn(), theirs.turn()];
                        let expected =
                            brain.tick_with(&mut state, &mut theirs, &mut turn, &mut ()).unwrap();
                        assert_eq!(
                            (replica.tick(&mut ours, &mut own), own),
                            (expected, turn),
                            "{place}"
                        );
                    }
                }
                assert_eq!((&ours, replica.state()), (&theirs, state.clone()), "{place}");
                [&mut ours, &mut theirs].into_iter().for_each(|own| own.calls.clear());
            }
        }
    }
}

#[test]
fn a_generated_chart_says_which_state_it_is_in() {
    let mut state = Sentry::new().spawn();
    Sentry::new().tick(&mut state, &mut Range { sees_foe: true, ..Range::default() }, DT).unwrap();
    let answers = ["Resting", "Stepping", "Steping"].map(|own| Sentry::new().is_in(&state, own));
    assert_eq!(answers, [Some(false), Some(true), None]);
}

#[derive(Default)]
struct Range {
    sees_foe: bool,
    log: Vec<String>,
}

impl Agent for Range {
    type Condition = Fact;
    type Action = Deed;

    fn check(&self, fact: &Fact) -> bool {
        *fact == Fact::SeesFoe && self.sees_foe
    }

    fn run(&mut self, deed: &Deed, turn: &mut Turn) -> Status {
        self.run_with(deed, turn, &mut Context::none())
    }

    fn run_with(&mut self, deed: &Deed, turn: &mut Turn, context: &mut Context<'_>) -> Status {
        match deed {
            Deed::Find { foe } => _ = context.set(foe, 7),
            Deed::Shoot { at } => self.log.push(format!("shoot at {:?}", context.input(at))),
            other => self.log.push(format!("{other:?} in node {}", context.node())),
        }
        turn.wait(DT * 3 / 2)
    }
}

fn play(brain: &impl Brain<Condition = Fact, Action = Deed>) -> (Vec<String>, u8) {
    let (mut state, mut range) = (brain.spawn(), Range::default());
    for tick in 0..8 {
        range.sees_foe = tick >= 3;
        brain.tick(&mut state, &mut range, DT).unwrap();
    }
    (range.log, brain.variable(&state, &Var::new("shots")).unwrap())
}

#[test]
fn a_games_own_leaves_keep_their_parameters_ports_and_nodes() {
    let expected = play(&archer());
    assert!(expected.0.contains(&"shoot at Some(7)".into()), "{expected:?}");
    assert_eq!([play(&Archer::new()), play(&UntypedArcher::new())], [expected.clone(), expected]);
}

#[test]
fn a_save_is_shared_with_the_interpreter_and_another_brains_is_refused() {
    let (tree, mut range) = (archer(), Range::default());
    let mut state = UntypedArcher::new().spawn();
    UntypedArcher::new().tick(&mut state, &mut range, DT).unwrap();

    let mut loaded: RunState =
        serde_json::from_str(&serde_json::to_string(&state).unwrap()).unwrap();
    tree.tick(&mut loaded, &mut range, DT).unwrap();
    let state: ArcherState =
        serde_json::from_str(&serde_json::to_string(&loaded).unwrap()).unwrap();
    assert_eq!(Archer::new().active(&state), tree.active(&loaded));
    assert_eq!(range.log.last().unwrap(), "Rest in node 11");

    let other = Tree::<Fact, Deed>::new(idle()).unwrap().spawn();
    assert!(ArcherState::try_from(other).is_err());
}

#[test]
fn an_observer_hears_what_it_would_of_the_interpreter() {
    fn notes(brain: &impl Brain<Condition = Fact, Action = Deed>) -> Vec<String> {
        let (mut state, mut notes) = (brain.spawn(), Vec::new());
        for _ in 0..2 {
            brain
                .tick_watched(&mut state, &mut Range::default(), DT, |own| {
                    notes.push(format!("{own:?}"))
                })
                .unwrap();
        }
        notes
    }
    assert_eq!(notes(&Archer::new()), notes(&archer()));
}

#[test]
fn the_code_grows_in_step_with_the_brain() {
    let tree = |size| {
        Tree::new(priority((0..size).map(|own| during(own, timeout(DT, repeat(2, act(own)))))))
            .unwrap()
    };
    let chart = |size: u32| {
        use ai_fsm::*;
        let region = |own: u32| {
            let [busy, idle] = [own * 3 + 1, own * 3 + 2];
            state(own * 3).children([
                state(busy).run(own).go(on_success().to(idle)),
                state(idle).go(when(own).to(busy)),
            ])
        };
        chart([parallel(u32::MAX, (0..size).map(region))]).build().unwrap()
    };
    let generator = Generator::new("Brain");
    let trees = [100u32, 400].map(|size| generator.generate(&tree(size)).unwrap().len());
    let charts = [100, 400].map(|size| generator.generate(&chart(size)).unwrap().len());
    for [small, large] in [trees, charts] {
        assert!(large * 10 < small * 43, "{small} and {large} bytes");
    }
}

#[test]
fn a_name_that_would_be_code_is_refused() {
    let tree = Tree::new(act::<u8, u8>(1)).unwrap();
    let refusal = |generator: Generator| generator.generate(&tree).unwrap_err().to_string();
    assert!(refusal(Generator::new("A; fn evil() {}")).contains("not a name for a type"));
    assert!(refusal(Generator::new("A").with_types("u8; fn evil() {}", "u8"))
        .contains("not a plain path"));

    let custom = Tree::new(properties::custom_nodes()[0].node([act::<u8, u8>(1)])).unwrap();
    assert!(Generator::new("A").generate(&custom).unwrap_err().to_string().contains("\"Juggle\""));
}
