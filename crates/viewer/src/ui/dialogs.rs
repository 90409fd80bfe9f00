//! What lies over the panels: the help, the question for a file's name, and news.

use assets::strings;
use egui_macroquad::egui::{
    Align2, Area, Context, Frame, Grid, Id, Key, Modal, Order, ScrollArea, Stroke, TextEdit, Ui,
};

use super::{
    style::{ACCENT, BAD, GOOD, INSPECTOR},
    widgets::{faint, grouped, key_cap},
};
use crate::{
    keys,
    session::{Command, Dialog, Notice, Session},
};

/// `path` holds the file's name for as long as it is being asked for.
pub fn show(
    context: &Context,
    session: &Session,
    path: &mut Option<String>,
    commands: &mut Vec<Command>,
) {
    let Some(dialog) = session.dialog else {
        *path = None;
        return;
    };
    let frame = Frame::popup(&context.style()).inner_margin(22).corner_radius(12);
    let modal =
        Modal::new(Id::new(dialog == Dialog::Help)).frame(frame).show(context, |ui| match dialog {
            Dialog::Help => help(ui, session),
            Dialog::Load if cfg!(target_arch = "wasm32") => {
                ui.label(strings::DROP_A_SAVE.get(session.lang));
                ui.button(strings::CLOSE.get(session.lang)).clicked().then_some(Command::Open(None))
            }
            _ => {
                let path = path.get_or_insert_with(|| session.save_path.display().to_string());
                ask_for_file(ui, session, dialog == Dialog::Save, path)
            }
        });
    let close = modal.should_close().then_some(Command::Open(None));
    commands.extend(modal.inner.or(close));
}

fn help(ui: &mut Ui, session: &Session) -> Option<Command> {
    let lang = session.lang;
    ui.set_width(940.0);
    ui.heading(strings::TITLE.get(lang));
    ui.label(faint(strings::ABOUT.get(lang)));
    ui.add_space(8.0);
    let own = keys::table(lang).map(|(key, does)| (key.into(), does));
    let all: Vec<_> = keys::of_scene(session).chain(own).collect();
    let (left, right) = all.split_at(all.len().div_ceil(2));
    let room = ui.ctx().screen_rect().height() - 260.0;
    ScrollArea::vertical().min_scrolled_height(room).max_height(room).show(ui, |ui| {
        Grid::new("keys").min_row_height(22.0).spacing([16.0, 4.0]).show(ui, |ui| {
            for (row, first) in left.iter().enumerate() {
                for (key, does) in [first].into_iter().chain(right.get(row)) {
                    key_cap(ui, key);
                    ui.label(does.get(lang));
                }
                ui.end_row();
            }
        });
    });
    ui.add_space(8.0);
    ui.button(strings::CLOSE.get(lang)).clicked().then_some(Command::Open(None))
}

fn ask_for_file(
    ui: &mut Ui,
    session: &Session,
    is_saving: bool,
    path: &mut String,
) -> Option<Command> {
    let (lang, verb) = (session.lang, if is_saving { strings::SAVE } else { strings::LOAD });
    ui.set_width(460.0);
    ui.heading(verb.get(lang));
    ui.label(faint(if is_saving { strings::ABOUT_SAVE } else { strings::ABOUT_LOAD }.get(lang)));
    ui.add_space(6.0);
    ui.add(TextEdit::singleline(path).desired_width(f32::INFINITY)).request_focus();
    if let Some(Notice::Failed(why)) = &session.notice {
        ui.colored_label(BAD, why);
    }
    ui.add_space(6.0);
    let buttons = ui.horizontal(|ui| {
        let entered = ui.input(|input| input.key_pressed(Key::Enter));
        let command = if is_saving { Command::Save } else { Command::Load };
        let go =
            (ui.button(verb.get(lang)).clicked() || entered).then(|| command(path.trim().into()));
        go.or(ui.button(strings::CLOSE.get(lang)).clicked().then_some(Command::Open(None)))
    });
    buttons.inner
}

/// Broken files, for as long as they are broken, and what came of the last command.
pub fn news(context: &Context, session: &Session) {
    let lang = session.lang;
    let broken = session.files.iter().filter_map(|file| file.error.as_ref());
    let mut news: Vec<_> =
        broken.map(|error| (strings::BROKEN_FILE.fill(lang, error), BAD)).collect();
    if let Some((at, tick)) = session.busy() {
        news.push((strings::SEEKING.fill_all(lang, &[&grouped(at), &grouped(tick)]), ACCENT));
    }
    match session.notice.clone().filter(|_| session.dialog.is_none()) {
        Some(Notice::Done(text) | Notice::Stopped(text)) => news.push((text, GOOD)),
        Some(Notice::Failed(text)) => news.push((text, BAD)),
        None => {}
    }
    if news.is_empty() {
        return;
    }
    let area = Area::new(Id::new("news")).order(Order::Foreground).interactable(false);
    area.anchor(Align2::CENTER_TOP, [-INSPECTOR / 2.0, 82.0]).fade_in(false).show(context, |ui| {
        ui.set_max_width(760.0);
        for (text, ink) in news {
            // The font has no fixed width, so a line of carets would point at the wrong place.
            let lines = text.lines().filter(|line| !line.chars().all(|sign| " |^".contains(sign)));
            let frame = Frame::popup(ui.style()).stroke(Stroke::new(1.0, ink)).inner_margin(10);
            frame.show(ui, |ui| ui.colored_label(ink, lines.collect::<Vec<_>>().join("\n")));
        }
    });
}
