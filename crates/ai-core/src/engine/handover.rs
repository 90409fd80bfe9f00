//! The rules of a handover that both engines share.

use alloc::{string::String, vec::Vec};
use core::time::Duration;

use super::{Clock, Layout, Leaves};
use crate::{Agent, Handover, Phase, Place, RunState, state::Format};

/// What a handover holds besides its places.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename = "Luggage"))]
pub struct Carried<A> {
    /// What the old brain would perform if it were halted, in order.
    pub clean_ups: Vec<A>,
    /// A chart's waiting events, each with the nanoseconds until it is due.
    pub events: Vec<(String, u64)>,
    /// A tree's random stream.
    pub random: Option<u64>,
}

/// What `handover` holds besides its places.
pub fn carried<A>(handover: &Handover<A>) -> &Carried<A> {
    &handover.carried
}

/// Says whether the actions at two indices are equal.
pub type SameAction<'a> = &'a dyn Fn(usize, usize) -> bool;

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

impl<A> Place<A> {
    fn with<B>(&self, action: Option<B>) -> Place<B> {
        let Self { nth, phase, depth, age, .. } = *self;
        Place { action, label: self.label.clone(), nth, phase, depth, age }
    }
}

impl<C, A: PartialEq> Leaves<C, A> {
    /// The handover of `state`, given an engine's way to `list` what is in it.
    pub fn hand_over(
        &self,
        state: &RunState,
        list: impl FnOnce(SameAction<'_>) -> (Vec<Place<usize>>, Carried<usize>),
    ) -> Handover<A>
    where
        A: Clone,
    {
        let action = |index: usize| self.actions[index].clone();
        let (places, Carried { clean_ups, events, random }) =
            list(&|one, other| self.actions[one] == self.actions[other]);
        let clean_ups = clean_ups.into_iter().map(action).collect();
        Handover {
            format: Format,
            places: places.iter().map(|place| place.with(place.action.map(action))).collect(),
            carried: Carried { clean_ups, events, random },
            exact: state.clone(),
        }
    }

    /// The rule of [`Brain::take_over`](crate::Brain::take_over), given an engine's `fresh` state
    /// and its way to `put` places into that, which says whether all the actions fitted. `put`
    /// compares one of the brain's own actions with the action of a place.
    pub fn take_over(
        &self,
        (layout, fresh): (&Layout, RunState),
        handover: &Handover<A>,
        agent: &mut impl Agent<Action = A>,
        put: impl FnOnce(&mut [u32], &[Place<usize>], SameAction<'_>) -> bool,
    ) -> RunState {
        if layout.read(&handover.exact).is_ok() {
            return handover.exact.clone();
        }
        let (mut state, theirs) = (fresh.clone(), &handover.places);
        let indexed =
            |(index, place): (_, &Place<A>)| place.with(place.action.as_ref().and(Some(index)));
        let places: Vec<_> = theirs.iter().enumerate().map(indexed).collect();
        let same =
            |own: usize, place: usize| Some(&self.actions[own]) == theirs[place].action.as_ref();
        if put(state.words_mut(), &places, &same) && state != fresh {
            return state;
        }
        let running = theirs.iter().filter(|place| place.phase == Phase::Running);
        running.filter_map(|place| place.action.as_ref()).for_each(|action| agent.halt(action));
        handover.carried.clean_ups.iter().for_each(|action| agent.perform(action));
        fresh
    }
}
