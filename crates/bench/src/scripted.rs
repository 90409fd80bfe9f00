//! The guard who has variables, by hand and as a tree.

use crate::{
    Contender,
    brains::scripted::*,
    generated::ScriptedTree,
    population::ours,
    world::Acts,
    yardsticks::{ByHand, by_hand},
};

const INPUTS: u32 = 2;

/// Every version. The first is the yardstick.
pub const CONTENDERS: [Contender; 3] = [
    Contender { engine: "hand-written", build: by_hand::<1, INPUTS, Guard> },
    Contender { engine: "ai-bt", build: || ours::<1, INPUTS>(tree()) },
    Contender { engine: "ai-bt-generated", build: || ours::<1, INPUTS>(ScriptedTree::new()) },
];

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

#[derive(Clone)]
struct Guard {
    step: Step,
    waited: u8,
    ammo: u8,
    heat: u8,
}

impl Default for Guard {
    fn default() -> Self {
        Self { step: Step::Choose, waited: 0, ammo: MAGAZINE, heat: 0 }
    }
}

impl ByHand for Guard {
    #[inline]
    fn tick(&mut self, body: &mut impl Acts) {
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
