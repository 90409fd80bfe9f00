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
    Form, Outline, Part, Shape,
    engine::{
        name_of,
        nested::{self, Nested},
    },
};
pub use ai_core::{Id, TriggerKind};

pub use crate::nodes::{
    Kind, chains::Chain, decorators::Decorator, leaves::LeafNode, loops::Loop, parallels::Parallel,
    picks::Pick, priorities::Guarded, reactive::Reactive,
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
}

impl<C, A> Node<C, A> {
    /// A node with no name. Whether its children suit it is checked when the tree is built.
    pub fn new(kind: impl Into<Kind<C, A>>, children: impl IntoIterator<Item = Self>) -> Self {
        Self { kind: kind.into(), name: String::new(), children: children.into_iter().collect() }
    }

    /// Names the node in diagrams and files. In a [`Handover`](crate::Handover) the name tells
    /// equal actions apart, and pairs a wait or a timeout with the chart state of that name.
    pub fn named(mut self, name: impl Into<String>) -> Self {
        self.name = name.into();
        self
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
            let kind = mem::replace(&mut node.kind, LeafNode::Fail.into());
            let Ok(kind) =
                kind.try_map::<_, _, Infallible>(|own| Ok(condition(own)), |own| Ok(action(own)));
            (depth, Node::new(kind, []).named(mem::take(&mut node.name)))
        });
        nested::nest(rows).expect("these are the rows of one tree")
    }
}

impl<C: Debug, A: Debug> Node<C, A> {
    /// The tree as something to draw. It need not be one that can be built.
    pub fn outline(&self) -> Outline {
        let mut outline = Outline::new(Form::Tree);
        for nested::Row { part: Self { kind, name, children }, parent, .. } in nested::walk(self) {
            let spec = kind.spec(children.len());
            let (label, detail) = match (spec.shape, name.as_str()) {
                (Shape::Subtree, _) => (name.clone(), spec.detail),
                (_, "") => (spec.label, spec.detail),
                _ => (spec.label, format!("{} \"{name}\"", spec.detail).trim_start().into()),
            };
            let part = outline.parts.push_mut(Part::new(parent, spec.shape, label, detail));
            part.test = spec.guard.map(|guard| guard.as_ref().map(name_of));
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
        if let Kind::Leaf(LeafNode::Check(guard)) | Kind::Guarded(Guarded::Branch(guard, _)) =
            &mut self.kind
        {
            guard.clear();
        }
    }
}
