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
    Node, Setting,
    run::{DynRun, FAILED, ForkTick, Run, SUCCEEDED, Step},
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
        /// Whether a child that is skipped counts as a success, as it does where a file's
        /// `success_count` is negative
        counts_skips: bool,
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
    Node::new(Parallel::Quorum { successes: None, failures: Some(1), counts_skips: true }, children)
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
    let (successes, failures) = (Some(successes), Some(failures));
    Node::new(Parallel::Quorum { successes, failures, counts_skips: false }, children)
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
            Self::Quorum { successes, failures, .. } => (successes, failures),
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
            Self::Quorum { counts_skips, .. } => {
                let quorum =
                    |label| new(label, "Parallel", &[21, successes as u64, failures as u64]);
                let spec = match (successes, failures) {
                    (_, 1) if successes == children => quorum("parallel"),
                    (1, 1) => quorum("race"),
                    _ => quorum("quorum").detail(format!("{successes} succeed or {failures} fail")),
                };
                let from_the_end = (successes as i64 - children as i64 - 1).min(-1);
                spec.attribute(if counts_skips { from_the_end } else { successes as i64 })
                    .attribute(written(failures))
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
        (fork.successes, fork.failures) = kind.thresholds(fork.children);
        fork.counts_skips = matches!(kind, Parallel::Quorum { counts_skips: true, .. });
        if !self.program.ops[fork.node].settings.is_empty()
            && self.erased(|run| run.compute_thresholds(fork)).is_none()
        {
            return Step::Done(Failure);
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
        let ForkTick { successes, failures, counts_skips, skipped, .. } = *fork;
        if fork.succeeded.count + usize::from(counts_skips) * skipped >= successes {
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
        let ForkTick { children, succeeded, failed, skipped, .. } = *fork;
        let finished = succeeded.count + failed.count;
        // A quorum goes on until it is reached. For the others, to be skipped is to have finished.
        let passed_over = if let Parallel::Quorum { .. } = kind { 0 } else { skipped };
        if skipped > 0 && skipped == children {
            return Step::Skipped;
        } else if finished + passed_over < children {
            return Step::Done(Running);
        }
        let fails = matches!(kind, Parallel::All { .. }) && failed.count >= fork.failures;
        self.end_fork(fork, (!fails).into(), succeeded.left.min(failed.left))
    }
}

impl DynRun<'_> {
    fn compute_thresholds(&mut self, fork: &mut ForkTick) -> Option<()> {
        let ForkTick { node, children, successes, failures, counts_skips, .. } = *fork;
        let fixed = successes as i32 - if counts_skips { children as i32 + 1 } else { 0 };
        let successes = self.setting(node, Setting::Successes, fixed)?;
        let failures =
            self.setting(node, Setting::Failures, failures.try_into().unwrap_or(i32::MAX))?;
        (fork.successes, fork.failures) =
            (threshold(successes, children), threshold(failures, children));
        fork.counts_skips = successes < 0;
        Some(())
    }

    /// A child has been skipped, and `next` follows it. It is tried again in the next tick.
    pub(super) fn parallel_skip(
        &mut self,
        kind: &Parallel,
        fork: &ForkTick,
        next: Option<usize>,
    ) -> Step {
        self.quorum_reached(kind, fork).unwrap_or_else(|| self.next_unfinished(kind, fork, next))
    }
}

/// A `count` of children as a file gives it: -1 is all of them, -2 all but one, and so on.
pub fn threshold(count: i32, children: usize) -> usize {
    usize::try_from(count).unwrap_or((children + 1).saturating_sub(count.unsigned_abs() as usize))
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
        let given = xml.ports.iter().find(|own| xml.names[0].contains(&own.key.as_str()));
        let counts_skips = given.is_none_or(|own| own.value.trim().starts_with('-'));
        known(Parallel::Quorum { successes, failures, counts_skips })
    })
    .ports(&[
        &["success_count", "success_threshold", "threshold"],
        &["failure_count", "failure_threshold"],
    ])
    .help(
        "Runs its children together, until enough have succeeded or failed",
        "同时运行子节点，直到有足够多的成功或失败",
    ),
    Entry::composite("ParallelAll", |xml| {
        known(Parallel::All { failures: xml.threshold(0, Some(1))? })
    })
    .ports(&[&["max_failures"]])
    .help("Runs its children together, until all have ended", "同时运行子节点，直到全部结束"),
    Entry::composite("SucceedInOrder", |_| known(Parallel::InOrder)).ours(
        "Runs its children together; they must succeed in order",
        "同时运行子节点，它们必须按顺序成功",
    ),
];
