//! The generated scenario: streets of houses, with a little sister and an elder in each.
//!
//! A save holds only the number of characters, so what is built here must never change.

use ai_core::text::{Problem, Source};

use super::{Contents, MAX_CHARACTERS, Scenario, Start};
use crate::{
    Cell, Food, Map, Role, Tile,
    digest::mix,
    lots::{HOUSE_CORNER, HOUSE_WIDTH, LOT_HEIGHT, LOT_WIDTH},
};

/// A floor plan, as drawn or with left and right exchanged.
struct Plan<'a> {
    scenario: &'a Scenario,
    mirrored: bool,
}

impl Plan<'_> {
    fn turn(&self, cell: Cell) -> Cell {
        Cell::new(if self.mirrored { HOUSE_WIDTH - 1 - cell.x } else { cell.x }, cell.y)
    }

    fn tile(&self, in_lot: Cell) -> Tile {
        let cell = self.turn(Cell::new(in_lot.x - HOUSE_CORNER.x, in_lot.y - HOUSE_CORNER.y));
        let map = self.scenario.map();
        if map.contains(cell) { map.tile(cell) } else { outdoors(in_lot) }
    }

    /// Where a cell of the plan lies when the house stands on the lot with this corner.
    fn place(&self, lot: Cell, cell: Cell) -> Cell {
        let cell = self.turn(cell);
        Cell::new(lot.x + HOUSE_CORNER.x + cell.x, lot.y + HOUSE_CORNER.y + cell.y)
    }

    fn start(&self, lot: Cell, role: Role) -> Start {
        let own = &self.scenario.starts()[role as usize];
        let waypoints = own.waypoints.iter().map(|&cell| self.place(lot, cell)).collect();
        Start { at: self.place(lot, own.at), waypoints, ..*own }
    }

    fn food(&self, lot: Cell, food: &Food) -> Food {
        Food { at: self.place(lot, food.at), ..food.clone() }
    }
}

/// Each lot has half of the street on every side.
fn outdoors(in_lot: Cell) -> Tile {
    let inside = (1..LOT_WIDTH - 1).contains(&in_lot.x) && (1..LOT_HEIGHT - 1).contains(&in_lot.y);
    if inside { Tile::Lawn } else { Tile::Street }
}

fn lot_map(tile: impl Fn(Cell) -> Tile) -> Map {
    let cells = (0..LOT_HEIGHT).flat_map(|y| (0..LOT_WIDTH).map(move |x| Cell::new(x, y)));
    Map::new(LOT_WIDTH as usize, &cells.map(tile).collect::<Vec<_>>())
}

pub(super) fn contents(characters: usize) -> Result<Contents, Problem> {
    if !(1..=MAX_CHARACTERS as usize).contains(&characters) {
        let message = format!("it takes from 1 to {MAX_CHARACTERS} characters, not {characters}");
        return Err(Problem::in_file("crowd", message));
    }
    let parse = |(name, text): &(&str, &str)| Scenario::parse(&Source::new(name, text));
    let drawn = assets::scenarios::FLOOR_PLANS.iter().map(parse).collect::<Result<Vec<_>, _>>()?;
    let both_ways = |scenario| [false, true].map(|mirrored| Plan { scenario, mirrored });
    let plans: Vec<_> = drawn.iter().flat_map(both_ways).collect();

    let houses = characters.div_ceil(2);
    let columns = (houses - 1).isqrt() + 1;
    let plan_of = |house: usize| (mix(house as u64) % plans.len() as u64) as usize;
    let homes = (0..houses).map(|house| {
        let corner =
            Cell::new((house % columns) as i32 * LOT_WIDTH, (house / columns) as i32 * LOT_HEIGHT);
        (&plans[plan_of(house)], corner)
    });

    // What is left of the last row is lawn, which comes after the plans.
    let mut lots: Vec<_> = plans.iter().map(|plan| lot_map(|cell| plan.tile(cell))).collect();
    lots.push(lot_map(outdoors));
    let layout = (0..houses.next_multiple_of(columns))
        .map(|house| if house < houses { plan_of(house) } else { plans.len() });

    let sisters = homes.clone().map(|(plan, lot)| plan.start(lot, Role::Sister));
    let elders = homes.clone().map(|(plan, lot)| plan.start(lot, Role::Elder));
    let foods = homes
        .flat_map(|(plan, lot)| plan.scenario.foods().iter().map(move |food| plan.food(lot, food)));
    let first = &plans[plan_of(0)];
    Ok(Contents {
        map: Map::of_lots(&lots, columns, layout),
        rules: first.scenario.rules().clone(),
        starts: sisters.chain(elders).take(characters).collect(),
        foods: foods.collect(),
        dropped_food: first.food(Cell::default(), first.scenario.dropped_food()),
        houses,
    })
}
