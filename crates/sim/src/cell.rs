//! Places and directions on the grid.

use std::fmt;

/// A square of the map. `(0, 0)` is the top left, and `y` grows downwards.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Cell {
    /// The column.
    pub x: i32,
    /// The row.
    pub y: i32,
}

impl Cell {
    /// The cell in column `x` of row `y`.
    pub const fn new(x: i32, y: i32) -> Self {
        Self { x, y }
    }

    /// The Manhattan distance.
    pub fn distance(self, other: Self) -> u32 {
        self.x.abs_diff(other.x).saturating_add(self.y.abs_diff(other.y))
    }

    /// Whether `other` is this cell or shares a side with it.
    pub fn is_next_to(self, other: Self) -> bool {
        self.distance(other) <= 1
    }

    /// The neighbour on one side.
    #[must_use]
    pub fn step(self, direction: Direction) -> Self {
        let (dx, dy) = direction.offset();
        Self::new(self.x + dx, self.y + dy)
    }

    /// The direction in which `other` mostly lies, unless it is this cell.
    pub fn towards(self, other: Self) -> Option<Direction> {
        let sideways = self.x.abs_diff(other.x) >= self.y.abs_diff(other.y);
        match sideways {
            _ if self == other => None,
            true if other.x > self.x => Some(Direction::Right),
            true => Some(Direction::Left),
            false if other.y > self.y => Some(Direction::Down),
            false => Some(Direction::Up),
        }
    }

    /// Every cell within `radius`, row by row.
    pub(crate) fn around(self, radius: i32) -> impl Iterator<Item = Self> {
        (-radius..=radius).flat_map(move |dy| {
            let half = radius - dy.abs();
            (-half..=half).map(move |dx| Self::new(self.x + dx, self.y + dy))
        })
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "[{}, {}]", self.x, self.y)
    }
}

/// A way to face or to step, as seen on the screen.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Direction {
    /// Towards row 0.
    Up,
    /// Away from column 0.
    Right,
    /// Away from row 0.
    Down,
    /// Towards column 0.
    Left,
}

impl Direction {
    /// All four, clockwise.
    pub const ALL: [Self; 4] = [Self::Up, Self::Right, Self::Down, Self::Left];

    /// What a step adds to `x` and `y`.
    pub fn offset(self) -> (i32, i32) {
        match self {
            Self::Up => (0, -1),
            Self::Right => (1, 0),
            Self::Down => (0, 1),
            Self::Left => (-1, 0),
        }
    }

    /// The direction after some quarter turns clockwise.
    #[must_use]
    pub fn turned(self, quarters: usize) -> Self {
        Self::ALL[(self as usize + quarters % 4) % 4]
    }
}
