//! A node as a file has it, before its leaves are bound and its subtrees expanded.

use alloc::{format, string::String, vec::Vec};
use core::time::Duration;

use ai_core::{
    Guard, Outline, Part, Shape,
    text::{Leaf, format::Element},
};

use super::project::Project;
use crate::{model::Kind, nodes::spec::Spec};

#[derive(Debug)]
pub(super) struct Draft {
    pub what: What,
    /// The file's own words for it, for drawing.
    pub label: String,
    pub detail: String,
    pub name: String,
    pub children: Vec<Draft>,
    pub spot: Spot,
    /// Any one of these keeps it from running, unless a subtree's use settles it.
    pub findings: Vec<Finding>,
    /// A built-in node that has a `{key}` for a setting. It is read again in each use of its tree.
    pub unsettled: Option<Element>,
}

#[derive(Clone, Debug)]
pub enum What {
    Known(Kind<Leaf, Leaf>),
    Delay(Duration),
    /// A `RunOnce` that is skipped once it has run. What that means depends on its parent.
    Skipping,
    /// `None` if the file does not say whether it is a condition.
    Leaf {
        leaf: Leaf,
        is_condition: Option<bool>,
    },
    SubTree(Call),
    Unknown,
}

/// A use of another tree.
#[derive(Clone, Debug)]
pub struct Call {
    pub id: String,
    /// For a key inside, a `{key}` outside or a literal.
    pub remap: Vec<(String, String)>,
    /// Whether other keys are those of the same name outside.
    pub shares: bool,
}

/// An offset in one of a project's files.
#[derive(Clone, Copy, Debug)]
pub(super) struct Spot {
    pub file: usize,
    pub at: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Severity {
    Error,
    Unsupported,
}

/// It becomes a `Problem` only when shown, since that has to find and copy its line.
#[derive(Clone, Debug)]
pub(super) struct Finding {
    pub severity: Severity,
    pub spot: Spot,
    pub message: String,
    /// A wrong name, and the valid ones.
    pub choices: Option<(String, Vec<&'static str>)>,
    /// The key whose value is not known, if that is all that is wrong.
    pub key: Option<String>,
}

impl Finding {
    pub fn new(severity: Severity, spot: Spot, message: String) -> Self {
        Self { severity, spot, message, choices: None, key: None }
    }
}

/// The key in `value`, if that is `{key}`. `{=}` is the key that has the name of its `port`.
pub(super) fn key_of<'a>(port: &'a str, value: &'a str) -> Option<&'a str> {
    let key = value.trim().strip_prefix('{')?.strip_suffix('}')?;
    Some(if key == "=" { port } else { key }).filter(|key| !key.is_empty() && !key.contains('"'))
}

impl What {
    /// What a built-in node with this many children says of itself.
    pub(super) fn spec(&self, children: usize) -> Option<Spec<'_, Leaf, Leaf>> {
        if let Self::Known(kind) = self { Some(kind.spec(children)) } else { None }
    }
}

impl Draft {
    pub fn guard(&self) -> Option<&Guard<Leaf>> {
        if let What::Known(kind) = &self.what { kind.guard() } else { None }
    }

    /// It and everything below it, in document order.
    pub fn walk(&self) -> impl Iterator<Item = &Self> {
        let mut waiting = alloc::vec![self];
        core::iter::from_fn(move || {
            let draft = waiting.pop()?;
            waiting.extend(draft.children.iter().rev());
            Some(draft)
        })
    }

    pub fn draw(&self, project: &Project, parent: usize, outline: &mut Outline) {
        let (shape, note) = match &self.what {
            What::Known(kind) => (kind.spec(self.children.len()).shape, ""),
            What::Delay(_) | What::Skipping => (Shape::Decorator, ""),
            What::Leaf { leaf, is_condition } => match is_condition {
                Some(true) => (Shape::Condition, ""),
                None if project.conditions.contains(leaf.name()) => (Shape::Condition, ""),
                _ => (Shape::Action, ""),
            },
            What::SubTree(call) if project.find(&call.id).is_some() => (Shape::Subtree, ""),
            What::SubTree(_) => (Shape::Unsupported, "(absent subtree)"),
            What::Unknown if self.children.is_empty() => (Shape::Unsupported, "(script)"),
            What::Unknown => (Shape::Unsupported, "(custom node)"),
        };
        let name = if self.name.is_empty() { String::new() } else { format!("\"{}\"", self.name) };
        let detail: Vec<_> =
            [note, &name, &self.detail].into_iter().filter(|s| !s.is_empty()).collect();
        let id = outline.parts.len();
        outline.parts.push(Part::new(Some(parent), shape, self.label.clone(), detail.join(" ")));
        self.children.iter().for_each(|child| child.draw(project, id, outline));
    }
}
