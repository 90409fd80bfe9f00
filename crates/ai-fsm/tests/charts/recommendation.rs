//! What W3C's recommendation says of the data model, of `send` and of `invoke`.
//!
//! Each case in `recommendation.txt` is a line `== statement | attributes of the root`, and then
//! states that lead to `pass` if the statement is true.

use ai_core::text::Leaf;
use ai_fsm::*;

use crate::ms;

struct NoGame;

impl Agent for NoGame {
    type Condition = Leaf;
    type Action = Leaf;

    fn check(&self, condition: &Leaf) -> bool {
        panic!("`{condition}` was taken for a condition")
    }

    fn run(&mut self, action: &Leaf, _: &mut Turn) -> Status {
        panic!("`{action}` was taken for an action")
    }
}

type Untyped = ai_fsm::Chart<Leaf, Leaf>;

const ROOT: &str = r#"scxml xmlns="http://www.w3.org/2005/07/scxml" datamodel="ecmascript""#;

fn read(source: &Source) -> Untyped {
    let mut file = ChartFile::parse(source).unwrap_or_else(|problem| panic!("{problem}"));
    file.assume_no_other_conditions();
    file.chart().unwrap_or_else(|problem| panic!("{problem}"))
}

/// Calls `check` with each statement and its chart.
fn each_case(mut check: impl FnMut(&str, &Source)) {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("done.scxml"), format!("<{ROOT}><final/></scxml>")).unwrap();
    for case in include_str!("recommendation.txt").replace('\r', "").split("\n== ") {
        let (heading, states) = case.split_once('\n').unwrap();
        let (statement, attributes) = heading.split_once(" | ").unwrap_or((heading, ""));
        let ends = r#"<final id="pass"/><final id="fail"/>"#;
        let text = format!("<{ROOT} {attributes}>{states}{ends}</scxml>");
        check(statement, &Source::new(folder.path().join("case.scxml"), &text));
    }
}

/// Where the chart is after three seconds. `between` may replace the state after each tick.
fn end_of(chart: &Untyped, mut between: impl FnMut(&mut RunState)) -> Vec<String> {
    let mut state = chart.spawn();
    for _ in 0..30 {
        chart.tick(&mut state, &mut NoGame, ms(100)).unwrap();
        between(&mut state);
    }
    chart.states(&state).unwrap().map(Name::to_string).collect()
}

#[test]
fn every_statement_holds_with_a_save_after_each_tick() {
    let save = |state: &mut RunState| {
        let loaded = serde_json::from_str(&serde_json::to_string(state).unwrap()).unwrap();
        assert_eq!(*state, loaded);
        *state = loaded;
    };
    each_case(|statement, source| assert_eq!(end_of(&read(source), save), ["pass"], "{statement}"));
}

#[test]
fn a_patch_from_a_stored_blueprint_of_the_same_chart_changes_nothing() {
    each_case(|statement, source| {
        let chart = read(source);
        let stored = serde_json::to_string(&chart.blueprint()).unwrap();
        let patch = chart.patch_from(&serde_json::from_str::<Blueprint<Leaf>>(&stored).unwrap());
        end_of(&chart, |state| {
            let before = state.clone();
            assert_eq!(patch.apply(state, &mut NoGame).unwrap(), [], "{statement}");
            assert_eq!(*state, before, "{statement}");
        });
    });
}

#[test]
fn a_chart_that_is_exported_and_read_again_still_passes() {
    each_case(|statement, source| {
        let text = read(source).to_scxml().unwrap_or_else(|why| panic!("{statement}: {why}"));
        let again = read(&Source::new(source.path(), &text));
        assert_eq!(end_of(&again, |_| ()), ["pass"], "{statement}\n{text}");
    });
}

#[test]
fn a_chart_that_is_built_again_from_its_stored_model_accepts_the_same_states() {
    each_case(|statement, source| {
        let chart = read(source);
        let stored = serde_json::to_string(&chart.model()).unwrap();
        let mut model: model::Model<Leaf, Leaf, Name, Name> =
            serde_json::from_str(&stored).unwrap();
        model.restore(&[chart_format()]);
        let again = model.build().unwrap_or_else(|why| panic!("{statement}: {why}"));
        assert_eq!(again.spawn(), chart.spawn(), "{statement}");
        assert_eq!(end_of(&again, |_| ()), ["pass"], "{statement}");
    });
}

#[test]
fn a_file_with_one_stretch_cut_out_or_doubled_is_refused_or_runs() {
    let (mut count, mut ran) = (0_usize, 0);
    each_case(|_, source| {
        let text = source.text();
        for start in (ROOT.len()..text.len() - 12).step_by(13) {
            count += 1;
            let (from, to) = (start, start + 1 + count % 7);
            let (from, to) = if count % 2 == 0 { (from, to) } else { (to, from) };
            let damaged = Source::new(source.path(), &format!("{}{}", &text[..from], &text[to..]));
            let Ok(mut file) = ChartFile::parse(&damaged) else { continue };
            file.assume_no_other_conditions();
            if let Ok(chart) = file.chart::<Leaf, Leaf>() {
                end_of(&chart, |_| ());
                ran += 1;
            }
        }
    });
    assert!(ran > 100 && ran < count, "{ran} of {count}");
}
