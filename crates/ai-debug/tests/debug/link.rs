//! A debugger and a game, over a real socket.

use std::{net::SocketAddr, time::Instant};

use ai_bt::data::Value;
use ai_debug::{Breakpoint, Link, LinkState, Mark, News, Request, Who};

use super::{Fact::*, *};

/// Both ends, taking turns on one thread. So if either ever waited for the other, a test would hang.
pub struct Pair {
    pub game: Game,
    pub link: Link,
    pub address: SocketAddr,
    news: Vec<News>,
}

/// Calls `is_done` until it says so.
#[track_caller]
pub fn wait_for(mut is_done: impl FnMut() -> bool) {
    let began = Instant::now();
    while !is_done() {
        assert!(began.elapsed() < Duration::from_secs(60), "it never happened");
        std::thread::sleep(Duration::from_millis(1));
    }
}

impl Pair {
    pub fn new(guards: usize) -> Self {
        let game = Game::new(guards);
        let address = game.recorder.listen(0).unwrap();
        let mut pair = Self { game, link: Link::to(address), address, news: Vec::new() };
        pair.hear(|news| matches!(news, News::Status(_)));
        pair
    }

    #[track_caller]
    pub fn until(&mut self, is_done: impl Fn(&Self) -> bool) {
        wait_for(|| {
            self.game.frame();
            self.news.extend(self.link.poll());
            is_done(self)
        });
    }

    /// Plays until such news comes.
    #[track_caller]
    pub fn hear(&mut self, is_it: impl Fn(&News) -> bool) -> News {
        self.until(|pair| pair.news.iter().any(&is_it));
        let place = self.news.iter().position(is_it).unwrap();
        self.news.drain(..=place).next_back().unwrap()
    }

    /// Plays until the game has dealt with all that was sent.
    pub fn settle(&mut self) {
        self.link.send(Request::Unwatch(Who::new("nobody", 0)));
        self.hear(|news| *news == News::Refused("the game has no nobody #0".into()));
    }

    pub fn pause(&mut self) {
        self.link.send(Request::Pause);
        self.until(Self::is_paused);
    }

    fn is_paused(&self) -> bool {
        matches!(self.link.state(), LinkState::Attached(status) if status.is_paused)
    }

    pub fn turns(&self) -> u64 {
        self.game.guards[0].1.turns
    }
}

#[test]
fn a_game_listens_on_loopback_and_a_late_debugger_gets_its_past() {
    let mut pair = Pair::new(3);
    assert!(pair.address.ip().is_loopback());
    pair.game.play_busily(0..50, 7);
    pair.pause();
    let (ours, theirs) = (pair.game.recorder.recording(), pair.link.recording());
    assert_eq!(theirs.frames(), 1..=pair.turns());
    for frame in theirs.frames() {
        let [ours, theirs] = [&ours, theirs].map(|own| own.agent("guard", 2).unwrap());
        assert_eq!(ours.moment(frame).unwrap(), theirs.moment(frame).unwrap());
        assert_eq!(ours.heat(frame), theirs.heat(frame));
    }
    let taken = Recorder::new().listen(pair.address.port()).unwrap_err();
    assert!(taken.to_string().starts_with(&format!("cannot listen on {}", pair.address)));
}

#[test]
fn a_breakpoint_finds_its_agent_in_a_crowd_and_the_game_steps_and_goes_on() {
    let mut pair = Pair::new(300);
    let breakpoint = Breakpoint::at("guard", "Chase").only_if("chases == 2");
    pair.link.send(Request::Breakpoints(vec![breakpoint.clone()]));
    pair.settle();
    for facts in [&[SeesThief][..], &[], &[SeesThief]] {
        pair.game.tell(250, facts);
        pair.game.frame();
    }
    let frame = pair.turns();
    let hit = pair.hear(|news| matches!(news, News::Hit { .. }));
    assert_eq!(hit, News::Hit { breakpoint, who: Who::new("guard", 250), frame });
    pair.until(Pair::is_paused);
    let moment = pair.link.recording().agent("guard", 250).unwrap().moment(frame).unwrap();
    assert_eq!(moment.why(), "guard #250 runs Chase, because SeesThief holds.");
    assert_eq!(pair.turns(), frame);

    pair.link.send(Request::Step);
    pair.settle();
    pair.game.play(10);
    assert_eq!(pair.turns(), frame + 1);
    pair.link.send(Request::Resume);
    pair.until(|pair| pair.turns() > frame + 10);
}

#[test]
fn a_game_that_does_not_agree_to_pause_runs_on_past_a_hit() {
    let mut pair = Pair::new(1);
    pair.link.send(Request::Breakpoints(vec![Breakpoint::when("guard", "Hurt")]));
    pair.settle();
    pair.game.tell(0, &[Hurt]);
    let (before, mut news) = (pair.turns(), Vec::new());
    wait_for(|| {
        pair.game.recorder.begin_frame();
        pair.game.tick_all();
        news.extend(pair.link.poll());
        *pair.link.recording().frames().end() > before + 20
    });
    assert_eq!(news.iter().filter(|own| matches!(own, News::Hit { .. })).count(), 1);
    assert!(
        matches!(pair.link.state(), LinkState::Attached(own) if !own.can_pause && !own.is_paused)
    );
}

#[test]
fn a_variable_is_set_and_what_is_misspelt_is_refused() {
    let mut pair = Pair::new(20);
    let set = |name: &str| Request::SetVariable {
        who: Who::new("guard", 19),
        name: name.into(),
        value: Value::Number(40.0),
    };
    pair.link.send(set("chases"));
    pair.hear(|news| *news == News::VariableSet("chases".into()));
    assert_eq!(
        pair.game.brain.variables(&pair.game.guards[19].0).unwrap()[0].1,
        Value::Number(40.0)
    );
    pair.link.send(set("chasse"));
    pair.hear(|news| matches!(news, News::Refused(why) if why.contains("chasse")));
    pair.link.send(Request::Breakpoints(vec![
        Breakpoint::at("gaurd", "Chase"),
        Breakpoint::at("guard", "Chace"),
    ]));
    for wanted in ["`gaurd`", "did you mean `Chase`?"] {
        pair.hear(|news| matches!(news, News::BadBreakpoint { why, .. } if why.contains(wanted)));
    }
}

#[test]
fn an_edit_is_patched_in_and_a_broken_one_changes_nothing() {
    let mut pair = Pair::new(2);
    pair.game.tell(1, &[SeesThief]);
    pair.link.send(Request::edit("guard", &GUARD.replace("Patrol", "Npa")));
    pair.hear(
        |news| matches!(news, News::EditRefused { why, .. } if why.to_string().contains("`Nap`?")),
    );
    pair.link.send(Request::edit("dog", GUARD));
    pair.hear(|news| matches!(news, News::EditRefused { why, .. } if why.to_string().contains("accept_edits")));
    assert_eq!(pair.game.guards[0].1.doing, Some(Deed::Patrol));

    pair.link.send(Request::edit("guard", &GUARD.replace("Patrol", "Nap")));
    pair.hear(|news| matches!(news, News::Edited { edits, .. } if edits[0].contains("Nap")));
    pair.pause();
    let (recording, now) = (pair.link.recording(), pair.turns());
    let [napper, chaser] = [0, 1].map(|number| recording.agent("guard", number).unwrap());
    assert_eq!((napper.doing(1), napper.doing(now)), (Some("Patrol"), Some("Nap")));
    assert_eq!(chaser.marks().map(|own| own.1).collect::<Vec<_>>(), [Mark::Edit]);
    assert_eq!(chaser.moment(now).unwrap().variables[0].1, Value::Number(1.0));
}

#[test]
fn an_edit_cannot_make_the_game_read_its_own_disk() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("guard.xml");
    std::fs::write(&path, GUARD).unwrap();
    let text = format!(
        r#"<root BTCPP_format="4" main_tree_to_execute="Guard"><include path="{}"/></root>"#,
        path.display()
    );
    let mut pair = Pair::new(1);
    assert!(pair.game.brain.read_edit(&Source::new("main.xml", &text)).is_ok());
    pair.link.send(Request::edit("guard", &text));
    pair.hear(
        |news| matches!(news, News::EditRefused { why, .. } if why.to_string().contains("absent")),
    );
}

#[test]
fn after_a_restart_the_debugger_is_back_with_its_breakpoints_and_watches() {
    let mut pair = Pair::new(40);
    pair.link.send(Request::Watch(Who::new("guard", 33)));
    pair.link.send(Request::Breakpoints(vec![Breakpoint::at("guard", "Flee")]));
    pair.settle();
    pair.game = Game::new(40);
    pair.until(|pair| *pair.link.state() == LinkState::Waiting);
    assert_eq!(pair.link.recording().agents().count(), 40);

    pair.game.recorder.listen(pair.address.port()).unwrap();
    pair.until(|pair| pair.game.recorder.moment("guard", 33).is_some());
    pair.game.tell(39, &[Hurt]);
    pair.hear(|news| matches!(news, News::Hit { who, .. } if who.number == 39));
}

#[test]
fn a_second_debugger_waits_for_the_first_whose_going_ends_its_pause() {
    let mut pair = Pair::new(1);
    pair.pause();
    let (mut second, paused_at) = (Link::to(pair.address), pair.turns());
    wait_for(|| {
        pair.game.frame();
        _ = (pair.link.poll(), second.poll());
        *second.state() == LinkState::Busy
    });
    pair.link = second;
    pair.until(|pair| *pair.link.recording().frames().end() > paused_at + 5);
}
