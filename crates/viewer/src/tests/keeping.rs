//! Nothing that a player has recorded or typed is lost without a way back.

use lab::{Change, Input};

use super::*;

fn recorded() -> (Desk, [u64; 2]) {
    let mut desk = Desk::usual();
    desk.play(100);
    desk.press(Key::F, Modifiers::NONE);
    desk.play(100);
    let hashes = desk.hashes();
    desk.type_in("[");
    (desk, hashes)
}

fn key(key: Key, pressed: bool) -> Event {
    Event::Key { key, physical_key: None, pressed, repeat: false, modifiers: Modifiers::NONE }
}

#[test]
fn what_changes_nothing_leaves_the_future_alone() {
    let (mut desk, _) = recorded();
    desk.click_on("FSM");
    desk.session.apply(Command::Input(Input::Click((0.5, 0.5).into())));
    let value = desk.session.side(0).parameters()[0].value;
    desk.session.apply(Command::Input(Input::Set { parameter: 0, value }));
    assert_eq!((desk.session.timeline.end(), desk.session.can_undo()), (200, false));

    let mut desk = Desk::of("soldiers");
    desk.play(100);
    desk.type_in("[");
    let score = desk.texts.iter().find(|text| text.words.contains(" : ")).unwrap().ink.center();
    desk.click(score);
    assert_eq!(desk.session.timeline.end(), 100);
    desk.click(score - vec2(0.0, 120.0));
    assert_eq!(desk.session.timeline.end(), 50);
}

#[test]
fn a_game_that_was_replaced_comes_back_with_its_future() {
    let replacements: [fn(&mut Desk); 5] = [
        |desk| desk.press(Key::F, Modifiers::NONE),
        |desk| desk.press(Key::R, Modifiers::NONE),
        |desk| desk.press(Key::N, Modifiers::NONE),
        |desk| desk.session.apply(Command::Scene(0)),
        |desk| desk.session.apply(Command::Scene(2)),
    ];
    for replace in replacements {
        let (mut desk, hashes) = recorded();
        replace(&mut desk);
        desk.play(7);
        let successor = desk.hashes();
        assert!(desk.shows("Ctrl Z"));
        desk.press(Key::Z, Modifiers::COMMAND);
        assert_eq!((desk.session.timeline.tick(), desk.session.timeline.end()), (150, 200));
        desk.press(Key::End, Modifiers::NONE);
        assert_eq!(desk.hashes(), hashes);
        desk.press(Key::Y, Modifiers::COMMAND);
        assert_eq!(desk.hashes(), successor);
    }
}

#[test]
fn a_game_that_was_undone_outlasts_the_next_replacement() {
    let (mut desk, _) = recorded();
    desk.press(Key::R, Modifiers::NONE);
    desk.play(7);
    desk.press(Key::Z, Modifiers::COMMAND);
    desk.press(Key::R, Modifiers::NONE);
    for end in [200, 7] {
        desk.press(Key::Z, Modifiers::COMMAND);
        assert_eq!(desk.session.timeline.end(), end);
    }
}

#[test]
fn the_game_waits_while_the_help_is_open() {
    let (mut desk, _) = recorded();
    desk.type_in("?");
    [Key::R, Key::N, Key::F, Key::Tab, Key::Home]
        .into_iter()
        .for_each(|key| desk.press(key, Modifiers::NONE));
    desk.type_in(".");
    assert_eq!((desk.session.timeline.tick(), desk.session.timeline.end()), (150, 200));
    desk.press(Key::Escape, Modifiers::NONE);
    assert_eq!(desk.session.dialog, None);
}

#[test]
fn a_key_comes_up_although_a_dialog_or_a_field_has_the_keyboard_or_the_window_has_not() {
    let interruptions: [fn(&mut Desk); 3] = [
        |desk| desk.press(Key::S, Modifiers::COMMAND),
        |desk| {
            desk.click_on("0");
            desk.send([key(Key::ArrowLeft, false)]);
        },
        |desk| desk.session.timeline.let_go(),
    ];
    for interrupt in interruptions {
        let mut desk = Desk::usual();
        desk.press(Key::P, Modifiers::NONE);
        desk.send([key(Key::ArrowLeft, true)]);
        desk.play(3);
        interrupt(&mut desk);
        let last = desk.session.timeline.recording().changes().last();
        assert!(matches!(last, Some((3, Change::Input(Input::Release(lab::Key::Left))))));
    }
}

/// Types `text` in place of the value of the parameter called `name`.
fn type_parameter(desk: &mut Desk, name: &str, text: &str) {
    desk.click(Pos2::new(desk.size.x - 36.0, desk.place_of(name).y));
    desk.press(Key::A, Modifiers::COMMAND);
    desk.type_in(text);
}

#[test]
fn a_typed_parameter_is_kept_on_a_click_elsewhere_and_nonsense_is_refused() {
    let value = |desk: &Desk, id| {
        desk.session.side(0).parameters().iter().find(|own| own.term.id == id).unwrap().value
    };
    for elsewhere in ["Totals", "Aya"] {
        let mut desk = Desk::usual();
        desk.click_on("Parameters");
        type_parameter(&mut desk, "Peckish below", "66");
        let in_the_inspector = |text: &&Text| text.words == elsewhere && text.ink.left() > 1364.0;
        desk.click(desk.texts.iter().find(in_the_inspector).unwrap().ink.center());
        assert_eq!(
            (value(&desk, "peckish_below"), desk.session.timeline.recording().changes().len()),
            (66, 1)
        );
    }

    let mut desk = Desk::usual();
    desk.click_on("Parameters");
    for nonsense in ["nan", "inf"] {
        type_parameter(&mut desk, "Peckish below", nonsense);
        desk.press(Key::Enter, Modifiers::NONE);
    }
    let parameters = desk.session.side(0).parameters();
    for (id, value) in [("daydream_min_ticks", 61), ("pause_max_ticks", 11)] {
        let parameter = parameters.iter().position(|own| own.term.id == id).unwrap();
        desk.session.apply(Command::Input(Input::Set { parameter, value }));
        desk.send([]);
        assert!(desk.shows("cannot be more than"));
    }
    assert!(desk.session.timeline.recording().changes().is_empty());
}

#[test]
fn a_save_needs_a_name_and_a_long_seed_is_shown_whole() {
    let mut desk = Desk::usual();
    desk.session.apply(Command::Seed(123_456_789));
    desk.press(Key::S, Modifiers::COMMAND);
    desk.session.apply(Command::Save("".into()));
    desk.send([]);
    assert!(desk.shows("needs a name") && desk.session.dialog.is_some());
    assert!(desk.texts.iter().any(|text| text.words == "123456789" && text.is_whole));
}
