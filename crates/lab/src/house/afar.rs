//! The world from too far off for faces: floor plans or bare houses, and a dot for everybody.

use sim::{
    Activity, Cell, Character, Map, Tile, World,
    lots::{HOUSE_CORNER, HOUSE_HEIGHT, HOUSE_WIDTH, LOT_HEIGHT, LOT_WIDTH},
};

use super::{
    area::Area,
    picture::{center, place},
    rooms::{self, LAWN, STREET, WALL},
    words,
};
use crate::{
    Color, Picture, Rect, View,
    pen::{INK, darker},
};

const NIGHT: Color = Color::hex(0x15142a);
const FOOD: Color = Color::hex(0xffc81e);
/// The most cells whose walls and furniture are drawn one by one.
const PLANNED_CELLS: usize = 100_000;
/// The most blocks along a side of a plan that is drawn from a sample of its cells.
const SAMPLED_SIDE: usize = 160;
/// Of more characters or foods than this in view, an even sample is drawn.
const MOST_DOTS: usize = 12_000;
/// Up to this many dots are worth the cost of being round.
const ROUND_DOTS: usize = 1_200;
/// What is less than this many pixels across only shimmers.
const FINEST: f32 = 5.0;

/// Draws `area`, of which a cell takes `scale` pixels.
pub fn draw(picture: &mut Picture, world: &World, view: &View, area: Area, scale: f32) {
    let (map, houses) = (world.map(), world.scenario().houses());
    let lots = area.whole_lots(map);
    let is_planned = area.size() <= PLANNED_CELLS;
    if is_planned {
        plan(picture, map, lots, 1);
    } else if houses > 0 {
        streets(picture, map, houses, lots, scale);
    } else {
        let side = lots.columns().len().max(lots.rows().len());
        plan(picture, map, lots, side.div_ceil(SAMPLED_SIDE));
    }
    if is_planned || houses == 0 {
        let foods = world.foods().iter().filter(|it| it.is_present() && area.contains(it.at()));
        let size = (3.0 / scale).max(0.9);
        for food in sample(foods.collect()) {
            picture.rect(Rect::around(center(food.at()), size, size), 0.0, FOOD);
        }
    }
    dots(picture, world, view, area, scale);
}

fn sample<T>(all: Vec<T>) -> impl Iterator<Item = T> {
    let step = all.len().div_ceil(MOST_DOTS).max(1);
    all.into_iter().step_by(step)
}

fn plan(picture: &mut Picture, map: &Map, area: Area, step: usize) {
    let color = |cell| match map.tile(cell) {
        Tile::Wall | Tile::Window => None,
        Tile::Lawn => Some(LAWN),
        Tile::Street => Some(STREET),
        tile if tile.is_floor() => Some(rooms::floor_color(tile)),
        _ => Some(darker(rooms::BOARDS, 0.3)),
    };
    for (block, color) in rooms::blocks(area, step, color) {
        picture.rect(block, 0.0, color);
    }
}

/// All the houses of a crowd in a few shapes: floor everywhere, and over it stripes of wall, then
/// narrower ones of lawn, then of street, along each line between lots.
fn streets(picture: &mut Picture, map: &Map, houses: usize, lots: Area, scale: f32) {
    let (whole, corner) = (lots.rect(), HOUSE_CORNER);
    // The smaller the dots, the darker it gets, or they would be lost among the houses.
    let dusk = |color: Color, most: f32| color.mix(NIGHT, ((1.5 - scale) * most).clamp(0.0, most));
    let (lawn, street) = (dusk(LAWN, 0.92), dusk(STREET, 0.92));
    picture.rect(whole, 0.0, dusk(rooms::BOARDS, 0.8));
    // From further still, only every few streets show.
    let every = ((FINEST / (LOT_HEIGHT as f32 * scale)).ceil() as i32).clamp(1, map.width());
    let (right, below) = (LOT_WIDTH - corner.x - HOUSE_WIDTH, LOT_HEIGHT - corner.y - HOUSE_HEIGHT);
    let stripes = |picture: &mut Picture, before: Cell, after: Cell, color| {
        for x in (0..=lots.columns().end).step_by((LOT_WIDTH * every) as usize) {
            let (left, width) = ((x - before.x) as f32, (before.x + after.x) as f32);
            picture.rect(Rect { x: left, width, ..whole }, 0.0, color);
        }
        for y in (0..=lots.rows().end).step_by((LOT_HEIGHT * every) as usize) {
            let (top, height) = ((y - before.y) as f32, (before.y + after.y) as f32);
            picture.rect(Rect { y: top, height, ..whole }, 0.0, color);
        }
    };
    let walls_show = scale >= 0.7;
    if walls_show {
        let after = Cell::new(corner.x + 1, corner.y + 1);
        stripes(picture, Cell::new(right + 1, below + 1), after, dusk(WALL, 0.8));
    }
    stripes(picture, Cell::new(right * every, below * every), corner, lawn);
    let built = (houses as i32 - 1) % (map.width() / LOT_WIDTH) + 1;
    let (x, y) = (built * LOT_WIDTH, map.height() - LOT_HEIGHT);
    let unbuilt = Rect::new(x as f32, y as f32, (map.width() - x) as f32, LOT_HEIGHT as f32);
    picture.rect(unbuilt, 0.0, lawn);
    if walls_show {
        stripes(picture, Cell::new(1, 1), Cell::new(1, 1), street);
    }
}

/// A chase or a scolding is red and larger, so that trouble can be found from afar.
fn dots(picture: &mut Picture, world: &World, view: &View, area: Area, scale: f32) {
    let seen: Vec<&Character> =
        world.characters().iter().filter(|her| area.contains(her.at())).collect();
    let (round, spacing) =
        (seen.len() <= ROUND_DOTS, (area.size() as f32 / seen.len().max(1) as f32).sqrt());
    let size = (0.16 * spacing * scale).clamp(1.8, 8.0) / scale;
    for her in sample(seen) {
        let (at, color) = (place(her, view.glide), words::color(her.role()));
        let trouble = matches!(her.activity(), Activity::Chase | Activity::Scold);
        let (size, color) =
            if trouble { (size * 1.4, Color::hex(0xff3b2e)) } else { (size, color) };
        if round {
            picture.circle(at, size * 0.6, color).outline(size * 0.12, INK);
        } else {
            picture.rect(Rect::around(at, size, size), 0.0, color);
        }
    }
    if let Some(her) = view.chosen.and_then(|who| world.characters().get(who)) {
        for (width, color) in [(5.0, Color::WHITE), (2.5, INK)] {
            let ring = picture.circle(place(her, view.glide), 10.0 / scale, Color::CLEAR);
            ring.outline(width / scale, color);
        }
    }
}
