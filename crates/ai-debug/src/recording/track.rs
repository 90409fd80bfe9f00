//! One agent's ticks. They are kept encoded, and a run of equal ones is kept once.

use std::collections::{BTreeSet, VecDeque};

use ai_core::{Outline, Phase, Site, Status, data::Value};
use ai_tools::Step;
use serde::{Deserialize, Serialize};

use crate::{blocks, limits};

/// How many earlier decisions a reason may need.
pub const RECALL: usize = 24;

/// What one agent's brain did in one frame, and where that left it.
#[derive(Default, Serialize, Deserialize)]
pub struct Tick {
    pub steps: Vec<Step>,
    /// The nodes that began, the states that were entered and the transitions that were taken.
    pub entered: Vec<Site>,
    pub active: Vec<(usize, Phase)>,
    pub variables: Vec<(String, Value)>,
}

impl Tick {
    fn encode(&mut self) -> Vec<u8> {
        self.steps.drain(..self.steps.len().saturating_sub(limits::STEPS));
        self.entered.truncate(limits::STEPS);
        let bytes = blocks::encode(self, Vec::new());
        if bytes.len() <= limits::TICK_BYTES {
            return bytes;
        }
        let is_small = |step: &Step| blocks::encode(step, Vec::new()).len() <= 200;
        self.steps.retain(is_small);
        self.variables.clear();
        blocks::encode(self, Vec::new())
    }

    /// Whether it speaks only of what `outline` has.
    fn fits(&self, outline: &Outline) -> bool {
        let named = self.steps.iter().flat_map(Step::sites).chain(self.entered.iter().copied());
        named.chain(self.active.iter().map(|own| Site::Part(own.0))).all(|site| match site {
            Site::Part(part) => part < outline.parts.len(),
            Site::Edge(edge) => edge < outline.edges.len(),
        })
    }
}

/// The first of the innermost parts that an agent is in.
pub fn doing(active: &[(usize, Phase)], outline: &Outline) -> Option<u32> {
    let present = || active.iter().filter(|own| own.1 != Phase::Suspended).map(|own| own.0);
    let child = |&holder: &usize| {
        present()
            .find(|&part| outline.parts.get(part).is_some_and(|own| own.parent == Some(holder)))
    };
    std::iter::successors(present().next(), child).last().map(|part| part as u32)
}

/// A [`Tick`] that came in every frame from `first` to `last` in which the agent had one.
#[derive(Clone, Serialize, Deserialize)]
pub struct Span {
    pub first: u64,
    pub last: u64,
    pub brain: u32,
    pub doing: Option<u32>,
    pub is_decision: bool,
    pub has_event: bool,
    pub has_error: bool,
    /// Whether the agent ceased to be watched after it.
    pub ends_watch: bool,
    /// The parts whose actions are running, each with the frame in which it started.
    started: Vec<(usize, u64)>,
    tick: Vec<u8>,
}

impl Span {
    /// `tick` of the brain with this id and `outline`, in a frame that comes after the span `before`.
    pub fn new(
        frame: u64,
        (brain, outline): (u32, &Outline),
        tick: &mut Tick,
        before: Option<&Self>,
    ) -> Self {
        let before = before.filter(|own| own.leads_to(brain));
        let mut started = before.map(|own| own.started.clone()).unwrap_or_default();
        let mut last_ran = None;
        for step in &tick.steps {
            if let Step::Ran { part, first, status, .. } = *step {
                last_ran = Some(part as u32);
                started.retain(|own| own.0 != part || !first);
                started.extend((first && status == Status::Running).then_some((part, frame)));
            }
        }
        started.retain(|&(part, _)| tick.active.contains(&(part, Phase::Running)));
        let has = |wanted: fn(&Step) -> bool| tick.steps.iter().any(wanted);
        let is_working = |&part: &u32| started.iter().any(|own| own.0 == part as usize);
        let doing = doing(&tick.active, outline);
        Self {
            first: frame,
            last: frame,
            brain,
            doing: doing.filter(is_working).or(last_ran.filter(|_| doing.is_none())).or(doing),
            is_decision: has(Step::is_change),
            has_event: has(|step| matches!(step, Step::Received { .. })),
            has_error: has(|step| matches!(step, Step::Error { .. })),
            ends_watch: false,
            started,
            tick: tick.encode().into_boxed_slice().into_vec(),
        }
    }

    pub fn repeats(&self, earlier: &Self) -> bool {
        earlier.leads_to(self.brain) && self.tick == earlier.tick && self.started == earlier.started
    }

    /// Whether the next span goes on from this one, if it is of `brain`.
    pub fn leads_to(&self, brain: u32) -> bool {
        self.brain == brain && !self.ends_watch
    }

    /// `None` if it is damaged.
    pub fn tick(&self, outline: &Outline) -> Option<Tick> {
        postcard::from_bytes(&self.tick).ok().filter(|tick: &Tick| tick.fits(outline))
    }

    fn bytes(&self) -> usize {
        // A list may have room for twice its spans, and an allocator keeps a little with each block.
        2 * size_of::<Self>() + 32 + self.tick.len() + size_of_val(&self.started[..])
    }
}

/// In order, and not overlapping.
#[derive(Clone, Default)]
pub struct Spans {
    all: VecDeque<Span>,
    bytes: usize,
}

impl std::ops::Deref for Spans {
    type Target = VecDeque<Span>;

    fn deref(&self) -> &Self::Target {
        &self.all
    }
}

impl Spans {
    pub fn bytes(&self) -> usize {
        self.bytes
    }

    pub fn last_frame(&self) -> Option<u64> {
        self.all.back().map(|span| span.last)
    }

    /// Adds `span`, in place of whatever was there from its first frame on.
    pub fn push(&mut self, span: Span) {
        while let Some(old) = self.all.pop_back_if(|old| old.first >= span.first) {
            self.bytes -= old.bytes();
        }
        self.all.back_mut().into_iter().for_each(|old| old.last = old.last.min(span.first - 1));
        self.bytes += span.bytes();
        self.all.push_back(span);
    }

    /// The last tick came again in `frame`.
    pub fn repeat(&mut self, frame: u64) {
        self.all.back_mut().into_iter().for_each(|span| span.last = span.last.max(frame));
    }

    pub fn end_watch(&mut self) {
        self.all.back_mut().into_iter().for_each(|span| span.ends_watch = true);
    }

    /// The place of the last span that begins in or before `frame`.
    pub fn at(&self, frame: u64) -> Option<usize> {
        self.all.partition_point(|span| span.first <= frame).checked_sub(1)
    }

    /// `place`, and the places of the spans that explain it: `depth` decisions of the same brain, and
    /// the starts of its running actions.
    pub fn recall(&self, place: usize, depth: usize) -> BTreeSet<usize> {
        let span = &self.all[place];
        let earlier = (0..place).rev().take_while(|&own| self.all[own].leads_to(span.brain));
        let decisions = earlier.filter(|&own| self.all[own].is_decision).take(depth);
        let starts = span.started.iter().filter_map(|&(_, frame)| self.at(frame));
        let starts = starts.filter(|&own| own < place && self.all[own].brain == span.brain);
        decisions.chain(starts).chain([place]).collect()
    }

    /// The spans from `frame` on, after those that explain the first of them.
    pub fn from(&self, frame: u64, depth: usize) -> impl Iterator<Item = &Span> {
        let (kept, rest) =
            self.at(frame).map(|place| (self.recall(place, depth), place + 1)).unwrap_or_default();
        kept.into_iter().chain(rest..self.all.len()).map(|place| &self.all[place])
    }

    pub fn drop_before(&mut self, frame: u64, depth: usize) {
        let Some(place) = self.at(frame) else { return };
        let (kept, mut places) = (self.recall(place, depth), 0..);
        self.all.retain(|_| places.next().is_some_and(|own| own > place || kept.contains(&own)));
        self.all.shrink_to_fit();
        self.bytes = self.all.iter().map(Span::bytes).sum();
    }
}
