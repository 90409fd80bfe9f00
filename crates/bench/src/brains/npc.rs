//! An ordinary NPC. By priority it flees, fights, eats, investigates or patrols.

use ai_bt::{Guard, Tree, is};
use ai_fsm::Chart;

use super::{Deed, TICK};

// Inputs.
pub const WEAK: u8 = 0;
pub const THREAT: u8 = 1;
pub const ENEMY: u8 = 2;
pub const IN_RANGE: u8 = 3;
pub const HUNGRY: u8 = 4;
pub const NOISE: u8 = 5;

// Actions.
pub const RUN: u8 = 1;
pub const APPROACH: u8 = 2;
pub const ATTACK: u8 = 3;
pub const FETCH: u8 = 4;
pub const EAT: u8 = 5;
pub const SNEAK: u8 = 6;
pub const DISMISS: u8 = 7;
pub const PICK: u8 = 8;
pub const WALK: u8 = 9;

// Waits, in ticks.
pub const HIDE: u8 = 8;
pub const RECOVER: u8 = 3;
pub const LISTEN: u8 = 6;
pub const REST: u8 = 10;

fn guards() -> [Guard<u8>; 4] {
    [is(WEAK) & is(THREAT), is(ENEMY), is(HUNGRY), is(NOISE)]
}

fn deed(action: u8) -> Deed {
    Deed { layer: 0, action }
}

pub fn tree() -> Tree<u8, Deed> {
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

pub fn chart() -> Chart<u8, Deed, &'static str> {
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
