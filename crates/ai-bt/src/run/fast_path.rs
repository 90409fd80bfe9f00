//! Short cuts through a tree. They are worked out from each node's [`Flow`] when the tree is built,
//! so that a tick visits only the nodes that have something to do. None changes what a tree does.

use core::num::NonZeroUsize;

use ai_core::{
    Status::{self, Failure, Running, Success},
    engine::{Host, Link},
};

use super::{
    IDLE, Program, Run, Step,
    program::{Work, tip_of},
};
use crate::nodes::spec::Flow;

#[derive(Clone, Debug, Default)]
pub struct ShortCuts {
    /// The first node at or below this one that does more on starting than start its first child.
    pub first: usize,
    /// The last ancestor that does nothing but end when this node fails, and when it succeeds.
    last: [usize; 2],
    /// The sibling of that ancestor that then starts, if they are in a plain sequence or fallback.
    then: [Option<NonZeroUsize>; 2],
    /// What follows when this node fails and when it succeeds, if it is an action or a wait.
    next: [NextLeaf; 2],
}

/// Where a lane goes after a leaf, when the nodes between have nothing to do.
#[derive(Clone, Copy, Debug, Default)]
enum NextLeaf {
    /// To this action or wait.
    At(u32),
    /// Nowhere: the lane ends as the leaf did.
    EndOfLane,
    /// Some node has to be asked.
    #[default]
    Unknown,
}

impl ShortCuts {
    #[inline]
    fn after(&self, status: Status) -> (usize, Option<usize>) {
        let index = usize::from(status == Success);
        (self.last[index], self.then[index].map(NonZeroUsize::get))
    }
}

impl Program {
    pub(super) fn find_short_cuts(&mut self) {
        for node in 1..self.ops.len() {
            let parent = &self.ops[self.ops[node].parent];
            let after = |status| match (parent.flow, self.next_sibling(node)) {
                (Flow::Chain(on), next @ Some(_)) if on == status => (node, next),
                _ if parent.has_more_to_end => (node, None),
                (Flow::Chain(_) | Flow::Chooses | Flow::Through, _) => {
                    parent.short_cuts.after(status)
                }
                (Flow::Asked | Flow::Repeats | Flow::Fork | Flow::Starts, _) => (node, None),
            };
            let (after, own) = ([Failure, Success].map(after), &mut self.ops[node].short_cuts);
            own.last = after.map(|(last, _)| last);
            own.then = after.map(|(_, then)| then.and_then(NonZeroUsize::new));
        }
        for node in (0..self.ops.len()).rev() {
            let is_passed =
                matches!(self.ops[node].flow, Flow::Through | Flow::Chain(_) | Flow::Starts);
            let child = self.first_child(node).filter(|_| is_passed);
            self.ops[node].short_cuts.first =
                child.map_or(node, |child| self.ops[child].short_cuts.first);
            self.ops[node].short_cuts.next =
                [Failure, Success].map(|status| self.next_leaf(node, status));
        }
    }

    fn next_leaf(&self, node: usize, status: Status) -> NextLeaf {
        let (last, then) = self.ops[node].short_cuts.after(status);
        match then.map(|sibling| self.ops[sibling].short_cuts.first) {
            Some(next) if self.ops[next].work != Work::Other => NextLeaf::At(next as u32),
            None if last == self.ops[node].top => NextLeaf::EndOfLane,
            _ => NextLeaf::Unknown,
        }
    }
}

/// Where a lane leaves the fast path, and the general rules [go on](Run::go_on).
#[derive(Clone, Copy)]
pub enum Rest {
    /// The lane has no tip, and starts from its top.
    Start,
    /// This tip lies in more than one priority.
    Nested(usize),
    /// The chain of the guards that may abort this tip has stopped early, here.
    Guards(usize, Link),
    /// This tip has not had its turn. It is no plain action or wait, or a clean-up may hold it back.
    Turn(usize),
    /// This node has had its turn, and some node has to be asked what follows.
    After(usize, Step),
}

impl<H: Host + ?Sized> Run<'_, H> {
    /// Ticks the lane whose word is `lane` as far as that takes no call, so that the whole run can
    /// stay in registers. Most ticks end here, with the lane's status.
    #[inline(always)]
    pub fn resume(&mut self, lane: usize) -> Result<Status, Rest> {
        let tip = tip_of(self.words[lane]).ok_or(Rest::Start)?;
        if self.program.ops[tip].abort_guards.is_nested {
            return Err(Rest::Nested(tip));
        }
        self.resume_tip(tip)
    }

    /// Reads the guards of the innermost priority, gives the tip `node` its turn, and then the
    /// leaves that follow it directly.
    #[inline(always)]
    pub(super) fn resume_tip(&mut self, mut node: usize) -> Result<Status, Rest> {
        let program = self.program;
        if let Some(end) = self.read_abort_guards(node) {
            return Err(Rest::Guards(node, end));
        }
        if self.has_clean_ups() || self.is_hearing() {
            return Err(Rest::Turn(node));
        }
        loop {
            let op = &program.ops[node];
            let status = match op.work {
                Work::Action(action) => self.act(node, action),
                Work::Wait(time) => self.wait(node, time),
                Work::Other => return Err(Rest::Turn(node)),
            };
            if status == Running {
                return Ok(Running);
            }
            // An observer is told of every node on the way.
            let is_quiet = !self.host.is_observed();
            match op.short_cuts.next[usize::from(status == Success)] {
                NextLeaf::At(next) if is_quiet => {
                    node = next as usize;
                    program.set_tip(self.words, node);
                }
                NextLeaf::EndOfLane if is_quiet => {
                    *self.lane_word(node) = IDLE;
                    return Ok(status);
                }
                _ => return Err(Rest::After(node, Step::Done(status))),
            }
        }
    }

    /// [Goes on](Self::go_on) from `rest`. A fork that stays its lane's tip needs no steps.
    #[inline(always)]
    pub(super) fn leave_fast_path(&mut self, top: usize, mut rest: Rest) -> Option<Status> {
        if let Rest::Turn(tip) = rest
            && self.program.ops[tip].flow == Flow::Fork
        {
            match self.fork(tip) {
                Step::Done(Running) => return Some(Running),
                step => rest = Rest::After(tip, step),
            }
        }
        self.go_on(top, rest)
    }

    /// Finishes `node`, and the ancestors that only end with it. Gives the last of them, and the
    /// sibling of that which starts next, if no rule has to be asked for it.
    #[inline(always)]
    pub(super) fn finish_upwards(&mut self, node: usize, status: Status) -> (usize, Option<usize>) {
        let (last, sibling) = self.program.ops[node].short_cuts.after(status);
        self.finish(node, status);
        if self.host.is_observed() {
            self.program.path(node, last).skip(1).for_each(|passed| self.finish(passed, status));
        }
        (last, sibling)
    }
}
