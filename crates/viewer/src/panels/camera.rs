//! Pan and zoom, for a world or a diagram.

use assets::strings;
use egui_macroquad::egui::{
    Button, Id, Rect, Response, RichText, Sense, Ui, UiBuilder, Vec2, vec2,
};
use lab::Lang;

use crate::canvas::Canvas;

/// What one notch of the wheel scrolls, and how much it zooms.
const NOTCH: (f32, f32) = (40.0, 1.25);

/// How much the wheel has zoomed in this frame.
pub fn wheel(ui: &Ui) -> f32 {
    NOTCH.1.powf(ui.input(|input| input.raw_scroll_delta.y / NOTCH.0).clamp(-8.0, 8.0))
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Camera {
    /// 1 shows the whole picture.
    zoom: f32,
    /// The point in the middle of the panel, from 0 to 1 across and down the picture.
    middle: Vec2,
    /// Whether a drag is moving something in the picture, and so does not pan.
    pub is_held: bool,
}

impl Default for Camera {
    fn default() -> Self {
        Self { zoom: 1.0, middle: Vec2::splat(0.5), is_held: false }
    }
}

/// A picture in a panel.
#[derive(Clone, Copy)]
pub struct Shot {
    pub area: Rect,
    /// The picture's size, in its own units.
    pub size: Vec2,
    /// The most points to a unit when all of it is shown.
    pub largest_fit: f32,
    /// The most points to a unit when zoomed in.
    pub closest: f32,
}

impl Shot {
    pub fn fit(self) -> f32 {
        (self.area.size() / self.size).min_elem().min(self.largest_fit).max(f32::EPSILON)
    }

    fn allowed(self, zoom: f32) -> f32 {
        zoom.clamp(1.0, (self.closest / self.fit()).max(3.0))
    }
}

impl Camera {
    /// Follows the pointer, and tells where the picture then lies. A drag pans, and the wheel zooms
    /// about the pointer. The picture cannot be lost from sight.
    pub fn steer(&mut self, ui: &Ui, id: Id, shot: Shot) -> (Response, Canvas) {
        let response = ui.interact(shot.area, id, Sense::CLICK | Sense::DRAG);
        let extent = |zoom: f32| (shot.size * shot.fit() * zoom).max(Vec2::splat(1.0));
        if let Some(pointer) = response.hover_pos() {
            let zoom = shot.allowed(self.zoom * wheel(ui));
            let off = pointer - shot.area.center();
            self.middle += off / extent(self.zoom) - off / extent(zoom);
            self.zoom = zoom;
        }
        if !self.is_held {
            self.middle -= response.drag_delta() / extent(self.zoom);
        }
        let margin = (shot.area.size() / extent(self.zoom) / 2.0).min(Vec2::splat(0.5));
        self.middle = self.middle.max(margin).min(Vec2::splat(1.0) - margin);
        let scale = shot.fit() * self.zoom;
        (response, Canvas::new(shot.area.center() - self.middle * shot.size * scale, scale))
    }

    pub fn zoom_by(&mut self, factor: f32, shot: Shot) {
        self.zoom = shot.allowed(self.zoom * factor);
    }

    /// Zooms in to at least `scale` points to a unit, and pans as little as brings `part` into sight.
    pub fn reveal(&mut self, part: Rect, scale: f32, shot: Shot) {
        self.zoom = shot.allowed(self.zoom.max(scale / shot.fit()));
        let reach = shot.area.size() * 0.4 / (shot.fit() * self.zoom);
        let middle = (self.middle * shot.size).max(part.max.to_vec2() - reach);
        self.middle = middle.min(part.min.to_vec2() + reach) / shot.size.max(Vec2::splat(1.0));
    }

    /// While zoomed in, a button in the corner of `area` shows everything again.
    pub fn offer_fit(&mut self, ui: &mut Ui, area: Rect, lang: Lang) {
        if self.zoom > 1.001 {
            let corner = Rect::from_min_size(area.right_top() + vec2(-62.0, 4.0), vec2(58.0, 26.0));
            let button = Button::new(RichText::new(strings::FIT.get(lang)).small());
            if ui.new_child(UiBuilder::new().max_rect(corner)).put(corner, button).clicked() {
                *self = Self::default();
            }
        }
    }
}
