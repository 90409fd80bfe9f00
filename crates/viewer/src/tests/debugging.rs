//! Going back, stopping, asking why, and looking closer.

use egui_macroquad::egui::MouseWheelUnit;

use super::*;

#[test]
fn keys_and_the_timeline_go_back_and_playing_on_repeats_the_game() {
    let mut desk = Desk::usual();
    desk.play(100);
    desk.press(Key::F, Modifiers::NONE);
    desk.play(200);
    let hashes = desk.hashes();
    desk.type_in(",");
    desk.type_in("[");
    assert!(desk.session.paused && desk.shows("Tick 249"));
    desk.click(desk.place_of("Tick 249") + vec2(200.0, 20.0));
    let tick = desk.session.timeline.tick();
    assert!((1..100).contains(&tick), "{tick}");
    desk.play(300 - tick);
    assert_eq!(desk.hashes(), hashes);

    desk.press(Key::Home, Modifiers::NONE);
    desk.press(Key::F, Modifiers::NONE);
    assert_eq!(desk.session.timeline.end(), 0);
    desk.play(300);
    assert_ne!(desk.hashes(), hashes);
}

#[test]
fn a_click_on_a_state_or_a_node_stops_the_game_there_with_a_reason() {
    for (name, side) in [("Eating", 0), ("Sulk", 1)] {
        let mut desk = Desk::usual();
        desk.click_on(name);
        desk.run_to_a_stop();
        assert_eq!((desk.doing(0), desk.session.focus), (["eat", "sulk"][side], side));
        assert!(desk.shows(&format!("Stopped at {name}")) && desk.shows(", because "));
        assert!(desk.shows(&format!("since tick {}", desk.session.timeline.tick() - 1)));
    }
}

#[test]
fn typed_words_stop_the_game_at_an_event_and_are_not_taken_for_keys() {
    let mut desk = Desk::usual();
    desk.click_on("Breaks");
    desk.click_on("Words in an event, then Enter");
    desk.press(Key::Q, Modifiers::NONE);
    desk.type_in("SCOLDS");
    desk.press(Key::Enter, Modifiers::NONE);
    desk.run_to_a_stop();
    assert_eq!((desk.doing(1), desk.session.quit), ("scold", false));
}

#[test]
fn the_badge_goes_to_the_first_difference_and_both_reasons_are_shown() {
    let mut setup = Setup::<Sisters>::open(None).unwrap();
    setup.set_tree("elder", <Sisters as lab::Cast>::tree(0)).unwrap();
    let mut desk = Desk::new(Box::new(setup));
    desk.play(300);
    desk.session.apply(Command::Choose(0));
    desk.click_on("OUT OF STEP since tick 0");
    assert_eq!((desk.session.timeline.tick(), desk.session.chosen()), (1, Some(1)));
    let is_a_reason =
        |text: &&Text| text.words.starts_with("Aya ") && text.words.contains("because");
    assert_eq!(desk.texts.iter().filter(is_a_reason).count(), 2);
}

#[test]
fn a_right_click_folds_a_state_and_the_wheel_zooms_until_fit_is_clicked() {
    let mut desk = Desk::usual();
    desk.click_with(PointerButton::Secondary, desk.place_of("Meal"));
    assert!(desk.shows("[+2]") && !desk.shows("Seeking"));
    desk.click_with(PointerButton::Secondary, desk.place_of("Meal"));
    let size = |desk: &Desk| desk.texts.iter().find(|text| text.words == "Seeking").unwrap().size;
    let (before, at) = (size(&desk), desk.place_of("Seeking"));
    let (unit, modifiers) = (MouseWheelUnit::Point, Modifiers::NONE);
    let wheel = Event::MouseWheel { unit, delta: vec2(0.0, 120.0), modifiers };
    desk.send([Event::PointerMoved(at), wheel, Event::PointerGone]);
    assert!(size(&desk) > 1.8 * before && desk.place_of("Seeking").distance(at) < 4.0);
    desk.click_on("Fit");
    assert_eq!(size(&desk), before);
}

#[test]
fn a_checkbox_is_an_input_that_going_back_undoes() {
    let mut desk = Desk::of("errands");
    desk.play(10);
    let values = |desk: &Desk| [0, 1].map(|side| desk.session.side(side).parameters()[0].value);
    let (before, name) = (values(&desk), desk.session.side(0).parameters()[0].term.name);
    let in_the_inspector =
        |text: &&Text| text.words == name.get(lab::Lang::En) && text.ink.left() > 1364.0;
    desk.click(desk.texts.iter().find(in_the_inspector).unwrap().ink.center());
    assert_eq!(values(&desk), before.map(|value| 1 - value));
    desk.type_in(",");
    assert_eq!(values(&desk), before);
}

#[test]
fn a_click_on_anyone_in_a_crowd_chooses_her_and_tells_why() {
    let mut desk = Desk::new(lab::scenes()[0].generate("crowd", 2_000).unwrap());
    desk.play(40);
    let hashes = desk.hashes();
    for x in (300..380).step_by(8) {
        desk.click(Pos2::new(x as f32, 200.0));
        if desk.session.chosen() != Some(0) {
            break;
        }
    }
    let who = desk.session.chosen().unwrap();
    assert!(who != 0 && desk.session.timeline.watched() == [who] && desk.shows("thinks "));
    assert!(!desk.session.side(0).thought(who).steps.is_empty());
    assert_eq!(desk.hashes(), hashes);
}
