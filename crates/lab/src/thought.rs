//! What went through a character's brain in one tick.

use std::{collections::VecDeque, fmt::Debug, iter, mem};

use ai_core::{Note, Observer, Site, Status, engine::name_of};
use assets::strings;

use crate::Lang;

/// What one brain asked and did in one tick.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Thought {
    /// The tick.
    pub tick: u64,
    /// Its steps, in order.
    pub steps: Vec<Step>,
}

/// One step of a [`Thought`]. Parts and edges are those of the brain's outline.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Step<F = String, K = String> {
    /// A fact was read.
    #[non_exhaustive]
    Checked {
        /// Whose guard asked.
        site: Site,
        /// The fact.
        fact: F,
        /// Whether it held.
        value: bool,
    },
    /// A skill had a turn.
    #[non_exhaustive]
    Ran {
        /// The state or leaf that holds it.
        part: usize,
        /// The skill.
        skill: K,
        /// Whether it started in this turn.
        first: bool,
        /// What came of it.
        status: Status,
    },
    /// A running skill was halted.
    #[non_exhaustive]
    Halted {
        /// The state or leaf that holds it.
        part: usize,
        /// The skill.
        skill: K,
    },
    /// A skill that takes no time was performed on an entry, an exit or a transition.
    #[non_exhaustive]
    Performed {
        /// The skill.
        skill: K,
    },
    /// A node of a tree finished.
    #[non_exhaustive]
    Finished {
        /// The node.
        part: usize,
        /// Success or failure.
        status: Status,
    },
    /// A transition was taken.
    #[non_exhaustive]
    Took {
        /// The transition.
        edge: usize,
    },
}

impl Thought {
    /// What the brain had the character do, in words: `halt Stroll`, `start Eat`, `resume Eat`.
    pub fn choices(&self) -> Vec<String> {
        let words = self.steps.iter().filter_map(|step| match step {
            Step::Ran { skill, first, status, .. } => {
                let verb = if *first { "start" } else { "resume" };
                let end = match status {
                    Status::Running => "",
                    Status::Success => " (success)",
                    Status::Failure => " (failure)",
                };
                Some(format!("{verb} {skill}{end}"))
            }
            Step::Halted { skill, .. } => Some(format!("halt {skill}")),
            Step::Performed { skill } => Some(format!("perform {skill}")),
            _ => None,
        });
        words.collect()
    }

    /// The facts that the brain read, each once, in the order it first asked for them.
    pub fn facts(&self) -> Vec<(&str, bool)> {
        let mut seen = std::collections::HashSet::new();
        let facts = self.steps.iter().filter_map(|step| match step {
            Step::Checked { fact, value, .. } => Some((fact.as_str(), *value)),
            _ => None,
        });
        facts.filter(|&fact| seen.insert(fact)).collect()
    }

    /// Its choices and its facts for people, as lines: `chose: start Eat` and
    /// `on: Hungry, !Chased`.
    pub fn summary(&self, lang: Lang) -> Vec<String> {
        let fact = |(fact, holds)| format!("{}{fact}", if holds { "" } else { "!" });
        let facts = self.facts().into_iter().map(fact).collect();
        let lines =
            [(strings::CHOSE, self.choices()), (strings::ON_FACTS, facts)].map(|(lead, items)| {
                let nothing = strings::NOTHING.get(lang);
                let list = if items.is_empty() { nothing.into() } else { items.join(", ") };
                format!("{}: {list}", lead.get(lang))
            });
        lines.into()
    }
}

/// Listens to one character's brain. It keeps facts and skills as they are and reuses its lists, so
/// that watching a long run costs no allocation and no formatting.
#[derive(Clone)]
pub(crate) struct Diary<F, K> {
    latest: Page<F, K>,
    /// The last few ticks before the latest in which something began or ended, newest first.
    turnings: VecDeque<Page<F, K>>,
    /// How many of those are kept.
    pub depth: usize,
}

#[derive(Clone)]
struct Page<F, K> {
    tick: u64,
    steps: Vec<Step<F, K>>,
}

impl<F: Debug, K: Debug> Diary<F, K> {
    pub fn new(depth: usize) -> Self {
        Self { latest: Page { tick: 0, steps: Vec::new() }, turnings: VecDeque::new(), depth }
    }

    pub fn clear(&mut self) {
        *self = Self::new(self.depth);
    }

    pub fn begin(&mut self, tick: u64) {
        if self.latest.is_a_turn() {
            let oldest = (self.turnings.len() >= self.depth).then(|| self.drop_a_page());
            let spare = oldest.flatten().unwrap_or(Page { tick, steps: Vec::new() });
            self.turnings.push_front(mem::replace(&mut self.latest, spare));
        }
        self.latest.tick = tick;
        self.latest.steps.clear();
    }

    /// The oldest, but not one in which a skill started that is still running, if that can be helped.
    fn drop_a_page(&mut self) -> Option<Page<F, K>> {
        let start = |step: &Step<F, K>| match *step {
            Step::Ran { part, first: false, .. } => {
                self.turnings.iter().position(|page| page.starts(part))
            }
            _ => None,
        };
        let is_needed = |index| self.latest.steps.iter().any(|step| start(step) == Some(index));
        let spare = (1..self.turnings.len()).rfind(|&index| !is_needed(index));
        self.turnings.remove(spare.unwrap_or(0))
    }

    pub fn latest(&self) -> Thought {
        self.latest.in_words()
    }

    pub fn decision(&self) -> Thought {
        self.pages().find(|page| page.is_a_turn()).map(Page::in_words).unwrap_or_default()
    }

    pub fn recall(&self) -> Vec<Thought> {
        self.pages().map(Page::in_words).collect()
    }

    fn pages(&self) -> impl Iterator<Item = &Page<F, K>> {
        iter::once(&self.latest).chain(&self.turnings)
    }
}

impl<F: Debug, K: Debug> Page<F, K> {
    fn starts(&self, wanted: usize) -> bool {
        self.steps
            .iter()
            .any(|step| matches!(*step, Step::Ran { part, first: true, .. } if part == wanted))
    }

    fn is_a_turn(&self) -> bool {
        self.steps.iter().any(|step| match *step {
            Step::Ran { first, status, .. } => first || status != Status::Running,
            Step::Halted { .. } | Step::Performed { .. } | Step::Took { .. } => true,
            // A tree's guards fail anew in every tick in which nothing changes.
            Step::Checked { .. } | Step::Finished { .. } => false,
        })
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
            Step::Took { edge } => Step::Took { edge },
        });
        Thought { tick: self.tick, steps: steps.collect() }
    }
}

impl<F: Clone, K: Clone> Observer<F, K> for Diary<F, K> {
    fn note(&mut self, note: Note<'_, F, K>) {
        self.latest.steps.push(match note {
            Note::Checked { site, condition, value } => {
                Step::Checked { site, fact: condition.clone(), value }
            }
            Note::Ran { part, action, first, status } => {
                Step::Ran { part, skill: action.clone(), first, status }
            }
            Note::Halted { part, action } => Step::Halted { part, skill: action.clone() },
            Note::Performed { action, .. } => Step::Performed { skill: action.clone() },
            Note::Finished { part, status } => Step::Finished { part, status },
            Note::Took { edge, .. } => Step::Took { edge },
            _ => return,
        });
    }
}
