//! `sisters run --save` and `--load`, threads, and the system's language.

use std::fs;

use serde_json::Value;

use crate::{assert_refused, json, sisters, stdout};

#[test]
fn a_loaded_game_runs_on_to_the_hash_of_an_unbroken_one_on_every_backend() {
    for game in ["--seed 5", "--scenario crowd --agents 300", "--scene soldiers"] {
        let folder = tempfile::tempdir().unwrap();
        let run = |flags: &str| -> Value {
            let mut command = sisters(&format!("run --json {flags}"));
            serde_json::from_str(&stdout(command.current_dir(folder.path()))).unwrap()
        };
        let whole = run(&format!("{game} --ticks 300"));
        run(&format!("{game} --ticks 100 --backend bt --swap 50:fsm --save a.json"));
        run("--load a.json --ticks 70 --swap 120:bt --save a.json");
        for backend in ["fsm", "bt", "bt-compiled"] {
            let rest = run(&format!("--load a.json --ticks 130 --backend {backend}"));
            for key in ["hash", "ticks", "seed", "scenario", "activities"] {
                assert_eq!(rest[key], whole[key], "{game} on {backend}");
            }
        }
    }
}

#[test]
fn what_cannot_be_saved_or_loaded_is_refused_and_nothing_is_lost() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("notes.txt"), "mine").unwrap();
    stdout(sisters("run --ticks 9 --save a.json").current_dir(folder.path()));
    for (flags, cause) in [
        ("--save notes.txt", "not a save"),
        ("--save nowhere/a.json", "folder does not exist"),
        ("--load notes.txt", "not a save"),
        ("--load a.json --seed 3", "--seed"),
        ("--load a.json --swap 8:bt", "goes on from tick 9"),
        ("--agents 10", "`crowd` is generated"),
        ("--threads 0", "--threads"),
    ] {
        assert_refused(sisters(&format!("run {flags}")).current_dir(folder.path()), cause);
    }
    assert_eq!(fs::read_to_string(folder.path().join("notes.txt")).unwrap(), "mine");
}

#[test]
fn a_crowd_has_the_same_hash_on_any_number_of_threads() {
    let hash = |threads| {
        json(&format!("run --scenario crowd --agents 3000 --ticks 40 --threads {threads}"))["hash"]
            .take()
    };
    assert_eq!([hash(2), hash(5)], [hash(1), hash(1)]);
}

#[test]
#[cfg(target_os = "linux")]
fn the_language_follows_the_locale_unless_it_is_given() {
    let report = |flags| stdout(sisters(flags).env("LC_ALL", "zh_CN.UTF-8"));
    assert!(report("run --ticks 1").contains("哈希"));
    assert!(report("run --ticks 1 --lang en").contains("Hash"));
}

#[test]
fn a_save_holds_the_files_that_its_brains_run() {
    let folder = tempfile::tempdir().unwrap();
    let chart = |body| format!(r#"<scxml xmlns:game="urn:sisters:game">{body}</scxml>"#);
    let tree = r#"<root><BehaviorTree ID="A"><RunBrain src="./walk.scxml"/></BehaviorTree></root>"#;
    std::fs::create_dir_all(folder.path().join("brains/inner")).unwrap();
    for (name, text) in [
        ("brains/top.scxml", chart(r#"<state id="Calm" game:brain="inner/calm.xml"/>"#)),
        ("brains/inner/calm.xml", tree.into()),
        ("brains/inner/walk.scxml", chart(r#"<state id="Walk" game:run="Stroll"/>"#)),
    ] {
        std::fs::write(folder.path().join(name), text).unwrap();
    }
    let hash = |flags: &str| {
        let mut command = sisters(&format!("run --backend fsm --json {flags}"));
        let output = stdout(command.current_dir(folder.path()));
        serde_json::from_str::<serde_json::Value>(&output).unwrap()["hash"]
            .as_str()
            .unwrap()
            .to_string()
    };
    let whole = hash("--brain sister=brains/top.scxml --ticks 200");
    hash("--brain sister=brains/top.scxml --ticks 100 --save game.json");
    std::fs::remove_dir_all(folder.path().join("brains")).unwrap();
    hash("--load game.json --ticks 50 --save again.json");
    assert_eq!(hash("--load again.json --ticks 50"), whole);
}
