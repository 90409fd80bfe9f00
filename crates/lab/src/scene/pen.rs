//! Drawing a small thing in its own coordinates, in the style that all the built-in scenes share.
//! Not part of the API.

use std::f32::consts::PI;

use crate::{Color, Mark, Picture, Point, Rect};

/// The colour of outlines and eyes.
pub const INK: Color = Color::hex(0x35263a);
/// The width of an outline: about a pixel when the house is drawn small.
pub const EDGE: f32 = 0.06;

type At = (f32, f32);

/// Moves, scales and mirrors what it draws. Outlines keep their width.
pub struct Pen<'a> {
    picture: &'a mut Picture,
    origin: Point,
    /// A negative `x` mirrors the drawing.
    scale: Point,
}

impl<'a> Pen<'a> {
    pub fn new(picture: &'a mut Picture, origin: impl Into<Point>, scale: f32) -> Self {
        Self { picture, origin: origin.into(), scale: Point::new(scale, scale) }
    }

    pub fn mirrored(mut self, mirror: bool) -> Self {
        self.scale.x *= if mirror { -1.0 } else { 1.0 };
        self
    }

    /// A pen for a part, with its origin at `at`.
    pub fn part(&mut self, at: At, scale: f32) -> Pen<'_> {
        Pen { origin: self.point(at), scale: self.scale * scale, picture: self.picture }
    }

    fn point(&self, (x, y): At) -> Point {
        self.origin + (x * self.scale.x, y * self.scale.y)
    }

    fn points(&self, points: &[At]) -> Vec<Point> {
        points.iter().map(|&at| self.point(at)).collect()
    }

    pub fn oval(&mut self, center: At, (rx, ry): At, fill: Color) -> &mut Mark {
        self.picture.ellipse(self.point(center), Point::new(rx, ry) * self.scale.y, fill)
    }

    pub fn dot(&mut self, center: At, radius: f32, fill: Color) -> &mut Mark {
        self.oval(center, (radius, radius), fill)
    }

    /// A rectangle between two opposite corners.
    pub fn slab(&mut self, from: At, to: At, rounding: f32, fill: Color) -> &mut Mark {
        let (from, to) = (self.point(from), self.point(to));
        let rect = Rect::around(from.lerp(to, 0.5), (to.x - from.x).abs(), (to.y - from.y).abs());
        let rounding = (rounding * self.scale.y).min(rect.width.min(rect.height) / 2.0);
        self.picture.rect(rect, rounding, fill)
    }

    pub fn shape(&mut self, corners: &[At], fill: Color) -> &mut Mark {
        self.picture.polygon(self.points(corners), fill)
    }

    pub fn line(&mut self, points: &[At], width: f32, color: Color) {
        self.picture.line(self.points(points), width * self.scale.y, color);
    }
}

/// The lower half of an ellipse from right to left, or the upper half if `ry` is negative.
pub fn arc((x, y): At, (rx, ry): At) -> [At; 9] {
    std::array::from_fn(|step| {
        let (sin, cos) = (PI * step as f32 / 8.0).sin_cos();
        (x + rx * cos, y + ry * sin)
    })
}

pub fn darker(color: Color, share: f32) -> Color {
    color.mix(INK, share)
}

pub fn lighter(color: Color, share: f32) -> Color {
    color.mix(Color::WHITE, share)
}
