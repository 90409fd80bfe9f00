//! Proving that two brains decide alike.
//!
//! Two brains are *equal* when no script at one tick length makes them differ, in any tick, in the
//! actions that they start and resume, in order, or in those that they halt. A script says, tick by
//! tick, which conditions hold and which actions finish.
//!
//! [`Verifier`] runs both real engines from every pair of run states that they can reach together,
//! breadth first, and branches only on what a tick reads. The model assumes that:
//!
//! - a condition or an action has one value for a whole tick, and any value in the next;
//! - an action that finishes takes no time, and how long one has run makes no difference;
//! - any event that either brain listens for, except `done.state.*`, can be sent between
//!   ticks, and carries nothing;
//! - no other event is sent. A chart polls its guards after every event, even one that it ignores,
//!   so such an event can move it where a tree stands still. One that is posted does not.
//!
//! A brain's own variables and its inner brains are part of its state. Random and utility choices are
//! refused by name, and so are variables that the game or a port uses, and payloads that are read.

mod oracle;
mod search;
mod verdict;

use core::{fmt::Debug, time::Duration};
use std::{collections::BTreeSet, format, string::String, vec::Vec};

use search::Search;
pub use verdict::{Call, Difference, Step, Uncovered, Verdict};

use crate::{
    AnyBrain,
    engine::{Engine, Explore, Nest},
};

/// A brain that a proof can explore: a `Tree`, a `Chart` or an `AnyBrain`. No other type can be one.
pub trait Provable: Explore {}

impl<B: Explore> Provable for B {}

/// Whether two brains are equal, with the default [`Verifier`].
pub fn verify<C, A>(
    left: &impl Provable<Condition = C, Action = A>,
    right: &impl Provable<Condition = C, Action = A>,
) -> Result<Verdict<C, A>, Uncovered>
where
    C: Clone + Debug,
    A: Clone + Debug,
{
    Verifier::new().verify(left, right)
}

/// The settings of a proof.
#[derive(Clone, Debug)]
#[must_use]
pub struct Verifier {
    dt: Duration,
    most_states: usize,
    events: bool,
    effects: bool,
}

impl Default for Verifier {
    fn default() -> Self {
        Self {
            dt: Duration::from_millis(100),
            most_states: 1_000_000,
            events: true,
            effects: false,
        }
    }
}

impl Verifier {
    /// The default settings.
    pub fn new() -> Self {
        Self::default()
    }

    /// Sets the tick length, 100 ms by default. A proof says nothing about timers at any other.
    pub fn tick_length(self, dt: Duration) -> Self {
        Self { dt, ..self }
    }

    /// Gives up past this many pairs of states, 1,000,000 by default. It also gives up past 16
    /// steps, 400 calls of conditions and actions, or 192 bytes of run state, for each pair allowed.
    pub fn most_states(self, most_states: usize) -> Self {
        Self { most_states, ..self }
    }

    /// Assumes that no event comes from outside.
    pub fn without_events(self) -> Self {
        Self { events: false, ..self }
    }

    /// Also compares entry, exit, transition and clean-up actions, in order with the others. A chart
    /// then always starts within its first step.
    pub fn with_effects(self) -> Self {
        Self { effects: true, ..self }
    }

    /// Whether `left` and `right` are equal. Either can be a tree or a chart.
    pub fn verify<C, A>(
        &self,
        left: &impl Provable<Condition = C, Action = A>,
        right: &impl Provable<Condition = C, Action = A>,
    ) -> Result<Verdict<C, A>, Uncovered>
    where
        C: Clone + Debug,
        A: Clone + Debug,
    {
        let mut search = self.begin(left, right)?;
        loop {
            if let Some(verdict) = search.advance([left.parts(), right.parts()]) {
                return Ok(verdict);
            }
        }
    }

    /// The same proof, to be done a little at a time, as between the frames of a window.
    pub fn in_steps<C, A>(&self, brains: [AnyBrain<C, A>; 2]) -> Result<Proof<C, A>, Uncovered>
    where
        C: Clone + Debug,
        A: Clone + Debug,
    {
        Ok(Proof { search: self.begin(&brains[0], &brains[1])?, brains })
    }

    fn begin<C: Clone + Debug, A: Clone + Debug>(
        &self,
        left: &impl Provable<Condition = C, Action = A>,
        right: &impl Provable<Condition = C, Action = A>,
    ) -> Result<Search<C, A>, Uncovered> {
        let brains = [left.parts(), right.parts()];
        for ((brain, _), is_left) in brains.iter().zip([true, false]) {
            let uncovered = self.uncovered(*brain, None);
            uncovered.map_or(Ok(()), |node| Err(Uncovered { is_left, node }))?;
        }
        let inputs = self.inputs(brains.map(|(brain, _)| brain.all_events()).concat());
        Ok(Search::new(self.clone(), inputs, brains, [left.spawn(), right.spawn()]))
    }

    /// What can happen next: a tick, or one event of each kind that the charts can tell apart.
    fn inputs(&self, names: Vec<String>) -> Vec<Option<String>> {
        let is_own = |name: &String| name.split('.').take(2).eq(["done", "state"]);
        let mut events: BTreeSet<_> =
            names.into_iter().filter(|name| self.events && !is_own(name)).collect();
        if events.remove("*") {
            let mut unheard_of = String::from("other");
            while events.contains(&unheard_of) {
                unheard_of.push('_');
            }
            events.insert(unheard_of);
        }
        [None].into_iter().chain(events.into_iter().map(Some)).collect()
    }

    /// What a proof cannot cover in `brain`, which may be in a `nest`, in words.
    fn uncovered(&self, brain: &dyn Engine, nest: Option<&Nest>) -> Option<String> {
        let outside = brain.layout().variables.as_deref().and_then(|variables| {
            // The brain round it says what a variable that they share can be.
            let shared = nest.iter().flat_map(|own| &own.shared).filter(|own| !own.is_port);
            let shared: Vec<_> = shared.map(|own| own.inner).collect();
            let mut own =
                variables.slots.iter().enumerate().filter(|(slot, _)| !shared.contains(slot));
            let open =
                own.find(|(_, own)| (own.is_open && !own.is_read_only) || own.game.is_some());
            let open = open.map(|(_, own)| own.name.as_str()).or_else(|| variables.games_value());
            let payload = variables.payload_read().filter(|_| self.events);
            (open.map(|name| format!("the variable `{name}`, which the game or a port uses")))
                .or(payload.map(|name| format!("an expression that reads a payload in `{name}`")))
                .or(variables.random.map(|_| "`Math.random`".into()))
        });
        let inner =
            || brain.layout().nests.iter().find_map(|own| self.uncovered(own.engine()?, Some(own)));
        brain.uncovered().or(outside).or_else(inner)
    }
}

/// A proof that is [under way](Verifier::in_steps).
pub struct Proof<C, A> {
    brains: [AnyBrain<C, A>; 2],
    search: Search<C, A>,
}

impl<C: Clone + Debug, A: Clone + Debug> Proof<C, A> {
    /// Tries one tick or one event on both brains. Call it until it gives the verdict, and then no more.
    pub fn advance(&mut self) -> Option<Verdict<C, A>> {
        self.search.advance(self.brains.each_ref().map(Explore::parts))
    }
}

impl<C, A> Debug for Proof<C, A> {
    fn fmt(&self, out: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        out.debug_struct("Proof").finish_non_exhaustive()
    }
}
