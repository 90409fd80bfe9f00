//! Settings of built-in nodes that are worked out for each agent, such as the length of a cooldown.

use alloc::{format, string::String};
use core::{fmt::Debug, time::Duration};

use ai_core::{
    data::{Data, Expr, Usage},
    engine::{Host, nanos, set_wide, wide},
};

use super::spec::{Ends, Spec};
use crate::{
    Node,
    model::{
        Conditional, Decorator, Kind, LeafNode, Loop, Outcome, Parallel, Pick, Reactive, Scripted,
        Upkeep,
    },
    run::{DynRun, Run},
};

/// A setting of a built-in node that can come from an expression. See [`Node::with`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Setting {
    /// The milliseconds of a wait, a timeout or a service, read when it starts, or of a cooldown,
    /// read when that begins. A timeout of 0 sets no limit.
    Time,
    /// Makes a wait last a random time, from its own up to this many milliseconds.
    Longest,
    /// The rounds of a repeat or a retry, or -1 for no limit. Read at its start and after each round.
    Times,
    /// The successes that a parallel node needs, or -1 for all. Read in every tick, as is the next.
    Successes,
    /// The failures at which a parallel node fails, or -1 for all.
    Failures,
    /// The weight of a child of a weighted choice.
    Weight,
    /// By how much another child of a reactive utility node must beat the running one.
    Margin,
    /// The [`Outcome`] that a precondition, or a loop with no items left, gives.
    Else,
    /// Whether a `run_once` is skipped once it has run.
    ThenSkip,
    /// Whether a halt runs the catch of a `try_catch`.
    CatchOnHalt,
}

impl<C, A> Node<C, A> {
    /// Takes one of its settings from an expression, in place of the value that it was made with.
    /// If the expression cannot be worked out, the node fails.
    pub fn with(mut self, setting: Setting, value: impl Into<Expr<C>>) -> Self {
        self.settings.retain(|&(own, _)| own != setting);
        self.settings.push((setting, value.into()));
        self
    }
}

impl Setting {
    /// The setting that a built-in node's attribute stands for.
    #[cfg(feature = "files")]
    pub(crate) fn of(attribute: &str) -> Option<Self> {
        Some(match attribute {
            "msec" | "delay_msec" | "min_msec" => Self::Time,
            "max_msec" => Self::Longest,
            "num_cycles" | "num_attempts" => Self::Times,
            "success_count" => Self::Successes,
            "failure_count" | "max_failures" => Self::Failures,
            "value" => Self::Weight,
            "margin" => Self::Margin,
            "else" | "if_empty" | "return_on_mismatch" => Self::Else,
            "then_skip" => Self::ThenSkip,
            "catch_on_halt" => Self::CatchOnHalt,
            _ => return None,
        })
    }

    /// What its value must be, for an error.
    fn wanted(self) -> &'static str {
        match self {
            Self::Time | Self::Longest => "a number of milliseconds",
            Self::Times | Self::Successes | Self::Failures => "a count, or -1",
            Self::Weight => "a whole number from 0",
            Self::Margin => "a number",
            Self::Else => Outcome::WANTED,
            Self::ThenSkip | Self::CatchOnHalt => "true or false",
        }
    }
}

impl<C, A> Kind<C, A> {
    /// Replaces the value that `setting` overrides by the one that lets the node do the most, so
    /// that it is given all the memory that it may need. Says whether the node has such a setting.
    pub(crate) fn open(&mut self, setting: Setting) -> bool {
        use Setting::*;
        let long = Duration::from_nanos(u64::MAX - 1);
        match (self, setting) {
            (Self::Reactive(own @ (Reactive::Timeout(_) | Reactive::NoTimeout)), Time) => {
                *own = Reactive::Timeout(long)
            }
            (
                Self::Leaf(LeafNode::Wait(time))
                | Self::Decorator(Decorator::Cooldown(time))
                | Self::Upkeep(Upkeep::Service(time)),
                Time,
            ) => *time = long,
            (Self::Loop(Loop::Repeat(times) | Loop::Retry(times)), Times) => {
                *times = Some(u32::MAX)
            }
            (Self::Parallel(Parallel::Quorum { successes: count, .. }), Successes)
            | (
                Self::Parallel(
                    Parallel::Quorum { failures: count, .. } | Parallel::All { failures: count },
                ),
                Failures,
            ) => *count = None,
            (Self::Pick(Pick::Weight(weight)), Weight) => *weight = 1,
            (
                Self::Conditional(Conditional::If(_, gives) | Conditional::While(_, gives))
                | Self::Scripted(Scripted::ForEach { if_empty: gives, .. }),
                Else,
            ) => *gives = Outcome::Skipped,
            (Self::Decorator(Decorator::RunOnce { then_skip: flag }), ThenSkip)
            | (Self::Upkeep(Upkeep::TryCatch { on_halt: flag }), CatchOnHalt) => *flag = true,
            (Self::Leaf(LeafNode::Wait(_)), Longest)
            | (Self::Pick(Pick::ReactiveUtility), Margin) => {}
            _ => return false,
        }
        true
    }
}

impl<'a, C: Debug, A: Debug> Spec<'a, C, A> {
    /// The same node with `setting` taken from `expr`.
    pub fn computed(self, setting: Setting, expr: &'a Expr<C>) -> Self {
        let before = if self.computed.is_empty() { "" } else { self.detail.as_str() };
        let detail: String = match setting {
            Setting::Time => format!("{expr} ms"),
            Setting::Longest => format!("{} to {expr} ms", self.detail),
            Setting::Times => format!("{expr} times"),
            Setting::Successes => format!("{expr} succeed"),
            Setting::Failures => format!("{before} fails at {expr}").trim().into(),
            Setting::Weight => format!("{expr}"),
            Setting::Margin => format!("margin {expr}"),
            Setting::Else => format!("{} else {expr}", self.detail),
            Setting::ThenSkip | Setting::CatchOnHalt => format!("if {expr}"),
        };
        let mut spec = self.using(expr, Usage::Read).detail(detail).ends(Ends::EitherWay);
        spec.code.push(setting as u64);
        spec.computed.push(setting);
        spec
    }
}

impl<H: Host + ?Sized> Run<'_, H> {
    /// The value of a `setting` of `node`, which is `fixed` unless it is computed. `None` once an
    /// error has been reported.
    #[inline(always)]
    pub fn setting<T: Data>(&mut self, node: usize, setting: Setting, fixed: T) -> Option<T> {
        if self.program.ops[node].settings.is_empty() {
            return Some(fixed);
        }
        self.erased(|run| run.compute(node, setting, fixed))
    }

    /// The nanoseconds of a wait, a timeout or a service. A computed time is kept until it ends.
    #[inline(always)]
    pub fn time_of(&mut self, node: usize) -> Option<u64> {
        let op = &self.program.ops[node];
        if op.settings.is_empty() {
            return Some(op.time);
        }
        let kept = wide(self.words, op.extra_words.start).checked_sub(1);
        kept.or_else(|| self.erased(|run| run.keep_time(node)))
    }
}

impl DynRun<'_> {
    #[inline(never)]
    fn compute<T: Data>(&mut self, node: usize, setting: Setting, fixed: T) -> Option<T> {
        let op = &self.program.ops[node];
        let Some(place) = op.settings.iter().position(|&(own, _)| own == setting) else {
            return Some(fixed);
        };
        let place = op.own_expressions + place;
        let quick =
            self.program.variables().quick_number(self.host.values(), op.expressions + place);
        let quick = quick.and_then(|number| T::from_value(&number.to_value()));
        quick.or_else(|| self.evaluate(node, place, (setting.wanted(), T::from_value)))
    }

    fn keep_time(&mut self, node: usize) -> Option<u64> {
        let op = &self.program.ops[node];
        let shortest = self.compute(node, Setting::Time, Duration::from_nanos(op.time))?;
        let longest = self.compute(node, Setting::Longest, shortest)?;
        let (shortest, longest) = (nanos(shortest.min(longest)), nanos(shortest.max(longest)));
        let drawn = match longest - shortest {
            0 => 0,
            // A proof keeps the longest, and may end the wait in any tick before that.
            spread if self.host.chooser().is_some() => spread - 1,
            spread => self.roll(spread),
        };
        let time = (shortest + drawn).min(u64::MAX - 1);
        set_wide(self.words, op.extra_words.start, time + 1);
        Some(time)
    }
}
