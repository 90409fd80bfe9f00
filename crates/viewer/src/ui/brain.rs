//! The chosen character's brain on one side, as a live diagram.

use std::{
    collections::{BTreeSet, HashMap},
    sync::Arc,
};

use ai_core::{Form, Outline, Phase, Shape, Site};
use assets::strings;
use egui_macroquad::egui::{
    Align, CursorIcon, Label, Layout, Rect, Response, RichText, Stroke, Ui, vec2,
};
use lab::{
    AnySetup, Breakpoint, Lang, Reason,
    diagram::{Diagram, Light, Live, Theme},
};

use super::{
    camera::{Camera, Shot},
    style::{BAD, INK},
    widgets::{faint, icon, row, sign},
};
use crate::{
    canvas::color,
    session::{Command, Session},
};

const CAPTION: f32 = 22.0;
/// A small diagram is not blown up further than this, unless the player zooms in.
const LARGEST_FIT: f32 = 1.15;
const CLOSEST: f32 = 3.0;

/// Outlines and layouts, kept because finding one takes longer than a frame should.
#[derive(Default)]
pub struct Brains {
    made_from: Option<Arc<dyn AnySetup>>,
    outlines: HashMap<(usize, Form), Arc<Outline>>,
    layouts: HashMap<(usize, Form), (Wanted, Diagram)>,
    cameras: HashMap<(usize, Form), Camera>,
}

/// The language, the folds and the panel's shape in tenths.
type Wanted = (Lang, BTreeSet<usize>, i32);

impl Brains {
    /// The outline of the brain that runs `who` on `side`.
    pub fn outline(&mut self, session: &Session, side: usize, who: usize) -> Arc<Outline> {
        if !self.made_from.as_ref().is_some_and(|own| Arc::ptr_eq(own, &session.brains)) {
            self.made_from = Some(Arc::clone(&session.brains));
            self.outlines.clear();
            self.layouts.clear();
        }
        let (role, form) = (session.side(side).role(who), session.side(side).backend(who).form());
        let outline = || Arc::new(session.brains.outline(role, form));
        Arc::clone(self.outlines.entry((role, form)).or_insert_with(outline))
    }

    pub fn show(
        &mut self,
        ui: &mut Ui,
        area: Rect,
        (session, side): (&Session, usize),
        commands: &mut Vec<Command>,
    ) {
        let Some(who) = session.chosen() else { return };
        let (game, outline) = (session.side(side), self.outline(session, side, who));
        let key @ (role, form) = (game.role(who), outline.form);
        let (top, page) = area.shrink(2.0).split_top_bottom_at_y(area.top() + CAPTION + 2.0);
        caption(&mut row(ui, top), (session, side), who, &outline);

        let folds = session.marks.folds.get(&key).cloned().unwrap_or_default();
        let tenths = (page.aspect_ratio() * 10.0).round().clamp(2.0, 80.0);
        let wanted = (session.lang, folds, tenths as i32);
        if self.layouts.get(&key).is_none_or(|(made, _)| *made != wanted) {
            let diagram = Diagram::folded(&outline, &wanted.1, tenths / 10.0, session.lang);
            self.layouts.insert(key, (wanted, diagram));
        }
        let (diagram, camera) = (&self.layouts[&key].1, self.cameras.entry(key).or_default());

        let size = vec2(diagram.size().x, diagram.size().y);
        let shot = Shot { area: page, size, largest_fit: LARGEST_FIT, closest: CLOSEST };
        let (response, canvas) = camera.steer(ui, ui.id().with(("brain", side)), shot);
        let painter = ui.painter_at(page.expand(1.0));
        let live = Live::of(game, who).because(&Reason::all(game, who, &outline));
        canvas.paint(&painter, &diagram.picture(&live, &Theme::DARK));
        for breakpoint in &session.marks.breakpoints {
            if let &Breakpoint::Site { role, form, site } = breakpoint
                && let Some(rect) = diagram.site(site).filter(|_| (role, form) == key)
            {
                painter.circle(canvas.rect(rect).left_bottom(), 5.5, BAD, Stroke::new(1.5, INK));
            }
        }
        camera.offer_fit(ui, page, session.lang);

        if response.clicked() {
            commands.push(Command::Focus(side));
        }
        if let Some(site) =
            response.hover_pos().and_then(|at| diagram.site_at(canvas.to_picture(at)))
        {
            commands.extend(touch(response, (role, form, site), &outline, session.lang));
        }
    }
}

/// What the pointer does on a node, a state or a transition.
fn touch(
    response: Response,
    (role, form, site): (usize, Form, Site),
    outline: &Outline,
    lang: Lang,
) -> Option<Command> {
    let holder =
        outline.parts.iter().filter_map(|own| own.parent).find(|&own| Site::Part(own) == site);
    let response =
        response.on_hover_cursor(CursorIcon::PointingHand).on_hover_ui_at_pointer(|ui| {
            ui.set_max_width(260.0);
            ui.label(outline.name(site));
            ui.label(faint(strings::CLICK_TO_BREAK.get(lang)).small());
            if holder.is_some() {
                ui.label(faint(strings::RIGHT_CLICK_TO_FOLD.get(lang)).small());
            }
        });
    let fold = holder.filter(|_| response.secondary_clicked());
    let toggle = Command::ToggleBreakpoint(Breakpoint::Site { role, form, site });
    fold.map(|part| Command::ToggleFold { role, form, part })
        .or(response.clicked().then_some(toggle))
}

/// Whose brain it is at the left, and what is on her stack at the right.
fn caption(ui: &mut Ui, (session, side): (&Session, usize), who: usize, outline: &Outline) {
    let (game, lang) = (session.side(side), session.lang);
    let active = game.active(who);
    // A region behind a shut gate waits too, but where it is and not on the stack.
    let is_shut =
        |gate| !active.iter().any(|&(own, phase)| own == gate && phase != Phase::Suspended);
    let is_gated_off =
        |part| outline.ancestry(part).filter_map(|at| outline.parts[at].gate).any(is_shut);
    let waiting = active.iter().filter(|own| own.1 == Phase::Suspended && !is_gated_off(own.0));
    let waiting: Vec<_> = waiting.map(|own| own.0).collect();
    let is_innermost =
        |part: &&usize| waiting.iter().all(|&own| outline.parts[own].parent != Some(**part));
    // Between two rounds a loop waits with no leaf, and has nothing to go back to.
    let is_work = |part: &&usize| outline.parts[**part].shape != Shape::Decorator;
    let stack = waiting.iter().filter(is_innermost).filter(is_work);
    let stack: Vec<_> = stack.map(|&part| outline.parts[part].label.as_str()).collect();

    icon(ui, |picture| _ = picture.circle((0.0, 0.0), 4.5, session.color_of(who)));
    let title = if outline.form == Form::Chart { strings::CHART_OF } else { strings::TREE_OF };
    ui.add(Label::new(title.fill(lang, game.profile(who, lang).name)).truncate());
    ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
        if stack.is_empty() {
            ui.add(Label::new(faint(strings::STACK_EMPTY.get(lang)).small()).truncate());
        } else {
            let text = RichText::new(strings::STACK.fill(lang, stack.join(", ")));
            ui.add(Label::new(text.color(color(Theme::DARK.light(Light::Suspended)))).truncate());
            sign(ui, Light::Suspended);
        }
    });
}
