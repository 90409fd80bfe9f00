//! A guard who counts his shots. His guards compare variables, his actions run scripts when they
//! succeed, and his pause after a shot is worked out from how hot his gun is.

use ai_bt::{
    Tree,
    data::{Operand, Var},
};

use super::{Deed, TICK};

// Inputs.
pub const ENEMY: u8 = 0;
pub const CORNERED: u8 = 1;

// Actions.
pub const RELOAD: u8 = 1;
pub const AIM: u8 = 2;
pub const SHOOT: u8 = 3;
pub const COOL: u8 = 4;
pub const WALK: u8 = 5;

pub const MAGAZINE: u8 = 6;
pub const TOO_HOT: u8 = 5;
/// In ticks.
pub const REST: u8 = 10;

pub fn tree() -> Tree<u8, Deed> {
    use ai_bt::{during, is, not, once, otherwise, priority, sequence, wait, wait_for};
    const AMMO: Var<u8> = Var::new("ammo");
    const HEAT: Var<u8> = Var::new("heat");
    let act = |action| ai_bt::act(Deed { layer: 0, action });
    let shoot = act(SHOOT).on_success(AMMO.subtract(1).then(HEAT.add(1)));
    let root = priority([
        once(AMMO.below(1) & not(CORNERED), act(RELOAD).on_success(AMMO.set(MAGAZINE))),
        once(HEAT.at_least(TOO_HOT), act(COOL).on_success(HEAT.set(0))),
        during(is(ENEMY) & AMMO.above(0), sequence([act(AIM), shoot, wait_for(HEAT.get() * TICK)])),
        otherwise(sequence([act(WALK), wait(TICK * REST.into())])),
    ]);
    Tree::new(root.starting(AMMO, MAGAZINE).starting(HEAT, 0)).expect("it is well formed")
}
