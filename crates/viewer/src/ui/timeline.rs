//! The timeline: marks, a ribbon of activities for each character and side, and a gauge's plot.

use assets::strings;
use egui_macroquad::egui::{
    Align2, Color32, CursorIcon, FontId, Mesh, Painter, Rangef, Rect, Sense, Shape, Stroke, Ui,
    pos2, vec2,
};
use lab::{Activity, Change, Input, Phrase};

use super::{
    camera::wheel,
    style::{ACCENT, BACKDROP, BAD, FAINT, GOOD, INK, PANEL, ROUNDING, WARM},
    widgets::{faint, grouped, short},
};
use crate::{
    canvas::color,
    session::{Command, Session},
};

const LABELS: f32 = 96.0;
/// The heights of the rows: the marks, and one character's two ribbons.
const MARKS: f32 = 15.0;
const RIBBONS: f32 = 15.0;
/// The strip begins this many ticks long, and grows in steps so that it mostly stands still.
const SHORTEST: f64 = 600.0;
const GROWTH: f64 = 1.5;
const CLOSEST: f64 = 40.0;

/// The ticks in sight, if the player has zoomed in: the first, and how many.
#[derive(Default)]
pub struct Strip(Option<(f64, f64)>);

/// Where ticks lie on the screen.
#[derive(Clone, Copy)]
struct Axis {
    area: Rect,
    first: f64,
    span: f64,
}

impl Axis {
    fn x(self, tick: u64) -> f32 {
        self.area.left() + ((tick as f64 - self.first) / self.span) as f32 * self.area.width()
    }

    fn tick(self, x: f32) -> f64 {
        (self.first + f64::from((x - self.area.left()) / self.area.width()) * self.span).max(0.0)
    }

    /// Each column of points with the tick in its middle.
    fn columns(self) -> impl Iterator<Item = (f32, u64)> {
        let xs = (0..self.area.width() as u32).map(move |x| self.area.left() + x as f32);
        xs.map(move |x| (x, self.tick(x + 0.5) as u64))
    }
}

impl Strip {
    pub fn show(&mut self, ui: &mut Ui, session: &Session, commands: &mut Vec<Command>) {
        let (all, timeline, lang) = (ui.max_rect(), &session.timeline, session.lang);
        ui.painter().rect_filled(all, ROUNDING, PANEL);
        let area = Rect::from_min_max(all.min + vec2(LABELS, 1.0), all.max - vec2(10.0, 3.0));
        let response = ui.interact(area, ui.id().with("strip"), Sense::CLICK | Sense::DRAG);
        let axis = self.axis(area, session, response.hover_pos().map(|at| (at.x, wheel(ui))));
        let painter = ui.painter_at(area.expand2(vec2(6.0, 0.0)));
        let label = |rows: Rangef, text: &str, ink| {
            let (at, font) = (pos2(all.left() + 10.0, rows.center()), FontId::proportional(12.0));
            ui.painter().text(at, Align2::LEFT_CENTER, text, font, ink);
        };

        let mut rows = Rangef::new(area.top(), area.top() + MARKS);
        label(rows, &strings::AT_TICK.fill(lang, grouped(timeline.tick())), INK);
        let shown = shown(session);
        for &who in &shown {
            rows = Rangef::new(rows.max, rows.max + RIBBONS);
            let name = short(&session.side(0).profile(who, lang).name);
            label(rows, &name, color(session.color_of(who)));
            (0..2).for_each(|side| ribbon(&painter, axis, rows, (session, side), who));
        }
        let gauge = |&who: &usize| Some((who, *session.side(0).profile(who, lang).gauges.first()?));
        if let Some((who, gauge)) = session.chosen().iter().chain(&shown).find_map(gauge) {
            let rows = Rangef::new(rows.max + 1.0, area.bottom());
            label(rows, gauge.term.name.get(lang), FAINT);
            plot(&painter, axis, rows, session, who);
        }
        let future =
            Rect::from_x_y_ranges(axis.x(timeline.tick())..=axis.x(timeline.end()), area.y_range());
        painter.rect_filled(future, 0, PANEL.gamma_multiply(0.55));
        marks(&painter, axis, session);
        let now = axis.x(timeline.tick());
        painter.vline(now, area.y_range(), Stroke::new(2.0, INK));

        if let Some(at) = response.interact_pointer_pos() {
            commands.push(Command::Seek(axis.tick(at.x).round() as u64));
        } else if let Some(at) = response.hover_pos().filter(|at| at.x <= axis.x(timeline.end())) {
            let response = response.on_hover_cursor(CursorIcon::ResizeHorizontal);
            response.on_hover_ui_at_pointer(|ui| tooltip(ui, axis, at.x, session, &shown));
        }
    }

    /// `wheel` is where the pointer is, and how much it zooms there.
    fn axis(&mut self, area: Rect, session: &Session, wheel: Option<(f32, f32)>) -> Axis {
        let (now, end) = (session.timeline.tick() as f64, session.timeline.end() as f64);
        let whole = SHORTEST * GROWTH.powf((end / SHORTEST).log(GROWTH).ceil().max(0.0));
        let (mut first, mut span) = self.0.unwrap_or((0.0, whole));
        if let Some((x, factor)) = wheel.filter(|&(_, factor)| factor != 1.0) {
            let (fixed, closer) =
                (Axis { area, first, span }.tick(x), (span / f64::from(factor)).max(CLOSEST));
            (first, span) = (fixed - (fixed - first) * closer / span, closer);
        } else if !session.paused && !(first..=first + span).contains(&now) {
            first = now - span * 0.1;
        }
        span = span.min(whole);
        first = first.clamp(0.0, whole - span);
        self.0 = (span < whole).then_some((first, span));
        Axis { area, first, span }
    }
}

/// The chosen character and one other, in their own order.
fn shown(session: &Session) -> Vec<usize> {
    let chosen = session.chosen();
    let other = session.timeline.watched().iter().copied().find(|&who| Some(who) != chosen);
    let mut shown: Vec<usize> = chosen.into_iter().chain(other).collect();
    shown.sort_unstable();
    shown
}

fn activity((session, side): (&Session, usize), who: usize, tick: u64) -> Option<Activity> {
    let place = session.timeline.sample(who, side, tick)?.activity()?;
    Some(session.scene.roles[session.side(side).role(who)].activities[place])
}

/// The left side's ribbon lies above the right side's.
fn ribbon(
    painter: &Painter,
    axis: Axis,
    rows: Rangef,
    of @ (_, side): (&Session, usize),
    who: usize,
) {
    let top = (rows.min + side as f32 * (RIBBONS - 1.0) / 2.0).round();
    let block = |from: f32, to: f32| Rect::from_x_y_ranges(from..=to, top..=top + 6.0);
    painter.rect_filled(block(axis.area.left(), axis.area.right()), 0, BACKDROP);
    let fill = |(x, tick)| (x, activity(of, who, tick).map(|activity| activity.color));
    let columns: Vec<_> = axis.columns().map(fill).collect();
    for run in columns.chunk_by(|a, b| a.1 == b.1) {
        if let (from, Some(fill)) = run[0] {
            let mut mesh = Mesh::default();
            mesh.add_colored_rect(block(from, from + run.len() as f32), color(fill));
            painter.add(mesh);
        }
    }
}

/// The right side's line hides the left side's for as long as the two agree.
fn plot(painter: &Painter, axis: Axis, rows: Rangef, session: &Session, who: usize) {
    painter.rect_filled(Rect::from_x_y_ranges(axis.area.x_range(), rows), 0, BACKDROP);
    let own = color(session.color_of(who));
    for (side, ink) in [FAINT, own].into_iter().enumerate() {
        let point = |(x, tick)| {
            let level = session.timeline.sample(who, side, tick)?.level()?.clamp(0.0, 1.0);
            Some(pos2(x, rows.max - 1.0 - level * (rows.span() - 2.0)))
        };
        let points: Vec<_> = axis.columns().step_by(2).filter_map(point).collect();
        // In short pieces, so that only the growing end has to be painted again.
        for start in (0..points.len()).step_by(32) {
            let piece = points[start..points.len().min(start + 33)].to_vec();
            painter.add(Shape::line(piece, Stroke::new(1.2, ink)));
        }
    }
}

/// What a kind of mark is called, and its colour and corners. Each has a shape of its own.
#[derive(Clone, Copy, PartialEq)]
struct Mark(Phrase, Color32, &'static [(f32, f32)]);

const INPUT: Mark = Mark(strings::AN_INPUT, WARM, &[(-4.0, -3.5), (4.0, -3.5), (0.0, 4.5)]);
const SWAP: Mark =
    Mark(strings::A_SWAP, ACCENT, &[(0.0, -5.0), (5.0, 0.0), (0.0, 5.0), (-5.0, 0.0)]);
const RELOAD: Mark =
    Mark(strings::A_RELOAD, GOOD, &[(-3.5, -3.5), (3.5, -3.5), (3.5, 3.5), (-3.5, 3.5)]);
const DIFFERENCE: Mark =
    Mark(strings::THE_FIRST_DIFFERENCE, BAD, &[(0.0, -6.0), (6.0, 5.0), (-6.0, 5.0)]);

fn all_marks(session: &Session) -> impl Iterator<Item = (u64, Mark)> {
    let changes = session.timeline.recording().changes().iter().filter_map(|(tick, change)| {
        let mark = match change {
            Change::Input(Input::Release(_)) => return None,
            Change::Swap { .. } => SWAP,
            Change::Brains(_) => RELOAD,
            _ => INPUT,
        };
        Some((*tick, mark))
    });
    changes.chain(session.timeline.difference().map(|first| (first.tick, DIFFERENCE)))
}

fn marks(painter: &Painter, axis: Axis, session: &Session) {
    let mut marks: Vec<_> =
        all_marks(session).map(|(tick, mark)| (axis.x(tick).round(), mark)).collect();
    marks.dedup();
    for (x, mark) in marks {
        let Mark(_, fill, corners) = mark;
        let corners =
            corners.iter().map(|&(dx, dy)| pos2(x + dx, axis.area.top() + MARKS / 2.0 + dy));
        painter.add(Shape::convex_polygon(corners.collect(), fill, Stroke::NONE));
        if mark == DIFFERENCE {
            painter.vline(x, axis.area.y_range(), Stroke::new(1.0, BAD));
        }
    }
}

/// Says in words what the colours and marks at `x` mean.
fn tooltip(ui: &mut Ui, axis: Axis, x: f32, session: &Session, shown: &[usize]) {
    let (tick, lang) = (axis.tick(x) as u64, session.lang);
    ui.set_max_width(320.0);
    ui.label(strings::AT_TICK.fill(lang, grouped(tick)));
    for &who in shown {
        let doing = |side| Some(activity((session, side), who, tick)?.term.name.get(lang));
        let mut sides: Vec<_> = (0..2).filter_map(doing).collect();
        sides.dedup();
        ui.small(format!("{}: {}", session.side(0).profile(who, lang).name, sides.join(" | ")));
    }
    let is_near = |&kind: &Mark| {
        all_marks(session).any(|(at, mark)| mark == kind && (axis.x(at) - x).abs() < 6.0)
    };
    for Mark(name, ink, _) in [INPUT, SWAP, RELOAD, DIFFERENCE].into_iter().filter(is_near) {
        ui.label(faint(name.get(lang)).small().color(ink));
    }
}
