//! Trees with variables, in `trace`, `verify` and a saved game.

use std::{fs, process::Command};

use serde_json::{Value, json};
use tempfile::TempDir;

use crate::{assert_refused, sisters, stdout};

/// A folder with `script.json`, and `t.xml`, whose main tree has `body` on line 2.
fn folder(body: &str, script: Value) -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    let tree = format!(
        "<root BTCPP_format=\"4\" main_tree_to_execute=\"T\"><BehaviorTree ID=\"T\">\n{body}</BehaviorTree></root>"
    );
    fs::write(folder.path().join("t.xml"), tree).unwrap();
    fs::write(folder.path().join("script.json"), script.to_string()).unwrap();
    folder
}

fn within(folder: &TempDir, arguments: &str) -> Command {
    let mut command = sisters(arguments);
    command.current_dir(folder.path());
    command
}

const TRACE: &str = "trace t.xml --script script.json";

fn last_line(output: &str) -> Value {
    serde_json::from_str(output.lines().last().unwrap()).unwrap()
}

#[test]
fn a_trace_sets_and_prints_variables_and_locates_what_cannot_be_worked_out() {
    let script = json!([{"set": {"n": 0, "t": "ab"}}, {"repeat": 40}]);
    let last = |code: &str| {
        let folder = folder(&format!(r#"<Script code="{code}"/>"#), script.clone());
        last_line(&stdout(&mut within(&folder, TRACE)))
    };
    assert_eq!(
        last("n += t.length"),
        json!({"calls": [], "halted": [], "status": "success", "vars": {"n": 82, "t": "ab"}})
    );
    for (code, cause) in [
        ("n = t.length / n", "division by zero"),
        ("m := n + m .. t", "`m` has no value yet"),
        ("n = t", "`n` holds a number, and cannot take 'ab'"),
        ("t = t .. t .. n", "the value is beyond the limit of 64 KiB and 32 levels"),
    ] {
        let line = last(code);
        let error = format!("t.xml:2: in `{code}`: {cause}");
        assert_eq!((&line["status"], &line["errors"]), (&json!("failure"), &json!([error])));
    }
    let deep = format!(r#"<Script code="n := {}1"/>"#, "(".repeat(10_000));
    assert_refused(&mut within(&folder(&deep, script), TRACE), "t.xml:2:9: cannot read `code`");
}

#[test]
fn a_trace_runs_a_chosen_tree_with_nav2s_nodes_and_with_stand_ins_if_asked() {
    let body = r#"<A/></BehaviorTree><BehaviorTree ID="U">
        <RecoveryNode><Odd><B/></Odd><SubTree ID="Absent"/></RecoveryNode>"#;
    let folder = folder(body, json!([{"failure": ["B"]}]));
    assert_refused(&mut within(&folder, &format!("{TRACE} --tree U")), "`Odd` is a custom node");
    let output = within(&folder, &format!("{TRACE} --tree U --stand-ins")).output().unwrap();
    let calls = &last_line(str::from_utf8(&output.stdout).unwrap())["calls"];
    assert_eq!(*calls, json!(["start B", "start Absent"]));
    assert_eq!(String::from_utf8_lossy(&output.stderr).matches("warning: ").count(), 2);
}

#[test]
fn a_game_whose_brain_has_variables_loads_and_runs_on_to_the_hash_of_an_unbroken_one() {
    let body = r#"<Sequence><RunOnce><Script code="laps := 0"/></RunOnce>
        <WalkToWaypoint _onSuccess="laps += 1"/><Sleep msec="{laps * 300}"/></Sequence>"#;
    let folder = folder(body, json!([]));
    let hash = |flags: &str| {
        last_line(&stdout(&mut within(&folder, &format!("run --json {flags}"))).replace('\n', ""))["hash"].take()
    };
    let game = "--brain elder=t.xml --backend bt-compiled";
    hash(&format!("{game} --ticks 200 --save a.json"));
    let whole = hash(&format!("{game} --ticks 600"));
    for backend in ["bt", "bt-compiled"] {
        assert_eq!(hash(&format!("--load a.json --ticks 400 --backend {backend}")), whole);
    }
    assert_ne!(hash("--backend bt-compiled --ticks 600"), whole);
}
