//! The two sisters as trees. `ai-fsm` has the same two as charts.

pub use sim::{Fact, Skill};
use sim::{Fact::*, Skill::*};

use crate::{
    Tree, act, during, forever, interrupt, is, not, once, otherwise, parallel, priority, sequence,
};

/// Xiaomei, who sneaks snacks. Higher branches interrupt lower ones.
pub fn sister() -> Tree<Fact, Skill> {
    let tempted = is(Peckish) & is(FoodNearby);
    let own_business = priority([
        once(is(KnowsFood) & (is(Hungry) | tempted), sequence([act(GoToFood), act(Eat)])),
        during(is(Hungry) & not(KnowsFood), act(SearchHouse)),
        otherwise(sequence([act(Daydream), act(Stroll)])),
    ]);
    let body = priority([
        once(Scolded, sequence([act(Freeze), act(Sulk)])),
        during(Chased, act(Flee)),
        // An interrupt, not a branch: afterwards she goes back to what she was doing.
        otherwise(interrupt(during(is(SeesElder) & not(Starving), act(Behave)), own_business)),
    ]);
    let voice = priority([during(Starving, act(Complain))]);

    Tree::new(parallel([forever(body), forever(voice)])).expect("her tree is well formed")
}

/// Aya, who will not have it.
pub fn elder() -> Tree<Fact, Skill> {
    Tree::new(priority([
        once(SeesSnacking, sequence([act(Chase), act(Scold)])),
        once(LostSight, act(SearchLastSeen)),
        once(HeardNoise, act(Investigate)),
        otherwise(sequence([act(WalkToWaypoint), act(Pause)])),
    ]))
    .expect("her tree is well formed")
}
