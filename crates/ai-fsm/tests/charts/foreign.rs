//! SCXML as other tools and people write it.

use ai_fsm::*;

use crate::{file, ms};

struct Idle;

impl Agent for Idle {
    type Condition = String;
    type Action = String;

    fn check(&self, _: &String) -> bool {
        false
    }

    fn run(&mut self, _: &String, _: &mut Turn) -> Status {
        Status::Running
    }
}

/// The active states after each step, which is an event or a number of milliseconds.
fn play(body: &str, steps: &[&str]) -> Vec<String> {
    let chart = Chart::<String, String>::read(&file(body)).unwrap();
    let mut state = chart.spawn();
    let step = |step: &&str| {
        match step.parse() {
            Ok(time) => _ = chart.tick(&mut state, &mut Idle, ms(time)).unwrap(),
            Err(_) => chart.send(&mut state, &mut Idle, &(*step).into()).unwrap(),
        }
        chart.states(&state).unwrap().map(Name::as_str).collect::<Vec<_>>().join(" ")
    };
    steps.iter().map(step).collect()
}

fn warnings(source: &Source) -> String {
    let file = ChartFile::parse(source).unwrap();
    assert_eq!(file.errors(), []);
    file.warnings().iter().map(Problem::message).collect::<Vec<_>>().join("; ")
}

#[test]
fn a_transition_of_the_chart_itself_is_one_from_any_state() {
    let body = r#"<game:transition event="bonk" target="Dazed"/><state id="Walk"/>
        <state id="Dazed"><transition game:after="200ms" target="Walk"/></state>"#;
    assert_eq!(play(body, &["bonk", "100", "bonk", "100"]), ["Dazed", "Dazed", "Dazed", "Walk"]);
}

#[test]
fn a_delay_can_be_in_minutes_hours_and_days() {
    for (delay, time) in [("1.5m", 90_000), ("2h", 7_200_000), ("0.5d", 43_200_000)] {
        let body = format!(
            r#"<state id="A"><transition game:after="{delay}" target="B"/></state><state id="B"/>"#
        );
        assert_eq!(play(&body, &[&(time - 1).to_string(), "1"]), ["A", "B"]);
    }
}

#[test]
fn an_id_that_is_made_up_stays_clear_of_the_files_own() {
    assert_eq!(
        play(r#"<state><transition target="_state1"/></state><state id="_state1"/>"#, &["0"]),
        ["_state1"]
    );
}

#[test]
fn a_game_can_have_its_own_event_called_done_timer() {
    let body =
        r#"<state id="A"><transition event="done.timer" target="B"/></state><final id="B"/>"#;
    assert_eq!(play(body, &["900", "done.timer"]), ["A", "B"]);
    assert!(warnings(&file(body)).contains("without `game:after`"));
}

#[test]
fn a_history_can_lead_at_first_to_another_but_not_round_in_a_ring() {
    let body = |last| {
        format!(
            r#"<state id="P" initial="Deep"><history id="Deep" type="deep"><transition target="Flat"/></history>
            <history id="Flat"><transition target="{last}"/></history><state id="A"/><state id="B"/></state>"#
        )
    };
    assert_eq!(play(&body("B"), &["0"]), ["P B"]);
    assert!(
        ChartFile::parse(&file(&body("Deep"))).unwrap_err().message().contains("only to histories")
    );
}

#[test]
fn in_with_an_unknown_variable_is_warned_of_and_another_tools_game_prefix_is_passed_over() {
    let body = |state| {
        format!(r#"<datamodel/><state id="A"><transition cond="In({state})" target="A"/></state>"#)
    };
    assert!(warnings(&file(&body("goal"))).contains("`goal` is not declared"));
    assert!(
        ChartFile::parse(&file(&body("'goal'"))).unwrap_err().message().contains("no state `goal`")
    );

    let text = file(r#"<final id="A" game:colour="red"/>"#)
        .text()
        .replace("urn:sisters:game", "http://example.org/editor");
    let source = Source::new("c.scxml", &text);
    assert!(
        warnings(&source).contains("another namespace")
            && Chart::<Leaf, Leaf>::read(&source).is_ok()
    );
}

#[test]
fn a_timed_push_without_a_guard_is_warned_of() {
    let body = |guard| {
        file(&format!(
            r#"<state id="A"><transition game:after="300ms" {guard} game:stack="push" target="B"/></state>
            <state id="B"><transition event="back" game:stack="pop"/></state>"#
        ))
    };
    assert!(warnings(&body("")).contains("again after every pop"));
    assert_eq!(warnings(&body(r#"cond="Bored""#)), "");
}

#[test]
fn a_game_can_have_its_names_for_states_and_events_checked() {
    let body = r#"<state id="Walk"><transition event="hit" target="Stagger"/></state><state id="Stagger"/>"#;
    let chart = Chart::<Leaf, Leaf>::read(&file(body)).unwrap();
    assert_eq!(
        (chart.event_named("hit.hard"), chart.state_named("Walk")),
        (Ok("hit.hard".into()), Ok("Walk".into()))
    );
    let errors = [chart.event_named("hti"), chart.state_named("Stager")]
        .map(|own| own.unwrap_err().to_string());
    assert_eq!(
        errors,
        [
            "the chart listens for no event `hti`; did you mean `hit`?",
            "the chart has no state `Stager`; did you mean `Stagger`?"
        ]
    );
}

#[test]
fn a_proof_sends_events_that_only_begin_like_the_charts_own() {
    let read = |event| {
        let body = format!(
            r#"<state id="A"><transition event="{event}" target="B"/></state><state id="B" game:run="b"/>"#
        );
        Chart::<Leaf, Leaf>::read(&file(&body)).unwrap()
    };
    assert!(!verify::verify(&read("done.statement"), &read("done.state.A")).unwrap().is_equal());
    assert!(verify::verify(&read("done.state"), &read("done.state.A")).unwrap().is_equal());
}
