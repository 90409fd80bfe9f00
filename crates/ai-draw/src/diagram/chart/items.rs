//! The boxes of a chart, measured but not yet placed.

use ai_core::{Edge, EdgeKind, Outline, Shape};

use super::{CELL, Cells};
use crate::{
    Lang,
    diagram::{Diagram, Frame, family::Family, words},
    strings, text_width,
};

/// The widths at which labels may be wrapped.
pub(super) const WRAPS: [f32; 4] = [240.0, 140.0, 96.0, 64.0];
/// The height of a holder's title, in cells.
pub(super) const TITLE: i32 = 5;

pub(super) struct Items {
    pub family: Family,
    /// One for each part, and one for the family's top.
    pub states: Vec<State>,
    pub tags: Vec<Tag>,
}

#[derive(Default)]
pub(super) struct State {
    pub frame: Frame,
    pub parallel: bool,
    pub initial: bool,
    /// Whether it holds more than one box, and so marks and wires as well.
    pub is_crowded: bool,
    pub title: String,
    pub lines: Vec<String>,
    /// The size of a leaf, or of a holder's title.
    pub words: Cells,
    /// Its place among its parent's children.
    pub slot: usize,
    /// The tags whose home it is.
    pub tags: Vec<usize>,
}

/// The label of a transition.
pub(super) struct Tag {
    pub edge: usize,
    /// The state inside which it lies.
    pub home: usize,
    /// Those of its source and its first target that lie inside its home.
    pub ends: Vec<End>,
    /// Its lines and their size, for each of [`WRAPS`].
    pub wraps: [(Vec<String>, Cells); WRAPS.len()],
}

#[derive(Clone, Copy)]
pub(super) struct End {
    pub state: usize,
    /// The child of the tag's home that is or holds the state.
    pub child: usize,
}

impl State {
    /// The room kept free at the left and the top, and at the right and the bottom.
    pub fn padding(&self) -> [Cells; 2] {
        match self.frame {
            Frame::Page if self.is_crowded => [[3, 2], [2, 2]],
            Frame::Page => [[0, 0], [0, 0]],
            _ if self.parallel => [[1, TITLE], [1, 1]],
            _ => [[3, TITLE + 1], [2, 2]],
        }
    }
}

impl Items {
    pub fn new(outline: &Outline, lang: Lang) -> Self {
        let family = Family::new(outline);
        let edges = outline.edges.iter().enumerate().filter(|(_, edge)| family.has(edge));
        let tags: Vec<Tag> = edges.map(|(index, edge)| tag(&family, index, edge, lang)).collect();
        let mut states: Vec<State> =
            (0..=family.top()).map(|part| state(outline, &family, part, lang)).collect();
        for part in family.bottom_up() {
            for (slot, &child) in family.children(part).iter().enumerate() {
                states[child].slot = slot;
            }
        }
        for (index, tag) in tags.iter().enumerate() {
            states[tag.home].tags.push(index);
            states[tag.home].is_crowded = true;
        }
        Self { family, states, tags }
    }

    /// The places among their siblings of the children that a tag joins.
    pub fn slots(&self, tag: usize) -> impl Iterator<Item = usize> + '_ {
        self.tags[tag].ends.iter().map(|end| self.states[end.child].slot)
    }
}

pub(super) fn cells(length: f32) -> i32 {
    (length / CELL).ceil() as i32
}

fn state(outline: &Outline, family: &Family, index: usize, lang: Lang) -> State {
    let mut state = State { is_crowded: family.children(index).len() > 1, ..State::default() };
    if index == family.top() || is_page(outline, family, index) {
        return state;
    }
    let part = &outline.parts[index];
    let parent = family.real_parent(index).map(|parent| outline.parts[parent].shape);
    let in_parallel = parent == Some(Shape::Parallel);
    state.parallel = part.shape == Shape::Parallel;
    let has_rivals = family.children(family.parent(index)).len() > 1;
    state.initial = part.initial && parent.is_some() && has_rivals && !in_parallel;
    state.title = words::clean(&part.label);
    let mut detail = words::detail(part);
    if part.shape == Shape::History && detail.is_empty() {
        detail = strings::HISTORY.get(lang).into();
    }
    // Dashed regions show that a state is parallel, but a plain child is not drawn as one.
    let has_plain_child = family.children(index).iter().any(|&child| family.is_leaf(child));
    if state.parallel && has_plain_child {
        state.title = format!("{} ({})", state.title, strings::PARALLEL.get(lang));
    }
    if family.is_leaf(index) {
        state.frame = Frame::Leaf;
        state.lines = words::wrap(&detail, WRAPS[1]);
        let width = text_width(&state.title, Diagram::TITLE_TEXT).max(words::widest(&state.lines));
        let height = 18.0 + state.lines.len().max(1) as f32 * Diagram::LINE;
        state.words = [cells(width.max(36.0) + 8.0), cells(height)];
    } else {
        state.frame = if in_parallel { Frame::Region } else { Frame::Holder };
        state.title = words::heading(&state.title, &detail);
        state.words = [cells(text_width(&state.title, Diagram::TITLE_TEXT) + 12.0), TITLE];
    }
    state
}

/// The chart itself needs no box, unless it has something to show or a wire has to end on it.
fn is_page(outline: &Outline, family: &Family, index: usize) -> bool {
    let needs_a_rim =
        |edge: &Edge| edge.to.contains(&index) || edge.from == index && edge.kind != EdgeKind::Any;
    let part = &outline.parts[index];
    family.children(family.top()) == [index]
        && !family.is_leaf(index)
        && part.shape == Shape::State
        && part.detail.is_empty()
        && !outline.edges.iter().any(needs_a_rim)
}

fn tag(family: &Family, index: usize, edge: &Edge, lang: Lang) -> Tag {
    let from = edge.from;
    let (home, ends) = match edge.to.first() {
        None if !family.is_leaf(from) => (from, Vec::new()),
        Some(&to) if to != from => {
            let (home, children) = family.meet([from, to]);
            let ends = [from, to].into_iter().zip(children);
            (home, ends.filter_map(|(state, child)| Some(End { state, child: child? })).collect())
        }
        _ => (family.parent(from), vec![End { state: from, child: from }]),
    };
    let caption = words::caption(edge, lang);
    let wraps = WRAPS.map(|width| {
        let lines = words::wrap(&caption, width);
        let size = [words::widest(&lines) + 5.0, lines.len() as f32 * Diagram::LINE + 2.0];
        (lines, size.map(cells))
    });
    Tag { edge: index, home, ends, wraps }
}
