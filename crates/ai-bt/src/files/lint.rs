//! Things in a tree that are valid but probably not meant.

use alloc::{format, string::String, vec::Vec};

use ai_core::{
    Status::{self, Failure, Success},
    text::{Leaf, Problem, nearest},
};

use super::{
    catalogue::{CATALOGUE, Entry},
    draft::{Draft, What},
    project::{MOST_FINDINGS, Project},
};
use crate::kind::{Fork, Kind, NEVER, Order};

pub(super) fn lint(project: &Project) -> Vec<Problem> {
    let mut linter = Linter { project, found: Vec::new() };
    for tree in &project.trees {
        if tree.roots.is_empty() && linter.found.len() < MOST_FINDINGS {
            linter
                .found
                .push(project.problem(tree.spot, format!("the tree `{}` is empty", tree.id)));
        }
        tree.roots.iter().for_each(|root| _ = linter.visit(root));
    }
    linter.found
}

/// The ways in which a node might end. It errs towards "might", so a lint is never wrong.
#[derive(Clone, Copy)]
struct Ends {
    success: bool,
    failure: bool,
}

impl Ends {
    const EITHER: Self = Self { success: true, failure: true };
    const NEVER: Self = Self { success: false, failure: false };

    fn only(status: Status) -> Self {
        Self { success: status == Success, failure: status == Failure }
    }

    fn can(self, status: Status) -> bool {
        if status == Success { self.success } else { self.failure }
    }

    fn or(self, other: Self) -> Self {
        Self { success: self.success || other.success, failure: self.failure || other.failure }
    }

    fn without(self, status: Status) -> Self {
        Self {
            success: self.success && status != Success,
            failure: self.failure && status != Failure,
        }
    }
}

struct Linter<'a> {
    project: &'a Project,
    found: Vec<Problem>,
}

impl Linter<'_> {
    fn visit(&mut self, draft: &Draft) -> Ends {
        let ends: Vec<_> = draft.children.iter().map(|child| self.visit(child)).collect();
        let first = ends.first().copied().unwrap_or(Ends::EITHER);
        let kind = match &draft.what {
            What::SubTree(call) if self.project.find(&call.id).is_none() => {
                self.warn(
                    draft,
                    format!("the subtree `{}` is absent, so this tree cannot be run", call.id),
                );
                return Ends::EITHER;
            }
            What::SubTree(call) => {
                self.undeclared(draft, call.remap.iter().map(|(key, _)| key.as_str()));
                return Ends::EITHER;
            }
            What::Leaf { leaf, is_condition } => {
                if is_condition.is_none() {
                    self.misspelt(draft, leaf);
                }
                self.undeclared(draft, leaf.parameters().map(|(key, _)| key));
                return Ends::EITHER;
            }
            What::Known(kind) if draft.findings.is_empty() => kind,
            _ => return Ends::EITHER,
        };
        let is_leaf = matches!(
            kind,
            Kind::Action(_) | Kind::Perform(_) | Kind::Check(_) | Kind::Wait(_) | Kind::Constant(_)
        );
        if !is_leaf && ends.is_empty() {
            self.warn(draft, format!("`{}` is empty: it has no children", draft.label));
            return Ends::EITHER;
        }
        match *kind {
            Kind::Constant(status) => Ends::only(status),
            Kind::Wait(NEVER) => Ends::NEVER,
            Kind::Wait(_) | Kind::Perform(_) => Ends::only(Success),
            Kind::Check(ref guard) => {
                guard.constant().map_or(Ends::EITHER, |value| Ends::only(value.into()))
            }
            Kind::Chain { on } | Kind::Fork(Fork::Reactive { on }) => self.chain(draft, &ends, on),
            Kind::MemorySequence => self.chain(draft, &ends, Success),
            Kind::Map { success, failure } => {
                let mapped = |can, status| if can { Ends::only(status) } else { Ends::NEVER };
                mapped(first.success, success).or(mapped(first.failure, failure))
            }
            Kind::Loop { times: Some(0), on, .. } => {
                self.unreachable(&draft.children[0], format!("`{}` runs it 0 times", draft.label));
                on.map_or(Ends::EITHER, Ends::only)
            }
            Kind::Loop { on: None, .. } => Ends::NEVER,
            Kind::Loop { on: Some(on), times: None, .. } => first.without(on),
            Kind::Loop { .. } | Kind::Finally(_) => first,
            Kind::IfElse | Kind::Fork(Fork::WhileElse) => {
                for (branch, status) in draft.children.iter().skip(1).zip([Success, Failure]) {
                    if !first.can(status) {
                        self.unreachable(branch, never(&draft.children[0], status));
                    }
                }
                Ends::EITHER
            }
            Kind::Priority => {
                self.priority(draft);
                Ends::EITHER
            }
            Kind::Pick { by: Order::Weight, .. } => {
                let weightless = draft
                    .children
                    .iter()
                    .filter(|child| matches!(child.what, What::Known(Kind::Weight(0))));
                weightless.for_each(|child| self.unreachable(child, "its weight is 0".into()));
                Ends::EITHER
            }
            Kind::Fork(Fork::Parallel { failures, .. } | Fork::ParallelAll { failures })
                if failures > ends.len() =>
            {
                let (label, children) = (&draft.label, ends.len());
                self.warn(draft, format!("`{label}` has an impossible threshold: {failures} failures from {children} children"));
                Ends::EITHER
            }
            _ => Ends::EITHER,
        }
    }

    /// A slip in a built-in leaf's name would otherwise make it an action that nobody has written.
    fn misspelt(&mut self, draft: &Draft, leaf: &Leaf) {
        let fits = |entry: &&Entry| {
            entry.children == (0..=0)
                && entry
                    .ports
                    .iter()
                    .map(|names| names[0])
                    .eq(leaf.parameters().map(|(key, _)| key))
        };
        if let Some(meant) =
            nearest(leaf.name(), CATALOGUE.iter().filter(fits).map(|entry| entry.id))
        {
            self.warn(
                draft,
                format!(
                    "`{}` is taken as a leaf of the game's; did you mean `{meant}`?",
                    leaf.name()
                ),
            );
        }
    }

    /// A slip in the name of a port would otherwise leave that port at its default.
    fn undeclared<'a>(&mut self, draft: &Draft, mut keys: impl Iterator<Item = &'a str>) {
        let Some(ports) = self.project.declared.ports.get(&draft.label) else { return };
        if let Some(key) = keys.find(|&key| !ports.contains(key))
            && self.found.len() < MOST_FINDINGS
        {
            let message = format!("the model of `{}` has no port `{key}`", draft.label);
            let problem = self.project.problem(draft.spot, message);
            self.found.push(problem.suggesting(key, ports.iter().map(String::as_str)));
        }
    }

    fn chain(&mut self, draft: &Draft, ends: &[Ends], on: Status) -> Ends {
        let stop = ends.iter().position(|ends| !ends.can(on));
        if let Some((stop, next)) =
            stop.and_then(|stop| Some((stop, draft.children.get(stop + 1)?)))
        {
            self.unreachable(next, never(&draft.children[stop], on));
        }
        let reached = &ends[..stop.map_or(ends.len(), |stop| stop + 1)];
        let all = reached.iter().fold(Ends::NEVER, |all, &ends| all.or(ends));
        if stop.is_some() { all.without(on) } else { all }
    }

    fn priority(&mut self, draft: &Draft) {
        let mut is_shadowed = false;
        for branch in &draft.children {
            let What::Known(Kind::Branch(guard, _)) = &branch.what else { continue };
            match guard.constant() {
                _ if is_shadowed => {
                    self.unreachable(branch, "an earlier branch always holds".into())
                }
                Some(false) => self.unreachable(branch, "its guard never holds".into()),
                Some(true) => is_shadowed = true,
                None => {}
            }
        }
    }

    fn unreachable(&mut self, draft: &Draft, why: String) {
        self.warn(draft, format!("`{}` is unreachable: {why}", draft.label));
    }

    fn warn(&mut self, draft: &Draft, message: String) {
        if self.found.len() < MOST_FINDINGS {
            self.found.push(self.project.problem(draft.spot, message));
        }
    }
}

fn never(draft: &Draft, status: Status) -> String {
    format!(
        "`{}` before it never {}",
        draft.label,
        if status == Success { "succeeds" } else { "fails" }
    )
}
