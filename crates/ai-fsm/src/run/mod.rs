//! One tick of one agent. Read this file first.
//!
//! A tick has three phases, which [`Program::tick_dyn`] lists:
//!
//! 1. *React*: take the transitions whose guards hold, then those on the events that are due.
//! 2. *Work*: give the active states the tick's time, and take what their results and timers set off.
//! 3. *End*: handle the delayed events that fell due during the tick.
//!
//! `select` finds transitions and `step` takes them, as the SCXML algorithm does. `work` runs
//! actions and timers. The short cuts that most ticks take are in `fast_path`. What only a chart
//! with variables, payloads or inner brains needs is in `data`.

mod candidates;
mod compile;
pub(crate) mod data;
mod engine;
mod events;
mod fast_path;
mod handover;
mod joins;
mod layout;
pub(crate) mod program;
mod queue;
mod select;
mod stack;
mod step;
mod taken;
mod timers;
mod work;

use ai_core::{
    Cause, Note, Refusal, Site, Status,
    engine::{Host, Nobody},
    limits::STEPS_PER_TICK,
};
use arrayvec::ArrayVec;

use data::Mode;
use joins::Moves;
pub(crate) use program::Program;
use program::{Effects, ROOT, pack, unpack};
use step::Aim;
use taken::Taken;

/// Scratch lists live on the call stack. None can outgrow the limit on transitions.
type List<T> = ArrayVec<T, STEPS_PER_TICK>;

/// A transition about to be taken. Its number and its domain take 16 bits each, since small lists
/// keep a tick's stack frame small.
#[derive(Clone, Copy)]
pub(crate) struct Choice(u32);

const _: () = assert!(ai_core::limits::NODES < u16::MAX as usize);

impl Choice {
    #[inline]
    pub fn new(edge: usize, domain: Option<usize>) -> Self {
        Self(edge as u32 | domain.map_or(0, pack) << 16)
    }

    #[inline]
    fn edge(self) -> usize {
        (self.0 & 0xFFFF) as usize
    }

    /// The state within which it exits and enters. For a pop, that is the domain of its push.
    #[inline]
    fn domain(self) -> Option<usize> {
        unpack(self.0 >> 16)
    }
}

/// The widest domain round a working state whose states transitions have left and entered anew.
/// `None` if that state is still active, and so may go on with its work.
type Reentered = Option<usize>;

#[inline]
fn widest(one: Reentered, other: Reentered) -> Reentered {
    one.zip(other).map(|(one, other)| one.min(other)).or(one).or(other)
}

/// What is due in one state after a patch.
pub(crate) struct Arrival {
    pub state: usize,
    pub effects: Effects,
    /// Whether it is done now, and was not before.
    pub completes: bool,
}

/// A tick, or the handling of an event, in progress.
pub(crate) struct Run<'a, H: ?Sized> {
    program: &'a Program,
    words: &'a mut [u32],
    host: &'a mut H,
    /// Nanoseconds in this tick, and what the next action may use of them.
    dt: u64,
    left: u64,
    taken: Taken,
    moves: Moves,
    raised: List<u32>,
}

impl Program {
    /// Plays a tick of `dt`. Gives the chart's status, and the time that it leaves.
    #[inline(never)]
    pub fn tick_dyn(&self, words: &mut [u32], host: &mut dyn Host, dt: u64) -> (Status, u64) {
        let mut run = Run::new(self, words, host, dt);
        run.react();
        run.work_all(dt);
        run.end_tick()
    }

    /// Enters the initial states, unless that has been done.
    #[inline(never)]
    pub fn start(&self, words: &mut [u32], host: &mut dyn Host) {
        if self.root_tip(words).is_none() {
            Run::new(self, words, host, 0).react();
        }
    }

    /// Handles `event`, after those that wait and before those that it sends.
    #[inline(never)]
    pub fn send(&self, words: &mut [u32], host: &mut dyn Host, event: usize) {
        self.start(words, host);
        let mut run = Run::new(self, words, host, 0);
        run.deliver(0);
        run.handle(event);
        run.deliver(0);
    }

    #[inline(never)]
    pub fn halt(&self, words: &mut [u32], host: &mut dyn Host) {
        let mut run = Run::new(self, words, host, 0);
        run.exit_below(ROOT, None);
        run.words[1..].fill(0);
        run.if_data(|run| run.forget_all());
    }

    /// Halts the running actions, and stays where it is.
    pub fn suspend(&self, words: &mut [u32], host: &mut dyn Host) {
        if self.root_tip(words).is_some() {
            Run::new(self, words, host, 0).pause(ROOT);
        }
    }

    /// Makes the sorted `targets` active in `words`, where nothing is yet, and initial states
    /// where they say nothing. Nothing is performed, raised or sent.
    pub fn pose(&self, words: &mut [u32], targets: &[usize]) {
        let nobody: &mut dyn Host = &mut Nobody::default();
        Run::new(self, words, nobody, 0).enter(ROOT, Aim::States(targets));
        words[self.queue.start..self.queue.at(self.queue.capacity)].fill(0);
    }

    /// Does the exit content of `state`, which a patch has removed.
    pub fn run_exit(&self, state: usize, words: &mut [u32], host: &mut dyn Host) {
        Run::new(self, words, host, 0).execute(Site::Part(state), &self.nodes[state].on_exit);
    }

    /// Does what is due in states that a patch has made active, and handles what that raises.
    pub fn arrive(&self, words: &mut [u32], host: &mut dyn Host, arrivals: &[Arrival]) {
        let mut run = Run::new(self, words, host, 0);
        run.if_data(|run| run.catch_up());
        arrivals.iter().for_each(|own| run.execute(Site::Part(own.state), &own.effects));
        for &Arrival { state, .. } in arrivals.iter().rev().filter(|own| own.completes) {
            run.raise_done(state);
        }
        if run.if_data(|run| !run.host.mail().raised.is_empty()).unwrap_or(!run.raised.is_empty()) {
            run.settle(ROOT);
        }
    }
}

impl<'a, H: Mode + ?Sized> Run<'a, H> {
    #[inline(always)]
    fn new(program: &'a Program, words: &'a mut [u32], host: &'a mut H, dt: u64) -> Self {
        let (taken, moves, raised) = (Taken::new(), Moves::new(), List::new());
        Self { program, words, host, dt, left: dt, taken, moves, raised }
    }

    /// Does `work` if the chart has data.
    #[inline(always)]
    fn if_data<T>(&mut self, work: impl FnOnce(&mut Run<'_, dyn Host + '_>) -> T) -> Option<T> {
        H::if_data(self, work)
    }

    #[inline(always)]
    fn react(&mut self) {
        if self.program.root_tip(self.words).is_none() {
            self.enter(ROOT, Aim::DEFAULT);
        }
        self.settle(ROOT);
        self.deliver(0);
    }

    #[inline(always)]
    fn end_tick(&mut self) -> (Status, u64) {
        self.deliver(self.dt);
        self.age_queue();
        let status = self.program.status(self.words);
        (status, if status == Status::Running { 0 } else { self.left })
    }

    /// Takes polled transitions, and then raised events, until neither is left. `working` is the
    /// state that is at work, if any is, and else the root.
    #[inline(always)]
    fn settle(&mut self, working: usize) -> Reentered {
        let mut reentered = None;
        loop {
            let taken = match self.take_all(None, working) {
                Some(taken) => taken,
                None if let Some(next) = self.if_data(|run| run.next_inside(working)) => match next
                {
                    Some(taken) => taken,
                    None => return reentered,
                },
                None if self.raised.is_empty() => return reentered,
                None => {
                    let event = self.raised.remove(0);
                    self.take_event(event as usize, working)
                }
            };
            reentered = widest(reentered, taken);
        }
    }

    /// Handles an event from outside, and all that follows from it.
    fn handle(&mut self, event: usize) {
        self.take_event(event, ROOT);
        self.settle(ROOT);
    }

    #[inline(never)]
    fn take_event(&mut self, event: usize, working: usize) -> Reentered {
        self.take_all(Some(event), working).flatten()
    }

    /// Takes the transitions on `event`, or the polled ones. `None` if it took none.
    #[inline(always)]
    fn take_all(&mut self, event: Option<usize>, working: usize) -> Option<Reentered> {
        let (program, mut choices) = (self.program, List::new());
        self.select(event, &mut choices);
        let cause = event.map_or(Cause::Guard, |event| Cause::Event(program.events.name(event)));
        if choices.is_empty() { None } else { self.take_several(&choices, cause, working) }
    }

    /// Keeps [`take`](Self::take) out of the usual tick, which takes nothing.
    #[inline(never)]
    fn take_several(
        &mut self,
        choices: &[Choice],
        cause: Cause<'_>,
        working: usize,
    ) -> Option<Reentered> {
        self.take(choices, cause, matches!(cause, Cause::Event(_)), working)
    }

    /// Takes `choices` together. `None` if the tick has had too many. `is_progress` says that an
    /// event or the passing of time led to them, so that they close no ring.
    #[inline(always)]
    fn take(
        &mut self,
        choices: &[Choice],
        cause: Cause<'_>,
        is_progress: bool,
        working: usize,
    ) -> Option<Reentered> {
        if !self.taken.has_room_for(choices.len()) {
            self.give_up(choices[0].edge());
            return None;
        }
        let (program, origin) = (self.program, self.configuration());
        for choice in choices {
            self.host.note(Note::Took { edge: choice.edge(), cause });
            self.taken.add(choice.edge(), origin);
        }
        if program.has_joins {
            self.join(choices);
        }
        self.step(choices);
        let has_changed = self.if_data(|run| run.after_step(choices.len())).unwrap_or(false);
        self.taken.note_progress(is_progress || has_changed);
        let (mut reentered, mut may_ring) = (None, false);
        for choice in choices {
            let Some(domain) = choice.domain() else { continue };
            self.taken.wake(program, domain);
            match program.edges[choice.edge()].options.next_tick {
                true => self.taken.rest(program, domain),
                false => may_ring = true,
            }
            reentered = widest(reentered, program.contains(domain, working).then_some(domain));
        }
        if may_ring && self.taken.ring(self.configuration()).is_some() {
            self.stop_ring();
        }
        Some(reentered)
    }

    /// Puts `choices` no earlier in the tick than what they wait for, and notes when they happen.
    #[inline(never)]
    fn join(&mut self, choices: &[Choice]) {
        for choice in choices {
            let awaited = &self.program.edges[choice.edge()].awaited;
            self.left = self.moves.left_after(self.program, awaited, self.left);
        }
        let domains = choices.iter().filter_map(|choice| choice.domain());
        domains.filter(|_| self.left < self.dt).for_each(|own| self.moves.add(own, self.left));
    }

    /// The chart is back where it has been in this tick, so the states that went round rest.
    #[cold]
    fn stop_ring(&mut self) {
        let ring = self.taken.ring(self.configuration()).unwrap_or_default();
        let edges: List<usize> = ring.iter().map(|&edge| edge.into()).collect();
        self.host.note(Note::Ring { edges: &edges });
        // A pop has no domain here, but its push is in the ring too.
        for domain in edges.iter().filter_map(|&edge| self.program.edges[edge].domain) {
            self.taken.rest(self.program, domain);
        }
    }

    /// A digest of the active states and the height of the stack.
    #[inline(always)]
    fn configuration(&self) -> u64 {
        self.taken.changes.wrapping_add(self.program.stack.len(self.words) as u64)
    }

    fn give_up(&mut self, edge: usize) {
        if !core::mem::replace(&mut self.taken.is_exhausted, true) {
            self.refuse(Site::Edge(edge), Refusal::TooManySteps);
        }
    }

    fn refuse(&mut self, site: Site, why: Refusal) {
        self.host.note(Note::Refused { site, why });
    }
}
