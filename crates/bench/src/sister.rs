//! The little sister's own tree and chart, on the benchmark's agent. They have a parallel node or two
//! regions, and an interrupt or a stack.

use ai_bt::{
    Agent, Brain, Status, Turn,
    sisters::{Fact, Fact::*, Skill, Skill::*},
};

use crate::{
    Contender, Population,
    brains::TICK,
    generated::{SisterChart, SisterTree},
    population::population,
    world::Acts,
    yardsticks::{ByHand, agent_only, by_hand},
};

const INPUTS: u32 = 18;

/// Every version. The first is the yardstick.
pub const CONTENDERS: [Contender; 6] = [
    Contender { engine: "hand-written", build: by_hand::<2, INPUTS, Step> },
    Contender { engine: "ai-bt", build: || ours(ai_bt::sisters::sister()) },
    Contender { engine: "ai-fsm", build: || ours(ai_fsm::sisters::sister()) },
    Contender { engine: "ai-bt-generated", build: || ours(SisterTree::new()) },
    Contender { engine: "ai-fsm-generated", build: || ours(SisterChart::new()) },
    Contender { engine: "agent-only", build: agent_only::<2, INPUTS, Step> },
];

/// For each fact, the inputs that must all be set. She is scolded for a sixteenth of the time, chased or
/// starving for an eighth, sees her sister or is hungry for a quarter, and the rest hold for half.
const NEEDS: [u32; 8] = [0xF, 0x70, 0x180, 0xE00, 0x3000, 0x4000, 0x8000, 0x1_0000];

struct Sister<'a, B>(&'a mut B);

impl<B: Acts> Sister<'_, B> {
    #[inline]
    fn has(&self, fact: Fact) -> bool {
        let needs = NEEDS[fact as usize % NEEDS.len()];
        self.0.inputs() & needs == needs
    }

    #[inline]
    fn does(&mut self, skill: Skill) -> bool {
        self.0.act((skill == Complain).into(), skill as u8 + 1)
    }
}

impl<B: Acts> Agent for Sister<'_, B> {
    type Condition = Fact;
    type Action = Skill;

    #[inline]
    fn check(&self, fact: &Fact) -> bool {
        self.has(*fact)
    }

    #[inline]
    fn run(&mut self, skill: &Skill, _: &mut Turn) -> Status {
        if self.does(*skill) { Status::Success } else { Status::Running }
    }
}

fn ours(brain: impl Brain<Condition = Fact, Action = Skill> + 'static) -> Box<dyn Population> {
    let fresh = brain.spawn();
    population::<2, _>(
        move || fresh.clone(),
        move |agents| {
            for (state, body) in agents {
                body.sense(INPUTS);
                brain.tick(state, &mut Sister(body), TICK).expect("it is its own state");
            }
        },
    )
}

/// The skill that her body goes on with, by hand.
#[derive(Clone, Default)]
struct Step(Option<Skill>);

impl ByHand for Step {
    #[inline]
    fn tick(&mut self, body: &mut impl Acts) {
        let she = &mut Sister(body);
        self.move_her_body(she);
        if she.has(Starving) {
            she.does(Complain);
        }
    }
}

impl Step {
    #[inline]
    fn move_her_body(&mut self, she: &mut Sister<'_, impl Acts>) {
        let mut skill = match self.0 {
            Some(own @ (Freeze | Sulk)) => own,
            _ if she.has(Scolded) => Freeze,
            _ if she.has(Chased) => Flee,
            _ if she.has(SeesElder) && !she.has(Starving) => {
                she.does(Behave);
                return;
            }
            Some(own @ (GoToFood | Eat)) => own,
            _ if she.has(KnowsFood)
                && (she.has(Hungry) || (she.has(Peckish) && she.has(FoodNearby))) =>
            {
                GoToFood
            }
            _ if she.has(Hungry) && !she.has(KnowsFood) => SearchHouse,
            Some(Stroll) => Stroll,
            _ => Daydream,
        };
        while she.does(skill) {
            skill = match skill {
                Freeze => Sulk,
                GoToFood => Eat,
                Daydream => Stroll,
                _ => return self.0 = None,
            };
        }
        self.0 = Some(skill);
    }
}
