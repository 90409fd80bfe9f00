//! What a scene calls things, and the kinds of character that it has.

use crate::{Color, Control, Phrase};

/// Something with a fixed id for files and flags, and a name for people.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Term {
    /// What files, flags and JSON call it.
    pub id: &'static str,
    /// What people call it.
    pub name: Phrase,
}

impl Term {
    /// A term from its id, its English and its Chinese.
    pub const fn new(id: &'static str, en: &'static str, zh: &'static str) -> Self {
        Self { id, name: Phrase::new(en, zh) }
    }
}

/// A fact as two clauses that can follow "because".
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Wording {
    /// The fact's name in brain files, with or without its parameters.
    pub id: &'static str,
    /// When it holds: "she is hungry", "她饿了".
    pub holds: Phrase,
    /// When it does not: "she is not hungry", "她不饿".
    pub fails: Phrase,
}

impl Wording {
    /// A wording.
    pub const fn new(id: &'static str, holds: Phrase, fails: Phrase) -> Self {
        Self { id, holds, fails }
    }
}

/// A kind of character. All who have it share one tree and one chart.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Role {
    /// What it is called. The id is the `ROLE` of `--brain ROLE=FILE`.
    pub term: Term,
    /// The colour that marks its characters.
    pub color: Color,
    /// Everything that they can be seen doing.
    pub activities: &'static [Activity],
    /// The keys with which a player [steers](crate::Scene::steer) one of them. Empty if nobody can.
    pub controls: &'static [Control],
    /// The [rules](ai_core::verify) that hold of its built-in tree and chart. Their files have them.
    pub rules: &'static [&'static str],
}

impl Role {
    /// A role.
    pub const fn new(term: Term, color: Color, activities: &'static [Activity]) -> Self {
        Self { term, color, activities, controls: &[], rules: &[] }
    }

    /// The same with these [`rules`](Self::rules).
    #[must_use]
    pub const fn with_rules(self, rules: &'static [&'static str]) -> Self {
        Self { rules, ..self }
    }

    /// The same, but a player can take one of its characters from her brain, and use these keys.
    #[must_use]
    pub const fn played_with(self, controls: &'static [Control]) -> Self {
        Self { controls, ..self }
    }
}

/// Something that a character can be seen doing.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Activity {
    /// What it is called.
    pub term: Term,
    /// The colour that marks it.
    pub color: Color,
}

impl Activity {
    /// An activity.
    pub const fn new(term: Term, color: Color) -> Self {
        Self { term, color }
    }
}
