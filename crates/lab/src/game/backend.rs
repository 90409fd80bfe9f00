//! The three ways to run a character.

use std::{fmt, str::FromStr};

use ai_core::Form;
use assets::strings;

use crate::{Error, Phrase};

/// What runs a character's brain.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Backend {
    /// Her chart, in `ai-fsm`.
    Fsm,
    /// Her tree, on the runtime of bonsai-bt.
    Bt,
    /// Her tree, compiled by `ai-bt`.
    BtCompiled,
}

impl Backend {
    /// All of them, in the order they are shown.
    pub const ALL: &[Self] = &[Self::Fsm, Self::Bt, Self::BtCompiled];

    /// What flags and JSON call it.
    pub const fn id(self) -> &'static str {
        match self {
            Self::Fsm => "fsm",
            Self::Bt => "bt",
            Self::BtCompiled => "bt-compiled",
        }
    }

    /// What people call it.
    pub const fn name(self) -> Phrase {
        match self {
            Self::Fsm => strings::FSM,
            Self::Bt => strings::BT,
            Self::BtCompiled => strings::BT_COMPILED,
        }
    }

    /// A line about it.
    pub const fn about(self) -> Phrase {
        match self {
            Self::Fsm => strings::ABOUT_FSM,
            Self::Bt => strings::ABOUT_BT,
            Self::BtCompiled => strings::ABOUT_BT_COMPILED,
        }
    }

    /// The kind of brain that it runs.
    pub const fn form(self) -> Form {
        match self {
            Self::Fsm => Form::Chart,
            Self::Bt | Self::BtCompiled => Form::Tree,
        }
    }

    /// The one after it, going round.
    #[must_use]
    pub const fn next(self) -> Self {
        Self::ALL[(self as usize + 1) % Self::ALL.len()]
    }
}

impl fmt::Display for Backend {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.pad(self.id())
    }
}

impl FromStr for Backend {
    type Err = Error;

    fn from_str(id: &str) -> Result<Self, Error> {
        let all = Self::ALL.iter().copied();
        let found = all.clone().find(|backend| backend.id() == id);
        found.ok_or_else(|| Error::unknown("backend", id, all.map(Self::id)))
    }
}
