//! A tree as plain data, to read, edit, serialise and build again.
//!
//! The model of a tree is its root [`Node`], the same value that [`sequence`](crate::sequence) and
//! its kin make. [`Tree::model`](crate::Tree::model) gives it back.
//!
//! ```
//! use ai_bt::{model::*, *};
//! use std::time::Duration;
//!
//! let nap = sequence([act("lie down"), wait(Duration::from_secs(2))]).named("nap");
//! let tree = Tree::new(priority([once("tired", nap), otherwise(act("play"))]))?;
//!
//! let mut model = tree.model();
//! let sleep = model.find_mut(&"nap/1".into()).unwrap();
//! sleep.kind = LeafNode::Wait(Duration::from_secs(5)).into();
//! assert_eq!(Tree::new(model)?.outline().parts[4].detail, "5 s");
//! # Ok::<(), BuildError>(())
//! ```

#[cfg(feature = "serde")]
mod saved;

use alloc::{format, string::String, vec::Vec};
use core::{convert::Infallible, fmt::Debug, mem};

use ai_core::{
    Form, Guard, Outline, Part, Shape,
    data::{Binding, Data, Dialect, Expr, Var},
    engine::nested::{self, Nested},
};
pub use ai_core::{Id, Inner, TriggerKind};

use crate::nodes::spec::Spec;
pub use crate::nodes::{
    Kind,
    chains::Chain,
    conditions::{Conditional, Ending, Outcome},
    custom::Custom,
    decorators::Decorator,
    events::Listener,
    leaves::LeafNode,
    loops::Loop,
    parallels::Parallel,
    picks::Pick,
    priorities::Guarded,
    reactive::Reactive,
    scripts::Scripted,
    settings::Setting,
    upkeep::Upkeep,
};

/// A node with everything below it. Make one with [`sequence`](crate::sequence),
/// [`act`](crate::act) and their kin, and compile it with [`Tree::new`](crate::Tree::new).
///
/// It is serialised as a flat list of nodes in document order, each with its depth.
#[derive(Clone, Debug, PartialEq, Eq)]
#[must_use]
#[non_exhaustive]
pub struct Node<C, A> {
    /// What it does, with its settings.
    pub kind: Kind<C, A>,
    /// Empty if it has none.
    pub name: String,
    /// Its children, in order.
    pub children: Vec<Self>,
    /// Its settings that come from expressions. See [`with`](Self::with).
    pub settings: Vec<(Setting, Expr<C>)>,
    /// The variables that it [declares](Self::declare), for the scope that it stands in.
    pub variables: Vec<(String, Binding<C>)>,
}

impl<C, A> Node<C, A> {
    /// A node with no name. Whether its children suit it is checked when the tree is built.
    pub fn new(kind: impl Into<Kind<C, A>>, children: impl IntoIterator<Item = Self>) -> Self {
        let (name, settings, variables) = Default::default();
        Self {
            kind: kind.into(),
            name,
            children: children.into_iter().collect(),
            settings,
            variables,
        }
    }

    /// Declares a variable that a port uses, or that the game sets. It starts unset. One that only
    /// scripts use needs no declaration.
    ///
    /// A declaration holds for the whole tree, or for the [`scoped`](crate::scoped) subtree that
    /// the node is in.
    pub fn declare<T>(mut self, variable: Var<T>) -> Self {
        self.variables.push((variable.name().into(), Binding::Open));
        self
    }

    /// Gives a variable the value that every agent starts with.
    pub fn starting<T: Data>(mut self, variable: Var<T>, value: T) -> Self {
        self.variables.push((variable.name().into(), Binding::Starts(value.to_value())));
        self
    }

    /// Has a variable stand for one of the game's, so that a port can use that.
    pub fn tie<T>(mut self, variable: Var<T>, games_own: C) -> Self {
        self.variables.push((variable.name().into(), Binding::Game(games_own)));
        self
    }

    /// Takes the node out, without its children, and converts its leaves.
    pub(crate) fn take_mapped<D, B, E>(
        &mut self,
        condition: &mut dyn FnMut(C) -> Result<D, E>,
        action: &mut dyn FnMut(A) -> Result<B, E>,
    ) -> Result<Node<D, B>, E> {
        let kind = mem::replace(&mut self.kind, LeafNode::Fail.into());
        let mut node =
            Node::new(kind.try_map(&mut *condition, action)?, []).named(mem::take(&mut self.name));
        for (setting, expr) in self.settings.drain(..) {
            node.settings.push((setting, expr.try_map(condition)?));
        }
        for (name, binding) in self.variables.drain(..) {
            node.variables.push((name, binding.try_map(&mut *condition)?));
        }
        Ok(node)
    }

    /// Names the node in diagrams and files. In a [`Handover`](crate::Handover) the name tells
    /// equal actions apart, and pairs a wait or a timeout with the chart state of that name.
    pub fn named(mut self, name: impl Into<String>) -> Self {
        self.name = name.into();
        self
    }

    /// [Restores](ai_core::Inner::restore) each of its inner brains, after it has been deserialised.
    pub fn restore(&mut self, formats: &[ai_core::Format]) {
        nested::for_each_mut(self, |node| {
            if let Kind::Leaf(LeafNode::Brain(inner)) = &mut node.kind {
                inner.restore(formats);
            }
        });
    }

    /// This node and all below it, in the order in which observers and outlines number them.
    pub fn nodes(&self) -> impl Iterator<Item = &Self> {
        nested::walk(self).map(|row| row.part)
    }

    /// The id of each of the [`nodes`](Self::nodes).
    pub fn ids(&self) -> Vec<Id> {
        Id::all(self, |node| node.name.clone())
    }

    /// The node with this id, to edit.
    pub fn find_mut(&mut self, id: &Id) -> Option<&mut Self> {
        let number = self.ids().iter().position(|own| own == id)?;
        nested::nth_mut(self, number)
    }

    /// The same tree over other conditions and actions.
    pub fn map<D, B>(
        self,
        mut condition: impl FnMut(C) -> D,
        mut action: impl FnMut(A) -> B,
    ) -> Node<D, B> {
        let rows = nested::flatten(self).map(|(depth, mut node)| {
            let Ok(node) = node
                .take_mapped::<_, _, Infallible>(&mut |own| Ok(condition(own)), &mut |own| {
                    Ok(action(own))
                });
            (depth, node)
        });
        nested::nest(rows).expect("these are the rows of one tree")
    }
}

impl<C: Debug, A: Debug> Node<C, A> {
    pub(crate) fn spec(&self) -> Spec<'_, C, A> {
        self.kind.spec_with(self.children.len(), &self.settings)
    }

    /// The tree as something to draw. It need not be one that can be built.
    pub fn outline(&self) -> Outline {
        let mut outline = Outline::new(Form::Tree);
        for nested::Row { part: node @ Self { name, .. }, parent, .. } in nested::walk(self) {
            let spec = node.spec();
            let (label, detail) = match (spec.shape, name.as_str()) {
                (Shape::Subtree, _) => (name.clone(), spec.detail),
                (_, "") => (spec.label, spec.detail),
                _ => (spec.label, format!("{} \"{name}\"", spec.detail).trim_start().into()),
            };
            let part = outline.parts.push_mut(Part::new(parent, spec.shape, label, detail));
            part.name.clone_from(name);
            part.test = spec.guard.map(|guard| guard.in_words(Dialect::Tree));
        }
        for (part, node) in self.nodes().enumerate() {
            node.kind.inner().inspect(|inner| outline.nest(part, inner.outline()));
        }
        outline
    }
}

impl<C, A> Nested for Node<C, A> {
    fn inner(&self) -> &[Self] {
        &self.children
    }

    fn inner_mut(&mut self) -> &mut Vec<Self> {
        &mut self.children
    }
}

impl<C, A> Drop for Node<C, A> {
    fn drop(&mut self) {
        nested::drop_inner(self);
        self.kind.guard_mut().into_iter().for_each(Guard::clear);
    }
}
