//! One tick of one agent. Read this file first.
//!
//! A tick does not walk down from the root. It asks the guards that could pre-empt the lane's
//! tip and gives the tip its turn. When that finishes it leaps to the next leaf, or climbs if some
//! node on the way has work. What each kind of node does is in `steps` and `forks`; how nodes end
//! is in `halt`.

mod forks;
mod halt;
mod pick;
mod steps;

use core::ops::RangeInclusive;

use ai_core::{
    Agent, Note, Observer, Site, Status, Turn,
    engine::{self, Link, set_wide, wide},
};

#[cfg(feature = "bonsai")]
pub(crate) use forks::Visit;

use crate::{
    jumps::Leap,
    program::{IDLE, Program},
};

/// What a node wants to happen next.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Step {
    Child(usize),
    /// Tick the node's children in their own lanes.
    Fork,
    /// `Running` makes the node its lane's tip.
    Done(Status),
}

/// Which nodes of a lane have taken no time yet: those at `depth` or below, while `left` is still
/// what is left. A loop over one of them must wait, or it could spin.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Fresh {
    left: u64,
    depth: usize,
}

impl Fresh {
    const NONE: Self = Self { left: 0, depth: usize::MAX };
}

pub(crate) struct Run<'a, G: Agent, O> {
    pub program: &'a Program<G::Condition, G::Action>,
    pub words: &'a mut [u32],
    agent: &'a mut G,
    observer: &'a mut O,
    /// Nanoseconds in this tick, and what the next action may use of them.
    dt: u64,
    left: u64,
    /// Loop rounds and further draws begun in this tick.
    rounds: usize,
    fresh: Fresh,
}

impl<'a, G: Agent, O: Observer<G::Condition, G::Action>> Run<'a, G, O> {
    #[inline]
    pub fn new(
        program: &'a Program<G::Condition, G::Action>,
        words: &'a mut [u32],
        agent: &'a mut G,
        observer: &'a mut O,
        dt: u64,
    ) -> Self {
        Self { program, words, agent, observer, dt, left: dt, rounds: 0, fresh: Fresh::NONE }
    }

    /// Ticks the lane that starts at `top`. Most ticks end here, with a leaf still running.
    #[inline(always)]
    pub fn lane(&mut self, top: usize) -> Status {
        let program = self.program;
        let (node, step) = 'leaves: {
            let Some(mut node) = self.tip(top) else { break 'leaves (top, Step::Child(top)) };
            if let Some(choice) = self.preempt(node) {
                break 'leaves choice;
            }
            loop {
                let status = match self.work(node) {
                    Some(Status::Running) => return Status::Running,
                    Some(status) => status,
                    None => match self.copy().descend(node) {
                        Step::Fork => match self.aside(|run| run.fork(node)) {
                            Status::Running => return Status::Running,
                            status => break 'leaves (node, Step::Done(status)),
                        },
                        step => break 'leaves (node, step),
                    },
                };
                // An observer is told of every node on the way, so it gets no leap.
                match program.ops[node].jumps.leaps[usize::from(status == Status::Success)] {
                    Leap::To(next) if !O::LISTENS => {
                        node = next as usize;
                        program.set_tip(self.words, node);
                    }
                    Leap::Out if !O::LISTENS => {
                        self.clear_tip(node);
                        return status;
                    }
                    _ => break 'leaves (node, Step::Done(status)),
                }
            }
        };
        self.aside(|run| run.walk(top, node, step))
    }

    /// Does `work` on a [copy](Self::copy), and keeps what it did to the tick.
    #[inline(always)]
    fn aside(&mut self, work: impl FnOnce(&mut Run<'_, G, O>) -> Status) -> Status {
        let mut copy = self.copy();
        let status = work(&mut copy);
        (self.left, self.rounds, self.fresh) = (copy.left, copy.rounds, copy.fresh);
        status
    }

    /// For a call that is not inlined. It would otherwise take the address of this run, and keep
    /// it out of registers even in the ticks that never make the call.
    #[inline(always)]
    fn copy(&mut self) -> Run<'_, G, O> {
        let Self { program, dt, left, rounds, fresh, .. } = *self;
        let (words, agent, observer) = (&mut *self.words, &mut *self.agent, &mut *self.observer);
        Run { program, words, agent, observer, dt, left, rounds, fresh }
    }

    /// Goes on from `node` until something runs, or the lane that starts at `top` has finished.
    #[inline(never)]
    fn walk(&mut self, top: usize, mut node: usize, mut step: Step) -> Status {
        let program = self.program;
        loop {
            (node, step) = match step {
                Step::Child(child) => {
                    let first = program.ops[child].jumps.first;
                    self.start(child..=first);
                    (first, self.begin(first))
                }
                Step::Fork => (node, Step::Done(self.fork(node))),
                Step::Done(Status::Running) => {
                    program.set_tip(self.words, node);
                    return Status::Running;
                }
                Step::Done(status) => {
                    let (last, then) = program.ops[node].jumps.after(status);
                    self.finish(node, status);
                    if O::LISTENS {
                        program
                            .path(node, last)
                            .skip(1)
                            .for_each(|passed| self.finish(passed, status));
                    }
                    let parent = program.ops[last].parent;
                    match then {
                        Some(sibling) => (parent, Step::Child(sibling)),
                        None if last == top => return status,
                        None => (parent, self.next(parent, last, status)),
                    }
                }
            };
        }
    }

    /// These nodes start, each the first child of the one before.
    #[inline]
    pub fn start(&mut self, nodes: RangeInclusive<usize>) {
        let above = if self.fresh.left == self.left { self.fresh.depth } else { usize::MAX };
        self.fresh =
            Fresh { left: self.left, depth: self.program.ops[*nodes.start()].depth.min(above) };
        if O::LISTENS {
            nodes.for_each(|part| self.observer.note(Note::Entered { part }));
        }
    }

    /// Lets the priorities above `node` choose again, outermost first. Gives the first that does.
    #[inline(always)]
    fn preempt(&mut self, node: usize) -> Option<(usize, Step)> {
        if self.program.ops[node].jumps.rivals.are_nested
            && let Some(choice) = self.copy().preempt_outer(node)
        {
            return Some(choice);
        }
        self.challenge(node)
    }

    /// The recursion has a function of its own, so that the usual case can be inlined.
    #[inline(never)]
    fn preempt_outer(&mut self, node: usize) -> Option<(usize, Step)> {
        let ops = &self.program.ops;
        self.preempt(ops[ops[node].branch?].parent)
    }

    /// Ends the tick: cooldowns run down, and `turn` keeps what a finished tree did not use.
    #[inline(always)]
    pub fn end_tick(self, status: Status, turn: &mut Turn) -> Status {
        for &slot in &self.program.cooldowns {
            set_wide(self.words, slot, wide(self.words, slot).saturating_sub(self.dt));
        }
        engine::leave(turn, if status == Status::Running { 0 } else { self.left });
        status
    }

    #[inline]
    pub fn tip(&self, node: usize) -> Option<usize> {
        self.program.tip(self.words, node)
    }

    #[inline]
    pub fn clear_tip(&mut self, node: usize) {
        self.words[self.program.ops[node].lane] = IDLE;
    }

    /// Whether the guard of `node` holds.
    #[inline(always)]
    fn holds(&mut self, node: usize) -> bool {
        self.read(self.program.ops[node].jumps.guard, Link::WHOLE) != Link::END
    }

    /// Reads a chain of guards, and gives where it ended.
    #[inline(always)]
    fn read(&mut self, start: Link, floor: Link) -> Link {
        self.program.guards.run(start, floor, |condition, node| {
            let value = self.agent.check(condition);
            self.observer.note(Note::Checked { site: Site::Part(node), condition, value });
            value
        })
    }

    fn perform(&mut self, node: usize, action: &G::Action) {
        self.agent.perform(action);
        self.observer.note(Note::Performed { site: Site::Part(node), action });
    }
}
