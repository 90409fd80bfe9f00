//! The size of a brain, and what it costs to run.

use std::time::Duration;

use ai_core::{
    Agent, Brain, EdgeKind, Form, Note, Outline, RunState, Shape, Status, Turn,
    engine::{Fingerprint, mix},
    text::Leaf,
};
use serde::Serialize;

use crate::UntypedBrain;

const TICKS: u64 = 20_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub(super) struct Size {
    /// A tree's nodes, or a chart's states.
    pub nodes: usize,
    /// A tree's links from parent to child, or a chart's transitions.
    pub edges: usize,
    pub depth: usize,
    pub cyclomatic: usize,
}

pub(super) fn size(outline: &Outline) -> Size {
    let parts = &outline.parts;
    let levels = (0..parts.len()).map(|part| outline.ancestry(part).count()).max().unwrap_or(0);
    if outline.form == Form::Tree {
        let (nodes, edges) = (parts.len(), parts.iter().filter_map(|part| part.parent).count());
        return Size { nodes, edges, depth: levels, cyclomatic: edges + 2 - nodes };
    }
    // The ways into a state's first child or its regions join the chart up, though no one draws them
    // as transitions. The chart itself is a node of that graph, but not a state.
    let is_region = |parent: usize| parts[parent].shape == Shape::Parallel;
    let starts =
        parts.iter().filter(|part| part.initial || part.parent.is_some_and(is_region)).count();
    let edges = outline.edges.iter().filter(|edge| edge.kind != EdgeKind::Default).count();
    let cyclomatic = (outline.edges.len() + starts + 2).saturating_sub(parts.len());
    Size { nodes: parts.len() - 1, edges, depth: levels - 1, cyclomatic }
}

/// The conditions that it reads in an average tick, and the bytes of its run state.
pub(super) fn cost(brain: &UntypedBrain) -> (f64, usize) {
    fn of(brain: &impl Brain<Condition = Leaf, Action = Leaf, State = RunState>) -> (f64, usize) {
        let (mut state, mut checks) = (brain.spawn(), 0);
        let mut count =
            |note: Note<'_, _, _>| checks += u64::from(matches!(note, Note::Checked { .. }));
        for tick in 0..TICKS {
            let turn = &mut Turn::first(Duration::from_millis(100));
            brain
                .tick_with(&mut state, &mut Weather { tick }, turn, &mut count)
                .expect("it is its own state");
        }
        ((checks * 10 / TICKS) as f64 / 10.0, state.bytes())
    }
    match brain {
        UntypedBrain::Tree(tree) => of(tree),
        UntypedBrain::Chart(chart) => of(chart),
        _ => unreachable!("the report reads only trees and charts"),
    }
}

/// The same inputs for every brain: a condition holds for a fifth of all spells of 20 ticks, and
/// an action succeeds in a tenth of its ticks.
struct Weather {
    tick: u64,
}

fn roll(leaf: &Leaf, moment: u64) -> u64 {
    let mut name = Fingerprint::default();
    name.text(&leaf.to_string());
    mix(u64::from(name.finish()) << 32 | moment)
}

impl Agent for Weather {
    type Condition = Leaf;
    type Action = Leaf;

    fn check(&self, condition: &Leaf) -> bool {
        roll(condition, self.tick / 20).is_multiple_of(5)
    }

    fn run(&mut self, action: &Leaf, _: &mut Turn) -> Status {
        if roll(action, self.tick).is_multiple_of(10) { Status::Success } else { Status::Running }
    }
}
