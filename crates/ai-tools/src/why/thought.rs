//! What went through a character's brain in one tick.

use ai_core::{Site, Status, data::Value};

use crate::{Lang, strings};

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
    /// An expression in a guard was worked out.
    #[non_exhaustive]
    Tested {
        /// Whose guard it is in.
        site: Site,
        /// Its text.
        test: String,
        /// Whether it was true.
        value: bool,
        /// The variables that it read.
        read: Vec<(String, Value)>,
    },
    /// An expression could not be worked out, or a port could not be used.
    #[non_exhaustive]
    Error {
        /// What it belongs to.
        site: Site,
        /// The expression and why, in words.
        text: String,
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
    /// A node of a tree was skipped.
    #[non_exhaustive]
    Skipped {
        /// The node.
        part: usize,
    },
    /// A child of a utility node was scored.
    #[non_exhaustive]
    Scored {
        /// The child.
        site: Site,
        /// Its score.
        score: Score,
    },
    /// Transitions led back to where the chart had been, so it rests.
    #[non_exhaustive]
    Ring {
        /// The transitions of the ring.
        edges: Vec<usize>,
    },
    /// A transition was taken.
    #[non_exhaustive]
    Took {
        /// The transition.
        edge: usize,
    },
    /// A node of a tree heard the event that it listens for.
    #[non_exhaustive]
    Heard {
        /// The node.
        part: usize,
        /// The name that it listens for.
        event: String,
    },
    /// A state put an event off until it is left.
    #[non_exhaustive]
    Deferred {
        /// The state.
        part: usize,
        /// The event.
        event: String,
    },
}

/// What a condition scored. Unlike a bare `f32` it is always equal to itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Score(pub(super) u32);

impl Score {
    /// The number.
    pub fn get(self) -> f32 {
        f32::from_bits(self.0)
    }
}

impl<F, K> Step<F, K> {
    pub(super) fn is_change(&self) -> bool {
        match *self {
            Self::Ran { first, status, .. } => first || status != Status::Running,
            Self::Halted { .. } | Self::Performed { .. } | Self::Took { .. } => true,
            // An event comes only once, and may explain an action that starts much later.
            Self::Heard { .. } | Self::Deferred { .. } => true,
            // A tree's guards fail anew in every tick in which nothing changes.
            Self::Checked { .. }
            | Self::Tested { .. }
            | Self::Error { .. }
            | Self::Scored { .. }
            | Self::Finished { .. }
            | Self::Skipped { .. }
            | Self::Ring { .. } => false,
        }
    }
}

impl Thought {
    /// Whether something began or ended in it, or an event was heard or deferred.
    pub fn is_decision(&self) -> bool {
        self.steps.iter().any(Step::is_change)
    }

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
            Step::Checked { fact, value, .. } | Step::Tested { test: fact, value, .. } => {
                Some((fact.as_str(), *value))
            }
            _ => None,
        });
        facts.filter(|&fact| seen.insert(fact)).collect()
    }

    /// Its choices and its facts for people, as lines: `chose: start Eat` and
    /// `on: Hungry, !Chased`.
    pub fn summary(&self, lang: Lang) -> Vec<String> {
        let fact = |(fact, holds): (&str, bool)| match holds {
            true => fact.into(),
            false if fact.contains(['<', '>', '=']) => format!("!({fact})"),
            false => format!("!{fact}"),
        };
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
