//! What one brain tells another so that an agent carries on across a swap.

#[cfg(feature = "serde")]
mod lenient;
#[cfg(feature = "serde")]
mod saved;

use alloc::{string::String, vec::Vec};
use core::time::Duration;

use crate::{
    RunState,
    data::Value,
    engine::{Carried, Message},
};

/// How far a brain has got with one of its parts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "lowercase"))]
#[non_exhaustive]
pub enum Phase {
    /// Under way.
    Running,
    /// Halted by an interrupt or a push, to be started again on return.
    Suspended,
    /// Starts in the next tick, unless something more urgent does.
    Due,
}

/// The running, suspended and next-due actions of one agent, and its timers.
///
/// Those of inner brains are among them. Variables carry over by name, waiting events to any brain
/// that hears them, and a tree's random stream to another tree. Counts, cooldowns, history and which children have finished carry over only to the same
/// definition. To go on in an edited brain of the same form, use a [`Patch`](crate::Patch), which
/// keeps them.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Handover<A> {
    pub(crate) places: Vec<Place<A>>,
    pub(crate) carried: Carried<A>,
    pub(crate) kept: Kept,
    pub(crate) exact: RunState,
    pub(crate) lost: Vec<String>,
}

/// What a brain with data hands over.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Kept {
    pub variables: Vec<(String, Value)>,
    /// The carried events again, with their payloads.
    pub messages: Vec<Message>,
}

impl<A> Handover<A> {
    /// What the agent is in the middle of.
    pub fn places(&self) -> &[Place<A>] {
        &self.places
    }

    /// The actions that a stored handover named and the game's enum no longer has. Their places
    /// are lost, so the brain that takes over starts afresh.
    ///
    /// This takes an encoding that can pass over an unknown variant, as JSON can. With a binary one
    /// or RON, remove no variant, or store a blueprint and [patch](crate::Patch).
    pub fn lost(&self) -> &[String] {
        &self.lost
    }
}

/// One action or timer in a [`Handover`].
///
/// The next brain looks for an equal action. Where it has several, it takes the one with the same
/// label, or else under the same named ancestors, or else the same `nth` of as many. Failing all
/// these it starts afresh. A timer is found by its label alone.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Place<A> {
    /// `None` for a timer.
    pub action: Option<A>,
    /// The name of the state or node. Empty for a node without one.
    pub label: String,
    /// How many equal actions come before this one in the definition.
    pub nth: usize,
    /// Whether it is running, suspended or due.
    pub phase: Phase,
    /// How many interruptions lie over it. Zero unless it is suspended.
    pub depth: usize,
    /// How long it has run.
    pub age: Duration,
    #[cfg_attr(feature = "serde", serde(skip))]
    pub(crate) context: Context,
}

/// What tells a place from others with an equal action.
#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Context {
    /// The names of its ancestors.
    pub within: Vec<String>,
    /// How many there are, with itself.
    pub among: usize,
    /// Its number in the old brain. Format 1 does not have it.
    pub part: Option<usize>,
}

/// Without `part`, so that a handover is equal to itself when it is read back from format 1.
impl PartialEq for Context {
    fn eq(&self, other: &Self) -> bool {
        (&self.within, self.among) == (&other.within, other.among)
    }
}

impl Eq for Context {}

impl Context {
    /// That of a place in format 1, which has none.
    #[cfg(feature = "serde")]
    fn implied(nth: usize) -> Self {
        Self { within: Vec::new(), among: nth.saturating_add(1), part: None }
    }
}

impl<A> Place<A> {
    /// The same place with another action.
    pub(crate) fn with<B>(&self, action: Option<B>) -> Place<B> {
        let Self { nth, phase, depth, age, .. } = *self;
        let (label, context) = (self.label.clone(), self.context.clone());
        Place { action, label, nth, phase, depth, age, context }
    }
}
