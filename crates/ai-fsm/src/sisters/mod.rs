//! The two sisters as charts. `ai-bt` has the same two as trees.

pub use sim::{Fact, Skill};
use sim::{Fact::*, Skill::*};

use crate::{Chart, is, not, on_finish, on_success, parallel, state, when};

/// Xiaomei, who sneaks snacks. Her body and her voice are two regions.
pub fn sister() -> Chart<Fact, Skill> {
    let wants_food = || is(KnowsFood) & (is(Hungry) | (is(Peckish) & is(FoodNearby)));
    let must_search = || is(Hungry) & not(KnowsFood);
    let watched = || is(SeesElder) & not(Starving);
    // When something ends, she makes up her mind afresh in the next tick.
    let then_rest = || on_finish().to("Leisure").next_tick();

    let own_business = state("Busy").any(when(watched()).push("Innocent")).children([
        state("Leisure")
            .go(when(wants_food()).to("Meal"))
            .go(when(must_search()).to("Searching"))
            .children([
                state("Idle").run(Daydream).go(on_success().to("Wandering")),
                state("Wandering").run(Stroll).go(on_finish().to("Idle").next_tick()),
            ]),
        state("Searching").run(SearchHouse).go(when(!must_search()).to("Leisure")),
        state("Meal").go(then_rest()).children([
            state("Seeking").run(GoToFood).go(on_success().to("Eating")),
            state("Eating").run(Eat),
        ]),
    ]);
    let body = state("Body").any(when(Scolded).to("Disgraced")).children([
        state("Free")
            .any(when(Chased).to("Fleeing"))
            .children([own_business, state("Innocent").run(Behave).go(when(!watched()).pop())]),
        state("Fleeing").run(Flee).go(when(not(Chased)).to("Free")),
        state("Disgraced").go(then_rest()).children([
            state("Frozen").run(Freeze).go(on_success().to("Sulking")),
            state("Sulking").run(Sulk),
        ]),
    ]);
    let voice = state("Voice").children([
        state("Quiet").go(when(Starving).to("Whining")),
        state("Whining").run(Complain).go(when(not(Starving)).to("Quiet")),
    ]);

    let chart: Result<Chart<_, _, &str>, _> = Chart::new([parallel("Xiaomei", [body, voice])]);
    chart.expect("her chart is well formed").into_named()
}

/// Aya, who will not have it.
pub fn elder() -> Chart<Fact, Skill> {
    let then_rounds = || on_finish().to("Rounds").next_tick();

    let chart: Result<Chart<_, _, &str>, _> = Chart::builder([
        state("Watchful").any(when(LostSight).to("Searching")).children([
            state("Rounds").go(when(HeardNoise).to("Investigating")).children([
                state("Patrolling").run(WalkToWaypoint).go(on_success().to("Pausing")),
                state("Pausing").run(Pause).go(on_finish().to("Patrolling").next_tick()),
            ]),
            state("Investigating").run(Investigate).go(then_rounds()),
            state("Searching").run(SearchLastSeen).go(then_rounds()),
        ]),
        state("Catching").go(then_rounds()).children([
            state("Chasing").run(Chase).go(on_success().to("Scolding")),
            state("Scolding").run(Scold),
        ]),
    ])
    .any(when(SeesSnacking).to("Catching"))
    .build();
    chart.expect("her chart is well formed").into_named()
}
