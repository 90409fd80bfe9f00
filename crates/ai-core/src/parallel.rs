//! Ticking many agents on all cores.

use core::time::Duration;

use rayon::prelude::*;

use crate::{Agent, Brain, WrongState};

/// A tick is a few nanoseconds, so smaller batches cost more to hand out than to do.
const BATCH: usize = 256;

/// Lets `dt` pass for every one of `crowd`, on rayon's threads. `parts` gives one's run state and
/// agent. Agents share nothing but the brain, so the result is that of ticking them in turn.
///
/// If some state is another brain's, all the others are still ticked.
pub fn par_tick<B, G, T>(
    brain: &B,
    crowd: &mut [T],
    dt: Duration,
    parts: impl Fn(&mut T) -> (&mut B::State, &mut G) + Sync,
) -> Result<(), WrongState>
where
    B: Brain + Sync,
    G: Agent<Condition = B::Condition, Action = B::Action>,
    T: Send,
{
    let ticked = crowd.par_chunks_mut(BATCH).map(|batch| tick_batch(brain, batch, dt, &parts));
    ticked.reduce(|| Ok(()), Result::and)
}

/// A function of its own, so that what is the same for every agent is worked out once.
#[inline(never)]
fn tick_batch<B, G, T>(
    brain: &B,
    batch: &mut [T],
    dt: Duration,
    parts: &impl Fn(&mut T) -> (&mut B::State, &mut G),
) -> Result<(), WrongState>
where
    B: Brain,
    G: Agent<Condition = B::Condition, Action = B::Action>,
{
    let mut result = Ok(());
    for one in batch {
        let (state, agent) = parts(one);
        if let Err(wrong) = brain.tick(state, agent, dt) {
            result = Err(wrong);
        }
    }
    result
}
