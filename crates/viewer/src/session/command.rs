//! What a player can ask for, and what she is told.

use std::path::PathBuf;

use ai_core::Form;
use lab::{Backend, Breakpoint, Input, Who};

/// Something that a player asks for, by key or by mouse.
#[derive(Clone, Debug, PartialEq)]
pub enum Command {
    TogglePause,
    Step,
    /// Pauses, and goes to where this many ticks have been played.
    Seek(u64),
    /// Goes to the first difference, and chooses whom it concerns.
    ShowDifference,
    Slower,
    Faster,
    Restart,
    /// Brings back the game that was last replaced.
    Undo,
    Redo,
    Seed(u64),
    Scene(usize),
    /// A built-in scenario's id, or a file.
    Scenario(PathBuf),
    Input(Input),
    Focus(usize),
    Choose(usize),
    Swap {
        side: usize,
        who: Who,
        backend: Backend,
    },
    ToggleBreakpoint(Breakpoint),
    ToggleFold {
        role: usize,
        form: Form,
        part: usize,
    },
    Save(PathBuf),
    Load(PathBuf),
    ToggleLanguage,
    Open(Option<Dialog>),
    Quit,
}

/// What can lie over the window. The game waits meanwhile.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Dialog {
    Help,
    Save,
    Load,
}

/// What came of the last command, or of an edit to a file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Notice {
    Done(String),
    /// Why the game has stopped. It stays up until the next command.
    Stopped(String),
    Failed(String),
}
