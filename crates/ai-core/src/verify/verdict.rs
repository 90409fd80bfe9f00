//! The answer of a proof, and how it is told.

use core::fmt::{self, Debug};
use std::{format, string::String, vec::Vec};

use crate::engine::name_of;

/// Whether two brains are equal.
#[derive(Clone, Debug, PartialEq, Eq)]
#[must_use]
pub enum Verdict<C, A> {
    /// No script makes them differ, unless it sends an event that neither listens for.
    #[non_exhaustive]
    Equal {
        /// The pairs of run states that they can reach together.
        states: usize,
    },
    /// One does.
    Different(Difference<C, A>),
    /// The search gave up before it found a difference or ran out of states.
    #[non_exhaustive]
    Undecided {
        /// The pairs of run states that it had found.
        states: usize,
    },
}

impl<C, A> Verdict<C, A> {
    /// Whether they were proved equal.
    pub fn is_equal(&self) -> bool {
        matches!(self, Self::Equal { .. })
    }
}

/// A shortest script on which two brains differ. They agree in every step but the last.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Difference<C, A> {
    /// The script.
    pub steps: Vec<Step<C, A>>,
    /// What the first brain does in the last step.
    pub left: Vec<Call<A>>,
    /// What the second does.
    pub right: Vec<Call<A>>,
}

/// One tick of a script, or one event. Other conditions do not hold, and other actions run on.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Step<C, A> {
    /// The conditions that hold.
    pub holding: Vec<C>,
    /// The actions that succeed.
    pub succeeding: Vec<A>,
    /// The actions that fail.
    pub failing: Vec<A>,
    /// The event that is sent, in place of a tick.
    pub event: Option<String>,
    /// Whether a chart starts in this step, and not before it with no condition holding.
    pub starts: bool,
}

/// Something that a brain had its agent do.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Call<A> {
    /// An action's first turn.
    Start(A),
    /// A later turn.
    Resume(A),
    /// A running action was halted.
    Halt(A),
    /// An action was done at once. Compared only [on request](super::Verifier::with_effects).
    Perform(A),
}

impl<A> Call<A> {
    pub(super) fn map<B>(self, convert: impl FnOnce(A) -> B) -> Call<B> {
        match self {
            Self::Start(action) => Call::Start(convert(action)),
            Self::Resume(action) => Call::Resume(convert(action)),
            Self::Halt(action) => Call::Halt(convert(action)),
            Self::Perform(action) => Call::Perform(convert(action)),
        }
    }
}

/// A brain has a node that a proof does not cover.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Uncovered {
    pub(super) is_left: bool,
    pub(super) node: String,
}

impl Uncovered {
    /// Whether it is in the first brain.
    pub fn is_left(&self) -> bool {
        self.is_left
    }
}

impl fmt::Display for Uncovered {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let which = if self.is_left { "first" } else { "second" };
        write!(out, "the {which} brain has {}, which a proof does not cover", self.node)
    }
}

impl core::error::Error for Uncovered {}

impl<C: Debug, A: Debug> fmt::Display for Verdict<C, A> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Equal { states } => {
                write!(out, "equal on every input ({states} pairs of states)")
            }
            Self::Undecided { states } => {
                write!(out, "undecided: gave up after {states} pairs of states")
            }
            Self::Different(difference) => {
                out.write_str(&difference.tell("the first", "the second"))
            }
        }
    }
}

impl<C: Debug, A: Debug> Difference<C, A> {
    /// The script and the difference in plain words, with these names for the two brains.
    pub fn tell(&self, left: &str, right: &str) -> String {
        let steps: Vec<_> = self.steps.iter().map(|step| format!("{step}")).collect();
        let mut told = format!("different in step {}:\n", steps.len());
        let mut first = 1;
        for run in steps.chunk_by(|a, b| a == b) {
            let last = first + run.len() - 1;
            let when = if last == first {
                format!("step {first}")
            } else {
                format!("steps {first} to {last}")
            };
            told += &format!("  {when}: {}\n", run[0]);
            first = last + 1;
        }
        let does = |calls: &[Call<A>]| {
            join(calls.iter().map(|call| format!("{call}")).collect(), "does nothing")
        };
        told + &format!("then {left} {},\nbut {right} {}", does(&self.left), does(&self.right))
    }
}

impl<C: Debug, A: Debug> fmt::Display for Step<C, A> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut parts = Vec::new();
        parts.extend(self.starts.then(|| "the chart starts".into()));
        parts.extend(self.event.iter().map(|event| format!("the event {event} arrives")));
        parts.extend(self.holding.iter().map(|condition| format!("{} holds", name_of(condition))));
        parts.extend(self.succeeding.iter().map(|action| format!("{} succeeds", name_of(action))));
        parts.extend(self.failing.iter().map(|action| format!("{} fails", name_of(action))));
        out.write_str(&join(parts, "nothing holds and nothing finishes"))
    }
}

impl<A: Debug> fmt::Display for Call<A> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (verb, action) = match self {
            Self::Start(action) => ("starts", action),
            Self::Resume(action) => ("goes on with", action),
            Self::Halt(action) => ("halts", action),
            Self::Perform(action) => ("performs", action),
        };
        write!(out, "{verb} {}", name_of(action))
    }
}

fn join(parts: Vec<String>, none: &str) -> String {
    match parts.split_last() {
        None => none.into(),
        Some((last, [])) => last.clone(),
        Some((last, rest)) => format!("{} and {last}", rest.join(", ")),
    }
}
