//! Going on in an edited chart.

use ai_fsm::*;

use crate::{Puppet, Stage, ms};

fn reloaded(old: &Stage, states: impl IntoIterator<Item = crate::State>) -> Stage {
    let chart = Chart::new(states).unwrap();
    let state = chart.take_over(&old.chart.hand_over(&old.state).unwrap(), &mut Puppet(""));
    Stage { chart, state, causes: Vec::new() }
}

#[test]
fn a_running_action_goes_on_in_whichever_state_has_it_and_no_entry_action_runs() {
    let mut old = Stage::new([state("A").run("walk")]);
    old.plays(&[("", "start walk"), ("", "resume walk")]);
    let walking = state("Walking").on_enter("wave").run("walk").go(after(ms(300)).to("Idle"));
    reloaded(&old, [state("Idle"), walking])
        .plays(&[("", "resume walk, halt walk, <Walking, >Idle")]);
}

#[test]
fn a_state_with_no_action_is_found_by_name_with_its_timer() {
    let mut old = Stage::new([state("Wait").go(after(ms(900)).to("Wait"))]);
    old.step("");
    reloaded(&old, [state("Go"), state("Wait").go(after(ms(200)).to("Go"))])
        .plays(&[("", "<Wait, >Go")]);
}

#[test]
fn with_no_match_the_chart_starts_afresh() {
    let mut old = Stage::new([state("A").run("walk")]);
    old.step("");
    reloaded(&old, [state("B").run("fly")]).plays(&[("", ">B, start fly")]);
}

#[test]
fn a_stack_two_deep_is_built_again() {
    let states = |extra| {
        [
            state(extra),
            state("A").run("a").go(on("up").push("B")),
            state("B").run("b").go(on("up").push("C")).go(on("down").pop()),
            state("C").run("c").go(on("down").pop()),
        ]
    };
    let mut old = Stage::of(Chart::builder(states("X")).initial("A").build().unwrap());
    old.skip(&["!up", "!up", ""]);
    reloaded(&old, states("Y")).plays(&[
        ("", "resume c"),
        ("!down", "halt c, <C, >B"),
        ("!down", "<B, >A"),
    ]);
}

#[test]
fn an_action_behind_a_shut_gate_is_not_handed_over() {
    let legs = state("Legs")
        .children([state("Walk").go(on("up").to("Climb")), state("Climb").run("climb")]);
    let mut stage = Stage::new([parallel("P", [legs, state("Gun").only_in("Walk").run("fire")])]);
    stage.skip(&["", "!up", ""]);
    let handover = stage.chart.hand_over(&stage.state).unwrap();
    assert_eq!(
        handover.places().iter().filter_map(|place| place.action).collect::<Vec<_>>(),
        ["climb"]
    );
}

/// Notes what it is told to do.
struct Clerk(Vec<String>);

impl Agent for Clerk {
    type Condition = &'static str;
    type Action = &'static str;

    fn check(&self, _: &&str) -> bool {
        false
    }

    fn run(&mut self, action: &&str, _: &mut Turn) -> Status {
        self.0.push(format!("run {action}"));
        Status::Success
    }

    fn halt(&mut self, action: &&str) {
        self.0.push(format!("halt {action}"));
    }
}

#[test]
fn a_chart_that_starts_afresh_performs_the_exit_actions_of_the_old_one() {
    let walking = state("Walking").run("walk").on_exit("stop");
    let mut old = Stage::new([state("Out").on_exit("release").children([walking])]);
    old.step("");
    let (new, mut clerk) = (Stage::new([state("B").run("fly")]), Clerk(Vec::new()));
    new.chart.take_over(&old.chart.hand_over(&old.state).unwrap(), &mut clerk);
    assert_eq!(clerk.0, ["halt walk", "run stop", "run release"]);
}

#[test]
fn waiting_events_arrive_once_and_on_time_in_an_edited_chart() {
    let states = |extra| {
        let asleep = state("Asleep").send_on_enter("snore", ms(200)).go(on("wake").to(extra));
        let awake = state("Awake").go(on("bed").to("Asleep").send("wake", ms(500)));
        [awake, asleep.go(on("snore").perform("snore")), state(extra)]
    };
    let mut old = Stage::new(states("Up"));
    old.skip(&["!bed", ""]);
    reloaded(&old, states("Out")).plays(&[
        ("", "do snore"),
        ("", ""),
        ("", ""),
        ("", "<Asleep, >Out"),
    ]);
}

#[test]
fn a_nested_chart_keeps_an_event_posted_before_its_turn_and_leaves_its_final_state() {
    let states = [state("A").go(on("go").to("End")), final_state("End").on_exit("tidy")];
    let (mut mind, mut clerk) = (Mind::new(crate::Chart::new(states).unwrap()), Clerk(Vec::new()));
    for round in 1..3 {
        mind.with(|chart, state| chart.post(state, &"go")).unwrap();
        let agent: &mut dyn Agent<Condition = _, Action = _> = &mut clerk;
        assert_eq!(mind.run(&mut Box::new(agent), &mut Turn::first(ms(100))), Status::Success);
        assert_eq!(clerk.0, vec!["run tidy"; round]);
    }
}
