//! Files that name other files, and files that never stop.

use ai_core::{Refusal, limits, text::Source};
use ai_tools::{BrainFile, Script, TraceLine};

fn scxml(body: &str) -> String {
    let names = r#"xmlns="http://www.w3.org/2005/07/scxml" xmlns:game="urn:sisters:game""#;
    format!(r#"<scxml {names} datamodel="ecmascript">{body}</scxml>"#)
}

fn tree(body: &str) -> String {
    format!(r#"<root BTCPP_format="4"><BehaviorTree ID="Main">{body}</BehaviorTree></root>"#)
}

/// Plays `script` on the first of `files`, which lie in one folder.
fn play(files: &[(&str, &str)], script: &str) -> Result<Vec<TraceLine>, String> {
    let folder = tempfile::tempdir().unwrap();
    std::fs::create_dir(folder.path().join("brains")).unwrap();
    let path = |name: &str| folder.path().join("brains").join(name);
    files.iter().for_each(|(name, text)| std::fs::write(path(name), text).unwrap());
    let script = Script::read(&Source::new("script.json", script)).unwrap();
    let file = BrainFile::parse(&Source::read(path(files[0].0)).unwrap());
    let read = file.and_then(|file| file.for_script(&script, None));
    Ok(read.map_err(|problem| problem.to_string())?.0.trace(&script).collect())
}

#[test]
fn one_attribute_nests_a_file_of_either_form() {
    let boss = scxml(r#"<state id="Fight" game:brain="fight.xml"/>"#);
    let fight = tree(
        r#"<Sequence><AwaitEvent event="hit" if="$hit > 9"/><RunBrain src="combo.scxml"/></Sequence>"#,
    );
    let combo = scxml(r#"<state id="Jab" game:run="Jab"/>"#);
    let script = r#"[{}, {"event": "hit", "data": 5}, {}, {"event": "hit", "data": 50}, {}]"#;
    let files = [("boss.scxml", &*boss), ("fight.xml", &fight), ("combo.scxml", &combo)];
    let lines = play(&files, script).unwrap();
    assert!(lines[..5].iter().all(|own| own.calls.is_empty()), "{lines:?}");
    assert_eq!((&lines[5].calls[0], &lines[5].inner[0]), (&"start Jab".into(), &"Jab".into()));
}

#[test]
fn a_name_is_a_condition_if_the_script_knows_it_and_otherwise_an_error() {
    let chart = scxml(
        r#"<state id="A"><transition event="go" cond="Hungry &amp;&amp; _event.name == 'go'" target="B"/>
           <transition event="error.execution" target="Error"/></state><state id="B"/><state id="Error"/>"#,
    );
    let end = |script| play(&[("a.scxml", &chart)], script).unwrap().pop().unwrap().active.unwrap();
    assert_eq!(end(r#"[{"event": "go", "true": ["Hungry"]}]"#), ["B"]);
    assert_eq!(end(r#"[{"true": ["Hungry"]}, {"event": "go"}]"#), ["A"]);
    assert_eq!(end(r#"[{"event": "go"}]"#), ["Error"]);
}

#[test]
fn nothing_is_read_from_above_the_file_or_from_a_network() {
    let outside = scxml("<final/>");
    for (src, why) in [
        ("../outside.scxml", "not beside or below"),
        ("/outside.scxml", "not beside or below"),
        ("https://example.invalid/a.scxml", "nothing is fetched"),
        ("missing.scxml", "absent"),
    ] {
        for text in [
            scxml(&format!(r#"<state id="A"><invoke src="{src}"/></state>"#)),
            scxml(&format!(r#"<state id="A" game:brain="{src}"/>"#)),
            scxml(&format!(r#"<script src="{src}"/><state id="A"/>"#)),
            scxml(&format!(r#"<datamodel><data id="a" src="{src}"/></datamodel><state id="A"/>"#)),
            tree(&format!(r#"<RunBrain src="{src}"/>"#)),
        ] {
            let error = play(&[("a", &text), ("../outside.scxml", &outside)], "[]").unwrap_err();
            assert!(error.contains(why), "{error}");
        }
    }
}

#[test]
fn functions_and_the_http_processor_are_refused_by_name() {
    let http = "http://www.w3.org/TR/scxml/#BasicHTTPEventProcessor";
    for (content, what) in [
        ("<script>function f() {}</script>", "a function"),
        (r#"<log expr="console.log(1)"/><assign location="a" expr="g(1)"/>"#, "the function"),
        (&format!(r#"<send event="a" type="{http}"/>"#), "HTTP"),
    ] {
        let text = scxml(&format!(r#"<state id="A"><onentry>{content}</onentry></state>"#));
        let error = play(&[("a.scxml", &text)], "[]").unwrap_err();
        assert!(error.contains(what), "{error}");
    }
}

#[test]
fn a_chart_that_invokes_itself_gets_an_error_at_the_limit() {
    let chart = scxml(
        r#"<state id="A"><invoke src="a.scxml"/><transition event="error.execution" target="Deepest"/></state>
           <state id="Deepest"/>"#,
    );
    let line = play(&[("a.scxml", &chart)], "[{}]").unwrap().pop().unwrap();
    assert_eq!((line.inner.len(), &line.inner[6][..]), (limits::NESTING - 1, "Deepest"));
}

#[test]
fn brains_that_run_themselves_or_multiply_are_refused_when_read() {
    for text in [
        scxml(r#"<state id="A" game:brain="a"/>"#),
        tree(r#"<RunBrain src="a"/>"#),
        scxml(&format!(r#"<state id="A">{}</state>"#, r#"<invoke src="a"/>"#.repeat(9))),
    ] {
        let error = play(&[("a", &text)], "[]").unwrap_err();
        assert!(error.contains("run itself") || error.contains("256 brains"), "{error}");
    }
}

#[test]
fn endless_work_stops_at_a_limit_in_every_tick() {
    let list = format!(r#"<datamodel><data id="all" expr="{:?}"/></datamodel>"#, [0; 100]);
    let loops = r#"<foreach array="all" item="own">"#.repeat(6) + &"</foreach>".repeat(6);
    let twice = |tag| format!(r#"<{tag} event="go"/><{tag} event="go"/>"#);
    for content in [loops, twice("send"), twice("raise")] {
        let chart = scxml(&format!(
            r#"{list}<state id="A"><transition event="go">{content}</transition></state>"#
        ));
        let lines = play(&[("a.scxml", &chart)], r#"[{"event": "go"}, {}, {}]"#).unwrap();
        let limits = [Refusal::TooMuchWork, Refusal::TooManySteps, Refusal::QueueFull];
        assert!(lines[1].refused.iter().any(|own| limits.contains(own)), "{:?}", lines[1]);
    }
}

#[test]
fn a_value_that_doubles_for_ever_stops_growing() {
    let chart = scxml(
        r#"<datamodel><data id="text" expr="'x'"/></datamodel><state id="A">
           <transition event="error.execution" target="Full"/>
           <transition event="go"><assign location="text" expr="text + text"/><send event="go"/></transition>
           </state><state id="Full"/>"#,
    );
    let line = play(&[("a.scxml", &chart)], r#"[{"event": "go"}, {}]"#).unwrap().pop().unwrap();
    assert_eq!(line.active.unwrap(), ["Full"]);
}
