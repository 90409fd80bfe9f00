//! The nodes that have work in every tick, and give each child a lane of its own.

use ai_core::{
    Agent, Observer,
    Status::{self, Failure, Running, Success},
};

use super::{Fresh, Run, Step};
use crate::{
    kind::{Fork, Kind, opposite},
    program::{FAILED, SUCCEEDED},
};

/// What a fork keeps in mind during one tick.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Visit {
    fork: Fork,
    /// The time that was left when the fork was reached. Children side by side each get it all.
    start: u64,
    /// That of the fork's own lane.
    fresh: Fresh,
    children: usize,
    succeeded: Tally,
    failed: Tally,
}

/// The children that ended one way, and the least time that any of them left of this tick.
#[derive(Clone, Copy, Debug)]
struct Tally {
    count: usize,
    left: u64,
}

impl<G: Agent, O: Observer<G::Condition, G::Action>> Run<'_, G, O> {
    #[inline(never)]
    pub(super) fn fork(&mut self, node: usize) -> Status {
        let (mut visit, mut step) = self.open(node);
        while let Step::Child(child) = step {
            let status = self.lane(child);
            step = self.after(node, &mut visit, child, status);
        }
        self.close(&visit, step)
    }

    /// The fork `node` is reached in this tick.
    #[inline(always)]
    pub fn open(&mut self, node: usize) -> (Visit, Step) {
        let Kind::Fork(fork) = self.program.ops[node].kind else { unreachable!("not a fork") };
        let none = Tally { count: 0, left: u64::MAX };
        let (start, fresh) = (self.left, self.fresh);
        let mut visit = Visit { fork, start, fresh, children: 0, succeeded: none, failed: none };
        self.fresh = Fresh::NONE;

        let first = self.program.first_child(node);
        let second = first.and_then(|first| self.program.next_sibling(first));
        let step = match (fork, first, second) {
            (Fork::Parallel { .. } | Fork::ParallelAll { .. } | Fork::InOrder, ..) => {
                for child in self.program.children(node) {
                    visit.children += 1;
                    visit.succeeded.count += usize::from(self.mark(child) == SUCCEEDED);
                    visit.failed.count += usize::from(self.mark(child) == FAILED);
                }
                self.next_unfinished(&visit, first)
            }
            (Fork::Reactive { on }, None, _) => Step::Done(on),
            (Fork::Interrupt, Some(handler), Some(body)) => self.interrupt(handler, body),
            (Fork::Rounds, _, Some(body)) if self.tip(body).is_some() => Step::Child(body),
            (Fork::Restart, ..) => {
                self.halt_lane(node + 1);
                Step::Child(node + 1)
            }
            _ => Step::Child(node + 1),
        };
        (visit, step)
    }

    /// The lane of `child` has had its turn, and stands at `status`.
    #[inline(always)]
    pub fn after(&mut self, node: usize, visit: &mut Visit, child: usize, status: Status) -> Step {
        self.fresh = Fresh::NONE;
        let (is_first, next) = (child == node + 1, self.program.next_sibling(child));
        let done = Step::Done(status);
        match visit.fork {
            Fork::Reactive { on } if status == on => next.map_or(done, Step::Child),
            Fork::Reactive { .. } => {
                let later = self.program.children(node).filter(|&other| other > child);
                later.for_each(|other| self.halt_lane(other));
                done
            }
            Fork::WhileElse if is_first && status != Running => {
                if let Some(other) = self.outcome_branch(node, opposite(status)) {
                    self.halt_lane(other);
                }
                self.outcome_branch(node, status).map_or(done, Step::Child)
            }
            Fork::Timeout(time) if status == Running => {
                self.left = visit.start;
                Step::Done(if self.time_is_up(node, time) { Failure } else { Running })
            }
            Fork::Interrupt if is_first => Step::Done(Running),
            Fork::Parallel { successes, failures } => {
                self.count(visit, child, status);
                let Visit { children, succeeded, failed, .. } = *visit;
                if succeeded.count >= successes {
                    self.end(visit, Success, succeeded.left)
                } else if failed.count >= failures || children - failed.count < successes {
                    self.end(visit, Failure, failed.left)
                } else {
                    self.next_unfinished(visit, next)
                }
            }
            Fork::ParallelAll { .. } => {
                self.count(visit, child, status);
                self.next_unfinished(visit, next)
            }
            Fork::InOrder => match status {
                Failure => done,
                Success if self.left >= visit.succeeded.left => {
                    self.end(visit, Failure, visit.succeeded.left)
                }
                _ => {
                    // No later child can succeed strictly after one that is still running.
                    visit.succeeded.left = if status == Running { 0 } else { self.left };
                    self.count(visit, child, status);
                    self.next_unfinished(visit, next)
                }
            },
            // The test always gets the whole tick, and the body what its last round left.
            Fork::Rounds => match (next, status) {
                (Some(body), Running) => {
                    self.left = visit.succeeded.left.min(visit.start);
                    Step::Child(body)
                }
                (None, Success) if self.may_go_round(node) => {
                    (visit.succeeded.left, self.left) = (self.left, visit.start);
                    Step::Child(node + 1)
                }
                (None, Success) => Step::Done(Running),
                _ => done,
            },
            _ => done,
        }
    }

    /// The fork's tick is over, and `step` was its last word.
    pub fn close(&mut self, visit: &Visit, step: Step) -> Status {
        self.fresh = visit.fresh;
        if let Step::Done(status) = step { status } else { Running }
    }

    fn interrupt(&mut self, handler: usize, body: usize) -> Step {
        let runs_to_its_end = self.tip(handler).is_some()
            && matches!(self.program.ops[handler].kind, Kind::Branch(_, abort) if !abort.own());
        if runs_to_its_end || self.holds(handler) {
            self.suspend_lane(body);
            Step::Child(handler)
        } else {
            self.halt_lane(handler);
            Step::Child(body)
        }
    }

    fn mark(&self, child: usize) -> u32 {
        self.words[self.program.ops[child].lane]
    }

    fn count(&mut self, visit: &mut Visit, child: usize, status: Status) {
        let (tally, mark) = match status {
            Running => return,
            Success => (&mut visit.succeeded, SUCCEEDED),
            Failure => (&mut visit.failed, FAILED),
        };
        *tally = Tally { count: tally.count + 1, left: tally.left.min(self.left) };
        self.words[self.program.ops[child].lane] = mark;
    }

    /// Goes on to the first unfinished child from `child`, or ends the tick of side-by-side work.
    #[inline(always)]
    fn next_unfinished(&mut self, visit: &Visit, mut child: Option<usize>) -> Step {
        while let Some(at) = child {
            if !matches!(self.mark(at), SUCCEEDED | FAILED) {
                self.left = visit.start;
                return Step::Child(at);
            }
            child = self.program.next_sibling(at);
        }
        let Visit { children, succeeded, failed, .. } = *visit;
        let status = match visit.fork {
            _ if succeeded.count + failed.count < children => return Step::Done(Running),
            Fork::ParallelAll { failures } if failed.count >= failures => Failure,
            _ => Success,
        };
        self.end(visit, status, succeeded.left.min(failed.left))
    }

    fn end(&mut self, visit: &Visit, status: Status, left: u64) -> Step {
        self.left = left.min(visit.start);
        Step::Done(status)
    }
}
