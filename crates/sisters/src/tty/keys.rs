//! What the keys do.

use std::ops::ControlFlow;

use assets::strings;
use lab::{Control, Key, Lang};
use ratatui::crossterm::event::{KeyCode, KeyEvent, KeyModifiers};

use super::Session;
use crate::error::Error;

/// Cells that an arrow moves the map.
const PAN: i32 = 4;

/// Obeys a key, and breaks if it is one that quits. Apart from Q, the scene's keys come first.
pub fn press(session: &mut Session, event: KeyEvent) -> Result<ControlFlow<()>, Error> {
    let code = match event.code {
        KeyCode::Char(letter) => KeyCode::Char(letter.to_ascii_lowercase()),
        code => code,
    };
    let control = event.modifiers.contains(KeyModifiers::CONTROL);
    if code == KeyCode::Char(if control { 'c' } else { 'q' }) {
        return Ok(ControlFlow::Break(()));
    }
    match (code, of_scene(code).filter(|&key| session.wants(key))) {
        _ if control => {}
        (_, Some(key)) => session.press(key, code != event.code && !is_global(session, key)),
        (KeyCode::Char(' '), _) => session.paused = !session.paused,
        (KeyCode::Char('.'), _) => {
            session.paused = true;
            session.step();
        }
        (KeyCode::Tab, _) => session.swap(),
        (KeyCode::Char('c'), _) => session.choose_next(),
        (KeyCode::Char('p'), _) => session.toggle_play(),
        (KeyCode::Char('r'), _) => session.restart()?,
        (KeyCode::Char('l'), _) => {
            session.lang = if session.lang == Lang::En { Lang::Zh } else { Lang::En };
        }
        (KeyCode::Left, _) => session.camera.pan([-PAN, 0]),
        (KeyCode::Right, _) => session.camera.pan([PAN, 0]),
        (KeyCode::Up, _) => session.camera.pan([0, -PAN]),
        (KeyCode::Down, _) => session.camera.pan([0, PAN]),
        _ => {}
    }
    Ok(ControlFlow::Continue(()))
}

/// Only a played character's keys latch, so that a capital F drops food as a small one does.
fn is_global(session: &Session, key: Key) -> bool {
    session.scene.controls.iter().any(|control| control.key == Some(key))
}

fn of_scene(code: KeyCode) -> Option<Key> {
    Some(match code {
        KeyCode::Char(letter) => Key::Char(letter),
        KeyCode::Left => Key::Left,
        KeyCode::Right => Key::Right,
        KeyCode::Up => Key::Up,
        KeyCode::Down => Key::Down,
        KeyCode::Esc => Key::Escape,
        _ => return None,
    })
}

/// The keys with what they do, most needed first, since a narrow terminal cuts the list short.
pub fn hints(session: &Session) -> Vec<(String, &'static str)> {
    let (lang, game) = (session.lang, &session.game);
    let of = |controls: &[Control]| {
        let groups = controls.chunk_by(|a, b| a.does == b.does).map(|same| {
            let keys: String =
                same.iter().filter_map(|control| control.key.map(Key::cap)).collect();
            (keys, same[0].does.get(lang))
        });
        groups.filter(|(keys, _)| !keys.is_empty()).collect::<Vec<_>>()
    };
    let controls = |who| session.scene.roles[game.role(who)].controls;
    let pause = if session.paused { strings::PLAY } else { strings::PAUSE };
    let mut hints = vec![
        ("Q".into(), strings::QUIT.get(lang)),
        (strings::SPACE_KEY.get(lang).into(), pause.get(lang)),
        ("Tab".into(), strings::SWAP.get(lang)),
    ];
    hints.extend(of(session.scene.controls));
    hints.extend(of(game.played().map(controls).unwrap_or_default()));
    let play = match game.played() {
        Some(_) => Some(strings::HAND_BACK),
        None => (!controls(session.chosen).is_empty()).then_some(strings::TAKE_HER_PLACE),
    };
    let own = [
        ('l', Some(strings::OTHER_LANGUAGE)),
        ('c', Some(strings::FOLLOW_NEXT)),
        ('p', play),
        ('.', Some(strings::STEP)),
        ('r', Some(strings::RESTART)),
    ];
    let free = own.into_iter().filter(|&(letter, _)| !session.wants(Key::Char(letter)));
    hints.extend(free.filter_map(|(key, does)| Some((Key::Char(key).cap(), does?.get(lang)))));
    hints
}
