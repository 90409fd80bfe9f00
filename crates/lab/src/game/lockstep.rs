//! Several games of one seed, tick by tick, watched for the first difference.

use std::time::Duration;

use crate::{AnyGame, AnySetup, Backend, Change, Error, Input, Thought, Who};

/// Games that start alike and get the same inputs. They are in step for as long as their worlds
/// have been equal after every tick. A clone is a snapshot.
#[derive(Clone)]
pub struct Lockstep {
    sides: Vec<Box<dyn AnyGame>>,
    difference: Option<Difference>,
}

/// The first tick after which the worlds were not all equal.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Difference {
    /// The tick, counted from 0.
    pub tick: u64,
    /// The first character for whom the sides chose differently in that tick. `None` if they chose
    /// alike, so that the cause is an earlier choice or the world itself.
    pub who: Option<usize>,
    /// What each side did with her. Empty if there is no such character.
    pub sides: Vec<Choice>,
}

/// What one side had a character do, and on which facts.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Choice {
    /// What ran her.
    pub backend: Backend,
    /// What her brain asked and did.
    pub thought: Thought,
}

impl Lockstep {
    /// One side for each of `backends`, before the first tick. There must be at least one.
    pub fn new(setup: &dyn AnySetup, seed: u64, backends: &[Backend]) -> Result<Self, Error> {
        let mut lockstep = Self::unwatched(setup, seed, backends)?;
        lockstep.sides.iter_mut().for_each(|side| side.watch());
        Ok(lockstep)
    }

    /// The same, but a difference can blame only a character whom its owner has watched.
    pub(crate) fn unwatched(
        setup: &dyn AnySetup,
        seed: u64,
        backends: &[Backend],
    ) -> Result<Self, Error> {
        if backends.is_empty() {
            return Err(Error::NoSides);
        }
        let sides = backends.iter().map(|&backend| setup.start(seed, backend));
        Ok(Self { sides: sides.collect::<Result<_, _>>()?, difference: None })
    }

    /// Plays one tick on every side. They play on after a difference.
    pub fn step(&mut self) {
        self.sides.iter_mut().for_each(|side| side.step());
        self.compare();
    }

    /// The same, and tells how long each side thought.
    pub(crate) fn step_timed(&mut self, now: &dyn Fn() -> Duration) -> Vec<Duration> {
        let thinking = self.sides.iter_mut().map(|side| side.step_timed(now)).collect();
        self.compare();
        thinking
    }

    /// Makes a change on all sides, or on none if one refuses it.
    pub(crate) fn change(&mut self, change: &Change) -> Result<(), Error> {
        if let &Change::Swap { side, who, backend } = change {
            return self.swap(side, who, backend);
        }
        let before = matches!(change, Change::Brains(_)).then(|| self.sides.clone());
        let mut sides = self.sides.iter_mut().enumerate();
        let outcome = sides.try_for_each(|(side, game)| change.apply(&mut **game, side));
        if let (Err(_), Some(before)) = (&outcome, before) {
            self.sides = before;
        }
        outcome
    }

    pub(crate) fn sides_mut(&mut self) -> &mut [Box<dyn AnyGame>] {
        &mut self.sides
    }

    fn compare(&mut self) {
        let tick = self.ticks() - 1;
        if self.difference.is_none() {
            let digest = self.sides[0].digest();
            let other = self.sides.iter().position(|side| side.digest() != digest);
            self.difference = other.map(|other| self.explain(tick, other));
        }
    }

    /// Gives every side a key or a click, ahead of the next tick.
    pub fn input(&mut self, input: Input) {
        self.sides.iter_mut().for_each(|side| side.input(input));
    }

    /// As [`AnyGame::swap`], on the side at the place `side`.
    pub fn swap(&mut self, side: usize, who: Who, backend: Backend) -> Result<(), Error> {
        let sides = self.sides.len();
        self.sides.get_mut(side).ok_or(Error::NoSuchSide { side, sides })?.swap(who, backend)
    }

    /// The games.
    pub fn sides(&self) -> &[Box<dyn AnyGame>] {
        &self.sides
    }

    /// How many ticks have been played.
    pub fn ticks(&self) -> u64 {
        self.sides[0].ticks()
    }

    /// Where the sides first differed, if they have.
    pub fn difference(&self) -> Option<&Difference> {
        self.difference.as_ref()
    }

    fn explain(&self, tick: u64, other: usize) -> Difference {
        let choices = |side: usize, who| self.sides[side].thought(who).choices();
        // Two engines may halt in different orders and mean the same, so order is the last resort.
        let sorted = |side, who| {
            let mut choices = choices(side, who);
            choices.sort();
            choices
        };
        let everyone = || 0..self.sides[0].characters();
        let who = everyone()
            .find(|&who| sorted(0, who) != sorted(other, who))
            .or_else(|| everyone().find(|&who| choices(0, who) != choices(other, who)));
        let sides = self.sides.iter().filter_map(|side| {
            who.map(|who| Choice { backend: side.backend(who), thought: side.thought(who) })
        });
        Difference { tick, who, sides: sides.collect() }
    }
}
