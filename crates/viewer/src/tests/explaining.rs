//! What the window says of a brain is true.

use ai_core::text::Source;

use super::*;

#[test]
fn a_brain_that_took_over_in_mid_action_says_that_it_did_not_decide() {
    let mut desk = Desk::usual();
    desk.play(15);
    desk.press(Key::Tab, Modifiers::NONE);
    desk.play(2);
    assert!(desk.shows("This brain did not decide") && !desk.shows(", because "));
}

#[test]
fn a_region_behind_a_shut_gate_is_not_on_the_stack() {
    let mut desk = Desk::of("hacker");
    desk.play(135);
    let is_waiting =
        desk.session.side(0).active(0).iter().any(|own| own.1 == ai_core::Phase::Suspended);
    assert!(is_waiting && !desk.shows("Stack: Ready"));
}

#[test]
fn a_chart_that_rests_after_a_ring_and_a_tree_that_waits_say_so() {
    let mut desk = Desk::of("errands");
    for (parameter, value) in (0..3).flat_map(|own| [(own, 1), (own, 0)]) {
        desk.session.apply(Command::Input(lab::Input::Set { parameter, value }));
    }
    desk.play(3);
    assert!(desk.shows("in a ring") && desk.shows("Camera → Point → Mission"));
    let live = lab::diagram::Live::of(desk.session.side(0), 0);
    assert!((1..4).all(|state| live.part(state).is_none()));
    desk.press(Key::S, Modifiers::NONE);
    assert!(desk.shows("Photographer waits") && !desk.shows("has not run an action"));
}

#[test]
fn the_controls_stay_in_place_while_the_reason_changes() {
    let mut desk = Desk::usual();
    let place = desk.place_of("Parameters");
    for _ in 0..40 {
        desk.play(25);
        assert_eq!(desk.place_of("Parameters"), place);
    }
}

#[test]
fn a_stop_stays_announced_and_a_breakpoint_that_no_side_can_reach_is_dormant() {
    let mut desk = Desk::usual();
    desk.click_on("Eating");
    desk.click_on("Breaks");
    desk.run_to_a_stop();
    (0..100).for_each(|_| desk.session.pass(0.1));
    desk.send([]);
    assert!(desk.shows("Stopped at Eating") && !desk.shows("dormant"));
    desk.press(Key::Tab, Modifiers::NONE);
    assert!(desk.shows("dormant"));
}

#[test]
fn a_utility_node_shows_its_scores_and_no_cross() {
    let tree = r#"<root BTCPP_format="4"><BehaviorTree ID="Main"><UtilityFallback>
        <Score of="HeardNoise"><Investigate/></Score><Score of="SeesSnacking"><Chase/></Score>
        </UtilityFallback></BehaviorTree></root>"#;
    let setup = house().with_brain("elder", &Source::new("t.xml", tree));
    let mut desk = Desk::new(setup.unwrap());
    desk.session.apply(Command::Choose(1));
    desk.play(2);
    let live = lab::diagram::Live::of(desk.session.side(1), 1);
    assert_eq!((live.score(1), live.part(1)), (Some(0.0), None));
    assert_eq!(desk.texts.iter().filter(|text| text.words == "0.00").count(), 2);
}

#[test]
fn diagrams_use_the_words_of_the_code_and_soldiers_their_squads_colours() {
    let desk = Desk::usual();
    assert!(desk.shows("during") && desk.shows("next_tick") && !desk.shows("while"));
    let desk = Desk::of("soldiers");
    let (game, last) = (desk.session.side(0), desk.session.side(0).characters() - 1);
    assert_ne!(desk.session.color_of(0), desk.session.color_of(last), "{}", game.characters());
}

#[test]
fn a_tree_with_variables_shows_them_with_its_error_and_no_cross_on_a_skip() {
    let tree = r#"<root BTCPP_format="4"><BehaviorTree ID="Main" naps="7"><ReactiveFallback>
        <Stroll _skipIf="naps > 0"/><Script code="rest := naps / 0"/><Daydream/>
        </ReactiveFallback></BehaviorTree></root>"#;
    let mut desk = Desk::new(house().with_brain("sister", &Source::new("t.xml", tree)).unwrap());
    desk.play(2);
    assert_eq!(desk.session.focus, 1);
    for words in ["Variables", "unset", "`rest := naps / 0`: division by zero", "(naps is 7)"] {
        assert!(desk.shows(words), "{words}");
    }
    assert_eq!(lab::diagram::Live::of(desk.session.side(1), 0).part(1), None);
}
