//! Swapping, inputs, the clock and the menus.

use super::*;

#[test]
fn keys_and_tabs_swap_a_side_or_one_character_and_the_sides_stay_in_step() {
    use Backend::{Bt, BtCompiled, Fsm};
    let mut desk = Desk::usual();
    assert_eq!(desk.backends(), [[Fsm, Fsm], [Bt, Bt]]);
    assert!(desk.shows("Xiaomei as a statechart") && desk.shows("Xiaomei as a behaviour tree"));
    desk.play(100);
    desk.press(Key::Tab, Modifiers::NONE);
    assert!(!desk.shows("as a statechart"));
    desk.play(100);
    desk.press(Key::S, Modifiers::NONE);
    desk.press(Key::C, Modifiers::NONE);
    desk.press(Key::Tab, Modifiers::SHIFT);
    assert_eq!(desk.backends(), [[Bt, Bt], [Bt, BtCompiled]]);
    desk.play(100);
    desk.click_on("BT compiled");
    assert_eq!(desk.backends(), [[BtCompiled, BtCompiled], [Bt, BtCompiled]]);
    desk.play(904);
    assert!(desk.shows("IN STEP for 1,204 ticks") && desk.shows("Aya as a behaviour tree"));
}

#[test]
fn a_key_or_a_click_drops_food_on_both_sides() {
    let hash_after = |act: fn(&mut Desk)| {
        let mut desk = Desk::usual();
        act(&mut desk);
        desk.play(5);
        assert!(desk.shows("IN STEP"));
        desk.session.side(1).hash()
    };
    let untouched = hash_after(|_| ());
    assert_ne!(hash_after(|desk| desk.press(Key::F, Modifiers::NONE)), untouched);
    assert_ne!(hash_after(|desk| desk.click(Pos2::new(960.0, 310.0))), untouched);
    assert_eq!(hash_after(|desk| desk.click(Pos2::new(900.0, 700.0))), untouched, "on the diagram");
}

#[test]
fn the_clock_pauses_steps_speeds_up_and_restarts() {
    let mut desk = Desk::usual();
    let ticks_in_a_second = |desk: &mut Desk| {
        let before = desk.session.timeline.tick();
        (0..64).for_each(|_| desk.session.pass(1.0 / 64.0));
        desk.session.timeline.tick() - before
    };
    assert_eq!(ticks_in_a_second(&mut desk), 10);
    desk.send([Event::Text("+".into())]);
    assert_eq!(ticks_in_a_second(&mut desk), 20);
    // After Tab, egui would hand Space to a button.
    desk.press(Key::Tab, Modifiers::NONE);
    desk.press(Key::Space, Modifiers::NONE);
    assert_eq!(ticks_in_a_second(&mut desk), 0);
    desk.send([Event::Text(".".into())]);
    assert!(desk.shows("for 31 ticks"));
    desk.press(Key::R, Modifiers::NONE);
    assert!(desk.shows("for 0 ticks"));
    assert_eq!(desk.session.backend(0), Some(Backend::Bt));
}

#[test]
fn a_seed_can_be_typed_and_a_scenario_picked() {
    let mut desk = Desk::usual();
    desk.click_on("0");
    desk.press(Key::Q, Modifiers::NONE);
    desk.press(Key::End, Modifiers::NONE);
    desk.send([Event::Text("42".into())]);
    desk.press(Key::Enter, Modifiers::NONE);
    assert_eq!((desk.session.seed(), desk.session.quit), (42, false));
    desk.click_on("House");
    desk.click_on("Classic");
    assert_eq!((desk.session.setup.scenario(), desk.session.seed()), ("classic", 42));
    desk.press(Key::Q, Modifiers::NONE);
    assert!(desk.session.quit);
}

#[test]
fn a_scenario_that_cannot_be_opened_leaves_the_game_running() {
    let mut desk = Desk::usual();
    desk.play(7);
    desk.session.apply(Command::Scenario("gone.toml".into()));
    desk.send([]);
    assert!(desk.shows("gone.toml: cannot read") && desk.shows("for 7 ticks"));
}

#[test]
fn the_game_stops_at_the_first_difference_and_shows_both_choices() {
    let mut setup = Setup::<Sisters>::open(None).unwrap();
    setup.set_tree("elder", <Sisters as lab::Cast>::tree(0)).unwrap();
    let mut desk = Desk::sized(Options::new(Box::new(setup)), 1280.0, 720.0);
    (0..200).for_each(|_| desk.session.pass(0.1));
    desk.send([]);
    let tick = desk.session.timeline.difference().unwrap().tick;
    assert_eq!(desk.session.timeline.tick(), tick + 1);
    assert!(desk.shows(&format!("OUT OF STEP since tick {tick}")) && desk.shows("Aya · FSM"));
    assert_eq!(desk.texts.iter().filter(|text| text.words.starts_with("chose: ")).count(), 2);
}
