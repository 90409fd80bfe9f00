//! What went through a character's brain in one tick.

use ai_core::{Note, Site, Status, data::Value};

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
// Recordings store a variant by its place, so new ones go last.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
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
    /// An expression could not be worked out, a port could not be used, or a limit was reached.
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
    /// The game posted or sent an event. Only a recorder hears of this.
    Received {
        /// The event.
        event: String,
        /// What it carries.
        payload: Value,
    },
    /// A chart's `log` was reached.
    #[non_exhaustive]
    Logged {
        /// What it belongs to.
        site: Site,
        /// Its text.
        text: String,
    },
}

/// What a condition scored. Unlike a bare `f32` it is always equal to itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Score(u32);

impl Score {
    /// The number.
    pub fn get(self) -> f32 {
        f32::from_bits(self.0)
    }
}

impl<F, K> Step<F, K> {
    /// The step for `note`, if there is one, with what `fact` and `skill` make of its condition or action.
    pub fn of<C, A>(note: &Note<'_, C, A>, fact: fn(&C) -> F, skill: fn(&A) -> K) -> Option<Self> {
        Some(match *note {
            Note::Checked { site, condition, value } => {
                Self::Checked { site, fact: fact(condition), value }
            }
            Note::Ran { part, action, first, status } => {
                Self::Ran { part, skill: skill(action), first, status }
            }
            Note::Halted { part, action } => Self::Halted { part, skill: skill(action) },
            Note::Performed { action, .. } => Self::Performed { skill: skill(action) },
            Note::Finished { part, status } => Self::Finished { part, status },
            Note::Skipped { part } => Self::Skipped { part },
            Note::Scored { site, score, .. } | Note::ScoredBy { site, score, .. } => {
                Self::Scored { site, score: Score(score.to_bits()) }
            }
            Note::Ring { edges } => Self::Ring { edges: edges.into() },
            Note::Took { edge, .. } => Self::Took { edge },
            Note::Heard { part, event, .. } => Self::Heard { part, event: event.into() },
            Note::Deferred { part, event, .. } => Self::Deferred { part, event: event.into() },
            Note::Logged { site, text } => Self::Logged { site, text: text.into() },
            Note::Tested { site, test, value, read, .. } => {
                Self::Tested { site, test: test.into(), value, read: read.into() }
            }
            Note::Error { site, expression: "", error, .. } => {
                Self::Error { site, text: error.to_string() }
            }
            Note::Error { site, expression, error, .. } => {
                Self::Error { site, text: format!("`{expression}`: {error}") }
            }
            Note::Refused { site, why } => Self::Error { site, text: why.to_string() },
            _ => return None,
        })
    }

    /// The parts and edges that it speaks of.
    pub fn sites(&self) -> Vec<Site> {
        match *self {
            Self::Checked { site, .. }
            | Self::Tested { site, .. }
            | Self::Error { site, .. }
            | Self::Scored { site, .. }
            | Self::Logged { site, .. } => vec![site],
            Self::Ran { part, .. }
            | Self::Halted { part, .. }
            | Self::Finished { part, .. }
            | Self::Skipped { part }
            | Self::Heard { part, .. }
            | Self::Deferred { part, .. } => vec![Site::Part(part)],
            Self::Took { edge } => vec![Site::Edge(edge)],
            Self::Ring { ref edges } => edges.iter().copied().map(Site::Edge).collect(),
            Self::Performed { .. } | Self::Received { .. } => Vec::new(),
        }
    }

    /// Whether something began or ended in it, or an event came.
    pub fn is_change(&self) -> bool {
        match *self {
            Self::Ran { first, status, .. } => first || status != Status::Running,
            Self::Halted { .. } | Self::Performed { .. } | Self::Took { .. } => true,
            // An event comes only once, and may explain an action that starts much later.
            Self::Heard { .. } | Self::Deferred { .. } | Self::Received { .. } => true,
            // A tree's guards fail anew in every tick in which nothing changes.
            Self::Checked { .. }
            | Self::Tested { .. }
            | Self::Error { .. }
            | Self::Scored { .. }
            | Self::Finished { .. }
            | Self::Skipped { .. }
            | Self::Logged { .. }
            | Self::Ring { .. } => false,
        }
    }
}

impl Thought {
    /// The `steps` of the tick with this number.
    pub fn new(tick: u64, steps: Vec<Step>) -> Self {
        Self { tick, steps }
    }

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
