//! What one brain tells another so that an agent carries on across a swap.

use alloc::{string::String, vec::Vec};
use core::time::Duration;

use crate::{RunState, engine::Carried, state::Format};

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
/// A tree's random stream carries over to another tree, and a chart's waiting events to another
/// chart. Counts, cooldowns, history and which children have finished carry over only to the same
/// definition.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Handover<A> {
    pub(crate) format: Format,
    pub(crate) places: Vec<Place<A>>,
    #[cfg_attr(feature = "serde", serde(rename = "luggage"))]
    pub(crate) carried: Carried<A>,
    pub(crate) exact: RunState,
}

impl<A> Handover<A> {
    /// What the agent is in the middle of.
    pub fn places(&self) -> &[Place<A>] {
        &self.places
    }
}

/// One action or timer in a [`Handover`].
///
/// The next brain looks for an equal action. Where it has several, it takes the one with the same
/// label, or else the same `nth`. A timer is found by its label alone.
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
}
