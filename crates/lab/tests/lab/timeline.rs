//! Going back and playing on.

use std::{sync::Arc, time::Duration};

use ai_core::{Form, Site};
use lab::*;

use crate::open;

const DROP: Key = Key::Char('f');

fn hashes(timeline: &Timeline) -> Vec<u64> {
    timeline.now().sides().iter().map(|side| side.hash()).collect()
}

fn input(timeline: &mut Timeline, input: Input) {
    timeline.change(Change::Input(input)).unwrap();
}

/// A game with every kind of change in it, and its hashes before each tick.
pub fn eventful(backends: &[Backend], ticks: u64) -> (Timeline, Vec<Vec<u64>>) {
    let setup = Arc::new(open("house"));
    let mut timeline = Timeline::new(Recording::new(setup, 7, backends)).unwrap();
    let mut seen = vec![hashes(&timeline)];
    for tick in 0..ticks {
        let inputs = match tick {
            0 | 64 => vec![Input::Press(DROP), Input::Release(DROP)],
            90 => vec![Input::Click(Point::new(11.3, 9.7))],
            130 => vec![Input::Set { parameter: 0, value: 4 }],
            200 => vec![Input::Play(Some(1)), Input::Press(Key::Left)],
            230 => vec![Input::Release(Key::Left), Input::Play(None)],
            _ => vec![],
        };
        inputs.into_iter().for_each(|own| input(&mut timeline, own));
        if tick % 96 == 32 {
            let backend = timeline.now().sides()[0].backend(0).next();
            timeline.change(Change::Swap { side: 0, who: Who::One(0), backend }).unwrap();
        }
        if tick == 300 {
            timeline.change(Change::Brains(Arc::new(open("house")))).unwrap();
        }
        timeline.seek(tick + 1);
        seen.push(hashes(&timeline));
    }
    (timeline, seen)
}

#[test]
fn going_back_to_any_tick_and_on_gives_the_original_hashes_on_every_backend() {
    let (mut timeline, seen) = eventful(Backend::ALL, 400);
    assert_eq!(timeline.difference(), None);
    for tick in (0..400).rev() {
        for tick in [tick, (tick + 40).min(400)] {
            timeline.seek(tick);
            assert_eq!(hashes(&timeline), seen[tick as usize], "tick {tick}");
        }
    }
}

#[test]
fn a_change_in_the_past_replaces_the_future_and_lets_go_of_its_keys() {
    let (mut timeline, seen) = eventful(&[Backend::Bt], 400);
    timeline.seek(210);
    input(&mut timeline, Input::Release(DROP));
    assert_eq!(timeline.end(), 400, "a key coming up is no change");
    input(&mut timeline, Input::Click(Point::new(12.5, 10.5)));
    assert!(timeline.end() == 210 && timeline.log().all(|line| line.tick < 210));
    assert_eq!(timeline.sample(0, 0, 250), None);
    let is_release = |change: &Change| matches!(change, Change::Input(Input::Release(Key::Left)));
    assert!(timeline.recording().changes_at(210).any(is_release));

    timeline.seek(400);
    let branch = hashes(&timeline);
    assert_ne!(branch, seen[400]);
    timeline.seek(5);
    timeline.seek(400);
    assert_eq!(hashes(&timeline), branch);
}

#[test]
fn an_hour_keeps_a_bounded_log_and_samples_and_can_still_go_back() {
    let recording = Recording::new(Arc::new(open("house")), 1, &[Backend::Fsm]);
    let mut timeline = Timeline::new(recording).unwrap();
    timeline.seek(5_000);
    let early = hashes(&timeline);
    timeline.seek(36_000);
    assert!(timeline.log().len() <= 2_000);
    // The samples have been thinned twice, so that four ticks share one.
    assert!(timeline.sample(0, 0, 3).is_some());
    assert!(
        (0..36_000).all(|tick| timeline.sample(0, 0, tick) == timeline.sample(0, 0, tick & !3))
    );
    timeline.seek(5_000);
    assert_eq!(hashes(&timeline), early);
}

#[test]
fn a_played_character_obeys_keys_and_her_brain_rests() {
    let mut game = open("classic").start(0, Backend::Fsm).unwrap();
    game.watch();
    game.step();
    game.input(Input::Play(Some(0)));
    let x = |game: &dyn AnyGame| game.profile(0, Lang::En).bounds.x;
    let before = x(&*game);
    // A tap between two ticks still counts.
    game.input(Input::Press(Key::Right));
    game.input(Input::Release(Key::Right));
    (0..20).for_each(|_| game.step());
    assert_eq!((x(&*game) - before, game.thought(0).steps.len()), (1.0, 0));
    game.input(Input::Play(None));
    game.step();
    assert_eq!(game.thought(0).choices(), ["start Daydream"]);
}

#[test]
fn a_breakpoint_on_a_state_and_one_on_its_leaf_are_hit_in_the_same_ticks() {
    let ticks = [(Backend::Fsm, "Eating"), (Backend::Bt, "Eat"), (Backend::BtCompiled, "Eat")];
    let [chart, bonsai, compiled] = ticks.map(|(backend, label)| {
        let (setup, form): (_, Form) = (Arc::new(open("house")), backend.form());
        let part = setup.outline(0, form).parts.iter().position(|part| part.label == label);
        let breakpoints = [Breakpoint::Site { role: 0, form, site: Site::Part(part.unwrap()) }];
        let mut timeline = Timeline::new(Recording::new(setup, 3, &[backend])).unwrap();
        let is_hit = |_: &u64| timeline.step_with(&breakpoints, &|| Duration::ZERO).hit.is_some();
        (0..2_000).filter(is_hit).collect::<Vec<_>>()
    });
    assert!((3..40).contains(&chart.len()), "{chart:?}");
    assert_eq!([&bonsai, &compiled], [&chart; 2]);
}

#[test]
fn a_crowd_that_differs_names_somebody_although_nobody_watched_her() {
    let mut setup = Setup::<Sisters>::generate("crowd", 200).unwrap();
    setup.set_tree("elder", <Sisters as Cast>::tree(0)).unwrap();
    let recording = Recording::new(Arc::new(setup), 0, &[Backend::Fsm, Backend::BtCompiled]);
    let mut timeline = Timeline::new(recording).unwrap();
    timeline.seek(3);
    let who = timeline.difference().unwrap().who.unwrap();
    assert!(timeline.now().sides()[0].role(who) == 1 && !timeline.watched().contains(&who));
}

#[test]
fn no_side_or_a_side_or_a_role_that_is_not_there_is_no_panic() {
    let recording = |backends| Recording::new(Arc::new(open("house")), 0, backends);
    assert_eq!(Timeline::new(recording(&[])).err(), Some(Error::NoSides));
    assert_eq!(Save::new(&recording(&[]), &[]).err(), Some(Error::NoSides));

    let mut timeline = Timeline::new(recording(&[Backend::Fsm])).unwrap();
    let swap = timeline.change(Change::Swap { side: 1, who: Who::Everyone, backend: Backend::Bt });
    assert!(matches!(swap, Err(Error::NoSuchSide { side: 1, sides: 1, .. })));
    assert!(timeline.recording().changes().is_empty());
    let nowhere = [Breakpoint::Site { role: 9, form: Form::Chart, site: Site::Part(1) }];
    assert_eq!(timeline.step_with(&nowhere, &|| Duration::ZERO).hit, None);
    let both = recording(&[Backend::Fsm, Backend::Bt]);
    assert!(matches!(Save::new(&both, timeline.now().sides()), Err(Error::CannotSave(_))));
}
