//! The tick of a fork: a node that gives each child a lane, and has work in every tick.

use ai_core::{Status, engine::Host};

use super::{DynRun, FAILED, JustStarted, Run, SUCCEEDED, Step};

/// What a fork keeps in mind during one tick.
#[derive(Clone, Copy, Debug)]
pub struct ForkTick {
    pub node: usize,
    /// The time that was left when the fork was reached.
    pub start: u64,
    /// What had just started in the fork's own lane.
    just_started: JustStarted,
    pub children: usize,
    pub succeeded: Tally,
    pub failed: Tally,
    pub skipped: usize,
    /// The thresholds of a parallel node, and whether skips count towards the first.
    pub successes: usize,
    pub failures: usize,
    pub counts_skips: bool,
}

/// The children that ended one way, and the least time that any of them left of this tick.
#[derive(Clone, Copy, Debug)]
pub struct Tally {
    pub count: usize,
    pub left: u64,
}

impl DynRun<'_> {
    /// Ticks the lane of `child`, for a fork that gives its children their turns itself.
    pub fn child_turn(&mut self, child: usize) -> Step {
        self.leave_lane();
        self.any_lane(child).map_or(Step::Skipped, Step::Done)
    }
}

impl<H: Host + ?Sized> Run<'_, H> {
    #[inline(never)]
    pub(super) fn fork(&mut self, node: usize) -> Step {
        self.fork_with(node, Self::lane)
    }

    /// The tick of the fork `node`, in which `lane` ticks a child.
    #[inline(always)]
    pub fn fork_with(
        &mut self,
        node: usize,
        lane: impl Fn(&mut Self, usize) -> Option<Status>,
    ) -> Step {
        let mut fork = self.open_fork(node);
        let mut step = self.fork_step(&mut fork, None);
        while let Step::Child(child) = step {
            let status = lane(self, child);
            self.leave_lane();
            step = match status {
                Some(status) => self.fork_step(&mut fork, Some((child, status))),
                None => self.erased(|run| run.fork_skip(&mut fork, child)),
            };
        }
        self.close_fork(&fork);
        step
    }

    #[inline(always)]
    pub fn open_fork(&mut self, node: usize) -> ForkTick {
        let (start, just_started) = (self.left, self.just_started);
        let none = Tally { count: 0, left: u64::MAX };
        self.leave_lane();
        ForkTick {
            node,
            start,
            just_started,
            children: 0,
            succeeded: none,
            failed: none,
            skipped: 0,
            successes: 0,
            failures: 0,
            counts_skips: false,
        }
    }

    /// What has just started in one lane says nothing of the next.
    #[inline(always)]
    pub fn leave_lane(&mut self) {
        self.just_started = JustStarted::NONE;
    }

    #[inline(always)]
    pub fn close_fork(&mut self, fork: &ForkTick) {
        self.just_started = fork.just_started;
    }

    /// If `child` has finished, marks its lane so and counts it.
    pub fn count_child(&mut self, fork: &mut ForkTick, child: usize, status: Status) {
        let (tally, mark) = match status {
            Status::Running => return,
            Status::Success => (&mut fork.succeeded, SUCCEEDED),
            Status::Failure => (&mut fork.failed, FAILED),
        };
        *tally = Tally { count: tally.count + 1, left: tally.left.min(self.left) };
        *self.lane_word(child) = mark;
    }

    /// The fork finishes with `status`, and leaves `left` of the tick.
    pub fn end_fork(&mut self, fork: &ForkTick, status: Status, left: u64) -> Step {
        self.left = left.min(fork.start);
        Step::Done(status)
    }
}
