//! A proof is never wrong: no script breaks a rule that holds, and each counterexample replays.

use std::{collections::BTreeSet, time::Duration};

use ai_bt::{
    Leaf, Source, Tree,
    verify::{Outcome, Step, Verifier},
};
use ai_tools::{Script, UntypedBrain};
use properties::{EVENTS, Gambler, charts, nests, seeded, trees};
use proptest::prelude::*;
use serde_json::{Value, json};

/// What a tick did, as `start A`, `resume A` and `halt A`, with what the events before it did.
type Tick = BTreeSet<String>;
/// Whether a run breaks a rule.
type Breaks<'a> = &'a dyn Fn(&[Tick]) -> bool;

fn play(brain: &UntypedBrain, script: &[Value]) -> Vec<Tick> {
    let times = |step: &Value| step["repeat"].as_u64().unwrap_or(1) as usize;
    let kinds = script.iter().flat_map(|step| vec![step["event"].is_null(); times(step)]);
    let script = Script::read(&Source::new("script", &json!(script).to_string())).unwrap();
    let (kinds, lines): (Vec<_>, Vec<_>) = (kinds.collect(), brain.trace(&script).collect());
    let start = vec![false; lines.len() - kinds.len()];
    let (mut ticks, mut tick) = (Vec::new(), Tick::new());
    for (line, is_tick) in lines.into_iter().zip(start.into_iter().chain(kinds)) {
        tick.extend(
            line.calls.into_iter().chain(line.halted.iter().map(|own| format!("halt {own}"))),
        );
        ticks.extend(is_tick.then(|| std::mem::take(&mut tick)));
    }
    ticks
}

fn written(brain: &UntypedBrain, steps: &[Step<Leaf, Leaf>], dt: Duration) -> Vec<Value> {
    serde_json::from_value(json!(Script::of_steps(steps, dt, &[brain]))).unwrap()
}

/// Inputs change seldom in some scripts, so that timers run out.
fn random_script(actions: &[String], dt: Duration, dice: &Gambler) -> Vec<Value> {
    let calm = [2, 5, 12][dice.roll(3)];
    let some = |all: &[String], odds| -> Vec<String> {
        all.iter().filter(|_| dice.roll(odds) == 0).cloned().collect()
    };
    let (conditions, mut holding) = (["C0", "C1", "C2", "C3"].map(String::from), Vec::new());
    let step = |_| {
        if dice.roll(4 * calm) == 0 {
            return json!({"event": EVENTS[dice.roll(EVENTS.len())]});
        } else if dice.roll(calm) == 0 {
            holding = some(&conditions, 2);
        }
        let (success, mut failure) = (some(actions, calm), some(actions, 2 * calm));
        failure.retain(|own| !success.contains(own));
        json!({"true": holding, "success": success, "failure": failure, "dt": dt.as_secs_f64()})
    };
    (0..30).map(step).collect()
}

fn assert_never_wrong(brain: &UntypedBrain, seed: u64) {
    let dice = Gambler::new(seed);
    let actions: Vec<_> = brain.names().into_iter().filter(|own| own.contains('A')).collect();
    if actions.is_empty() {
        return;
    }
    let dt = Duration::from_millis([100, 40][dice.roll(2)]);
    let verifier = Verifier::new().tick_length(dt).most_states(MOST_STATES);
    let runs: Vec<_> = (0..6).map(|_| play(brain, &random_script(&actions, dt, &dice))).collect();
    let [a, b] = [(); 2].map(|()| &actions[dice.roll(actions.len())]);
    let has = |tick: &Tick, verb, action| tick.contains(&format!("{verb} {action}"));
    let runs_b = |tick: &Tick| has(tick, "start", b) || has(tick, "resume", b);
    let bound = dice.roll(9);
    let is_late = |ticks: &[Tick]| has(&ticks[0], "start", a) && !ticks.iter().any(runs_b);

    let rules: [(String, Breaks<'_>); 3] = [
        (format!("never Halted('{a}')"), &|all| all.iter().any(|own| has(own, "halt", a))),
        (format!("never Started('{a}') && Ran('{b}')"), &|all| {
            all.iter().any(|own| has(own, "start", a) && runs_b(own))
        }),
        (format!("Started('{a}') leads to Ran('{b}') within {bound}"), &|all| {
            all.windows(bound + 1).any(is_late)
        }),
    ];
    let prove = |rule: &str| verifier.prove(&brain.any(), rule).ok();
    let mut is_in_time = false;
    for (rule, is_broken) in rules {
        let Some(answer) = prove(&rule) else { return };
        is_in_time = answer.holds();
        assert!(!answer.holds() || !runs.iter().any(|own| is_broken(own)), "{answer}");
        if answer.outcome == Outcome::Fails {
            let story = answer.story.as_ref().unwrap();
            assert!(is_broken(&play(brain, &written(brain, &story.steps, dt))), "{answer}");
        }
    }

    let answer = prove(&format!("Started('{a}') leads to Ran('{b}')")).unwrap();
    if let Some(story) = &answer.story {
        let round = &story.steps[story.loop_start.unwrap()..];
        let steps = [&story.steps[..], round, round, round].concat();
        let [once, all] = [&story.steps, &steps].map(|own| play(brain, &written(brain, own, dt)));
        assert!(!is_in_time && (0..once.len()).any(|at| is_late(&all[at..])), "{answer}");
    }

    let answer = prove(&format!("always possibly Ran('{b}')")).unwrap();
    if let Some(story) = &answer.story {
        let before = written(brain, &story.steps, dt);
        let script = [before.clone(), random_script(&actions, dt, &dice)].concat();
        let (before, all) = (play(brain, &before), play(brain, &script));
        assert!(!all[before.len()..].iter().any(runs_b), "{answer}");
    }
}

const MOST_STATES: usize = 100;

proptest! {
    #![proptest_config(seeded(120))]

    #[test]
    fn of_a_tree(model in trees(), seed: u64) {
        assert_never_wrong(&UntypedBrain::Tree(Tree::new(model).unwrap()), seed);
    }

    #[test]
    fn of_a_chart(model in charts(), seed: u64) {
        assert_never_wrong(&UntypedBrain::Chart(model.build().unwrap()), seed);
    }
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn of_nested_brains(nest in nests(), seed: u64) {
        let brain = nest.build();
        let tree = Tree::try_from(brain.clone()).map(UntypedBrain::Tree).ok();
        assert_never_wrong(&tree.unwrap_or_else(|| UntypedBrain::Chart(brain.try_into().unwrap())), seed);
    }
}

#[test]
fn a_damaged_rule_gets_an_answer_or_an_error() {
    use ai_bt::{act, during, otherwise, priority};
    let tree = Tree::new(priority([during("Near", act("Bite")), otherwise(act("Roam"))])).unwrap();
    let rules =
        ["never Near && !Started('Bite')", "Near leads to (Ran('Bite') || Near == 2) within 3"];
    let pieces =
        ["'", "(", ")", "!", "é", " ", "9", "leads to", "within", ":=", "$", "\0", "always", "."];
    let (dice, mut answered) = (Gambler::new(1), 0);
    for _ in 0..3_000 {
        let mut signs: Vec<_> = rules[dice.roll(2)].chars().map(String::from).collect();
        for _ in 0..=dice.roll(3) {
            let at = dice.roll(signs.len());
            signs[at] = ["", pieces[dice.roll(pieces.len())]][dice.roll(2)].into();
        }
        let rule = signs.concat();
        let assumed = Verifier::new().assuming(rule.trim_start_matches("never"));
        let outcomes = [Verifier::new().prove(&tree, &rule), assumed.prove(&tree, "possibly Near")];
        assert!(
            outcomes
                .iter()
                .all(|own| own.as_ref().err().is_none_or(|why| !why.message().is_empty()))
        );
        answered += outcomes.iter().flatten().count();
    }
    assert!((20..3_000).contains(&answered), "{answered}");
}
