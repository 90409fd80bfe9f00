//! Why the chosen character does what she does, and where the sides first differ.

use ai_core::Outline;
use assets::strings;
use egui_macroquad::egui::{Frame, Label, RichText, Ui};
use lab::{Difference, Reason};

use super::{
    brain::Brains,
    style::BAD,
    widgets::{faint, grouped, heading, short},
};
use crate::session::{Command, Session};

/// The room that is kept for a reason, so that what is below it does not jump about.
const USUAL_HEIGHT: f32 = 118.0;

/// The marked side's reason, or both sides' once they have differed.
pub fn show(ui: &mut Ui, session: &Session, who: usize, brains: &mut Brains) {
    let lang = session.lang;
    heading(ui, strings::WHY.fill(lang, short(&session.side(0).profile(who, lang).name)));
    let apart = session.timeline.now().difference().is_some();
    ui.vertical(|ui| {
        ui.set_min_height(USUAL_HEIGHT);
        for side in (0..2).filter(|&side| apart || side == session.focus) {
            if apart {
                let place = [strings::LEFT, strings::RIGHT][side].get(lang);
                let backend = session.side(side).backend(who).name().get(lang);
                ui.label(RichText::new(format!("{place} · {backend}")).small().color(BAD));
            }
            reasons(ui, (session, side), who, &brains.outline(session, side, who));
        }
    });
}

fn reasons(ui: &mut Ui, (session, side): (&Session, usize), who: usize, outline: &Outline) {
    let (game, lang) = (session.side(side), session.lang);
    let name = short(&game.profile(who, lang).name);
    let reasons = Reason::all(game, who, outline);
    if reasons.is_empty() {
        let why = if game.played() == Some(who) { strings::YOU_PLAY } else { strings::NO_ACTION };
        ui.label(faint(why.fill(lang, &name)));
    }
    for reason in reasons {
        ui.label(RichText::new(reason.sentence(&name, &session.scene, lang)).size(13.0));
        let since = reason.since.map(|tick| strings::SINCE.fill(lang, grouped(tick)));
        let route = format!("{}{}", reason.route(outline), since.unwrap_or_default());
        ui.add(Label::new(faint(route).small()).wrap());
    }
}

/// At that very tick, what each side chose. At any other, a way to get there.
pub fn difference(ui: &mut Ui, session: &Session, first: &Difference, commands: &mut Vec<Command>) {
    let lang = session.lang;
    let frame = Frame::NONE.fill(BAD.gamma_multiply(0.14)).corner_radius(6).inner_margin(8);
    ui.add_space(4.0);
    frame.show(ui, |ui| {
        ui.set_width(ui.available_width());
        ui.colored_label(BAD, strings::FIRST_DIFFERENCE.fill(lang, grouped(first.tick)));
        if session.timeline.tick() != first.tick + 1 {
            let go = ui.button(strings::GO_THERE.get(lang));
            return commands.extend(go.clicked().then_some(Command::ShowDifference));
        }
        let Some(who) = first.who else {
            ui.small(strings::SAME_CHOICES.get(lang));
            return;
        };
        let name = short(&session.side(0).profile(who, lang).name);
        for choice in &first.sides {
            ui.label(format!("{name} · {}", choice.backend.name().get(lang)));
            choice.thought.summary(lang).into_iter().for_each(|line| drop(ui.small(line)));
        }
    });
}
