//! Putting every box in its place, each as near as it can get to those that it is wired to.

use std::{cmp::Ordering, collections::HashMap};

use super::{
    Block, Cells,
    items::{End, Items},
    plan::{LANE_GAP, Plan, spacing},
};
use crate::diagram::Frame;

/// Passes over a state's lanes, to and fro. More change little.
const SWEEPS: usize = 5;

pub(super) struct Places {
    pub states: Vec<Block>,
    pub tags: Vec<Block>,
}

/// A wire's pull on a box, across the lanes.
struct Pull {
    other: usize,
    /// Where the wire would be straight: this box's start, less the other's.
    offset: f32,
    weight: f32,
}

pub(super) fn place(items: &Items, plans: &[Plan]) -> Places {
    let block = |size| Block { at: [0, 0], size };
    let tag_sizes = items.tags.iter().map(|tag| tag.wraps[plans[tag.home].style.wrap].1);
    let mut places = Places {
        states: plans.iter().map(|plan| block(plan.size)).collect(),
        tags: tag_sizes.map(block).collect(),
    };
    // Places are counted from the parent's corner until all are known.
    for state in items.family.bottom_up().filter(|&state| items.states[state].frame != Frame::Leaf)
    {
        places.arrange(items, state, &plans[state]);
    }
    for state in items.family.bottom_up().rev() {
        places.shift_contents(items, state, places.states[state].at);
    }
    places
}

impl Places {
    fn shift_contents(&mut self, items: &Items, state: usize, by: Cells) {
        let shift = |block: &mut Block| block.at = [0, 1].map(|axis| block.at[axis] + by[axis]);
        items.family.children(state).iter().for_each(|&child| shift(&mut self.states[child]));
        items.states[state].tags.iter().for_each(|&tag| shift(&mut self.tags[tag]));
    }

    fn arrange(&mut self, items: &Items, holder: usize, plan: &Plan) {
        let (state, children) = (&items.states[holder], items.family.children(holder));
        let (style, along, across) = (&plan.style, plan.style.axis, 1 - plan.style.axis);
        let sizes = children.iter().map(|&child| self.states[child].size);
        let sizes: Vec<Cells> =
            sizes.chain(state.tags.iter().map(|&t| self.tags[t].size)).collect();
        let lanes = style.measure(&sizes, state.parallel);
        let extent = style.extent(&lanes);

        let mut members = vec![Vec::new(); lanes.len()];
        style.lanes.iter().enumerate().for_each(|(item, &lane)| members[lane].push(item));
        let mut packer = Packer {
            lengths: sizes.iter().map(|size| size[across]).collect(),
            starts: vec![0; sizes.len()],
            pulls: self.pulls(items, holder, across),
            lane_of: &style.lanes,
            room: extent[across],
        };
        for sweep in 0..SWEEPS {
            for step in 0..lanes.len() {
                let lane = if sweep % 2 == 0 { step } else { lanes.len() - 1 - step };
                packer.pack(&mut members[lane], spacing(lane, state.parallel), sweep == 0);
            }
        }

        let [before, after] = state.padding();
        let slack = |axis: usize| plan.size[axis] - before[axis] - extent[axis] - after[axis];
        let mut corner = [0, 1].map(|axis| before[axis] + slack(axis) / 2);
        for (lane, members) in lanes.iter().zip(&members).filter(|(lane, _)| lane.length > 0) {
            for &item in members {
                let mut block = Block { at: corner, size: sizes[item] };
                let spare = lane.thickness - block.size[along];
                block.at[across] += packer.starts[item];
                match children.get(item) {
                    // Regions fill their lane, so that they read as slices of one state.
                    Some(&child) if items.states[child].frame == Frame::Region => {
                        block.size[along] = lane.thickness;
                        let by = [0, 1].map(|axis| if axis == along { spare / 2 } else { 0 });
                        self.shift_contents(items, child, by);
                    }
                    _ => block.at[along] += spare / 2,
                }
                match children.get(item) {
                    Some(&child) => self.states[child] = block,
                    None => self.tags[state.tags[item - children.len()]] = block,
                }
            }
            corner[along] += lane.thickness + LANE_GAP;
        }
    }

    /// The pulls on each child of `holder`, and then on each of its tags.
    fn pulls(&self, items: &Items, holder: usize, across: usize) -> Vec<Vec<Pull>> {
        let (children, tags) = (items.family.children(holder).len(), &items.states[holder].tags);
        let mut pulls: Vec<Vec<Pull>> = (0..children + tags.len()).map(|_| Vec::new()).collect();
        for (item, &tag) in (children..).zip(tags) {
            for &End { state, child } in &items.tags[tag].ends {
                let way_in = items.family.ancestry(state).take_while(|&part| part != child);
                let start: i32 = way_in.map(|part| self.states[part].at[across]).sum();
                let length = self.states[state].size[across];
                let offset = (start + length / 2 - self.tags[tag].size[across] / 2) as f32;
                // A wire can meet a long side anywhere, so small states have the most say.
                let weight = (length as f32).powi(-3);
                let slot = items.states[child].slot;
                pulls[item].push(Pull { other: slot, offset, weight });
                pulls[slot].push(Pull { other: item, offset: -offset, weight });
            }
        }
        pulls
    }
}

/// Spreads the boxes of one state across their lanes.
struct Packer<'a> {
    lengths: Vec<i32>,
    starts: Vec<i32>,
    pulls: Vec<Vec<Pull>>,
    lane_of: &'a [usize],
    room: i32,
}

impl Packer<'_> {
    /// Where the middle of a box would like to be. At `first`, only earlier lanes have places.
    fn wish(&self, item: usize, first: bool) -> f32 {
        let counts = |pull: &&Pull| match self.lane_of[pull.other].cmp(&self.lane_of[item]) {
            Ordering::Less => true,
            Ordering::Equal => false,
            Ordering::Greater => !first,
        };
        let pulls = self.pulls[item].iter().filter(counts);
        let weight: f32 = pulls.clone().map(|pull| pull.weight).sum();
        let start = pulls.map(|pull| (self.starts[pull.other] as f32 + pull.offset) * pull.weight);
        if weight > 0.0 {
            start.sum::<f32>() / weight + self.lengths[item] as f32 / 2.0
        } else {
            self.room as f32 / 2.0
        }
    }

    /// Sorts a lane by its boxes' wishes, and grants those as nearly as it can without overlap.
    fn pack(&mut self, members: &mut [usize], gap: i32, first: bool) {
        // A tag in the lane of its only state stays right behind that state.
        let leader = |item: usize| match self.pulls[item][..] {
            [Pull { other, .. }] if other < item && self.lane_of[other] == self.lane_of[item] => {
                other
            }
            _ => item,
        };
        let own: HashMap<usize, f32> =
            members.iter().map(|&item| (item, self.wish(item, first))).collect();
        let mut wishes: Vec<_> =
            members.iter().map(|&item| (own[&leader(item)], leader(item), item)).collect();
        wishes.sort_by(|a, b| a.0.total_cmp(&b.0).then((a.1, a.2).cmp(&(b.1, b.2))));

        // Boxes that would overlap move as one run, by the mean of their wishes: (sum, count).
        let mut runs: Vec<(f32, usize)> = Vec::new();
        let mut packed = 0;
        for (member, &(wish, _, item)) in members.iter_mut().zip(&wishes) {
            *member = item;
            self.starts[item] = packed;
            let mut run = (wish - self.lengths[item] as f32 / 2.0 - packed as f32, 1);
            while let Some(last) = runs.pop_if(|last| last.0 / last.1 as f32 > run.0 / run.1 as f32)
            {
                run = (run.0 + last.0, run.1 + last.1);
            }
            runs.push(run);
            packed += self.lengths[item] + gap;
        }
        let free = self.room - (packed - gap);
        let shifts = runs.into_iter().flat_map(|(sum, count)| {
            std::iter::repeat_n(((sum / count as f32).round() as i32).clamp(0, free), count)
        });
        members.iter().zip(shifts).for_each(|(&item, shift)| self.starts[item] += shift);
    }
}
