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
mod verdict;

use core::{fmt::Debug, time::Duration};
use std::{
    collections::{BTreeSet, HashSet},
    format,
    string::String,
    vec::Vec,
};

use oracle::Oracle;
pub use verdict::{Call, Difference, Step, Uncovered, Verdict};

use crate::{
    RunState,
    data::Value,
    engine::{Engine, Explore, Leaves, Message, Nest, nanos},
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

/// Steps tried for each state allowed, since a single state can have more inputs than can be tried.
const STEPS_PER_STATE: usize = 16;
/// Conditions read and actions run for each state allowed, since a single step can be long.
const CALLS_PER_STATE: usize = 400;
/// Bytes of run state kept for each state allowed, since a single one can be large.
const BYTES_PER_STATE: usize = 192;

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
        let brains = [left.parts(), right.parts()];
        for ((brain, _), is_left) in brains.iter().zip([true, false]) {
            let uncovered = self.uncovered(*brain, None);
            uncovered.map_or(Ok(()), |node| Err(Uncovered { is_left, node }))?;
        }
        let mut search = Search {
            settings: self,
            brains,
            inputs: self.inputs(brains.map(|(brain, _)| brain.all_events()).concat()),
            oracle: Oracle::new(self.effects),
            found: Vec::new(),
            seen: HashSet::new(),
            steps: 0,
            bytes: 0,
        };
        Ok(search.run([left.spawn(), right.spawn()]))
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

fn forget_ages(brain: &dyn Engine, state: &mut RunState) {
    brain.forget_ages(state.words_mut());
    for (nest, inner) in brain.layout().nests.iter().zip(state.inner_mut()) {
        nest.engine().inspect(|own| forget_ages(*own, &mut inner.state));
    }
}

type Pair = [RunState; 2];

const OWN_STATE: &str = "each side's states come from its own brain";

/// A pair of states, and how it was first reached: from which, by which input, with which answers.
struct Found {
    pair: Pair,
    from: Option<(usize, usize, Vec<u8>)>,
}

struct Search<'a, C, A> {
    settings: &'a Verifier,
    brains: [(&'a dyn Engine, &'a Leaves<C, A>); 2],
    inputs: Vec<Option<String>>,
    oracle: Oracle<C, A>,
    found: Vec<Found>,
    seen: HashSet<Pair>,
    steps: usize,
    bytes: usize,
}

impl<C: Clone + Debug, A: Clone + Debug> Search<'_, C, A> {
    fn run(&mut self, unstarted: Pair) -> Verdict<C, A> {
        // A script starts a chart with no condition holding. A game may leave that to the first tick.
        let mut started = unstarted.clone();
        for ((brain, leaves), state) in self.brains.iter().zip(&mut started) {
            let (words, store) = brain.layout().open(state).expect(OWN_STATE);
            brain.start(words, &mut leaves.host(&mut self.oracle.silent(), &mut (), store));
        }
        let has_start = started != unstarted;
        // A start of its own has entry actions that belong to no tick, and so to nothing in a tree.
        let starts = [(started, false), (unstarted, has_start)]
            .into_iter()
            .skip(self.settings.effects.into());
        let mut next = 0;
        for (pair, is_unstarted) in starts {
            self.add(pair, None);
            while next < self.found.len() {
                if let Some(verdict) = self.explore(next, is_unstarted) {
                    return verdict;
                }
                next += 1;
            }
        }
        Verdict::Equal { states: self.found.len() }
    }

    /// Tries every input on one pair of states, with every answer to what it reads.
    fn explore(&mut self, from: usize, is_unstarted: bool) -> Option<Verdict<C, A>> {
        for input in 0..self.inputs.len() {
            self.oracle.replay(&[]);
            loop {
                let pair = self.step(from, input);
                if !self.oracle.agree() {
                    return Some(Verdict::Different(self.difference(from, input, is_unstarted)));
                }
                self.add(pair, Some((from, input)));
                let most = self.settings.most_states;
                if self.found.len() > most
                    || self.steps > most.saturating_mul(STEPS_PER_STATE)
                    || self.oracle.questions_asked() > most.saturating_mul(CALLS_PER_STATE)
                    || self.bytes > most.saturating_mul(BYTES_PER_STATE)
                {
                    return Some(Verdict::Undecided { states: self.found.len() });
                }
                if !self.oracle.next_answers() {
                    break;
                }
            }
        }
        None
    }

    fn step(&mut self, from: usize, input: usize) -> Pair {
        let (mut pair, event, dt) =
            (self.found[from].pair.clone(), self.inputs[input].as_deref(), self.settings.dt);
        self.steps += 1;
        for (side, ((brain, leaves), state)) in self.brains.iter().zip(&mut pair).enumerate() {
            let (mut agent, mut unseen) = (self.oracle.side(side), ());
            let (words, store) = brain.layout().open(state).expect(OWN_STATE);
            let mut host = leaves.host(&mut agent, &mut unseen, store);
            match event {
                Some(name) => {
                    _ = brain.send(words, &mut host, Message::new(Value::text(name), Value::Unset))
                }
                None => _ = brain.tick(words, &mut host, nanos(dt)),
            }
            drop(host);
            forget_ages(*brain, state);
        }
        pair
    }

    fn add(&mut self, pair: Pair, from: Option<(usize, usize)>) {
        if !self.seen.contains(&pair) {
            self.bytes += pair[0].bytes() + pair[1].bytes();
            self.seen.insert(pair.clone());
            self.found.push(Found {
                pair,
                from: from.map(|(from, input)| (from, input, self.oracle.answers())),
            });
        }
    }

    /// The script that leads to the step just taken.
    fn difference(
        &mut self,
        mut from: usize,
        input: usize,
        is_unstarted: bool,
    ) -> Difference<C, A> {
        let (left, right) = (self.oracle.calls(0), self.oracle.calls(1));
        let mut steps = std::vec![self.oracle.step(self.inputs[input].clone())];
        while let Some((earlier, input, answers)) = self.found[from].from.clone() {
            self.oracle.replay(&answers);
            self.step(earlier, input);
            steps.push(self.oracle.step(self.inputs[input].clone()));
            from = earlier;
        }
        steps.reverse();
        steps[0].starts = is_unstarted;
        Difference { steps, left, right }
    }
}
