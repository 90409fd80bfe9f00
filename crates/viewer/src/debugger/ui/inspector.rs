//! The chosen agent: what it does and why, its conditions, and its variables.

use ai_core::{data::Value, text::printable};
use ai_debug::{Moment, Track};
use ai_tools::PlainNames;
use assets::strings;
use egui_macroquad::egui::{
    Align, CursorIcon, Label, Layout, Margin, RichText, Sense, TextEdit, Ui,
};

use super::{View, pages::Pages};
use crate::{
    debugger::Command,
    panels::{
        agent,
        style::{LINE, WIDGET},
        widgets::{checkbox, faint, field, heading, icon, is_entered, short},
    },
};

/// The room for reasons and for conditions. More of them scroll.
const WHY: f32 = 112.0;
const CONDITIONS: f32 = 4.0 * (LINE + 1.0);

#[derive(Default)]
pub struct Inspector {
    pub pages: Pages,
    /// The variable that is being set, and its text.
    typed: Option<(String, String)>,
    wants_keyboard: bool,
}

impl Inspector {
    pub(super) fn show(&mut self, ui: &mut Ui, view: &View<'_>, commands: &mut Vec<Command>) {
        agent::card(ui, |ui| {
            ui.spacing_mut().interact_size.y = LINE;
            ui.spacing_mut().item_spacing.y = 1.0;
            if let Some(track) = view.track {
                title(ui, view, track, commands);
                heading(ui, strings::WHY.fill(view.lang, short(&track.name())));
                agent::fixed(ui, "why", WHY, |ui| why(ui, view, track));
                heading(ui, strings::CONDITIONS_READ.get(view.lang));
                agent::fixed(ui, "conditions", CONDITIONS, |ui| {
                    let latest = view.moment.iter().flat_map(|moment| moment.thoughts.first());
                    let read: Vec<_> =
                        latest.flat_map(|thought| thought.facts()).take(100).collect();
                    if read.is_empty() && view.moment.is_some() {
                        ui.label(faint(strings::NONE_READ.get(view.lang)).size(13.0));
                    }
                    for (name, holds) in read {
                        ui.horizontal(|ui| agent::condition(ui, name, holds));
                    }
                });
            }
            if let Some(moment) = &view.moment {
                self.variables(ui, view, moment, commands);
            }
            self.pages.show(ui, view, commands);
        });
    }

    /// In a running game, a click on a value makes it a field.
    fn variables(
        &mut self,
        ui: &mut Ui,
        view: &View<'_>,
        moment: &Moment,
        commands: &mut Vec<Command>,
    ) {
        agent::variables(ui, moment, view.lang, |ui, place, label| {
            let (name, value) = &moment.variables[place];
            if view.debugger.is_replay() || matches!(value, Value::List(_) | Value::Record(_)) {
                ui.add(label);
            } else if let Some((_, text)) = self.typed.as_mut().filter(|own| own.0 == *name) {
                let line = TextEdit::singleline(text).margin(Margin::symmetric(4, 0));
                let line = field(ui, line, std::mem::take(&mut self.wants_keyboard));
                if is_entered(&line) {
                    commands.push(Command::SetVariable { name: name.clone(), text: text.clone() });
                }
                self.typed.take_if(|_| !line.has_focus());
            } else {
                let room = ui.available_rect_before_wrap().shrink2([0.0, 1.0].into());
                ui.painter().rect_filled(
                    room.with_min_x(room.right() - room.width().min(72.0)),
                    4,
                    WIDGET,
                );
                ui.add_space(5.0);
                ui.add(label);
                let response = ui
                    .interact(room, ui.id().with(name), Sense::CLICK)
                    .on_hover_cursor(CursorIcon::Text);
                if response.on_hover_text(strings::CLICK_TO_SET.get(view.lang)).clicked() {
                    let text = value.as_text().map_or_else(
                        || if value.is_set() { value.to_string() } else { String::new() },
                        Into::into,
                    );
                    (self.typed, self.wants_keyboard) = (Some((name.clone(), text)), true);
                }
            }
        });
    }
}

fn title(ui: &mut Ui, view: &View<'_>, track: Track<'_>, commands: &mut Vec<Command>) {
    let (doing, lang) = (track.doing(view.now), view.lang);
    ui.horizontal(|ui| {
        ui.set_height(30.0);
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            let text = faint(strings::WATCH.get(lang)).small();
            if !view.debugger.is_replay() && checkbox(ui, &mut track.is_watched(), text) {
                commands.push(Command::Watch(!track.is_watched()));
            }
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                ui.add(Label::new(RichText::new(printable(&track.name())).size(17.0)).truncate());
            });
        });
    });
    ui.horizontal(|ui| {
        icon(ui, |picture| _ = picture.circle((0.0, 0.0), 6.0, view.colors.of(doing)));
        ui.add(Label::new(printable(doing.unwrap_or(strings::WAITING.get(lang)))).truncate());
    });
}

fn why(ui: &mut Ui, view: &View<'_>, track: Track<'_>) {
    let Some(moment) = &view.moment else {
        let is_coming = !view.debugger.is_replay()
            && track.is_watched()
            && track.frames().is_none_or(|own| *own.end() < view.now);
        let text = if is_coming { strings::WATCHED_FROM_NEXT } else { strings::NOT_WATCHED };
        ui.label(faint(text.fill(view.lang, printable(&track.name()))).size(13.0));
        return;
    };
    for explanation in moment.explain(&PlainNames, view.lang).iter().take(20) {
        agent::explanation(ui, explanation, view.lang);
    }
}
