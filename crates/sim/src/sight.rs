//! Who can see what.

use std::cmp::Ordering;

use crate::{Cell, Direction, Map, Tile};

/// A pair of eyes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Sight {
    /// Where they are.
    pub from: Cell,
    /// The middle of the cone.
    pub facing: Direction,
    /// How far they see, in cells of Manhattan distance.
    pub range: u32,
    /// The whole width of the cone, in degrees, up to 360.
    pub cone: u32,
}

impl Sight {
    /// Whether `cell` is in view. What is next to her is noticed whichever way she faces.
    pub fn sees(&self, map: &Map, cell: Cell) -> bool {
        self.from.is_next_to(cell)
            || (self.from.distance(cell) <= self.range
                && self.in_cone(cell)
                && is_clear(map, self.from, cell))
    }

    /// Whether someone standing on `cell` is in view, and not in a hideout.
    pub fn sees_someone(&self, map: &Map, cell: Cell) -> bool {
        (map.tile(cell) != Tile::Hideout || self.from.is_next_to(cell)) && self.sees(map, cell)
    }

    /// The same eyes in a head that turns to follow someone.
    pub(crate) fn all_round(self) -> Self {
        Self { cone: 360, ..self }
    }

    fn in_cone(&self, cell: Cell) -> bool {
        let (dx, dy) = (cell.x - self.from.x, cell.y - self.from.y);
        let (fx, fy) = self.facing.offset();
        let (ahead, aside) = (dx * fx + dy * fy, (dx * fy - dy * fx).abs());
        let half = self.cone.min(360) as i32 / 2;
        ahead * sine(half) >= aside * sine(90 - half)
    }
}

/// 10,000 times the sine of -180 to 180 degrees, by Bhaskara's formula. It is within 0.2% and,
/// unlike a float's `sin`, the same on every platform.
fn sine(degrees: i32) -> i32 {
    let arch = degrees.abs() * (180 - degrees.abs());
    degrees.signum() * 40_000 * arch / (40_500 - arch)
}

/// Whether the line between two centres crosses nothing tall. It is the same both ways. A line
/// may graze one corner, but not slip between two.
pub(crate) fn is_clear(map: &Map, from: Cell, to: Cell) -> bool {
    let (width, height) = ((to.x - from.x).abs(), (to.y - from.y).abs());
    let (sx, sy) = ((to.x - from.x).signum(), (to.y - from.y).signum());
    let tall = |x: i32, y: i32| map.tile(Cell::new(from.x + x * sx, from.y + y * sy)).is_tall();
    let (mut x, mut y) = (0, 0);
    while (x, y) != (width, height) {
        if tall(x, y) {
            return false;
        }
        // Which does the line meet first: the next column or the next row?
        match ((2 * x + 1) * height).cmp(&((2 * y + 1) * width)) {
            Ordering::Less => x += 1,
            Ordering::Greater => y += 1,
            Ordering::Equal if tall(x + 1, y) && tall(x, y + 1) => return false,
            Ordering::Equal => (x, y) = (x + 1, y + 1),
        }
    }
    true
}
