//! Run states, saved and restored.

use ai_bt::*;

use crate::{Node, Puppet, Stage, ms};

fn saved_and_loaded(stage: &Stage, root: Node) -> Stage {
    let text = serde_json::to_string(&stage.state).unwrap();
    Stage { state: serde_json::from_str(&text).unwrap(), ..Stage::new(root) }
}

#[test]
fn a_state_saved_in_mid_wait_goes_on_exactly() {
    let root = || delay(ms(450), act("go"));
    let mut stage = Stage::new(root());
    stage.plays(&[("", ""); 3]);
    saved_and_loaded(&stage, root()).plays(&[("", ""), ("", "start go")]);
}

#[test]
fn a_state_saved_in_mid_cooldown_goes_on_exactly() {
    let root = || cooldown(ms(400), act("shout"));
    let mut stage = Stage::new(root());
    stage.plays(&[("+shout", "start shout, Success"), ("", "Failure")]);
    saved_and_loaded(&stage, root()).plays(&[
        ("", "Failure"),
        ("", "Failure"),
        ("", "start shout"),
    ]);
}

#[test]
fn a_state_restored_onto_a_different_tree_is_an_error() {
    let mut stage = Stage::new(sequence([act("a"), wait(ms(100))]));
    stage.tick("");
    let before = stage.state.clone();
    for other in [
        sequence([act("b"), wait(ms(100))]),
        sequence([act("a"), wait(ms(200))]),
        fallback([act("a"), wait(ms(100))]),
        parallel((0..9).map(|_| act("a"))),
    ] {
        let (other, mut puppet) = (Tree::new(other).unwrap(), Puppet::default());
        assert!(other.tick(&mut stage.state, &mut puppet, ms(1)).is_err());
        assert!(other.halt(&mut stage.state, &mut puppet).is_err());
        assert!(Bonsai::new(other.clone()).unwrap().restore(before.clone()).is_err());
        assert!(Mind::new(other).restore(before.clone()).is_err());
        assert_eq!((&stage.state, puppet.calls.len()), (&before, 0));
    }
}

const SAVED: &str = r#"{"format":1,"words":[312341730,3,5,100000001,0,13,100000001,0,1,0,2135587861,2654435769,700000000,0],"checksum":326644446}"#;

fn saved_tree() -> Node {
    let body =
        repeat(3, sequence([act("a"), cooldown(ms(900), succeed()), wait(ms(250)), act("b")]));
    interrupt(during(is("Seen") & not("Brave"), act("hide")), weighted([(1, body)]))
}

/// Players keep saves, so neither the layout nor the fingerprint may change.
#[test]
fn a_state_saved_in_format_1_still_goes_on() {
    let mut stage = Stage::new(saved_tree());
    stage.plays(&[("+a", "start a"), ("Seen", "start hide")]);
    assert_eq!(serde_json::to_string(&stage.state).unwrap(), SAVED);
    stage.state = serde_json::from_str(SAVED).unwrap();
    stage.plays(&[("", "halt hide"), ("", "start b")]);
}

/// As do those who saved a handover, to go on in an edited tree.
#[test]
fn a_handover_saved_in_format_1_still_goes_on() {
    let saved = concat!(
        r#"{"format":1,"places":[{"action":"hide","label":"","nth":0,"phase":"running","depth":0,"#,
        r#""age":{"secs":0,"nanos":100000000}},{"action":null,"label":"wait 250 ms","nth":0,"#,
        r#""phase":"suspended","depth":1,"age":{"secs":0,"nanos":100000000}}],"#,
        r#""luggage":{"clean_ups":[],"events":[],"random":11400714819323198485},"exact":"#,
    )
    .to_owned()
        + SAVED
        + "}";
    let mut stage = Stage::new(saved_tree());
    stage.plays(&[("+a", "start a"), ("Seen", "start hide")]);
    assert_eq!(serde_json::to_string(&stage.tree.hand_over(&stage.state).unwrap()).unwrap(), saved);

    let mut edited = Stage::new(force_success(saved_tree()));
    let handover = serde_json::from_str(saved.leak()).unwrap();
    edited.state = edited.tree.take_over(&handover, &mut edited.puppet);
    edited.plays(&[("Seen", "resume hide"), ("", "halt hide"), ("", "start b")]);
}

#[test]
fn a_damaged_or_newer_state_is_refused_when_it_is_read() {
    let error = |text: String| serde_json::from_str::<RunState>(&text).unwrap_err().to_string();
    assert!(error(SAVED.replacen(",0,", ",7,", 1)).contains("damaged"));
    assert!(error(SAVED.replace("\"format\":1", "\"format\":2")).contains("damaged"));
    assert!(error(SAVED.replace("\"format\":1", "\"format\":3")).contains("format 3"));
}

#[test]
fn a_state_with_every_sort_of_value_saved_in_format_2_still_goes_on() {
    use data::{Data, Operand, Value, Var};
    let (all, n) = (Var::<Value>::new("all"), Var::<f64>::new("n"));
    let root = || {
        let steps = [script(n.clone().set(2.5)), wait_for(n.get() * 100), act("go")];
        sequence(steps).declare(all.clone()).declare(Var::<u8>::new("none"))
    };
    let list = Value::List([Value::Handle(u64::MAX), true.to_value(), Value::text("饿")].into());
    let mut stage = Stage::new(root());
    stage.tree.set_variable(&mut stage.state, &all, Value::record([("list", list)])).unwrap();
    stage.plays(&[("", "")]);
    let saved = include_str!("stored/state-2.json").trim();
    assert_eq!(serde_json::to_string(&stage.state).unwrap(), saved);

    let mut loaded = Stage { state: serde_json::from_str(saved).unwrap(), ..Stage::new(root()) };
    assert_eq!(loaded.plays(&[("", ""), ("", "start go")]).variables(), stage.variables());
}
