//! One tick of one agent. Read this file first.
//!
//! A tick has three phases, which [`Run::tick`] lists:
//!
//! 1. *React*: take the transitions whose guards hold, then those on the events that are due.
//! 2. *Work*: give the active states the tick's time, and take what their results and timers set off.
//! 3. *End*: handle the delayed events that fell due during the tick.
//!
//! `select` and `lanes` find transitions and `step` takes them, as the SCXML algorithm does. `work` runs
//! actions and timers. The short cuts that most ticks take are in `fast_path`. What only a chart
//! with variables, payloads or inner brains needs is in `data`.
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
mod taken;
mod timers;
pub(crate) mod work;

use core::convert::Infallible;

use ai_core::{Cause, Note, Refusal, Site, Status, engine::Host, limits::STEPS_PER_TICK};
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
    pub(crate) unsettled: Option<Unsettled>,
}

/// What is particular to one chart, when it is played for the host `H`.
pub trait Steps<H: ?Sized>: Shape + Sized {
    /// Enters the initial states.
    fn start(run: &mut Run<'_, H, Self>);

    /// Finds the polled transitions to take, as [`Run::select`] does.
    fn poll(run: &mut Run<'_, H, Self>, choices: &mut List<Choice>);

    /// The same for those that `event` sets off.
    fn listen(run: &mut Run<'_, H, Self>, event: usize, choices: &mut List<Choice>);

    /// The first enabled transition of `state` and its ancestors, on `event` or polled: any-state ones
    /// from the outside in, then the others from the inside out.
    fn find(
        run: &mut Run<'_, H, Self>,
        state: usize,
        event: Option<usize>,
        search: Search<'_>,
    ) -> Option<usize>;

    /// Leaves every active state inside `domain`, in reverse document order. Timers go to `frame`.
    fn exit_below(run: &mut Run<'_, H, Self>, domain: usize, frame: Option<Record>);

    /// Does what `edge` does on its way.
    fn do_effects(run: &mut Run<'_, H, Self>, edge: usize);

    /// Enters the targets of `edge`, from `domain` down.
    fn enter_targets(run: &mut Run<'_, H, Self>, edge: usize, domain: usize);

    /// Enters the states that a `frame` of the stack holds.
    fn restore(run: &mut Run<'_, H, Self>, frame: Record);

    /// Halts the actions behind the gates that are shut.
    fn pause_gated(run: &mut Run<'_, H, Self>);

    /// Gives `time` nanoseconds to the active states, and the whole tick to the chart's own timer.
    fn work(run: &mut Run<'_, H, Self>, time: u64);

    /// Makes the step of `edge` if it is [direct](direct), and the tick has room. Says whether it is.
    #[inline(always)]
    fn step_directly(_: &mut Run<'_, H, Self>, _edge: usize) -> bool {
        false
    }

    /// Tells the observer.
    #[inline(always)]
    fn note(_: &mut H, _: Note<'_, Infallible, Infallible>) {}

    /// Does `work` if the chart has data.
    #[inline(always)]
    fn if_data<T>(
        _: &mut Run<'_, H, Self>,
        _work: impl FnOnce(&mut Run<'_, dyn Host + '_>) -> T,
    ) -> Option<T> {
        None
    }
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

    /// [Takes](Self::take) `choices`, which a poll or an event has found.
    #[inline(always)]
    fn take_several(
        &mut self,
        choices: &[Choice],
        cause: Cause<'_>,
        working: usize,
    ) -> Option<Reentered> {
        let is_progress = matches!(cause, Cause::Event(_));
        match *choices {
            [choice] => self.take_one(choice, (cause, is_progress), working),
            _ => self.take_many(choices, (cause, is_progress), working),
        }
    }

    #[inline(never)]
    fn take_many(
        &mut self,
        choices: &[Choice],
        (cause, is_progress): (Cause<'_>, bool),
        working: usize,
    ) -> Option<Reentered> {
        let origin = (!is_progress).then(|| self.configuration());
        self.take(choices, (cause, origin), working, |run| run.step(choices))
    }

    /// The same for one, which is the usual number.
    #[inline]
    fn take_one(
        &mut self,
        choice: Choice,
        (cause, is_progress): (Cause<'_>, bool),
        working: usize,
    ) -> Option<Reentered> {
        let origin = (!is_progress).then(|| self.configuration());
        self.take(&[choice], (cause, origin), working, |run| run.step(&[choice]))
    }

    /// Takes `choices` together, by `step`. `None` if the tick has had too many. `origin` is the
    /// configuration before them, unless an event or the passing of time led to them, so that they close
    /// no ring.
    #[inline(always)]
    fn take(
        &mut self,
        choices: &[Choice],
        (cause, origin): (Cause<'_>, Option<u64>),
        working: usize,
        step: impl FnOnce(&mut Self),
    ) -> Option<Reentered> {
        if !self.taken.has_room_for(choices.len()) {
            self.give_up(choices[0].edge());
            return None;
        }
        let program = self.program;
        for choice in choices {
            P::note(self.host, Note::Took { edge: choice.edge(), cause });
            self.taken.add(*choice, origin);
        }
        if program.has_joins() {
            self.join(choices);
        }
        step(self);
        let is_progress =
            self.if_data(|run| run.after_step(choices.len())).unwrap_or(false) || origin.is_none();
        self.taken.note_progress(is_progress);
        let (mut reentered, mut may_ring) = (None, false);
        for (edge, domain) in
            (0..choices.len()).map(|at| (choices[at].edge(), choices[at].domain()))
        {
            let Some(domain) = domain else { continue };
            let next_tick = program.route(edge).options.next_tick;
            self.taken.note_entry(program, domain, next_tick);
            may_ring |= !next_tick && !is_progress;
            reentered = widest(reentered, program.contains(domain, working).then_some(domain));
        }
        if may_ring {
            self.look_for_ring();
        }
        Some(reentered)
    }

    /// Puts `choices` no earlier in the tick than what they wait for, and notes when they happen.
    #[inline(always)]
    fn join(&mut self, choices: &[Choice]) {
        for choice in choices {
            let awaited = self.program.route(choice.edge()).awaited;
            self.left = self.taken.moves.left_after(self.program, awaited, self.left);
        }
        let domains = choices.iter().filter_map(|choice| choice.domain());
        domains
            .filter(|_| self.left < self.dt)
            .for_each(|own| self.taken.moves.add(own, self.left));
    }

    #[inline(always)]
    pub(crate) fn look_for_ring(&mut self) {
        if self.taken.ring(self.configuration()).is_some() {
            self.aside(|run| run.stop_ring());
        }
    }

    /// The chart is back where it has been in this tick, so the states that went round rest.
    #[cold]
    #[inline(never)]
    fn stop_ring(&mut self) {
        let edges: List<usize> =
            self.taken.ring(self.configuration()).into_iter().flatten().collect();
        P::note(self.host, Note::Ring { edges: &edges });
        // A pop has no domain here, but its push is in the ring too.
        for domain in edges.iter().filter_map(|&edge| self.program.route(edge).domain) {
            self.taken.rest(self.program, domain);
        }
    }

    /// A digest of the active states and the height of the stack.
    #[inline(always)]
    pub(crate) fn configuration(&self) -> u64 {
        self.taken.changes.wrapping_add(self.program.stack().len(self.words()) as u64)
    }

    #[inline(always)]
    pub(crate) fn give_up(&mut self, edge: usize) {
        core::hint::cold_path();
        if !self.taken.is_exhausted() {
            self.taken.exhaust();
            self.refuse(Site::Edge(edge), Refusal::TooManySteps);
        }
    }

    #[inline]
    fn refuse(&mut self, site: Site, why: Refusal) {
        P::note(self.host, Note::Refused { site, why });
    }
}
