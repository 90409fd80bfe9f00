//! Watching a brain think.

use alloc::{string::String, vec::Vec};
use core::{convert::Infallible, fmt};

use crate::{
    Status,
    data::{DataError, Value},
};

/// Hears what a brain does during a tick. `()` hears nothing and costs nothing; a closure that
/// takes a [`Note`] is an observer too, and [`Brain::tick_watched`](crate::Brain::tick_watched) takes
/// one with no type annotation.
pub trait Observer<C, A> {
    /// Whether it hears anything at all. An engine skips work that only an observer could see.
    const LISTENS: bool = true;

    /// Called for each thing that happens, in order.
    fn note(&mut self, note: Note<'_, C, A>);
}

impl<C, A> Observer<C, A> for () {
    const LISTENS: bool = false;

    #[inline(always)]
    fn note(&mut self, _: Note<'_, C, A>) {}
}

impl<C, A, F: FnMut(Note<'_, C, A>)> Observer<C, A> for F {
    fn note(&mut self, note: Note<'_, C, A>) {
        self(note);
    }
}

/// One thing that happened. `part` and `edge` index the brain's [`Outline`](crate::Outline).
#[derive(Debug)]
#[non_exhaustive]
pub enum Note<'a, C, A> {
    /// A condition was read.
    Checked {
        /// Whose guard asked.
        site: Site,
        /// The question.
        condition: &'a C,
        /// The agent's answer.
        value: bool,
    },
    /// A condition was scored for a utility node. A `Checked` note comes first, which says whether
    /// the score is above zero.
    Scored {
        /// The child that it scores.
        site: Site,
        /// The question.
        condition: &'a C,
        /// The agent's answer.
        score: f32,
    },
    /// A state was entered, or a node began.
    Entered {
        /// The state or node.
        part: usize,
    },
    /// A state was left, or a node was stopped before it finished.
    Exited {
        /// The state or node.
        part: usize,
    },
    /// A node of a tree finished.
    Finished {
        /// The node.
        part: usize,
        /// Success or failure.
        status: Status,
    },
    /// An action had a turn.
    Ran {
        /// The state or leaf that holds it.
        part: usize,
        /// The action.
        action: &'a A,
        /// Whether it started in this turn.
        first: bool,
        /// What it returned.
        status: Status,
    },
    /// A running action was halted.
    Halted {
        /// The state or leaf that holds it.
        part: usize,
        /// The action.
        action: &'a A,
    },
    /// An entry, exit, transition or clean-up action was performed.
    Performed {
        /// What it belongs to.
        site: Site,
        /// The action.
        action: &'a A,
    },
    /// A chart's `log` was reached.
    Logged {
        /// What it belongs to.
        site: Site,
        /// Its text.
        text: &'a str,
    },
    /// A transition is being taken. Its exits and entries follow.
    Took {
        /// The transition.
        edge: usize,
        /// Why.
        cause: Cause<'a>,
    },
    /// Transitions led back to where the chart had already been in this tick, so it rests there.
    Ring {
        /// The transitions of the ring, in the order taken.
        edges: &'a [usize],
    },
    /// A limit kept something from happening.
    Refused {
        /// What asked for it.
        site: Site,
        /// The limit.
        why: Refusal,
    },
    /// A node of a tree was skipped: it neither succeeded nor failed.
    Skipped {
        /// The node.
        part: usize,
    },
    /// A node of a tree heard the event that it listens for. Its guard is read next.
    #[non_exhaustive]
    Heard {
        /// The node.
        part: usize,
        /// The name that it listens for.
        event: &'a str,
    },
    /// A state put an event off until it is left.
    #[non_exhaustive]
    Deferred {
        /// The state.
        part: usize,
        /// The event.
        event: &'a str,
    },
    /// An expression scored a child of a utility node. A `Tested` note comes first, as for `Scored`.
    #[non_exhaustive]
    ScoredBy {
        /// The child.
        site: Site,
        /// The expression's value.
        score: f32,
    },
    /// An expression in a guard was worked out.
    #[non_exhaustive]
    Tested {
        /// Whose guard it is in.
        site: Site,
        /// Its text.
        test: &'a str,
        /// Whether it was true.
        value: bool,
        /// The first few variables that it read, with their values.
        read: &'a [(String, Value)],
    },
    /// A script wrote a variable.
    #[non_exhaustive]
    Wrote {
        /// What the script belongs to.
        site: Site,
        /// The variable, as the script names it.
        variable: &'a str,
        /// What was written.
        value: &'a Value,
    },
    /// An expression could not be worked out, which fails its node or raises `error.execution`, or a
    /// port could not be used.
    #[non_exhaustive]
    Error {
        /// What it belongs to.
        site: Site,
        /// The file and line of that, as `guard.xml:12`. Empty for a brain that was built in code.
        origin: &'a str,
        /// The expression's text. Empty for a port.
        expression: &'a str,
        /// Why.
        error: &'a DataError,
    },
}

impl<C, A> Note<'_, C, A> {
    /// Tells `observer` this note of an inner brain, whose `parts` and `edges` begin there.
    pub(crate) fn pass_on(
        mut self,
        [parts, edges]: [usize; 2],
        observer: &mut impl Observer<C, A>,
    ) {
        match &mut self {
            Self::Entered { part }
            | Self::Exited { part }
            | Self::Finished { part, .. }
            | Self::Ran { part, .. }
            | Self::Halted { part, .. }
            | Self::Skipped { part }
            | Self::Heard { part, .. }
            | Self::Deferred { part, .. } => *part += parts,
            Self::Took { edge, .. } => *edge += edges,
            Self::Checked { site, .. }
            | Self::Scored { site, .. }
            | Self::ScoredBy { site, .. }
            | Self::Performed { site, .. }
            | Self::Logged { site, .. }
            | Self::Refused { site, .. }
            | Self::Tested { site, .. }
            | Self::Wrote { site, .. }
            | Self::Error { site, .. } => match site {
                Site::Part(part) => *part += parts,
                Site::Edge(edge) => *edge += edges,
            },
            Self::Ring { edges: ring } => {
                let ring: Vec<_> = ring.iter().map(|edge| edge + edges).collect();
                return observer.note(Note::Ring { edges: &ring });
            }
        }
        observer.note(self);
    }
}

impl<'a> Note<'a, Infallible, Infallible> {
    #[doc(hidden)]
    pub fn heard(part: usize, event: &'a str) -> Self {
        Self::Heard { part, event }
    }

    #[doc(hidden)]
    pub fn deferred(part: usize, event: &'a str) -> Self {
        Self::Deferred { part, event }
    }

    /// The same note for any game, since it names no condition or action.
    #[inline(always)]
    pub(crate) fn without_leaves<C, A>(self) -> Note<'a, C, A> {
        match self {
            Self::Entered { part } => Note::Entered { part },
            Self::Exited { part } => Note::Exited { part },
            Self::Finished { part, status } => Note::Finished { part, status },
            Self::Skipped { part } => Note::Skipped { part },
            Self::Heard { part, event } => Note::Heard { part, event },
            Self::Deferred { part, event } => Note::Deferred { part, event },
            Self::Logged { site, text } => Note::Logged { site, text },
            Self::Took { edge, cause } => Note::Took { edge, cause },
            Self::Ring { edges } => Note::Ring { edges },
            Self::Refused { site, why } => Note::Refused { site, why },
            Self::Tested { site, test, value, read } => Note::Tested { site, test, value, read },
            Self::ScoredBy { site, score } => Note::ScoredBy { site, score },
            Self::Wrote { site, variable, value } => Note::Wrote { site, variable, value },
            Self::Error { site, origin, expression, error } => {
                Note::Error { site, origin, expression, error }
            }
            Self::Checked { condition: never, .. }
            | Self::Scored { condition: never, .. }
            | Self::Ran { action: never, .. }
            | Self::Halted { action: never, .. }
            | Self::Performed { action: never, .. } => match *never {},
        }
    }
}

/// A place in an [`Outline`](crate::Outline).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Site {
    /// A node or a state.
    Part(usize),
    /// A transition.
    Edge(usize),
}

/// Why a transition was taken.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Cause<'a> {
    /// Its guard held when it was polled.
    Guard,
    /// An event arrived. This is the most specific name that the chart has for it.
    Event(&'a str),
    /// The state's action finished.
    Result(Status),
    /// The state's time was up.
    Timer,
}

/// A limit that a brain ran into. It stays usable after each.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "snake_case"))]
#[non_exhaustive]
pub enum Refusal {
    /// A push was not taken, because the stack is full.
    StackFull,
    /// A pop was not taken, because nothing was pushed and it has no fallback.
    StackEmpty,
    /// An event was dropped, because its queue is full.
    QueueFull,
    /// The tick reached [`STEPS_PER_TICK`](crate::limits::STEPS_PER_TICK).
    TooManySteps,
    /// The tick reached [`WORK_PER_TICK`](crate::limits::WORK_PER_TICK).
    TooMuchWork,
}

impl fmt::Display for Refusal {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(match self {
            Self::StackFull => "the stack is full, so a push was not taken",
            Self::StackEmpty => "the stack is empty, so a pop was not taken",
            Self::QueueFull => "the queue is full, so an event was dropped",
            Self::TooManySteps => "the tick reached its limit of steps",
            Self::TooMuchWork => "the tick reached its limit of work",
        })
    }
}
