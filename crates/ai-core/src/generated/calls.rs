//! How the code of a brain that stands alone calls its agent.

use core::mem::ManuallyDrop;

use crate::{Agent, Status, data::Context, engine};

/// The node of a call that a chart's transition makes.
pub const NO_NODE: usize = usize::MAX;

#[inline(always)]
fn with_context<T>(node: usize, call: impl FnOnce(&mut Context<'_>) -> T) -> T {
    // With nothing to drop if the agent panics, an unused context costs nothing.
    let mut context = ManuallyDrop::new(Context::new([node; 2], None));
    let result = call(&mut context);
    drop(ManuallyDrop::into_inner(context));
    result
}

/// Whether `condition` holds.
#[inline(always)]
pub fn check<G: Agent>(agent: &G, node: usize, condition: &G::Condition) -> bool {
    with_context(node, |context| agent.check_with(condition, context))
}

/// As [`engine::run_action`].
#[inline(always)]
pub fn run<G: Agent>(
    agent: &mut G,
    (node, action): (usize, &G::Action),
    clock: (&mut [u32], usize),
    left: &mut u64,
) -> Status {
    engine::run_clocked(clock, left, |turn| {
        with_context(node, |context| agent.run_with(action, turn, context))
    })
}

/// As [`engine::halt_action`].
#[inline(always)]
pub fn halt<G: Agent>(
    agent: &mut G,
    (node, action): (usize, &G::Action),
    (words, at): (&mut [u32], usize),
) {
    if engine::stop_clock(words, at) {
        with_context(node, |context| agent.halt_with(action, context));
    }
}

/// Does an instant action.
#[inline(always)]
pub fn perform<G: Agent>(agent: &mut G, node: usize, action: &G::Action) {
    with_context(node, |context| agent.perform_with(action, context));
}

/// The value of a guard, which is `None` if one of its expressions cannot be worked out.
#[inline(always)]
pub fn attempt(guard: impl FnOnce() -> Option<bool>) -> Option<bool> {
    guard()
}
