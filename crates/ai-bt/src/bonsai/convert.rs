//! A `bonsai_bt::Behavior` as one of our nodes.

use alloc::{boxed::Box, vec::Vec};
use core::{fmt, time::Duration};

use bonsai_bt::{Behavior, Float};

use crate::{
    model::{Kind, LeafNode, Loop, Parallel, Reactive},
    *,
};

/// A `Wait` or a `Timeout` of a bonsai tree is negative or not a number.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct BadTime(Float);

impl fmt::Display for BadTime {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "a Wait or a Timeout of {} seconds is not a length of time", self.0)
    }
}

impl core::error::Error for BadTime {}

/// The node makes the same leaf calls, with the same results and leftover time.
impl<C, A> TryFrom<Behavior<A>> for Node<C, A> {
    type Error = BadTime;

    fn try_from(behavior: Behavior<A>) -> Result<Self, BadTime> {
        convert(behavior, &mut act)
    }
}

/// Converts `behavior`, with `leaf` for each of its actions.
pub(crate) fn convert<L, C, A>(
    behavior: Behavior<L>,
    leaf: &mut impl FnMut(L) -> Node<C, A>,
) -> Result<Node<C, A>, BadTime> {
    let mut all = |children: Vec<Behavior<L>>| -> Result<Vec<_>, _> {
        children.into_iter().map(|child| convert(child, leaf)).collect()
    };
    let mut one = |child: Box<Behavior<L>>| all(alloc::vec![*child]).map(|mut one| one.remove(0));
    Ok(match behavior {
        Behavior::Wait(seconds) => wait(time(seconds)?),
        Behavior::WaitForever => idle(),
        Behavior::Invert(child) => invert(one(child)?),
        Behavior::AlwaysSucceed(child) => force_success(one(child)?),
        Behavior::Timeout(seconds, child) => timeout(time(seconds)?, one(child)?),
        Behavior::If(test, then, or_else) => if_else(one(test)?, one(then)?, one(or_else)?),
        Behavior::Sequence(children) => sequence(all(children)?),
        Behavior::Select(children) => fallback(all(children)?),
        Behavior::MemorylessSequence(children) => memoryless(Reactive::Sequence, all(children)?),
        Behavior::MemorylessSelector(children) => memoryless(Reactive::Fallback, all(children)?),
        Behavior::While(test, body) => {
            let test = one(test)?;
            race([test, Node::new(Loop::RepeatAtOnce, [sequence(all(body)?)])])
        }
        Behavior::WhileAll(test, body) => {
            let test = one(test)?;
            Node::new(Reactive::WhileAll, [test, sequence(all(body)?)])
        }
        Behavior::WhenAll(children) => parallel(all(children)?),
        Behavior::WhenAny(children) if children.is_empty() => fail(),
        Behavior::WhenAny(children) => quorum(1, children.len(), all(children)?),
        Behavior::Race(children) if children.is_empty() => idle(),
        Behavior::Race(children) => race(all(children)?),
        Behavior::After(children) => Node::new(Parallel::InOrder, all(children)?),
        Behavior::Action(action) => leaf(action),
    })
}

/// bonsai resets the running child in every tick. A leaf has nothing to reset, so it runs on.
fn memoryless<C, A>(kind: Reactive, children: Vec<Node<C, A>>) -> Node<C, A> {
    let reset = |child: Node<C, A>| {
        let is_leaf = matches!(child.kind, Kind::Leaf(LeafNode::Action(_) | LeafNode::Check(_)));
        if is_leaf { child } else { Node::new(Reactive::Restart, [child]) }
    };
    Node::new(kind, children.into_iter().map(reset))
}

fn time(seconds: Float) -> Result<Duration, BadTime> {
    if seconds.is_nan() || seconds < 0.0 {
        return Err(BadTime(seconds));
    }
    // `Float` is `f32` if any crate in the build turns on that feature of bonsai's.
    #[allow(clippy::useless_conversion)]
    Ok(Duration::try_from_secs_f64(seconds.into()).unwrap_or(Duration::MAX))
}
