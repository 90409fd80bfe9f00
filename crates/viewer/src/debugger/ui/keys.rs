//! What the debugger's keys do.

use assets::strings;
use egui_macroquad::egui::{Context, Event, Key};
use lab::{Lang, Phrase};

use super::{Screen, agents::List, heat::LENSES};
use crate::{
    debugger::{Command, Debugger, Feed},
    panels::overlays::Dialog,
};

/// For the help. Those that matter most come first, for the bottom bar.
pub fn table(lang: Lang) -> Vec<(String, Phrase)> {
    let all = [
        ("?", strings::HELP),
        (strings::SPACE_KEY.get(lang), strings::PAUSE),
        (",  .", strings::BACK_AND_ON),
        ("[  ]", strings::LAST_AND_NEXT_DECISION),
        ("H", strings::HEAT),
        ("B", strings::BREAKPOINT),
        ("N", strings::NEXT_HIT),
        ("Home  End", strings::FIRST_AND_LAST),
        ("-  +", strings::SLOWER_FASTER),
        (strings::UP_AND_DOWN.get(lang), strings::OTHER_AGENT),
        ("/", strings::SEARCH),
        (strings::CLICK.get(lang), strings::SELECT),
        (strings::RIGHT_CLICK.get(lang), strings::FOLD),
        (strings::WHEEL.get(lang), strings::ZOOM_DIAGRAM),
        (strings::DRAG.get(lang), strings::PAN),
        ("Ctrl S", strings::SAVE_RECORDING),
        ("Ctrl O", strings::OPEN_OR_SEND),
        ("L", strings::LANGUAGE),
        ("Q", strings::QUIT),
    ];
    all.map(|(key, does)| (key.into(), does)).into()
}

pub fn hints(lang: Lang) -> impl Iterator<Item = (String, Phrase)> {
    table(lang).into_iter().take(7)
}

/// Carries out this frame's keys in order, and hides them from the widgets, unless a field is typed in.
pub fn take(context: &Context, debugger: &mut Debugger, screen: &mut Screen) {
    let (list, pages) = (&mut screen.agents, &mut screen.inspector.pages);
    context.input_mut(|input| {
        input.events.retain(|event| {
            let field = match event {
                _ if screen.is_typing => return true,
                Event::Text(text) if debugger.dialog.is_none() => match text.as_str() {
                    "/" => Some(&mut list.wants_keyboard),
                    "b" | "B" if debugger.selected.is_none() => Some(&mut pages.wants_keyboard),
                    _ => None,
                },
                _ => None,
            };
            if let Some(wants_keyboard) = field {
                *wants_keyboard = true;
                return false;
            }
            let is_allowed =
                |own: &Command| debugger.dialog.is_none() || matches!(own, Command::Open(_));
            let command = command_for(event, debugger, list).filter(is_allowed);
            command.map(|command| debugger.apply(command)).is_none()
        });
    });
}

fn command_for(event: &Event, debugger: &Debugger, list: &List) -> Option<Command> {
    let back = Command::Seek(debugger.now().saturating_sub(1));
    let (key, modifiers) = match event {
        // Signs come as text, since their keys differ from one keyboard to the next.
        Event::Text(text) => {
            return Some(match text.as_str() {
                "." => Command::Step,
                "," => back,
                "[" | "]" => Command::SeekDecision { forwards: text == "]" },
                "-" => Command::Speed(-1),
                "+" | "=" => Command::Speed(1),
                "?" => Command::Open(debugger.dialog.xor(Some(Dialog::Help))),
                _ => return None,
            });
        }
        Event::Key { key, pressed: true, repeat, modifiers, .. }
            if !repeat || key.name().len() > 1 && *key != Key::Space =>
        {
            (*key, modifiers)
        }
        _ => return None,
    };
    Some(match key {
        Key::S if modifiers.command && matches!(debugger.feed, Feed::Game(_)) => {
            Command::Open(Some(Dialog::Save))
        }
        Key::O if modifiers.command => Command::Open(Some(Dialog::Load)),
        _ if modifiers.command || modifiers.alt => return None,
        Key::Escape if debugger.dialog.is_some() => Command::Open(None),
        Key::Escape => Command::Select(None),
        Key::Space => Command::TogglePause,
        Key::ArrowLeft => back,
        Key::ArrowRight => Command::Step,
        Key::ArrowUp => Command::Choose(list.neighbour(debugger, -1)?),
        Key::ArrowDown => Command::Choose(list.neighbour(debugger, 1)?),
        Key::Home => Command::Seek(0),
        Key::End => Command::Seek(u64::MAX),
        Key::H => {
            let place = LENSES.iter().position(|own| own.0 == debugger.lens)?;
            Command::Look(LENSES[(place + 1) % LENSES.len()].0)
        }
        Key::B => {
            let place = debugger.selected.clone()?;
            let is_set = debugger.breakpoint_at(&place).is_some();
            if is_set { Command::ClearBreakpoint(place) } else { Command::SetBreakpoint(place) }
        }
        Key::N => Command::SeekHit,
        Key::L => Command::ToggleLanguage,
        Key::Q => Command::Quit,
        _ => return None,
    })
}
