//! What a debugger and a game say to each other, besides the recording. The link stores a variant by
//! its place, so new ones go last.

use std::collections::BTreeMap;

use ai_core::{
    data::Value,
    text::{Problem, format::Vocabulary},
};
use serde::{Deserialize, Serialize};

use crate::{Breakpoint, Who};

/// What a debugger asks of a game.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Request {
    /// Nothing: it shows that the debugger is still there. A [`Link`](crate::Link) sends these itself.
    Ping,
    /// Keep this agent's ticks.
    Watch(Who),
    /// Stop keeping them.
    Unwatch(Who),
    /// Use these breakpoints, in place of any others.
    Breakpoints(Vec<Breakpoint>),
    /// Begin no more frames, if the game [agrees](GameStatus::can_pause).
    Pause,
    /// Go on after a pause or a hit.
    Resume,
    /// Run one frame, and pause.
    Step,
    /// Set a variable of an agent's brain, just before its next tick.
    SetVariable {
        /// The agent.
        who: Who,
        /// As [`Brain::variables`](ai_core::Brain::variables) lists it.
        name: String,
        /// Its new value.
        value: Value,
    },
    /// Patch all agents of a kind to this tree or chart, if the game [agrees](GameStatus::editable).
    Edit {
        /// The kind.
        kind: String,
        /// The name of the file, for messages.
        name: String,
        /// Its text.
        text: String,
        /// The files that it includes or runs, by their paths from its folder.
        files: BTreeMap<String, String>,
    },
}

impl Request {
    /// An [`Edit`](Self::Edit) to a brain that needs no other files.
    pub fn edit(kind: &str, text: &str) -> Self {
        Self::Edit {
            kind: kind.into(),
            name: kind.into(),
            text: text.into(),
            files: BTreeMap::new(),
        }
    }
}

/// What a game lets a debugger do, and whether it is paused.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct GameStatus {
    /// Whether it begins no frames now.
    pub is_paused: bool,
    /// Whether it calls [`begin_frame_unless_paused`](crate::Recorder::begin_frame_unless_paused).
    pub can_pause: bool,
    /// The kinds for which it calls [`accept_edits`](crate::Recorder::accept_edits).
    pub editable: Vec<String>,
}

/// What a game tells a debugger.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum News {
    /// The link is up, and the recording is that of this run of the game.
    Attached,
    /// Another debugger is attached, so this one is turned away.
    Busy,
    /// Its status has changed.
    Status(GameStatus),
    /// An agent has hit a breakpoint. The game finishes that frame, and pauses if it agrees to. No
    /// other hit is told until it is resumed or stepped.
    Hit {
        /// The breakpoint.
        breakpoint: Breakpoint,
        /// The agent, which is watched from now on.
        who: Who,
        /// The frame.
        frame: u64,
    },
    /// A breakpoint does not fit a brain, and does nothing there.
    BadBreakpoint {
        /// The breakpoint.
        breakpoint: Breakpoint,
        /// Why not.
        why: String,
    },
    /// The variable with this name has been set.
    VariableSet(String),
    /// A brain has been replaced.
    Edited {
        /// Whose.
        kind: String,
        /// What was added, removed, moved and changed, in words.
        edits: Vec<String>,
    },
    /// An edit was not taken, and the old brain goes on.
    EditRefused {
        /// Whose.
        kind: String,
        /// Why not.
        why: Problem,
    },
    /// Why another request was not granted.
    Refused(String),
    /// The conditions and actions of an [editable](GameStatus::editable) kind, for the editor.
    #[doc(hidden)]
    Vocabulary { kind: String, vocabulary: Vocabulary },
}
