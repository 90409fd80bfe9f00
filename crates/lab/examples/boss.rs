//! A boss with three phases and a tree in each. Hits carry their damage, and a heavy one staggers
//! him; afterwards he goes on with the combo that he was in. He is saved in the middle of it.
//!
//! `cargo run -p sisters-lab --example boss -- boss.svg` also draws him.

use std::{error::Error, time::Duration};

use ai_bt::{Tree, act, cooldown, fallback, repeat, sequence};
use ai_fsm::{data::*, *};

const HIT: Event<u32> = Event::new("hit");
const HEALTH: Var<i32> = Var::new("health");

const HEAVY_HIT: u32 = 25;
const SECOND: Duration = Duration::from_secs(1);

#[derive(Debug)]
enum Mode {
    Fight,
    Brawl,
    Sorcery,
    Frenzy,
    Stagger,
    Dead,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Move {
    Jab,
    Hook,
    Slam,
    Summon,
    Fireball,
    Claw,
    Roar,
    Reel,
}

/// He asks the game nothing: all that he knows comes as events.
type Fact = ();

fn brain() -> Result<Chart<Fact, Move, Mode>, Box<dyn Error>> {
    use {Mode::*, Move::*};

    let brawl = Tree::new(sequence([act(Jab), act(Hook), act(Slam)]))?;
    let sorcery = Tree::new(fallback([cooldown(5 * SECOND, act(Summon)), act(Fireball)]))?;
    let frenzy = Tree::new(sequence([repeat(2, act(Claw)), act(Roar)]))?;

    let take_hit = || on_event(HIT).script(HEALTH.subtract(HIT.payload()));
    let phases = [
        state(Brawl).run_brain(brawl).go(when(HEALTH.at_most(60)).to(Sorcery)),
        state(Sorcery).run_brain(sorcery).go(when(HEALTH.at_most(30)).to(Frenzy)),
        state(Frenzy).run_brain(frenzy),
    ];
    let fight = state(Fight)
        .children(phases)
        .go(take_hit().when(HIT.payload().at_least(HEAVY_HIT)).push(Stagger))
        .go(take_hit());
    let stagger = state(Stagger).run(Reel).go(take_hit()).go(after(SECOND).pop());
    let dies = when(HEALTH.at_most(0)).to(Dead);
    Ok(chart([fight, stagger, final_state(Dead)]).any(dies).starting(HEALTH, 100).build()?)
}

/// His body, which writes down the moves that it begins. Each takes one tick.
#[derive(Default)]
struct Body(Vec<Move>);

impl Agent for Body {
    type Condition = Fact;
    type Action = Move;

    fn check(&self, _: &Fact) -> bool {
        false
    }

    fn run(&mut self, action: &Move, turn: &mut Turn) -> Status {
        self.0.extend(turn.is_first().then_some(*action));
        if turn.is_first() { Status::Running } else { Status::Success }
    }
}

fn main() -> Result<(), Box<dyn Error>> {
    use Move::*;

    let boss = brain()?;
    // Lands `hits` in one frame, and gives the moves of the next `seconds`.
    let fight = |state: &mut RunState, hits: &[u32], seconds| -> Result<_, Box<dyn Error>> {
        let mut body = Body::default();
        for &damage in hits {
            boss.post_event(state, &HIT, damage)?;
        }
        for _ in 0..seconds {
            boss.tick(state, &mut body, SECOND)?;
        }
        println!("hits {hits:?} leave {} health: {:?}", boss.variable(state, &HEALTH)?, body.0);
        Ok(body.0)
    };

    let mut state = boss.spawn();
    assert_eq!(fight(&mut state, &[3, 5], 2)?, [Jab, Hook]);

    let save = serde_json::to_string(&state)?;
    let mut state: RunState = serde_json::from_str(&save)?;

    // The stagger breaks off the hook. He throws it again, and not the jab.
    assert_eq!(fight(&mut state, &[25], 3)?, [Reel, Hook, Slam]);
    assert_eq!(fight(&mut state, &[10], 3)?, [Summon, Fireball]);
    assert_eq!(fight(&mut state, &[20, 20], 3)?, [Claw, Claw, Roar]);
    assert_eq!(fight(&mut state, &[50], 1)?, []);

    if let Some(path) = std::env::args().nth(1) {
        std::fs::write(path, ai_draw::diagram::svg(&boss.outline()))?;
    }
    Ok(())
}
