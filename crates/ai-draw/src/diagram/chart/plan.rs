//! Choosing the shape of every state.
//!
//! A state can be wide or tall, and which is better depends on its neighbours. So each state keeps
//! a short list of plans, none both wider and taller than another, and its parent picks from it.

use super::{
    Cells, extent,
    items::{Items, WRAPS},
    layers::{self, Lanes},
};
use crate::diagram::{Frame, misfit};

/// Between lanes: room for a bend and an arrowhead.
pub(super) const LANE_GAP: i32 = 3;
/// Kept free after a holder's title, for the sign that it is active.
const SIGN: i32 = 4;
/// Above this many boxes, fewer plans are tried. Such a chart fits no screen anyway.
const MANY: usize = 500;

/// One way to arrange the contents of a state.
#[derive(Clone, Default)]
pub(super) struct Style {
    /// The axis along which lanes follow each other.
    pub axis: usize,
    pub lanes: Lanes,
    /// Which of the widths its labels are wrapped at.
    pub wrap: usize,
}

#[derive(Clone, Default)]
pub(super) struct Plan {
    pub size: Cells,
    pub style: Style,
    limit: Limit,
}

/// How a plan picks among a child's plans: the slimmest that is at most `length` along `axis`.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Limit {
    axis: usize,
    length: i32,
}

impl Limit {
    fn pick(self, plans: &[Plan]) -> &Plan {
        let rank = |plan: &&Plan| (plan.size[self.axis].max(self.length), plan.size[1 - self.axis]);
        plans.iter().min_by_key(rank).expect("every state has a plan")
    }
}

/// A lane's size along the axis and across it.
#[derive(Clone, Copy, Default)]
pub(super) struct Lane {
    pub thickness: i32,
    pub length: i32,
}

/// The plan of every state.
pub(super) fn choose(items: &Items, aspect: f32) -> Vec<Plan> {
    let top = items.family.top();
    let keep = if top + items.tags.len() > MANY { 3 } else { 24 };
    let mut options = vec![Vec::new(); top + 1];
    for state in items.family.bottom_up() {
        options[state] = plans_of(items, state, &options, keep);
    }

    let mut chosen = vec![Plan::default(); top + 1];
    let fit = |plan: &&Plan| misfit(extent(plan.size), aspect);
    let best = options[top].iter().min_by(|a, b| fit(a).total_cmp(&fit(b)));
    chosen[top] = best.expect("every state has a plan").clone();
    for state in 0..top {
        chosen[state] = chosen[items.family.parent(state)].limit.pick(&options[state]).clone();
    }
    chosen
}

fn plans_of(items: &Items, holder: usize, options: &[Vec<Plan>], keep: usize) -> Vec<Plan> {
    let (state, children) = (&items.states[holder], items.family.children(holder));
    if state.frame == Frame::Leaf {
        return vec![Plan { size: state.words, ..Plan::default() }];
    }
    let with_a_choice =
        children.iter().map(|&child| &options[child]).filter(|plans| plans.len() > 1);
    let lengths = |plan: &Plan| [0, 1].map(|axis| Limit { axis, length: plan.size[axis] });
    let mut limits: Vec<Limit> = with_a_choice.flatten().flat_map(lengths).collect();
    limits.push(Limit::default());
    limits.sort_unstable();
    limits.dedup();

    let candidates = layers::candidates(items, holder);
    let wraps = if state.tags.is_empty() { 1 } else { WRAPS.len() };
    let [before, after] = state.padding();
    let mut plans = Vec::new();
    for limit in thin(limits, 3 * keep) {
        for wrap in 0..wraps {
            let sizes = children.iter().map(|&child| limit.pick(&options[child]).size);
            let tags = state.tags.iter().map(|&tag| items.tags[tag].wraps[wrap].1);
            let sizes: Vec<Cells> = sizes.chain(tags).collect();
            for (lanes, axis) in candidates.iter().flat_map(|lanes| [(lanes, 0), (lanes, 1)]) {
                let style = Style { axis, lanes: lanes.clone(), wrap };
                let inside = style.extent(&style.measure(&sizes, state.parallel));
                let size = [0, 1].map(|axis| before[axis] + inside[axis] + after[axis]);
                plans.push(Plan {
                    size: [size[0].max(state.words[0] + SIGN), size[1]],
                    style,
                    limit,
                });
            }
        }
    }

    plans.sort_by_key(|plan| plan.size);
    let mut lowest = i32::MAX;
    plans.retain(|plan| {
        let is_lower = plan.size[1] < lowest;
        lowest = lowest.min(plan.size[1]);
        is_lower
    });
    thin(plans, keep)
}

/// At most `keep` of `all`, evenly spread from the first to the last.
fn thin<T: Clone>(all: Vec<T>, keep: usize) -> Vec<T> {
    if all.len() <= keep {
        return all;
    }
    (0..keep).map(|index| all[index * (all.len() - 1) / (keep - 1)].clone()).collect()
}

/// The room between two boxes in a lane.
pub(super) fn spacing(lane: usize, parallel: bool) -> i32 {
    match lane % 2 {
        0 => 1,
        _ if parallel => 1,
        _ => 4,
    }
}

impl Style {
    /// The lanes that boxes of these sizes make.
    pub fn measure(&self, sizes: &[Cells], parallel: bool) -> Vec<Lane> {
        let mut lanes = vec![Lane::default(); self.lanes.iter().max().map_or(0, |last| last + 1)];
        for (size, &index) in sizes.iter().zip(self.lanes.iter()) {
            let lane = &mut lanes[index];
            let gap = if lane.length == 0 { 0 } else { spacing(index, parallel) };
            lane.length += gap + size[1 - self.axis];
            lane.thickness = lane.thickness.max(size[self.axis]);
        }
        lanes
    }

    /// The size of those lanes together.
    pub fn extent(&self, lanes: &[Lane]) -> Cells {
        let used = lanes.iter().filter(|lane| lane.length > 0);
        let along = used.clone().map(|lane| lane.thickness + LANE_GAP).sum::<i32>() - LANE_GAP;
        let across = used.map(|lane| lane.length).max().unwrap_or(0);
        if self.axis == 0 { [along.max(0), across] } else { [across, along.max(0)] }
    }
}
