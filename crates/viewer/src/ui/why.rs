//! Why the chosen character does what she does, and where the sides first differ.

use ai_core::{Outline, Phase, Shape, Site};
use assets::strings;
use egui_macroquad::egui::{Frame, Label, RichText, ScrollArea, Ui};
use lab::{AnyGame, Difference, Phrase, Reason, Step};

use super::{
    brain::Brains,
    style::BAD,
    widgets::{faint, grouped, heading, short},
};
use crate::session::{Command, Session};

/// The room for one side's reasons. Longer ones scroll, so that what is below never jumps about.
const HEIGHT: f32 = 136.0;

/// The marked side's reason, or both sides' once they have differed.
pub fn show(ui: &mut Ui, session: &Session, who: usize, brains: &mut Brains) {
    let lang = session.lang;
    heading(ui, strings::WHY.fill(lang, short(&session.side(0).profile(who, lang).name)));
    let apart = session.timeline.now().difference().is_some();
    let height = if apart { 1.6 * HEIGHT } else { HEIGHT };
    let area = ScrollArea::vertical().id_salt("why").auto_shrink(false);
    area.min_scrolled_height(height).max_height(height).show(ui, |ui| {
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
        let (why, route) = without_action(game, who, outline);
        ui.label(faint(why.fill(lang, &name)).size(13.0));
        ui.add(Label::new(faint(route.join(" → ")).small()).wrap());
    }
    // Everyone in a small cast is watched from the first tick.
    let is_always_watched = session.timeline.watched().len() == game.characters();
    for reason in reasons {
        ui.label(RichText::new(reason.sentence(&name, &session.scene, lang)).size(13.0));
        if reason.since.is_none() && is_always_watched {
            ui.label(faint(strings::NOT_DECIDED.get(lang)).small());
        }
        let since = reason.since.map(|tick| strings::SINCE.fill(lang, grouped(tick)));
        let route = format!("{}{}", reason.route(outline), since.unwrap_or_default());
        ui.add(Label::new(faint(route).small()).wrap());
    }
}

/// Why she has run no action, and the states or nodes that have to do with that.
fn without_action(game: &dyn AnyGame, who: usize, outline: &Outline) -> (Phrase, Vec<String>) {
    let ring = game
        .thought(who)
        .steps
        .into_iter()
        .find_map(|step| if let Step::Ring { edges, .. } = step { Some(edges) } else { None });
    let is_wait = |&(part, phase): &(usize, _)| {
        phase == Phase::Running && outline.parts[part].shape == Shape::Wait
    };
    if game.played() == Some(who) {
        (strings::YOU_PLAY, Vec::new())
    } else if let Some(edges) = ring {
        let state = |edge: usize| outline.parts[outline.edges[edge].from].label.clone();
        (strings::RING, edges.into_iter().map(state).collect())
    } else if let Some((wait, _)) = game.active(who).into_iter().find(is_wait) {
        let mut route: Vec<_> =
            outline.ancestry(wait).map(|part| outline.name(Site::Part(part))).collect();
        route.reverse();
        (strings::WAITS, route)
    } else {
        (strings::NO_ACTION, Vec::new())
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
