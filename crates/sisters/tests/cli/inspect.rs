//! `--record`, and `sisters inspect` as far as it can be tried with no display.

use std::fs;

use ai_debug::RecordingFile;

use crate::{assert_refused, sisters, stdout};

#[test]
fn a_recorded_game_is_the_same_game_and_says_why_across_a_swap() {
    let folder = tempfile::tempdir().unwrap();
    let run = |more| {
        stdout(sisters("run --ticks 400 --swap 200:fsm --json").args(more).current_dir(&folder))
    };
    assert_eq!(run(&["--record", "house.rec"][..]), run(&[]));
    let file = RecordingFile::open(folder.path().join("house.rec")).unwrap();
    let sister = file.recording().agent("sister", 0).unwrap();
    assert_eq!(file.frames(), 1..=400);
    assert_eq!(
        [200, 201].map(|tick| sister.outline(tick).unwrap().form),
        [ai_core::Form::Tree, ai_core::Form::Chart]
    );
    assert!(
        sister
            .moment(396)
            .unwrap()
            .why()
            .starts_with("Xiaomei runs Behave, because SeesElder holds")
    );
}

#[test]
fn a_recorded_trace_prints_the_same_and_has_a_tick_for_each_line() {
    let folder = tempfile::tempdir().unwrap();
    stdout(sisters("export .").current_dir(&folder));
    fs::write(folder.path().join("noise.json"), r#"[{}, {"true": ["HeardNoise"]}]"#).unwrap();
    for brain in ["elder.xml", "elder.scxml"] {
        let trace = |more| {
            stdout(sisters("trace --script noise.json").arg(brain).args(more).current_dir(&folder))
        };
        let lines = trace(&["--record", "elder.rec"][..]);
        assert_eq!(lines, trace(&[]));
        let (file, last) = (
            RecordingFile::open(folder.path().join("elder.rec")).unwrap(),
            lines.lines().count() as u64,
        );
        assert_eq!(file.frames(), 1..=last);
        let why = file.recording().agent("elder", 0).unwrap().moment(last).unwrap().why();
        assert_eq!(why, "elder runs Investigate, because HeardNoise holds.");
    }
    assert_refused(
        sisters("trace elder.xml --script noise.json --record elder.xml").current_dir(&folder),
        "not a recording",
    );
}

#[test]
fn bad_input_is_refused_before_a_window_is_tried() {
    let folder = tempfile::tempdir().unwrap();
    stdout(sisters("run --ticks 20 --record house.rec --save house.json").current_dir(&folder));
    for (arguments, cause) in [
        ("", "required"),
        ("gone.rec", "gone.rec: cannot read"),
        ("house.json", "not a recording"),
        ("house.rec --connect", "cannot be used with"),
        ("house.rec --at 21", "goes from 1 to 20"),
        ("house.rec --agent Xiaomai", "did you mean `Xiaomei`?"),
        ("house.rec --screenshot house.rec", "not a PNG"),
        ("--connect 70000", "1 to 65535"),
        ("--connect 127.0.0.1:0", "port 0"),
        ("--connect --brain guard=gone.xml", "gone.xml: cannot read"),
    ] {
        assert_refused(
            sisters("inspect").args(arguments.split_whitespace()).current_dir(&folder),
            cause,
        );
    }
}
