//! Ticking many agents on all cores.

use core::time::Duration;

use rayon::prelude::*;

use crate::{Agent, Brain, WrongState};

/// A tick is a few nanoseconds, so smaller batches cost more to hand out than to do.
const BATCH: usize = 256;

/// Lets `dt` pass for every one of `crowd`, on rayon's threads. `parts` gives one's run state and
/// agent, which may be a reference or a value that borrows the world. Agents change only what is
/// their own, so the result is that of ticking them in turn.
///
/// If some state is another brain's, all the others are still ticked.
pub fn par_tick<'a, B, G, T>(
    brain: &B,
    crowd: &'a mut [T],
    dt: Duration,
    parts: impl Fn(&'a mut T) -> (&'a mut B::State, G) + Sync,
) -> Result<(), WrongState>
where
    B: Brain<State: 'a> + Sync,
    G: Agent<Condition = B::Condition, Action = B::Action>,
    T: Send,
{
    let ticked = crowd.par_chunks_mut(BATCH).map(|batch| tick_batch(brain, batch, dt, &parts));
    ticked.reduce(|| Ok(()), Result::and)
}

/// A function of its own, so that what is the same for every agent is worked out once.
#[inline(never)]
fn tick_batch<'a, B, G, T>(
    brain: &B,
    batch: &'a mut [T],
    dt: Duration,
    parts: &impl Fn(&'a mut T) -> (&'a mut B::State, G),
) -> Result<(), WrongState>
where
    B: Brain<State: 'a>,
    G: Agent<Condition = B::Condition, Action = B::Action>,
{
    let mut result = Ok(());
    for one in batch {
        let (state, mut agent) = parts(one);
        if let Err(wrong) = brain.tick(state, &mut agent, dt) {
            result = Err(wrong);
        }
    }
    result
}
