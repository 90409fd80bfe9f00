//! A tree of 319 nodes: three layers side by side, each a priority of eight routines.
//!
//! A routine does one action twice, a second under a timeout, a third beside a wait, tests an
//! input that never holds, and does a fourth.

use ai_bt::Tree;
use ai_fsm::Chart;

use crate::{
    Contender, Population,
    population::{Deed, Leaf, bonsai_priority, bonsai_tick, ours, population},
    world::TICK,
};

type Body = crate::world::Body<3>;

const LAYERS: u8 = 3;
const ROUTINES: u8 = 8;
/// Every routine but each layer's last has an input.
pub(crate) const INPUTS: u32 = (LAYERS * (ROUTINES - 1)) as u32;
const NEVER: u8 = 31;
const PATIENCE: u8 = 6;
const WAIT: u8 = 7;

/// Every engine's version. The first is the yardstick.
pub const CONTENDERS: [Contender; 4] = [
    Contender { engine: "hand-written", build: by_hand },
    Contender { engine: "ai-bt", build: || ours::<3, INPUTS, false>(tree()) },
    Contender { engine: "ai-fsm", build: || ours::<3, INPUTS, false>(chart()) },
    Contender { engine: "bonsai-bt", build: on_bonsai },
];

fn input(layer: u8, routine: u8) -> Option<u8> {
    (routine + 1 < ROUTINES).then_some(layer * (ROUTINES - 1) + routine)
}

fn action(routine: u8, nth: u8) -> u8 {
    1 + routine * 4 + nth
}

#[inline]
fn top(body: &Body, layer: u8) -> u8 {
    (0..ROUTINES)
        .find(|&routine| input(layer, routine).is_none_or(|input| body.holds(input)))
        .unwrap_or(0)
}

pub(crate) fn tree() -> Tree<u8, Deed> {
    part_of_tree(LAYERS, ROUTINES)
}

/// The first `layers`, each with its last `routines`.
pub(crate) fn part_of_tree(layers: u8, routines: u8) -> Tree<u8, Deed> {
    use ai_bt::*;
    let routine = |layer, routine| {
        let act = |nth| act(Deed { layer, action: action(routine, nth) });
        let body = sequence([
            repeat(2, act(0)),
            force_success(timeout(TICK * PATIENCE.into(), act(1))),
            parallel([act(2), wait(TICK * WAIT.into())]),
            invert(check(NEVER)),
            act(3),
        ]);
        during(input(layer, routine).map_or(Guard::<u8>::always(), is), body)
    };
    let layer = |layer| {
        forever(priority((ROUTINES - routines..ROUTINES).map(|index| routine(layer, index))))
    };
    Tree::new(parallel((0..layers).map(layer))).expect("it is well formed")
}

pub(crate) fn chart() -> Chart<u8, Deed> {
    use ai_fsm::*;
    let routine = |layer: u8, routine: u8| {
        let id = |routine: u8, step: &str| Name::from(format!("{layer}.{routine}{step}"));
        let own = |step| id(routine, step);
        let act = |step, nth| state(own(step)).run(Deed { layer, action: action(routine, nth) });
        let region = |step, inner, end| state(own(step)).children([inner, final_state(own(end))]);
        let acting = region("acting", act("c", 2).go(on_success().to(own("acted"))), "acted");
        let waiting = region(
            "waiting",
            state(own("w")).go(after(TICK * WAIT.into()).to(own("waited"))),
            "waited",
        );
        let mode = state(own("")).children([
            act("a1", 0).go(on_success().to(own("a2"))),
            act("a2", 0).go(on_success().to(own("b"))),
            act("b", 1)
                .go(on_success().to(own("both")))
                .go(after(TICK * PATIENCE.into()).to(own("both"))),
            parallel(own("both"), [acting, waiting]).go(on_done().when(not(NEVER)).to(own("d"))),
            act("d", 3).go(on_success().to(own("a1")).next_tick()),
        ]);
        let urgent =
            (0..routine).filter_map(|other| Some(when(input(layer, other)?).to(id(other, ""))));
        let over = input(layer, routine).map(|own| when(not(own)).to(id(ROUTINES - 1, "")));
        urgent.chain(over).fold(mode, State::any)
    };
    let layer = |layer: u8| {
        state(layer.to_string().into()).children((0..ROUTINES).map(|index| routine(layer, index)))
    };
    Chart::new([parallel("all".into(), (0..LAYERS).map(layer))]).expect("it is well formed")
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
    population(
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

#[derive(Clone, Copy, Default)]
struct Layer {
    routine: u8,
    step: u8,
    waited: u8,
    acted: bool,
}

impl Layer {
    #[inline]
    fn tick(&mut self, body: &mut Body, layer: u8) {
        let routine = top(body, layer);
        if routine != self.routine {
            *self = Self { routine, ..Self::default() };
        }
        // A timeout uses up its last tick, so the wait after it starts in the next.
        let mut time = 1;
        loop {
            let mut act = |nth| body.act(layer.into(), action(routine, nth));
            let done = match self.step {
                0 | 1 => act(0),
                2 if act(1) => true,
                2 => {
                    (self.waited, time) = (self.waited + 1, 0);
                    self.waited == PATIENCE
                }
                3 => {
                    self.acted = self.acted || act(2);
                    self.waited = WAIT.min(self.waited + time);
                    self.acted && self.waited == WAIT && !body.holds(NEVER)
                }
                _ => act(3),
            };
            if !done {
                return;
            }
            *self = Self { routine, step: (self.step + 1) % 5, ..Self::default() };
            if self.step == 0 {
                return;
            }
        }
    }
}

fn by_hand() -> Box<dyn Population> {
    population(
        || [Layer::default(); 3],
        |agents| {
            for (layers, body) in agents {
                body.sense(INPUTS);
                (0..).zip(layers).for_each(|(index, layer)| layer.tick(body, index));
            }
        },
    )
}
