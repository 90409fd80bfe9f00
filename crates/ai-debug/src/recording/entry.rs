//! The entries that a recording is built from, and how it is turned back into them.

use ai_core::{
    Outline,
    limits::{DEPTH, NESTING},
};
use serde::{Deserialize, Serialize};

use super::{Definition, Listed, Recording, Sighting, Who, heat::Heat, track::Span};
use crate::{News, blocks::Blocks, limits};

/// One change to a recording. A file stores a variant by its place, so new ones go last.
#[derive(Serialize, Deserialize)]
pub enum Entry {
    /// Reading can begin here: all that is needed from `first` to `last` follows.
    Keyframe {
        first: Option<u64>,
        last: u64,
    },
    /// This frame begins.
    Frame(u64),
    Brain {
        id: u32,
        kind: String,
        outline: Outline,
    },
    Heat {
        brain: u32,
        heat: Heat,
    },
    Agent {
        who: Who,
        name: String,
        is_watched: bool,
    },
    Gone(Who),
    /// The kind of the agent in this entry and the next three is that of its brain.
    Seen {
        number: u64,
        sighting: Sighting,
    },
    /// Part of a keyframe, which a reader that has come this far knows already.
    Past {
        number: u64,
        span: Span,
    },
    Tick {
        number: u64,
        span: Span,
    },
    /// The agent's last tick came again in this frame.
    Repeat {
        number: u64,
        brain: u32,
    },
    /// For the debugger, and no part of the recording.
    News(News),
}

/// Whether diagrams and reasons can rely on `outline`, which may have come from anywhere.
fn is_sound(outline: &Outline) -> bool {
    let has = |&part: &usize| part < outline.parts.len();
    let mut depths: Vec<usize> = Vec::new();
    for part in &outline.parts {
        match part.parent.map_or(Some(&0), |parent| depths.get(parent)) {
            Some(&above) if above <= DEPTH * NESTING => depths.push(above + 1),
            _ => return false,
        }
    }
    outline.parts.iter().flat_map(|part| &part.gate).all(has)
        && outline.edges.iter().all(|edge| has(&edge.from) && edge.to.iter().all(has))
}

impl Recording {
    /// An entry that makes no sense here is passed over.
    pub(crate) fn apply(&mut self, entry: Entry) {
        let frame = self.last;
        match entry {
            Entry::Keyframe { first, last } => {
                self.last = frame.max(last);
                self.first = self.first.or(first.map(|first| first.min(last)));
            }
            Entry::Frame(next) => {
                self.trim();
                self.last = frame.max(next);
            }
            Entry::Brain { id, kind, outline } => {
                if !self.brains.contains_key(&id) && is_sound(&outline) {
                    let brain =
                        Definition { kind, heat: Heat::of(&outline), outline: outline.into() };
                    self.bytes += brain.bytes();
                    self.brains.insert(id, brain);
                }
            }
            Entry::Heat { brain, heat } => {
                self.brains.get_mut(&brain).into_iter().for_each(|own| own.heat.take(&heat));
            }
            Entry::Agent { who, mut name, is_watched } => {
                if let Some(listed) = self.list(&who.kind, who.number) {
                    name.truncate(name.floor_char_boundary(limits::TEXT));
                    (listed.name, listed.is_watched, listed.is_gone) = (name, is_watched, false);
                    if !is_watched {
                        listed.spans.end_watch();
                    }
                }
            }
            Entry::Gone(who) => self.remove(&who),
            Entry::Seen { number, sighting } => self.change(number, sighting, |_| {}),
            Entry::Past { span, .. } | Entry::Tick { span, .. }
                if span.first > span.last || span.last > frame => {}
            Entry::Past { number, span } => self.change(number, span.sighting(), |listed| {
                if listed.spans.last_frame() < Some(span.first) {
                    listed.spans.push(span);
                }
            }),
            Entry::Tick { number, span } => {
                self.first.get_or_insert(span.first);
                self.change(number, span.sighting(), |listed| listed.spans.push(span));
            }
            Entry::Repeat { number, brain } => {
                self.change(number, Sighting { frame, brain, doing: None }, |listed| {
                    listed.spans.repeat(frame);
                    listed.seen = listed.spans.back().map(Span::sighting);
                });
            }
            Entry::News(_) => {}
        }
    }

    fn change(&mut self, number: u64, sighting: Sighting, change: impl FnOnce(&mut Listed)) {
        let Some(kind) = self.brains.get(&sighting.brain).map(|own| own.kind.clone()) else {
            return;
        };
        let Some(listed) = self.list(&kind, number) else { return };
        if listed.seen.is_none_or(|seen| seen.frame <= sighting.frame) {
            (listed.seen, listed.is_gone) = (Some(sighting), false);
        }
        let before = listed.spans.bytes();
        change(listed);
        self.bytes = listed.spans.bytes() + self.bytes - before;
    }

    fn remove(&mut self, who: &Who) {
        let Some(all) = self.kinds.get_mut(&who.kind) else { return };
        match all.get_mut(&who.number) {
            Some(own) if !own.spans.is_empty() => {
                (own.is_gone, own.is_watched) = (true, false);
                own.spans.end_watch();
            }
            _ => self.listed -= usize::from(all.remove(&who.number).is_some()),
        }
        if all.is_empty() {
            self.kinds.remove(&who.kind);
        }
    }

    /// All of it, as blocks.
    pub(crate) fn whole(&self) -> Vec<u8> {
        self.keyframe(self.first, super::RECALL)
    }

    /// Only what is needed to go on from its last frame.
    pub(crate) fn present(&self) -> Vec<u8> {
        self.keyframe(self.first.map(|_| self.last), self.recall_within(2_000).max(1))
    }

    fn keyframe(&self, first: Option<u64>, depth: usize) -> Vec<u8> {
        let mut blocks = Blocks::default();
        blocks.push(&Entry::Keyframe { first, last: self.last });
        for (&id, Definition { kind, outline, heat }) in &self.brains {
            blocks.push(&Entry::Brain { id, kind: kind.clone(), outline: Outline::clone(outline) });
            blocks.push(&Entry::Heat { brain: id, heat: heat.clone() });
        }
        for track in self.agents() {
            let (number, Listed { name, is_watched, is_gone, seen, spans }) =
                (track.number, track.listed);
            let has_ticks = *is_watched || spans.last_frame() >= first;
            if *is_gone && !has_ticks {
                continue;
            } else if *is_watched || !name.is_empty() {
                let (name, is_watched) = (name.clone(), *is_watched);
                blocks.push(&Entry::Agent { who: track.who(), name, is_watched });
            }
            for span in spans.from(first.unwrap_or(0), depth).filter(|_| has_ticks) {
                blocks.push(&Entry::Past { number, span: span.clone() });
            }
            seen.iter().for_each(|&sighting| blocks.push(&Entry::Seen { number, sighting }));
            if *is_gone {
                blocks.push(&Entry::Gone(track.who()));
            }
        }
        blocks.take()
    }
}

impl Span {
    fn sighting(&self) -> Sighting {
        Sighting { frame: self.last, brain: self.brain, doing: self.doing }
    }
}
