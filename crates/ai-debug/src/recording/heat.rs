//! What ran how often, and for how long.

use std::time::Duration;

use ai_core::{Outline, Site};
use serde::{Deserialize, Serialize};

/// How much each part of one brain has been used, by all its watched agents since recording began.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Heat {
    pub(crate) ticks: u64,
    parts: Vec<Tally>,
    edges: Vec<Tally>,
}

/// The use of one node, state or transition.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Tally {
    /// How often it began, was entered or was taken. 0 if it never ran.
    pub runs: u64,
    /// Game time: the length of the ticks that ended in it or below it.
    pub active: Duration,
    /// Real time that went into its own conditions, scripts and actions.
    pub processor: Duration,
}

impl Heat {
    pub(crate) fn of(outline: &Outline) -> Self {
        let zeros = |count| vec![Tally::default(); count];
        Self { ticks: 0, parts: zeros(outline.parts.len()), edges: zeros(outline.edges.len()) }
    }

    /// How many ticks have been counted.
    pub fn ticks(&self) -> u64 {
        self.ticks
    }

    /// That of one `site` of the brain's outline.
    pub fn at(&self, site: Site) -> Tally {
        match site {
            Site::Part(part) => self.parts.get(part),
            Site::Edge(edge) => self.edges.get(edge),
        }
        .copied()
        .unwrap_or_default()
    }

    pub(crate) fn add(&mut self, site: Site, add: impl FnOnce(&mut Tally)) {
        match site {
            Site::Part(part) => self.parts.get_mut(part),
            Site::Edge(edge) => self.edges.get_mut(edge),
        }
        .map(add);
    }

    /// Becomes `other`, if that is a later count for the same brain.
    pub(crate) fn take(&mut self, other: &Self) {
        let shape = |own: &Self| (own.parts.len(), own.edges.len());
        if other.ticks >= self.ticks && shape(other) == shape(self) {
            self.clone_from(other);
        }
    }
}
