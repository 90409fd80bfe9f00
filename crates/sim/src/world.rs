//! The world, and the order of a tick.

use std::{iter, time::Duration};

use crate::{
    Actor, Cell, Character, CharacterId, Event, Food, FoodId, Map, NoRoom, Rule, Rules, Scenario,
    Tally, act,
    actor::Stage,
    digest::{Digest, Digested},
    event::Queue,
    food::Pantry,
    senses::{Presence, Senses},
};

/// The time that one tick stands for.
pub const TICK: Duration = Duration::from_millis(100);

/// A game in progress. A clone shares the scenario and its map.
///
/// Between ticks, every character's facts are ready. To play a tick, let the
/// [actors](Self::actors) think, then [advance](Self::advance).
#[derive(Clone, Debug)]
pub struct World {
    stage: Stage,
    characters: Vec<Character>,
    events: Queue,
    senses: Senses,
    tally: Tally,
    /// The sum of the characters' digests.
    sensed: u64,
}

impl World {
    /// The world before tick 0.
    pub fn new(scenario: &Scenario, seed: u64) -> Self {
        let starts = (0..).zip(scenario.starts());
        let characters = starts
            .flat_map(|start| iter::repeat_n(start, start.1.count as usize))
            .zip(0..)
            .map(|(start, id)| Character::new(CharacterId(id), start, scenario.map(), seed));
        let mut world = Self {
            characters: characters.collect(),
            stage: Stage {
                scenario: scenario.clone(),
                rules: scenario.rules().clone(),
                pantry: Pantry::new(scenario.map(), scenario.foods().to_vec()),
                tick: 0,
            },
            events: Queue::default(),
            senses: Senses::new(scenario.map()),
            tally: Tally::default(),
            sensed: 0,
        };
        for id in 0..scenario.foods().len() as u32 {
            world.events.push(0, Event::FoodAppeared { food: FoodId(id) });
        }
        let Self { stage, characters, events, senses, sensed, .. } = &mut world;
        let presences: Vec<_> = characters.iter().map(Presence::of).collect();
        *sensed = senses.update(stage, characters, iter::once(&presences[..]), events.of_tick(0));
        world
    }

    /// Every character in order, ready to be driven. Each can be sent to another thread.
    pub fn actors(&mut self) -> impl ExactSizeIterator<Item = Actor<'_>> {
        self.characters.iter_mut().map(|me| Actor { stage: &self.stage, me })
    }

    /// The character at this place in [`characters`](Self::characters), ready to be driven.
    pub fn actor(&mut self, index: usize) -> Option<Actor<'_>> {
        Some(Actor { stage: &self.stage, me: self.characters.get_mut(index)? })
    }

    /// Ends the tick: carries out the commands, then lets everyone sense the result. A crowd
    /// does so on rayon's threads, whose number changes nothing but speed.
    pub fn advance(&mut self) {
        let Self { stage, characters, events, senses, tally, sensed } = self;
        let outcomes = act::carry_out(stage, characters, events);
        tally.add(outcomes.iter().map(|outcome| &outcome.tally), events.of_tick(stage.tick));
        let presences = outcomes.iter().map(|outcome| &outcome.presences[..]);
        *sensed = senses.update(stage, characters, presences, events.of_tick(stage.tick));
        stage.tick += 1;
        events.forget_old(stage.tick);
    }

    /// Drops the scenario's snack on the free cell nearest to `at`, or to its usual place, within
    /// two cells. It is noticed at the end of the coming tick.
    pub fn drop_food(&mut self, at: Option<Cell>) -> Result<FoodId, NoRoom> {
        let Stage { scenario, pantry, tick, .. } = &mut self.stage;
        let snack = scenario.dropped_food();
        let food = pantry.drop_near(scenario.map(), snack, at.unwrap_or(snack.at))?;
        self.events.push(*tick, Event::FoodAppeared { food });
        Ok(food)
    }

    /// How many ticks have been played, which is also the number of the coming one.
    pub fn tick(&self) -> u64 {
        self.stage.tick
    }

    /// What the game began from.
    pub fn scenario(&self) -> &Scenario {
        &self.stage.scenario
    }

    /// The scenario's map.
    pub fn map(&self) -> &Map {
        self.stage.map()
    }

    /// The rules in force.
    pub fn rules(&self) -> &Rules {
        &self.stage.rules
    }

    /// The rules, to change them in mid-game.
    pub fn rules_mut(&mut self) -> &mut Rules {
        &mut self.stage.rules
    }

    /// The little sisters and then the elders, each in the scenario's order.
    pub fn characters(&self) -> &[Character] {
        &self.characters
    }

    /// Every place where food lies or lay.
    pub fn foods(&self) -> &[Food] {
        self.stage.pantry.foods()
    }

    /// What happened in the last tick, in order.
    pub fn events(&self) -> impl Iterator<Item = Event> {
        self.tick().checked_sub(1).into_iter().flat_map(|tick| self.events.of_tick(tick))
    }

    /// The events of the last [`RECENT_TICKS`](crate::RECENT_TICKS) with their ticks, oldest first.
    pub fn recent_events(&self) -> impl DoubleEndedIterator<Item = (u64, Event)> {
        self.events.all()
    }

    /// The score.
    pub fn tally(&self) -> &Tally {
        &self.tally
    }

    /// A digest of all that can change, as it stands between ticks: the rules, the food, and each
    /// character with her memory and random stream. It is the same on every platform.
    pub fn digest(&self) -> u64 {
        let mut digest = Digest::default();
        digest.number(self.tick());
        // Saves hold this digest. A rule that is added must stay out of it while at its default.
        Rule::ALL.iter().for_each(|&rule| self.rules()[rule].feed(&mut digest));
        digest.number(self.stage.pantry.digest());
        digest.number(self.sensed);
        digest.finish()
    }
}
