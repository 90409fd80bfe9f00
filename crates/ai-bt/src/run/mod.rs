//! One tick of one agent. Read this file first.
//!
//! A tick does not walk down from the root. It goes on from each lane's tip: it reads the guards
//! that may abort the tip, gives the tip its turn, and then [goes on](Run::go_on) from node to node
//! until something is running again. Each node only says what should happen next, as a [`Step`].
//! Those rules are in `nodes`; how nodes end is in `halt`; how events are heard is in `events`; the
//! short cuts are in `fast_path`.

mod clean_up;
mod compile;
mod engine;
mod events;
mod fast_path;
mod fork;
mod halt;
mod handover;
mod names;
mod program;
mod sleep;
mod timers;

use core::ops::RangeInclusive;

use ai_core::{
    Agent, Note, Refusal, Site, Status,
    engine::{Ask, Clock, Host, Leaves, Link, Opened, Store, clock_words, set_wide, wide},
    limits::STEPS_PER_TICK,
};

use crate::nodes::spec::Flow;
pub use clean_up::PENDING;
use fast_path::Rest;
pub use fork::ForkTick;
pub use program::{FAILED, IDLE, NEVER, Op, Program, ROOT_LANE, SUCCEEDED};
#[cfg(feature = "generate")]
pub use program::{FIRST_TIP, Work};

/// What a node wants to happen next.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Step {
    Child(usize),
    /// Tick the node's children in their own lanes.
    Fork,
    /// `Running` makes the node its lane's tip.
    Done(Status),
    /// The node ends without a result.
    Skipped,
}

impl Step {
    #[inline]
    pub fn child_or(child: Option<usize>, status: Status) -> Self {
        child.map_or(Self::Done(status), Self::Child)
    }
}

/// The nodes of a lane that have started in this tick and taken no time: those at `depth` or below,
/// as long as `left` is still the time that is left. A loop over one must wait, or it could spin.
#[derive(Clone, Copy, Debug)]
struct JustStarted {
    left: u64,
    depth: usize,
}

impl JustStarted {
    const NONE: Self = Self { left: 0, depth: usize::MAX };
}

/// A tick in progress.
pub struct Run<'a, H: ?Sized> {
    pub program: &'a Program,
    pub words: &'a mut [u32],
    pub host: &'a mut H,
    /// Nanoseconds in this tick, and what the next action may use of them.
    pub dt: u64,
    pub left: u64,
    /// Loop rounds and further picks begun in this tick.
    rounds: usize,
    just_started: JustStarted,
    /// Whether it is no tick but the hearing of an event, in which no action or wait has a turn.
    is_hearing: bool,
}

/// A run whose code is compiled once for all games.
pub type DynRun<'a> = Run<'a, dyn Host + 'a>;

/// Generated code, which ticks a node and all below it. It gives `None` for a skip.
pub type Hook = for<'a> fn(&mut DynRun<'a>, usize) -> Option<Status>;

impl Program {
    /// Plays a tick of `dt`. Gives the root's status, and the time that it leaves.
    #[inline(never)]
    pub fn tick_dyn(&self, words: &mut [u32], host: &mut dyn Host, dt: u64) -> (Status, u64) {
        let finished = self.layout.has_mail.then(|| self.hear_waiting(words, host)).flatten();
        let mut run: DynRun<'_> = Run::new(self, words, host, dt);
        let status = finished.unwrap_or_else(|| run.root_turn());
        run.end_tick(status)
    }

    /// The same for a tick that nobody observes, compiled for one game. The tree has no clean-ups
    /// that take time, and no event waits.
    #[inline(always)]
    pub fn tick<const STORE: bool, G: Agent>(
        &self,
        words: &mut [u32],
        (leaves, agent): (&Leaves<G::Condition, G::Action>, &mut G),
        mut store: Store<'_>,
        dt: u64,
    ) -> (Status, u64) {
        // Each path has a host of its own, so that only the general one has to be in memory.
        let (rest, left) = {
            let unseen = &mut ();
            let store = store.as_mut().map(Opened::lend);
            let host = &mut leaves.host_of::<STORE, _, _>(agent, unseen, store);
            let mut run = Run::new(self, words, host, dt);
            match run.resume(ROOT_LANE) {
                Ok(status) => return run.end_tick(status),
                Err(rest) => (rest, run.left),
            }
        };
        let unseen = &mut ();
        let host = &mut leaves.host_of::<STORE, _, _>(agent, unseen, store);
        let mut run = Run { left, ..Run::new(self, words, host, dt) };
        let status = run.leave_fast_path(0, rest).unwrap_or(Status::Success);
        run.end_tick(status)
    }

    #[inline(always)]
    fn answer(&self, host: &mut (impl Host + ?Sized), asks: Ask, site: Site) -> Option<bool> {
        match asks {
            Ask::Condition(condition) => Some(host.check(site, condition)),
            Ask::Expression(index, _) if host.has_store() => {
                self.variables().test(host.as_dyn(), site, index)
            }
            Ask::Heard(flag) if host.has_store() => {
                let Site::Part(node) = site else { return None };
                Some(self.take_heard(host.as_dyn(), node, flag))
            }
            Ask::Expression(..) | Ask::Heard(_) | Ask::In(_) => None,
        }
    }

    #[inline(never)]
    pub fn halt(&self, words: &mut [u32], host: &mut dyn Host) {
        let mut run: DynRun<'_> = Run::new(self, words, host, 0);
        run.halt_lane(0);
        run.hurry_clean_ups();
        host.extras().into_iter().for_each(|own| own.mail = Default::default());
    }
}

impl DynRun<'_> {
    fn root_turn(&mut self) -> Status {
        if self.has_clean_ups() {
            self.tick_with_clean_ups()
        } else {
            self.any_lane(0).unwrap_or(Status::Success)
        }
    }

    /// Ticks the lane that starts at `top`, by the tree's generated code if it has any.
    fn any_lane(&mut self, top: usize) -> Option<Status> {
        match self.program.generated.filter(|_| !self.host.is_observed()) {
            Some(code) => code(self, top),
            None => self.lane(top),
        }
    }
}

impl<'a, H: Host + ?Sized> Run<'a, H> {
    #[inline]
    pub fn new(program: &'a Program, words: &'a mut [u32], host: &'a mut H, dt: u64) -> Self {
        Self {
            program,
            words,
            host,
            dt,
            left: dt,
            rounds: 0,
            just_started: JustStarted::NONE,
            is_hearing: false,
        }
    }

    /// Does `work` by the rules that are compiled once.
    #[inline(always)]
    pub fn erased<T>(&mut self, work: impl FnOnce(&mut DynRun<'_>) -> T) -> T {
        let Self { program, dt, left, rounds, just_started, is_hearing, .. } = *self;
        let (words, host) = (&mut *self.words, self.host.as_dyn());
        let mut run = Run { program, words, host, dt, left, rounds, just_started, is_hearing };
        let result = work(&mut run);
        (self.left, self.rounds, self.just_started) = (run.left, run.rounds, run.just_started);
        result
    }

    #[inline(always)]
    pub fn has_clean_ups(&self) -> bool {
        self.host.has_store() && !self.program.clean_ups.is_empty()
    }

    #[inline(always)]
    pub fn is_hearing(&self) -> bool {
        self.host.has_store() && self.is_hearing
    }

    /// Ticks the lane that starts at `top`. `None` if it is skipped.
    #[inline(always)]
    fn lane(&mut self, top: usize) -> Option<Status> {
        self.resume(self.program.ops[top].lane)
            .map_or_else(|rest| self.leave_fast_path(top, rest), Some)
    }

    /// Goes on from where the fast path stopped, step by step, until something runs or the lane
    /// that starts at `top` has finished.
    #[inline(never)]
    fn go_on(&mut self, top: usize, mut rest: Rest) -> Option<Status> {
        let program = self.program;
        let (mut node, mut step) = loop {
            rest = match rest {
                Rest::Start => break (top, Step::Child(top)),
                Rest::Turn(tip) if program.ops[tip].flow == Flow::Fork => break (tip, Step::Fork),
                Rest::Turn(tip) => break (tip, self.turn_of_tip(tip)),
                Rest::After(node, step) => break (node, step),
                Rest::Guards(tip, end) => match self.choose_again(tip, end) {
                    Some(choice) => break choice,
                    None => Rest::Turn(tip),
                },
                Rest::Nested(tip) => match self.preempt_outer(tip) {
                    Some(choice) => break choice,
                    None => match self.resume_tip(tip) {
                        Ok(status) => return Some(status),
                        Err(rest) => rest,
                    },
                },
            };
        };
        loop {
            (node, step) = match step {
                Step::Child(child) => {
                    let first = program.ops[child].short_cuts.first;
                    self.start(child..=first);
                    (first, self.turn(first))
                }
                Step::Fork => (node, self.fork(node)),
                Step::Done(Status::Running) => {
                    program.set_tip(self.words, node);
                    return Some(Status::Running);
                }
                Step::Skipped => {
                    let parent = program.ops[node].parent;
                    self.erased(|run| run.skip(node));
                    if node == top {
                        return None;
                    }
                    (parent, self.erased(|run| run.after_skip(parent, node)))
                }
                Step::Done(status) => {
                    let (last, sibling) = self.finish_upwards(node, status);
                    let parent = program.ops[last].parent;
                    match sibling {
                        Some(sibling) => (parent, Step::Child(sibling)),
                        None if last == top => return Some(status),
                        None => (parent, self.after_child(parent, last, status)),
                    }
                }
            };
        }
    }

    #[inline(never)]
    pub fn turn_of_tip(&mut self, node: usize) -> Step {
        self.turn(node)
    }

    /// These nodes start, each the first child of the one before.
    #[inline]
    pub fn start(&mut self, nodes: RangeInclusive<usize>) {
        let JustStarted { left, depth } = self.just_started;
        let above = if left == self.left { depth } else { usize::MAX };
        let depth = self.program.ops[*nodes.start()].depth.min(above);
        self.just_started = JustStarted { left: self.left, depth };
        if self.host.is_observed() {
            nodes.for_each(|part| self.host.note(Note::Entered { part }));
        }
    }

    /// Runs the countdowns down. Gives the root's `status`, and the time that it leaves.
    #[inline(always)]
    pub fn end_tick(self, status: Status) -> (Status, u64) {
        for &slot in &self.program.countdowns {
            set_wide(self.words, slot, wide(self.words, slot).saturating_sub(self.dt));
        }
        (status, if status == Status::Running { 0 } else { self.left })
    }

    #[inline]
    pub fn tip(&self, node: usize) -> Option<usize> {
        self.program.tip(self.words, node)
    }

    /// The word of the lane of `node`.
    #[inline]
    pub fn lane_word(&mut self, node: usize) -> &mut u32 {
        &mut self.words[self.program.ops[node].lane]
    }

    /// The first word of the memory of `node`.
    #[inline]
    pub fn word(&mut self, node: usize) -> &mut u32 {
        &mut self.words[self.program.ops[node].slot]
    }

    /// Whether the guard of `node` holds.
    #[inline(always)]
    pub fn holds(&mut self, node: usize) -> bool {
        self.read(self.program.ops[node].guard, Link::WHOLE) != Link::END
    }

    /// Reads a chain of guards, and gives where it ended.
    #[inline(always)]
    pub fn read(&mut self, start: Link, floor: Link) -> Link {
        let program = self.program;
        let answer = |host: &mut H, asks, site| program.answer(host, asks, site);
        program.guards.run((start, floor), (self.host, Site::Part), answer)
    }

    /// As [`holds`](Self::holds), but `None` if an expression in the guard cannot be worked out.
    pub fn test(&mut self, node: usize) -> Option<bool> {
        let (program, mut is_sound) = (self.program, true);
        let answer = |host: &mut H, asks, site| {
            let answer = program.answer(host, asks, site);
            is_sound &= answer.is_some();
            answer
        };
        let end = program.guards.run(
            (program.ops[node].guard, Link::WHOLE),
            (self.host, Site::Part),
            answer,
        );
        is_sound.then_some(end != Link::END)
    }

    /// As [`wind_timer`], for the timer of `node`.
    #[inline(always)]
    pub fn time_is_up(&mut self, node: usize, time: u64) -> bool {
        wind_timer((self.words, self.program.ops[node].lane + 1), &mut self.left, time)
    }

    /// For generated code, which knows for itself whether a child that has ended [took no time](Self::took_no_time).
    #[cfg(feature = "generate")]
    pub fn set_took_no_time(&mut self, took_no_time: bool) {
        self.just_started = if took_no_time {
            JustStarted { left: self.left, depth: 0 }
        } else {
            JustStarted::NONE
        };
    }

    /// Whether `node`, which has just finished, started in this tick and spent none of it.
    pub fn took_no_time(&self, node: usize) -> bool {
        let JustStarted { left, depth } = self.just_started;
        left == self.left && depth <= self.program.ops[node].depth
    }

    /// Counts a further round of `node` towards the tick's limit, and says whether it is within it.
    pub fn may_go_round(&mut self, node: usize) -> bool {
        self.rounds += 1;
        if self.rounds == STEPS_PER_TICK {
            self.host.note(Note::Refused { site: Site::Part(node), why: Refusal::TooManySteps });
        }
        self.rounds < STEPS_PER_TICK
    }
}

/// Spends what is `left` on the timer in `words[at..]`, and gives back any that goes beyond `time`. Says
/// whether that time is up.
#[inline(always)]
pub fn wind_timer((words, at): (&mut [u32], usize), left: &mut u64, time: u64) -> bool {
    let words = clock_words(words, at);
    // An endless wait does not count, so that its state stays the same from tick to tick.
    let age = if time == NEVER { 0 } else { Clock(wide(words, 0)).age().saturating_add(*left) };
    if age < time {
        set_wide(words, 0, Clock::running(age).0);
        return false;
    }
    // A handover can bring a timer that is already past this tree's time.
    *left = (age - time).min(*left);
    set_wide(words, 0, Clock::STOPPED.0);
    true
}
