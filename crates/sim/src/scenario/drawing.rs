//! The map, drawn as text.

use ai_core::text::Problem;

use super::MAX_SIDE;
use crate::{Map, Tile, document::Value};

pub(super) fn read(value: Value<'_>) -> Result<Map, Problem> {
    let mut tile_of = [None; 128];
    Tile::LEGEND.iter().for_each(|&(symbol, tile)| tile_of[symbol as usize] = Some(tile));
    let too_big = |way| format!("this map is {way} than the limit of {MAX_SIDE} cells");
    let (mut width, mut tiles) = (0, Vec::new());
    for (y, row) in value.rows()?.enumerate() {
        if y == MAX_SIDE {
            return Err(row.problem(0, too_big("taller")));
        }
        // Every symbol is one byte, so up to the first mistake a byte's index is its column.
        for (x, symbol) in row.text.char_indices() {
            if x == MAX_SIDE {
                return Err(row.problem(x, too_big("wider")));
            }
            let tile = tile_of.get(symbol as usize).copied().flatten();
            tiles.push(tile.ok_or_else(|| {
                row.problem(x, format!("{symbol:?} is not a map symbol")).with_help(legend())
            })?);
        }
        let cells = row.text.len();
        if y == 0 {
            width = cells;
        } else if cells != width {
            let message = format!("this row has {cells} cells, but the first has {width}");
            return Err(row.problem(cells.min(width), message));
        }
    }
    if tiles.is_empty() {
        return Err(value.problem("this map is empty"));
    }
    Ok(Map::new(width, &tiles))
}

pub(super) fn name(tile: Tile) -> String {
    format!("{tile:?}").to_lowercase()
}

fn legend() -> String {
    let entries = Tile::LEGEND.iter().map(|&(symbol, tile)| format!("`{symbol}` {}", name(tile)));
    format!("the symbols are {}", entries.collect::<Vec<_>>().join(", "))
}
