//! A timeline: an axis of ticks that zooms, with ribbons, marks and a cursor.

use assets::strings;
use egui_macroquad::egui::{
    Align2, Color32, CursorIcon, FontId, Mesh, Painter, Rangef, Rect, Response, Sense, Shape,
    Stroke, Ui, pos2, vec2,
};
use lab::{Lang, Phrase};

use super::{
    camera::wheel,
    style::{BACKDROP, GOOD, INK, PANEL, ROUNDING},
    widgets::{faint, grouped},
};

/// The width of the labels, and the height of the row of marks.
const LABELS: f32 = 96.0;
const MARKS: f32 = 15.0;
const CLOSEST: f64 = 40.0;

/// The length of a strip that is to hold `ticks` and grow. It grows in steps, and so mostly stands still.
pub fn room_for(ticks: u64) -> u64 {
    const SHORTEST: f64 = 600.0;
    const GROWTH: f64 = 1.5;
    (SHORTEST * GROWTH.powf((ticks as f64 / SHORTEST).log(GROWTH).ceil().max(0.0))).ceil() as u64
}

/// What a strip covers.
#[derive(Clone, Copy)]
pub struct Extent {
    pub first: u64,
    pub length: u64,
    pub now: u64,
    /// The last tick that has been played.
    pub end: u64,
    /// Whether the cursor is kept in sight.
    pub follows: bool,
}

/// What a kind of mark is called, and its colour and corners. Each has a shape of its own.
#[derive(Clone, Copy, PartialEq)]
pub struct Mark(pub Phrase, pub Color32, pub &'static [(f32, f32)]);

pub const DOWNWARDS: &[(f32, f32)] = &[(-4.0, -3.5), (4.0, -3.5), (0.0, 4.5)];
pub const UPWARDS: &[(f32, f32)] = &[(0.0, -6.0), (6.0, 5.0), (-6.0, 5.0)];
pub const EDIT: Mark =
    Mark(strings::A_RELOAD, GOOD, &[(-3.5, -3.5), (3.5, -3.5), (3.5, 3.5), (-3.5, 3.5)]);

/// The ticks in sight, if the player has zoomed in: the first, and how many.
#[derive(Default)]
pub struct Strip(Option<(f64, f64)>);

/// A strip while it is drawn, row by row from the top.
pub struct Rows {
    pub area: Rect,
    pub painter: Painter,
    first: f64,
    span: f64,
    extent: Extent,
    response: Response,
    labels: Painter,
    bottom: f32,
    lang: Lang,
}

impl Strip {
    /// Fills `ui`. The first row is that of the marks.
    pub fn begin(&mut self, ui: &Ui, extent: Extent, lang: Lang) -> Rows {
        let all = ui.max_rect();
        ui.painter().rect_filled(all, ROUNDING, PANEL);
        let area = Rect::from_min_max(all.min + vec2(LABELS, 1.0), all.max - vec2(10.0, 3.0));
        let response = ui.interact(area, ui.id().with("strip"), Sense::CLICK | Sense::DRAG);
        let zoom = response.hover_pos().map(|at| ((at.x - area.left()) / area.width(), wheel(ui)));
        let (first, span) = self.in_sight(extent, zoom);
        let painter = ui.painter_at(area.expand2(vec2(6.0, 0.0)));
        let labels = ui.painter_at(all.with_max_x(area.left() - 2.0));
        let bottom = area.top();
        let mut rows = Rows { area, painter, first, span, extent, response, labels, bottom, lang };
        rows.next(MARKS, &strings::AT_TICK.fill(lang, grouped(extent.now)), INK);
        rows
    }

    /// `zoom` is how far across the strip the pointer is, and how much the wheel zooms there.
    fn in_sight(&mut self, extent: Extent, zoom: Option<(f32, f32)>) -> (f64, f64) {
        let (start, whole) = (extent.first as f64, extent.length.max(1) as f64);
        let (mut first, mut span) = self.0.unwrap_or((start, whole));
        if let Some((share, factor)) = zoom.filter(|&(_, factor)| factor != 1.0) {
            let closer = (span / f64::from(factor)).max(CLOSEST);
            (first, span) = (first + f64::from(share) * (span - closer), closer);
        } else if extent.follows && !(first..=first + span).contains(&(extent.now as f64)) {
            first = extent.now as f64 - span * 0.1;
        }
        span = span.min(whole);
        first = first.min(start + whole - span).max(start);
        self.0 = (span < whole).then_some((first, span));
        (first, span)
    }
}

impl Rows {
    pub fn x(&self, tick: u64) -> f32 {
        self.area.left() + ((tick as f64 - self.first) / self.span) as f32 * self.area.width()
    }

    fn tick(&self, x: f32) -> f64 {
        (self.first + f64::from((x - self.area.left()) / self.area.width()) * self.span).max(0.0)
    }

    /// Each column of points with the tick in its middle.
    pub fn columns(&self) -> impl Iterator<Item = (f32, u64)> {
        let xs = (0..self.area.width() as u32).map(|x| self.area.left() + x as f32);
        xs.map(|x| (x, self.tick(x + 0.5) as u64))
    }

    /// Labels the next row, which is `height` high or takes what is left, and gives its place.
    pub fn next(&mut self, height: f32, label: &str, ink: Color32) -> Rangef {
        let rows = Rangef::new(self.bottom, self.area.bottom().min(self.bottom + height));
        let at = pos2(self.area.left() - LABELS + 10.0, rows.center());
        self.labels.text(at, Align2::LEFT_CENTER, label, FontId::proportional(12.0), ink);
        self.bottom = rows.max;
        rows
    }

    /// Fills `rows` with the colour that each tick has. A stretch with room for its name shows that.
    pub fn ribbon<'a>(&self, rows: Rangef, at: impl Fn(u64) -> Option<(Color32, &'a str)>) {
        self.painter.rect_filled(Rect::from_x_y_ranges(self.area.x_range(), rows), 0, BACKDROP);
        let columns: Vec<_> = self.columns().map(|(x, tick)| (x, at(tick))).collect();
        for run in columns.chunk_by(|a, b| a.1 == b.1) {
            let (from, Some((fill, name))) = run[0] else { continue };
            let (block, mut mesh) =
                (Rect::from_x_y_ranges(from..=from + run.len() as f32, rows), Mesh::default());
            mesh.add_colored_rect(block, fill);
            self.painter.add(mesh);
            if !name.is_empty() && lab::text_width(name, 11.0) + 4.0 < block.width() {
                let (at, font) = (block.left_center() + vec2(3.0, 0.0), FontId::proportional(11.0));
                self.painter.text(at, Align2::LEFT_CENTER, name, font, BACKDROP);
            }
        }
    }

    /// Dims the future, and draws the `marks` and the cursor. Gives the tick that is asked for. While
    /// the pointer rests on a tick, `describe` says what happened in it.
    pub fn finish(
        self,
        marks: impl Iterator<Item = (u64, Mark)>,
        describe: impl FnOnce(&mut Ui, u64),
    ) -> Option<f64> {
        let (Extent { now, end, .. }, area, painter) = (self.extent, self.area, &self.painter);
        let future = Rect::from_x_y_ranges(self.x(now)..=self.x(end), area.y_range());
        painter.rect_filled(future, 0, PANEL.gamma_multiply(0.4));
        let mut marks: Vec<_> = marks.map(|(tick, mark)| (self.x(tick).round(), mark)).collect();
        marks.retain(|&(x, _)| area.x_range().expand(6.0).contains(x));
        marks.dedup();
        for &(x, Mark(_, fill, corners)) in &marks {
            let corners =
                corners.iter().map(|&(dx, dy)| pos2(x + dx, area.top() + MARKS / 2.0 + dy));
            painter.add(Shape::convex_polygon(corners.collect(), fill, Stroke::NONE));
        }
        painter.vline(self.x(now), area.y_range(), Stroke::new(2.0, INK));

        let sought = self.response.interact_pointer_pos().map(|at| self.tick(at.x));
        let hovered =
            self.response.hover_pos().filter(|at| sought.is_none() && at.x <= self.x(end));
        if let Some((x, tick)) = hovered.map(|at| (at.x, self.tick(at.x) as u64)) {
            let response = self.response.on_hover_cursor(CursorIcon::ResizeHorizontal);
            response.on_hover_ui_at_pointer(|ui| {
                ui.set_max_width(320.0);
                ui.label(strings::AT_TICK.fill(self.lang, grouped(tick)));
                describe(ui, tick);
                let mut told = Vec::new();
                for &(_, mark) in marks.iter().filter(|own| (own.0 - x).abs() < 6.0) {
                    if !told.contains(&mark) {
                        ui.label(faint(mark.0.get(self.lang)).small().color(mark.1));
                        told.push(mark);
                    }
                }
            });
        }
        sought
    }
}
