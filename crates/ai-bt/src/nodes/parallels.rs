//! Nodes that run their children side by side. Each child gets the whole of the time that was left.

use alloc::format;
use core::fmt::Debug;

use ai_core::{
    Shape,
    Status::{self, Failure, Running, Success},
    engine::Host,
};

use super::spec::{Flow, Spec};
#[cfg(feature = "files")]
use crate::formats::{Entry, known};
use crate::{
    Node,
    run::{FAILED, ForkTick, Run, SUCCEEDED, Step},
};

/// A node that runs its children side by side. A count of `None` is all its children.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Parallel {
    /// [`quorum`], [`parallel`] or [`race`]
    Quorum {
        /// How many successes make it succeed
        successes: Option<usize>,
        /// How many failures make it fail
        failures: Option<usize>,
    },
    /// [`parallel_all`]
    All {
        /// How many failures make it fail
        failures: Option<usize>,
    },
    /// Its children must succeed strictly one after another, as in bonsai-bt's `After`
    InOrder,
}

/// Runs its children side by side until all succeed or one fails.
pub fn parallel<C, A>(children: impl IntoIterator<Item = Node<C, A>>) -> Node<C, A> {
    Node::new(Parallel::Quorum { successes: None, failures: Some(1) }, children)
}

/// Runs its children side by side, and ends as the first to finish does. Of several that finish in
/// one tick, that is the first in order, whichever of them took less of the tick.
pub fn race<C, A>(children: impl IntoIterator<Item = Node<C, A>>) -> Node<C, A> {
    quorum(1, 1, children)
}

/// Runs its children side by side. Succeeds at `successes` successes, and fails at `failures`
/// failures or when success is out of reach.
pub fn quorum<C, A>(
    successes: usize,
    failures: usize,
    children: impl IntoIterator<Item = Node<C, A>>,
) -> Node<C, A> {
    Node::new(Parallel::Quorum { successes: Some(successes), failures: Some(failures) }, children)
}

/// Runs every child to its end, side by side, and then fails if `failures` or more failed.
pub fn parallel_all<C, A>(
    failures: usize,
    children: impl IntoIterator<Item = Node<C, A>>,
) -> Node<C, A> {
    Node::new(Parallel::All { failures: Some(failures) }, children)
}

impl Parallel {
    /// The successes and the failures that count, with this many children.
    #[inline]
    pub(crate) fn thresholds(self, children: usize) -> (usize, usize) {
        let (successes, failures) = match self {
            Self::Quorum { successes, failures } => (successes, failures),
            Self::All { failures } => (None, failures),
            Self::InOrder => (None, Some(1)),
        };
        (successes.unwrap_or(children), failures.unwrap_or(children))
    }

    pub(super) fn spec<'a, C: Debug, A: Debug>(self, children: usize) -> Spec<'a, C, A> {
        let (successes, failures) = self.thresholds(children);
        let new = |label, tag, code: &[u64]| {
            Spec::new(Shape::Parallel, label, tag, code).flow(Flow::Fork)
        };
        let written =
            |count| if count == children { -1 } else { i32::try_from(count).unwrap_or(i32::MAX) };
        match self {
            Self::Quorum { .. } => {
                let quorum =
                    |label| new(label, "Parallel", &[21, successes as u64, failures as u64]);
                let spec = match (successes, failures) {
                    (_, 1) if successes == children => quorum("parallel"),
                    (1, 1) => quorum("race"),
                    _ => quorum("quorum").detail(format!("{successes} succeed or {failures} fail")),
                };
                spec.attribute(written(successes)).attribute(written(failures))
            }
            Self::All { .. } => new("parallel all", "ParallelAll", &[22, failures as u64])
                .detail(format!("fails at {failures}"))
                .attribute(written(failures)),
            Self::InOrder => new("After", "SucceedInOrder", &[26]),
        }
    }
}

impl<H: Host + ?Sized> Run<'_, H> {
    #[inline(always)]
    pub(super) fn parallel_turn(&mut self, kind: &Parallel, fork: &mut ForkTick) -> Step {
        for child in self.program.children(fork.node) {
            fork.children += 1;
            fork.succeeded.count += usize::from(*self.lane_word(child) == SUCCEEDED);
            fork.failed.count += usize::from(*self.lane_word(child) == FAILED);
        }
        // A patch may have lowered a threshold to what has already finished.
        if fork.succeeded.count + fork.failed.count > 0
            && let Some(end) = self.quorum_reached(kind, fork)
        {
            return end;
        }
        self.next_unfinished(kind, fork, self.program.first_child(fork.node))
    }

    #[inline(always)]
    fn quorum_reached(&mut self, kind: &Parallel, fork: &ForkTick) -> Option<Step> {
        let Parallel::Quorum { .. } = kind else { return None };
        let (successes, failures) = kind.thresholds(fork.children);
        if fork.succeeded.count >= successes {
            Some(self.end_fork(fork, Success, fork.succeeded.left))
        } else if fork.failed.count >= failures || fork.children - fork.failed.count < successes {
            Some(self.end_fork(fork, Failure, fork.failed.left))
        } else {
            None
        }
    }

    #[inline(always)]
    pub(super) fn parallel_after(
        &mut self,
        kind: &Parallel,
        fork: &mut ForkTick,
        (child, status): (usize, Status),
    ) -> Step {
        match kind {
            Parallel::Quorum { .. } => {
                self.count_child(fork, child, status);
                if let Some(end) = self.quorum_reached(kind, fork) {
                    return end;
                }
            }
            Parallel::All { .. } => self.count_child(fork, child, status),
            Parallel::InOrder if status == Failure => return Step::Done(Failure),
            Parallel::InOrder if status == Success && self.left >= fork.succeeded.left => {
                return self.end_fork(fork, Failure, fork.succeeded.left);
            }
            Parallel::InOrder => {
                // No later child can succeed strictly after one that is still running.
                fork.succeeded.left = if status == Running { 0 } else { self.left };
                self.count_child(fork, child, status);
            }
        }
        self.next_unfinished(kind, fork, self.program.next_sibling(child))
    }

    /// Goes on to the first unfinished child from `child`, or ends the node's tick.
    #[inline(always)]
    fn next_unfinished(
        &mut self,
        kind: &Parallel,
        fork: &ForkTick,
        mut child: Option<usize>,
    ) -> Step {
        while let Some(at) = child {
            if !matches!(*self.lane_word(at), SUCCEEDED | FAILED) {
                self.left = fork.start;
                return Step::Child(at);
            }
            child = self.program.next_sibling(at);
        }
        let ForkTick { children, succeeded, failed, .. } = *fork;
        if succeeded.count + failed.count < children {
            return Step::Done(Running);
        }
        let fails =
            matches!(kind, Parallel::All { .. }) && failed.count >= kind.thresholds(children).1;
        self.end_fork(fork, (!fails).into(), succeeded.left.min(failed.left))
    }
}

#[cfg(feature = "files")]
pub(super) const XML: &[Entry] = &[
    Entry::composite("Parallel", |xml| {
        let (successes, children) = (xml.threshold(0, None)?, xml.element.children.len());
        // The oldest form has one threshold, and fails only when that is out of reach.
        let failures = xml.threshold(1, xml.element.get("threshold").is_none().then_some(1))?;
        if let Some(needed) = successes.filter(|&needed| needed > children) {
            xml.error(format!(
                "is impossible: it needs {needed} successes from {children} children"
            ));
        }
        known(Parallel::Quorum { successes, failures })
    })
    .ports(&[
        &["success_count", "success_threshold", "threshold"],
        &["failure_count", "failure_threshold"],
    ]),
    Entry::composite("ParallelAll", |xml| {
        known(Parallel::All { failures: xml.threshold(0, Some(1))? })
    })
    .ports(&[&["max_failures"]]),
    Entry::composite("SucceedInOrder", |_| known(Parallel::InOrder))
        .ours("Runs its children together; they must succeed in order"),
];
