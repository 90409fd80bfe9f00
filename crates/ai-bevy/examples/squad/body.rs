//! Standing, walking and seeing, for guards, cameras and the thief alike.

use std::f32::consts::{PI, TAU};

use bevy_ecs::prelude::*;

use crate::map::{self, Cell};

/// In cells.
pub const SIGHT: f32 = 4.5;
/// In radians, to each side.
pub const FIELD_OF_VIEW: f32 = 0.6;

#[derive(Component)]
pub struct Body {
    /// Where it stands, or the cell that it is stepping into.
    pub cell: Cell,
    /// Where it is exactly, in cells.
    pub at: [f32; 2],
    /// In radians, clockwise from the east.
    pub facing: f32,
}

impl Body {
    pub fn new(cell: Cell) -> Self {
        Self { cell, at: [cell.x as f32, cell.y as f32], facing: PI / 2.0 }
    }

    /// Walks `distance` cells, and asks `next` for a neighbouring cell whenever it has reached one.
    /// Says whether it has come to a stop.
    pub fn walk(&mut self, mut distance: f32, mut next: impl FnMut(Cell) -> Option<Cell>) -> bool {
        loop {
            let goal = Self::new(self.cell);
            let (gap, bearing) = self.towards(&goal);
            if gap > distance {
                self.at[0] += distance * bearing.cos();
                self.at[1] += distance * bearing.sin();
                self.facing += self.angle_to(bearing).clamp(-3.0 * distance, 3.0 * distance);
                return false;
            }
            (self.at, distance) = (goal.at, distance - gap);
            match next(self.cell).filter(|cell| !cell.is_wall()) {
                Some(cell) => self.cell = cell,
                None => return true,
            }
        }
    }

    /// The distance and the bearing of `other`.
    pub fn towards(&self, other: &Self) -> (f32, f32) {
        let [x, y] = [other.at[0] - self.at[0], other.at[1] - self.at[1]];
        (x.hypot(y), y.atan2(x))
    }

    /// Whether `other` is in view. A shadow hides it from all but those who are next to it.
    pub fn sees(&self, other: &Self) -> bool {
        let (distance, bearing) = self.towards(other);
        distance < if other.cell.is_dark() { 1.5 } else { SIGHT }
            && self.angle_to(bearing).abs() < FIELD_OF_VIEW
            && map::clear_range(self.at, bearing, distance) == distance
    }

    fn angle_to(&self, bearing: f32) -> f32 {
        (bearing - self.facing + PI).rem_euclid(TAU) - PI
    }
}
