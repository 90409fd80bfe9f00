//! What the code of a generated tree calls. Not part of the public API.
//!
//! That code has a function for each composite, and walks down from the root to each lane's tip. A node
//! that is entered either holds its lane's tip, and goes on, or does not, and starts.

mod alone;
mod hosted;
mod quorum;

pub use alloc::{boxed::Box, string::String, vec::Vec};
pub use core::any::Any;

use ai_core::engine::{set_wide, stop_clock, wide};
#[cfg(feature = "files")]
pub use ai_core::generated::from_file;
pub use ai_core::{
    Agent, PostError,
    Status::{self, Failure, Running, Success},
    engine::{Host, Message},
    generated::{Code, MS, OnceBox, Recipe, Support, WithData, attempt, from_json, support},
};
pub use alone::Alone;
pub use hosted::{Hosted, Nodes, build};
pub use quorum::Quorum;

pub use crate::run::Hook;
use crate::run::{FAILED, FIRST_TIP, IDLE, SUCCEEDED, wind_timer};

/// Where a node lies in its tree and in a state.
#[derive(Clone, Copy)]
pub struct Node {
    number: usize,
    /// The number after its last descendant's.
    end: usize,
    /// The word of its lane, which its clock follows.
    lane: usize,
    /// The first word of its memory.
    slot: usize,
}

/// The node with these `numbers`: its own, and those below it.
pub const fn node(numbers: core::ops::Range<usize>, lane: usize, slot: usize) -> Node {
    Node { number: numbers.start, end: numbers.end, lane, slot }
}

/// How a round of a loop, or a child of a chain, began.
#[derive(Clone, Copy)]
pub struct Round {
    is_fresh: bool,
    left: u64,
}

/// Success for failure, and failure for success.
#[inline(always)]
pub fn invert(status: Status) -> Status {
    if status == Running { Running } else { (status == Failure).into() }
}

/// `result` for either.
#[inline(always)]
pub fn force(result: Status, status: Status) -> Status {
    if status == Running { Running } else { result }
}

/// A tick in progress, [`Alone`] or [`Hosted`].
pub trait Ticking: Sized {
    fn words(&mut self) -> &mut [u32];

    /// The nanoseconds that the next action may use.
    fn left(&mut self) -> &mut u64;

    /// Those of the whole tick.
    fn dt(&self) -> u64;

    /// Counts a further round of `node` towards the tick's limit, and says whether it is within it.
    fn may_go_round(&mut self, node: Node) -> bool;

    /// Whether an action or a wait is to do without its turn.
    #[inline(always)]
    fn is_held(&self, _: Node) -> bool {
        false
    }

    /// The number of the tip of the lane of `node`, which is negative if it has none.
    #[inline(always)]
    fn tip(&mut self, node: Node) -> i32 {
        self.words()[node.lane].wrapping_sub(FIRST_TIP) as i32
    }

    /// Whether `node` is running.
    #[inline(always)]
    fn is_in(&mut self, node: Node) -> bool {
        (node.number as i32..node.end as i32).contains(&self.tip(node))
    }

    /// Whether none of its children is.
    #[inline(always)]
    fn is_idle(&mut self, node: Node) -> bool {
        self.tip(node) <= node.number as i32
    }

    /// Makes `node` its lane's tip.
    #[inline(always)]
    fn stay(&mut self, node: Node) -> Status {
        self.words()[node.lane] = node.number as u32 + FIRST_TIP;
        Running
    }

    /// `node`, which can be its lane's tip, stands at `status`.
    #[inline(always)]
    fn leave(&mut self, node: Node, status: Status) -> Status {
        self.words()[node.lane] =
            if status == Running { node.number as u32 + FIRST_TIP } else { IDLE };
        status
    }

    /// A loop or a chain that may have been its lane's tip ends with `status`, unless that is `Running`.
    #[inline(always)]
    fn end(&mut self, node: Node, status: Status) -> Status {
        if status == Running { Running } else { self.leave(node, status) }
    }

    /// The same for one that then forgets its count or its place.
    #[inline(always)]
    fn end_and_forget(&mut self, node: Node, status: Status) -> Status {
        if status != Running {
            self.forget(node);
        }
        self.end(node, status)
    }

    #[inline(always)]
    fn forget(&mut self, node: Node) {
        self.words()[node.slot] = 0;
    }

    /// A fork stands at `status`. If it has finished, `halt` ends what still runs in it.
    #[inline(always)]
    fn end_fork(&mut self, node: Node, status: Status, halt: impl FnOnce(&mut Self)) -> Status {
        if self.leave(node, status) != Running {
            halt(self);
        }
        status
    }

    /// Ends `node` by `halt` if it is running, and clears its lane.
    #[inline(always)]
    fn abort(&mut self, node: Node, halt: impl FnOnce(&mut Self)) {
        if self.is_in(node) {
            halt(self);
        }
        self.words()[node.lane] = IDLE;
    }

    /// Ends `branch` by `halt`, if it is running.
    #[inline(always)]
    fn abort_own(&mut self, branch: Node, halt: impl FnOnce(&mut Self)) -> bool {
        let is_running = self.is_in(branch);
        if is_running {
            self.abort(branch, halt);
        }
        is_running
    }

    /// The same for the branches below it.
    #[inline(always)]
    fn abort_lower(&mut self, branch: Node, halt: impl FnOnce(&mut Self)) {
        if self.tip(branch) >= branch.end as i32 {
            halt(self);
            self.words()[branch.lane] = IDLE;
        }
    }

    #[inline(always)]
    fn wait(&mut self, node: Node, time: u64) -> Status {
        if !self.is_held(node) && self.is_up(node, time) {
            self.leave(node, Success)
        } else {
            self.stay(node)
        }
    }

    /// Spends what is left on the timer of `node`, and says whether its `time` is up.
    #[inline(always)]
    fn is_up(&mut self, node: Node, time: u64) -> bool {
        let mut left = *self.left();
        let is_up = wind_timer((self.words(), node.lane + 1), &mut left, time);
        *self.left() = left;
        is_up
    }

    #[inline(always)]
    fn stop_timer(&mut self, node: Node) {
        stop_clock(self.words(), node.lane + 1);
    }

    /// The status of a timeout of `time` over `child`.
    #[inline(always)]
    fn within(&mut self, node: Node, time: u64, child: impl FnOnce(&mut Self) -> Status) -> Status {
        let (start, status) = (*self.left(), child(self));
        if status != Running {
            return status;
        }
        *self.left() = start;
        if self.is_up(node, time) { Failure } else { Running }
    }

    /// Notes how the turn of a child of `node` begins.
    #[inline(always)]
    fn begin_round(&mut self, node: Node) -> Round {
        Round { is_fresh: self.is_idle(node), left: *self.left() }
    }

    /// Whether that child has started in this tick, and spent none of it.
    #[inline(always)]
    fn took_no_time(&mut self, round: Round) -> bool {
        round.is_fresh && round.left == *self.left()
    }

    /// Counts a round of `node`, and says whether it has had all its `times`.
    #[inline(always)]
    fn is_last_round(&mut self, node: Node, times: u32) -> bool {
        self.words()[node.slot] += 1;
        self.words()[node.slot] >= times
    }

    /// The tip below the chain `node`, or else the child that it has kept for its next start.
    #[inline(always)]
    fn place(&mut self, node: Node) -> i32 {
        if self.is_idle(node) {
            node.number as i32 + 1 + self.words()[node.slot] as i32
        } else {
            self.tip(node)
        }
    }

    #[inline(always)]
    fn keep_place(&mut self, node: Node, child: i32) {
        self.words()[node.slot] = (child - 1 - node.number as i32) as u32;
    }

    /// The status of a cooldown of `time` over `child`.
    #[inline(always)]
    fn cooldown(
        &mut self,
        node: Node,
        time: u64,
        child: impl FnOnce(&mut Self) -> Status,
    ) -> Status {
        if self.is_idle(node) && wide(self.words(), node.slot) > self.dt() - *self.left() {
            return Failure;
        }
        let status = child(self);
        if status != Running {
            self.start_cooldown(node, time);
        }
        status
    }

    #[inline(always)]
    fn start_cooldown(&mut self, node: Node, time: u64) {
        let end = time.saturating_add(self.dt() - *self.left());
        set_wide(self.words(), node.slot, end);
    }

    /// How the child of a `run_once` ended, if it has and is not running.
    #[inline(always)]
    fn result(&mut self, node: Node) -> Option<Status> {
        let word = self.words()[node.slot];
        (self.is_idle(node) && word != IDLE).then(|| (word == SUCCEEDED).into())
    }

    #[inline(always)]
    fn keep_result(&mut self, node: Node, status: Status) -> Status {
        if status != Running {
            self.words()[node.slot] = if status == Success { SUCCEEDED } else { FAILED };
        }
        status
    }
}
