//! Keeping what one agent's brain has lately done.

use std::{collections::VecDeque, fmt::Debug, iter, mem};

use ai_core::{Note, Observer, engine::name_of};

use super::{Step, Thought};

/// An observer that keeps one agent's last tick, and its last few decisions: the ticks in which
/// something began or ended. It keeps conditions and actions as they are and reuses its lists, so
/// that watching a brain without variables costs no allocation and no formatting, but for the name
/// of an event that is heard or deferred.
#[derive(Clone)]
pub struct Diary<F, K> {
    latest: Page<F, K>,
    /// Those before the latest tick, newest first.
    decisions: VecDeque<Page<F, K>>,
    /// How many decisions are kept.
    pub depth: usize,
}

#[derive(Clone)]
struct Page<F, K> {
    tick: u64,
    steps: Vec<Step<F, K>>,
}

impl<F: Debug, K: Debug> Diary<F, K> {
    /// A diary that keeps `depth` decisions.
    pub fn new(depth: usize) -> Self {
        Self { latest: Page { tick: 0, steps: Vec::new() }, decisions: VecDeque::new(), depth }
    }

    /// Forgets everything, as is needed when the agent gets another brain.
    pub fn clear(&mut self) {
        *self = Self::new(self.depth);
    }

    /// Call this before each tick, with the number of that tick.
    pub fn begin(&mut self, tick: u64) {
        if self.latest.is_decision() {
            let oldest = (self.decisions.len() >= self.depth).then(|| self.drop_a_page());
            let spare = oldest.flatten().unwrap_or(Page { tick, steps: Vec::new() });
            self.decisions.push_front(mem::replace(&mut self.latest, spare));
        }
        self.latest.tick = tick;
        self.latest.steps.clear();
    }

    /// The oldest, but not one in which a skill started that is still running, if that can be helped.
    fn drop_a_page(&mut self) -> Option<Page<F, K>> {
        let start = |step: &Step<F, K>| match *step {
            Step::Ran { part, first: false, .. } => {
                self.decisions.iter().position(|page| page.starts(part))
            }
            _ => None,
        };
        let is_needed = |index| self.latest.steps.iter().any(|step| start(step) == Some(index));
        let spare = (1..self.decisions.len()).rfind(|&index| !is_needed(index));
        self.decisions.remove(spare.unwrap_or(0))
    }

    /// The last tick.
    pub fn latest(&self) -> Thought {
        self.latest.in_words()
    }

    /// The last decision.
    pub fn decision(&self) -> Thought {
        self.pages().find(|page| page.is_decision()).map(Page::in_words).unwrap_or_default()
    }

    /// The last tick, then the earlier decisions, newest first.
    pub fn recall(&self) -> Vec<Thought> {
        self.pages().map(Page::in_words).collect()
    }

    fn pages(&self) -> impl Iterator<Item = &Page<F, K>> {
        iter::once(&self.latest).chain(&self.decisions)
    }
}

impl<F: Debug, K: Debug> Page<F, K> {
    fn starts(&self, wanted: usize) -> bool {
        self.steps
            .iter()
            .any(|step| matches!(*step, Step::Ran { part, first: true, .. } if part == wanted))
    }

    fn is_decision(&self) -> bool {
        self.steps.iter().any(Step::is_change)
    }

    fn in_words(&self) -> Thought {
        let steps = self.steps.iter().map(|step| match *step {
            Step::Checked { site, ref fact, value } => {
                Step::Checked { site, fact: name_of(fact), value }
            }
            Step::Ran { part, ref skill, first, status } => {
                Step::Ran { part, skill: name_of(skill), first, status }
            }
            Step::Halted { part, ref skill } => Step::Halted { part, skill: name_of(skill) },
            Step::Performed { ref skill } => Step::Performed { skill: name_of(skill) },
            Step::Finished { part, status } => Step::Finished { part, status },
            Step::Skipped { part } => Step::Skipped { part },
            Step::Scored { site, score } => Step::Scored { site, score },
            Step::Ring { ref edges } => Step::Ring { edges: edges.clone() },
            Step::Tested { site, ref test, value, ref read } => {
                Step::Tested { site, test: test.clone(), value, read: read.clone() }
            }
            Step::Error { site, ref text } => Step::Error { site, text: text.clone() },
            Step::Took { edge } => Step::Took { edge },
            Step::Heard { part, ref event } => Step::Heard { part, event: event.clone() },
            Step::Deferred { part, ref event } => Step::Deferred { part, event: event.clone() },
            Step::Received { ref event, ref payload } => {
                Step::Received { event: event.clone(), payload: payload.clone() }
            }
            Step::Logged { site, ref text } => Step::Logged { site, text: text.clone() },
        });
        Thought { tick: self.tick, steps: steps.collect() }
    }
}

impl<F: Clone, K: Clone> Observer<F, K> for Diary<F, K> {
    fn note(&mut self, note: Note<'_, F, K>) {
        self.latest.steps.extend(Step::of(&note, F::clone, K::clone));
    }
}
