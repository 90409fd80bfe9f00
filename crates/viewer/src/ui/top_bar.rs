//! The menus, the clock's buttons and the badge.

use std::path::Path;

use assets::strings;
use egui_macroquad::egui::{
    Align, Button, ComboBox, CursorIcon, Key, Label, Layout, Margin, RichText, Sense, TextEdit, Ui,
    UiBuilder, vec2,
};
use lab::{Color, Phrase, Picture, Rect, diagram::Light};

use super::{
    style::{BAD, GOOD, ROW},
    widgets::{faint, grouped, icon_button, sign},
};
use crate::session::{Command, Dialog, Session};

const GROUP_GAP: f32 = 10.0;

pub fn show(
    ui: &mut Ui,
    session: &Session,
    seed: &mut Option<String>,
    commands: &mut Vec<Command>,
) {
    let row = ui.max_rect().shrink2(vec2(0.0, (ui.max_rect().height() - ROW) / 2.0));
    let builder = UiBuilder::new().max_rect(row).layout(Layout::left_to_right(Align::Center));
    let ui = &mut ui.new_child(builder);
    menus(ui, session, commands);
    seed_field(ui, session, seed, commands);
    ui.add_space(GROUP_GAP);
    clock(ui, session, commands);
    ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
        let help = ui.add(Button::new("?").min_size(vec2(32.0, ROW)));
        if help.on_hover_text(strings::HELP.get(session.lang)).clicked() {
            commands.push(Command::Open(Some(Dialog::Help)));
        }
        if ui.button(strings::OTHER_LANGUAGE.get(session.lang)).clicked() {
            commands.push(Command::ToggleLanguage);
        }
        for (verb, dialog) in [(strings::LOAD, Dialog::Load), (strings::SAVE, Dialog::Save)] {
            if ui.button(verb.get(session.lang)).clicked() {
                commands.push(Command::Open(Some(dialog)));
            }
        }
        badge(ui, session, commands);
    });
}

fn menus(ui: &mut Ui, session: &Session, commands: &mut Vec<Command>) {
    let lang = session.lang;
    let scenes = session.scenes.iter().enumerate().map(|(index, scene)| {
        (scene.term.name.get(lang).into(), scene.term == session.scene.term, Command::Scene(index))
    });
    commands.extend(menu(ui, strings::SCENE.get(lang), scenes.collect()));

    let (terms, present) = (&session.scene.scenarios, session.setup.scenario());
    let built_in = terms.iter().map(|term| (term.name.get(lang).into(), Path::new(term.id)));
    // A scenario that came in a save has no file to go back to, and is listed only while it runs.
    let watched = session.files.iter().find(|file| file.role.is_none());
    let path = watched.map_or(Path::new(present), |file| file.path());
    let name = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
    let file = terms.iter().all(|term| term.id != path.as_os_str()).then_some((name, path));
    let scenarios = built_in.chain(file).map(|(name, path)| {
        let is_present = path.to_string_lossy() == present;
        let command = if is_present { Command::Restart } else { Command::Scenario(path.into()) };
        (name, is_present, command)
    });
    commands.extend(menu(ui, strings::SCENARIO.get(lang), scenarios.collect()));
}

/// Each entry is its name, whether it is the present one, and what choosing it does.
fn menu(ui: &mut Ui, title: &str, entries: Vec<(String, bool, Command)>) -> Option<Command> {
    ui.label(faint(title));
    let present = entries.iter().find(|entry| entry.1).map_or("", |entry| &entry.0).to_owned();
    let mut chosen = None;
    let list = ComboBox::from_id_salt(title).width(108.0).truncate().selected_text(present);
    ui.allocate_ui(vec2(108.0, ROW), |ui| {
        list.show_ui(ui, |ui| {
            for (name, is_present, command) in entries {
                if ui.selectable_label(is_present, name).clicked() {
                    chosen = Some(command);
                }
            }
        });
    });
    ui.add_space(GROUP_GAP / 2.0);
    chosen
}

/// `typed` holds the text for as long as the field has the keyboard.
fn seed_field(
    ui: &mut Ui,
    session: &Session,
    typed: &mut Option<String>,
    commands: &mut Vec<Command>,
) {
    ui.label(faint(strings::SEED.get(session.lang)));
    let mut text = typed.take().unwrap_or_else(|| session.seed().to_string());
    let seed = text.trim().parse::<u64>().ok();
    let width = lab::text_width(&text, 14.0).clamp(40.0, 180.0);
    let field = TextEdit::singleline(&mut text)
        .desired_width(width)
        .margin(Margin::symmetric(8, 3))
        .text_color_opt(seed.is_none().then_some(BAD));
    let response = ui.add(field);
    if response.has_focus() {
        *typed = Some(text);
    } else if response.lost_focus() && !ui.input(|input| input.key_pressed(Key::Escape)) {
        let seed = text.trim().parse().ok().filter(|&seed| seed != session.seed());
        commands.extend(seed.map(Command::Seed));
    }
}

fn clock(ui: &mut Ui, session: &Session, commands: &mut Vec<Command>) {
    let lang = session.lang;
    let bar = |x| Rect::around((x, 0.0), 3.0, 12.0);
    let wedge = |from: f32, to: f32| [(from, -6.0), (to, 0.0), (from, 6.0)];
    let mut button = |ui: &mut Ui, hint: Phrase, command, draw: &dyn Fn(&mut Picture, Color)| {
        commands.extend(icon_button(ui, hint.get(lang), draw).then_some(command));
    };
    button(ui, strings::RESTART, Command::Restart, &|picture, ink| {
        let round = |step: i32| (step as f32 * 0.44 - 2.4).sin_cos();
        picture.line((0..13).map(round).map(|(y, x)| (x * 5.5, y * 5.5)), 1.8, ink);
        picture.polygon([(-6.8, -7.0), (-1.0, -1.4), (-6.8, -1.4)], ink);
    });
    let back = Command::Seek(session.aim().saturating_sub(1));
    button(ui, strings::STEP_BACK, back, &|picture, ink| {
        picture.rect(bar(-5.0), 0.8, ink);
        picture.polygon(wedge(6.0, -3.0), ink);
    });
    let hint = if session.paused { strings::PLAY } else { strings::PAUSE };
    button(ui, hint, Command::TogglePause, &|picture, ink| {
        if session.paused {
            picture.polygon(wedge(-4.0, 6.0), ink);
        } else {
            picture.rect(bar(-3.0), 0.8, ink);
            picture.rect(bar(3.0), 0.8, ink);
        }
    });
    button(ui, strings::STEP, Command::Step, &|picture, ink| {
        picture.polygon(wedge(-6.0, 3.0), ink);
        picture.rect(bar(5.0), 0.8, ink);
    });

    ui.add_space(GROUP_GAP);
    button(ui, strings::SLOWER, Command::Slower, &|picture, ink| {
        picture.rect(Rect::around((0.0, 0.0), 10.0, 2.0), 0.0, ink);
    });
    let speed = ui.add_sized([42.0, ROW], Label::new(format!("×{}", session.speed())));
    speed.on_hover_text(strings::SPEED.get(lang));
    button(ui, strings::FASTER, Command::Faster, &|picture, ink| {
        picture.rect(Rect::around((0.0, 0.0), 10.0, 2.0), 0.0, ink);
        picture.rect(Rect::around((0.0, 0.0), 2.0, 10.0), 0.0, ink);
    });
}

/// Whether the sides are in step, in the middle of the room that is left.
fn badge(ui: &mut Ui, session: &Session, commands: &mut Vec<Command>) {
    let lang = session.lang;
    let difference = session.timeline.now().difference();
    let text = match (difference, session.timeline.tick()) {
        (Some(first), _) => strings::OUT_OF_STEP.fill(lang, grouped(first.tick)),
        (None, 1) => strings::IN_STEP_ONCE.get(lang).into(),
        (None, ticks) => strings::IN_STEP.fill(lang, grouped(ticks)),
    };
    let (light, color) = difference.map_or((Light::Succeeded, GOOD), |_| (Light::Failed, BAD));
    let (room, _) = ui.allocate_exact_size(ui.available_size(), Sense::hover());
    let width = (lab::text_width(&text, 15.0) + 46.0).min(room.width());
    let pill = egui_macroquad::egui::Rect::from_center_size(room.center(), vec2(width, 28.0));
    ui.painter().rect_filled(pill, 15, color.gamma_multiply(0.17));
    if session.timeline.difference().is_some() {
        let link = ui.interact(pill, ui.id().with("badge"), Sense::CLICK);
        let link = link
            .on_hover_cursor(CursorIcon::PointingHand)
            .on_hover_text(strings::TO_DIFFERENCE.get(lang));
        commands.extend(link.clicked().then_some(Command::ShowDifference));
    }
    let inside = UiBuilder::new().max_rect(pill.shrink2(vec2(11.0, 0.0)));
    let ui = &mut ui.new_child(inside.layout(Layout::left_to_right(Align::Center)));
    sign(ui, light);
    ui.add(Label::new(RichText::new(text).size(15.0).color(color)).truncate());
}
