//! The world as characters, for a terminal.

use sim::{Cell, Role, Tile, World};

use super::area::Area;
use crate::{Cells, Color, Glyph, View};

/// Pure cyan, magenta and yellow, which every colour terminal has.
const SISTER: (char, Color) = ('妹', Color::hex(0x00ffff));
const ELDER: (char, Color) = ('姐', Color::hex(0xff00ff));
const FOOD: Color = Color::hex(0xffff00);
const FLOOR: Color = Color::hex(0x1c1a22);
const SEEN: Color = Color::hex(0x45203c);
const FURNITURE: Color = Color::hex(0xa08c74);

/// The tiles, then what the elders see, then food, then the characters, the chosen one on top.
pub fn draw(world: &World, view: &View) -> Cells {
    let (map, area) = (world.map(), Area::in_view(world.map(), view));
    let mut cells = Cells::new(area.columns().len(), area.rows().len());
    let mut paint = |at: Cell, change: &dyn Fn(Glyph) -> Glyph| {
        let (x, y) = (at.x - area.columns().start, at.y - area.rows().start);
        if let Some(glyph) = cells.get(x, y) {
            cells.set(x, y, change(glyph));
        }
    };
    let mark = |symbol, color| move |under: Glyph| Glyph { symbol, color, ..under };
    area.cells().for_each(|cell| paint(cell, &|_| tile(map.tile(cell))));

    let elders = world.characters().iter().filter(|her| her.role() == Role::Elder);
    let sights = elders.map(|her| her.sight(world.rules()));
    let near = sights.filter(|sight| area.grown(sight.range as i32).contains(sight.from));
    // There is no telling more cones apart than there are rows to show them in.
    for sight in near.take(area.rows().len()) {
        for cell in Area::of_cell(sight.from).grown(sight.range as i32).cells() {
            if cell != sight.from && map.tile(cell).is_floor() && sight.sees(map, cell) {
                paint(cell, &|under| under.on(SEEN));
            }
        }
    }
    for food in world.foods().iter().filter(|food| food.is_present()) {
        paint(food.at(), &mark('食', FOOD));
    }
    let chosen = view.chosen.and_then(|who| world.characters().get(who));
    for her in world.characters().iter().chain(chosen) {
        let (symbol, color) = if her.role() == Role::Sister { SISTER } else { ELDER };
        paint(her.at(), &mark(symbol, color));
    }
    cells
}

/// Furniture goes by its symbol in scenario files. All are ASCII, whose width no terminal doubts.
fn tile(tile: Tile) -> Glyph {
    let symbol = Tile::LEGEND.iter().find(|(_, own)| *own == tile).map_or(' ', |entry| entry.0);
    let solid = |rgb| Glyph::new(symbol, Color::hex(rgb)).on(Color::hex(rgb));
    match tile {
        Tile::Wall => solid(0x6a5a7c),
        Tile::Window => solid(0x5f87af),
        Tile::Lawn => solid(0x2f5236),
        Tile::Street => solid(0x3a3a40),
        Tile::Hideout => Glyph::new(symbol, FURNITURE).on(FLOOR),
        _ if tile.is_floor() => Glyph::new(' ', FURNITURE).on(FLOOR),
        _ => Glyph::new(symbol, FURNITURE).on(Color::hex(0x3d3229)),
    }
}
