//! Edited brains: `diff`, and the `reload` step of `trace`.

use std::{fs, process::Command};

use serde_json::{Value, json};
use tempfile::TempDir;

use crate::{assert_refused, sisters, stdout};

fn tree(body: &str) -> String {
    format!(r#"<root BTCPP_format="4"><BehaviorTree ID="Main">{body}</BehaviorTree></root>"#)
}

fn chart(body: &str) -> String {
    format!(
        r#"<scxml xmlns="http://www.w3.org/2005/07/scxml" xmlns:game="urn:sisters:game">{body}</scxml>"#
    )
}

fn folder(script: Value) -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    let route = |speed| tree(&format!(r#"<Sequence><Out/><Back speed="{speed}"/></Sequence>"#));
    let boss = |attack| chart(&format!(r#"<state id="Two" game:run="{attack}"/>"#));
    fs::create_dir(folder.path().join("edits")).unwrap();
    for (name, text) in [
        ("old.xml", route(1)),
        ("edits/new.xml", route(2)),
        ("old.scxml", boss("Smash")),
        ("edits/new.scxml", boss("Stomp")),
        ("edits/script.json", script.to_string()),
    ] {
        fs::write(folder.path().join(name), text).unwrap();
    }
    folder
}

fn run_in(folder: &TempDir, arguments: &str) -> Command {
    let mut command = sisters(arguments);
    command.current_dir(folder.path());
    command
}

fn trace(file: &str, script: Value) -> Vec<Value> {
    let lines =
        stdout(&mut run_in(&folder(script), &format!("trace {file} --script edits/script.json")));
    lines.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[test]
fn diff_tells_the_edits_and_their_risks_and_exits_with_1_if_there_are_any() {
    let folder = folder(json!([]));
    assert_eq!(stdout(&mut run_in(&folder, "diff old.xml old.xml")), "They are the same brain.\n");
    let done = run_in(&folder, "diff old.xml edits/new.xml").output().unwrap();
    let expected = "changed /1: Back(speed=1) -> Back(speed=2)\n\n\
        Depending on where it is, a running agent loses\n  the progress of /1: Back(speed=1)\n";
    assert_eq!(
        (done.status.code(), String::from_utf8_lossy(&done.stdout).as_ref()),
        (Some(1), expected)
    );

    let done = run_in(&folder, "diff old.scxml edits/new.scxml --json").output().unwrap();
    let report: Value = serde_json::from_slice(&done.stdout).unwrap();
    assert_eq!(
        (&report["edits"][0]["kind"], &report["risks"][0]["id"]),
        (&json!("changed"), &json!("Two"))
    );
    assert_refused(&mut run_in(&folder, "diff old.xml old.scxml"), "a tree and the other a chart");
}

#[test]
fn a_reload_step_patches_the_brain_to_a_file_beside_the_script() {
    let lines =
        trace("old.xml", json!([{"success": ["Out"]}, {"reload": "new.xml"}, {"repeat": 2}]));
    let lost = json!([{"kind": "progress", "id": "/1", "part": "Back(speed=1)"}]);
    assert_eq!((&lines[1]["halted"], &lines[1]["lost"]), (&json!(["Back"]), &lost));
    assert_eq!(
        [&lines[2]["calls"], &lines[3]["calls"]],
        [&json!(["start Back"]), &json!(["resume Back"])]
    );

    let lines = trace("old.scxml", json!([{}, {"reload": "new.scxml"}, {"failure": ["Stomp"]}]));
    assert_eq!(
        [&lines[2]["halted"], &lines[2]["active"], &lines[3]["calls"]],
        [&json!(["Smash"]), &json!(["Two"]), &json!(["start Stomp"])]
    );
}

#[test]
fn a_reload_that_cannot_be_made_is_refused_before_the_first_step() {
    for (step, cause) in [
        (json!({"reload": "absent.xml"}), "absent.xml: cannot read"),
        (json!({"reload": "new.scxml"}), "it is a chart, and a tree is running"),
        (json!({"reload": "new.xml", "event": "noise"}), "a step of its own"),
        (json!({"repeat": 0}), "nonzero"),
        (json!({"repeat": 4_000_000_000u32}), "with its repeats"),
    ] {
        assert_refused(
            &mut run_in(&folder(json!([{}, step])), "trace old.xml --script edits/script.json"),
            cause,
        );
    }
}

#[test]
fn a_very_long_difference_is_written_with_repeats_and_replays() {
    let folder = folder(json!([]));
    for (name, last) in [("a.xml", "Bark"), ("b.xml", "Bite")] {
        fs::write(
            folder.path().join(name),
            tree(&format!(r#"<Delay delay_msec="1200000"><{last}/></Delay>"#)),
        )
        .unwrap();
    }
    assert_eq!(
        run_in(&folder, "verify a.xml b.xml --script long.json").output().unwrap().status.code(),
        Some(1)
    );
    assert!(fs::metadata(folder.path().join("long.json")).unwrap().len() < 100);
    let lines = stdout(&mut run_in(&folder, "trace b.xml --script long.json"));
    assert!(
        lines.lines().count() == 12_000 && lines.lines().last().unwrap().contains("start Bite")
    );
}

#[test]
fn a_proof_says_which_events_it_leaves_out_and_a_gate_is_not_taken_for_an_action() {
    let folder = folder(json!([{"success": ["only"]}]));
    assert!(
        stdout(&mut run_in(&folder, "verify old.scxml old.scxml"))
            .contains("no event sent that neither listens for")
    );
    let gated =
        chart(r#"<parallel id="P"><state id="A"/><state id="B" game:only-in="A"/></parallel>"#);
    fs::write(folder.path().join("gated.scxml"), gated).unwrap();
    let done = run_in(&folder, "trace gated.scxml --script edits/script.json").output().unwrap();
    assert!(String::from_utf8_lossy(&done.stderr).contains("runs no action `only`"));
}

#[test]
fn a_swap_that_cannot_be_made_is_refused_before_the_game_is_played() {
    let run = "run --scenario crowd --agents 100000 --ticks 1000000000 --swap 999999999:bt";
    assert_refused(&mut sisters(run), "GiB");
}
