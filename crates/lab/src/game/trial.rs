//! Comparing the backends on one seed, with seeded inputs and swaps.

use std::num::NonZeroU64;

use rand_core::RngCore;
use rand_pcg::Pcg32;

use crate::{AnySetup, Backend, Error, Lockstep, Who};

/// A way to play all backends in lockstep. Everything random in it follows from the seed.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Trial {
    /// How many ticks to play.
    pub ticks: u64,
    /// Gives the scene a [random input](crate::Scene::random_input) once in about this many ticks.
    pub inputs_every: Option<NonZeroU64>,
    /// Adds a fourth side, on which everyone or one character changes backend once in about this
    /// many ticks.
    pub swaps_every: Option<NonZeroU64>,
}

/// How a [`Trial`] ended.
#[non_exhaustive]
pub struct Outcome {
    /// The sides after the last tick, or after the first in which they differed: one for each of
    /// [`Backend::ALL`], then the one that swaps.
    pub lockstep: Lockstep,
    /// How many inputs each side got.
    pub inputs: u64,
    /// How many swaps were made.
    pub swaps: u64,
}

impl Trial {
    /// The place of the side that swaps.
    pub const SWAPPING_SIDE: usize = Backend::ALL.len();

    /// A trial with no inputs or swaps.
    pub const fn new(ticks: u64) -> Self {
        Self { ticks, inputs_every: None, swaps_every: None }
    }

    /// Plays one seed, and calls `on_tick` after each tick.
    pub fn play(
        &self,
        setup: &dyn AnySetup,
        seed: u64,
        mut on_tick: impl FnMut(&Lockstep),
    ) -> Result<Outcome, Error> {
        let mut backends = Backend::ALL.to_vec();
        backends.extend(self.swaps_every.map(|_| Backend::Fsm));
        let mut lockstep = Lockstep::new(setup, seed, &backends)?;
        // Two streams, so that asking for swaps does not change the inputs.
        let (mut player, mut swapper) = (Pcg32::new(seed, 1), Pcg32::new(seed, 2));
        let (mut inputs, mut swaps) = (0, 0);
        while lockstep.ticks() < self.ticks && lockstep.difference().is_none() {
            if is_due(self.inputs_every, &mut player) {
                lockstep.input(lockstep.sides()[0].random_input(player.next_u64()));
                inputs += 1;
            }
            if is_due(self.swaps_every, &mut swapper) {
                swaps += u64::from(swap_at_random(&mut lockstep, &mut swapper)?);
            }
            lockstep.step();
            on_tick(&lockstep);
        }
        Ok(Outcome { lockstep, inputs, swaps })
    }
}

fn is_due(every: Option<NonZeroU64>, dice: &mut Pcg32) -> bool {
    every.is_some_and(|every| dice.next_u64() % every == 0)
}

/// Moves at least one character to another backend, if there is any character.
fn swap_at_random(lockstep: &mut Lockstep, dice: &mut Pcg32) -> Result<bool, Error> {
    let side = &lockstep.sides()[Trial::SWAPPING_SIDE];
    let Some(one) = (dice.next_u32() as usize).checked_rem(side.characters()) else {
        return Ok(false);
    };
    let mut heads = || dice.next_u32().is_multiple_of(2);
    let next = side.backend(one).next();
    let backend = if heads() { next } else { next.next() };
    let who = if heads() { Who::Everyone } else { Who::One(one) };
    lockstep.swap(Trial::SWAPPING_SIDE, who, backend).map(|()| true)
}
