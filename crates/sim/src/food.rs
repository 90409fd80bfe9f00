//! Food: where it lies, and when it comes back.

use std::{cmp::Reverse, collections::BinaryHeap, sync::Arc};

use crate::{
    Cell, Map,
    digest::{Digested, digest_fields},
    grid::Grid,
};

/// How far from the place asked for a dropped food may land, in cells.
const SCATTER: i32 = 2;

/// A food's place in [`World::foods`](crate::World::foods). It stays valid for the whole game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct FoodId(pub(crate) u32);

impl FoodId {
    /// That place, counted from 0.
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

/// A place where one kind of food lies, or lay. No two share a cell.
#[derive(Clone, Debug)]
pub struct Food {
    pub(crate) name: Arc<str>,
    pub(crate) at: Cell,
    pub(crate) nutrition: u32,
    pub(crate) smell: u32,
    pub(crate) restock_ticks: Option<u32>,
    /// The tick in which it was taken, while its place is empty.
    pub(crate) taken: Option<u64>,
}

digest_fields!(Food { at, nutrition, smell, restock_ticks, taken } except { name });

impl Food {
    /// What the scenario calls it.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Its cell.
    pub fn at(&self) -> Cell {
        self.at
    }

    /// The fullness that the last bite gives, from 1 to [`FULL`](crate::FULL).
    pub fn nutrition(&self) -> u32 {
        self.nutrition
    }

    /// Whether it is there to be taken.
    pub fn is_present(&self) -> bool {
        self.taken.is_none()
    }
}

/// Food in someone's hand. The first bite picks it up.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Snack {
    /// Where it came from.
    pub food: FoodId,
    /// Ticks of eating so far.
    pub bites: u32,
}

digest_fields!(Snack { food, bites });

/// There is no free place for food at or near a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("there is no room for food at {0}")]
pub struct NoRoom(Cell);

/// All the food of a world: the scenario's, then what was dropped. A tick costs only what changes.
#[derive(Clone, Debug)]
pub(crate) struct Pantry {
    foods: Vec<Food>,
    /// Whether each is there. Every sister asks in every tick, and this stays in the cache.
    present: Vec<bool>,
    stocked: usize,
    /// Shared between clones, since only a drop changes it.
    grid: Arc<Grid<FoodId>>,
    /// What will be restocked, and in which tick.
    due: BinaryHeap<Reverse<(u64, FoodId)>>,
    /// The sum of the foods' digests.
    digest: u64,
}

impl Pantry {
    pub fn new(map: &Map, foods: Vec<Food>) -> Self {
        let mut grid = Grid::new(map);
        grid.refill(foods.iter().enumerate().map(|(id, food)| (food.at, FoodId(id as u32))));
        let digest = foods.iter().map(Food::digest).fold(0, u64::wrapping_add);
        let present = foods.iter().map(Food::is_present).collect();
        Self {
            grid: Arc::new(grid),
            present,
            stocked: foods.len(),
            foods,
            due: BinaryHeap::new(),
            digest,
        }
    }

    pub fn foods(&self) -> &[Food] {
        &self.foods
    }

    pub fn digest(&self) -> u64 {
        self.digest
    }

    /// Tells `visit` of each place within `radius`, and whether its food is there.
    pub fn near(&self, centre: Cell, radius: u32, mut visit: impl FnMut(Cell, bool)) {
        self.grid.near(centre, radius, |cell, id| visit(cell, self.present[id.index()]));
    }

    /// Food that someone on `cell` could pick up.
    pub fn beside(&self, cell: Cell) -> Option<(Cell, FoodId)> {
        self.grid.nearest(cell, 1, |_, id| self.present[id.index()])
    }

    pub fn take(&mut self, id: FoodId, now: u64) {
        self.set_taken(id, Some(now));
        let wait = self.foods[id.index()].restock_ticks;
        self.due.extend(wait.map(|wait| Reverse((now + u64::from(wait), id))));
    }

    /// Puts back one food whose time has come.
    pub fn restock(&mut self, now: u64) -> Option<FoodId> {
        let &Reverse((_, id)) = self.due.peek().filter(|Reverse((due, _))| *due <= now)?;
        self.due.pop();
        self.set_taken(id, None);
        Some(id)
    }

    fn set_taken(&mut self, id: FoodId, taken: Option<u64>) {
        let food = &mut self.foods[id.index()];
        self.digest = self.digest.wrapping_sub(food.digest());
        (food.taken, self.present[id.index()]) = (taken, taken.is_none());
        self.digest = self.digest.wrapping_add(food.digest());
    }

    /// Puts a copy of `food` on the free cell nearest to `at`. The place of an earlier drop is
    /// used again, so that the list cannot outgrow the map.
    pub fn drop_near(&mut self, map: &Map, food: &Food, at: Cell) -> Result<FoodId, NoRoom> {
        if !map.contains(at) {
            return Err(NoRoom(at));
        }
        let place = |cell| self.grid.nearest(cell, 0, |_, _| true).map(|(_, id)| id);
        let is_free = |&cell: &Cell| {
            !map.tile(cell).is_tall()
                && cell.around(1).any(|side| map.tile(side).is_floor())
                && place(cell).is_none_or(|id| {
                    id.index() >= self.stocked && !self.foods[id.index()].is_present()
                })
        };
        let cell = at.around(SCATTER).filter(is_free).min_by_key(|cell| cell.distance(at));
        let cell = cell.ok_or(NoRoom(at))?;
        if let Some(id) = place(cell) {
            self.set_taken(id, None);
            return Ok(id);
        }
        let (id, food) = (FoodId(self.foods.len() as u32), Food { at: cell, ..food.clone() });
        Arc::make_mut(&mut self.grid).insert(cell, id);
        self.digest = self.digest.wrapping_add(food.digest());
        self.present.push(food.is_present());
        self.foods.push(food);
        Ok(id)
    }
}
