//! The nodes, one family to a file. A family's file has its public enum, the functions that make
//! it, its [`Spec`], its rules and its XML. Every `match` on a kind names them all, so the
//! compiler points at each place that a new one needs.
//!
//! The rules that most ticks use are compiled for each game, as methods of [`Run`]. The others are
//! compiled once, as methods of [`DynRun`].

pub mod chains;
pub mod conditions;
pub mod custom;
pub mod decorators;
pub mod events;
pub mod leaves;
pub mod loops;
pub mod parallels;
pub mod picks;
pub mod priorities;
pub mod reactive;
pub mod scripts;
pub mod settings;
mod skipping;
pub mod spec;
pub mod upkeep;

use core::fmt::Debug;

use ai_core::{Guard, Inner, Status, data::Expr, engine::Host};

use crate::{
    model::{
        Chain, Conditional, Custom, Decorator, Guarded, LeafNode, Listener, Loop, Parallel, Pick,
        Reactive, Scripted, Setting, Upkeep,
    },
    run::{DynRun, ForkTick, Run, Step},
};
use spec::Spec;

macro_rules! families {
    ($($(#[$doc:meta])* $name:ident($family:ty) in $file:ident,)*) => {
        /// What a [`Node`](crate::Node) does, by family.
        #[derive(Clone, Debug, PartialEq, Eq)]
        #[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
        #[non_exhaustive]
        // A tag of its own is quicker to match on than one hidden in a field.
        #[repr(u8)]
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
    /// Puts a condition before its child, or a script after it.
    Conditional(Conditional<C>) in conditions,
    /// Writes variables, or chooses by them.
    Scripted(Scripted<C>) in scripts,
    /// Serves a branch, tidies up after it, or resets it.
    Upkeep(Upkeep) in upkeep,
    /// Listens for an event.
    Listener(Listener<C>) in events,
    /// Is defined by the game.
    Custom(Custom<C>) in custom,
}

/// The pattern of the kinds that have a guard.
macro_rules! guarded {
    ($guard:ident) => {
        Kind::Leaf(LeafNode::Check($guard))
            | Kind::Guarded(Guarded::Branch($guard, _))
            | Kind::Listener(Listener::Branch(_, $guard) | Listener::Wait(_, $guard))
            | Kind::Conditional(
                Conditional::Unless($guard, _)
                    | Conditional::If($guard, _)
                    | Conditional::While($guard, _),
            )
    };
}

impl<C: Debug, A: Debug> Kind<C, A> {
    /// Its spec, with the `settings` that come from expressions.
    pub(crate) fn spec_with<'a>(
        &'a self,
        children: usize,
        settings: &'a [(Setting, Expr<C>)],
    ) -> Spec<'a, C, A> {
        settings.iter().fold(self.spec(children), |spec, (own, expr)| spec.computed(*own, expr))
    }
}

impl<C, A> Kind<C, A> {
    /// Its guard. Unlike its `Spec`, this is safe to ask for however deep the guard is.
    pub(crate) fn guard(&self) -> Option<&Guard<C>> {
        if let guarded!(own) = self { Some(own) } else { None }
    }

    pub(crate) fn guard_mut(&mut self) -> Option<&mut Guard<C>> {
        if let guarded!(own) = self { Some(own) } else { None }
    }

    /// The brain that it runs.
    pub(crate) fn inner(&self) -> Option<&Inner<C, A>> {
        if let Self::Leaf(LeafNode::Brain(inner)) = self { Some(inner) } else { None }
    }

    /// Its expressions, in the order of its [`Spec::uses`].
    #[cfg(feature = "files")]
    pub(crate) fn expressions_mut(&mut self) -> alloc::vec::Vec<&mut Expr<C>> {
        match self {
            Self::Conditional(Conditional::After(_, own))
            | Self::Scripted(Scripted::Script(own) | Scripted::Unset(own))
            | Self::Pick(Pick::ScoreBy(own)) => [own].into(),
            Self::Scripted(Scripted::Switch(value, cases)) => {
                [value].into_iter().chain(cases).collect()
            }
            Self::Scripted(Scripted::ForEach { list, item, .. }) => [list, item].into(),
            Self::Custom(custom) => custom.ports.iter_mut().map(|(_, own)| own).collect(),
            _ => [].into(),
        }
    }

    /// The same kind with other leaves, or the first error in converting them.
    pub(crate) fn try_map<D, B, E>(
        self,
        condition: impl FnMut(C) -> Result<D, E>,
        action: impl FnMut(A) -> Result<B, E>,
    ) -> Result<Kind<D, B>, E> {
        Ok(match self {
            Self::Leaf(kind) => kind.try_map(condition, action)?.into(),
            Self::Guarded(kind) => kind.try_map(condition)?.into(),
            Self::Pick(kind) => kind.try_map(condition)?.into(),
            Self::Decorator(kind) => kind.try_map(action)?.into(),
            Self::Conditional(kind) => kind.try_map(condition)?.into(),
            Self::Scripted(kind) => kind.try_map(condition)?.into(),
            Self::Listener(kind) => kind.try_map(condition)?.into(),
            Self::Custom(kind) => kind.try_map(condition)?.into(),
            Self::Upkeep(kind) => kind.into(),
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
            Kind::Loop(kind) => self.loop_turn(*kind, node),
            Kind::Decorator(kind) => self.decorator_turn(kind, node),
            Kind::Conditional(kind) => self.erased(|run| run.conditional_turn(kind, node)),
            Kind::Scripted(kind) => self.erased(|run| run.scripted_turn(kind, node)),
            Kind::Upkeep(kind) => self.erased(|run| run.upkeep_turn(kind, node)),
            Kind::Listener(kind) => self.erased(|run| run.listener_turn(kind, node)),
            Kind::Parallel(_) | Kind::Reactive(_) | Kind::Custom(_) => Step::Fork,
        }
    }

    /// `child` of `node`, in the same lane, has finished with `status`.
    #[inline(never)]
    pub fn after_child(&mut self, node: usize, child: usize, status: Status) -> Step {
        match &self.program.ops[node].kind {
            Kind::Chain(kind) => self.chain_after(*kind, node, child, status),
            Kind::Guarded(_) | Kind::Listener(_) => Step::Done(status),
            Kind::Pick(kind) => self.pick_after(kind, node, status),
            Kind::Loop(kind) => self.loop_after(*kind, node, status),
            Kind::Decorator(kind) => Step::Done(self.decorator_after(kind, node, status)),
            Kind::Conditional(kind) => Step::Done(self.conditional_after(kind, node, status)),
            Kind::Scripted(kind) => Step::Done(kind.after(status)),
            Kind::Upkeep(_) => self.erased(|run| run.try_after(node, child, status)),
            Kind::Leaf(_) | Kind::Parallel(_) | Kind::Reactive(_) | Kind::Custom(_) => {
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
            _ => self.erased(|run| run.whole_fork(fork.node)),
        }
    }
}

impl DynRun<'_> {
    /// The whole tick of a fork that gives its children their turns itself, and not step by step.
    fn whole_fork(&mut self, node: usize) -> Step {
        let program = self.program;
        match &program.ops[node].kind {
            Kind::Conditional(Conditional::While(_, gives)) => self.while_tick(node, *gives),
            Kind::Scripted(Scripted::Switch(..)) => self.switch_tick(node),
            Kind::Pick(Pick::ReactiveUtility) => self.reactive_utility_tick(node),
            Kind::Upkeep(Upkeep::Service(_)) => self.service_tick(node),
            Kind::Upkeep(Upkeep::CleanUp) => self.clean_up_tick(node),
            Kind::Custom(custom) => self.custom_tick(custom, node),
            _ => unreachable!("it is no such fork"),
        }
    }
}
