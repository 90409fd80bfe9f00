//! The two sides: each has its backends, its world and the chosen character's brain.

use ai_core::Form;
use assets::strings;
use egui_macroquad::egui::{
    Align, CursorIcon, Label, Layout, Rect, RichText, Sense, Stroke, StrokeKind, Ui, vec2,
};
use lab::{Backend, Lang, Who};

use super::{brain::Brains, world::Worlds};
use crate::{
    panels::{
        style::{ACCENT, GAP, PANEL, ROUNDING},
        widgets::{briefly, faint, key_cap, row, tab},
    },
    session::{Command, Session},
};

const HEADER: f32 = 34.0;
/// The most that a world takes of the height that it shares with a diagram, until the player
/// drags the line between them.
const WORLD_SHARE: f32 = 0.415;
/// The same, where no brain has more than so many parts.
const BESIDE_SMALL_BRAINS: (f32, usize) = (0.56, 10);

#[derive(Default)]
pub struct Sides {
    pub brains: Brains,
    pub worlds: Worlds,
    /// The scene and scenario that the camera was set up for.
    showing: Option<(&'static str, String)>,
    usual_share: f32,
    share: Option<f32>,
}

impl Sides {
    /// Begins afresh if another scene or scenario is being played.
    pub fn follow_scene(&mut self, session: &Session) {
        let showing = Some((session.scene.term.id, session.setup.scenario().into()));
        if self.showing != showing {
            let parts = |role| {
                [Form::Tree, Form::Chart].map(|form| session.brains.outline(role, form).parts.len())
            };
            let (share, few) = BESIDE_SMALL_BRAINS;
            let is_small = (0..session.scene.roles.len()).flat_map(parts).all(|parts| parts <= few);
            let usual_share = if is_small { share } else { WORLD_SHARE };
            *self = Self { showing, usual_share, worlds: Worlds::new(session), ..Self::default() };
        }
    }

    pub fn show(&mut self, ui: &mut Ui, session: &Session, commands: &mut Vec<Command>) {
        self.follow_scene(session);
        let all = ui.max_rect();
        let size = vec2((all.width() - GAP) / 2.0, all.height());
        let room = size.y - HEADER;
        let snug = self.worlds.height(size.x - GAP).min(room * self.usual_share);
        let split = all.top() + HEADER + self.share.map_or(snug, |share| share * room);
        // Before the captions, or it would lie over what can be clicked in them.
        let line = Rect::from_x_y_ranges(all.x_range(), split..=split + 20.0);
        let line = ui.interact(line, ui.id().with("split"), Sense::DRAG);
        if line.on_hover_cursor(CursorIcon::ResizeVertical).dragged() {
            let moved = ui.input(|input| input.pointer.delta().y);
            self.share = Some(((split + moved - all.top() - HEADER) / room).clamp(0.1, 0.85));
        }
        for side in 0..2 {
            let card = Rect::from_min_size(all.min + vec2(side as f32 * (size.x + GAP), 0.0), size);
            if ui.interact(card, ui.id().with(side), Sense::CLICK).clicked() {
                commands.push(Command::Focus(side));
            }
            ui.painter().rect_filled(card, ROUNDING, PANEL);
            let (top, rest) = card.split_top_bottom_at_y(card.top() + HEADER);
            let (above, below) = rest.split_top_bottom_at_y(split);

            header(&mut row(ui, top), session, side, commands);
            self.worlds.show(ui, above.shrink2(vec2(GAP / 2.0, 0.0)), (session, side), commands);
            self.brains.show(ui, below, (session, side), commands);
            if session.focus == side {
                let rim = Stroke::new(1.0, ACCENT.gamma_multiply(0.55));
                ui.painter().rect_stroke(card, ROUNDING, rim, StrokeKind::Inside);
            }
        }
    }
}

fn header(ui: &mut Ui, session: &Session, side: usize, commands: &mut Vec<Command>) {
    let (now, lang) = (session.backend(side), session.lang);
    let clicked = backend_tabs(ui, now, 14.0, lang);
    commands.extend(clicked.map(|backend| Command::Swap { side, who: Who::Everyone, backend }));
    ui.add_space(4.0);
    if session.focus == side {
        key_cap(ui, "Tab");
    }
    ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
        let buttons = [
            (session.edit_side(side), strings::EDIT, strings::EDIT_SIDE),
            (session.twin_of_side(side), strings::TWIN, strings::TWIN_SIDE),
        ];
        for (command, name, about) in buttons.into_iter().filter(|own| own.0.is_some()) {
            let button = ui.button(name.get(lang)).on_hover_text(about.get(lang));
            commands.extend(command.filter(|_| button.clicked()));
        }
        ui.add_space(6.0);
        // A browser's clock is too coarse for a few characters.
        if let Some(times) = session.thinking.mean.filter(|times| !times[side].is_zero()) {
            let time = strings::THINKS.fill(lang, briefly(times[side]));
            ui.label(faint(time).size(13.0)).on_hover_text(strings::ABOUT_THINKING.get(lang));
            ui.add_space(10.0);
        }
        let about = now.map_or(strings::MIXED, Backend::about).get(lang);
        if lab::text_width(about, 13.0) < ui.available_width() {
            ui.add(Label::new(faint(about).size(13.0)).truncate());
        }
    });
}

/// A tab for each backend. Gives the one that was clicked.
pub fn backend_tabs(ui: &mut Ui, now: Option<Backend>, size: f32, lang: Lang) -> Option<Backend> {
    ui.spacing_mut().item_spacing.x = 3.0;
    let mut clicked = None;
    for &backend in Backend::ALL {
        let (name, about) = (backend.name(), backend.about());
        let response =
            tab(ui, RichText::new(name.get(lang)).size(size), now == Some(backend), ACCENT);
        clicked = clicked.or(response.on_hover_text(about.get(lang)).clicked().then_some(backend));
    }
    clicked
}
