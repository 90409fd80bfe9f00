//! Nothing in a script is passed over in silence.

use ai_core::text::Source;
use lab::{BrainFile, Script, UntypedBrain};

const TREE: &str = r#"<root BTCPP_format="4"><BehaviorTree ID="T"><Priority>
    <During if="!Near(who='a) b', cells=3) || Tired"><Action ID="Lie down"/></During>
    <Otherwise><Sequence><Condition ID="Awake"/><Go to="door" pace="2"/></Sequence></Otherwise>
    </Priority></BehaviorTree></root>"#;
const CHART: &str = r#"<scxml xmlns:game="urn:sisters:game">
    <state id="A" game:run="Go(to=door, pace=2)"><onentry><game:perform action="Wave"/></onentry>
    <transition event="bell.loud door" cond="Awake && (Near(who='a) b', cells=3))"/></state></scxml>"#;

fn brain(text: &str) -> UntypedBrain {
    BrainFile::parse(&Source::new("brain", text)).unwrap().untyped(&[]).unwrap()
}

fn script(text: &str) -> Script {
    Script::read(&Source::new("s.json", text)).unwrap()
}

fn warnings(brain_text: &str, text: &str) -> Vec<String> {
    script(text).warnings(&brain(brain_text)).iter().map(ToString::to_string).collect()
}

#[test]
fn a_script_that_means_what_it_says_gets_no_warning() {
    let both = r#"[{"true": ["Awake()", "Near", "Near(cells=3, who='a) b')"], "success": ["Go"]},
        {"failure": ["Go(to=door,pace=2)"], "dt": 2}]"#;
    assert_eq!([warnings(TREE, both), warnings(CHART, both)], [[""; 0]; 2]);
    assert_eq!(warnings(TREE, r#"[{"true": ["Tired"], "success": ["Lie down"]}]"#), [""; 0]);
    let events =
        r#"[{"event": "door.open", "true": ["Awake"], "success": []}, {"event": "bell.loud"}]"#;
    assert_eq!(warnings(CHART, events), [""; 0]);
}

#[test]
fn what_can_have_no_effect_gets_one_warning_with_its_first_step() {
    for (step, cause) in [
        (r#"{"true": ["Awak"]}"#, "no condition `Awak`\n help: did you mean `Awake`?"),
        (r#"{"true": ["Awake(very)"]}"#, "did you mean `Awake()`?"),
        (r#"{"success": ["Go(too=door, pace=2)"]}"#, "did you mean `Go(pace=2, to=door)`?"),
        (r#"{"success": ["Go()"]}"#, "runs no action `Go()`"),
        (r#"{"failure": ["Go(to="]}"#, "runs no action `Go(to=`"),
        (r#"{"true": ["Go"]}"#, "`Go` is an action"),
        (r#"{"success": ["Awake"]}"#, "`Awake` is a condition"),
        (r#"{"failure": ["Near"]}"#, "`Near` is a condition"),
        (r#"{"true": ["door"]}"#, "no condition `door`"),
        (r#"{"success": ["Wave"]}"#, "runs no action `Wave`"),
        (r#"{"event": "bell.soft"}"#, "no event `bell.soft`"),
    ] {
        for brain in [TREE, CHART] {
            let found = warnings(brain, &format!("[{{}}, {step}, {step}]"));
            assert!(found.len() == 1 && found[0].contains(cause), "{step}: {found:?}");
            assert!(found[0].starts_with("s.json: step 2: "), "{found:?}");
        }
    }
    for key in [r#""dt": 1"#, r#""success": ["Go"]"#, r#""failure": ["Go"]"#] {
        let found = warnings(CHART, &format!(r#"[{{"event": "door", {key}}}]"#));
        assert!(found.len() == 1 && found[0].contains("does nothing beside `event`"), "{found:?}");
    }
}

#[test]
fn parameters_may_be_written_in_any_order_and_with_any_spaces() {
    let script = script(
        r#"[{"true": ["Near( who = \"a) b\", cells=3 )", "Awake"], "success": ["Go(to=door,pace=2)"]}]"#,
    );
    let status = brain(TREE).trace(&script).next().unwrap().status;
    assert_eq!(status, Some(ai_core::Status::Success));
}

#[test]
fn what_is_malformed_is_refused_with_its_place() {
    for (text, cause) in [
        ("[[]]", "expected a step such as"),
        (r#"[[["Awake"]]]"#, "expected a step such as"),
        ("[null]", "expected a step such as"),
        (r#"[{"true": "Awake"}]"#, "expected a sequence"),
        (r#"[{"true": [], "true": []}]"#, "duplicate"),
        (r#"[{"sucess": []}]"#, "did you mean `success`?"),
        (r#"[{"success": ["Go"], "failure": ["Go"]}]"#, "both succeed and fail"),
        (r#"[{"success": ["Go"], "failure": ["Go(to=door)"]}]"#, "both succeed and fail"),
        (r#"[{"success": ["Go(a=1, b=2)"], "failure": ["Go(b=2,a=1)"]}]"#, "both succeed and fail"),
        (r#"[{"dt": -1}]"#, "`dt` must be"),
    ] {
        let problem = Script::read(&Source::new("s.json", text)).unwrap_err();
        assert!(problem.to_string().contains(cause), "{text}: {problem}");
        assert!(problem.position().is_some(), "{problem}");
    }
}

#[test]
fn the_limit_counts_steps_and_not_braces() {
    let of = |steps: usize| format!(r#"[{}{{"event": "{{{{"}}]"#, "{},".repeat(steps - 1));
    assert_eq!(script(&of(500_000)).steps(), 500_000);
    let problem = Script::read(&Source::new("s.json", &of(500_001))).unwrap_err();
    assert_eq!(problem.message(), "this script has more than 500000 steps");
}

#[test]
fn no_slip_in_a_script_makes_it_panic() {
    let sound = r#"[{"start": true, "true": ["Near(who='a) b', cells=3)", "Awake"], "dt": 0.25},
        {"event": "door.open"}, {"success": ["Go(to=door, pace=2)"], "failure": ["Lie down"], "dt": 1e9}]"#;
    let (brains, mut played) = ([TREE, CHART].map(brain), 0);
    for at in 0..sound.len() {
        for slip in ["", "(", ")", "'", "\\\\", "\"", ",", ".", "[", "}", "-", "9", "饿"] {
            let text = format!("{}{slip}{}", &sound[..at], &sound[at + 1..]);
            let Ok(script) = Script::read(&Source::new("s.json", &text)) else { continue };
            for (brain, start) in brains.iter().zip([0, 1]) {
                assert!(!script.warnings(brain).is_empty() || start == 1, "a tree hears no event");
                assert_eq!(brain.trace(&script).count(), script.steps() + start);
            }
            played += 1;
        }
    }
    assert!(played > 500, "{played}");
}
