//! The demo's dialogs and news.

use assets::strings;
use egui_macroquad::egui::Context;

use crate::{
    editor::Standing,
    keys,
    panels::{
        overlays::{self, Answer, Dialog, Notice},
        style::{ACCENT, BAD, INSPECTOR},
        widgets::grouped,
    },
    session::{Command, Session},
};

/// `path` holds the file's name for as long as it is being asked for.
pub fn show(context: &Context, session: &Session, path: &mut Option<String>) -> Option<Command> {
    let (Some(dialog), lang) = (session.dialog, session.lang) else {
        *path = None;
        return None;
    };
    let answer = overlays::modal(context, dialog, |ui| {
        let words = match dialog {
            Dialog::Help => {
                let own = keys::table(lang).map(|(key, does)| (key.into(), does));
                let all: Vec<_> = keys::of_scene(session).chain(own).collect();
                return overlays::help(ui, [strings::TITLE, strings::ABOUT], &all, lang);
            }
            Dialog::Load if cfg!(target_arch = "wasm32") => {
                ui.label(strings::DROP_A_SAVE.get(lang));
                return overlays::close_button(ui, lang);
            }
            Dialog::Load => [strings::LOAD, strings::ABOUT_LOAD],
            Dialog::Save => [strings::SAVE, strings::ABOUT_SAVE],
        };
        let path = path.get_or_insert_with(|| session.save_path.display().to_string());
        overlays::ask_for_file(ui, words, path, session.notice.as_ref(), lang)
    });
    answer.map(|answer| match answer {
        Answer::Closed => Command::Open(None),
        Answer::File(path) if dialog == Dialog::Save => Command::Save(path.into()),
        Answer::File(path) => Command::Load(path.into()),
    })
}

/// Broken files, for as long as they are broken, and what came of the last command.
pub fn news(context: &Context, session: &Session) {
    let lang = session.lang;
    let broken = session.files.iter().filter_map(|file| file.error.as_ref());
    let refused = session.editors().filter(|own| own.editor.standing() == Standing::Refused);
    let refused =
        refused.filter_map(|own| Some(own.editor.review.remarks.first()?.problem.to_string()));
    let mut news: Vec<_> = broken
        .cloned()
        .chain(refused)
        .map(|error| (strings::BROKEN_FILE.fill(lang, error), BAD))
        .collect();
    if let Some((at, tick)) = session.busy() {
        news.push((strings::SEEKING.fill_all(lang, &[&grouped(at), &grouped(tick)]), ACCENT));
    }
    news.extend(session.notice.iter().filter(|_| session.dialog.is_none()).map(Notice::inked));
    overlays::news(context, [-INSPECTOR / 2.0, 82.0], news);
}
