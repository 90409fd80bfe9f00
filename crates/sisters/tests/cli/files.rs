//! `export`, `--brain`, `check`, `graph`, `trace` and `verify`.

use std::{fs, process::Command};

use serde_json::{Value, json};
use tempfile::TempDir;

use crate::{assert_refused, sisters, stdout};

/// A folder with the exported built-ins, in which commands run.
struct Desk(TempDir);

impl Desk {
    fn new() -> Self {
        let desk = Self(tempfile::tempdir().unwrap());
        desk.out("export .");
        desk
    }

    fn command(&self, arguments: &str) -> Command {
        let mut command = sisters(arguments);
        command.current_dir(self.0.path());
        command
    }

    fn out(&self, arguments: &str) -> String {
        stdout(&mut self.command(arguments))
    }

    fn status_and_out(&self, arguments: &str) -> (i32, String) {
        let output = self.command(arguments).output().unwrap();
        (output.status.code().unwrap(), String::from_utf8(output.stdout).unwrap())
    }

    fn lines(&self, arguments: &str) -> Vec<Value> {
        self.status_and_out(arguments)
            .1
            .lines()
            .map(|line| serde_json::from_str(line).unwrap())
            .collect()
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.0.path().join(name)).unwrap()
    }

    fn write(&self, name: &str, text: &str) {
        fs::write(self.0.path().join(name), text).unwrap();
    }

    fn edit(&self, from: &str, to: &str, old: &str, new: &str) {
        assert!(self.read(from).contains(old));
        self.write(to, &self.read(from).replace(old, new));
    }

    fn tree(&self, name: &str, body: &str) {
        self.write(
            name,
            &format!(
                "<root BTCPP_format=\"4\"><BehaviorTree ID=\"T\">{body}</BehaviorTree></root>"
            ),
        );
    }

    fn chart(&self, name: &str, body: &str) {
        self.write(name, &format!("<scxml xmlns:game=\"urn:sisters:game\">{body}</scxml>"));
    }

    /// The length of the difference between two files, having checked that `trace` shows it in its
    /// last step and in no other.
    fn difference(&self, a: &str, b: &str, flags: &str) -> usize {
        let (status, answer) =
            self.status_and_out(&format!("verify {a} {b} --json --script d.json {flags}"));
        let steps =
            serde_json::from_str::<Value>(&answer).unwrap()["steps"].as_array().unwrap().len();
        let [a, b] = [a, b].map(|file| {
            let lines = self.lines(&format!("trace {file} --script d.json"));
            let seen = |line: &Value| {
                let calls = line["calls"]
                    .as_array()
                    .unwrap()
                    .iter()
                    .chain(line["parameters"].as_array().into_iter().flatten());
                json!([
                    calls
                        .filter(|call| !call.as_str().unwrap().starts_with("check "))
                        .collect::<Vec<_>>(),
                    line["halted"]
                ])
            };
            lines[lines.len() - steps..].iter().map(seen).collect::<Vec<_>>()
        });
        assert_eq!((status, &a[..steps - 1]), (1, &b[..steps - 1]));
        assert_ne!(a[steps - 1], b[steps - 1]);
        steps
    }
}

#[test]
fn exported_and_reloaded_the_built_ins_give_the_same_hash() {
    let desk = Desk::new();
    let hash = |flags: &str| {
        desk.lines(&format!("run --json --ticks 2000 --seed 3 {flags}"))[0]["hash"].clone()
    };
    let trees = "--scenario house.toml --brain sister=sister.xml --brain elder=elder.xml";
    let charts = "--backend fsm --brain sister=sister.scxml --brain elder=elder.scxml";
    for flags in [trees, &format!("{trees} --backend bt"), charts] {
        assert_eq!(hash(flags), hash(""), "{flags}");
    }
    desk.edit("elder.xml", "deaf.xml", "HeardNoise", "false");
    desk.edit("elder.scxml", "deaf.scxml", "HeardNoise", "false");
    assert_ne!(hash("--brain elder=deaf.xml"), hash(""));
    assert_eq!(hash("--brain elder=deaf.xml"), hash("--brain elder=deaf.scxml --backend fsm"));
}

#[test]
fn compare_catches_a_changed_guard_with_the_tick_the_character_and_both_choices() {
    let desk = Desk::new();
    desk.edit("elder.xml", "deaf.xml", "HeardNoise", "false");
    let (status, report) =
        desk.status_and_out("compare --seeds 0..3 --ticks 3000 --brain elder=deaf.xml");
    assert_eq!(status, 1);
    assert!(
        ["Tick", "Aya", "Investigate", "HeardNoise"].iter().all(|word| report.contains(word)),
        "{report}"
    );
}

#[test]
fn a_wrong_brain_flag_is_refused() {
    let desk = Desk::new();
    desk.edit("sister.xml", "typo.xml", "<Sulk/>", "<Sulck/>");
    assert_refused(&mut desk.command("run --brain sister=typo.xml"), "did you mean `Sulk`?");
    assert_refused(&mut desk.command("run --brain sistre=sister.xml"), "did you mean `sister`?");
    assert_refused(
        &mut desk.command("run --brain sister=house.toml"),
        "neither a tree nor a chart",
    );
    assert_refused(&mut desk.command("run --brain sister.xml"), "expected a role and a file");
}

#[test]
fn export_leaves_edited_files_alone_unless_forced() {
    let desk = Desk::new();
    let original = desk.read("sister.xml");
    assert!(desk.out("export .").contains("kept"));
    desk.write("sister.xml", "mine");
    fs::remove_file(desk.0.path().join("elder.xml")).unwrap();
    assert_refused(&mut desk.command("export ."), "--force");
    assert_eq!(
        (desk.read("sister.xml").as_str(), desk.0.path().join("elder.xml").exists()),
        ("mine", false)
    );
    desk.out("export . --force");
    assert_eq!(desk.read("sister.xml"), original);
    assert_refused(&mut desk.command("export sister.xml"), "cannot make this folder");
}

#[test]
fn check_passes_the_built_ins_warns_of_doubts_and_fails_on_errors() {
    let desk = Desk::new();
    let report = desk.out("check house.toml sister.xml sister.scxml elder.xml elder.scxml");
    assert_eq!(report.matches(": ok\n").count(), 5, "{report}");

    desk.edit("sister.xml", "TYPO.XML", "Chased", "Chaced");
    assert!(desk.out("check TYPO.XML").contains("did you mean `Chased`?"));
    assert_refused(&mut desk.command("check TYPO.XML --scene sisters"), "did you mean `Chased`?");

    desk.tree("bad.xml", "<Inverter/>");
    desk.write("bad.toml", "map = 3");
    let (status, report) =
        desk.status_and_out("check bad.xml absent.xml bad.toml elder.xml --json");
    assert_eq!(
        (status, report.matches("\"errors\":[]").count(), report.lines().count()),
        (2, 1, 4)
    );
}

#[test]
fn graph_draws_in_every_format() {
    let desk = Desk::new();
    for (format, start) in [("svg", "<svg"), ("dot", "digraph"), ("mermaid", "flowchart")] {
        let drawing = desk.out(&format!("graph sister.xml --format {format}"));
        assert!(drawing.contains(start) && drawing.contains("GoToFood"), "{drawing}");
        assert!(desk.out(&format!("graph sister.scxml --format {format}")).contains("Innocent"));
    }
}

#[test]
fn trace_prints_one_line_for_each_step_and_a_first_for_a_charts_start() {
    let desk = Desk::new();
    desk.tree("t.xml", r#"<ReactiveSequence><Awake/><Timeout msec="300"><Go to="door"/></Timeout></ReactiveSequence>"#);
    desk.write(
        "s.json",
        r#"[{"true": ["Awake"]}, {"true": ["Awake"], "dt": 0.2}, {"event": "bell"}]"#,
    );
    let lines = desk.lines("trace t.xml --script s.json");
    assert_eq!(
        lines[0],
        json!({"status": "running", "calls": ["check Awake", "start Go"], "halted": [], "parameters": ["start Go(to=door)"]})
    );
    assert_eq!((&lines[1]["status"], &lines[1]["halted"]), (&json!("failure"), &json!(["Go"])));

    desk.chart("c.scxml", r#"<state id="A" game:run="Go"><transition event="bell" cond="!Awake" target="B"/></state><state id="B"/>"#);
    let lines = desk.lines("trace c.scxml --script s.json");
    assert_eq!(
        lines[0],
        json!({"active": ["A"], "changes": ["enter A"], "calls": [], "halted": []})
    );
    assert_eq!(
        lines[3],
        json!({"active": ["B"], "changes": ["exit A", "enter B"], "calls": ["check Awake"], "halted": ["Go"]})
    );
}

#[test]
fn a_wrong_script_is_refused() {
    let desk = Desk::new();
    for (script, cause) in [(r#"[{"sucess": []}]"#, "`success`?"), (r#"{"true": []}"#, "s.json:1:")]
    {
        desk.write("s.json", script);
        assert_refused(&mut desk.command("trace sister.xml --script s.json"), cause);
        assert_eq!(desk.status_and_out("check s.json").0, 2);
    }
    desk.write("s.json", "[{}]");
    assert_eq!(desk.out("check s.json"), "s.json: ok\n");
}

#[test]
fn verify_proves_every_built_in_pair() {
    let desk = Desk::new();
    let answer = &desk.lines("verify --json")[0];
    assert!(answer["equal"] == true && answer["pairs"].as_array().unwrap().len() >= 2);
    assert!(desk.out("verify sister.scxml sister.xml").starts_with("equal on every input"));
}

#[test]
fn a_difference_is_a_shortest_script_that_trace_replays_and_is_told_in_words() {
    let desk = Desk::new();
    desk.edit(
        "sister.xml",
        "forgetful.xml",
        r#"<Once if="Scolded">"#,
        r#"<Once if="Scolded &amp;&amp; !Chased">"#,
    );
    assert_eq!(desk.difference("sister.scxml", "forgetful.xml", ""), 1);
    let told = "different in step 1:\n  step 1: Scolded holds and Chased holds\nthen sister.scxml starts Freeze,\nbut forgetful.xml starts Flee\n";
    assert_eq!(desk.status_and_out("verify sister.scxml forgetful.xml"), (1, told.into()));

    desk.tree("a.xml", r#"<Sequence><Go/><Go to="a"/></Sequence>"#);
    desk.tree("b.xml", r#"<Sequence><Go/><Go to="b"/></Sequence>"#);
    assert_eq!(desk.difference("a.xml", "b.xml", ""), 1);
}

#[test]
fn timers_are_covered_at_the_given_tick_length() {
    let desk = Desk::new();
    desk.tree("t.xml", r#"<Delay delay_msec="1000"><KeepRunningUntilFailure><ForceSuccess><Go/></ForceSuccess></KeepRunningUntilFailure></Delay>"#);
    desk.chart("c.scxml", r#"<state id="A"><transition game:after="0.95s" target="B"/></state><state id="B" game:run="Go"/>"#);
    assert_eq!(desk.status_and_out("verify t.xml c.scxml").0, 0);
    assert_eq!(desk.difference("t.xml", "c.scxml", "--dt 0.05"), 19);
}

#[test]
fn outside_events_and_a_start_within_the_first_tick_are_covered() {
    let desk = Desk::new();
    let chart = |event| {
        format!(r#"<state id="A" game:run="Go"><transition event="{event}" target="A"/></state>"#)
    };
    desk.chart("a.scxml", &chart("door"));
    desk.chart("b.scxml", &chart("door.open"));
    assert_eq!(desk.difference("a.scxml", "b.scxml", ""), 2);
    assert_eq!(desk.status_and_out("verify a.scxml b.scxml --no-events").0, 0);

    desk.chart("a.scxml", r#"<state id="A" game:run="Odd"><transition cond="!X" target="B"/></state><state id="B" game:run="Go"/>"#);
    desk.tree("b.xml", "<Go/>");
    assert_eq!(desk.difference("a.scxml", "b.xml", ""), 1);
}

#[test]
fn twenty_conditions_are_no_problem() {
    let desk = Desk::new();
    let branches =
        |form: &str| (0..20).map(|n| form.replace('#', &n.to_string())).collect::<String>();
    desk.tree(
        "a.xml",
        &format!("<Priority>{}</Priority>", branches(r#"<Branch if="C#"><A#/></Branch>"#)),
    );
    let nested = branches(r#"<IfThenElse><Condition ID="C#"/><A#/>"#)
        + "<AlwaysFailure/>"
        + &"</IfThenElse>".repeat(20);
    desk.tree("b.xml", &nested);
    assert_eq!(
        desk.lines("verify a.xml b.xml --json --max-states 100")[0],
        json!({"equal": true, "states": 21})
    );
}

#[test]
fn past_the_limit_the_answer_is_undecided_and_chance_is_refused_by_name() {
    let desk = Desk::new();
    desk.tree("slow.xml", r#"<Sleep msec="100000"/>"#);
    desk.tree(
        "long.xml",
        &format!("<Sequence>{}</Sequence>", "<A/><Sleep msec='100'/>".repeat(60)),
    );
    let (status, answer) = desk.status_and_out("verify long.xml long.xml --json --max-states 50");
    assert_eq!(
        (status, serde_json::from_str::<Value>(&answer).unwrap()),
        (2, json!({"equal": null, "undecided": true, "states": 51}))
    );
    desk.tree("lucky.xml", "<ShuffledSequence><A/><B/></ShuffledSequence>");
    assert_refused(
        &mut desk.command("verify slow.xml lucky.xml"),
        "lucky.xml: the second brain has a `shuffled sequence` node",
    );
}

#[test]
fn verify_does_not_write_its_script_over_something_else() {
    let desk = Desk::new();
    let before = desk.read("elder.xml");
    assert_refused(
        &mut desk.command("verify elder.xml sister.xml --script elder.xml"),
        "is not a script",
    );
    assert_eq!(desk.read("elder.xml"), before);
}

#[test]
fn a_brain_that_would_not_be_played_and_a_name_that_would_do_nothing_get_a_warning() {
    let desk = Desk::new();
    let warnings =
        |arguments| String::from_utf8(desk.command(arguments).output().unwrap().stderr).unwrap();
    assert!(warnings("run --ticks 1 --brain sister=sister.scxml").contains("add --backend fsm"));
    assert_eq!(warnings("run --ticks 2 --brain sister=sister.scxml --swap 1:fsm"), "");

    desk.chart("c.scxml", r#"<state id="A"><transition event="bell" cond="Awake"/></state>"#);
    desk.write("s.json", r#"[{"event": "bel", "true": ["Awak", "c"]}, {"event": "bell.loud"}]"#);
    let warned = warnings("trace c.scxml --script s.json");
    assert!(
        warned.contains("`bell`?") && warned.contains("`Awake`?") && !warned.contains("``"),
        "{warned}"
    );
    assert_eq!(warned.matches("warning").count(), 3);
}

#[test]
fn check_reads_a_save() {
    let desk = Desk::new();
    desk.out("run --ticks 10 --save game.json");
    assert_eq!(desk.out("check game.json"), "game.json: ok\n");
}

#[test]
fn a_brain_of_the_other_role_or_one_given_twice_gets_a_warning() {
    let desk = Desk::new();
    for (flags, warning) in [
        ("--brain sister=elder.xml", "write --brain elder=elder.xml"),
        ("--brain elder=sister.scxml --backend fsm", "write --brain sister=sister.scxml"),
        ("--brain elder=elder.xml --brain elder=elder.xml", "already given to `elder`"),
    ] {
        let output = desk.command(&format!("run --ticks 1 {flags}")).output().unwrap();
        let said = String::from_utf8(output.stderr).unwrap();
        assert!(output.status.success() && said.contains(warning), "{said}");
        assert_eq!(said.matches("warning").count(), 1, "{said}");
    }
    desk.tree("idle.xml", r#"<Sleep msec="100"/>"#);
    desk.out("run --ticks 1 --brain sister=idle.xml --brain elder=idle.xml");
}

#[test]
fn a_broken_scenario_gets_the_message_of_its_own_scene() {
    let desk = Desk::new();
    for scene in [lab::scenes(), lessons::scenes()].concat() {
        let (id, scenario) = (scene.term.id, scene.scenarios[0].id);
        desk.out(&format!("export . --scene {id}"));
        desk.out(&format!("check {scenario}.toml"));
        let said = |arguments: &str| desk.command(arguments).output().unwrap().stderr;
        for mistake in ["misspelt = 1", "= = ="] {
            desk.write(
                "bad.toml",
                &format!("{mistake}\n{}", desk.read(&format!("{scenario}.toml"))),
            );
            assert_refused(&mut desk.command("check bad.toml"), "bad.toml:1:");
            assert_eq!(
                said("check bad.toml"),
                said(&format!("check bad.toml --scene {id}")),
                "{id}"
            );
        }
    }
    for scenario in ["camp", "camp.toml"] {
        assert_refused(
            &mut desk.command(&format!("run --scenario {scenario}")),
            "add --scene hunger",
        );
    }
}

#[test]
fn a_forced_export_writes_nothing_if_one_file_cannot_be_written() {
    let desk = Desk::new();
    desk.write("house.toml", "mine");
    fs::remove_file(desk.0.path().join("elder.scxml")).unwrap();
    fs::create_dir(desk.0.path().join("elder.scxml")).unwrap();
    assert_refused(&mut desk.command("export . --force"), "elder.scxml: cannot write");
    assert_eq!(desk.read("house.toml"), "mine");
}

#[test]
#[cfg(target_os = "linux")]
fn a_path_need_not_be_unicode() {
    use std::{ffi::OsStr, os::unix::ffi::OsStrExt};

    let desk = Desk::new();
    let odd = |text: &'static [u8]| OsStr::from_bytes(text);
    stdout(desk.command("export").arg(odd(b"caf\xe9")));
    let mut run = desk.command("run --ticks 5 --brain");
    run.args([odd(b"elder=caf\xe9/elder.xml"), "--scenario".as_ref(), odd(b"caf\xe9/house.toml")]);
    stdout(run.arg("--save").arg(odd(b"caf\xe9/game")));
    assert!(stdout(desk.command("check").arg(odd(b"caf\xe9/game"))).ends_with(": ok\n"));
}
