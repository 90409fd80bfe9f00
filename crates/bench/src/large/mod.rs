//! The brain of 319 nodes in every engine.

mod by_hand;
mod on_statig;

pub(crate) use crate::brains::large::*;
use crate::{
    Contender, Population,
    generated::{LargeChart, LargeTree},
    peers::{Leaf, bonsai_priority, bonsai_tick},
    population::{ours, population},
    world::Acts,
    yardsticks::{agent_only, by_hand},
};

type Body = crate::world::Body<3>;

pub(crate) const INPUTS: u32 = (LAYERS * (ROUTINES - 1)) as u32;

/// Every engine's version. The first is the yardstick.
pub const CONTENDERS: [Contender; 8] = [
    Contender { engine: "hand-written", build: by_hand::<3, INPUTS, by_hand::Layers> },
    Contender { engine: "ai-bt", build: || ours::<3, INPUTS>(tree()) },
    Contender { engine: "ai-fsm", build: || ours::<3, INPUTS>(chart()) },
    Contender { engine: "ai-bt-generated", build: || ours::<3, INPUTS>(LargeTree::new()) },
    Contender { engine: "ai-fsm-generated", build: || ours::<3, INPUTS>(LargeChart::new()) },
    Contender { engine: "statig", build: on_statig::build },
    Contender { engine: "bonsai-bt", build: on_bonsai },
    Contender { engine: "agent-only", build: agent_only::<3, INPUTS, by_hand::Layers> },
];

#[inline]
fn top(body: &impl Acts, layer: u8) -> u8 {
    (0..ROUTINES)
        .find(|&routine| input(layer, routine).is_none_or(|input| body.holds(input)))
        .unwrap_or(0)
}

/// One tree for each layer, which spares bonsai the parallel node and the loops at the top.
fn on_bonsai() -> Box<dyn Population> {
    use bonsai_bt::Behavior::*;
    let tree = bonsai_priority((0..ROUTINES).map(|routine| {
        let act = |nth| Action(Leaf::Do(action(routine, nth)));
        Sequence(vec![
            act(0),
            act(0),
            AlwaysSucceed(Box::new(Timeout(PATIENCE.into(), Box::new(act(1))))),
            WhenAll(vec![act(2), Wait(WAIT.into())]),
            Invert(Box::new(Action(Leaf::Holds(NEVER)))),
            act(3),
        ])
    }));
    population::<3, _>(
        move || [tree.clone(), tree.clone(), tree.clone()],
        |agents| {
            for (trees, body) in agents {
                body.sense(INPUTS);
                for (layer, tree) in (0..).zip(trees) {
                    bonsai_tick(tree, body, layer.into(), top(body, layer));
                }
            }
        },
    )
}
