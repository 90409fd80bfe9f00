//! `sisters run`, and the flags that it shares.

use std::fs;

use crate::{assert_refused, json, sisters, stdout};

#[test]
fn every_backend_and_any_swaps_give_the_same_hash() {
    let hash = |flags: &str| json(&format!("run --ticks 1500 {flags}"))["hash"].clone();
    let expected = hash("--seed 4");
    for flags in ["--backend fsm", "--backend bt", "--swap 900:bt --swap 0:fsm --swap 1499:fsm"] {
        assert_eq!(hash(&format!("--seed 4 {flags}")), expected, "{flags}");
    }
    assert_ne!(hash("--seed 5"), expected);
    assert_ne!(hash("--seed 4 --scenario classic"), expected);
}

#[test]
fn the_json_accounts_for_every_tick_of_each_sister() {
    let report = json("run --ticks 3000");
    assert_eq!((&report["ticks"], &report["backend"]), (&3000.into(), &"bt-compiled".into()));
    assert!(report["meals"].as_u64() > Some(0) && report["scoldings"].as_u64() > Some(0));
    for role in ["sister", "elder"] {
        let ticks = report["activities"][role].as_object().unwrap().values();
        assert_eq!(ticks.map(|ticks| ticks.as_u64().unwrap()).sum::<u64>(), 3000, "{role}");
    }
}

#[test]
fn the_report_for_people_has_the_hash_in_both_languages() {
    let report = json("run --ticks 50");
    for (lang, word) in [("en", "Meals"), ("zh", "哈希")] {
        let text = stdout(&mut sisters(&format!("run --ticks 50 --lang {lang}")));
        assert!(text.contains(word) && text.contains(report["hash"].as_str().unwrap()), "{text}");
    }
}

#[test]
fn a_scenario_file_plays_like_the_built_in_one_and_a_wrong_one_names_its_line() {
    let folder = tempfile::tempdir().unwrap();
    let (path, (name, text)) =
        (folder.path().join("家.toml"), ("classic", assets::scenarios::CLASSIC));
    let run = || {
        let mut command = sisters("run --ticks 200 --json --scenario");
        command.arg(&path);
        command
    };
    assert_refused(&mut run(), "家.toml: cannot read this file");

    fs::write(&path, text).unwrap();
    let hash = json(&format!("run --ticks 200 --scenario {name}"))["hash"].to_string();
    assert!(stdout(&mut run()).contains(&hash));

    fs::write(&path, format!("# mine\nsped = 3\n{text}")).unwrap();
    assert_refused(&mut run(), "家.toml:2:1");
}

#[test]
fn bad_flags_are_refused_with_their_cause() {
    for (arguments, cause) in [
        ("run --scenario clasic", "did you mean `classic`?"),
        ("run --scene nowhere", "there is no scene `nowhere`"),
        ("run --backend fms", "did you mean `fsm`?"),
        ("run --swap fsm", "such as 100:fsm"),
        ("run --swap 5:tree", "there is no backend `tree`"),
        ("run --ticks 10 --swap 10:fsm", "would never happen"),
        ("run --lang fr", "en, zh"),
        ("--seed 3 run", "--seed"),
    ] {
        assert_refused(&mut sisters(arguments), cause);
    }
}

#[test]
fn a_closed_pipe_is_not_an_error() {
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    assert_eq!(stdout(sisters("run --ticks 10").stdout(writer)), "");
}

#[test]
#[cfg(target_os = "linux")]
fn a_full_disk_is_an_error() {
    let full = fs::File::options().write(true).open("/dev/full").unwrap();
    assert_refused(sisters("run --ticks 10").stdout(full), "cannot write the output");
}

#[test]
fn a_crowd_too_large_for_bonsai_is_refused_at_the_start_and_at_a_swap() {
    for flags in ["--backend bt", "--swap 0:bt"] {
        let arguments = format!("run --scenario crowd --agents 100000 --ticks 1 {flags}");
        assert_refused(&mut sisters(&arguments), "`bt-compiled` runs the same trees");
    }
}

#[test]
#[cfg(target_os = "linux")]
fn help_that_cannot_be_written_is_an_error() {
    let full = std::fs::File::create("/dev/full").unwrap();
    assert_refused(sisters("--help").stdout(full), "cannot write the output");
}

#[test]
fn a_script_is_known_by_its_content_and_names_in_json_cannot_steer_a_terminal() {
    let folder = tempfile::tempdir().unwrap();
    let tree = "<root><BehaviorTree><Action ID=\"a\u{9b}\u{202e}\"/></BehaviorTree></root>";
    for (name, text) in [("steps.txt", "[ {} ]"), ("tree.xml", tree)] {
        std::fs::write(folder.path().join(name), text).unwrap();
    }
    let output = |arguments| stdout(sisters(arguments).current_dir(&folder));
    assert_eq!(output("check steps.txt"), "steps.txt: ok\n");
    assert!(output("trace tree.xml --script steps.txt").contains(r"start a\u009b\u202e"));
}
