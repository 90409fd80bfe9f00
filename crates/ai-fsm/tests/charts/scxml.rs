//! Reading, writing and linting SCXML.

use ai_fsm::{Brain, Chart, ChartFile, Leaf, Source, verify::verify};
use serde::Deserialize;

use crate::file;

fn read(source: &Source) -> Result<Chart<Leaf, Leaf>, String> {
    Chart::read(source).map_err(|problem| problem.to_string())
}

#[track_caller]
fn assert_refused(source: &Source, words: &[&str]) {
    let message = read(source).unwrap_err();
    assert!(words.iter().all(|word| message.contains(word)), "expected {words:?} in: {message}");
}

#[test]
fn a_file_means_what_the_same_chart_in_code_does() {
    use ai_fsm::*;
    let leaf = |name: &str| Leaf::new(name, []);
    let coded: Chart<Leaf, Leaf, &str, &str> = Chart::new([
        state("A")
            .run(leaf("Walk"))
            .on_exit(leaf("Stop"))
            .go(when(is(leaf("X")) & not(leaf("Y"))).push("B")),
        state("B")
            .run(leaf("Talk"))
            .go(on_finish().pop().next_tick())
            .go(after(crate::ms(250)).to("C")),
        state("C")
            .send_on_enter("bell", crate::ms(1500))
            .go(on("bell").to("A"))
            .go(on("door").to("A")),
    ])
    .unwrap();
    let filed = file(
        r#"<state id="A" game:run="Walk"><onexit><game:perform action="Stop"/></onexit>
             <transition cond="X && !Y" target="B" game:stack="push"/></state>
           <state id="B" game:run="Talk"><transition event="done.action" game:stack="pop" game:next-tick="true"/>
             <transition game:after="250ms" target="C"/></state>
           <state id="C"><onentry><send event="bell" delay="1.5s"/></onentry><transition event="bell door.*" target="A"/></state>"#,
    );
    let verdict = verify::Verifier::default()
        .with_effects()
        .most_states(100_000)
        .without_events()
        .verify(&coded, &read(&filed).unwrap());
    assert!(verdict.unwrap().is_equal());
}

#[test]
fn editors_layout_a_prefix_and_the_datamodel_attribute_make_no_difference() {
    let plain = file(
        r#"<state id="A" game:run="Walk"><transition event="x" target="B"/></state><state id="B"/>"#,
    );
    let fancy = Source::new(
        "c.scxml",
        r#"<s:scxml xmlns:s="http://www.w3.org/2005/07/scxml" xmlns:g="urn:sisters:game" datamodel="ecmascript" binding="early"
             xmlns:qt="http://www.qt.io/2015/02/scxml-ext" qt:editorversion="4.14"><qt:editorinfo initialGeometry="0;0"/>
           <s:state id="A" g:run="Walk"><qt:editorinfo geometry="1;2"/><!-- a note -->
             <s:transition type="external" event="x" target="B"><qt:editorinfo/></s:transition></s:state><s:state id="B"/></s:scxml>"#,
    );
    assert!(verify(&read(&plain).unwrap(), &read(&fancy).unwrap()).unwrap().is_equal());
}

#[test]
fn what_cannot_be_run_is_drawn_and_refused_by_name_and_line() {
    for (body, what) in [
        (r#"<state id="A"><onentry><script>x()</script></onentry></state>"#, "the function `x`"),
        (r#"<state id="A"><invoke src="other.scxml"/></state>"#, "`other.scxml` is absent"),
        (r#"<state id="A"><invoke type="vxml"/></state>"#, "`vxml`"),
    ] {
        let parsed = ChartFile::parse(&file(body)).unwrap();
        assert_eq!((&*parsed.outline().parts[1].label, parsed.errors().len()), ("A", 0));
        assert_refused(&file(body), &["c.scxml:2:", what]);
    }
    let scripted = file(r#"<state id="A"><transition cond="x > 3" target="A"/></state>"#);
    assert_eq!(ChartFile::parse(&scripted).unwrap().outline().edges[0].guard, "x > 3");
}

#[test]
fn a_mistake_is_refused_with_its_place_and_the_nearest_valid_name() {
    for (body, words) in [
        (
            r#"<state id="Idle"><transition target="Idel"/></state>"#,
            &["c.scxml:2:18", "did you mean `Idle`?"][..],
        ),
        (
            r#"<state id="A"><transition traget="A"/></state>"#,
            &["c.scxml:2:27", "did you mean `target`?"],
        ),
        (r#"<state id="A" run="Walk"/>"#, &["did you mean `game:run`?"]),
        (r#"<state id="A" gam:run="Walk"/>"#, &["prefix of `gam:run`"]),
        (r#"<state id="A" xmlns:game="urn:other" game:run="Walk"/>"#, &["urn:sisters:game"]),
        (r#"<state id="A" xmlns:g="urn:sister:game" g:run="Walk"/>"#, &["urn:sisters:game"]),
        (r#"<state id="A"><transition event="a,b"/></state>"#, &["not commas"]),
        (r#"<state id="A"><onenter/></state>"#, &["did you mean `onentry`?"]),
        (
            r#"<state id="A"><onexit><log><raise event="e"/></log></onexit></state>"#,
            &["`<raise>` does not belong"],
        ),
        (
            r#"<state id="A"><transition event="done.action.succes"/></state>"#,
            &["`done.action.success`?"],
        ),
        (r#"<state id="A"><transition game:after="2"/></state>"#, &["such as 2s"]),
        (r#"<state id="A"><transition cond="In('Z')"/></state>"#, &["no state `Z`"]),
        (
            r#"<state id="A"><onentry><send event="e" target="elsewhere"/></onentry></state>"#,
            &["`<send>` with `target`"],
        ),
        (r#"<state id="A"/><state id="A"/>"#, &["c.scxml:2:16", "same name"]),
    ] {
        assert_refused(&file(body), words);
    }
}

#[test]
fn names_are_checked_against_the_games_enums() {
    #[derive(Clone, Debug, Deserialize)]
    enum Word {
        Hungry,
    }
    let problem = Chart::<Word, Word>::read(&file(
        r#"<state id="A"><transition cond="Hungy" target="A"/></state>"#,
    ))
    .unwrap_err();
    assert_eq!(
        (problem.message(), problem.help()),
        ("there is no condition `Hungy`", Some("did you mean `Hungry`?"))
    );
}

fn lints(body: &str) -> Vec<String> {
    ChartFile::parse(&file(body))
        .unwrap()
        .warnings()
        .iter()
        .map(|lint| lint.message().into())
        .collect()
}

#[test]
fn unreachable_states_dead_ends_and_shadowed_transitions_are_found() {
    let body = r#"<state id="A"><transition event="door" target="B"/><transition event="door.open" target="C"/></state>
                  <state id="B"/><state id="C"><state id="Inner"/></state>"#;
    let expected = [
        "this transition of `A` is shadowed: an earlier one is always taken instead",
        "`B` is a dead end: it is not final, and nothing leads out of it",
        "`C` is unreachable: no transition leads to it",
    ];
    assert_eq!(lints(body), expected);
}

#[test]
fn a_sound_chart_has_no_warning() {
    let body = r#"<parallel id="P"><state id="L"><state id="L1"><transition event="x" cond="X" target="L2"/><transition event="x" target="End"/></state>
                  <state id="L2"/></state><state id="Hum" game:run="Hum"/></parallel><final id="End"/>"#;
    assert_eq!(lints(body), [""; 0]);
    assert_eq!(read(&file(body)).unwrap().outline().parts.len(), 7);
}

#[test]
fn the_done_event_of_a_state_that_does_not_exist_is_found() {
    let body = r#"<state id="P"><transition event="done.state.p done.state.P" cond="Again" target="P"/><final id="F"/></state>"#;
    assert_eq!(lints(body), ["`done.state.p` never comes: there is no state `p`"]);
}

#[test]
fn an_event_that_a_file_would_read_as_a_result_is_not_written() {
    let states = [ai_fsm::state("A").go(ai_fsm::on("done.action").to("A"))];
    let chart = ai_fsm::Chart::<ai_fsm::Leaf, ai_fsm::Leaf, _, _>::new(states).unwrap();
    assert!(chart.to_scxml().unwrap_err().to_string().contains("rename the event"));
}

#[test]
fn a_slip_in_a_result_and_an_endless_start_are_found() {
    let slip = r#"<state id="A"><transition event="done.acton done.invoke" target="A"/></state>"#;
    assert_eq!(
        lints(slip),
        ["`done.acton` is taken as an event of the game's; did you mean `done.action`?"]
    );
    let echo = r#"<state id="A"><onentry><raise event="e"/></onentry><transition event="e" target="A"/></state>"#;
    assert!(lints(echo)[0].ends_with("more than the limit of 1000 transitions"));
}

#[test]
fn too_many_event_names_are_refused() {
    let events = "e ".repeat(250_001);
    let body = format!(r#"<state id="A"><transition event="{events}"/></state>"#);
    assert_refused(&file(&body), &["more than 250000 events"]);
}
