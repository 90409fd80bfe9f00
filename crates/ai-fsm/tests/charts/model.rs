//! A chart as data.

use ai_fsm::{model::*, *};

use crate::{Stage, Word};

fn door() -> Model<Word, Word, Word, Word> {
    Chart::builder([
        state("Shut").go(on("knock").to("Open")).any(when("windy").to("Open")),
        state("Open").children([history("Last"), state("Ajar"), state("Wide")]),
    ])
}

#[test]
fn a_model_that_is_read_back_has_its_own_types_and_its_defaults_spelt_out() {
    let model = door().build().unwrap().model();
    let initial: Vec<_> = model.states().map(|state| state.initial.concat()).collect();
    assert_eq!(initial, ["Shut", "", "Ajar", "Ajar", "", ""]);
    let triggers: Vec<_> =
        model.root.children[0].transitions.iter().map(|own| &own.trigger).collect();
    assert_eq!(triggers, [&Trigger::Polled, &Trigger::Events(vec!["knock"])]);
    let ids: Vec<_> = model.ids().iter().map(Id::to_string).collect();
    assert_eq!(ids, ["/", "Shut", "Open", "Last", "Ajar", "Wide"]);
}

#[test]
fn an_edited_model_runs_as_edited() {
    let mut model = door();
    model.transition_mut(&Id::from("Shut").transition(0)).unwrap().targets = vec!["Wide"];
    model.state_mut(&"Wide".into()).unwrap().on_enter.push(Effect::Perform("creak"));
    assert!(model.transition_mut(&"Shut>2".into()).is_none());
    Stage::of(model.build().unwrap()).plays(&[("!knock", "<Shut, >Open, >Wide, do creak")]);
}

#[test]
fn an_unfinished_model_can_be_drawn_and_is_an_error_when_it_is_built() {
    let refusal = |edit: fn(&mut Model<Word, Word, Word, Word>)| {
        let mut model = door();
        edit(&mut model);
        assert_eq!(model.outline().edges.len(), 2);
        model.build().unwrap_err().to_string()
    };
    assert!(refusal(|model| _ = model.root.children.pop()).contains("there is no state `Open`"));
    assert!(refusal(|model| model.root.children[0].id = None).contains("every state has an id"));
    assert!(refusal(|model| model.root.action = Some("run")).contains("no actions"));
    assert!(
        refusal(|model| model.root.children[0].transitions[0].trigger = Trigger::Events(vec![]))
            .contains("needs one")
    );
}
