//! One tick of one agent. Read this file first.
//!
//! A tick does not walk down from the root. It goes on from each lane's tip: it reads the guards
//! that may abort the tip, gives the tip its turn, and then [walks](Run::walk) from node to node
//! until something is running again. Each node only says what should happen next, as a [`Step`].
//! Those rules are in `nodes`; how nodes end is in `halt`; the short cuts are in `fast_path`.

mod compile;
mod fast_path;
mod fork;
mod halt;
mod handover;
mod program;
#[cfg(feature = "verify")]
mod provable;

use core::ops::RangeInclusive;

use ai_core::{
    Note, Refusal, Site, Status,
    engine::{Clock, Host, Link, set_wide, wide},
    limits::STEPS_PER_TICK,
};

pub use fork::ForkTick;
pub use program::{FAILED, IDLE, NEVER, Program, SUCCEEDED, Work};

/// What a node wants to happen next.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Step {
    Child(usize),
    /// Tick the node's children in their own lanes.
    Fork,
    /// `Running` makes the node its lane's tip.
    Done(Status),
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
}

impl Program {
    /// Plays a tick of `dt`. Gives the root's status, and the time that it leaves.
    #[inline(always)]
    pub fn tick(
        &self,
        words: &mut [u32],
        host: &mut (impl Host + ?Sized),
        dt: u64,
    ) -> (Status, u64) {
        let mut run = Run::new(self, words, host, dt);
        let status = run.lane(0);
        run.end_tick(status)
    }

    /// The same, compiled once for all games.
    #[inline(never)]
    pub fn tick_dyn(&self, words: &mut [u32], host: &mut dyn Host, dt: u64) -> (Status, u64) {
        self.tick(words, host, dt)
    }

    #[inline(never)]
    pub fn halt(&self, words: &mut [u32], host: &mut dyn Host) {
        Run::new(self, words, host, 0).halt_lane(0);
    }
}

impl<'a, H: Host + ?Sized> Run<'a, H> {
    #[inline]
    pub fn new(program: &'a Program, words: &'a mut [u32], host: &'a mut H, dt: u64) -> Self {
        Self { program, words, host, dt, left: dt, rounds: 0, just_started: JustStarted::NONE }
    }

    /// Ticks the lane that starts at `top`.
    #[inline(always)]
    fn lane(&mut self, top: usize) -> Status {
        let (node, step) = match self.tip(top) {
            None => (top, Step::Child(top)),
            Some(tip) => match self.preempt(tip) {
                Some(choice) => choice,
                None => match self.resume(tip) {
                    Ok(status) => return status,
                    Err(rest) => rest,
                },
            },
        };
        self.out_of_line(|run| run.walk(top, node, step))
    }

    /// Takes the `step` of `node`, and goes on until something runs or the lane that starts at
    /// `top` has finished.
    #[inline(never)]
    fn walk(&mut self, top: usize, mut node: usize, mut step: Step) -> Status {
        let program = self.program;
        loop {
            (node, step) = match step {
                Step::Child(child) => {
                    let first = program.ops[child].short_cuts.first;
                    self.start(child..=first);
                    (first, self.turn(first))
                }
                Step::Fork => (node, Step::Done(self.fork(node))),
                Step::Done(Status::Running) => {
                    program.set_tip(self.words, node);
                    return Status::Running;
                }
                Step::Done(status) => {
                    let (last, sibling) = self.finish_upwards(node, status);
                    let parent = program.ops[last].parent;
                    match sibling {
                        Some(sibling) => (parent, Step::Child(sibling)),
                        None if last == top => return status,
                        None => (parent, self.after_child(parent, last, status)),
                    }
                }
            };
        }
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
        let check = |&condition: &usize, node| self.host.check(Site::Part(node), condition);
        self.program.guards.run(start, floor, check)
    }

    /// Spends what is left on the timer of `node`, and gives back any that goes beyond `time`.
    #[inline(always)]
    pub fn time_is_up(&mut self, node: usize, time: u64) -> bool {
        let words = &mut self.words[self.program.ops[node].lane + 1..][..2];
        // An endless wait does not count, so that its state stays the same from tick to tick.
        let age =
            if time == NEVER { 0 } else { Clock(wide(words, 0)).age().saturating_add(self.left) };
        let is_up = age >= time;
        if is_up {
            // A handover can bring a timer that is already past this tree's time.
            self.left = (age - time).min(self.left);
        }
        set_wide(words, 0, if is_up { Clock::STOPPED } else { Clock::running(age) }.0);
        is_up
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
