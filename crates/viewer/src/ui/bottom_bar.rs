//! The keys that matter most, and what the signs in a diagram mean.

use assets::strings;
use egui_macroquad::egui::{Align, Layout, Ui};
use lab::{diagram::Light, text_width};

use super::widgets::{faint, key_cap, sign};
use crate::{keys, session::Session};

pub fn show(ui: &mut Ui, session: &Session) {
    let lang = session.lang;
    ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
        for (light, meaning) in [
            (Light::Halted, strings::HALTED),
            (Light::Failed, strings::FAILED),
            (Light::Succeeded, strings::SUCCEEDED),
            (Light::Suspended, strings::SUSPENDED),
            (Light::Running, strings::RUNNING),
        ] {
            ui.label(faint(meaning.get(lang)).small());
            sign(ui, light);
            ui.add_space(6.0);
        }
        ui.with_layout(Layout::left_to_right(Align::Center), |ui| hints(ui, session));
    });
}

/// As many as fit. The help has them all.
fn hints(ui: &mut Ui, session: &Session) {
    let lang = session.lang;
    let own = [
        ("?", strings::HELP),
        ("Tab", strings::SWAP),
        (strings::SPACE_KEY.get(lang), strings::PAUSE),
    ];
    let own = own.map(|(key, does)| (key.into(), does));
    let more = [(",  .".into(), strings::BACK_AND_ON)];
    let undo = session.can_undo().then(|| ("Ctrl Z".into(), strings::UNDO));
    for (key, does) in own.into_iter().chain(undo).chain(keys::of_scene(session)).chain(more) {
        if text_width(&key, 12.0) + text_width(does.get(lang), 12.0) + 36.0 > ui.available_width() {
            break;
        }
        key_cap(ui, &key);
        ui.label(faint(does.get(lang)).small());
        ui.add_space(8.0);
    }
}
