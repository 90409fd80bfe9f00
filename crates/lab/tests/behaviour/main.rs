//! What the sisters do with their real brains. That the backends agree is tested elsewhere; this
//! is about what they agree on.

mod crowd;
mod elder;
mod house;
mod picture;
mod player;
mod sister;

use std::sync::Arc;

use ai_bt::Tree;
use ai_core::{Mind, text::Source};
use lab::{Scene, Sisters};
use sim::{Activity, Character, Command, Fact, Scenario, Skill, TICK, World};

/// Two rooms, joined by a door at the bottom, and a hideout round the corner.
const ROOMS: &str = "\
#####################
#...........#h......#
#...........#.......#
#...........#.......#
#...........#.......#
#...........+.......#
#####################";

struct Game {
    scene: Sisters,
    minds: Vec<Mind<Tree<Fact, Skill>>>,
    /// A character whom the test drives instead of her brain.
    puppet: Option<(usize, Command)>,
}

impl Game {
    fn new(scenario: &Scenario, seed: u64) -> Self {
        let trees = [ai_bt::sisters::sister(), ai_bt::sisters::elder()].map(Arc::new);
        let scene = Sisters::start(scenario, seed);
        let minds = (0..scene.characters()).map(|who| Mind::shared(trees[scene.role(who)].clone()));
        Self { minds: minds.collect(), scene, puppet: None }
    }

    fn in_rooms(cast: &str) -> Self {
        let source = Source::new("test.toml", &format!("map = '''\n{ROOMS}\n'''\n{cast}"));
        Self::new(&Scenario::parse(&source).unwrap_or_else(|problem| panic!("{problem}")), 0)
    }

    fn world(&self) -> &World {
        self.scene.world()
    }

    fn her(&self, who: usize) -> &Character {
        &self.world().characters()[who]
    }

    fn tick(&mut self) {
        for (mut actor, mind) in self.scene.world_mut().actors().zip(&mut self.minds) {
            match self.puppet {
                Some((who, command)) if who == actor.character().id().index() => {
                    actor.command(command)
                }
                _ => _ = mind.tick(&mut actor, TICK),
            }
        }
        self.scene.act();
    }

    /// Plays on until `who` has spent a tick on `activity`.
    #[track_caller]
    fn until(&mut self, who: usize, activity: Activity) {
        let reached = (0..1_000).any(|_| {
            self.tick();
            self.her(who).activity() == activity
        });
        assert!(reached, "{who} never came to {activity:?}");
    }

    /// The next `count` things that `who` does, with the ticks of each.
    fn spells(&mut self, who: usize, count: usize) -> Vec<(Activity, u32)> {
        let mut spells: Vec<(Activity, u32)> = Vec::new();
        for _ in 0..2_000 {
            self.tick();
            let (activity, enough) = (self.her(who).activity(), spells.len() == count);
            match spells.last_mut() {
                Some((last, ticks)) if *last == activity => *ticks += 1,
                _ if enough => break,
                _ => spells.push((activity, 1)),
            }
        }
        spells
    }

    fn story(&mut self, who: usize, count: usize) -> Vec<Activity> {
        self.spells(who, count).into_iter().map(|(activity, _)| activity).collect()
    }
}
