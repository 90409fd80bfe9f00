//! What can be wrong with a chart.

use alloc::string::String;
use core::fmt;

use ai_core::limits;

/// Why some states are not a chart that can run.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct BuildError {
    pub(crate) fault: Fault,
    pub(crate) state: String,
    /// The state's number in document order, and that of its transition as written.
    pub(crate) at: (usize, Option<usize>),
}

/// The cause of a [`BuildError`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Fault {
    /// There are no states.
    Empty,
    /// States are nested more than [`limits::DEPTH`] deep.
    TooDeep,
    /// There are more than [`limits::NODES`] states or transitions.
    TooLarge,
    /// The stack, the queue and the histories would take over 4 MiB for each agent.
    StateTooLarge,
    /// Two states have this name.
    Duplicate,
    /// No state has the name that a target, a guard or a gate gives.
    NoSuchState(String),
    /// The named initial state is not inside its state.
    InitialOutside(String),
    /// The two named targets cannot be active together.
    Clash(String, String),
    /// The state, or a transition of it, has something that its kind cannot have.
    Misplaced(&'static str),
    /// A guard is nested more than [`limits::GUARD_DEPTH`] deep.
    GuardTooDeep,
    /// This variable is read, but no script writes it and it is not [declared](crate::State::declare).
    NeverWritten(String),
    /// An expression or an inner brain is wrong, or is beyond a limit. The text says how.
    Malformed(String),
}

impl BuildError {
    /// What is wrong.
    pub fn fault(&self) -> &Fault {
        &self.fault
    }

    /// The name of the state where it is. Empty for the chart as a whole.
    pub fn name(&self) -> &str {
        &self.state
    }
}

impl fmt::Display for BuildError {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        if !self.state.is_empty() {
            write!(out, "in state `{}`: ", self.state)?;
        }
        self.fault.fmt(out)
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Empty => write!(out, "the chart has no states"),
            Self::TooDeep => write!(out, "the chart is more than {} levels deep", limits::DEPTH),
            Self::TooLarge => {
                write!(out, "the chart has more than {} states or transitions", limits::NODES)
            }
            Self::StateTooLarge => {
                write!(out, "the stack, queue and histories need more than 4 MiB for each agent")
            }
            Self::Duplicate => write!(out, "another state has the same name"),
            Self::NoSuchState(name) => write!(out, "there is no state `{name}`"),
            Self::InitialOutside(name) => {
                write!(out, "it cannot start in `{name}`, which is not inside it")
            }
            Self::Clash(a, b) => write!(out, "`{a}` and `{b}` cannot be active together"),
            Self::GuardTooDeep => {
                write!(out, "a guard is more than {} levels deep", limits::GUARD_DEPTH)
            }
            Self::NeverWritten(name) => {
                write!(out, "the variable `{name}` is read, but is never written or declared")
            }
            Self::Malformed(why) => out.write_str(why),
            Self::Misplaced(rule) => out.write_str(rule),
        }
    }
}

impl core::error::Error for BuildError {}
