//! Measures a scenario as a game: `cargo run --release -p sisters-lab --example balance [FILE]`.

use std::{collections::BTreeMap, process::ExitCode};

use ai_core::{
    Brain,
    text::{Problem, Source},
};
use sim::{Activity, Event, Role, Scenario, TICK, World};

const SEEDS: u64 = 200;
const TICKS: u64 = 20_000;
/// Going back to an activity within this many ticks of leaving it looks like dithering.
const DITHER_TICKS: u64 = 5;

/// Each figure of one game, by name.
type Figures = BTreeMap<String, u64>;

/// What one character did before her present activity, and since when she has done that and stood.
#[derive(Clone, Default)]
struct Past {
    activities: [Option<Activity>; 2],
    changed: u64,
    moved: u64,
}

fn play(scenario: &Scenario, seed: u64) -> Figures {
    let trees = [ai_bt::sisters::sister(), ai_bt::sisters::elder()];
    let mut world = World::new(scenario, seed);
    let spawn = |her: &sim::Character| trees[her.role() as usize].spawn();
    let mut states: Vec<_> = world.characters().iter().map(spawn).collect();
    let mut pasts = vec![Past::default(); states.len()];
    let (mut meal, mut scolding, mut dithers, mut stood, mut starving) = (TICKS, TICKS, 0, 0, 0);
    for tick in 0..TICKS {
        for (mut actor, state) in world.actors().zip(&mut states) {
            let tree = &trees[actor.character().role() as usize];
            tree.tick(state, &mut actor, TICK).expect("the state is this tree's");
        }
        world.advance();
        for event in world.events() {
            match event {
                Event::Ate { .. } => meal = meal.min(tick),
                Event::Scolded { .. } => scolding = scolding.min(tick),
                _ => {}
            }
        }
        for (her, past) in world.characters().iter().zip(&mut pasts) {
            let ([earlier, last], now) = (past.activities, Some(her.activity()));
            if now != last {
                dithers += u64::from(now == earlier && tick - past.changed <= DITHER_TICKS);
                (past.activities, past.changed) = ([last, now], tick);
            }
            let [from, to] = her.poses();
            if (from.x, from.y) != (to.x, to.y) {
                past.moved = tick;
            }
            stood = stood.max(tick - past.moved);
            starving += u64::from(her.holds(sim::Fact::Starving));
        }
    }
    let tally = world.tally();
    let totals = [
        ("tick of the first meal", meal),
        ("tick of the first scolding", scolding),
        ("meals", tally.meals),
        ("scoldings", tally.scoldings),
        ("escapes", tally.escapes),
        ("dithers", dithers),
        ("longest stand, in ticks", stood),
        ("ticks starving", starving),
    ];
    let mut figures: Figures = totals.map(|(name, value)| (name.into(), value)).into();
    for &role in Role::ALL {
        for &activity in Activity::of(role) {
            let name = format!("ticks: {} {}", role.name(), activity.name());
            figures.insert(name, tally.ticks(role, activity));
        }
    }
    figures
}

/// The built-in scenario or the file that the first argument names.
fn chosen_scenario() -> Result<Scenario, Problem> {
    let name = std::env::args_os().nth(1).unwrap_or("house".into());
    match name.to_str().and_then(Scenario::built_in) {
        Some(scenario) => Ok(scenario),
        None => Scenario::parse(&Source::read(name)?),
    }
}

fn main() -> ExitCode {
    let scenario = match chosen_scenario() {
        Ok(scenario) => scenario,
        Err(problem) => {
            eprintln!("{problem}");
            return ExitCode::from(2);
        }
    };
    let games: Vec<_> = (0..SEEDS).map(|seed| play(&scenario, seed)).collect();
    println!("{SEEDS} seeds of {TICKS} ticks; what never happens counts as tick {TICKS}");
    println!("{:28}{:>8}{:>8}{:>8}{:>8}", "", "least", "median", "90%", "most");
    for name in games[0].keys() {
        let mut values: Vec<_> = games.iter().map(|game| game[name]).collect();
        values.sort_unstable();
        let [least, median, high, most] =
            [0, 50, 90, 100].map(|percent| values[(values.len() - 1) * percent / 100]);
        println!("{name:28}{least:8}{median:8}{high:8}{most:8}");
    }
    let early = |name| games.iter().filter(|game| game[name] < 600).count();
    let (meals, scoldings) = (early("tick of the first meal"), early("tick of the first scolding"));
    println!("in the first minute: a meal in {meals} games, a scolding in {scoldings}");
    ExitCode::SUCCESS
}
