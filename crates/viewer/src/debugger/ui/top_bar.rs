//! The clock's buttons, and what the debugger is attached to.

use assets::strings;
use egui_macroquad::egui::{Align, Layout, RichText, Ui};
use lab::diagram::Light;

use super::View;
use crate::{
    debugger::{Command, Feed},
    panels::{
        bars::{self, Clock, GROUP_GAP},
        overlays::Dialog,
        style::{ACCENT, GOOD, WARM},
        widgets::grouped,
    },
};

pub fn show(ui: &mut Ui, view: &View<'_>, commands: &mut Vec<Command>) {
    let &View { debugger, now, lang, .. } = view;
    ui.label(RichText::new(strings::DEBUGGER.get(lang)).size(16.0));
    ui.add_space(GROUP_GAP);
    for (button, command) in [
        (Clock::Back, Command::Seek(now.saturating_sub(1))),
        (if debugger.is_running() { Clock::Pause } else { Clock::Play }, Command::TogglePause),
        (Clock::Step, Command::Step),
    ] {
        commands.extend(button.clicked(ui, lang).then_some(command));
    }
    if debugger.is_replay() {
        ui.add_space(GROUP_GAP);
        commands.extend(bars::speed(ui, debugger.speed(), lang).map(Command::Speed));
    }
    ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
        let [help, language] = bars::help_and_language(ui, lang);
        commands.extend(help.then_some(Command::Open(Some(Dialog::Help))));
        commands.extend(language.then_some(Command::ToggleLanguage));
        let files = match debugger.feed {
            Feed::File(..) => &[(strings::OPEN, Dialog::Load)][..],
            Feed::Game(_) => &[(strings::SEND_BRAIN, Dialog::Load), (strings::SAVE, Dialog::Save)],
        };
        for &(verb, dialog) in files {
            commands
                .extend(ui.button(verb.get(lang)).clicked().then_some(Command::Open(Some(dialog))));
        }
        badge(ui, view);
    });
}

fn badge(ui: &mut Ui, &View { debugger, lang, .. }: &View<'_>) {
    let last = grouped(*debugger.feed.ticks().end());
    let (text, light, ink) = match (&debugger.feed, debugger.feed.game()) {
        (Feed::File(path, _), _) => {
            let name = path.file_name().unwrap_or_default().to_string_lossy();
            (strings::RECORDING_OF.fill_all(lang, &[&name, &last]), Light::Halted, ACCENT)
        }
        (Feed::Game(link), Some(game)) if game.is_paused => (
            strings::GAME_IS_PAUSED.fill_all(lang, &[&link.address(), &last]),
            Light::Suspended,
            ACCENT,
        ),
        (Feed::Game(link), Some(_)) => {
            (strings::ATTACHED.fill_all(lang, &[&link.address(), &last]), Light::Succeeded, GOOD)
        }
        (Feed::Game(_), None) => {
            (debugger.feed.trouble(lang).unwrap_or_default(), Light::Failed, WARM)
        }
    };
    bars::badge(ui, &text, light, ink);
}
