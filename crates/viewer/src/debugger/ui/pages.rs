//! The lower part of the inspector: the agent's history, the heat as a table, or the breakpoints.

use ai_core::{Site, Status, engine::as_in_a_file, text::printable};
use ai_debug::{Breakpoint, Moment, Track};
use assets::strings;
use egui_macroquad::egui::{
    Align2, FontId, Label, RichText, ScrollArea, Sense, TextEdit, Ui, vec2,
};
use lab::{
    Step,
    diagram::{Light, Theme},
    text_width,
};

use super::{View, heat};
use crate::{
    canvas::color,
    debugger::Command,
    panels::{
        style::{ACCENT, FAINT, LINE},
        widgets::{checkbox, faint, field, grouped, icon, is_entered, pair, sign, tab},
    },
};

/// A page is never squeezed below this; the whole inspector scrolls instead.
const LEAST_HEIGHT: f32 = 110.0;

#[derive(Default)]
pub struct Pages {
    page: usize,
    /// A breakpoint's condition, as it is being typed.
    condition: String,
    pub wants_keyboard: bool,
}

impl Pages {
    pub(super) fn show(&mut self, ui: &mut Ui, view: &View<'_>, commands: &mut Vec<Command>) {
        let Some(track) = view.track else { return };
        self.page = if self.wants_keyboard { 2 } else { self.page };
        ui.add_space(8.0);
        ui.horizontal(|ui| {
            (ui.spacing_mut().item_spacing.x, ui.spacing_mut().button_padding.x) = (3.0, 6.0);
            for (page, title) in
                [strings::HISTORY, strings::HEAT, strings::BREAKPOINTS].into_iter().enumerate()
            {
                if tab(ui, RichText::new(title.get(view.lang)).small(), page == self.page, ACCENT)
                    .clicked()
                {
                    self.page = page;
                }
            }
        });
        ui.add_space(3.0);
        let room = (ui.clip_rect().bottom() - ui.cursor().top() - 14.0).max(LEAST_HEIGHT);
        // Whole lines, so that none is cut in two.
        let room = room - room % (LINE + ui.spacing().item_spacing.y) - 3.0;
        let page = ScrollArea::vertical().id_salt(self.page).auto_shrink(false);
        let page = page.min_scrolled_height(room).max_height(room);
        match self.page {
            0 => history(ui, page, view, commands),
            1 => table(ui, page, (view, track), commands),
            _ => _ = page.show(ui, |ui| self.breakpoints(ui, (view, track), commands)),
        }
    }

    fn breakpoints(
        &mut self,
        ui: &mut Ui,
        (view, track): (&View<'_>, Track<'_>),
        commands: &mut Vec<Command>,
    ) {
        let (all, lang) = (&view.debugger.breakpoints, view.lang);
        for breakpoint in all {
            let name = printable(&format!("{}: {breakpoint}", breakpoint.kind));
            if checkbox(ui, &mut true, RichText::new(name).small()) {
                commands.push(Command::ClearBreakpoint(breakpoint.clone()));
            }
        }
        // One that was refused stays in the field, to be mended.
        if all.contains(&Breakpoint::when(track.kind(), self.condition.trim())) {
            self.condition.clear();
        }
        ui.add_space(3.0);
        let hint = faint(strings::STOP_WHEN.get(lang)).small();
        let line = TextEdit::singleline(&mut self.condition).hint_text(hint).char_limit(200);
        if is_entered(&field(ui, line, std::mem::take(&mut self.wants_keyboard))) {
            commands.push(Command::SetBreakpoint(Breakpoint::when(
                track.kind(),
                self.condition.trim(),
            )));
        }
        ui.add_space(3.0);
        if !all.is_empty()
            && ui.button(RichText::new(strings::NEXT_HIT.get(lang)).small()).clicked()
        {
            commands.push(Command::SeekHit);
        }
        ui.label(faint(strings::ABOUT_STOP_WHEN.get(lang)).small());
    }
}

/// What a step has done, with the sign for that. An event and a transition have none.
fn line(step: &Step, moment: &Moment) -> Option<(Option<Light>, String)> {
    Some(match step {
        Step::Ran { skill, status: Status::Success, .. } | Step::Performed { skill, .. } => {
            (Some(Light::Succeeded), skill.clone())
        }
        Step::Ran { skill, status: Status::Failure, .. } => (Some(Light::Failed), skill.clone()),
        Step::Ran { skill, first: true, .. } => (Some(Light::Running), skill.clone()),
        Step::Halted { skill, .. } => (Some(Light::Halted), skill.clone()),
        Step::Error { text, .. } => (Some(Light::Failed), text.clone()),
        Step::Took { edge, .. } => (None, moment.outline.name(Site::Edge(*edge))),
        Step::Received { event, payload } if payload.is_set() => {
            (None, format!("“{event}” {}", payload.brief()))
        }
        Step::Received { event, .. } => (None, format!("“{event}”")),
        Step::Logged { text, .. } => (None, text.clone()),
        _ => return None,
    })
}

/// What began and ended up to now, newest first.
fn history(ui: &mut Ui, page: ScrollArea, view: &View<'_>, commands: &mut Vec<Command>) {
    let Some(moment) = &view.moment else { return };
    let lines = moment.thoughts.iter().flat_map(|thought| {
        thought.steps.iter().rev().filter_map(|step| Some((thought.tick, line(step, moment)?)))
    });
    let (lines, widest) =
        (lines.take(500).collect::<Vec<_>>(), 0.85 * text_width(&grouped(view.now), 12.0));
    page.show_rows(ui, LINE, lines.len(), |ui, rows| {
        for (tick, (light, text)) in &lines[rows] {
            ui.horizontal(|ui| {
                let (when, _) = ui.allocate_exact_size(vec2(widest, LINE), Sense::hover());
                ui.painter().text(
                    when.right_center(),
                    Align2::RIGHT_CENTER,
                    grouped(*tick),
                    FontId::proportional(12.0),
                    FAINT,
                );
                match light {
                    Some(light) => sign(ui, *light),
                    None => {
                        icon(ui, |picture| _ = picture.circle((0.0, 0.0), 2.5, Theme::DARK.faint))
                    }
                }
                let text = Label::new(
                    RichText::new(printable(&as_in_a_file(&format!("{text:.200}")))).small(),
                );
                commands.extend(
                    ui.add(text.truncate().sense(Sense::CLICK))
                        .clicked()
                        .then_some(Command::Seek(*tick)),
                );
            });
        }
    });
}

/// The most used parts first, and last those that have never run.
fn table(
    ui: &mut Ui,
    page: ScrollArea,
    (view, track): (&View<'_>, Track<'_>),
    commands: &mut Vec<Command>,
) {
    let Some((outline, own)) = track.outline(view.now).zip(track.heat(view.now)) else { return };
    let mut lines = heat::shares(outline, own, view.debugger.lens, view.lang);
    lines.retain(|(_, _, figure)| !figure.is_empty());
    lines.sort_by(|a, b| b.1.unwrap_or(-1.0).total_cmp(&a.1.unwrap_or(-1.0)));
    page.show_rows(ui, LINE, lines.len(), |ui, rows| {
        for (site, share, figure) in &lines[rows] {
            let area =
                ui.cursor().with_max_y(ui.cursor().top() + LINE).with_max_x(ui.max_rect().right());
            let bar = area.with_max_x(area.left() + area.width() * share.unwrap_or(0.0));
            ui.painter().rect_filled(
                bar.shrink2(vec2(0.0, 1.0)),
                3,
                color(Theme::DARK.hot.alpha(0.45)),
            );
            ui.horizontal(|ui| {
                pair(
                    ui,
                    RichText::new(printable(&outline.name(*site))).small(),
                    faint(figure).small(),
                )
            });
            if ui.interact(area, ui.id().with(site), Sense::CLICK).clicked() {
                commands.push(Command::Select(Some(Breakpoint::at_site(
                    track.kind(),
                    outline,
                    *site,
                ))));
            }
        }
    });
}
