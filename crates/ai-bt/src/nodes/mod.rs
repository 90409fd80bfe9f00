//! The nodes, one family to a file. A family's file has its public enum, the functions that make
//! it, its [`Spec`], its rules and its XML. Every `match` on a kind names them all, so the
//! compiler points at each place that a new one needs.

pub mod chains;
pub mod decorators;
pub mod leaves;
pub mod loops;
pub mod parallels;
pub mod picks;
pub mod priorities;
pub mod reactive;
pub mod spec;

use core::fmt::Debug;

use ai_core::{Guard, Status, engine::Host};

use crate::{
    model::{Chain, Decorator, Guarded, LeafNode, Loop, Parallel, Pick, Reactive},
    run::{ForkTick, Run, Step},
};
use spec::Spec;

macro_rules! families {
    ($($(#[$doc:meta])* $name:ident($family:ty) in $file:ident,)*) => {
        /// What a [`Node`](crate::Node) does, by family.
        #[derive(Clone, Debug, PartialEq, Eq)]
        #[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
        #[non_exhaustive]
        pub enum Kind<C, A> {
            $($(#[$doc])* $name($family),)*
        }

        $(impl<C, A> From<$family> for Kind<C, A> {
            fn from(kind: $family) -> Self {
                Self::$name(kind)
            }
        })*

        impl<C: Debug, A: Debug> Kind<C, A> {
            pub(crate) fn spec(&self, children: usize) -> Spec<'_, C, A> {
                match self {
                    $(Self::$name(kind) => kind.spec(children),)*
                }
            }
        }

        /// The nodes that XML can name.
        #[cfg(feature = "files")]
        pub(crate) static CATALOGUE: &[&[crate::formats::Entry]] = &[$($file::XML),*];
    };
}

families! {
    /// Asks, does or waits, and has no children.
    Leaf(LeafNode<C, A>) in leaves,
    /// Runs children one after another.
    Chain(Chain) in chains,
    /// Chooses a child by guards.
    Guarded(Guarded<C>) in priorities,
    /// Chooses children by chance or by score.
    Pick(Pick<C>) in picks,
    /// Runs its child again.
    Loop(Loop) in loops,
    /// Changes when its child runs, or what comes of it.
    Decorator(Decorator<A>) in decorators,
    /// Runs children side by side.
    Parallel(Parallel) in parallels,
    /// Decides anew in every tick whether a child goes on.
    Reactive(Reactive) in reactive,
}

impl<C, A> Kind<C, A> {
    /// Its guard. Unlike its `Spec`, this is safe to ask for however deep the guard is.
    pub(crate) fn guard(&self) -> Option<&Guard<C>> {
        let (Self::Leaf(LeafNode::Check(own)) | Self::Guarded(Guarded::Branch(own, _))) = self
        else {
            return None;
        };
        Some(own)
    }

    /// The same kind with other leaves, or the first error in converting them.
    pub(crate) fn try_map<D, B, E>(
        self,
        condition: impl FnMut(C) -> Result<D, E>,
        action: impl FnOnce(A) -> Result<B, E>,
    ) -> Result<Kind<D, B>, E> {
        Ok(match self {
            Self::Leaf(kind) => kind.try_map(condition, action)?.into(),
            Self::Guarded(kind) => kind.try_map(condition)?.into(),
            Self::Pick(kind) => kind.try_map(condition)?.into(),
            Self::Decorator(kind) => kind.try_map(action)?.into(),
            Self::Chain(kind) => kind.into(),
            Self::Loop(kind) => kind.into(),
            Self::Parallel(kind) => kind.into(),
            Self::Reactive(kind) => kind.into(),
        })
    }
}

impl<H: Host + ?Sized> Run<'_, H> {
    /// The turn of `node`: it has just started, or it was its lane's tip after the last tick.
    #[inline(always)]
    pub fn turn(&mut self, node: usize) -> Step {
        match &self.program.ops[node].kind {
            Kind::Leaf(kind) => Step::Done(self.leaf_turn(kind, node)),
            Kind::Chain(kind) => self.chain_turn(*kind, node),
            Kind::Guarded(kind) => self.guarded_turn(kind, node),
            Kind::Pick(kind) => self.pick_turn(kind, node),
            Kind::Loop(kind) => kind.turn(node),
            Kind::Decorator(kind) => self.decorator_turn(kind, node),
            Kind::Parallel(_) | Kind::Reactive(_) => Step::Fork,
        }
    }

    /// `child` of `node`, in the same lane, has finished with `status`.
    #[inline(never)]
    pub fn after_child(&mut self, node: usize, child: usize, status: Status) -> Step {
        match &self.program.ops[node].kind {
            Kind::Chain(kind) => self.chain_after(*kind, node, child, status),
            Kind::Guarded(_) => Step::Done(status),
            Kind::Pick(kind) => self.pick_after(kind, node, status),
            Kind::Loop(kind) => self.loop_after(*kind, node, status),
            Kind::Decorator(kind) => Step::Done(self.decorator_after(kind, node, status)),
            Kind::Leaf(_) | Kind::Parallel(_) | Kind::Reactive(_) => {
                unreachable!("it has no child in its own lane")
            }
        }
    }

    /// The next step of a fork: its first in this tick, or the one after the lane of a child has
    /// had its turn and stands at a status.
    #[inline(always)]
    pub fn fork_step(&mut self, fork: &mut ForkTick, after: Option<(usize, Status)>) -> Step {
        match (&self.program.ops[fork.node].kind, after) {
            (Kind::Parallel(kind), None) => self.parallel_turn(kind, fork),
            (Kind::Parallel(kind), Some(child)) => self.parallel_after(kind, fork, child),
            (Kind::Reactive(kind), None) => self.reactive_turn(kind, fork.node),
            (Kind::Reactive(kind), Some(child)) => self.reactive_after(kind, fork, child),
            (Kind::Leaf(_) | Kind::Chain(_) | Kind::Guarded(_), _)
            | (Kind::Pick(_) | Kind::Loop(_) | Kind::Decorator(_), _) => unreachable!("not a fork"),
        }
    }
}
