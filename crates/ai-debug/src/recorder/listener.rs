//! The observer of one call to a brain.

use std::{
    fmt::Debug,
    time::{Duration, Instant},
};

use ai_core::{Note, Site, data::Value, engine::name_of};
use ai_tools::Step;

use crate::{limits, recording::track::Tick};

/// What was heard in one call.
#[derive(Default)]
pub struct Heard {
    pub tick: Tick,
    /// How long the game's own code took, by the site that called it.
    pub times: Vec<(Site, Duration)>,
    /// The length of the tick, if the call was one.
    pub dt: Option<Duration>,
    /// Whether it was a halt, of which no observer is told.
    pub is_halt: bool,
    /// What the conditions that rules name were before it, by their places.
    pub conditions: Vec<(usize, Value)>,
}

/// An observer of no particular type. A game then compiles its engine once more, however many it has.
pub type Erased<'a, C, A> = &'a mut dyn FnMut(Note<'_, C, A>);

/// Passes each note on to the game's own observer.
pub struct Listener<'a, C, A> {
    pub heard: Heard,
    next: Erased<'a, C, A>,
    /// When the last note had been dealt with. A web page has no such clock.
    clock: Option<Instant>,
}

fn now() -> Option<Instant> {
    cfg!(not(target_arch = "wasm32")).then(Instant::now)
}

impl<'a, C: Debug, A: Debug> Listener<'a, C, A> {
    pub fn new(heard: Heard, next: Erased<'a, C, A>) -> Self {
        Self { heard, next, clock: now() }
    }

    pub fn note(&mut self, note: Note<'_, C, A>) {
        let Heard { tick, times, .. } = &mut self.heard;
        let worked = match note {
            Note::Ran { part, .. } | Note::Halted { part, .. } => Some(Site::Part(part)),
            Note::Checked { site, .. }
            | Note::Tested { site, .. }
            | Note::Wrote { site, .. }
            | Note::Performed { site, .. } => Some(site),
            _ => None,
        };
        times.extend(worked.zip(self.clock).map(|(site, clock)| (site, clock.elapsed())));
        match note {
            Note::Entered { part } => tick.entered.push(Site::Part(part)),
            Note::Took { edge, .. } => tick.entered.push(Site::Edge(edge)),
            _ => {}
        }
        if tick.steps.len() >= 2 * limits::STEPS {
            tick.steps.drain(..limits::STEPS);
        }
        tick.steps.extend(Step::of(&note, name_of, name_of));
        (self.next)(note);
        self.clock = now();
    }
}
