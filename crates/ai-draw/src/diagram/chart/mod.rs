//! A chart as nested boxes.
//!
//! A transition's label is a box like any other, inside the innermost state that holds both ends.
//! That is why labels cannot collide. The work has four steps:
//!
//! 1. `items` measures the words, and finds each label's home.
//! 2. `plan` lists the shapes that each state could take, and picks those that fit the page best.
//! 3. `place` orders each state's contents so that wires can be short.
//! 4. `route` finds each wire a way round the boxes.

mod items;
mod layers;
mod place;
mod plan;
mod route;

use ai_core::{Form, Outline, Part, Shape};

use self::{items::Items, route::Router};
use super::{Diagram, Link, Node, nest::Room};
use crate::{Lang, Point, Rect};

/// Everything in a chart lies on a grid with cells of this size.
const CELL: f32 = 4.0;

/// A place or a size in cells. It is an array so that code can serve both axes.
type Cells = [i32; 2];

/// A box on the grid.
#[derive(Clone, Copy, Debug, Default)]
struct Block {
    at: Cells,
    size: Cells,
}

impl Block {
    fn end(self, axis: usize) -> i32 {
        self.at[axis] + self.size[axis]
    }

    fn middle(self) -> Cells {
        [0, 1].map(|axis| self.at[axis] + self.size[axis] / 2)
    }

    fn rect(self) -> Rect {
        let (at, size) = (point(self.at), extent(self.size));
        Rect::new(at.x, at.y, size.x, size.y)
    }
}

/// Rims and signs stick out of their boxes, so the page is larger than its grid by this much.
const BLEED: f32 = 3.0;

fn extent([x, y]: Cells) -> Point {
    Point::new(x as f32 * CELL, y as f32 * CELL)
}

fn point(at: Cells) -> Point {
    extent(at) + (BLEED, BLEED)
}

/// The diagram, and the place of each of `rooms` in it.
pub(super) fn lay_out(
    outline: &Outline,
    rooms: &[Room],
    aspect: f32,
    lang: Lang,
) -> (Diagram, Vec<Rect>) {
    // A room is laid out as one more state inside its holder, so wires keep clear of it too.
    let mut with_rooms = outline.clone();
    let blank = |room: &Room| Part::new(Some(room.holder), Shape::State, "".into(), "".into());
    with_rooms.parts.extend(rooms.iter().map(blank));
    let blanks = outline.parts.len()..with_rooms.parts.len();
    let mut items = Items::new(&with_rooms, lang);
    for (state, room) in items.states[blanks.clone()].iter_mut().zip(rooms) {
        state.words = [room.size.x, room.size.y].map(items::cells);
    }
    let plans = plan::choose(&items, aspect);
    let places = place::place(&items, &plans);
    let wires = Router::new(&items, &places).route_all(outline);

    let tags = items.tags.iter().zip(&places.tags).zip(wires);
    let links = tags.map(|((tag, label), (stem, arrows))| {
        let lines = tag.wraps[plans[tag.home].style.wrap].0.clone();
        let kind = outline.edges[tag.edge].kind;
        Link { edge: tag.edge, kind, label: label.rect(), lines, stem, arrows }
    });
    let states = items.states.iter().zip(&outline.parts).enumerate();
    let nodes = states.map(|(index, (state, part))| Node {
        part: index,
        form: Form::Chart,
        rect: places.states[index].rect(),
        panel: None,
        parent: items.family.real_parent(index),
        shape: part.shape,
        frame: state.frame,
        initial: state.initial,
        title: state.title.clone(),
        lines: state.lines.clone(),
    });
    let size = point(places.states[items.family.top()].size) + (BLEED, BLEED);
    let panels = places.states[blanks].iter().map(|block| block.rect()).collect();
    (Diagram { size, nodes: nodes.collect(), links: links.collect() }, panels)
}
