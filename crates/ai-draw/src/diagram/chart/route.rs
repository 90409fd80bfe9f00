//! Finding each wire a way round the boxes.
//!
//! A wire is the cheapest path on the grid, where bends, rims and other wires cost extra. The
//! search has a budget. Past it, or on a vast chart, a wire is a straight line.

use ai_core::{EdgeKind, Outline};
use pathfinding::directed::astar::astar;

use super::{Block, Cells, items::Items, place::Places, point};
use crate::{Point, diagram::Frame};

/// Grid points that may be painted, counting each once for every box that covers it.
const AREA_BUDGET: i64 = 16_000_000;
/// Steps of search for one chart.
const SEARCH_BUDGET: usize = 4_000_000;

const WAYS: [Cells; 4] = [[1, 0], [0, 1], [-1, 0], [0, -1]];
const STEP: u32 = 2;
/// A bend costs this, and more where it would leave no room for an arrowhead.
const BEND: u32 = 14;
/// What a point costs on a rim or a wire, beside either, and at the end of a wire.
const ON: u8 = 16;
const BESIDE: u8 = 5;
const TAKEN: u8 = 80;
/// The owner of a point that no wire may use.
const NOBODY: u32 = u32::MAX;

/// A wire from a transition's source to its label, and one from there to each target.
type Wires = (Vec<Point>, Vec<Vec<Point>>);

pub(super) struct Router<'a> {
    items: &'a Items,
    places: &'a Places,
    size: Cells,
    /// The innermost state that covers each point. Empty if the chart is too large.
    owners: Vec<u32>,
    tolls: Vec<u8>,
    /// For each state, the number of the last search that could pass through it.
    open: Vec<usize>,
    searches: usize,
    budget: usize,
}

impl<'a> Router<'a> {
    pub fn new(items: &'a Items, places: &'a Places) -> Self {
        let size = places.states[items.family.top()].size.map(|length| length + 1);
        let (owners, tolls, open) = (Vec::new(), Vec::new(), vec![0; places.states.len()]);
        let mut router = Self { items, places, size, owners, tolls, open, searches: 0, budget: 0 };
        let area = |block: &Block| i64::from(block.size[0]) * i64::from(block.size[1]);
        if places.states.iter().map(area).fold(0, i64::saturating_add) <= AREA_BUDGET {
            router.paint();
            router.budget = SEARCH_BUDGET;
        }
        router
    }

    fn paint(&mut self) {
        let points = (self.size[0] * self.size[1]) as usize;
        (self.owners, self.tolls) = (vec![NOBODY; points], vec![0; points]);
        for index in self.items.family.bottom_up().rev() {
            let (state, block) = (&self.items.states[index], self.places.states[index]);
            self.fill(block, index as u32);
            if state.frame == Frame::Page {
                continue;
            }
            for (margin, toll) in [(-1, BESIDE), (0, ON), (1, BESIDE)] {
                self.ring(block, margin, toll);
            }
            let [x, y] = block.at;
            if state.frame != Frame::Leaf {
                self.fill(
                    Block { at: [x + 1, y], size: [state.words[0] - 1, state.words[1]] },
                    NOBODY,
                );
            }
            if state.initial {
                // A wire that ended on the rim here would seem to go on into the initial mark.
                let mark = Block { at: [x - 3, y + 1], size: [2, 2] };
                self.fill(mark, NOBODY);
                self.ring(mark, 0, TAKEN);
            }
        }
        for &tag in &self.places.tags {
            self.fill(tag, NOBODY);
            self.ring(tag, 1, 1);
        }
    }

    fn index(&self, [x, y]: Cells) -> Option<usize> {
        let inside = (0..self.size[0]).contains(&x) && (0..self.size[1]).contains(&y);
        inside.then(|| (y * self.size[0] + x) as usize)
    }

    fn fill(&mut self, block: Block, owner: u32) {
        for y in block.at[1]..=block.end(1) {
            for x in block.at[0]..=block.end(0) {
                if let Some(index) = self.index([x, y]) {
                    self.owners[index] = owner;
                }
            }
        }
    }

    fn charge(&mut self, at: Cells, toll: u8) {
        if let Some(index) = self.index(at) {
            self.tolls[index] = self.tolls[index].saturating_add(toll);
        }
    }

    /// Charges for the points `margin` outside the rim of `block`.
    fn ring(&mut self, block: Block, margin: i32, toll: u8) {
        let [left, top] = block.at.map(|start| start - margin);
        let [right, bottom] = [0, 1].map(|axis| block.end(axis) + margin);
        let level = (left..=right).flat_map(|x| [[x, top], [x, bottom]]);
        let upright = (top + 1..bottom).flat_map(|y| [[left, y], [right, y]]);
        level.chain(upright).for_each(|at| self.charge(at, toll));
    }

    /// The wires of every tag.
    pub fn route_all(mut self, outline: &Outline) -> Vec<Wires> {
        let (mut legs, mut all) = (Vec::new(), Vec::new());
        for (index, tag) in self.items.tags.iter().enumerate() {
            let edge = &outline.edges[tag.edge];
            // Lying inside its source says enough for a label that leads from any state or nowhere.
            let is_implied =
                tag.home == edge.from && (edge.kind == EdgeKind::Any || edge.to.is_empty());
            legs.extend((!is_implied).then_some((index, edge.from, None)));
            legs.extend(edge.to.iter().enumerate().map(|(nth, &to)| (index, to, Some(nth))));
            all.push((Vec::new(), vec![Vec::new(); edge.to.len()]));
        }
        // Short wires go first, so that long ones bend round them and not the other way about.
        let places = self.places;
        legs.sort_by_key(|&(tag, state, _)| {
            to_rim(places.tags[tag].middle(), places.states[state])
        });
        for (tag, state, target) in legs {
            let wire = self.search(tag, state).unwrap_or_else(|| {
                let end = nearest_on_rim(places.tags[tag].middle(), places.states[state]);
                vec![nearest_on_rim(end, places.tags[tag]), end]
            });
            match target {
                Some(nth) => all[tag].1[nth] = wire.into_iter().map(point).collect(),
                None => all[tag].0 = wire.into_iter().rev().map(point).collect(),
            }
        }
        all
    }

    /// The corners of the cheapest wire from the rim of `tag` to the rim of `state`.
    fn search(&mut self, tag: usize, state: usize) -> Option<Vec<Cells>> {
        let mut budget = self.budget.checked_sub(1)?;
        self.searches += 1;
        let family = &self.items.family;
        for holder in
            family.ancestry(self.items.tags[tag].home).chain(family.ancestry(state).skip(1))
        {
            self.open[holder] = self.searches;
        }
        let (label, goal) = (self.places.tags[tag], self.places.states[state]);
        let arrives = |(at, heading): (Cells, Cells)| {
            let (along, across) = if heading[0] == 0 { (1, 0) } else { (0, 1) };
            heading != [0, 0]
                && (at[along] == goal.at[along] || at[along] == goal.end(along))
                && (goal.at[across] + 1..goal.end(across)).contains(&at[across])
        };
        let toll = |at| Some(u32::from(self.tolls[self.index(at)?]));
        // The search sets out from the middle of the label, heading nowhere.
        let successors = |&(at, heading): &(Cells, Cells)| {
            let mut steps = Vec::new();
            if heading == [0, 0] {
                steps.extend(ports(label).filter_map(|(port, way)| {
                    Some(((port, way), (STEP + 1) * distance(at, port) + toll(port)?))
                }));
            }
            let goes_on = |way: &Cells| heading != [0, 0] && *way != heading.map(|step| -step);
            for way in WAYS.into_iter().filter(goes_on) {
                let next = [at[0] + way[0], at[1] + way[1]];
                let Some(index) = self.index(next) else { continue };
                let is_open = self.open.get(self.owners[index] as usize) == Some(&self.searches);
                let bend = match to_rim(at, goal) {
                    _ if way == heading => 0,
                    0..=1 => 4 * BEND,
                    _ => BEND,
                };
                if is_open || arrives((next, way)) {
                    steps.push(((next, way), STEP + bend + u32::from(self.tolls[index])));
                }
            }
            budget = budget.saturating_sub(steps.len());
            if budget == 0 { Vec::new() } else { steps }
        };
        let guess = |&(at, _): &(Cells, Cells)| STEP * to_rim(at, goal);
        let found = astar(&(label.middle(), [0, 0]), successors, guess, |&step| arrives(step));
        self.budget = budget;

        let path = found?.0.split_off(1);
        for &([x, y], [dx, dy]) in &path {
            self.charge([x, y], ON);
            self.charge([x + dy, y + dx], BESIDE);
            self.charge([x - dy, y - dx], BESIDE);
        }
        let (first, last) = (path.first()?.0, path.last()?.0);
        self.charge(first, TAKEN);
        self.charge(last, TAKEN);
        let corners = path.windows(2).filter(|pair| pair[0].1 != pair[1].1).map(|pair| pair[0].0);
        Some([first].into_iter().chain(corners).chain([last]).collect())
    }
}

/// The points at which a wire can leave `block`, each with the way out.
fn ports(block: Block) -> impl Iterator<Item = (Cells, Cells)> {
    WAYS.into_iter().flat_map(move |way| {
        let (along, across) = if way[0] == 0 { (1, 0) } else { (0, 1) };
        let side = if way[along] > 0 { block.end(along) } else { block.at[along] };
        let spots = block.at[across] + 1..block.end(across);
        spots.map(move |spot| (if along == 0 { [side, spot] } else { [spot, side] }, way))
    })
}

fn nearest_on_rim(at: Cells, block: Block) -> Cells {
    let [x, y] = [0, 1].map(|axis| at[axis].clamp(block.at[axis], block.end(axis)));
    let sides = [[block.at[0], y], [block.end(0), y], [x, block.at[1]], [x, block.end(1)]];
    sides.into_iter().min_by_key(|&side| distance(at, side)).expect("a box has sides")
}

fn to_rim(at: Cells, block: Block) -> u32 {
    distance(at, nearest_on_rim(at, block))
}

fn distance(a: Cells, b: Cells) -> u32 {
    a[0].abs_diff(b[0]) + a[1].abs_diff(b[1])
}
