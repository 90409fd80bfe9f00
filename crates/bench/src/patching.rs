//! The large brain, patched to an edited one under many running agents.

use std::time::{Duration, Instant};

use ai_bt::{Brain, Patch, RunState, Tree};

use crate::{
    brains::Deed,
    brains::TICK,
    large::{self, INPUTS},
    world::Body,
};

/// Ticks before the patch, so that the agents are spread over their states.
const WARM_UP: usize = 24;

/// For each engine: the time to match the two brains, and the time to patch this many agents.
/// The edit changes the first action of every routine, so some agents go on and others start again.
pub fn measure(agents: usize) -> [(&'static str, Duration, Duration); 2] {
    let edit =
        |deed: Deed| Deed { action: deed.action + 100 * u8::from(deed.action % 4 == 1), ..deed };
    let (tree, chart) = (large::tree(), large::chart());
    let new_tree = Tree::new(tree.model().map(|own| own, edit)).expect("only actions changed");
    let new_chart = chart.model().map(|own| own, edit).build().expect("only actions changed");
    [
        time("ai-bt", &tree, || new_tree.patch_from(&tree.blueprint()), agents),
        time("ai-fsm", &chart, || new_chart.patch_from(&chart.blueprint()), agents),
    ]
}

fn time(
    engine: &'static str,
    old: &impl Brain<Condition = u8, Action = Deed, State = RunState>,
    make: impl Fn() -> Patch<u8, Deed>,
    agents: usize,
) -> (&'static str, Duration, Duration) {
    let mut crowd: Vec<_> = (0..agents).map(|index| (old.spawn(), Body::<3>::new(index))).collect();
    for (state, body) in &mut crowd {
        for _ in 0..WARM_UP {
            body.sense(INPUTS);
            old.tick(state, body, TICK).expect("it is its own state");
        }
    }
    let start = Instant::now();
    let (patch, matching) = (make(), start.elapsed());
    for (state, body) in &mut crowd {
        patch.apply(state, body).expect("it is a state of the old brain");
    }
    (engine, matching, start.elapsed() - matching)
}
