//! The rules of a handover that both engines share.

use alloc::{string::String, vec::Vec};
use core::time::Duration;

use super::{Clock, Layout, Leaves, Rules};
use crate::{Agent, Handover, Phase, Place, RunState, data, handover::Context};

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

/// For each place of a handover, the part in which it goes on.
pub type Parts = Vec<Option<usize>>;

/// A node or a state that a place may mean.
pub struct Candidate<'a> {
    /// Its number.
    pub part: usize,
    /// Its name, or nothing.
    pub name: &'a str,
    /// The names of its ancestors.
    pub within: Vec<&'a str>,
}

/// The place of `part`, which is one of `equals`. `depth` above zero makes it suspended.
pub fn place<A>(
    action: Option<A>,
    label: &str,
    (part, equals): (usize, &[Candidate<'_>]),
    depth: usize,
    clock: Clock,
) -> Place<A> {
    let phase = match (depth, clock.is_running()) {
        (1.., _) => Phase::Suspended,
        (0, true) => Phase::Running,
        (0, false) => Phase::Due,
    };
    let nth = equals.partition_point(|own| own.part < part);
    let within = equals[nth].within.iter().copied().map(String::from).collect();
    let (age, context) = (
        Duration::from_nanos(clock.age()),
        Context { within, among: equals.len(), part: Some(part) },
    );
    Place { action, label: label.into(), nth, phase, depth, age, context }
}

/// Which of `candidates`, which have an equal action or label, `place` means.
pub fn best_match<A>(
    place: &Place<A>,
    candidates: &[Candidate<'_>],
    rules: Rules,
) -> Option<usize> {
    let only = |fits: &dyn Fn(&Candidate<'_>) -> bool| {
        let mut fitting = candidates.iter().filter(|own| fits(own));
        fitting.next().filter(|_| fitting.next().is_none())
    };
    let by_name = only(&|own| !own.name.is_empty() && own.name == place.label);
    let by_order = candidates.get(place.nth);
    if rules == Rules::First {
        return by_name.or(by_order).or(candidates.first()).map(|own| own.part);
    }
    let Context { within, among, .. } = &place.context;
    let is_known = |name: &&&str| ***name == place.label || within.iter().any(|own| own == *name);
    let shared = |own: &Candidate<'_>| {
        own.within
            .iter()
            .chain([&own.name])
            .filter(|name| !name.is_empty())
            .filter(is_known)
            .count()
    };
    let most = candidates.iter().map(shared).max().filter(|&most| most > 0);
    let by_ancestors = only(&|own| Some(shared(own)) == most);
    // Order says which is meant only among as many as before, and never against the names.
    let by_order =
        by_order.filter(|own| candidates.len() == *among && shared(own) == most.unwrap_or(0));
    let by_action = only(&|_| place.action.is_some());
    by_name.or(by_ancestors).or(by_order).or(by_action).map(|own| own.part)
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
            places: places.iter().map(|place| place.with(place.action.map(action))).collect(),
            carried: Carried { clean_ups, events, random },
            exact: state.clone(),
            lost: Vec::new(),
        }
    }

    /// The rule of [`Brain::take_over`](crate::Brain::take_over), given an engine's `fresh` state
    /// and its way to `put` places into that. `put` compares one of the brain's own actions with the
    /// action of a place. If all the actions fitted, it gives the part that each place now has,
    /// and the actions that it will perform itself.
    pub fn take_over(
        &self,
        (layout, rules, fresh): (&Layout, Rules, RunState),
        handover: &Handover<A>,
        agent: &mut impl Agent<Action = A>,
        put: impl FnOnce(&mut [u32], &[Place<usize>], SameAction<'_>) -> Option<(Parts, Vec<usize>)>,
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
        let is_running = |own: &&Place<A>| own.phase == Phase::Running && own.action.is_some();
        let pending = put(state.words_mut(), &places, &same);
        let mut pending = match pending.filter(|_| state != fresh && handover.lost.is_empty()) {
            Some(_) if rules == Rules::First => return state,
            Some((parts, pending)) => {
                let running = theirs.iter().zip(parts).filter(|own| is_running(&own.0));
                let moves = running.filter_map(|(place, part)| place.context.part.zip(part));
                agent.renumber(&moves.collect::<Vec<_>>());
                pending
            }
            None => {
                for Place { action, context, .. } in theirs.iter().filter(is_running) {
                    let context = &mut data::Context::new(context.part.unwrap_or(usize::MAX), None);
                    action.iter().for_each(|own| agent.halt_with(own, context));
                }
                state = fresh;
                Vec::new()
            }
        };
        for clean_up in &handover.carried.clean_ups {
            match pending.iter().position(|&own| self.actions[own] == *clean_up) {
                Some(index) => _ = pending.swap_remove(index),
                None => agent.perform(clean_up),
            }
        }
        state
    }
}
