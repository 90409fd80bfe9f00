//! The example, as a process of its own.

use std::{
    collections::BTreeSet,
    io::{BufRead, BufReader},
    process::{Child, Command, Stdio},
};

use ai_bevy::debug::{Breakpoint, Link, News, RecordingFile, Request};

use super::{Play, Session};

const GUARD: &str = include_str!("../../../examples/squad/guard.xml");

/// Through cargo, since `cargo test --test app` would leave the example stale or unbuilt.
fn squad() -> Command {
    let mut command = Command::new(env!("CARGO"));
    command.args(["run", "--quiet", "--example", "squad", "--features", "debug", "--"]);
    command
}

/// It is ended also when a test fails.
struct Process(Child);

impl Drop for Process {
    fn drop(&mut self) {
        _ = (self.0.kill(), self.0.wait());
    }
}

impl Play for Process {
    fn frame(&mut self) {
        assert_eq!(self.0.try_wait().unwrap(), None, "the game has ended");
    }
}

#[test]
fn the_squad_stops_at_a_breakpoint_and_takes_an_edit() {
    let child = squad().args(["--headless", "--listen", "0"]).stdout(Stdio::piped()).spawn();
    let (mut game, mut line) = (Process(child.unwrap()), String::new());
    BufReader::new(game.0.stdout.as_mut().unwrap()).read_line(&mut line).unwrap();
    let address = line.trim().strip_prefix("listening on ").unwrap().parse().unwrap();
    let mut session = Session::attach(game, Link::to(address));

    session.link.send(Request::Breakpoints(vec![Breakpoint::at("guard", "Look")]));
    let News::Hit { who, frame, .. } = session.hear(|news| matches!(news, News::Hit { .. })) else {
        unreachable!()
    };
    session.until(Session::is_paused);
    assert_eq!(*session.link.recording().frames().end(), frame);
    let name = session.link.recording().agent("guard", who.number).unwrap().name();
    assert!(name.chars().all(char::is_alphabetic), "{name}");

    let lullaby = r#"<Priority> <Once if="true"> <Doze seconds="999"/> </Once>"#;
    session.link.send(Request::edit("guard", &GUARD.replace("<Priority>", lullaby)));
    session.hear(|news| matches!(news, News::Edited { .. }));
    session.link.send(Request::Step);
    session.until(|session| {
        let guards = session.link.recording().agents().filter(|own| own.kind() == "guard");
        let moments = guards.filter_map(|guard| guard.moment(frame + 1));
        moments.filter(|moment| moment.why().contains("Doze(seconds=999)")).count() == 8
    });
}

#[test]
fn in_the_squads_recording_guards_patrol_chase_search_and_doze() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("squad.rec");
    let output = squad().args(["--frames", "1200", "--record"]).arg(&path).output().unwrap();
    assert!(output.status.success(), "{output:?}");

    let file = RecordingFile::open(&path).unwrap();
    let deeds: BTreeSet<_> = (file.recording().agents())
        .flat_map(|track| track.decisions().filter_map(move |frame| track.doing(frame)))
        .collect();
    for wanted in ["WalkTo", "Chase", "RunTo", "Doze", "Sweeping"] {
        assert!(deeds.contains(wanted), "no {wanted} in {deeds:?}");
    }
}
