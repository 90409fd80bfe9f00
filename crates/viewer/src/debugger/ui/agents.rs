//! The list of agents, with a search and a filter by what they do.

use std::collections::BTreeMap;

use ai_core::text::printable;
use ai_debug::{Track, Who};
use assets::strings;
use egui_macroquad::egui::{
    Align, ComboBox, CursorIcon, Label, Layout, Margin, RichText, ScrollArea, Sense, TextEdit, Ui,
    UiBuilder, vec2,
};
use lab::Color;

use super::View;
use crate::{
    debugger::{Command, Debugger},
    panels::{
        style::{ACCENT, FAINT, INK, PANEL, ROUNDING, WIDGET},
        widgets::{faint, field, grouped, icon, row},
    },
};

pub const WIDTH: f32 = 208.0;
const ROW: f32 = 24.0;

#[derive(Default)]
pub struct List {
    words: String,
    /// The only action or state that is listed.
    doing: Option<String>,
    pub wants_keyboard: bool,
    /// The agent that has last been scrolled into sight.
    shown: Option<Who>,
}

impl List {
    /// The agents in whose name, kind or activity each of the words is.
    fn found<'a>(&self, debugger: &'a Debugger) -> impl Iterator<Item = Track<'a>> {
        let (now, words) = (debugger.now(), self.words.to_lowercase());
        debugger.feed.recording().agents().filter(move |track| {
            let about = || {
                format!("{} {} {}", track.name(), track.who(), track.doing(now).unwrap_or(""))
                    .to_lowercase()
            };
            !track.is_gone(now) && words.split_whitespace().all(|word| about().contains(word))
        })
    }

    pub fn matches<'a>(&self, debugger: &'a Debugger) -> Vec<Track<'a>> {
        let does_it = |track: &Track<'_>| {
            self.doing.is_none() || track.doing(debugger.now()) == self.doing.as_deref()
        };
        self.found(debugger).filter(does_it).collect()
    }

    /// The agent so many places from the chosen one.
    pub fn neighbour(&self, debugger: &Debugger, by: isize) -> Option<Who> {
        let all = self.matches(debugger);
        let place =
            place_of(debugger, &all).map_or(Some(0), |place| place.checked_add_signed(by))?;
        Some(all.get(place)?.who())
    }

    pub(super) fn show(&mut self, ui: &mut Ui, view: &View<'_>, commands: &mut Vec<Command>) {
        let View { debugger, listed, lang, .. } = view;
        ui.painter().rect_filled(ui.max_rect(), ROUNDING, PANEL);
        let ui = &mut ui.new_child(UiBuilder::new().max_rect(ui.max_rect().shrink(6.0)));
        let hint = faint(strings::SEARCH.get(*lang));
        let search = TextEdit::singleline(&mut self.words).hint_text(hint).char_limit(80);
        let search = search.desired_width(f32::INFINITY).margin(Margin::symmetric(8, 3));
        field(ui, search, std::mem::take(&mut self.wants_keyboard));
        self.filter(ui, view);
        let all = debugger.feed.recording().agents().filter(|own| !own.is_gone(view.now)).count();
        let [count, all] = [listed.len(), all].map(|own| grouped(own as u64));
        ui.label(faint(strings::AGENTS_OF.fill_all(*lang, &[&count, &all])).small());

        let chosen = place_of(debugger, listed);
        ui.spacing_mut().item_spacing.y = 0.0;
        let mut area = ScrollArea::vertical().auto_shrink(false);
        if let Some(place) = chosen.filter(|_| self.shown != debugger.chosen) {
            area = area.vertical_scroll_offset(
                (place as f32 * ROW - ui.available_height() / 2.0).max(0.0),
            );
        }
        area.show_rows(ui, ROW, listed.len(), |ui, places| {
            for place in
                places.filter(|&place| entry(ui, view, listed[place], chosen == Some(place)))
            {
                commands.push(Command::Choose(listed[place].who()));
            }
        });
        // One that was clicked is in sight already.
        let clicked = commands
            .iter()
            .find_map(|own| if let Command::Choose(who) = own { Some(who) } else { None });
        self.shown = clicked.or(debugger.chosen.as_ref()).cloned();
    }

    fn filter(&mut self, ui: &mut Ui, view: &View<'_>) {
        let anything = strings::DOING_ANYTHING.get(view.lang);
        let present = self
            .doing
            .as_ref()
            .map_or(anything.into(), |own| strings::DOING.fill(view.lang, printable(own)));
        let list = ComboBox::from_id_salt("doing").width(ui.available_width()).truncate();
        list.height(420.0).selected_text(present).show_ui(ui, |ui| {
            let mut counts = BTreeMap::<&str, u64>::new();
            for doing in self.found(view.debugger).filter_map(|track| track.doing(view.now)) {
                *counts.entry(doing).or_default() += 1;
            }
            ui.selectable_value(&mut self.doing, None, anything);
            for (doing, count) in counts.into_iter().take(200) {
                let text = format!("{} · {}", printable(doing), grouped(count));
                ui.selectable_value(&mut self.doing, Some(doing.into()), text);
            }
        });
    }
}

fn place_of(debugger: &Debugger, all: &[Track<'_>]) -> Option<usize> {
    let Who { kind, number } = debugger.chosen.as_ref()?;
    all.binary_search_by_key(&(kind.as_str(), *number), |own| (own.kind(), own.number())).ok()
}

/// An agent whose ticks are not recorded has a ring in place of a dot. Gives whether it was clicked.
fn entry(ui: &mut Ui, view: &View<'_>, track: Track<'_>, is_chosen: bool) -> bool {
    let (area, response) = ui.allocate_exact_size(vec2(ui.available_width(), ROW), Sense::CLICK);
    if is_chosen || response.hovered() {
        ui.painter().rect_filled(
            area,
            6,
            if is_chosen { ACCENT.gamma_multiply(0.28) } else { WIDGET },
        );
    }
    let (doing, is_recorded) = (track.doing(view.now), track.is_recorded(view.now));
    let (ui, dot) = (&mut row(ui, area.expand2(vec2(4.0, 0.0))), view.colors.of(doing));
    icon(ui, |picture| {
        picture
            .circle((0.0, 0.0), 4.5, if is_recorded { dot } else { Color::CLEAR })
            .outline(1.2, dot);
    });
    let name = RichText::new(printable(&track.name())).size(13.0).color(if is_recorded {
        INK
    } else {
        FAINT
    });
    ui.allocate_ui(vec2(0.58 * ui.available_width(), ROW), |ui| {
        ui.add(Label::new(name).truncate())
    });
    ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
        ui.add(Label::new(faint(printable(doing.unwrap_or(""))).small()).truncate());
    });
    response.on_hover_cursor(CursorIcon::PointingHand).clicked()
}
