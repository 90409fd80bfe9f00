//! The keyboard's events, as egui should get them.
//!
//! X11 sends a key's character before the key, and each with the modifiers as they were before it.
//! egui-macroquad judges a character by the key before, so it types an `s` for Ctrl S, and drops the first
//! letter after Ctrl has come up. Its keyboard events are therefore replaced by these.

use std::collections::HashSet;

use egui_macroquad::egui::{Event, InputState, Key, Modifiers};
use macroquad::{
    input::{is_key_down, utils},
    miniquad::{EventHandler, KeyCode, KeyMods, window},
};

pub fn is_of_the_keyboard(event: &Event) -> bool {
    matches!(event, Event::Key { .. } | Event::Text(_) | Event::Copy | Event::Cut | Event::Paste(_))
}

pub struct Keyboard {
    subscriber: usize,
    down: HashSet<KeyCode>,
}

impl Keyboard {
    pub fn new() -> Self {
        Self { subscriber: utils::register_input_subscriber(), down: HashSet::new() }
    }

    /// Counts every key as up, so that its next press is no repeat.
    pub fn let_go(&mut self) {
        self.down.clear();
    }

    /// Call it in each frame, before anything reads `input`.
    pub fn correct(&mut self, input: &mut InputState) {
        input.events.retain(|own| !is_of_the_keyboard(own));
        let mut translator = Translator { events: &mut input.events, down: &mut self.down };
        utils::repeat_all_miniquad_input(&mut translator, self.subscriber);
        input.modifiers.shift = is_key_down(KeyCode::LeftShift) || is_key_down(KeyCode::RightShift);
    }
}

struct Translator<'a> {
    events: &'a mut Vec<Event>,
    down: &'a mut HashSet<KeyCode>,
}

fn modifiers(KeyMods { shift, ctrl, alt, logo }: KeyMods) -> Modifiers {
    let is_mac = cfg!(target_os = "macos");
    // Windows has AltGr as Ctrl with Alt.
    let command = if is_mac { logo } else { ctrl && !alt };
    Modifiers { alt, ctrl, shift, mac_cmd: is_mac && logo, command }
}

impl Translator<'_> {
    /// The two libraries spell most keys alike.
    fn key(&mut self, code: KeyCode, held: KeyMods, pressed: bool, repeat: bool) {
        let (name, modifiers) = (format!("{code:?}"), modifiers(held));
        let key = Key::from_name(name.trim_start_matches("Key").trim_start_matches("Kp"));
        self.events.extend(key.map(|key| Event::Key {
            key,
            physical_key: None,
            pressed,
            repeat,
            modifiers,
        }));
    }
}

impl EventHandler for Translator<'_> {
    fn update(&mut self) {}

    fn draw(&mut self) {}

    fn char_event(&mut self, sign: char, held: KeyMods, _: bool) {
        // A Mac sends its arrows as characters for private use.
        if !modifiers(held).command
            && !sign.is_control()
            && !('\u{e000}'..='\u{f8ff}').contains(&sign)
        {
            self.events.push(Event::Text(sign.into()));
        }
    }

    fn key_down_event(&mut self, code: KeyCode, held: KeyMods, _: bool) {
        let repeat = !self.down.insert(code);
        match (modifiers(held).command, code) {
            (true, KeyCode::C) => self.events.push(Event::Copy),
            (true, KeyCode::X) => self.events.push(Event::Cut),
            (true, KeyCode::V) => {
                self.events.push(Event::Paste(window::clipboard_get().unwrap_or_default()))
            }
            _ => self.key(code, held, true, repeat),
        }
    }

    fn key_up_event(&mut self, code: KeyCode, held: KeyMods) {
        self.down.remove(&code);
        self.key(code, held, false, false);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ctrl_s_types_no_letter_and_the_next_key_does() {
        let (mut events, ctrl) = (Vec::new(), KeyMods { ctrl: true, ..KeyMods::default() });
        let mut keys = Translator { events: &mut events, down: &mut HashSet::new() };
        keys.char_event('s', ctrl, false);
        keys.key_down_event(KeyCode::S, ctrl, false);
        keys.key_up_event(KeyCode::LeftControl, ctrl);
        keys.char_event('a', KeyMods::default(), false);
        assert!(matches!(
            &events[..],
            [Event::Key { key: Key::S, modifiers, .. }, Event::Text(text)] if modifiers.command && text == "a"
        ));
    }
}
