//! A character as a brain or a player drives her.

use ai_core::{Agent, Status, Turn};

use crate::{Character, Direction, Fact, Map, Rules, Scenario, Skill, food::Pantry, skills};

/// What a character can be told to do in one tick, by a skill or by a player's key.
///
/// Her body obeys the first command of a tick. One that cannot be carried out does nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Command {
    /// Stand still.
    Wait,
    /// Turn on the spot.
    Face(Direction),
    /// Begin a step, once the last one is done.
    Walk(Direction),
    /// The same, faster. An elder who runs is chasing the one she saw eating.
    Run(Direction),
    /// Eat for one tick, first picking up the food next to her if her hand is empty.
    Bite,
    /// Catch the one she saw eating, who must be next to her, or go on scolding her.
    Scold,
    /// Let the one she saw eating get away.
    GiveUp,
    /// Say that she is hungry, unless she just has. This leaves her body free.
    Complain,
}

/// The part of the world that all characters read, and none changes, while they think.
#[derive(Clone, Debug)]
pub(crate) struct Stage {
    pub scenario: Scenario,
    pub rules: Rules,
    pub pantry: Pantry,
    pub tick: u64,
}

impl Stage {
    pub fn map(&self) -> &Map {
        self.scenario.map()
    }
}

/// One character in her world: the [`Agent`] that brains drive.
///
/// She changes nothing but herself, so actors can think in any order, or on several threads.
/// A command lasts one tick, which leaves a halt nothing to undo.
#[derive(Debug)]
pub struct Actor<'a> {
    pub(crate) stage: &'a Stage,
    pub(crate) me: &'a mut Character,
}

impl Actor<'_> {
    /// Who she is.
    pub fn character(&self) -> &Character {
        self.me
    }

    /// Gives her a command for this tick.
    pub fn command(&mut self, command: Command) {
        match command {
            Command::Complain => self.me.orders.complain = true,
            _ => _ = self.me.orders.body.get_or_insert(command),
        }
    }
}

impl Agent for Actor<'_> {
    type Condition = Fact;
    type Action = Skill;

    #[inline]
    fn check(&self, fact: &Fact) -> bool {
        self.me.holds(*fact)
    }

    fn run(&mut self, skill: &Skill, turn: &mut Turn) -> Status {
        skills::run(*skill, self.stage, self.me, turn)
    }
}
