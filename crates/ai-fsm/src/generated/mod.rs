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
    Steps, Unsettled,
    work::{time_after, wind_timer},
};
pub use crate::{
    model::Kind,
    run::{Aim, Choice, Hooks, List, Record, Reentered, Route, Run, Search, program::Entries},
};

/// The transitions that are to be taken together.
pub type Choices = List<Choice>;

impl<'a> Search<'a> {
    /// When these have been `chosen` for earlier regions.
    #[inline(always)]
    pub fn after(chosen: &'a [Choice]) -> Self {
        Self { chosen, ..Self::ALONE }
    }
}

impl<H: ?Sized, P: Steps<H>> Run<'_, H, P> {
    /// The innermost active state in the lane of `state`. It is no state if that lane is not active.
    #[inline(always)]
    pub fn innermost(&self, state: usize) -> usize {
        self.words()[self.program.words(state).lane].wrapping_sub(1) as usize
    }

    #[inline(always)]
    pub fn is_in(&self, state: usize) -> bool {
        self.program.is_active(self.words(), state)
    }

    /// Adds what was `found`, if anything, to the transitions that are to be taken together.
    #[inline(always)]
    pub fn pick(&mut self, found: Option<usize>, choices: &mut Choices) {
        let Some(transition) = found else { return };
        core::hint::cold_path();
        if P::IS_INLINED && self.program.lanes().len() == 1 && !self.program.can_finish() {
            choices.push(self.choice(transition));
        } else {
            self.aside(|run| run.choose(transition, choices));
        }
    }

    /// Whether the states in the lane of the active `top` rest, so that it is not polled.
    #[inline(always)]
    pub fn rests(&mut self, top: usize) -> bool {
        self.taken.may_hold_back(self.program.lanes_of(top)) && {
            core::hint::cold_path();
            self.is_all_at_rest(self.innermost(top))
        }
    }

    /// As [`innermost`](Self::innermost), if the first state below `state` that has work to do is
    /// [ready](Self::is_ready).
    #[inline(always)]
    fn ready_tip(&mut self, state: usize) -> Option<usize> {
        let (tip, lane) = (self.innermost(state), self.program.words(state).lane);
        if self.program.has_gates() || self.taken.may_hold_back(lane..lane + 1) {
            core::hint::cold_path();
            return self.aside(|run| run.is_ready_between(state, tip)).then_some(tip);
        }
        Some(tip)
    }

    #[inline(never)]
    fn is_ready_between(&self, outer: usize, tip: usize) -> bool {
        let below = self.program.ancestry(tip).take_while(|&own| own > outer);
        below.filter(|&own| self.program.is_busy(own)).last().is_none_or(|own| self.is_ready(own))
    }

    /// Gives `time` to the states inside the compound `state`, by `work`, which is told the innermost. After
    /// a transition among them, the new ones get what is left.
    #[inline(always)]
    pub fn work_below(
        &mut self,
        state: usize,
        mut time: u64,
        mut work: impl FnMut(&mut Self, usize, u64) -> Reentered,
    ) -> Reentered {
        loop {
            let innermost = self.ready_tip(state)?;
            let mut domain = work(self, innermost, time)?;
            if let Some(direct) = self.unsettled.take() {
                let followed = match P::IS_INLINED {
                    true => self.settle_direct(direct, domain, time),
                    false => self.settle_direct_apart(direct, domain, time),
                };
                match followed {
                    Some(other) => domain = domain.min(other),
                    None if direct.next_tick && domain >= state => return None,
                    None => {}
                }
            }
            if domain < state {
                return Some(domain);
            }
            time = self.left;
        }
    }

    #[inline(never)]
    fn settle_direct_apart(&mut self, direct: Unsettled, domain: usize, time: u64) -> Reentered {
        self.settle_direct(direct, domain, time)
    }

    /// Finds the transitions on `event`, or the polled ones, for a chart that cannot do so lane by lane.
    #[inline(always)]
    pub fn search_from_leaves(&mut self, event: Option<usize>, choices: &mut Choices) {
        self.aside(|run| run.select(event, choices));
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
        let edge = found?;
        self.aside(|run| run.take_at_work((state, time), edge, Cause::Timer))
    }

    /// Lets `time` pass on the timer of `state`, and says whether its one transition, which has no guard,
    /// is `due`.
    #[inline(always)]
    pub fn is_due(&mut self, state: usize, time: u64, due: u64) -> bool {
        let before = self.wind(state, [due; 2], time);
        before.inspect(|&before| self.left = time_after(before, due, time)).is_some()
    }

    /// Lets `time` pass on the timer of `state`, and takes those of its timed transitions that are due.
    #[inline(always)]
    pub fn timer(
        &mut self,
        state: usize,
        time: u64,
        is_enabled: impl FnMut(&mut Run<'_, H, P>, usize) -> bool,
        work_inside: impl FnOnce(&mut Run<'_, H, P>, u64) -> Reentered,
    ) -> Reentered {
        let timed = self.program.timed(state);
        let before = self.wind(state, [timed[0].0, timed[timed.len() - 1].0], time)?;
        self.aside(|run| run.take_timed((state, time), (before, timed), is_enabled, work_inside))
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
