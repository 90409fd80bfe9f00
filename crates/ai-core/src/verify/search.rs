//! The breadth-first search over pairs of run states.

use core::fmt::Debug;
use std::{collections::HashSet, string::String, vec::Vec};

use super::{Difference, Verdict, Verifier, oracle::Oracle};
use crate::{
    RunState,
    data::Value,
    engine::{Engine, Leaves, Message, nanos},
};

/// Steps tried for each state allowed, since a single state can have more inputs than can be tried.
const STEPS_PER_STATE: usize = 16;
/// Conditions read and actions run for each state allowed, since a single step can be long.
const CALLS_PER_STATE: usize = 400;
/// Bytes of run state kept for each state allowed, since a single one can be large.
const BYTES_PER_STATE: usize = 192;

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

type Brains<'a, C, A> = [(&'a dyn Engine, &'a Leaves<C, A>); 2];

pub(super) struct Search<C, A> {
    settings: Verifier,
    inputs: Vec<Option<String>>,
    oracle: Oracle<C, A>,
    found: Vec<Found>,
    seen: HashSet<Pair>,
    /// The pairs still to search from, last first, each with whether a chart has yet to start in it.
    starts: Vec<(Pair, bool)>,
    is_unstarted: bool,
    /// The pair and the input to try next. The oracle knows with which answers.
    next: (usize, usize),
    steps: usize,
    bytes: usize,
}

impl<C: Clone + Debug, A: Clone + Debug> Search<C, A> {
    pub fn new(
        settings: Verifier,
        inputs: Vec<Option<String>>,
        brains: Brains<'_, C, A>,
        unstarted: Pair,
    ) -> Self {
        // A script starts a chart with no condition holding. A game may leave that to the first tick.
        let (mut started, mut oracle) = (unstarted.clone(), Oracle::new(settings.effects));
        for ((brain, leaves), state) in brains.iter().zip(&mut started) {
            let (words, store) = brain.layout().open(state).expect(OWN_STATE);
            brain.start(words, &mut leaves.host(&mut oracle.silent(), &mut (), store));
        }
        oracle.replay(&[]);
        let has_start = started != unstarted;
        let mut starts = std::vec![(unstarted, has_start)];
        // A start of its own has entry actions that belong to no tick, and so to nothing in a tree.
        starts.extend((!settings.effects).then_some((started, false)));
        let (found, seen, is_unstarted, next, steps, bytes) = Default::default();
        Self { settings, inputs, oracle, found, seen, starts, is_unstarted, next, steps, bytes }
    }

    /// Tries one input on one pair of states, with one set of answers to what it reads.
    pub fn advance(&mut self, brains: Brains<'_, C, A>) -> Option<Verdict<C, A>> {
        let (from, input) = self.next;
        if from == self.found.len() {
            let Some((pair, is_unstarted)) = self.starts.pop() else {
                return Some(Verdict::Equal { states: from });
            };
            self.is_unstarted = is_unstarted;
            self.add(pair, None);
            return None;
        }
        let pair = self.step(brains, from, input);
        if !self.oracle.agree() {
            return Some(Verdict::Different(self.difference(brains, from, input)));
        }
        self.add(pair, Some((from, input)));
        if !self.oracle.next_answers() {
            self.oracle.replay(&[]);
            self.next =
                if input + 1 < self.inputs.len() { (from, input + 1) } else { (from + 1, 0) };
        }
        self.is_too_large().then_some(Verdict::Undecided { states: self.found.len() })
    }

    fn is_too_large(&self) -> bool {
        let most = self.settings.most_states;
        self.found.len() > most
            || self.steps > most.saturating_mul(STEPS_PER_STATE)
            || self.oracle.questions_asked() > most.saturating_mul(CALLS_PER_STATE)
            || self.bytes > most.saturating_mul(BYTES_PER_STATE)
    }

    fn step(&mut self, brains: Brains<'_, C, A>, from: usize, input: usize) -> Pair {
        let (mut pair, event, dt) =
            (self.found[from].pair.clone(), self.inputs[input].as_deref(), self.settings.dt);
        self.steps += 1;
        for (side, ((brain, leaves), state)) in brains.iter().zip(&mut pair).enumerate() {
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
        brains: Brains<'_, C, A>,
        mut from: usize,
        input: usize,
    ) -> Difference<C, A> {
        let (left, right) = (self.oracle.calls(0), self.oracle.calls(1));
        let mut steps = std::vec![self.oracle.step(self.inputs[input].clone())];
        while let Some((earlier, input, answers)) = self.found[from].from.clone() {
            self.oracle.replay(&answers);
            self.step(brains, earlier, input);
            steps.push(self.oracle.step(self.inputs[input].clone()));
            from = earlier;
        }
        steps.reverse();
        steps[0].starts = self.is_unstarted;
        Difference { steps, left, right }
    }
}
