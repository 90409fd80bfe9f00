//! The world on its own: skills and commands are given directly, with no brain.

mod crowd;
mod determinism;
mod food;
mod mutations;
mod mutator;
mod scenarios;
mod senses;
mod skills;

use ai_core::{
    Agent, Status, Turn,
    text::{Problem, Source},
};
use sim::{Actor, Command, Scenario, Skill, TICK, World};

/// A room with a table and a hideout, and a second room behind a door.
const ROOMS: &str = "\
###############
#.......#.....#
#.......#.....#
#..TT...+.....#
#.......#.....#
#......h#.....#
###############";

fn load(map: &str, rest: &str) -> Result<Scenario, Problem> {
    Scenario::parse(&Source::new("test.toml", &format!("map = '''\n{map}\n'''\n{rest}")))
}

fn world(map: &str, rest: &str) -> World {
    World::new(&load(map, rest).unwrap_or_else(|problem| panic!("{problem}")), 0)
}

fn actor(world: &mut World, who: usize) -> Actor<'_> {
    world.actor(who).unwrap()
}

/// Plays one tick in which each listed character obeys a command.
fn obey(world: &mut World, commands: &[(usize, Command)]) {
    commands.iter().for_each(|&(who, command)| actor(world, who).command(command));
    world.advance();
}

/// Runs a skill until it ends, and returns how it ended and in how many ticks.
fn finish(world: &mut World, who: usize, skill: Skill) -> (Status, u32) {
    for ticks in 0..1_000 {
        let mut turn =
            if ticks == 0 { Turn::first(TICK) } else { Turn::resumed(TICK * ticks, TICK) };
        let status = actor(world, who).run(&skill, &mut turn);
        world.advance();
        if status != Status::Running {
            return (status, ticks + 1);
        }
    }
    panic!("{skill:?} never ended");
}
