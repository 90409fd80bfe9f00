//! What is kept in memory.

use ai_bt::{Site, act, data::Value, utility};
use ai_debug::{Breakpoint, Mark, limits};
use ai_draw::diagram::Light;
use ai_tools::Step;

use super::{Fact::*, *};

#[test]
fn it_says_why_at_any_frame_that_it_holds() {
    let mut game = Game::new(2);
    game.play(5);
    game.tell(1, &[SeesThief]);
    game.play(500);
    assert_eq!(game.why(1), "guard #1 runs Chase, because SeesThief holds.");

    let recording = game.recorder.recording();
    let guard = recording.agent("guard", 1).unwrap();
    assert_eq!(recording.frames(), 1..=505);
    assert_eq!([5, 6].map(|frame| guard.doing(frame)), [Some("Patrol"), Some("Chase")]);
    assert_eq!(guard.decisions().collect::<Vec<_>>(), [1, 6]);
    let turn = guard.moment(6).unwrap();
    assert_eq!(turn.thoughts[0].choices(), ["start Chase", "halt Patrol"]);
    assert_eq!(turn.variables, [("chases".into(), Value::Number(1.0))]);
    assert_eq!(guard.moment(400).unwrap().reasons()[0].since, Some(6));
}

#[test]
fn recording_changes_nothing_that_the_agents_do() {
    let mut game = Game::new(40);
    let mut plain = game.guards.clone();
    for frame in 0..200 {
        game.play_busily(frame..frame + 1, 7);
        for ((state, body), (_, recorded)) in plain.iter_mut().zip(&game.guards) {
            body.facts.clone_from(&recorded.facts);
            game.brain.tick(state, body, TICK).unwrap();
        }
        assert_eq!(plain, game.guards);
    }
}

#[test]
fn a_crowd_is_listed_with_what_it_does_and_only_a_few_are_watched() {
    let mut game = Game::new(5_000);
    game.recorder.watch("guard", 4_999);
    game.recorder.name("guard", 4_999, "Bo");
    game.tell(3_000, &[Hurt]);
    game.play(3);
    let recording = game.recorder.recording();
    assert_eq!(recording.agents().count(), 5_000);
    assert_eq!(recording.agents().filter(|own| own.is_watched()).count(), limits::WATCHED);
    let fleeing = recording.agents().filter(|own| own.doing(3) == Some("Flee"));
    assert_eq!(fleeing.map(|own| own.number()).collect::<Vec<_>>(), [3_000]);
    assert!(game.recorder.moment("guard", 3_000).is_none());
    assert!(game.why(4_999).starts_with("Bo runs Patrol"));
}

#[test]
fn the_list_follows_those_who_are_not_watched_and_drops_those_who_have_left() {
    let mut game = Game::new(30);
    game.play(10);
    game.tell(25, &[Hurt]);
    game.recorder.forget("guard", 29);
    game.guards.truncate(28);
    game.play(160);
    let recording = game.recorder.recording();
    assert_eq!(recording.agent("guard", 25).unwrap().doing(170), Some("Flee"));
    assert_eq!([28, 29].map(|own| recording.agent("guard", own).is_some()), [true, false]);
    game.guards.truncate(1);
    game.play(2 * limits::ABSENCE);
    let recording = game.recorder.recording();
    let present = recording.agents().filter(|own| !own.is_gone(*recording.frames().end()));
    assert_eq!(present.count(), 1);
}

#[test]
fn a_long_pause_of_the_games_own_loses_nobody() {
    let mut game = Game::new(30);
    game.recorder.name("guard", 25, "Bo");
    game.play(3);
    (0..2 * limits::ABSENCE).for_each(|_| game.recorder.begin_frame());
    game.play(limits::ABSENCE / 4);
    let recording = game.recorder.recording();
    assert_eq!(recording.agent("guard", 25).unwrap().name(), "Bo");
    assert!(recording.agents().all(|own| !own.is_gone(u64::MAX)));
}

#[test]
fn a_reason_gives_an_expressions_score_and_a_node_goes_by_its_own_name() {
    let tree = r#"<root BTCPP_format="4"><BehaviorTree ID="Guard" tired="30"><UtilityFallback>
      <Score of="{tired / 100}"><Sequence name="Rest"><Nap/></Sequence></Score>
      <Score of="{0.25}"><Patrol/></Score></UtilityFallback></BehaviorTree></root>"#;
    for (tired, why, route) in [
        ("30", "Nap, because tired / 100 scores 0.30 (tired is 30).", "Rest → Nap"),
        ("10", "Patrol, because its branch scores 0.25.", "score → Patrol"),
    ] {
        let mut game = Game::with(&tree.replace("30", tired), 1);
        game.play(2);
        let (moment, recording) =
            (game.recorder.moment("guard", 0).unwrap(), game.recorder.recording());
        assert_eq!(moment.why(), format!("guard #0 runs {why}"));
        assert!(moment.reasons()[0].route(&moment.outline).ends_with(route));
        assert_eq!(
            (moment.live().score(4), moment.live().part(4) == Some(Light::Failed)),
            (Some(0.25), false)
        );
        let hit = recording.agent("guard", 0).unwrap().find(&Breakpoint::at("guard", "Rest"), 0);
        assert_eq!(hit, Ok((tired == "30").then_some(1)));
    }
}

#[test]
fn nothing_is_claimed_of_the_frames_in_which_an_agent_was_not_watched() {
    let mut game = Game::new(1);
    game.play(3);
    game.recorder.unwatch("guard", 0);
    game.play(3);
    game.recorder.watch("guard", 0);
    game.play(3);
    let recording = game.recorder.recording();
    let guard = recording.agent("guard", 0).unwrap();
    let recorded: Vec<_> = (1..=9).filter(|&frame| guard.moment(frame).is_some()).collect();
    assert_eq!(recorded, [1, 2, 3, 7, 8, 9]);
    assert_eq!(guard.moment(9).unwrap().reasons()[0].since, None);
}

#[test]
fn memory_is_bounded_and_the_start_of_a_long_action_outlives_its_frame() {
    const REGIONS: &str = r#"<root BTCPP_format="4"><BehaviorTree ID="Guard"><Parallel>
      <Sequence><Hurt/><Flee/></Sequence>
      <ReactiveFallback><ReactiveSequence><SeesThief/><Chase/></ReactiveSequence><Patrol/></ReactiveFallback>
    </Parallel></BehaviorTree></root>"#;
    let mut game = Game::with(REGIONS, 1);
    game.recorder.keep_bytes(50_000);
    game.tell(0, &[Hurt]);
    game.play(1);
    game.play_busily(0..5_000, 4);
    let recording = game.recorder.recording();
    assert!(recording.bytes() < 51_000 && *recording.frames().start() > 4_000, "{recording:?}");
    for frame in [*recording.frames().start(), 5_001] {
        let moment = recording.agent("guard", 0).unwrap().moment(frame).unwrap();
        assert_eq!(moment.reasons()[0].since, Some(1));
        assert!(moment.why().starts_with("guard #0 runs Flee, because Hurt holds."));
    }
}

#[test]
fn a_game_that_begins_no_frames_gets_one_for_each_round_of_ticks() {
    let mut game = Game::new(3);
    (0..7).for_each(|_| game.tick_all());
    assert_eq!(game.recorder.recording().frames(), 1..=7);
}

#[test]
fn events_halts_and_inner_brains_are_recorded() {
    let chart = r#"<scxml xmlns="http://www.w3.org/2005/07/scxml" xmlns:game="urn:sisters:game">
      <state id="Calm" game:run="Nap"><transition event="alarm" target="Alert"/></state>
      <state id="Alert" game:brain="guard.xml"/></scxml>"#;
    let source = Source::new("post.scxml", chart).with_files([("guard.xml".into(), GUARD.into())]);
    let mut game = Game::new(1);
    game.brain.read_edit(&source).unwrap();
    game.play(2);
    let (state, body) = &mut game.guards[0];
    let guard = game.recorder.of("guard", 0, &game.brain);
    game.recorder.begin_frame();
    guard.send_event(state, body, &ALARM, 7).unwrap();
    guard.tick(state, body, TICK).unwrap();

    let moment = game.recorder.moment("guard", 0).unwrap();
    assert_eq!(
        moment.steps()[0],
        Step::Received { event: "alarm".into(), payload: Value::Number(7.0) }
    );
    assert_eq!(moment.thoughts[0].choices(), ["halt Nap", "start Patrol"]);
    assert!(moment.why().contains("“alarm”"), "{}", moment.why());
    game.recorder.begin_frame();
    guard.halt(state, body).unwrap();
    assert_eq!(game.recorder.moment("guard", 0).unwrap().thoughts[0].choices(), ["halt Patrol"]);
    let recording = game.recorder.recording();
    assert_eq!(
        recording.agent("guard", 0).unwrap().marks().collect::<Vec<_>>(),
        [(3, Mark::Event)]
    );
}

#[test]
fn scores_are_recorded_and_a_plain_tree_needs_no_files() {
    let root = utility([(Hurt, act(Deed::Flee)), (SeesThief, act(Deed::Chase))]);
    let (tree, recorder) = (ai_bt::Tree::new(root).unwrap(), Recorder::new());
    let mut body = Body { facts: vec![SeesThief], ..Body::default() };
    recorder.of("guard", 0, &tree).tick(&mut tree.spawn(), &mut body, TICK).unwrap();
    let moment = recorder.moment("guard", 0).unwrap();
    let scores = (0..moment.outline.parts.len()).filter_map(|part| moment.live().score(part));
    assert_eq!(scores.collect::<Vec<_>>(), [0.0, 1.0]);
}

#[test]
fn the_heat_counts_runs_and_game_time_and_shows_what_never_ran() {
    let mut game = Game::new(2);
    game.play_busily(0..100, 10);
    let recording = game.recorder.recording();
    let guard = recording.agent("guard", 0).unwrap();
    let (heat, outline) = (guard.heat(100).unwrap(), guard.outline(100).unwrap());
    let of = |name| heat.at(outline.named(name).next().unwrap());
    assert_eq!((heat.ticks(), of("Chase").runs, of("Chase").active), (200, 21, 40 * TICK));
    assert_eq!((of("Flee").runs, of("SeesThief").runs), (0, 200));
    assert!(of("Patrol").processor > Duration::ZERO);
    assert_eq!(heat.at(Site::Part(1_000)).runs, 0);
}

#[test]
fn threads_tick_through_one_recorder() {
    let mut game = Game::new(8);
    for _ in 0..50 {
        game.recorder.begin_frame();
        std::thread::scope(|threads| {
            for (number, (state, body)) in (0..).zip(&mut game.guards) {
                let brain = game.recorder.of("guard", number, &game.brain);
                threads.spawn(move || brain.tick(state, body, TICK).unwrap());
            }
        });
    }
    let recording = game.recorder.recording();
    assert_eq!(recording.agents().filter(|own| own.frames() == Some(1..=50)).count(), 8);
}

#[test]
fn a_breakpoint_is_found_in_a_recording_and_a_wrong_one_says_why() {
    let mut game = Game::new(1);
    game.play_busily(1..100, 10);
    let recording = game.recorder.recording();
    let find = |breakpoint, after| recording.agent("guard", 0).unwrap().find(&breakpoint, after);
    let chase = || Breakpoint::at("guard", "Chase");
    let when = |condition| Breakpoint::when("guard", condition);
    assert_eq!(find(chase(), 10), Ok(Some(20)));
    assert_eq!(find(chase().only_if("chases == 5"), 0), Ok(Some(40)));
    assert_eq!(find(chase().only_for(1), 0), Ok(None));
    assert_eq!(find(Breakpoint::at("guard", "SeesThief"), 2), Ok(Some(10)));
    assert_eq!([0, 20].map(|after| find(when("chases > 2"), after)), [Ok(Some(20)), Ok(None)]);
    // `Hurt` is not read while the thief is seen.
    assert_eq!(find(chase().only_if("!Hurt"), 0), Ok(None));
    assert_eq!(find(chase().only_if("Hurt || chases == 2"), 0), Ok(Some(10)));

    let why = |breakpoint| find(breakpoint, 0).unwrap_err();
    assert!(why(Breakpoint::at("guard", "Chace")).ends_with("did you mean `Chase`?"));
    assert!(why(when("chasse > 2")).ends_with("did you mean `chases`?"));
    assert!(why(when("chases = 2")).contains("`==`"));
    assert!(why(when("chases >")).contains("expected"));
    assert!(why(when(" ")).contains("needs a place or a condition"));
}
