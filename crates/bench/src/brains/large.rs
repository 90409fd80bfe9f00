//! A tree of 319 nodes: three layers side by side, each a priority of eight routines.
//!
//! A routine does one action twice, a second under a timeout, a third beside a wait, tests an
//! input that never holds, and does a fourth.

use ai_bt::Tree;
use ai_fsm::Chart;

use super::{Deed, TICK};

pub const LAYERS: u8 = 3;
pub const ROUTINES: u8 = 8;
pub const NEVER: u8 = 31;
pub const PATIENCE: u8 = 6;
pub const WAIT: u8 = 7;

/// Every routine but each layer's last has an input.
#[inline]
pub fn input(layer: u8, routine: u8) -> Option<u8> {
    (routine + 1 < ROUTINES).then_some(layer * (ROUTINES - 1) + routine)
}

#[inline]
pub fn action(routine: u8, nth: u8) -> u8 {
    1 + routine * 4 + nth
}

pub fn tree() -> Tree<u8, Deed> {
    part_of_tree(LAYERS, ROUTINES)
}

/// The first `layers`, each with its last `routines`.
pub fn part_of_tree(layers: u8, routines: u8) -> Tree<u8, Deed> {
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

pub fn chart() -> Chart<u8, Deed> {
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
