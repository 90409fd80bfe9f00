//! The part of the map that is drawn.

use std::ops::Range;

use sim::{
    Cell, Map,
    lots::{LOT_HEIGHT, LOT_WIDTH},
};

use crate::{Rect, View};

/// A rectangle of whole cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Area {
    first: Cell,
    /// Just beyond the last.
    end: Cell,
}

impl Area {
    pub fn of_map(map: &Map) -> Self {
        Self { first: Cell::new(0, 0), end: Cell::new(map.width(), map.height()) }
    }

    pub fn of_cell(cell: Cell) -> Self {
        Self { first: cell, end: Cell::new(cell.x + 1, cell.y + 1) }
    }

    /// The cells of the map that the view's region touches.
    pub fn in_view(map: &Map, view: &View) -> Self {
        let Some(region) = view.region else { return Self::of_map(map) };
        let first = Cell::new(region.x.floor() as i32, region.y.floor() as i32);
        let end = Cell::new(region.right().ceil() as i32, region.bottom().ceil() as i32);
        Self { first, end }.within(map)
    }

    fn within(self, map: &Map) -> Self {
        let inside = |cell: Cell, least: Cell| {
            Cell::new(cell.x.clamp(least.x, map.width()), cell.y.clamp(least.y, map.height()))
        };
        let first = inside(self.first, Cell::new(0, 0));
        Self { first, end: inside(self.end, first) }
    }

    pub fn grown(self, margin: i32) -> Self {
        let moved = |cell: Cell, by: i32| Cell::new(cell.x + by, cell.y + by);
        Self { first: moved(self.first, -margin), end: moved(self.end, margin) }
    }

    /// Grown to whole lots, as far as the map goes.
    pub fn whole_lots(self, map: &Map) -> Self {
        let corner = |x, y| Cell::new(x / LOT_WIDTH * LOT_WIDTH, y / LOT_HEIGHT * LOT_HEIGHT);
        let first = corner(self.first.x, self.first.y);
        let end = corner(self.end.x + LOT_WIDTH - 1, self.end.y + LOT_HEIGHT - 1);
        Self { first, end }.within(map)
    }

    pub fn columns(self) -> Range<i32> {
        self.first.x..self.end.x
    }

    pub fn rows(self) -> Range<i32> {
        self.first.y..self.end.y
    }

    pub fn size(self) -> usize {
        self.columns().len() * self.rows().len()
    }

    pub fn contains(self, cell: Cell) -> bool {
        self.columns().contains(&cell.x) && self.rows().contains(&cell.y)
    }

    pub fn cells(self) -> impl Iterator<Item = Cell> {
        self.rows().flat_map(move |y| self.columns().map(move |x| Cell::new(x, y)))
    }

    pub fn rect(self) -> Rect {
        let (width, height) = (self.columns().len() as f32, self.rows().len() as f32);
        Rect::new(self.first.x as f32, self.first.y as f32, width, height)
    }
}
