//! The debugger, on a recording and on a game at the other end of a socket.

use std::{
    fs,
    path::Path,
    time::{Duration, Instant},
};

use ai_bt::{Agent, AnyBrain, Brain, HotBrain, RunState, Source, Status, Turn, data::Value};
use ai_debug::Recorder;
use serde::Deserialize;

use super::*;
use crate::debugger::{self, Debugger, DebuggerOptions, Subject};

pub const GUARD: &str = r#"<root BTCPP_format="4"><BehaviorTree ID="Guard" chases="0"><Priority>
  <Once if="SeesThief"><Sequence><Script code="chases += 1"/><Chase/></Sequence></Once>
  <Once if="Hurt"><Flee/></Once>
  <Otherwise><Patrol/></Otherwise>
</Priority></BehaviorTree></root>"#;

#[derive(Clone, Debug, PartialEq, Deserialize)]
enum Fact {
    SeesThief,
    Hurt,
}

#[derive(Clone, Debug, PartialEq, Deserialize)]
enum Deed {
    Chase,
    Flee,
    Patrol,
    Nap,
}

/// Whether it sees the thief.
struct Body(bool);

impl Agent for Body {
    type Condition = Fact;
    type Action = Deed;

    fn check(&self, fact: &Fact) -> bool {
        self.0 && *fact == Fact::SeesThief
    }

    fn run(&mut self, deed: &Deed, _: &mut Turn) -> Status {
        if *deed == Deed::Chase && !self.0 { Status::Success } else { Status::Running }
    }
}

/// Guard `n` sees the thief in ticks `10n + 5` to `10n + 9` of each thousand.
pub struct Game {
    pub recorder: Recorder,
    brain: HotBrain<Fact, Deed>,
    guards: Vec<RunState>,
    ticks: u64,
}

impl Game {
    pub fn new(guards: usize) -> Self {
        let formats = [ai_bt::tree_format()];
        let brain = AnyBrain::read(&Source::new("guard.xml", GUARD), &formats).unwrap();
        let brain = HotBrain::new(brain).with_formats(&formats);
        Self { recorder: Recorder::new(), guards: vec![brain.spawn(); guards], brain, ticks: 0 }
    }

    pub fn frame(&mut self) {
        self.recorder.accept_edits("guard", &mut self.brain);
        if self.recorder.begin_frame_unless_paused() {
            self.ticks += 1;
            for (number, state) in (0..).zip(&mut self.guards) {
                let body = &mut Body(self.ticks % 1000 / 5 == 2 * number + 1);
                self.recorder
                    .of("guard", number, &self.brain)
                    .tick(state, body, Duration::from_millis(100))
                    .unwrap();
            }
        }
    }
}

impl Model for Debugger {
    type Screen = debugger::ui::Screen;

    fn frame(&mut self, screen: &mut Self::Screen, context: &Context) {
        self.pass(0.1);
        screen.show(context, self);
    }
}

impl Desk<Debugger> {
    fn on(subject: Subject) -> Self {
        Self::with(debugger::begin(&DebuggerOptions::new(subject)).unwrap(), 1280.0, 720.0)
    }

    fn on_recording(path: &Path, guards: usize, ticks: u64) -> Self {
        let mut game = Game::new(guards);
        game.recorder.write_to(path).unwrap();
        (0..ticks).for_each(|_| game.frame());
        game.recorder.flush().unwrap();
        Self::on(Subject::Recording(path.into()))
    }

    fn key(&mut self, key: Key) {
        self.press(key, Modifiers::NONE);
    }

    /// Types into the field that shows `words`.
    fn enter(&mut self, words: &str, text: &str) {
        self.click_on(words);
        self.type_in(text);
        self.key(Key::Enter);
    }

    /// Clicks the box of the diagram that says `words`.
    fn select(&mut self, words: &str) {
        let is_it = |text: &&Text| {
            text.words == words
                && Rect::from_x_y_ranges(216.0..=1036.0, 80.0..=550.0).contains_rect(text.ink)
        };
        self.click(self.texts.iter().find(is_it).expect(words).ink.center());
    }

    #[track_caller]
    fn wait_for(&mut self, game: &mut Game, words: &str) {
        let began = Instant::now();
        while !self.shows(words) {
            assert!(
                began.elapsed().as_secs() < 60,
                "never saw {words:?} among {:?}",
                self.session.notice
            );
            (0..3).for_each(|_| game.frame());
            self.send([]);
        }
    }
}

#[test]
fn a_recording_is_searched_filtered_and_walked_by_its_decisions() {
    let folder = tempfile::tempdir().unwrap();
    let mut desk = Desk::on_recording(&folder.path().join("a.rec"), 12, 27);
    assert!(desk.shows("a.rec · 27 ticks") && desk.shows("Agents: 12 of 12"));
    desk.click_on("Doing anything");
    desk.click_on("Chase · 1");
    desk.expect("Agents: 1 of 12");
    desk.key(Key::ArrowDown);
    desk.expect("guard #2 runs Chase, because SeesThief holds.");
    desk.click_on("Doing Chase");
    desk.click_on("Doing anything");
    desk.type_in("/");
    desk.type_in("#1 pat");
    desk.key(Key::Escape);
    desk.expect("Agents: 3 of 12");

    for (key, tick) in [("[", 25), ("[", 1), ("]", 25), (",", 24), (".", 25)] {
        desk.type_in(key);
        assert_eq!(desk.session.now(), tick);
    }
}

#[test]
fn a_recording_plays_to_a_breakpoint_and_a_wrong_one_is_refused_with_a_suggestion() {
    let folder = tempfile::tempdir().unwrap();
    let mut desk = Desk::on_recording(&folder.path().join("a.rec"), 3, 2_500);
    desk.select("Chase");
    desk.enter("only if…, then Enter", "chasse == 2");
    assert!(desk.shows("did you mean `chases`?") && desk.session.breakpoints.is_empty());
    // The field keeps the keyboard, or the correction would be taken for keys.
    desk.press(Key::A, Modifiers::COMMAND);
    desk.type_in("chases == 2");
    desk.key(Key::Enter);
    desk.key(Key::Space);
    while desk.session.is_running() {
        desk.session.pass(0.25);
    }
    desk.send([]);
    assert!(
        desk.shows("Stopped at Chase if chases == 2 · guard #0") && desk.session.now() == 1_005
    );
    for (tick, words) in
        [(1_015, "guard #1 runs"), (1_025, "guard #2 runs"), (1_025, "No breakpoint is hit after")]
    {
        desk.key(Key::N);
        assert!(desk.shows(words) && desk.session.now() == tick, "{words}");
    }
}

#[test]
fn the_heat_view_counts_and_says_what_never_ran() {
    let folder = tempfile::tempdir().unwrap();
    let mut desk = Desk::on_recording(&folder.path().join("a.rec"), 3, 100);
    desk.select("Chase");
    desk.expect("runs 3 · game time 1.5 s");
    desk.key(Key::H);
    assert_eq!(desk.texts.iter().filter(|text| text.words == "never").count(), 2);
    desk.expect("over 300 ticks of every watched guard");
}

#[test]
fn nothing_overlaps_or_is_cut_off_in_either_language() {
    let folder = tempfile::tempdir().unwrap();
    let mut desk = Desk::on_recording(&folder.path().join("a.rec"), 8, 300);
    desk.select("Chase");
    for size in [vec2(1280.0, 720.0), vec2(1600.0, 900.0)] {
        desk.size = size;
        for pages in [["History", "Breakpoints"], ["历史", "断点"]] {
            for page in pages {
                desk.send([]);
                desk.click_on(page);
                desk.assert_nothing_overlaps_or_is_cut_off();
            }
            desk.key(Key::L);
        }
    }
}

#[test]
fn a_file_that_is_cut_short_says_so_and_one_that_is_no_recording_changes_nothing() {
    let folder = tempfile::tempdir().unwrap();
    let [whole, cut] = ["a.rec", "b.rec"].map(|name| folder.path().join(name));
    let mut desk = Desk::on_recording(&whole, 2, 50);
    for (bytes, words) in
        [(GUARD.into(), "is not a recording"), (fs::read(&whole).unwrap(), "whole up to tick")]
    {
        fs::write(&cut, &bytes[..bytes.len() * 3 / 4]).unwrap();
        desk.session.apply(debugger::Command::Load(cut.clone()));
        desk.send([]);
        assert!(desk.shows(words) && desk.shows("guard #0 runs Patrol"), "{words}");
    }
}

#[test]
fn a_running_game_is_stopped_stepped_given_a_variable_patched_and_found_again() {
    let (mut game, folder) = (Game::new(40), tempfile::tempdir().unwrap());
    let address = game.recorder.listen(0).unwrap();
    let mut desk = Desk::on(Subject::Game(address));
    desk.expect("Waiting for a game at");
    desk.wait_for(&mut game, "Why is guard #0");

    desk.type_in("b");
    desk.type_in("chases == 77");
    desk.key(Key::Enter);
    desk.key(Key::Space);
    desk.wait_for(&mut game, "is paused at");
    desk.enter("Search agents", "19");
    desk.click_on("guard #19");
    assert!(desk.shows("was not watched") || desk.shows("from its next tick on"));
    let paused_at = game.ticks;
    desk.type_in(".");
    desk.wait_for(&mut game, "guard #19 runs");
    assert_eq!((game.ticks, desk.session.now()), (paused_at + 1, paused_at + 1));

    let chases = |game: &Game| game.brain.variables(&game.guards[19]).unwrap()[0].1.clone();
    let old = chases(&game).to_string();
    let field = desk
        .texts
        .iter()
        .find(|text| text.words == old && text.ink.left() > 1200.0)
        .unwrap()
        .ink
        .center();
    for (text, words) in [("many", "“many” is not one"), ("77", "just before")] {
        desk.click(field);
        desk.type_in(text);
        desk.key(Key::Enter);
        assert!(desk.shows(words), "{words}");
    }
    desk.key(Key::Space);
    desk.wait_for(&mut game, "Stopped at chases == 77 · guard #19");
    assert_eq!(chases(&game), Value::Number(77.0));

    let path = folder.path().join("guard.xml");
    fs::write(&path, GUARD.replace("Patrol", "Napp")).unwrap();
    desk.session.apply(debugger::Command::Load(path.clone()));
    desk.wait_for(&mut game, "did you mean `Nap`?");
    fs::write(&path, GUARD.replace("Patrol", "Nap")).unwrap();
    desk.wait_for(&mut game, "Every guard runs the edited brain");
    desk.key(Key::Space);
    desk.wait_for(&mut game, "guard #19 runs Nap");

    let saved = folder.path().join("saved.rec");
    desk.session.apply(debugger::Command::Save(saved.clone()));
    Desk::on(Subject::Recording(saved)).expect("Nap");

    game = Game::new(40);
    desk.wait_for(&mut game, "Waiting for a game at");
    game.recorder.listen(address.port()).unwrap();
    desk.wait_for(&mut game, "Every guard runs the edited brain");
    desk.wait_for(&mut game, "guard #19 runs Nap");
}
