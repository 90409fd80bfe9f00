//! What the code of a generated chart calls. Not part of the public API.
//!
//! That code has the chart's guards, exits, entries and actions as a `match` on the active state. The
//! order of a tick, rings, the stack and the queue follow the interpreter's own rules, in [`Run`].

mod alone;
mod hosted;
mod tables;

pub use alloc::{boxed::Box, string::String, vec::Vec};
pub use core::any::Any;

#[cfg(feature = "files")]
pub use ai_core::generated::from_file;
pub use ai_core::{
    Agent, PostError,
    Status::{self, Failure, Running, Success},
    engine::{Host, Message},
    generated::{
        Code, MS, NO_NODE, OnceBox, Recipe, Support, WithData, attempt, from_json, support,
    },
};
use ai_core::{Cause, engine::Clock};
pub use alone::Alone;
pub use hosted::build;
pub use tables::{Fixed, State, Tables, entries, route, state};

use crate::run::{
    Steps,
    work::{time_after, wind_timer},
};
pub use crate::{
    model::Kind,
    run::{Aim, Choice, Hooks, List, Record, Reentered, Route, Run, Search, program::Entries},
};

/// The transitions that are to be taken together.
pub type Choices = List<Choice>;

impl<'a> Search<'a> {
    /// For the lane of `top`, when the states round that have been asked.
    #[inline(always)]
    pub fn within(top: usize, chosen: &'a [Choice]) -> Self {
        Self { chosen, any_from: top, own_from: top }
    }
}

impl<H: ?Sized, P: Steps<H>> Run<'_, H, P> {
    /// The innermost active state in the lane of `state`. There is no such state if there is none.
    #[inline(always)]
    pub fn innermost(&self, state: usize) -> usize {
        self.words()[self.program.words(state).lane].wrapping_sub(1) as usize
    }

    #[inline(always)]
    pub fn is_in(&self, state: usize) -> bool {
        self.program.is_active(self.words(), state)
    }

    /// Whether some states do nothing more in this tick.
    #[inline(always)]
    pub fn any_rests(&self) -> bool {
        self.taken.any_rests()
    }

    /// The nanoseconds that the last transition has left of the tick.
    #[inline(always)]
    pub fn left(&self) -> u64 {
        self.left
    }

    /// Those of the whole tick.
    #[inline(always)]
    pub fn dt(&self) -> u64 {
        self.dt
    }

    /// Takes the transition that was `found` for the result or the timer of `state`, which had `time`.
    #[inline(always)]
    pub fn take_found(&mut self, state: usize, time: u64, found: Option<usize>) -> Reentered {
        self.take_at_work((state, time), found?, Cause::Timer)
    }

    /// Lets `time` pass on the timer of `state`, and says whether its one transition, which has no guard,
    /// is `due`.
    #[inline(always)]
    pub fn is_due(&mut self, state: usize, time: u64, due: u64) -> bool {
        let before = self.wind(state, [due; 2], time);
        before.inspect(|&before| self.left = time_after(before, due, time)).is_some()
    }

    /// Lets `time` pass on the timer of `state`, and takes those of its `timed` transitions that are due.
    #[inline(always)]
    pub fn timer(
        &mut self,
        (state, time): (usize, u64),
        timed: &[(u64, usize)],
        is_enabled: impl FnMut(&mut Self, usize) -> bool,
        work_inside: impl FnOnce(&mut Self, u64) -> Reentered,
    ) -> Reentered {
        let before = self.wind(state, [timed[0].0, timed[timed.len() - 1].0], time)?;
        self.take_timed((state, time), (before, timed), is_enabled, work_inside)
    }

    #[inline(always)]
    fn wind(&mut self, state: usize, [first, last]: [u64; 2], time: u64) -> Option<Clock> {
        let timer = self.program.words(state).timer.filter(|_| self.may_work(state))?;
        wind_timer(
            (self.words.as_mut(), timer),
            [Clock::running(first).0, Clock::running(last).0],
            time,
        )
    }
}
