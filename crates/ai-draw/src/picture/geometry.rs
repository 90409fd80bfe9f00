//! Points and rectangles.

use std::ops::{Add, Mul, Sub};

/// A place in a picture, or a step from one place to another.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Point {
    /// Rightwards.
    pub x: f32,
    /// Downwards.
    pub y: f32,
}

impl Point {
    /// A point.
    pub const fn new(x: f32, y: f32) -> Self {
        Self { x, y }
    }

    /// The point that lies `share`, from 0 to 1, of the way to `other`.
    #[must_use]
    pub fn lerp(self, other: Self, share: f32) -> Self {
        self + (other - self) * share
    }

    /// How far it is from the origin.
    pub fn length(self) -> f32 {
        self.x.hypot(self.y)
    }
}

impl From<(f32, f32)> for Point {
    fn from((x, y): (f32, f32)) -> Self {
        Self { x, y }
    }
}

impl<P: Into<Point>> Add<P> for Point {
    type Output = Self;

    fn add(self, other: P) -> Self {
        let other = other.into();
        Self::new(self.x + other.x, self.y + other.y)
    }
}

impl<P: Into<Point>> Sub<P> for Point {
    type Output = Self;

    fn sub(self, other: P) -> Self {
        self + other.into() * -1.0
    }
}

impl Mul<f32> for Point {
    type Output = Self;

    fn mul(self, factor: f32) -> Self {
        Self::new(self.x * factor, self.y * factor)
    }
}

/// An upright rectangle.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Rect {
    /// Its left side.
    pub x: f32,
    /// Its top.
    pub y: f32,
    /// How wide it is.
    pub width: f32,
    /// How high it is.
    pub height: f32,
}

impl Rect {
    /// A rectangle from its top left corner and its size.
    pub const fn new(x: f32, y: f32, width: f32, height: f32) -> Self {
        Self { x, y, width, height }
    }

    /// A rectangle from its middle and its size.
    pub fn around(center: impl Into<Point>, width: f32, height: f32) -> Self {
        let center = center.into();
        Self::new(center.x - width / 2.0, center.y - height / 2.0, width, height)
    }

    /// Its right side.
    pub fn right(self) -> f32 {
        self.x + self.width
    }

    /// Its bottom.
    pub fn bottom(self) -> f32 {
        self.y + self.height
    }

    /// Its middle.
    pub fn center(self) -> Point {
        Point::new(self.x + self.width / 2.0, self.y + self.height / 2.0)
    }

    /// The rectangle with every side moved outwards by `margin`, or inwards if that is negative.
    #[must_use]
    pub fn grow(self, margin: f32) -> Self {
        Self::around(self.center(), self.width + 2.0 * margin, self.height + 2.0 * margin)
    }

    /// Whether `point` is inside it or on its edge.
    pub fn contains(self, point: Point) -> bool {
        (self.x..=self.right()).contains(&point.x) && (self.y..=self.bottom()).contains(&point.y)
    }

    /// Whether the two share more than an edge.
    pub fn overlaps(self, other: Self) -> bool {
        self.x < other.right()
            && other.x < self.right()
            && self.y < other.bottom()
            && other.y < self.bottom()
    }
}
