//! Moving through time: pausing and stepping a game, and playing a recording.

use ai_debug::Request;
use assets::strings;

use super::{Debugger, breakpoints::Hit};
use crate::{
    panels::{overlays::Notice, widgets::grouped},
    session::POLL,
};

/// A recording does not know its game's frame rate, and is played at the usual one.
const TICKS_A_SECOND: f32 = 60.0;

/// How the cursor moves by itself.
pub enum Motion {
    Still,
    Playing {
        /// The share of a tick that has passed.
        glide: f32,
        /// The end of the part that has been searched for a hit, and the first hit in it.
        ahead: Option<(u64, Option<Hit>)>,
    },
    /// Looking for the next hit, one part of a file in each frame.
    Searching {
        from: u64,
    },
}

impl Debugger {
    /// The tick on show.
    pub fn now(&self) -> u64 {
        let (first, last) = self.feed.ticks().into_inner();
        self.cursor.unwrap_or(last).min(last).max(first)
    }

    /// Whether the tick on show changes by itself.
    pub fn is_running(&self) -> bool {
        let keeps_up = |game: &ai_debug::GameStatus| !game.is_paused && self.cursor.is_none();
        self.feed.game().is_some_and(keeps_up) || !matches!(self.motion, Motion::Still)
    }

    /// Lets `seconds` of the user's time pass, and takes in what has come from the game.
    pub fn pass(&mut self, seconds: f32) {
        (self.since_news, self.since_poll) = (self.since_news + seconds, self.since_poll + seconds);
        if self.since_news > Notice::SECONDS {
            self.notice.take_if(|notice| matches!(notice, Notice::Done(_)));
        }
        self.feed.poll().into_iter().for_each(|news| self.hear(news));
        if self.since_poll >= POLL {
            self.since_poll = 0.0;
            self.send_edits();
        }
        self.choose_somebody();
        let outcome = self.advance(seconds.min(0.25));
        self.report(outcome);
    }

    fn advance(&mut self, seconds: f32) -> Result<(), String> {
        let (now, last) = (self.now(), *self.feed.ticks().end());
        // A failure leaves it still.
        let (glide, ahead, from) = match std::mem::replace(&mut self.motion, Motion::Still) {
            Motion::Still => return Ok(()),
            Motion::Playing { glide, ahead } => {
                (glide + seconds * TICKS_A_SECOND * self.speed(), ahead, None)
            }
            Motion::Searching { from } => (f32::MAX, None, Some(from)),
        };
        let (end, hit) = match ahead.filter(|own| own.0 > now) {
            Some(ahead) => ahead,
            None => {
                self.feed.load(now.saturating_add(1))?;
                (*self.feed.recording().frames().end(), self.first_hit(now))
            }
        };
        let target = now.saturating_add(glide as u64).min(end);
        match (hit, from) {
            (Some(hit), _) if hit.0 <= target => return self.show_hit(hit),
            (_, Some(from)) if target == last || target <= now => {
                self.stop_at(from)?;
                return Err(strings::NO_HIT.fill(self.lang, grouped(from)));
            }
            (_, Some(from)) => self.motion = Motion::Searching { from },
            _ if target == last => {}
            (hit, None) => {
                self.motion = Motion::Playing { glide: glide.fract(), ahead: Some((end, hit)) }
            }
        }
        self.cursor = Some(target);
        self.feed.load(target)
    }

    /// A game that does not agree to be paused runs on, and only the view stands still.
    pub(super) fn toggle_pause(&mut self) -> Result<(), String> {
        let (first, last) = self.feed.ticks().into_inner();
        match (self.feed.game().map(|game| game.can_pause), self.is_running()) {
            (Some(true), true) if self.cursor.is_none() => _ = self.feed.send(Request::Pause),
            (_, true) => self.stop_at(self.now())?,
            (Some(_), false) => {
                self.cursor = None;
                self.feed.send(Request::Resume);
            }
            (None, false) => {
                self.stop_at(if self.now() == last { first } else { self.now() })?;
                self.motion = Motion::Playing { glide: 0.0, ahead: None };
            }
        }
        Ok(())
    }

    pub(super) fn step(&mut self) -> Result<(), String> {
        let is_newest = self.now() == *self.feed.ticks().end();
        if is_newest && self.feed.game().is_some_and(|game| game.can_pause) {
            self.cursor = None;
            self.feed.send(Request::Step);
            return Ok(());
        }
        self.stop_at(self.now().saturating_add(1))
    }

    /// Holds the view at `tick`, or at the nearest that there is.
    pub(super) fn stop_at(&mut self, tick: u64) -> Result<(), String> {
        let (first, last) = self.feed.ticks().into_inner();
        let tick = tick.min(last).max(first);
        self.motion = Motion::Still;
        self.feed.load(tick)?;
        self.cursor = Some(tick);
        Ok(())
    }

    /// With none in the part that is in memory, it goes to the edge of that.
    pub(super) fn seek_decision(&mut self, forwards: bool) -> Result<(), String> {
        let (now, (first, last)) = (self.now(), self.feed.recording().frames().into_inner());
        let mut decisions = self.track().into_iter().flat_map(|track| track.decisions());
        let tick = match forwards {
            true => decisions.find(|&tick| tick > now).unwrap_or(last.max(now.saturating_add(1))),
            false => {
                decisions.rfind(|&tick| tick < now).unwrap_or(first.min(now.saturating_sub(1)))
            }
        };
        drop(decisions);
        self.stop_at(tick)
    }

    pub(super) fn seek_hit(&mut self) -> Result<(), String> {
        if self.breakpoints.is_empty() {
            return Err(strings::ABOUT_PLACES.get(self.lang).into());
        }
        self.stop_at(self.now())?;
        self.motion = Motion::Searching { from: self.now() };
        Ok(())
    }

    /// What has been found ahead may no longer be the first hit.
    pub(super) fn look_ahead_again(&mut self) {
        if let Motion::Playing { ahead, .. } = &mut self.motion {
            *ahead = None;
        }
    }

    /// Whether it shows a recording, or the past of a game that has gone.
    pub fn is_replay(&self) -> bool {
        self.feed.game().is_none()
    }
}
