//! `sisters view`, as far as it can be tried with no display.

use crate::{assert_refused, sisters};

#[test]
#[cfg(target_os = "linux")]
fn with_no_display_there_is_a_plain_message() {
    let folder = tempfile::tempdir().unwrap();
    for arguments in ["", "view", "--screenshot never.png --at 3"] {
        assert_refused(sisters(arguments).current_dir(&folder), "cannot open a window");
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_display_that_is_not_there_gets_the_same() {
    let folder = tempfile::tempdir().unwrap();
    assert_refused(sisters("").env("DISPLAY", folder.path().join("none")), "cannot open a window");
}

#[test]
fn bad_flags_are_refused_before_a_window_is_tried() {
    for (arguments, cause) in [
        ("--size 1600", "640x360"),
        ("view --size 10x10", "640x360"),
        ("--load gone.json", "gone.json: cannot read"),
        ("--load gone.json --seed 1", "--seed"),
        ("--screenshot nowhere/a.png", "folder does not exist"),
        ("--scenario huose", "did you mean `house`?"),
    ] {
        assert_refused(&mut sisters(arguments), cause);
    }
}

#[test]
fn a_screenshot_replaces_nothing_but_a_picture() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("mine.xml"), "<root/>").unwrap();
    assert_refused(sisters("--screenshot mine.xml").current_dir(&folder), "not a PNG");
}

#[test]
fn the_editor_refuses_what_it_cannot_edit_before_a_window_is_tried() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("torn.xml"), "<root>\n<BehaviorTree>").unwrap();
    for (arguments, cause) in [
        ("edit torn.xml", "torn.xml:2"),
        ("edit brain", "ends in .xml"),
        ("edit .", "not a file"),
        ("edit new.xml --scene --role eldr", "did you mean `elder`?"),
        ("edit new.xml --scene --connect", "cannot be used with"),
        ("edit new.xml --kind guard", "--connect"),
    ] {
        assert_refused(sisters(arguments).current_dir(&folder), cause);
    }
    assert_eq!(std::fs::read_dir(&folder).unwrap().count(), 1);
}
