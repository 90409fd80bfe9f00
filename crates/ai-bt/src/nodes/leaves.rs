//! Leaves: the nodes that ask, do or wait.

use alloc::boxed::Box;
use core::{fmt::Debug, time::Duration};

use ai_core::{
    AnyBrain, Guard, Inner, Shape, Site,
    Status::{self, Failure, Running, Success},
    data::Expr,
    engine::{self, Host, Indexed, name_of, nanos},
};

use super::spec::{Ends, Memory, Spec};
#[cfg(feature = "files")]
use crate::formats::{Entry, known};
use crate::{
    Node, Setting,
    run::{NEVER, Run},
};

/// A node with no children.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum LeafNode<C, A> {
    /// [`act`]
    Action(A),
    /// [`perform`]
    Perform(A),
    /// [`check`]
    Check(Guard<C>),
    /// [`wait`], or [`idle`] for `Duration::MAX`
    Wait(Duration),
    /// [`succeed`]
    Succeed,
    /// [`fail`]
    Fail,
    /// [`run_brain`]
    Brain(Box<Inner<C, A>>),
}

/// Runs an action until it finishes.
pub fn act<C, A>(action: A) -> Node<C, A> {
    Node::new(LeafNode::Action(action), [])
}

/// Runs a chart, or another tree, until that finishes. It hears this tree's events, and a variable
/// that both have is one variable. When it is [interrupted](crate::interrupt) it keeps its place.
pub fn run_brain<C, A>(brain: impl Into<AnyBrain<C, A>>) -> Node<C, A> {
    Node::new(LeafNode::Brain(Box::new(brain.into().into())), [])
}

/// [Performs](crate::Agent::perform) an action at once and succeeds, like a state's entry action.
pub fn perform<C, A>(action: A) -> Node<C, A> {
    Node::new(LeafNode::Perform(action), [])
}

/// Succeeds if the guard holds, and fails if not.
pub fn check<C, A>(guard: impl Into<Guard<C>>) -> Node<C, A> {
    Node::new(LeafNode::Check(guard.into()), [])
}

/// Succeeds once `time` has passed.
pub fn wait<C, A>(time: Duration) -> Node<C, A> {
    Node::new(LeafNode::Wait(time), [])
}

/// A [`wait`] of as many milliseconds as `time` is for this agent when it starts.
pub fn wait_for<C, A>(time: impl Into<Expr<C>>) -> Node<C, A> {
    wait(Duration::ZERO).with(Setting::Time, time)
}

/// A [`wait`] of a random length, drawn evenly from the agent's own stream each time.
pub fn wait_between<C, A>(shortest: Duration, longest: Duration) -> Node<C, A> {
    wait(shortest).with(Setting::Longest, longest)
}

/// Does nothing and never finishes.
pub fn idle<C, A>() -> Node<C, A> {
    wait(Duration::MAX)
}

/// Succeeds at once.
pub fn succeed<C, A>() -> Node<C, A> {
    Node::new(LeafNode::Succeed, [])
}

/// Fails at once.
pub fn fail<C, A>() -> Node<C, A> {
    Node::new(LeafNode::Fail, [])
}

impl<C, A> LeafNode<C, A> {
    pub(super) fn try_map<D, B, E>(
        self,
        mut condition: impl FnMut(C) -> Result<D, E>,
        mut action: impl FnMut(A) -> Result<B, E>,
    ) -> Result<LeafNode<D, B>, E> {
        Ok(match self {
            Self::Action(own) => LeafNode::Action(action(own)?),
            Self::Perform(own) => LeafNode::Perform(action(own)?),
            Self::Check(guard) => LeafNode::Check(guard.try_map(&mut condition)?),
            Self::Wait(time) => LeafNode::Wait(time),
            Self::Succeed => LeafNode::Succeed,
            Self::Fail => LeafNode::Fail,
            Self::Brain(inner) => LeafNode::Brain(Box::new(inner.try_map(condition, action)?)),
        })
    }

    pub(super) fn spec(&self, _: usize) -> Spec<'_, C, A>
    where
        C: Debug,
        A: Debug,
    {
        let succeeds = Ends::Only(Success);
        match self {
            Self::Action(action) => {
                let spec = Spec::new(Shape::Action, name_of(action), "Action", &[0]);
                Spec { action: Some(action), ..spec.leaf(action).detail("") }
            }
            Self::Perform(action) => {
                let spec = Spec::new(Shape::Action, name_of(action), "Perform", &[1]);
                spec.leaf(action).detail("at once").ends(succeeds)
            }
            Self::Check(guard) => {
                let ends = guard.constant().map_or(Ends::EitherWay, |to| Ends::Only(to.into()));
                let spec = Spec::new(Shape::Condition, "", "Check", &[4]).guard(guard);
                Spec { label: spec.detail.clone(), ..spec }.detail("").ends(ends)
            }
            Self::Wait(time) if nanos(*time) == NEVER => {
                let spec = Spec::new(Shape::Wait, "idle", "WaitForever", &[6]);
                spec.time(*time).detail("").keeps(Memory::Timer).ends(Ends::Only(Running))
            }
            Self::Wait(time) => Spec::new(Shape::Wait, "wait", "Sleep", &[6])
                .time(*time)
                .keeps(Memory::Timer)
                .ends(succeeds),
            Self::Succeed => {
                Spec::new(Shape::Condition, "succeed", "AlwaysSuccess", &[7, 1]).ends(succeeds)
            }
            Self::Fail => Spec::new(Shape::Condition, "fail", "AlwaysFailure", &[7, 0])
                .ends(Ends::Only(Failure)),
            Self::Brain(inner) => {
                let spec = Spec::new(Shape::Action, inner.noun(), "RunBrain", &[52]);
                Spec {
                    code_text: inner.noun().into(),
                    ..spec.detail(&inner.file).attribute(&inner.file)
                }
            }
        }
    }
}

impl<H: Host + ?Sized> Run<'_, H> {
    #[inline(always)]
    pub(super) fn leaf_turn(&mut self, kind: &LeafNode<Indexed, Indexed>, node: usize) -> Status {
        match kind {
            LeafNode::Action(_) | LeafNode::Perform(_) | LeafNode::Wait(_) | LeafNode::Brain(_)
                if self.has_clean_ups() && self.program.is_held(self.words, node) =>
            {
                Running
            }
            LeafNode::Action(_) | LeafNode::Wait(_) if self.is_hearing() => Running,
            LeafNode::Brain(_) => self.erased(|run| run.brain_turn(node)),
            LeafNode::Action(action) => self.act(node, action.index),
            LeafNode::Perform(action) => {
                self.host.perform(Site::Part(node), action.index);
                Success
            }
            LeafNode::Check(_) => self.holds(node).into(),
            LeafNode::Wait(_)
                if self.host.chooser().is_some() && self.program.ops[node].is_random() =>
            {
                self.erased(|run| run.chosen_wait(node))
            }
            LeafNode::Wait(_) => self.time_of(node).map_or(Failure, |time| self.wait(node, time)),
            LeafNode::Succeed => Success,
            LeafNode::Fail => Failure,
        }
    }

    #[inline(always)]
    pub fn act(&mut self, node: usize, action: usize) -> Status {
        let clock = (&mut *self.words, self.program.ops[node].lane + 1);
        engine::run_action(self.host, (node, action), clock, &mut self.left)
    }

    #[inline(always)]
    pub fn wait(&mut self, node: usize, time: u64) -> Status {
        if self.time_is_up(node, time) { Success } else { Running }
    }
}

#[cfg(feature = "files")]
pub(super) const XML: &[Entry] = &[
    Entry::leaf("AlwaysSuccess", |_| known(LeafNode::Succeed)).help("Succeeds at once", "立即成功"),
    Entry::leaf("AlwaysFailure", |_| known(LeafNode::Fail)).help("Fails at once", "立即失败"),
    Entry::leaf("Sleep", |xml| known(LeafNode::Wait(xml.time(0)?)))
        .ports(&[&["msec"]])
        .help("Succeeds after a time", "等待一段时间后成功"),
    Entry::leaf("SleepBetween", |xml| {
        xml.constant(1, "a number of milliseconds", |own| own >= 0.0)?;
        known(LeafNode::Wait(xml.time(0)?))
    })
    .ports(&[&["min_msec"], &["max_msec"]])
    .ours("Waits for a random time", "等待一段随机的时间"),
    Entry::leaf("Check", |xml| known(LeafNode::Check(xml.test(0)?)))
        .ports(&[&["if"]])
        .ours("Succeeds if the guard holds", "条件成立则成功"),
    Entry::leaf("Perform", |xml| known(LeafNode::Perform(xml.leaf(0)?)))
        .ports(&[&["action"]])
        .ours("Does an action at once and succeeds", "立即执行一个动作并成功"),
    Entry::leaf("RunBrain", |xml| xml.file(0).map(crate::formats::What::Brain))
        .ports(&[&["src"]])
        .ours("Runs the chart or the tree in a file", "运行另一个文件里的状态图或行为树"),
    Entry::leaf("WaitForever", |_| known(LeafNode::Wait(Duration::MAX)))
        .ours("Never finishes", "永不结束"),
];
