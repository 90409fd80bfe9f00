//! What can be wrong with a tree.

use alloc::string::String;
use core::fmt;

use ai_core::limits;

/// Why a [`Node`](crate::Node) is not a tree that can run.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct BuildError {
    pub(crate) fault: Fault,
    pub(crate) node: String,
    pub(crate) part: usize,
}

/// The cause of a [`BuildError`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Fault {
    /// Nodes are nested more than [`limits::DEPTH`] deep.
    TooDeep,
    /// There are more than [`limits::NODES`] nodes.
    TooLarge,
    /// A parallel node needs more successes than it has children.
    #[non_exhaustive]
    ImpossibleQuorum {
        /// How many it needs.
        successes: usize,
        /// How many children it has.
        children: usize,
    },
    /// A node has the wrong number of children, stands under the wrong parent, or has a setting or
    /// an expression that it cannot have. The text says which.
    Malformed(String),
    /// A guard is nested more than [`limits::GUARD_DEPTH`] deep.
    GuardTooDeep,
    /// This variable is read, but no script writes it and it is not [declared](crate::Node::declare).
    NeverWritten(String),
    /// There are more than [`limits::VARIABLES`] variables.
    TooManyVariables,
}

impl BuildError {
    /// What is wrong.
    pub fn fault(&self) -> &Fault {
        &self.fault
    }

    /// The [name](crate::Node::named) of the node where it is, or of the nearest named one above
    /// that. Empty if there is none.
    pub fn name(&self) -> &str {
        &self.node
    }
}

impl fmt::Display for BuildError {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        if !self.node.is_empty() {
            write!(out, "in node `{}`: ", self.node)?;
        }
        self.fault.fmt(out)
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::TooDeep => write!(out, "the tree is more than {} levels deep", limits::DEPTH),
            Self::TooLarge => write!(out, "the tree has more than {} nodes", limits::NODES),
            Self::ImpossibleQuorum { successes, children } => {
                write!(out, "a parallel node needs {successes} successes from {children} children")
            }
            Self::GuardTooDeep => {
                write!(out, "a guard is more than {} levels deep", limits::GUARD_DEPTH)
            }
            Self::NeverWritten(name) => {
                write!(out, "the variable `{name}` is read, but is never written or declared")
            }
            Self::TooManyVariables => {
                write!(out, "the tree has more than {} variables", limits::VARIABLES)
            }
            Self::Malformed(why) => out.write_str(why),
        }
    }
}

impl core::error::Error for BuildError {}
