//! Brains inside brains.
//!
//! Each brain is laid out alone and in its own form, the innermost first. All that the brain round
//! it knows of it is a size to keep free. A boss's phases are thus an ordinary chart with three
//! large states, and an ordinary tree is then moved into each.

use ai_core::{Form, Outline};

use super::{Diagram, chart, family::Family, tree, words};
use crate::{Lang, Point, Rect};

/// The room that a part must keep free inside its box, for a brain that it runs.
#[derive(Clone, Copy)]
pub(super) struct Room {
    pub holder: usize,
    pub size: Point,
}

/// One brain without those inside it.
struct Brain {
    outline: Outline,
    /// The number that each part and edge has in the whole.
    parts: Vec<usize>,
    edges: Vec<usize>,
    /// Each part that runs a brain, with that brain's place in the list.
    inner: Vec<(usize, usize)>,
}

pub(super) fn lay_out(whole: &Outline, aspect: f32, lang: Lang) -> Diagram {
    let brains = split(whole, lang);
    let mut diagrams = vec![Diagram::EMPTY; brains.len()];
    for (index, brain) in brains.iter().enumerate().rev() {
        let room = |&(holder, inner): &(usize, usize)| Room { holder, size: diagrams[inner].size };
        let rooms: Vec<Room> = brain.inner.iter().map(room).collect();
        let (mut diagram, panels) = match brain.outline.form {
            Form::Chart => chart::lay_out(&brain.outline, &rooms, aspect, lang),
            _ => tree::lay_out(&brain.outline, &rooms, aspect),
        };
        diagram.renumber(&brain.parts, &brain.edges);
        for (&(_, inner), panel) in brain.inner.iter().zip(panels) {
            diagram.insert(std::mem::replace(&mut diagrams[inner], Diagram::EMPTY), panel);
        }
        diagrams[index] = diagram;
    }
    let mut diagram = diagrams.swap_remove(0);
    diagram.nodes.sort_by_key(|node| node.part);
    diagram.links.sort_by_key(|link| link.edge);
    diagram
}

/// The brains of an outline, each after the one that runs it.
fn split(whole: &Outline, lang: Lang) -> Vec<Brain> {
    let family = Family::new(whole);
    let empty =
        |form| Brain { outline: Outline::new(form), parts: vec![], edges: vec![], inner: vec![] };
    let mut brains = vec![empty(whole.form)];
    // For each part of the whole, its brain and its number there.
    let mut homes: Vec<(usize, usize)> = Vec::new();
    for (index, part) in whole.parts.iter().enumerate() {
        let (home, parent) = match family.real_parent(index).map(|parent| homes[parent]) {
            Some((outer, holder)) if let Some(form) = part.inner => {
                let home = brains.len();
                brains.push(empty(form));
                let Brain { outline, inner, .. } = &mut brains[outer];
                inner.push((holder, home));
                words::mention_brain(&mut outline.parts[holder], form, lang);
                (home, None)
            }
            Some((home, parent)) => (home, Some(parent)),
            None => (0, None),
        };
        let brain = &mut brains[home];
        homes.push((home, brain.parts.len()));
        brain.parts.push(index);
        brain.outline.parts.push_mut(part.clone()).parent = parent;
    }
    for (index, edge) in whole.edges.iter().enumerate().filter(|(_, edge)| family.has(edge)) {
        let (home, from) = homes[edge.from];
        if edge.to.iter().all(|&to| homes[to].0 == home) {
            brains[home].edges.push(index);
            let own = brains[home].outline.edges.push_mut(edge.clone());
            (own.from, own.to) = (from, edge.to.iter().map(|&to| homes[to].1).collect());
        }
    }
    brains
}

impl Diagram {
    const EMPTY: Self = Self { size: Point::new(0.0, 0.0), nodes: Vec::new(), links: Vec::new() };

    /// Moves the diagram of an inner brain into the middle of `panel`.
    fn insert(&mut self, mut inner: Self, panel: Rect) {
        let by = panel.center() - inner.size * 0.5;
        let shift = |rect: &mut Rect| (rect.x, rect.y) = (rect.x + by.x, rect.y + by.y);
        for node in &mut inner.nodes {
            node.panel.iter_mut().chain([&mut node.rect]).for_each(shift);
        }
        for link in &mut inner.links {
            shift(&mut link.label);
            let corners = link.arrows.iter_mut().flatten().chain(&mut link.stem);
            corners.for_each(|corner| *corner = *corner + by);
        }
        inner.nodes[0].panel = Some(panel);
        self.nodes.append(&mut inner.nodes);
        self.links.append(&mut inner.links);
    }
}
