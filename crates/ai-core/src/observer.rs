//! Watching a brain think.

use crate::Status;

/// Hears what a brain does during a tick. `()` hears nothing and costs nothing; a closure that
/// takes a [`Note`] is an observer too.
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
}

/// A place in an [`Outline`](crate::Outline).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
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
}
