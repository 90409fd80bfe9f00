//! Places, and walking between them.

use lab::Point;
use serde::Serialize;

use super::Dice;

/// The length of a cell, which is one unit of a picture.
pub const CELL: i32 = 1000;
/// The size of an outdoor picture, in cells.
pub const WIDTH: f32 = 24.0;
pub const HEIGHT: f32 = 13.5;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Spot {
    pub x: i32,
    pub y: i32,
}

impl Spot {
    /// The corners of the ground on which a character can stand and be seen whole.
    pub const FIRST: Self = Self::new(CELL, 3 * CELL);
    pub const LAST: Self = Self::new(23 * CELL, 12 * CELL);

    pub const fn new(x: i32, y: i32) -> Self {
        Self { x, y }
    }

    /// The ground nearest to a click, if that is in the picture.
    pub fn clicked(at: Point) -> Option<Self> {
        let is_inside = (0.0..=WIDTH).contains(&at.x) && (0.0..=HEIGHT).contains(&at.y);
        let length = |cells: f32| (cells * CELL as f32) as i32;
        is_inside.then(|| Self::new(length(at.x), length(at.y)).on_the_ground())
    }

    pub fn anywhere(dice: &mut Dice) -> Self {
        let Self { x, y } = Self::FIRST;
        Self::new(x + dice.below(Self::LAST.x - x), y + dice.below(Self::LAST.y - y))
    }

    pub fn on_the_ground(self) -> Self {
        let (first, last) = (Self::FIRST, Self::LAST);
        Self::new(self.x.clamp(first.x, last.x), self.y.clamp(first.y, last.y))
    }

    pub fn distance(self, other: Self) -> i32 {
        let square = |length: i32| i64::from(length).pow(2);
        (square(other.x - self.x) + square(other.y - self.y)).isqrt() as i32
    }

    /// The spot `step` nearer to `goal`, or further from it if `step` is negative.
    pub fn towards(self, goal: Self, step: i32) -> Self {
        let distance = self.distance(goal);
        if distance <= step.max(0) {
            return goal;
        }
        let share = |length: i32| length * step / distance;
        Self::new(self.x + share(goal.x - self.x), self.y + share(goal.y - self.y))
    }

    pub fn point(self) -> Point {
        Point::new(self.x as f32, self.y as f32) * (CELL as f32).recip()
    }
}

/// Where somebody's feet are, and where they were a tick ago, so that a picture can glide.
#[derive(Clone, Copy, Debug, Default, Serialize)]
pub struct Walker {
    pub at: Spot,
    pub before: Spot,
    pub faces_left: bool,
}

impl Walker {
    pub const fn new(at: Spot) -> Self {
        Self { at, before: at, faces_left: false }
    }

    pub fn begin_tick(&mut self) {
        self.before = self.at;
    }

    pub fn face(&mut self, goal: Spot) {
        if goal.x != self.at.x {
            self.faces_left = goal.x < self.at.x;
        }
    }

    /// Takes a step, and says whether that reached `goal`.
    pub fn walk(&mut self, goal: Spot, step: i32) -> bool {
        self.face(goal);
        self.at = self.at.towards(goal, step);
        self.at == goal
    }

    pub fn point(&self, glide: f32) -> Point {
        self.before.point().lerp(self.at.point(), glide)
    }
}
