//! Events that carry something, in both forms.

use ai_bt::{act, on_event_if, otherwise, priority, script, sequence, wait_for_event_if};
use ai_core::{Note, PostError, data::Operand, limits, text::Leaf, verify::verify};
use ai_fsm::{after, on_event, on_finish, on_success, state};

use crate::*;

/// Each loses health to every hit, and reels at a heavy one.
fn fighters() -> [Any; 2] {
    let (hurt, is_heavy) = (|| HEALTH.subtract(HIT.payload()), || HIT.payload().at_least(20));
    let count =
        ai_bt::forever(priority([ai_bt::on_event(HIT, script(hurt())), otherwise(ai_bt::idle())]));
    let fight = priority([on_event_if(HIT, is_heavy(), act("reel")), otherwise(act("fight"))]);
    let modes = state("Modes").children([
        state("Fight").run("fight").go(on_event(HIT).when(is_heavy()).to("Reel")),
        state("Reel").run("reel").go(on_finish().to("Fight").next_tick()),
    ]);
    let both = [state("Count").go(on_event(HIT).script(hurt())), modes];
    [
        tree(ai_bt::parallel([count, fight]).starting(HEALTH, 100)),
        chart([ai_fsm::parallel("Alive", both).starting(HEALTH, 100)]),
    ]
}

#[test]
fn each_of_two_hits_in_one_frame_keeps_its_own_amount_through_a_save() {
    for brain in fighters() {
        let mut stage = Stage::new(brain);
        stage.tick("", "start fight").hit(5).hit(7).tick("", "resume fight");
        assert_eq!(stage.health(), 88);
        stage.hit(50).hit(1).tick("", "halt fight, start reel");
        assert_eq!(stage.health(), 37);
    }
}

#[test]
fn a_sent_event_halts_at_once_and_starts_nothing() {
    for brain in fighters() {
        let (mut stage, mut puppet) = (Stage::new(brain), Puppet("", Vec::new()));
        stage.tick("", "start fight");
        stage.brain.send_event(&mut stage.state, &mut puppet, &HIT, 30).unwrap();
        assert_eq!((puppet.1, stage.health()), (vec!["halt fight".into()], 70));
        stage.tick("", "start reel");
    }
}

#[test]
fn a_flood_is_refused_at_the_limit_and_all_before_that_is_handled() {
    for brain in fighters() {
        let mut stage = Stage::new(brain);
        let mut post = || stage.brain.post_event(&mut stage.state, &HIT, 1);
        assert_eq!((0..).take_while(|_| post().is_ok()).count(), limits::EVENTS);
        assert_eq!(post(), Err(PostError::QueueFull));
        stage.tick("", "start fight");
        assert_eq!(stage.health(), 100 - limits::EVENTS as i32);
    }
}

#[test]
fn a_payload_beyond_the_limit_on_values_is_refused() {
    let (brain, huge) = (&fighters()[1], "x".repeat(limits::VALUE_BYTES + 1));
    let posted = brain.post_event(&mut brain.spawn(), &Event::new("hit"), huge);
    assert_eq!(posted, Err(PostError::TooLarge));
}

#[test]
fn a_leaf_waits_for_the_first_event_that_its_guard_accepts() {
    let heavy = wait_for_event_if(HIT, HIT.payload().at_least(20));
    let mut stage = Stage::new(tree(sequence([act("taunt"), heavy, act("rage")])));
    stage.hit(99).tick("+taunt", "start taunt").tick("", "").hit(5).tick("", "");
    stage.hit(20).hit(5).tick("", "start rage");
}

#[test]
fn a_loop_that_waits_for_an_event_hears_each_of_several_in_one_frame() {
    let count = sequence([ai_bt::wait_for_event(HIT), script(HEALTH.subtract(HIT.payload()))]);
    let mut stage = Stage::new(tree(ai_bt::forever(count).starting(HEALTH, 0)));
    assert_eq!(stage.hit(1).hit(10).hit(100).tick("", "").health(), -111);
}

#[test]
fn a_mistake_in_a_script_that_is_written_in_rust_is_an_error_in_both_forms() {
    let wrong = || HEALTH.subtract(HIT.payload().member("amuont"));
    let counts = sequence([ai_bt::wait_for_event(HIT), script(wrong())]).starting(HEALTH, 100);
    let counting = state("A").go(on_event(HIT).script(wrong())).starting(HEALTH, 100);
    for brain in [tree(counts), chart([counting])] {
        let (mut stage, mut errors) = (Stage::new(brain), 0);
        let watch = |note: Note<'_, _, _>| errors += u8::from(matches!(note, Note::Error { .. }));
        let Stage { brain, state } = stage.hit(5);
        brain.tick_watched(state, &mut Puppet("", Vec::new()), TICK, watch).unwrap();
        assert!(brain.set_variable(state, &Var::new("health"), String::from("much")).is_err());
        assert_eq!((errors, stage.health()), (1, 100));
    }
}

#[test]
fn two_events_cannot_share_the_variable_of_a_payload() {
    let [dotted, plain] = ["door.open", "door_open"].map(Event::<u32>::new);
    let is_wide = dotted.payload().at_least(1);
    let listens: State = state("A").go(on_event(dotted).when(is_wide)).go(on_event(plain));
    let error = ai_fsm::chart([listens]).build().unwrap_err().to_string();
    assert!(error.contains("`$door_open` would be the payload of both"), "{error}");
}

#[test]
fn a_chart_with_payloads_is_exported_with_its_strictness_and_its_delays() {
    let export = |health: Var<i32>| {
        let echo =
            on_event(HIT).script(health.clone().set(HIT.payload())).send_event(HIT, 1, 5 * TICK);
        let states = [state("A").go(echo).starting(health, 100)];
        ai_fsm::chart::<Leaf, Leaf, _>(states).build().unwrap().to_scxml()
    };
    let text = export(HEALTH).unwrap();
    assert!(text.contains(r#"game:strict="true""#) && text.contains("0.5s"), "{text}");
    let error = export(Var::new("max hp")).unwrap_err().to_string();
    assert!(error.contains("`max hp` cannot name a variable"), "{error}");
}

#[test]
fn deferred_events_are_handled_in_order_when_the_state_is_left() {
    let last_digit = HEALTH.set(HEALTH.get() * 10 + HIT.payload().get());
    let mut stage = Stage::new(chart([
        state("Busy").run("cast").defer(HIT).go(on_success().to("Open")).starting(HEALTH, 0),
        state("Open").run("guard").go(on_event(HIT).script(last_digit)),
    ]));
    stage.hit(1).tick("", "start cast").hit(2).hit(3).tick("", "resume cast");
    assert_eq!(stage.health(), 0);
    stage.tick("+cast", "resume cast, start guard");
    assert_eq!(stage.health(), 123);
}

#[test]
fn a_delayed_send_carries_the_value_that_it_was_sent_with() {
    let poison = after(TICK).send_event(HIT, HEALTH.get() / 10, 2 * TICK).script(HEALTH.set(50));
    let mut stage = Stage::new(chart([
        state("Well").go(poison.to("Ill")).starting(HEALTH, 100),
        state("Ill").go(on_event(HIT).script(HEALTH.subtract(HIT.payload()))),
    ]));
    stage.tick("", "").tick("", "");
    assert_eq!(stage.health(), 50);
    stage.tick("", "").tick("", "");
    assert_eq!(stage.health(), 40);
}

#[test]
fn waiting_events_and_variables_are_handed_from_one_form_to_the_other() {
    let [tree, chart] = fighters();
    for (old, new) in [(&tree, &chart), (&chart, &tree)] {
        let (mut stage, mut puppet) = (Stage::new(old.clone()), Puppet("", Vec::new()));
        stage.hit(5).tick("", "start fight").hit(7);
        let stored = serde_json::to_string(&old.hand_over(&stage.state).unwrap()).unwrap();
        let handover = serde_json::from_str(stored.leak()).unwrap();
        let mut stage = Stage { state: new.take_over(&handover, &mut puppet), brain: new.clone() };
        assert_eq!(stage.tick("", "resume fight").health(), 88);
    }
}

#[test]
fn a_tree_and_a_chart_that_live_by_events_are_proved_equal() {
    const NOISE: Event = Event::new("noise");
    let listens =
        |event| tree(priority([ai_bt::on_event(event, act("search")), otherwise(act("patrol"))]));
    let back = || on_finish().to("Patrol").next_tick();
    let chart = chart([
        state("Patrol").run("patrol").go(on_event(NOISE).to("Search")),
        state("Search").run("search").go(back()),
    ]);
    let verdict = verify(&listens(NOISE), &chart).unwrap();
    assert!(verdict.is_equal(), "{verdict}");
    assert!(!verify(&listens(Event::new("smell")), &chart).unwrap().is_equal());
}

#[test]
fn a_proof_tries_the_payloads_that_a_brain_reads() {
    for brain in fighters() {
        let reels = |most: u32| {
            let verifier = ai_bt::verify::Verifier::new().assuming(format!("0 <= $hit <= {most}"));
            verifier.prove(&brain, "never Started('reel')").unwrap().outcome
        };
        assert_eq!(
            [19, 20].map(reels),
            [ai_bt::verify::Outcome::Holds, ai_bt::verify::Outcome::Fails]
        );
    }
}
