//! What has been recorded. A recorder, a file and the link each build it from the same entries.

pub(crate) mod entry;
pub(crate) mod file;
pub(crate) mod heat;
pub(crate) mod track;
pub(crate) mod view;

use std::{
    collections::{BTreeMap, BTreeSet},
    fmt,
    ops::RangeInclusive,
    sync::Arc,
};

use ai_core::Outline;
use serde::{Deserialize, Serialize};

use crate::{Track, limits};
use heat::Heat;
use track::{RECALL, Spans};

/// An agent, as the game tells the recorder. It prints as `guard #12`.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Who {
    /// What sort of agent it is, which is usually the name of its brain.
    pub kind: String,
    /// What tells it from the others of its kind.
    pub number: u64,
}

impl Who {
    /// The agent of this `kind` with this `number`.
    pub fn new(kind: &str, number: u64) -> Self {
        Self { kind: kind.into(), number }
    }
}

impl fmt::Display for Who {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{} #{}", self.kind, self.number)
    }
}

/// A stretch of a game: a list of its agents, and every tick of those that are watched.
#[derive(Clone)]
pub struct Recording {
    /// `None` until the first tick has been recorded.
    first: Option<u64>,
    last: u64,
    pub(crate) brains: BTreeMap<u32, Definition>,
    pub(crate) kinds: BTreeMap<String, BTreeMap<u64, Listed>>,
    pub(crate) listed: usize,
    /// Of spans and outlines. Beyond the `budget`, the oldest frames are dropped.
    bytes: usize,
    pub(crate) budget: usize,
}

/// One version of a brain, as one kind of agent uses it.
#[derive(Clone)]
pub(crate) struct Definition {
    pub kind: String,
    pub outline: Arc<Outline>,
    pub heat: Heat,
}

impl Definition {
    fn bytes(&self) -> usize {
        256 * (1 + self.outline.parts.len() + self.outline.edges.len())
    }
}

/// An agent in the list.
#[derive(Clone, Default)]
pub(crate) struct Listed {
    pub name: String,
    pub is_watched: bool,
    /// Its ticks are still here, but it has left the game.
    pub is_gone: bool,
    pub seen: Option<Sighting>,
    pub spans: Spans,
}

/// When an agent was last seen, and in which leaf or state of which brain.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub(crate) struct Sighting {
    pub frame: u64,
    pub brain: u32,
    pub doing: Option<u32>,
}

impl Recording {
    pub(crate) fn new(budget: usize) -> Self {
        let (brains, kinds) = Default::default();
        Self { first: None, last: 0, brains, kinds, listed: 0, bytes: 0, budget }
    }

    /// The frames that it holds. A game's first frame is 1.
    pub fn frames(&self) -> RangeInclusive<u64> {
        self.first.unwrap_or(self.last)..=self.last
    }

    /// Its agents, by kind and then by number.
    pub fn agents(&self) -> impl Iterator<Item = Track<'_>> {
        self.kinds.iter().flat_map(move |(kind, all)| {
            all.iter().map(move |(&number, listed)| Track { recording: self, kind, number, listed })
        })
    }

    /// One of them.
    pub fn agent(&self, kind: &str, number: u64) -> Option<Track<'_>> {
        let (kind, all) = self.kinds.get_key_value(kind)?;
        Some(Track { recording: self, kind, number, listed: all.get(&number)? })
    }

    /// About how much memory its ticks and brains take, without the list of agents.
    pub fn bytes(&self) -> usize {
        self.bytes
    }

    /// Adds the agent to the list if it is not there, unless the list is full.
    fn list(&mut self, kind: &str, number: u64) -> Option<&mut Listed> {
        if self.agent(kind, number).is_none() {
            if self.listed >= limits::AGENTS || kind.len() > limits::TEXT {
                return None;
            }
            self.kinds.entry(kind.into()).or_default().insert(number, Listed::default());
            self.listed += 1;
        }
        self.kinds.get_mut(kind)?.get_mut(&number)
    }

    fn all(&self) -> impl Iterator<Item = &Listed> {
        self.kinds.values().flat_map(BTreeMap::values)
    }

    /// How many earlier decisions each agent gets, if about `spans` are to be shared out.
    fn recall_within(&self, spans: usize) -> usize {
        let tracks = self.all().filter(|own| !own.spans.is_empty()).count();
        (spans / tracks.max(1)).min(RECALL)
    }

    /// Drops the oldest frames, but for the decisions that explain the first one that is left.
    fn trim(&mut self) {
        if self.bytes <= self.budget {
            return;
        }
        let depth = self.recall_within(self.all().map(|own| own.spans.len()).sum::<usize>() / 4);
        // Well below the budget, so that this is seldom needed.
        while self.bytes > self.budget / 4 * 3 {
            let first = *self.frames().start();
            let first = first + (self.last - first).div_ceil(4);
            self.drop_before(first, if first == self.last { 0 } else { depth });
            if first == self.last {
                break;
            }
        }
    }

    fn drop_before(&mut self, first: u64, depth: usize) {
        let mut used = BTreeSet::new();
        for all in self.kinds.values_mut() {
            all.retain(|_, own| !own.is_gone || own.spans.last_frame() >= Some(first));
            for own in all.values_mut() {
                if !own.is_watched && own.spans.last_frame() < Some(first) {
                    own.spans = Spans::default();
                }
                own.spans.drop_before(first, depth);
                used.extend(own.spans.iter().map(|span| span.brain));
                used.extend(own.seen.map(|seen| seen.brain));
            }
        }
        self.kinds.retain(|_, all| !all.is_empty());
        self.brains.retain(|id, _| used.contains(id));
        (self.first, self.listed) = (Some(first), self.all().count());
        self.bytes = self.all().map(|own| own.spans.bytes()).sum::<usize>()
            + self.brains.values().map(Definition::bytes).sum::<usize>();
    }
}

impl fmt::Debug for Recording {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut out = out.debug_struct("Recording");
        out.field("frames", &self.frames()).field("agents", &self.listed).finish_non_exhaustive()
    }
}
