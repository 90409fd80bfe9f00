//! The museum: its walls, what can be seen from where, and the ways through it.

use std::collections::VecDeque;

use ai_bevy::data::impl_data;
use serde::Deserialize;

/// `#` is a wall, `~` a shadow to hide in and `E` the way in and out. `$` is loot, `G` where a
/// guard starts, `+` another post on the guards' rounds, and `C` a camera.
const PLAN: [&str; 17] = [
    "################################",
    "#~~     #     C      #       ~~#",
    "#~  $   #  +      G  #   $    ~#",
    "#                              #",
    "#  G    #   ##  ##   #      G  #",
    "#       #   ##~~##   #  +      #",
    "###  ####            ####  #####",
    "#~           +              ~~~#",
    "#    +    ##      G  ##    +   #",
    "#         ##~       ~##        #",
    "#####  ###    G        ###  ####",
    "#~       ####  ####  ###   C   #",
    "#    G   #~            #       #",
    "#                 +       G    #",
    "#~~      #  G          #     $ #",
    "#E~~     #~~         ~~#~      #",
    "################################",
];
pub const WIDTH: i32 = PLAN[0].len() as i32;
pub const HEIGHT: i32 = PLAN.len() as i32;

/// A square of the floor. A brain sees it as the record `{x: 3, y: 5}`.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
pub struct Cell {
    pub x: i32,
    pub y: i32,
}

impl_data!(struct Cell { x, y });

impl Cell {
    /// Its sign in the plan. All outside is wall.
    pub fn sign(self) -> u8 {
        let row = PLAN.get(self.y as usize);
        row.and_then(|row| row.as_bytes().get(self.x as usize)).copied().unwrap_or(b'#')
    }

    pub fn is_wall(self) -> bool {
        self.sign() == b'#'
    }

    pub fn is_dark(self) -> bool {
        matches!(self.sign(), b'~' | b'E')
    }

    pub fn moved(self, [x, y]: [i32; 2]) -> Self {
        Self { x: self.x + x, y: self.y + y }
    }

    /// In cells, as the crow flies.
    pub fn distance(self, other: Self) -> f32 {
        ((self.x - other.x) as f32).hypot((self.y - other.y) as f32)
    }

    fn index(self) -> usize {
        (self.y * WIDTH + self.x) as usize
    }
}

/// Every cell that has one of these signs.
pub fn cells(signs: &[u8]) -> impl Iterator<Item = Cell> {
    let all = (0..HEIGHT).flat_map(|y| (0..WIDTH).map(move |x| Cell { x, y }));
    all.filter(|cell| signs.contains(&cell.sign()))
}

/// How far one can see from a point before a wall is in the way, up to `range` cells.
pub fn clear_range([x, y]: [f32; 2], bearing: f32, range: f32) -> f32 {
    let (sin, cos) = bearing.sin_cos();
    let at = |far: f32| Cell { x: (x + far * cos).round() as _, y: (y + far * sin).round() as _ };
    let mut steps = (0..).map(|step| step as f32 * 0.1).take_while(|&far| far < range);
    steps.find(|&far| at(far).is_wall()).unwrap_or(range)
}

/// A shortest way to the nearest goal, through cells that are open. Its first step comes last.
pub fn route(
    from: Cell,
    is_goal: impl Fn(Cell) -> bool,
    is_open: impl Fn(Cell) -> bool,
) -> Option<Vec<Cell>> {
    let mut came_from = vec![None; (WIDTH * HEIGHT) as usize];
    let mut frontier = VecDeque::from([from]);
    while let Some(cell) = frontier.pop_front() {
        if is_goal(cell) {
            let way_back = std::iter::successors(Some(cell), |cell| came_from[cell.index()]);
            return Some(way_back.take_while(|&cell| cell != from).collect());
        }
        for next in [[1, 0], [0, 1], [-1, 0], [0, -1]].map(|step| cell.moved(step)) {
            if !next.is_wall() && came_from[next.index()].is_none() && is_open(next) {
                came_from[next.index()] = Some(cell);
                frontier.push_back(next);
            }
        }
    }
    None
}
