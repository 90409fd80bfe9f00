//! Events, hierarchy and history.

use ai_fsm::*;

use crate::{Stage, ms};

#[test]
fn an_event_raised_during_exit_a_transition_or_entry_waits_until_that_step_is_complete() {
    let listener = ["out", "across", "in"]
        .into_iter()
        .fold(state("B2"), |state, event| state.go(on(event).perform(event)));
    Stage::new([
        state("A")
            .raise_on_exit("out")
            .go(on("go").to("B").raise("across"))
            .go(on("out").to("Wrong")),
        state("B").raise_on_enter("in").children([listener.on_enter("arrive")]),
        state("Wrong"),
    ])
    .plays(&[("!go", "<A, >B, >B2, do arrive, do out, do across, do in")]);
}

#[test]
fn a_childs_self_transition_leaves_its_parent_alone_and_a_parents_exits_both() {
    let children =
        [state("First").go(on("next").to("Second")), state("Second").go(on("again").to("Second"))];
    Stage::new([state("P").go(on("reset").to("P")).children(children)]).plays(&[
        ("!next", "<First, >Second"),
        ("!again", "<Second, >Second"),
        ("!reset", "<Second, <P, >P, >First"),
    ]);
}

#[test]
fn an_event_that_a_child_ignores_goes_to_its_parent() {
    let child = state("C").go(on("x").when("Never").to("C")).go(on("y").perform("child"));
    let parent =
        state("P").go(on("x").perform("parent")).go(on("y").perform("parent")).children([child]);
    Stage::new([parent]).plays(&[("!x", "do parent"), ("!y", "do child"), ("!z", "")]);
}

#[test]
fn an_internal_transition_does_not_leave_its_source() {
    let parent = state("P")
        .go(on("in").to("B").internal())
        .go(on("out").to("B"))
        .children([state("A"), state("B")]);
    Stage::new([parent]).plays(&[("!in", "<A, >B"), ("!out", "<B, <P, >P, >B")]);
}

#[test]
fn a_name_matches_the_longer_ones_that_begin_with_it() {
    Stage::new([state("A")
        .go(on("door.open").perform("open"))
        .go(on("door").perform("door"))
        .go(on("*").perform("other"))])
    .plays(&[("!door.open.wide", "do open"), ("!door.shut", "do door"), ("!doorbell", "do other")]);
}

fn with_history(history: crate::State) -> Stage {
    let inner = state("B").children([state("B1").go(on("next").to("B2")), state("B2")]);
    let parent = state("P").go(on("out").to("Q")).children([
        history,
        state("A").go(on("next").to("B")),
        inner,
    ]);
    Stage::new([state("Q").go(on("back").to("H")), parent])
}

#[test]
fn a_shallow_history_remembers_one_level_and_a_deep_one_all() {
    for (history, back) in
        [(history("H"), "<Q, >P, >B, >B1"), (deep_history("H"), "<Q, >P, >B, >B2")]
    {
        let mut stage = with_history(history);
        stage.plays(&[("!back", "<Q, >P, >A"), ("!next", "<A, >B, >B1"), ("!next", "<B1, >B2")]);
        stage.plays(&[("!out", "<B2, <B, <P, >Q"), ("!back", back)]);
    }
    with_history(history("H").initial("B2")).plays(&[("!back", "<Q, >P, >B, >B2")]);
}

#[test]
fn posted_events_are_handled_in_order_at_the_next_tick_and_a_full_queue_says_so() {
    let states = [
        state("A").run("a").go(on("x").to("B")),
        state("B").go(on("y").to("C")),
        state("C").run("c"),
    ];
    let mut stage = Stage::of(Chart::builder(states).queue_size(2).build().unwrap());
    let posted = ["x", "unheard", "y", "x"].map(|event| stage.chart.post(&mut stage.state, &event));
    assert_eq!(posted, [Ok(()), Ok(()), Ok(()), Err(PostError::QueueFull)]);
    stage.plays(&[("", "<A, >B, <B, >C, start c")]);
}

#[test]
fn a_delayed_send_arrives_on_time_wherever_the_chart_then_is() {
    let first =
        state("A").send_on_enter("ring", ms(300)).go(on("go").to("B").send("knock", ms(100)));
    Stage::new([first, state("B").go(on("ring").perform("ring")).go(on("knock").perform("knock"))])
        .plays(&[("", ""), ("!go", "<A, >B"), ("", "do knock"), ("", "do ring"), ("", "")]);
}

#[test]
fn an_endless_chain_of_raised_events_stops_at_the_limit_and_the_chart_goes_on() {
    let mut stage =
        Stage::new([state("A").go(on("echo").raise("echo")).go(on("go").to("B")), state("B")]);
    stage.plays(&[("!echo", "TooManySteps")]);
    assert_eq!(stage.causes.len(), 1000);
    stage.plays(&[("!go", "<A, >B")]);
}

#[test]
fn timers_history_the_stack_and_queued_events_all_survive_save_and_restore() {
    let chart = || {
        let work = [history("H"), state("A").go(on("next").to("B")), state("B")];
        Chart::new([
            state("Work").go(on("rest").to("Nap")).children(work),
            state("Nap")
                .send_on_enter("alarm", ms(300))
                .go(after(ms(300)).to("H"))
                .go(on("call").push("Phone")),
            state("Phone").go(on("bye").pop()),
        ])
    };
    let mut stage = Stage::of(chart().unwrap());
    stage.skip(&["!next", "!rest", "", "!call"]);
    stage.chart.post(&mut stage.state, &"bye").unwrap();

    let saved = serde_json::to_string(&stage.state).unwrap();
    // Players keep saves, so neither the layout nor the fingerprint may change.
    assert_eq!(
        saved,
        r#"{"format":1,"words":[4225675828,7,0,0,5,1,6,100000001,0,6,0,0,4,200000000,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0],"checksum":4268252506}"#
    );
    let mut loaded =
        Stage { state: serde_json::from_str(&saved).unwrap(), ..Stage::of(chart().unwrap()) };
    loaded.plays(&[("", "<Phone, >Nap"), ("", "<Nap, >Work, >B")]);
    (0..2).for_each(|_| _ = stage.step(""));
    assert_eq!(loaded.state, stage.state);

    let other = Stage::new([state("Work")]);
    assert!(other.chart.tick(&mut loaded.state, &mut crate::Puppet(""), ms(1)).is_err());
    assert_eq!(other.chart.post(&mut loaded.state, &"bye"), Err(PostError::WrongState));
}

#[test]
fn an_event_sent_after_work_has_begun_waits_for_the_end_of_the_tick_even_unobserved() {
    let mut stage = Stage::new([
        state("A").run("a").go(on_success().to("B")),
        state("B").go(always().send("next", ms(0)).to("C")),
        state("C").go(on("next").to("D")),
        state("D").run("d"),
    ]);
    stage.skip(&[""]);
    stage.chart.tick(&mut stage.state, &mut crate::Puppet("+a"), ms(100)).unwrap();
    stage.plays(&[("", "start d")]);
}
