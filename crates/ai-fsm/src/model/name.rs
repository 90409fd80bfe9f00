//! The name of a state or an event that has no type of the user's.

use alloc::string::String;
use core::fmt;

/// A state or an event known only by its name, as those in a file are.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(transparent))]
pub struct Name(String);

impl Name {
    /// The name.
    pub fn as_str(&self) -> &str {
        &self.0
    }
}

impl core::borrow::Borrow<str> for Name {
    fn borrow(&self) -> &str {
        &self.0
    }
}

impl From<&str> for Name {
    fn from(name: &str) -> Self {
        Self(name.into())
    }
}

impl From<String> for Name {
    fn from(name: String) -> Self {
        Self(name)
    }
}

impl<T> From<ai_core::data::Event<T>> for Name {
    fn from(event: ai_core::data::Event<T>) -> Self {
        event.name().into()
    }
}

impl fmt::Display for Name {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&self.0)
    }
}

/// The bare name, as an enum's variant would print.
impl fmt::Debug for Name {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&self.0)
    }
}

/// What a state with no id in its file is called, before its number.
pub(crate) const MADE_UP: &str = "_state";

/// Whether `name` says only where a state stands in its file, which any edit may change.
pub(crate) fn is_made_up(name: &str) -> bool {
    name.strip_prefix(MADE_UP)
        .is_some_and(|rest| rest.trim_end_matches('_').parse::<usize>().is_ok())
}
