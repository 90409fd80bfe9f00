//! An ordinary NPC. By priority it flees, fights, eats, investigates or patrols.

mod by_hand;
mod on_statig;

use ai_bt::{Guard, Tree, is};
use ai_fsm::Chart;

use crate::{
    Contender, Population,
    population::{Deed, Leaf, bonsai_priority, bonsai_tick, ours, population},
    world::TICK,
};

type Body = crate::world::Body<1>;

// Inputs.
const WEAK: u8 = 0;
const THREAT: u8 = 1;
const ENEMY: u8 = 2;
const IN_RANGE: u8 = 3;
const HUNGRY: u8 = 4;
const NOISE: u8 = 5;
pub(crate) const INPUTS: u32 = 6;

// Actions.
const RUN: u8 = 1;
const APPROACH: u8 = 2;
const ATTACK: u8 = 3;
const FETCH: u8 = 4;
const EAT: u8 = 5;
const SNEAK: u8 = 6;
const DISMISS: u8 = 7;
const PICK: u8 = 8;
const WALK: u8 = 9;

// Waits, in ticks.
const HIDE: u8 = 8;
const RECOVER: u8 = 3;
const LISTEN: u8 = 6;
const REST: u8 = 10;

/// Every engine's version. The first is the yardstick.
pub const CONTENDERS: [Contender; 5] = [
    Contender { engine: "hand-written", build: by_hand::build },
    Contender { engine: "ai-bt", build: || ours::<1, INPUTS, false>(tree()) },
    Contender { engine: "ai-fsm", build: || ours::<1, INPUTS, false>(chart()) },
    Contender { engine: "statig", build: on_statig::build },
    Contender { engine: "bonsai-bt", build: on_bonsai },
];

/// Our two engines on every core.
pub const PARALLEL: [Contender; 2] = [
    Contender { engine: "ai-bt", build: || ours::<1, INPUTS, true>(tree()) },
    Contender { engine: "ai-fsm", build: || ours::<1, INPUTS, true>(chart()) },
];

/// The most urgent of the five branches. The peers ask this, and our engines read guards.
#[inline]
fn top(body: &Body) -> u8 {
    match () {
        () if body.holds(WEAK) && body.holds(THREAT) => 0,
        () if body.holds(ENEMY) => 1,
        () if body.holds(HUNGRY) => 2,
        () if body.holds(NOISE) => 3,
        () => 4,
    }
}

fn guards() -> [Guard<u8>; 4] {
    [is(WEAK) & is(THREAT), is(ENEMY), is(HUNGRY), is(NOISE)]
}

fn deed(action: u8) -> Deed {
    Deed { layer: 0, action }
}

pub(crate) fn tree() -> Tree<u8, Deed> {
    use ai_bt::{check, during, fallback, otherwise, priority, sequence};
    let (act, wait) =
        (|action| ai_bt::act(deed(action)), |ticks: u8| ai_bt::wait(TICK * ticks.into()));
    let [endangered, enemy, hungry, noise] = guards();
    Tree::new(priority([
        during(endangered, sequence([act(RUN), wait(HIDE)])),
        during(
            enemy,
            sequence([fallback([check(IN_RANGE), act(APPROACH)]), act(ATTACK), wait(RECOVER)]),
        ),
        during(hungry, sequence([act(FETCH), act(EAT)])),
        during(noise, sequence([act(SNEAK), wait(LISTEN), act(DISMISS)])),
        otherwise(sequence([act(PICK), act(WALK), wait(REST)])),
    ]))
    .expect("it is well formed")
}

pub(crate) fn chart() -> Chart<u8, Deed, &'static str> {
    use ai_fsm::{after, always, on_success, state, when};
    let act = |id, action, next| state(id).run(deed(action)).go(on_success().to(next));
    let wait = |ticks: u8| after(TICK * ticks.into());
    let names = ["Flee", "Fight", "Feed", "Investigate", "Patrol"];
    // A mode gives way to the more urgent ones, and to the least when its own reason has gone.
    let mode = |rank: usize| {
        let urgent = guards().into_iter().zip(names).take(rank);
        let mode =
            urgent.fold(state(names[rank]), |mode, (guard, name)| mode.any(when(guard).to(name)));
        guards()
            .into_iter()
            .nth(rank)
            .into_iter()
            .fold(mode, |mode, own| mode.any(when(!own).to("Patrol")))
    };
    Chart::new([
        mode(4).children([
            act("Pick", PICK, "Walk"),
            act("Walk", WALK, "Rest"),
            state("Rest").go(wait(REST).to("Pick").next_tick()),
        ]),
        mode(0).children([
            act("Run", RUN, "Hide"),
            state("Hide").go(wait(HIDE).to("Run").next_tick()),
        ]),
        mode(1).children([
            state("Aim").go(when(IN_RANGE).to("Attack")).go(always().to("Approach")),
            act("Approach", APPROACH, "Attack"),
            act("Attack", ATTACK, "Recover"),
            state("Recover").go(wait(RECOVER).to("Aim").next_tick()),
        ]),
        mode(2).children([
            act("Fetch", FETCH, "Eat"),
            state("Eat").run(deed(EAT)).go(on_success().to("Fetch").next_tick()),
        ]),
        mode(3).children([
            act("Sneak", SNEAK, "Listen"),
            state("Listen").go(wait(LISTEN).to("Dismiss")),
            state("Dismiss").run(deed(DISMISS)).go(on_success().to("Sneak").next_tick()),
        ]),
    ])
    .expect("it is well formed")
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
    population(
        move || tree.clone(),
        |agents| {
            for (tree, body) in agents {
                body.sense(INPUTS);
                bonsai_tick(tree, body, 0, top(body));
            }
        },
    )
}
