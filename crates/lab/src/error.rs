//! Why a game cannot be set up or changed.

use ai_core::text::{CannotWrite, Problem, nearest, printable};

/// Why a game cannot be set up or changed. The game is then as it was.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// Something is wrong with a file.
    #[error(transparent)]
    File(#[from] Problem),
    /// A brain cannot be written as a file.
    #[error(transparent)]
    CannotWrite(#[from] CannotWrite),
    /// A name is none of the valid ones.
    #[error("there is no {kind} `{}`\n help: {}", printable(name), help(name, valid))]
    #[non_exhaustive]
    Unknown {
        /// What it should name: `scene`, `role`.
        kind: &'static str,
        /// The name as given.
        name: String,
        /// The names that there are.
        valid: Vec<&'static str>,
    },
    /// A role's tree has a node that bonsai-bt's runtime cannot run.
    #[error("the backend `bt` cannot run the tree of `{role}`: {why}")]
    #[non_exhaustive]
    NotOnBonsai {
        /// The role.
        role: &'static str,
        /// The node, and what is wrong with it.
        why: String,
    },
    /// There are too many characters, or their trees are too deep, for bonsai-bt's runtime.
    #[error(
        "on the backend `bt` these characters would take about {needed} GiB, and the limit is \
         {limit}\n help: `bt-compiled` runs the same trees"
    )]
    #[non_exhaustive]
    TooLargeForBonsai {
        /// An estimate of their memory, in GiB.
        needed: u64,
        /// The most that is allowed, in GiB.
        limit: u64,
    },
    /// A number of characters was given for a scenario that has its own.
    #[error(
        "the scenario `{}` has its own characters, so their number cannot be chosen\n help: {}",
        printable(scenario),
        match generated.first() {
            Some(id) => format!("`{id}` is generated for any number"),
            None => "no scenario of this scene is generated".into(),
        }
    )]
    #[non_exhaustive]
    NotGenerated {
        /// The scenario as given.
        scenario: String,
        /// The ones that are generated.
        generated: Vec<&'static str>,
    },
    /// Brains of one scene were offered to a game of another.
    #[error("these brains belong to another scene")]
    OtherScene,
    /// A game cannot be put in a file.
    #[error("cannot save this game: {0}")]
    CannotSave(String),
    /// A save was played again, and came out otherwise.
    #[error(
        "this save does not play as it did: its hash differs after {ticks} ticks\n \
         help: it was made by a program with other rules"
    )]
    #[non_exhaustive]
    NotAsSaved {
        /// How many ticks had been played when that was noticed.
        ticks: u64,
    },
    /// No backend was given, so there is no game to play or to save.
    #[error("a game needs at least one side")]
    NoSides,
    /// A side's number is too high.
    #[error("there is no side {side}: this game has {sides}, numbered from 0")]
    #[non_exhaustive]
    NoSuchSide {
        /// The number as given.
        side: usize,
        /// How many there are.
        sides: usize,
    },
    /// A character's number is too high.
    #[error("there is no character {who}: this game has {characters}, numbered from 0")]
    #[non_exhaustive]
    NoSuchCharacter {
        /// The number as given.
        who: usize,
        /// How many there are.
        characters: usize,
    },
}

impl Error {
    pub(crate) fn unknown(
        kind: &'static str,
        name: &str,
        valid: impl IntoIterator<Item = &'static str>,
    ) -> Self {
        Self::Unknown { kind, name: name.into(), valid: valid.into_iter().collect() }
    }
}

fn help(wrong: &str, valid: &[&str]) -> String {
    match nearest(wrong, valid.iter().copied()) {
        Some(name) => format!("did you mean `{name}`?"),
        None => format!("expected one of: {}", valid.join(", ")),
    }
}
