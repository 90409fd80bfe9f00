//! Breakpoints. A running game tests them itself, and a recording is searched for them here.

use ai_debug::{Breakpoint, Request, Track, Who, limits};
use assets::strings;

use super::{Debugger, Place};
use crate::panels::overlays::Notice;

/// The tick, the agent and the breakpoint.
pub type Hit = (u64, Who, Breakpoint);

/// Two that have no place differ by their conditions.
fn is_at(breakpoint: &Breakpoint, other: &Place) -> bool {
    (&breakpoint.kind, &breakpoint.place, breakpoint.nth) == (&other.kind, &other.place, other.nth)
        && (!other.place.is_empty() || breakpoint.condition == other.condition)
}

impl Debugger {
    pub fn breakpoint_at(&self, place: &Place) -> Option<&Breakpoint> {
        self.breakpoints.iter().find(|own| is_at(own, place))
    }

    /// One that does not fit the chosen agent's brain is refused at once.
    pub(super) fn set_breakpoint(&mut self, breakpoint: Breakpoint) -> Result<(), String> {
        let newest = *self.feed.recording().frames().end();
        let refusal = match self.track().map(|track| track.find(&breakpoint, newest)) {
            Some(Err(why)) => Some(why),
            _ if self.breakpoints.len() >= limits::BREAKPOINTS
                && self.breakpoint_at(&breakpoint).is_none() =>
            {
                Some(strings::TOO_MANY.fill(self.lang, limits::BREAKPOINTS))
            }
            _ => None,
        };
        if let Some(why) = refusal {
            return Err(strings::BAD_BREAKPOINT.fill_all(self.lang, &[&breakpoint, &why]));
        }
        self.breakpoints.retain(|own| !is_at(own, &breakpoint));
        self.breakpoints.push(breakpoint);
        self.renew_breakpoints();
        Ok(())
    }

    pub(super) fn clear_breakpoint(&mut self, breakpoint: &Breakpoint) {
        self.breakpoints.retain(|own| !is_at(own, breakpoint));
        self.renew_breakpoints();
    }

    fn renew_breakpoints(&mut self) {
        self.feed.send(Request::Breakpoints(self.breakpoints.clone()));
        self.look_ahead_again();
    }

    /// Among the ticks in memory that come `after` this one.
    pub(super) fn first_hit(&self, after: u64) -> Option<Hit> {
        let hits = self.breakpoints.iter().flat_map(|breakpoint| {
            let hit = move |track: Track<'_>| {
                Some((track.find(breakpoint, after).ok()??, track.who(), breakpoint))
            };
            self.feed.recording().agents().filter_map(hit)
        });
        hits.min_by_key(|hit| hit.0).map(|(tick, who, breakpoint)| (tick, who, breakpoint.clone()))
    }

    pub(super) fn show_hit(&mut self, (tick, who, breakpoint): Hit) -> Result<(), String> {
        self.choose(who.clone());
        self.stop_at(tick)?;
        let name = self.track().map_or_else(|| who.to_string(), Track::name);
        let text = strings::STOPPED_AT.fill(self.lang, format!("{breakpoint} · {name}"));
        self.notice = Some(Notice::Stopped(text));
        Ok(())
    }
}
