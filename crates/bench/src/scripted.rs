//! A guard who counts his shots. His guards compare variables, his actions run scripts when they
//! succeed, and his pause after a shot is worked out from how hot his gun is.

use ai_bt::{
    Tree,
    data::{Operand, Var},
};

use crate::{
    Contender, Population,
    population::{Deed, ours, population},
    world::TICK,
};

type Body = crate::world::Body<1>;

// Inputs.
const ENEMY: u8 = 0;
const CORNERED: u8 = 1;
const INPUTS: u32 = 2;

// Actions.
const RELOAD: u8 = 1;
const AIM: u8 = 2;
const SHOOT: u8 = 3;
const COOL: u8 = 4;
const WALK: u8 = 5;

const MAGAZINE: u8 = 6;
const TOO_HOT: u8 = 5;
/// In ticks.
const REST: u8 = 10;

/// Both versions. The first is the yardstick.
pub const CONTENDERS: [Contender; 2] = [
    Contender { engine: "hand-written", build: by_hand },
    Contender { engine: "ai-bt", build: || ours::<1, INPUTS, false>(tree()) },
];

fn tree() -> Tree<u8, Deed> {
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

#[derive(Clone, Copy, PartialEq)]
enum Step {
    Choose,
    Reload,
    Cool,
    Aim,
    Shoot,
    Pause,
    Walk,
    Rest,
}

struct Guard {
    step: Step,
    waited: u8,
    ammo: u8,
    heat: u8,
}

impl Guard {
    #[inline]
    fn tick(&mut self, body: &mut Body) {
        use Step::*;
        let chosen = match self.step {
            Reload => Reload,
            _ if self.ammo < 1 && !body.holds(CORNERED) => Reload,
            Cool => Cool,
            _ if self.heat >= TOO_HOT => Cool,
            step @ (Aim | Shoot | Pause) if body.holds(ENEMY) && self.ammo > 0 => step,
            _ if body.holds(ENEMY) && self.ammo > 0 => Aim,
            Rest => Rest,
            _ => Walk,
        };
        if chosen != self.step {
            (self.step, self.waited) = (chosen, 0);
        }
        loop {
            let next = match self.step {
                Reload if body.act(0, RELOAD) => {
                    self.ammo = MAGAZINE;
                    Choose
                }
                Cool if body.act(0, COOL) => {
                    self.heat = 0;
                    Choose
                }
                Aim if body.act(0, AIM) => Shoot,
                Shoot if body.act(0, SHOOT) => {
                    (self.ammo, self.heat) = (self.ammo - 1, self.heat + 1);
                    Pause
                }
                Walk if body.act(0, WALK) => Rest,
                Pause | Rest => {
                    self.waited += 1;
                    if self.waited < if self.step == Rest { REST } else { self.heat } {
                        return;
                    }
                    Choose
                }
                _ => return,
            };
            (self.step, self.waited) = (next, 0);
        }
    }
}

fn by_hand() -> Box<dyn Population> {
    population(
        || Guard { step: Step::Choose, waited: 0, ammo: MAGAZINE, heat: 0 },
        |agents| {
            for (guard, body) in agents {
                body.sense(INPUTS);
                guard.tick(body);
            }
        },
    )
}
