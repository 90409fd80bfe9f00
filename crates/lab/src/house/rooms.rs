//! Floors and walls.

use sim::{Cell, Direction, Map, Tile};

use super::{area::Area, furniture};
use crate::{
    Color, Picture, Rect,
    pen::{INK, darker, lighter},
};

pub const WALL: Color = Color::hex(0x4a3d57);
const WALLPAPER: Color = Color::hex(0xcdb4a2);
const GLASS: Color = Color::hex(0xb5e4f7);
pub const LAWN: Color = Color::hex(0x8fbf7f);
pub const STREET: Color = Color::hex(0xa9a6b3);
pub const BOARDS: Color = Color::hex(0xecd2a6);
const TILES: Color = Color::hex(0xe4efec);
const CARPET: Color = Color::hex(0xdcd3ea);

fn is_wall(tile: Tile) -> bool {
    matches!(tile, Tile::Wall | Tile::Window)
}

fn is_outdoors(tile: Tile) -> bool {
    matches!(tile, Tile::Lawn | Tile::Street)
}

/// Draws a part of the map in detail, and returns its hideouts, whose fronts cover whoever is inside.
pub fn draw(picture: &mut Picture, map: &Map, part: Area) -> Vec<Rect> {
    for (area, floor) in blocks(part, 1, |cell| Some(floor_under(map, cell))) {
        draw_floor(picture, area, floor);
    }
    let walls = blocks(part, 1, |cell| is_wall(map.tile(cell)).then_some(()));
    walls.iter().for_each(|(area, ())| _ = picture.rect(area.grow(0.02), 0.0, WALL));

    // A wall shows its face to the room below it, which gives the rooms some depth.
    let faces_room = |cell: Cell| {
        let below = map.tile(cell.step(Direction::Down));
        is_wall(map.tile(cell)) && !is_wall(below) && !is_outdoors(below)
    };
    for (area, ()) in blocks(part, 1, |cell| faces_room(cell).then_some(())) {
        let band = |top, height| Rect::new(area.x, area.y + top, area.width, height);
        picture.rect(band(0.32, 0.7), 0.0, WALLPAPER);
        picture.rect(band(0.88, 0.14), 0.0, darker(WALLPAPER, 0.3));
        picture.rect(band(1.02, 0.14), 0.0, INK.alpha(0.1));
    }

    let things = blocks(part, 1, |cell| Some(map.tile(cell)));
    for &(area, tile) in &things {
        match tile {
            Tile::Window => window(picture, area),
            Tile::Lawn | Tile::Street => {}
            _ => furniture::draw(picture, area, tile),
        }
    }
    things.into_iter().filter(|(_, tile)| *tile == Tile::Hideout).map(|(area, _)| area).collect()
}

/// Joins cells of one kind into rectangles, top first: runs along a row, then equal runs below.
pub fn blocks<T: Copy + PartialEq>(
    part: Area,
    step: usize,
    kind: impl Fn(Cell) -> Option<T>,
) -> Vec<(Rect, T)> {
    let (mut blocks, mut above): (Vec<(Rect, T)>, Vec<usize>) = Default::default();
    let size = step as f32;
    for y in part.rows().step_by(step) {
        let columns = part.columns().step_by(step);
        let row: Vec<_> = columns.map(|x| (x as f32, kind(Cell::new(x, y)))).collect();
        let mut open = Vec::new();
        for run in row.chunk_by(|a, b| a.1 == b.1) {
            let (x, Some(kind)) = run[0] else { continue };
            let width = run.len() as f32 * size;
            let fits = |(area, other): (Rect, T)| (area.x, area.width, other) == (x, width, kind);
            let index = above.get(above.partition_point(|&index| blocks[index].0.x < x));
            let index = index.copied().filter(|&index| fits(blocks[index]));
            let index = index.unwrap_or_else(|| {
                blocks.push((Rect::new(x, y as f32, width, 0.0), kind));
                blocks.len() - 1
            });
            blocks[index].0.height += size;
            open.push(index);
        }
        above = open;
    }
    blocks
}

/// Furniture stands on the nearest plain floor of its own room.
fn floor_under(map: &Map, cell: Cell) -> Tile {
    let is_plain = |tile| matches!(tile, Tile::Boards | Tile::Tiles | Tile::Carpet);
    let look = |direction| {
        let line = std::iter::successors(Some(cell), move |cell| Some(cell.step(direction)));
        let tiles = line.take(6).map(|cell| map.tile(cell));
        let room = tiles.take_while(|&tile| !is_wall(tile) && tile != Tile::Doorway);
        room.enumerate().find(|&(_, tile)| is_plain(tile))
    };
    match map.tile(cell) {
        tile if is_wall(tile) => Tile::Wall,
        tile if is_plain(tile) || is_outdoors(tile) || tile == Tile::Doorway => tile,
        _ => {
            let nearest = Direction::ALL.into_iter().filter_map(look).min_by_key(|found| found.0);
            nearest.map_or(Tile::Boards, |(_, tile)| tile)
        }
    }
}

pub fn floor_color(floor: Tile) -> Color {
    match floor {
        Tile::Tiles => TILES,
        Tile::Carpet => CARPET,
        Tile::Doorway => Color::hex(0xdcb987),
        Tile::Lawn => LAWN,
        Tile::Street => STREET,
        _ => BOARDS,
    }
}

fn draw_floor(picture: &mut Picture, area: Rect, floor: Tile) {
    if floor == Tile::Wall {
        return;
    }
    let color = floor_color(floor);
    // Blocks overlap a little, or smoothing would show a seam between them.
    picture.rect(area.grow(0.02), 0.0, color);
    let shade = darker(color, 0.07);
    for y in area.y as i32..area.bottom() as i32 {
        let top = y as f32;
        if floor == Tile::Boards {
            picture.rect(Rect::new(area.x, top + 0.47, area.width, 0.06), 0.0, shade);
        }
        for x in area.x as i32..area.right() as i32 {
            let left = x as f32;
            let pattern = match floor {
                Tile::Tiles if (x + y) % 2 == 0 => Rect::new(left, top, 1.0, 1.0),
                Tile::Boards if (x + 2 * y) % 4 == 0 && top > area.y => {
                    Rect::new(left + 0.5, top - 0.5, 0.06, 1.0)
                }
                Tile::Lawn if (x + 3 * y) % 5 == 0 => Rect::new(left + 0.4, top + 0.3, 0.12, 0.36),
                Tile::Carpet if (x + y) % 2 == 0 => Rect::new(left + 0.42, top + 0.42, 0.16, 0.16),
                _ => continue,
            };
            picture.rect(pattern, 0.0, shade);
        }
    }
}

fn window(picture: &mut Picture, area: Rect) {
    let pane = match area.height > area.width {
        true => Rect::around(area.center(), 0.5, area.height - 0.2),
        false => Rect::new(area.x + 0.1, area.y + 0.24, area.width - 0.2, 0.54),
    };
    let frame = lighter(WALLPAPER, 0.85);
    picture.rect(pane, 0.06, GLASS).outline(0.09, frame);
    picture.line([(pane.center().x, pane.y), (pane.center().x, pane.bottom())], 0.07, frame);
}
