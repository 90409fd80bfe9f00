//! What an inspector says of one agent: why it acts, its variables and its conditions.

use ai_core::{engine::as_in_a_file, text::printable};
use ai_debug::{Explanation, Moment};
use assets::strings;
use egui_macroquad::egui::{
    Align, Frame, Label, Layout, Margin, Response, RichText, ScrollArea, Sense, Ui, vec2,
};
use lab::{
    Color, Lang, Step,
    diagram::{Light, Theme},
};

use super::{
    style::{BAD, FAINT, INK, LINE, PANEL, ROUNDING},
    widgets::{faint, grouped, heading, icon, sign},
};

const MOST_VARIABLES: usize = 40;

/// The card that holds an inspector.
pub fn card(ui: &mut Ui, contents: impl FnOnce(&mut Ui)) {
    ui.painter().rect_filled(ui.max_rect(), ROUNDING, PANEL);
    ui.spacing_mut().scroll.dormant_handle_opacity = 0.35;
    ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        Frame::NONE.inner_margin(Margin::symmetric(9, 4)).show(ui, contents);
    });
}

/// A box that is `height` high whatever is in it, so that what is below never jumps about.
pub fn fixed(ui: &mut Ui, id: &str, height: f32, contents: impl FnOnce(&mut Ui)) {
    let area = ScrollArea::vertical().id_salt(id).auto_shrink(false);
    area.min_scrolled_height(height).max_height(height).show(ui, contents);
}

/// The sentence, and under it the way through the brain.
pub fn explanation(ui: &mut Ui, explanation: &Explanation, lang: Lang) {
    let Explanation { sentence, route, since, .. } = explanation;
    let since = since.map(|tick| strings::SINCE.fill(lang, grouped(tick))).unwrap_or_default();
    ui.label(RichText::new(printable(&format!("{sentence:.600}"))).size(13.0));
    ui.add(Label::new(faint(printable(&format!("{route:.600}{since}"))).small()).wrap());
}

/// Those of the agent's brain, and the first expression that went wrong in its tick. `value` draws
/// the right side of a row, given the variable's place and its usual label.
pub fn variables(
    ui: &mut Ui,
    moment: &Moment,
    lang: Lang,
    mut value: impl FnMut(&mut Ui, usize, Label),
) {
    let all = &moment.variables;
    let error = moment.steps().iter().find_map(|step| match step {
        Step::Error { text, .. } => Some(text),
        _ => None,
    });
    if !all.is_empty() || error.is_some() {
        heading(ui, strings::VARIABLES.get(lang));
    }
    for (place, (name, own)) in all.iter().enumerate().take(MOST_VARIABLES) {
        let (shown, ink) = match own.is_set() {
            true => (printable(&own.brief()), INK),
            false => (strings::UNSET.get(lang).into(), FAINT),
        };
        ui.horizontal(|ui| {
            ui.set_height(LINE);
            let name = RichText::new(printable(name)).size(13.0);
            ui.allocate_ui(vec2(0.55 * ui.available_width(), LINE), |ui| {
                ui.add(Label::new(name).truncate())
            });
            let label = Label::new(RichText::new(shown).size(13.0).color(ink)).truncate();
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| value(ui, place, label));
        });
    }
    if all.len() > MOST_VARIABLES {
        ui.label(faint(strings::MORE.fill(lang, all.len() - MOST_VARIABLES)).small());
    }
    if let Some(text) = error {
        ui.label(RichText::new(printable(&format!("{text:.300}"))).small().color(BAD));
    }
}

/// A condition, after a tick if it holds and a ring if not.
pub fn condition(ui: &mut Ui, name: &str, holds: bool) -> Response {
    if holds {
        sign(ui, Light::Succeeded);
    } else {
        icon(ui, |picture| {
            picture.circle((0.0, 0.0), 4.5, Color::CLEAR).outline(1.2, Theme::DARK.line);
        });
    }
    let name = RichText::new(printable(&as_in_a_file(name))).size(13.0).color(if holds {
        INK
    } else {
        FAINT
    });
    ui.add(Label::new(name).truncate().sense(Sense::hover()))
}
