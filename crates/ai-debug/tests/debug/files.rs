//! Recordings on disk.

use std::{fs, path::Path};

use ai_debug::{Breakpoint, Recording, RecordingFile};
use ai_draw::diagram::Diagram;

use super::*;

fn recorded(path: &Path, guards: usize, frames: u64) -> Recording {
    let mut game = Game::new(guards);
    game.recorder.write_to(path).unwrap();
    game.play_busily(0..frames, 5);
    game.recorder.recording()
}

#[track_caller]
fn assert_alike(file: &mut RecordingFile, memory: &Recording, frame: u64) {
    let part = file.seek(frame).unwrap();
    for agent in memory.agents() {
        let [read, kept] = [part.agent("guard", agent.number()).unwrap(), agent].map(|own| {
            let moment = own.moment(frame).unwrap();
            (moment.why(), moment.live(), moment.variables, own.heat(frame).cloned())
        });
        assert_eq!(read, kept, "in frame {frame}");
    }
}

#[test]
fn a_long_file_is_read_a_part_at_a_time_and_says_what_the_recorder_did() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("long.rec");
    let mut game = Game::new(16);
    game.recorder.keep_bytes(usize::MAX);
    game.recorder.write_to(&path).unwrap();
    game.play_busily(0..6_000, 3);
    game.recorder.flush().unwrap();

    let (mut file, memory) = (RecordingFile::open(&path).unwrap(), game.recorder.recording());
    assert_eq!((file.frames(), file.lost_bytes()), (1..=6_000, 0));
    let edge = *file.recording().frames().start();
    assert!(edge > 1, "{file:?}");
    for frame in [6_000, edge + 1, edge, 1, 3_000] {
        assert_alike(&mut file, &memory, frame);
    }
}

#[test]
fn a_file_that_is_cut_anywhere_opens_with_the_frames_before_the_cut() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("crash.rec");
    let memory = recorded(&path, 2, 12);
    let (bytes, mut reached) = (fs::read(&path).unwrap(), 0);
    for length in 0..=bytes.len() {
        // A file system may leave zeros where the rest was to be.
        let zeros = vec![0; if length > 40 { length % 2 * 20 } else { 0 }];
        fs::write(&path, [&bytes[..length], &zeros].concat()).unwrap();
        let Ok(file) = RecordingFile::open(&path) else {
            assert!(length < 40);
            continue;
        };
        let last = *file.frames().end();
        assert!(last + 1 >= reached && last <= reached + 1);
        reached = reached.max(last);
        let why = |all: &Recording| Some(all.agent("guard", 1)?.moment(last)?.why());
        assert_eq!(why(file.recording()), why(&memory));
    }
    assert_eq!(reached, 12);
}

#[test]
fn a_panic_leaves_the_frame_in_which_it_came() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("panic.rec");
    let play = || {
        let mut game = Game::new(1);
        game.recorder.write_to(&path).unwrap();
        game.play(9);
        std::panic::resume_unwind(Box::new("the game has a bug"));
    };
    assert!(std::panic::catch_unwind(play).is_err());
    assert_eq!(RecordingFile::open(&path).unwrap().frames(), 1..=9);
}

#[test]
fn what_is_in_memory_can_be_saved_but_not_over_another_kind_of_file() {
    let folder = tempfile::tempdir().unwrap();
    let [path, other] = ["saved.rec", "guard.xml"].map(|name| folder.path().join(name));
    let memory = recorded(&path, 3, 50);
    memory.save(&path).unwrap();
    assert_alike(&mut RecordingFile::open(&path).unwrap(), &memory, 17);

    fs::write(&other, GUARD).unwrap();
    for refusal in [memory.save(&other), Recorder::new().write_to(&other)] {
        assert!(refusal.unwrap_err().message().ends_with("is not a recording"));
    }
    assert_eq!(fs::read_to_string(&other).unwrap(), GUARD);
}

#[test]
fn what_is_no_recording_or_a_later_one_is_refused_by_name() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("file");
    let why = |path: &Path| RecordingFile::open(path).unwrap_err().to_string();
    assert!(why(&path).contains("cannot read this file"));
    assert!(why(folder.path()).contains("it is not a file"));
    fs::write(&path, GUARD).unwrap();
    assert!(why(&path).contains("this is not a recording"));
    fs::write(&path, b"\x89sisters\x02\0\0\0").unwrap();
    assert!(why(&path).contains("format version 2, and this program reads 1"));
}

#[test]
fn a_mutated_file_is_refused_or_read_and_never_panics() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("mutant.rec");
    let (bytes, mut opened) = (fs::read(STORED).unwrap(), 0);
    for seed in 0..1_500 {
        fs::write(&path, mutated(&bytes, seed)).unwrap();
        let Ok(file) = RecordingFile::open(&path) else { continue };
        opened += 1;
        for agent in file.recording().agents() {
            _ = (agent.find(&Breakpoint::when("guard", "chases > 9"), 0), agent.marks().count());
            for moment in agent.decisions().filter_map(|frame| agent.moment(frame)) {
                _ = (moment.why(), moment.live());
            }
            agent.moment(u64::MAX).inspect(|moment| drop(moment.svg()));
            agent
                .outline(0)
                .map(|outline| Diagram::folded(outline, &[1, 3].into(), 1.0, Default::default()));
        }
    }
    assert!(opened > 300, "{opened}");
}

const STORED: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/format-1.rec");

#[test]
fn a_stored_file_of_format_1_still_opens() {
    let file = RecordingFile::open(STORED).unwrap();
    assert_eq!((file.frames(), file.lost_bytes()), (1..=6, 0));
    let guard = file.recording().agent("guard", 0).unwrap();
    let why = |frame| guard.moment(frame).unwrap().why();
    assert_eq!(why(2), "Bo runs Nap, because that is where the brain begins.");
    assert_eq!(
        why(6),
        "Bo runs Chase, because SeesThief holds, the trigger “alarm” has fired and Hurt does not hold."
    );
    assert_eq!(guard.heat(6).unwrap().ticks(), 6);
    assert_eq!(file.recording().agent("guard", 1).unwrap().doing(6), Some("Calm"));
}

#[test]
fn the_next_run_of_a_game_keeps_the_recording_of_the_last() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("game.rec");
    let first = Recorder::new();
    first.name("guard", 1, "Boris");
    first.write_to(&path).unwrap();
    drop(first);
    let bytes = std::fs::read(&path).unwrap();
    Recorder::new().write_to(&path).unwrap();
    assert_ne!(std::fs::read(&path).unwrap(), bytes);
    assert_eq!(std::fs::read(folder.path().join("game.rec.old")).unwrap(), bytes);
}
