//! Nodes that run their child again.

use alloc::{format, string::String};
use core::fmt::Debug;

use ai_core::{
    Shape,
    Status::{self, Failure, Running, Success},
    engine::Host,
};

use super::spec::{Ends, Flow, Memory, Spec};
#[cfg(feature = "files")]
use crate::formats::{Entry, known};
use crate::{
    Node, Setting,
    run::{Run, Step},
};

/// A node that runs its one child again.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Loop {
    /// [`repeat`]
    Repeat(Option<u32>),
    /// [`retry`]
    Retry(Option<u32>),
    /// [`keep_running`]
    KeepRunning,
    /// [`forever`]
    Forever,
    /// Repeats without waiting for the next tick, as the body of bonsai-bt's `While` does
    RepeatAtOnce,
}

/// Runs its child until it has succeeded `times` times, or without limit for `None`. Fails when
/// it fails. After a round that took no time, the next one waits for the next tick.
pub fn repeat<C, A>(times: impl Into<Option<u32>>, child: Node<C, A>) -> Node<C, A> {
    Node::new(Loop::Repeat(times.into()), [child])
}

/// Runs its child until it succeeds, at most `times` times, or without limit for `None`. After a
/// round that took no time, the next one waits for the next tick.
pub fn retry<C, A>(times: impl Into<Option<u32>>, child: Node<C, A>) -> Node<C, A> {
    Node::new(Loop::Retry(times.into()), [child])
}

/// Starts its child again in the tick after each success. Fails when it fails.
pub fn keep_running<C, A>(child: Node<C, A>) -> Node<C, A> {
    Node::new(Loop::KeepRunning, [child])
}

/// Starts its child again in the tick after it ends, as a tree does with its root.
pub fn forever<C, A>(child: Node<C, A>) -> Node<C, A> {
    Node::new(Loop::Forever, [child])
}

/// The one loop of which each kind is a setting.
pub struct Rounds {
    /// The result after which it goes round again. `None` for either.
    pub on: Option<Status>,
    pub times: Option<u32>,
    pub pace: Pace,
}

/// When a loop's next round starts.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Pace {
    /// At once, unless the last round began in this tick and took no time.
    Steady = 0,
    NextTick = 1,
    /// At once, up to the limit of rounds in a tick.
    AtOnce = 2,
}

impl Loop {
    #[inline]
    pub(crate) fn rounds(self) -> Rounds {
        let (on, times, pace) = match self {
            Self::Repeat(times) => (Some(Success), times, Pace::Steady),
            Self::Retry(times) => (Some(Failure), times, Pace::Steady),
            Self::KeepRunning => (Some(Success), None, Pace::NextTick),
            Self::Forever => (None, None, Pace::NextTick),
            Self::RepeatAtOnce => (Some(Success), None, Pace::AtOnce),
        };
        Rounds { on, times, pace }
    }

    pub(super) fn spec<'a, C: Debug, A: Debug>(self, _: usize) -> Spec<'a, C, A> {
        let (label, tag) = match self {
            Self::Repeat(_) => ("repeat", "Repeat"),
            Self::Retry(_) => ("retry", "RetryUntilSuccessful"),
            Self::KeepRunning => ("keep running", "KeepRunningUntilFailure"),
            Self::Forever => ("forever", "Forever"),
            Self::RepeatAtOnce => ("repeat", "RepeatAtOnce"),
        };
        let Rounds { on, times, pace } = self.rounds();
        let on_code = on.map_or(2, |on| (on == Success).into());
        let code = [13, on_code, times.map_or(u64::MAX, u64::from), pace as u64];
        let after =
            |end| if times.is_none() && on.is_none_or(|on| on == end) { Running } else { end };
        let spec = Spec::new(Shape::Decorator, label, tag, &code)
            .detail(times.map_or(String::new(), |times| format!("{times} times")))
            .attribute(times.map_or(-1, i64::from))
            .keeps(if times.is_some() { Memory::Count } else { Memory::Nothing });
        match self.turn(0) {
            Step::Done(status) => spec.ends(Ends::Only(status)),
            _ => spec.flow(Flow::Repeats).ends(Ends::AfterChild(after(Success), after(Failure))),
        }
    }

    #[inline]
    fn turn(self, node: usize) -> Step {
        let Rounds { on, times, .. } = self.rounds();
        on.filter(|_| times == Some(0)).map_or(Step::Child(node + 1), Step::Done)
    }
}

impl<H: Host + ?Sized> Run<'_, H> {
    #[inline(always)]
    pub(super) fn loop_turn(&mut self, kind: Loop, node: usize) -> Step {
        self.with_times(kind, node).map_or(Step::Done(Failure), |kind| kind.turn(node))
    }

    /// `kind` with the number of rounds that `node` has for this agent.
    #[inline(always)]
    fn with_times(&mut self, kind: Loop, node: usize) -> Option<Loop> {
        if self.program.ops[node].settings.is_empty() {
            return Some(kind);
        }
        let times = self.setting(node, Setting::Times, -1)?.try_into().ok();
        Some(if let Loop::Retry(_) = kind { Loop::Retry(times) } else { Loop::Repeat(times) })
    }

    pub(super) fn loop_after(&mut self, kind: Loop, node: usize, status: Status) -> Step {
        if kind.rounds().on.is_some_and(|on| on != status) {
            return Step::Done(status);
        }
        let Some(Rounds { times, pace, .. }) = self.with_times(kind, node).map(Loop::rounds) else {
            return Step::Done(Failure);
        };
        if times.is_some_and(|times| self.is_last_round(node, times)) {
            return Step::Done(status);
        }
        let waits = pace == Pace::NextTick
            || (pace == Pace::Steady && self.took_no_time(node + 1))
            || !self.may_go_round(node);
        if waits { Step::Done(Running) } else { Step::Child(node + 1) }
    }

    /// Counts a round of `node`, and says whether it has had all its `times`.
    pub fn is_last_round(&mut self, node: usize, times: u32) -> bool {
        let (count, first) = (&mut self.words[self.program.ops[node].slot], self.host.first_part());
        *count += 1;
        match self.host.chooser() {
            Some(chooser) => chooser.is_last_round(first + node, count, times),
            None => *count >= times,
        }
    }
}

#[cfg(feature = "files")]
pub(super) const XML: &[Entry] = &[
    Entry::decorator("KeepRunningUntilFailure", |_| known(Loop::KeepRunning))
        .help("Starts its child again until that fails", "反复运行子节点，直到它失败"),
    Entry::decorator("Repeat", |xml| known(Loop::Repeat(xml.times(0)?)))
        .ports(&[&["num_cycles"]])
        .help(
            "Runs its child a number of times, unless that fails",
            "把子节点运行若干次，失败则停止",
        ),
    Entry::decorator("RetryUntilSuccessful", |xml| known(Loop::Retry(xml.times(0)?)))
        .ports(&[&["num_attempts"]])
        .help(
            "Tries its child a number of times, until that succeeds",
            "把子节点尝试若干次，成功则停止",
        ),
    Entry::decorator("Forever", |_| known(Loop::Forever))
        .ours("Starts its child again in the tick after it ends", "子节点结束后，在下一步重新开始"),
    Entry::decorator("RepeatAtOnce", |_| known(Loop::RepeatAtOnce))
        .ours("Repeats its child without waiting for the next tick", "重复子节点，不等下一步"),
];
