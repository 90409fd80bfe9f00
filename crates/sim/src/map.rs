//! The part of the world that never changes.

use crate::{
    Cell, Direction,
    lots::{LOT_HEIGHT, LOT_WIDTH},
};

/// What stands on a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the names say it, and the methods give the rules")]
pub enum Tile {
    Wall,
    Window,
    Boards,
    Tiles,
    Carpet,
    Rug,
    Doorway,
    /// A floor on which one is seen only from next to it.
    Hideout,
    Table,
    Counter,
    Stove,
    Sofa,
    Bed,
    Bath,
    Television,
    Fridge,
    Wardrobe,
    Bookcase,
    Plant,
    /// Outdoors, where nobody goes.
    Lawn,
    /// Outdoors too.
    Street,
}

impl Tile {
    /// The symbol of each tile in a scenario's map.
    pub const LEGEND: &[(char, Self)] = &[
        ('#', Self::Wall),
        ('.', Self::Boards),
        (',', Self::Tiles),
        (':', Self::Carpet),
        ('~', Self::Rug),
        ('+', Self::Doorway),
        ('h', Self::Hideout),
        ('=', Self::Window),
        ('T', Self::Table),
        ('C', Self::Counter),
        ('O', Self::Stove),
        ('S', Self::Sofa),
        ('B', Self::Bed),
        ('U', Self::Bath),
        ('V', Self::Television),
        ('F', Self::Fridge),
        ('W', Self::Wardrobe),
        ('K', Self::Bookcase),
        ('P', Self::Plant),
        (';', Self::Lawn),
        ('_', Self::Street),
    ];

    /// Whether a character can stand here.
    pub fn is_floor(self) -> bool {
        use Tile::*;
        matches!(self, Boards | Tiles | Carpet | Rug | Doorway | Hideout)
    }

    /// Whether it stops sight. Food can lie on any tile that does not.
    pub fn is_tall(self) -> bool {
        use Tile::*;
        matches!(self, Wall | Window | Fridge | Wardrobe | Bookcase | Plant)
    }
}

const LOT_CELLS: usize = (LOT_WIDTH * LOT_HEIGHT) as usize;

/// A rectangle of tiles. Everything outside it is wall.
///
/// It is kept in lots, and lots that are alike can share their tiles. So the 320 million cells of
/// the largest crowd take a few megabytes, and the tiles that it walks on stay in the cache.
#[derive(Debug)]
pub struct Map {
    width: i32,
    height: i32,
    /// Row by row, `columns` in each.
    lots: Vec<Lot>,
    columns: usize,
    tiles: Vec<Tile>,
    /// Floors that are joined share a number, so that no search ever sets out for a place it
    /// cannot reach. Zero where there is no floor.
    regions: Vec<u32>,
}

#[derive(Clone, Copy, Debug)]
struct Lot {
    /// Where its cells begin in `tiles` and `regions`.
    first: u32,
    /// Added to its regions, to tell them from those of a lot with the same tiles.
    region_offset: u32,
}

impl Map {
    /// A map of whole rows of `width` tiles.
    pub(crate) fn new(width: usize, rows: &[Tile]) -> Self {
        let (columns, height) = (width.div_ceil(LOT_WIDTH as usize), rows.len() / width);
        let cells = columns * height.div_ceil(LOT_HEIGHT as usize) * LOT_CELLS;
        let lots =
            (0..cells as u32).step_by(LOT_CELLS).map(|first| Lot { first, region_offset: 0 });
        let (tiles, regions) = (vec![Tile::Wall; cells], vec![0; cells]);
        let (width, height) = (width as i32, height as i32);
        let mut map = Self { width, height, lots: lots.collect(), columns, tiles, regions };
        for (row, y) in rows.chunks(width as usize).zip(0..) {
            for (piece, x) in row.chunks(LOT_WIDTH as usize).zip((0..).step_by(LOT_WIDTH as usize))
            {
                let (at, _) = map.locate(Cell::new(x, y));
                map.tiles[at..at + piece.len()].copy_from_slice(piece);
            }
        }
        let (mut region, mut seeds) = (0, Vec::new());
        for cell in (0..height).flat_map(|y| (0..width).map(move |x| Cell::new(x, y))) {
            if map.is_unnumbered(cell) {
                region += 1;
                seeds.push(cell);
                map.fill(region, &mut seeds);
            }
        }
        map
    }

    /// A map of whole rows of `columns` lots, each of which is one of `plans`. A plan is one lot
    /// large, and has no floor on its edge.
    pub(crate) fn of_lots(
        plans: &[Self],
        columns: usize,
        layout: impl Iterator<Item = usize>,
    ) -> Self {
        let lot = |(place, plan)| Lot {
            first: (plan * LOT_CELLS) as u32,
            region_offset: (place * LOT_CELLS) as u32,
        };
        let lots: Vec<_> = layout.enumerate().map(lot).collect();
        Self {
            width: columns as i32 * LOT_WIDTH,
            height: (lots.len() / columns) as i32 * LOT_HEIGHT,
            lots,
            columns,
            tiles: plans.iter().flat_map(|plan| &plan.tiles).copied().collect(),
            regions: plans.iter().flat_map(|plan| &plan.regions).copied().collect(),
        }
    }

    fn is_unnumbered(&self, cell: Cell) -> bool {
        self.tile(cell).is_floor() && self.regions[self.locate(cell).0] == 0
    }

    /// Fills a run of a row at a time, which keeps `seeds` short and memory access in order.
    fn fill(&mut self, region: u32, seeds: &mut Vec<Cell>) {
        while let Some(mut cell) = seeds.pop() {
            while self.is_unnumbered(cell.step(Direction::Left)) {
                cell.x -= 1;
            }
            let mut sides = [(Direction::Up, false), (Direction::Down, false)];
            while self.is_unnumbered(cell) {
                let (at, _) = self.locate(cell);
                self.regions[at] = region;
                for (side, was_open) in &mut sides {
                    let open = self.is_unnumbered(cell.step(*side));
                    if open && !*was_open {
                        seeds.push(cell.step(*side));
                    }
                    *was_open = open;
                }
                cell.x += 1;
            }
        }
    }

    /// The number of columns.
    pub fn width(&self) -> i32 {
        self.width
    }

    /// The number of rows.
    pub fn height(&self) -> i32 {
        self.height
    }

    /// Whether `cell` is on the map.
    pub fn contains(&self, cell: Cell) -> bool {
        (0..self.width).contains(&cell.x) && (0..self.height).contains(&cell.y)
    }

    /// What stands on `cell`.
    #[inline]
    pub fn tile(&self, cell: Cell) -> Tile {
        if self.contains(cell) { self.tiles[self.locate(cell).0] } else { Tile::Wall }
    }

    /// The index and the lot of a cell that is on the map.
    #[inline]
    fn locate(&self, cell: Cell) -> (usize, Lot) {
        let (x, y) = (cell.x as u32 as usize, cell.y as u32 as usize);
        let (across, down) = (LOT_WIDTH as usize, LOT_HEIGHT as usize);
        let lot = self.lots[y / down * self.columns + x / across];
        (lot.first as usize + y % down * across + x % across, lot)
    }

    pub(crate) fn region(&self, cell: Cell) -> Option<u32> {
        let (at, lot) = self.contains(cell).then(|| self.locate(cell))?;
        (self.regions[at] != 0).then(|| self.regions[at] + lot.region_offset)
    }

    /// Whether someone standing on `from` can walk to `to`, or to a floor next to it.
    pub(crate) fn can_reach(&self, from: Cell, to: Cell) -> bool {
        let region = self.region(from);
        to.around(1).any(|cell| self.region(cell) == region)
    }
}
