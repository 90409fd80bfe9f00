//! What can be done to a document.

use ai_core::Phrase;

use super::{Id, NodeType, Place};

/// Something that is done to a document. The parts that one names together are siblings, in order.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Change {
    /// Adds a node or a state of this type, at that place or the nearest where it can stand.
    Add(NodeType, Place),
    /// The same for a leaf that the game has yet to get, which is declared in the file's model.
    Declare(NodeType, Place),
    /// Adds what [`copy`](super::Document::copy) gave.
    Paste(String, Place),
    /// Moves parts, with the comments above them.
    Move(Vec<Id>, Place),
    /// Adds a copy of parts after them.
    Duplicate(Vec<Id>),
    /// Removes parts, and the transitions that lead to them.
    Delete(Vec<Id>),
    /// Removes parts, but leaves the transitions that lead to them for when they are pasted.
    Cut(Vec<Id>),
    /// Puts parts inside a new one.
    Wrap(Vec<Id>, NodeType),
    /// Puts a part's children in its place.
    Unwrap(Id),
    /// Gives a part another type. It keeps its children.
    Replace(Id, NodeType),
    /// Comments parts out, or in again.
    ToggleDisabled(Vec<Id>),
    /// Moves nodes to a tree of their own, and uses that in their place.
    MakeSubtree(Vec<Id>),
    /// Adds a transition from the first state to the second.
    Connect(Id, Id),
    /// Has a transition lead to this state.
    Retarget(Id, Id),
    /// Has a state's parent start in it.
    MakeInitial(Id),
    /// Sets the [field](super::Field::key) of a part, or leaves it out.
    Set(Id, String, Option<String>),
    /// Adds an element with the second tag to the list of a state or a transition that has the first,
    /// such as `onentry`. With no first tag it is a child of the part itself, or for a rule of the root.
    AddContent(Id, Option<&'static str>, &'static str),
}

/// The parts to choose after a change, or why it cannot be made.
pub type Outcome = Result<Vec<Id>, Phrase>;

impl Change {
    /// The parts that it names. None if it is about a list of parts that is empty.
    pub(super) fn parts(&self) -> Vec<Id> {
        match self {
            Self::Add(_, place) | Self::Declare(_, place) | Self::Paste(_, place) => {
                vec![place.anchor()]
            }
            Self::Move(parts, place) => {
                parts.iter().copied().chain(parts.first().map(|_| place.anchor())).collect()
            }
            Self::Duplicate(parts)
            | Self::Delete(parts)
            | Self::Cut(parts)
            | Self::Wrap(parts, _)
            | Self::ToggleDisabled(parts)
            | Self::MakeSubtree(parts) => parts.clone(),
            Self::Connect(one, other) | Self::Retarget(one, other) => vec![*one, *other],
            Self::Unwrap(id)
            | Self::Replace(id, _)
            | Self::MakeInitial(id)
            | Self::Set(id, ..)
            | Self::AddContent(id, ..) => vec![*id],
        }
    }
}
