//! Reading one agent out of a recording.

use std::{fmt, sync::Arc};

use ai_core::Outline;
use ai_tools::Thought;

use super::{
    Definition, Listed, Recording, Who,
    track::{RECALL, Span, Tick},
};
use crate::{Breakpoint, Heat, Moment, breakpoint::first_word};

/// One agent of a [`Recording`]. What it says of a frame is true of the agent's last tick up to then.
#[derive(Clone, Copy)]
pub struct Track<'a> {
    pub(super) recording: &'a Recording,
    pub(super) kind: &'a str,
    pub(super) number: u64,
    pub(crate) listed: &'a Listed,
}

/// Something to show on a timeline.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Mark {
    /// The game gave the agent an event.
    Event,
    /// An expression went wrong, or a limit was reached.
    Error,
    /// The agent went on in another brain.
    Edit,
}

impl<'a> Track<'a> {
    /// Its kind and number.
    pub fn who(self) -> Who {
        Who::new(self.kind, self.number)
    }

    /// Its kind.
    pub fn kind(self) -> &'a str {
        self.kind
    }

    /// Its number.
    pub fn number(self) -> u64 {
        self.number
    }

    /// The name that the game gave it, or else its kind and number.
    pub fn name(self) -> String {
        if self.listed.name.is_empty() { self.who().to_string() } else { self.listed.name.clone() }
    }

    /// Whether its ticks are being kept, as of the recording's last frame.
    pub fn is_watched(self) -> bool {
        self.listed.is_watched
    }

    /// Whether it had left the game before `frame`.
    pub fn is_gone(self, frame: u64) -> bool {
        self.listed.is_gone && self.listed.seen.is_none_or(|seen| seen.frame < frame)
    }

    /// The frames from its first recorded tick to its last, if it has any.
    pub fn frames(self) -> Option<std::ops::RangeInclusive<u64>> {
        Some(self.listed.spans.front()?.first..=self.listed.spans.last_frame()?)
    }

    /// The span that holds `frame`. One that has ended counts for as long as the agent is watched.
    fn span(self, frame: u64) -> Option<(usize, &'a Span)> {
        let (spans, place) = (&self.listed.spans, self.listed.spans.at(frame)?);
        let has_ended = spans[place].ends_watch && spans[place].last < frame;
        (!has_ended).then(|| (place, &spans[place]))
    }

    fn brain(self, id: u32) -> Option<&'a Definition> {
        self.recording.brains.get(&id)
    }

    /// Its brain in `frame`, or else when it was last seen, with the part that it was in.
    fn place(self, frame: u64) -> Option<(&'a Definition, Option<u32>)> {
        let recorded = self.span(frame).map(|(_, span)| (span.brain, span.doing));
        let (brain, doing) = recorded.or(self.listed.seen.map(|seen| (seen.brain, seen.doing)))?;
        Some((self.brain(brain)?, doing))
    }

    /// Whether it has a [`moment`](Self::moment) in `frame`.
    pub fn is_recorded(self, frame: u64) -> bool {
        self.span(frame).is_some()
    }

    /// The action or the state that it is in, without parameters. For a frame that is not
    /// [recorded](Self::is_recorded), it is the one that it was last seen in.
    pub fn doing(self, frame: u64) -> Option<&'a str> {
        let (brain, doing) = self.place(frame)?;
        Some(first_word(&brain.outline.parts.get(doing? as usize)?.label))
    }

    /// Its brain, likewise.
    pub fn outline(self, frame: u64) -> Option<&'a Arc<Outline>> {
        self.place(frame).map(|(brain, _)| &brain.outline)
    }

    /// The heat of that brain.
    pub fn heat(self, frame: u64) -> Option<&'a Heat> {
        self.place(frame).map(|(brain, _)| &brain.heat)
    }

    fn tick(self, span: &Span) -> Option<Tick> {
        span.tick(&self.brain(span.brain)?.outline)
    }

    /// All that is known of it in `frame`, if it was watched then.
    pub fn moment(self, frame: u64) -> Option<Moment> {
        let ((place, span), spans) = (self.span(frame)?, &self.listed.spans);
        let Tick { active, variables, .. } = self.tick(span)?;
        let thought = |place: usize| {
            Some(Thought::new(spans[place].last.min(frame), self.tick(&spans[place])?.steps))
        };
        let thoughts = spans.recall(place, RECALL).into_iter().rev().map_while(thought).collect();
        let outline = Arc::clone(&self.brain(span.brain)?.outline);
        Some(Moment { name: self.name(), outline, thoughts, active, variables })
    }

    /// The frames in which something began or ended, or an event came. Of a run of equal ticks only
    /// the first counts.
    pub fn decisions(self) -> impl DoubleEndedIterator<Item = u64> + 'a {
        self.listed.spans.iter().filter(|span| span.is_decision).map(|span| span.first)
    }

    /// Its marks, in order.
    pub fn marks(self) -> impl Iterator<Item = (u64, Mark)> + 'a {
        let mut brain = None;
        self.listed.spans.iter().flat_map(move |span| {
            let is_edit = brain.replace(span.brain).is_some_and(|old| old != span.brain);
            [(span.has_event, Mark::Event), (span.has_error, Mark::Error), (is_edit, Mark::Edit)]
                .into_iter()
                .filter_map(|(is_so, mark)| is_so.then_some((span.first, mark)))
        })
    }

    /// The first frame `after` this one in which it would have hit `breakpoint`. Fails, and says why,
    /// if the breakpoint fits none of the brains that it has from then on.
    pub fn find(self, breakpoint: &Breakpoint, after: u64) -> Result<Option<u64>, String> {
        let spans = self.listed.spans.iter().skip(self.listed.spans.at(after).unwrap_or(0));
        let (mut armed, mut was_met, mut outcome) = (None, false, None);
        for span in spans.filter(|_| breakpoint.kind == self.kind) {
            let (Some(brain), Some(tick)) = (self.brain(span.brain), self.tick(span)) else {
                continue;
            };
            armed.take_if(|(id, _)| *id != span.brain);
            let arm = || (span.brain, breakpoint.arm(&brain.outline, &tick.variables));
            match &armed.get_or_insert_with(arm).1 {
                Err(why) => _ = outcome.get_or_insert_with(|| Err(why.clone())),
                Ok(armed) => {
                    let is_met = armed.is_met(self.number, &tick, &brain.outline);
                    let is_new = !armed.is_anywhere() || !was_met && span.first > after;
                    if is_met && is_new && span.last > after {
                        return Ok(Some(span.first.max(after + 1)));
                    }
                    (was_met, outcome) = (is_met, Some(Ok(None)));
                }
            }
        }
        outcome.unwrap_or(Ok(None))
    }
}

impl fmt::Debug for Track<'_> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_tuple("Track").field(&self.name()).field(&self.frames()).finish()
    }
}
