//! One tick of a parallel node whose thresholds are fixed, and whose children cannot be skipped.

use ai_core::Status::{self, Failure, Running, Success};

use super::{Node, Ticking};
use crate::run::{FAILED, SUCCEEDED};

pub struct Quorum {
    children: usize,
    /// The failures and the successes that end it at once.
    thresholds: [usize; 2],
    /// The children that have failed and succeeded, and the least time that one of each left of this tick.
    counts: [usize; 2],
    left: [u64; 2],
    /// The time that was left when it was reached.
    start: u64,
    result: Option<Status>,
}

impl Quorum {
    /// It succeeds at so many `successes`, and fails at so many `failures` or when success is out of reach.
    #[inline(always)]
    pub fn new<const N: usize>(
        tick: &mut impl Ticking,
        children: [Node; N],
        successes: usize,
        failures: usize,
    ) -> Self {
        let mut own = Self {
            thresholds: [failures.min(N + 1 - successes), successes],
            ..Self::of_all(tick, children)
        };
        // A patch may have lowered a threshold to what has already finished.
        if own.counts != [0; 2] {
            own.decide(tick);
        }
        own
    }

    /// It waits for all its children.
    #[inline(always)]
    pub fn of_all<const N: usize>(tick: &mut impl Ticking, children: [Node; N]) -> Self {
        let mut counts = [0; 2];
        for child in children {
            counts[0] += usize::from(tick.words()[child.lane] == FAILED);
            counts[1] += usize::from(tick.words()[child.lane] == SUCCEEDED);
        }
        let (thresholds, left) = ([usize::MAX; 2], [u64::MAX; 2]);
        Self { children: N, thresholds, counts, left, start: *tick.left(), result: None }
    }

    /// Gives `child` its turn by `run`, unless it or the parallel node has finished.
    #[inline(always)]
    pub fn run<T: Ticking>(
        &mut self,
        tick: &mut T,
        child: Node,
        run: impl FnOnce(&mut T) -> Status,
    ) {
        if self.result.is_some() || matches!(tick.words()[child.lane], SUCCEEDED | FAILED) {
            return;
        }
        *tick.left() = self.start;
        match run(tick) {
            Running if !self.thresholds.contains(&0) => return,
            Running => {}
            Failure => self.count::<0>(tick, child, FAILED),
            Success => self.count::<1>(tick, child, SUCCEEDED),
        }
        self.decide(tick);
    }

    #[inline(always)]
    fn count<const RESULT: usize>(&mut self, tick: &mut impl Ticking, child: Node, mark: u32) {
        self.counts[RESULT] += 1;
        self.left[RESULT] = self.left[RESULT].min(*tick.left());
        tick.words()[child.lane] = mark;
    }

    #[inline(always)]
    fn decide(&mut self, tick: &mut impl Ticking) {
        if self.counts[1] >= self.thresholds[1] {
            (self.result, *tick.left()) = (Some(Success), self.left[1].min(self.start));
        } else if self.counts[0] >= self.thresholds[0] {
            (self.result, *tick.left()) = (Some(Failure), self.left[0].min(self.start));
        }
    }

    /// Its status after all the turns. Once every child has finished, it fails at so many `failures`.
    #[inline(always)]
    pub fn status(self, tick: &mut impl Ticking, failures: usize) -> Status {
        match self.result {
            Some(result) => result,
            None if self.counts[0] + self.counts[1] < self.children => Running,
            None => {
                *tick.left() = self.left[0].min(self.left[1]).min(self.start);
                (self.counts[0] < failures).into()
            }
        }
    }
}
