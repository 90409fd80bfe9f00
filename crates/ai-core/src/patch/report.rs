//! What an edit did to a brain, and what it costs an agent.

use alloc::string::String;
use core::fmt;

use crate::Id;

/// One thing that an edit did to a node, a state or a transition.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct Edit {
    /// What it did.
    pub kind: EditKind,
    /// The part's id in the old brain and what it was there, unless it was added.
    pub old: Option<(Id, String)>,
    /// The same in the new brain, unless it was removed.
    pub new: Option<(Id, String)>,
}

/// What an [`Edit`] did.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize), serde(rename_all = "snake_case"))]
#[non_exhaustive]
pub enum EditKind {
    /// The part is new.
    Added,
    /// The part is gone.
    Removed,
    /// It has another parent, or another place among its siblings.
    Moved,
    /// Its name, kind or settings differ.
    Changed,
}

/// Something that an agent had in the old brain, and has not in the new one.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct Loss {
    /// What it had.
    pub kind: LossKind,
    /// The node or state in the old brain, or the name of the event or the variable.
    pub id: Id,
    /// That part in words.
    pub part: String,
}

/// What a [`Loss`] is of.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize), serde(rename_all = "snake_case"))]
#[non_exhaustive]
pub enum LossKind {
    /// Being in the part. The agent starts again in the nearest ancestor that is left.
    Place,
    /// The progress of an action or a wait that was changed. The new one starts in its place.
    Progress,
    /// What the part remembered: a cooldown, a count, a result, the next child or a history.
    Memory,
    /// The state as a place on the stack to return to.
    Stack,
    /// A waiting event, for which the new brain has no use or no room.
    Event,
    /// The rest of an event's delay, since the new chart has no delayed events. It comes at once.
    Delay,
    /// The halt or the clean-up of an action that the game no longer has.
    UnknownAction,
    /// The value of a variable that is gone, or that now starts with another type.
    Variable,
    /// The part's script for a halt or an exit, which failed or needed the game.
    Script,
}

impl fmt::Display for Edit {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.kind, &self.old, &self.new) {
            (EditKind::Moved, Some((from, _)), Some((to, text))) if from != to => {
                write!(out, "moved {from} to {to}: {text}")
            }
            (EditKind::Moved, _, Some((id, text))) => write!(out, "moved {id}: {text}"),
            (_, Some((_, old)), Some((id, new))) => write!(out, "changed {id}: {old} -> {new}"),
            (_, Some((id, text)), None) => write!(out, "removed {id}: {text}"),
            (_, None, Some((id, text))) => write!(out, "added {id}: {text}"),
            (_, None, None) => Ok(()),
        }
    }
}

impl fmt::Display for Loss {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { kind, id, part } = self;
        let what = match kind {
            LossKind::Place => "the place in",
            LossKind::Progress => "the progress of",
            LossKind::Memory => "the memory of",
            LossKind::Stack => "the return to",
            LossKind::Event => return write!(out, "the waiting event {id}"),
            LossKind::Delay => return write!(out, "the delay of the event {id}"),
            LossKind::Variable => return write!(out, "the value of the variable {id}"),
            LossKind::Script => "the effect of the script",
            LossKind::UnknownAction => "the end of an action that the game no longer has, in",
        };
        write!(out, "{what} {id}: {part}")
    }
}
