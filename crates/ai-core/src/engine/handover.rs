//! The rules of a handover that both engines share.

use alloc::{string::String, vec::Vec};
use core::time::Duration;

use super::{Clock, Layout};
use crate::{Agent, Handover, Phase, Place, RunState, state::Format};

/// What a handover holds besides its places.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Luggage<A> {
    /// What the old brain would perform if it were halted, in order.
    pub clean_ups: Vec<A>,
    /// A chart's waiting events, each with the nanoseconds until it is due.
    pub events: Vec<(String, u64)>,
    /// A tree's random stream.
    pub random: Option<u64>,
}

/// The luggage of `handover`.
pub fn luggage<A>(handover: &Handover<A>) -> &Luggage<A> {
    &handover.luggage
}

/// A handover of `places`. A brain with the same definition takes `exact` instead.
pub fn handover<A>(places: Vec<Place<A>>, luggage: Luggage<A>, exact: RunState) -> Handover<A> {
    Handover { format: Format, places, luggage, exact }
}

/// One place of a handover. `depth` above zero makes it suspended.
pub fn place<A>(
    action: Option<A>,
    label: &str,
    nth: usize,
    depth: usize,
    clock: Clock,
) -> Place<A> {
    let phase = match (depth, clock.is_running()) {
        (1.., _) => Phase::Suspended,
        (0, true) => Phase::Running,
        (0, false) => Phase::Due,
    };
    let age = Duration::from_nanos(clock.age());
    Place { action, label: label.into(), nth, phase, depth, age }
}

/// Which of `candidates` (part, label) with an equal action `place` means.
pub fn best_match<'a, A>(
    place: &Place<A>,
    candidates: impl Iterator<Item = (usize, &'a str)> + Clone,
) -> Option<usize> {
    let mut named = candidates.clone().filter(|(_, l)| !l.is_empty() && *l == place.label);
    let only_named = named.next().filter(|_| named.next().is_none());
    let found = only_named.or_else(|| candidates.clone().nth(place.nth));
    found.or_else(|| candidates.clone().next()).map(|(part, _)| part)
}

/// The rule of [`Brain::take_over`](crate::Brain::take_over), given an engine's `fresh` state and
/// its way to `seat` the places in that, which says whether all the actions fitted.
pub fn take_over<G: Agent>(
    (layout, fresh): (&Layout, RunState),
    handover: &Handover<G::Action>,
    agent: &mut G,
    seat: impl FnOnce(&mut [u32]) -> bool,
) -> RunState {
    if layout.read(&handover.exact).is_ok() {
        return handover.exact.clone();
    }
    let mut state = fresh.clone();
    if seat(state.words_mut()) && state != fresh {
        return state;
    }
    let running = handover.places.iter().filter(|place| place.phase == Phase::Running);
    running.filter_map(|place| place.action.as_ref()).for_each(|action| agent.halt(action));
    handover.luggage.clean_ups.iter().for_each(|action| agent.perform(action));
    fresh
}
