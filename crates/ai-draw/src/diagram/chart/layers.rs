//! Sorting a state's contents into lanes.
//!
//! Lanes follow each other along one axis. The odd ones hold children, and the even ones between
//! them hold the labels of the transitions that join those children.

use std::{collections::VecDeque, rc::Rc};

use super::items::Items;

/// The lane of each child, by its slot, and then of each tag.
pub(super) type Lanes = Rc<[usize]>;

/// The ways to sort the contents of `holder` that are worth trying, the most natural first.
pub(super) fn candidates(items: &Items, holder: usize) -> Vec<Lanes> {
    let (state, children) = (&items.states[holder], items.family.children(holder));
    let count = children.len();
    let mut neighbours = vec![Vec::new(); count];
    for &tag in &state.tags {
        if let [a, b] = items.slots(tag).collect::<Vec<_>>()[..] {
            neighbours[a].push(b);
            neighbours[b].push(a);
        }
    }
    let initial = children.iter().position(|&child| items.states[child].initial).unwrap_or(0);
    let (distances, order) = breadth_first(&neighbours, initial);

    let mut layerings = vec![distances];
    // From the far end, the busy first state comes to lie between its neighbours.
    layerings.extend(order.last().map(|&last| breadth_first(&neighbours, last).0));
    // A long chain or a wide fan would make a thin strip, so it may be folded into rows.
    if count > 4 {
        let side = (count as f32).sqrt().ceil() as usize;
        layerings.extend([side, side + side / 2].map(|width| snake(&order, width)));
    }

    let mut all: Vec<Lanes> = Vec::new();
    for layers in &layerings {
        for beside in [false, true] {
            let lanes = with_tags(items, holder, layers, beside);
            if !all.contains(&lanes) {
                all.push(lanes);
            }
        }
    }
    all
}

/// Each child's distance from `start`, or from the first child of its own island, and the order in
/// which they were reached.
fn breadth_first(neighbours: &[Vec<usize>], start: usize) -> (Vec<usize>, Vec<usize>) {
    let mut distances = vec![usize::MAX; neighbours.len()];
    let (mut order, mut queue) = (Vec::new(), VecDeque::new());
    for start in (start..neighbours.len()).chain(0..start) {
        queue.push_back((start, 0));
        while let Some((child, distance)) = queue.pop_front() {
            if distances[child] == usize::MAX {
                distances[child] = distance;
                order.push(child);
                queue.extend(neighbours[child].iter().map(|&next| (next, distance + 1)));
            }
        }
    }
    (distances, order)
}

/// Layers that take the children in `order`, to and fro, `width` to a row.
fn snake(order: &[usize], width: usize) -> Vec<usize> {
    let mut layers = vec![0; order.len()];
    for (index, &child) in order.iter().enumerate() {
        let (row, step) = (index / width, index % width);
        layers[child] = if row % 2 == 0 { step } else { width - 1 - step };
    }
    layers
}

/// With `beside`, a tag that touches only one child shares that child's lane.
fn with_tags(items: &Items, holder: usize, layers: &[usize], beside: bool) -> Lanes {
    let lane = |layer: usize| 2 * layer + 1;
    let tags = items.states[holder].tags.iter().map(|&tag| {
        match items.slots(tag).map(|slot| layers[slot]).max() {
            None => 0,
            Some(layer) if beside && items.tags[tag].ends.len() == 1 => lane(layer),
            Some(0) => lane(0) + 1,
            Some(layer) => lane(layer) - 1,
        }
    });
    layers.iter().map(|&layer| lane(layer)).chain(tags).collect()
}
