//! One tick of one agent. Read this file first.
//!
//! A tick has three phases, which [`Run::tick`] lists:
//!
//! 1. *React*: take the transitions whose guards hold, then those on the events that are due.
//! 2. *Work*: give the active states the tick's time, and take what their results and timers set off.
//! 3. *End*: handle the delayed events that fell due during the tick.
//!
//! `select` and `lanes` find transitions, `take` counts them, and `step` leaves and enters their states as the
//! SCXML algorithm does. `work` runs actions and timers. Short cuts are in `fast_path` and `direct`.
//! What only a chart with variables, payloads or inner brains needs is in `data`.
//!
//! The rules serve generated charts too. What those do by code of their own, and an interpreted one by
//! its tables, is the trait [`Steps`].

mod candidates;
mod compile;
pub(crate) mod data;
mod direct;
mod engine;
pub(crate) mod events;
mod fast_path;
mod handover;
mod interpreter;
mod joins;
mod lanes;
mod layout;
pub(crate) mod program;
pub(crate) mod queue;
mod select;
mod shape;
pub(crate) mod sleep;
mod stack;
mod step;
mod steps;
mod take;
mod taken;
mod timers;
pub(crate) mod work;

use ai_core::{Cause, Status, engine::Host, limits::STEPS_PER_TICK};
use arrayvec::ArrayVec;

#[cfg(feature = "generate")]
pub(crate) use candidates::Occasion;
use data::Mode;
pub(crate) use direct::Unsettled;
pub(crate) use interpreter::Arrival;
pub use interpreter::Hooks;
pub use program::Program;
use program::{ROOT, pack, unpack};
pub use select::Search;
#[cfg(feature = "generate")]
pub use shape::Route;
pub use shape::{Record, Shape};
pub use step::Aim;
pub use steps::Steps;
pub(crate) use taken::Taken;

/// Scratch lists live on the call stack. None can outgrow the limit on transitions.
pub type List<T> = ArrayVec<T, STEPS_PER_TICK>;

/// A transition about to be taken. Its number and its domain take 16 bits each, since small lists
/// keep a tick's stack frame small.
#[derive(Clone, Copy)]
pub struct Choice(u32);

const _: () = assert!(ai_core::limits::NODES < u16::MAX as usize);

impl Choice {
    #[inline(always)]
    pub(crate) fn new(edge: usize, domain: Option<usize>) -> Self {
        Self(edge as u32 | domain.map_or(0, pack) << 16)
    }

    #[inline(always)]
    fn edge(self) -> usize {
        (self.0 & 0xFFFF) as usize
    }

    /// The state within which it exits and enters. For a pop, that is the domain of its push.
    #[inline(always)]
    fn domain(self) -> Option<usize> {
        unpack(self.0 >> 16)
    }
}

/// The widest domain round a working state whose states transitions have left and entered anew.
/// `None` if that state is still active, and so may go on with its work.
pub type Reentered = Option<usize>;

#[inline(always)]
fn widest(one: Reentered, other: Reentered) -> Reentered {
    one.zip(other).map(|(one, other)| one.min(other)).or(one).or(other)
}

/// A tick, or the handling of an event, in progress.
#[doc(hidden)]
pub struct Run<'a, H: ?Sized, P: Shape = Program> {
    pub(crate) program: &'a P,
    pub(crate) words: &'a mut P::Words,
    pub(crate) host: &'a mut H,
    /// Nanoseconds in this tick, and what the next action may use of them.
    pub(crate) dt: u64,
    pub(crate) left: u64,
    pub(crate) taken: &'a mut Taken,
    /// The transition whose states generated code has just left and entered, and that is still to be counted.
    #[cfg_attr(not(feature = "generate"), expect(dead_code))]
    pub(crate) unsettled: Option<Unsettled>,
}

impl<'a, H: ?Sized, P: Steps<H>> Run<'a, H, P> {
    #[inline(always)]
    pub(crate) fn new(
        program: &'a P,
        words: &'a mut P::Words,
        host: &'a mut H,
        taken: &'a mut Taken,
        dt: u64,
    ) -> Self {
        Self { program, words, host, dt, left: dt, taken, unsettled: None }
    }

    /// Does `work`, which most ticks do not need. Where the whole tick is inlined, that gets a copy of the
    /// run, so that the compiler can keep the run itself in registers.
    #[inline(always)]
    pub(crate) fn aside<T>(&mut self, work: impl FnOnce(&mut Run<'_, H, P>) -> T) -> T {
        if !P::IS_INLINED {
            return work(self);
        }
        let mut run = Run::new(self.program, self.words, self.host, self.taken, self.dt);
        run.left = self.left;
        let result = work(&mut run);
        self.left = run.left;
        result
    }

    /// Plays the tick. Gives the chart's status, and the time that it leaves.
    #[inline(always)]
    pub(crate) fn tick(&mut self) -> (Status, u64) {
        self.react();
        P::work(self, self.dt);
        self.end_tick()
    }

    /// Enters the initial states, unless that has been done.
    pub(crate) fn start(&mut self) {
        if self.program.root_tip(self.words()).is_none() {
            self.react();
        }
    }

    /// Handles `event`, after those that wait and before those that it sends. The chart has started.
    pub(crate) fn hear(&mut self, event: usize) {
        self.deliver(0);
        self.handle(event);
        self.deliver(0);
    }

    /// Leaves every state, and forgets all.
    pub(crate) fn halt_all(&mut self) {
        P::exit_below(self, ROOT, None);
        self.words.as_mut()[P::ROOT_LANE..].fill(0);
        self.if_data(|run| run.forget_all());
    }

    #[inline(always)]
    pub(crate) fn words(&self) -> &[u32] {
        (*self.words).as_ref()
    }

    #[inline(always)]
    fn if_data<T>(&mut self, work: impl FnOnce(&mut Run<'_, dyn Host + '_>) -> T) -> Option<T> {
        P::if_data(self, work)
    }

    #[inline(always)]
    fn has_raised(&self) -> bool {
        self.program.can_raise() && !self.taken.raised.is_empty()
    }

    #[inline(always)]
    fn react(&mut self) {
        if self.program.root_tip(self.words()).is_none() {
            core::hint::cold_path();
            self.aside(|run| P::start(run));
        }
        self.settle(ROOT);
        self.deliver(0);
    }

    #[inline(always)]
    fn end_tick(&mut self) -> (Status, u64) {
        self.deliver(self.dt);
        self.age_queue();
        let status = self.program.status(self.words());
        (status, if status == Status::Running { 0 } else { self.left })
    }

    /// Takes polled transitions, and then raised events, until neither is left. `working` is the
    /// state that is at work, if any is, and else the root.
    #[inline(always)]
    pub(crate) fn settle(&mut self, working: usize) -> Reentered {
        let mut choices = List::new();
        P::poll(self, &mut choices);
        if choices.is_empty() && !self.has_raised() && self.if_data(|_| ()).is_none() {
            return None;
        }
        self.aside(|run| run.settle_from(&mut choices, working))
    }

    /// The same, when the first poll has found `choices`.
    #[inline(never)]
    fn settle_from(&mut self, choices: &mut List<Choice>, working: usize) -> Reentered {
        let mut reentered = None;
        loop {
            let polled = if choices.is_empty() {
                None
            } else {
                self.take_several(choices, Cause::Guard, working)
            };
            let taken = match polled {
                Some(taken) => taken,
                None if let Some(next) = self.if_data(|run| run.next_inside(working)) => match next
                {
                    Some(taken) => taken,
                    None => return reentered,
                },
                None if !self.has_raised() => return reentered,
                None => {
                    let event = self.taken.raised.remove(0);
                    self.take_event(event as usize, working)
                }
            };
            reentered = widest(reentered, taken);
            choices.clear();
            P::poll(self, choices);
        }
    }

    /// As [`settle`](Self::settle), for the places that most ticks do not come to.
    #[inline(never)]
    fn settle_again(&mut self, working: usize) -> Reentered {
        self.settle(working)
    }

    /// Handles an event from outside, and all that follows from it.
    fn handle(&mut self, event: usize) {
        self.take_event(event, ROOT);
        self.settle_again(ROOT);
    }

    #[inline(never)]
    fn take_event(&mut self, event: usize, working: usize) -> Reentered {
        let (program, mut choices) = (self.program, List::new());
        P::listen(self, event, &mut choices);
        let cause = Cause::Event(program.event_name(event));
        if choices.is_empty() { None } else { self.take_several(&choices, cause, working)? }
    }
}
