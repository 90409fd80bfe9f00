//! The NPC in every engine.

pub(crate) mod by_hand;
mod on_statig;

pub(crate) use crate::brains::npc::*;
use crate::{
    Contender, Population,
    generated::{NpcChart, NpcTree},
    peers::{Leaf, bonsai_priority, bonsai_tick},
    population::{in_parallel, ours, population},
    world::Acts,
    yardsticks::{agent_only, by_hand},
};

type Body = crate::world::Body<1>;

pub(crate) const INPUTS: u32 = 6;

/// Every engine's version. The first is the yardstick.
pub const CONTENDERS: [Contender; 8] = [
    Contender { engine: "hand-written", build: by_hand::<1, INPUTS, by_hand::Brain> },
    Contender { engine: "ai-bt", build: || ours::<1, INPUTS>(tree()) },
    Contender { engine: "ai-fsm", build: || ours::<1, INPUTS>(chart()) },
    Contender { engine: "ai-bt-generated", build: || ours::<1, INPUTS>(NpcTree::new()) },
    Contender { engine: "ai-fsm-generated", build: || ours::<1, INPUTS>(NpcChart::new()) },
    Contender { engine: "statig", build: on_statig::build },
    Contender { engine: "bonsai-bt", build: on_bonsai },
    Contender { engine: "agent-only", build: agent_only::<1, INPUTS, by_hand::Brain> },
];

/// Our two interpreters on every core.
pub const PARALLEL: [Contender; 2] = [
    Contender { engine: "ai-bt", build: || in_parallel::<INPUTS>(tree()) },
    Contender { engine: "ai-fsm", build: || in_parallel::<INPUTS>(chart()) },
];

/// The most urgent of the five branches. The peers ask this, and our engines read guards.
#[inline]
fn top(body: &impl Acts) -> u8 {
    match () {
        () if body.holds(WEAK) && body.holds(THREAT) => 0,
        () if body.holds(ENEMY) => 1,
        () if body.holds(HUNGRY) => 2,
        () if body.holds(NOISE) => 3,
        () => 4,
    }
}

fn on_bonsai() -> Box<dyn Population> {
    use bonsai_bt::Behavior::{Action, Select, Sequence, Wait};
    let (act, wait) = (|action| Action(Leaf::Do(action)), |ticks: u8| Wait(ticks.into()));
    let tree = bonsai_priority([
        Sequence(vec![act(RUN), wait(HIDE)]),
        Sequence(vec![
            Select(vec![Action(Leaf::Holds(IN_RANGE)), act(APPROACH)]),
            act(ATTACK),
            wait(RECOVER),
        ]),
        Sequence(vec![act(FETCH), act(EAT)]),
        Sequence(vec![act(SNEAK), wait(LISTEN), act(DISMISS)]),
        Sequence(vec![act(PICK), act(WALK), wait(REST)]),
    ]);
    population::<1, _>(
        move || tree.clone(),
        |agents| {
            for (tree, body) in agents {
                body.sense(INPUTS);
                bonsai_tick(tree, body, 0, top(body));
            }
        },
    )
}
