//! Things in a tree that are valid but probably not meant.

use alloc::{collections::BTreeSet, format, string::String, vec::Vec};

use ai_core::{
    Status::{self, Failure, Success},
    text::{Leaf, Problem, format::key_of, nearest},
};

use super::{
    catalogue::{Entry, entries},
    draft::{Call, Draft, What},
    project::{MOST_FINDINGS, NamedTree, Project},
};
use crate::{
    model::{Guarded, Kind, Loop, Parallel, Pick},
    nodes::spec,
};

pub(super) fn lint(project: &Project) -> Vec<Problem> {
    let mut linter = Linter {
        project,
        keys: project.trees.iter().map(keys_used).collect(),
        found: Vec::new(),
        skipping: 0,
        any_can_skip: project.drafts().flat_map(Draft::specs).any(|spec| spec.skips),
    };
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
    /// For each tree, what [`keys_used`] gives.
    keys: Vec<Option<BTreeSet<String>>>,
    found: Vec<Problem>,
    /// How many nodes so far can be skipped.
    skipping: usize,
    /// Whether any in the file can, and so perhaps a subtree.
    any_can_skip: bool,
}

impl Linter<'_> {
    /// To its parent, a node that may be skipped may do anything.
    fn visit(&mut self, draft: &Draft) -> Ends {
        let before = self.skipping;
        let ends = self.own_ends(draft);
        self.skipping += draft.specs().filter(|spec| spec.skips).count();
        if self.skipping > before || !draft.wrappers.is_empty() { Ends::EITHER } else { ends }
    }

    fn own_ends(&mut self, draft: &Draft) -> Ends {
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
                self.skipping += usize::from(self.any_can_skip);
                self.ports_of_call(draft, call);
                return Ends::EITHER;
            }
            What::Leaf { leaf, is_condition } => {
                if is_condition.is_none() {
                    self.misspelt(draft, leaf);
                }
                self.undeclared(draft, leaf.parameters().map(|(key, _)| key));
                return Ends::EITHER;
            }
            What::Known(kind) if draft.findings.is_empty() && draft.settings.is_empty() => kind,
            _ => return Ends::EITHER,
        };
        let spec = kind.spec(ends.len());
        if ends.is_empty() && *spec.children.end() > 0 {
            self.warn(draft, format!("`{}` is empty: it has no children", draft.label));
            return Ends::EITHER;
        }
        self.settings(draft, kind);
        match spec.ends {
            spec::Ends::EitherWay => Ends::EITHER,
            spec::Ends::Only(status) => Ends::only(status),
            spec::Ends::AfterChild(success, failure) => {
                let after = |can, status| if can { Ends::only(status) } else { Ends::NEVER };
                after(first.success, success).or(after(first.failure, failure))
            }
            spec::Ends::AsChain(on) => self.chain(draft, &ends, on),
            spec::Ends::AsBranch => {
                for (branch, status) in draft.children.iter().skip(1).zip([Success, Failure]) {
                    if !first.can(status) {
                        self.unreachable(branch, never(&draft.children[0], status));
                    }
                }
                Ends::EITHER
            }
        }
    }

    /// Settings that keep a child from ever running, or a threshold from being reached.
    fn settings(&mut self, draft: &Draft, kind: &Kind<Leaf, Leaf>) {
        let (label, children) = (&draft.label, draft.children.len());
        if let Kind::Loop(Loop::Repeat(Some(0)) | Loop::Retry(Some(0))) = kind {
            self.unreachable(&draft.children[0], format!("`{label}` runs it 0 times"));
        } else if let Kind::Guarded(Guarded::Priority) = kind {
            self.priority(draft);
        } else if let Kind::Pick(Pick::Weighted) = kind {
            let weightless =
                |child: &&Draft| matches!(child.what, What::Known(Kind::Pick(Pick::Weight(0))));
            for child in draft.children.iter().filter(weightless) {
                self.unreachable(child, "its weight is 0".into());
            }
        } else if let Kind::Parallel(kind @ (Parallel::Quorum { .. } | Parallel::All { .. })) = kind
            && let (_, failures) = kind.thresholds(children)
            && failures > children
        {
            self.warn(draft, format!("`{label}` has an impossible threshold: {failures} failures from {children} children"));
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
        if let Some(meant) = nearest(leaf.name(), entries().filter(fits).map(|entry| entry.id)) {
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

    /// A port that is left out, or misspelt, would otherwise be a key of the subtree's own.
    fn ports_of_call(&mut self, draft: &Draft, call: &Call) {
        let (project, id) = (self.project, &call.id);
        let defaults = project.declared.defaults.get(id).into_iter().flatten();
        let given: BTreeSet<_> = call.remap.iter().chain(defaults).map(|(key, _)| key).collect();
        let declared = project.declared.ports.get(id);
        let mut missing = declared.into_iter().flatten().filter(|port| !given.contains(port));
        if let Some(port) = missing.next().filter(|_| !call.shares) {
            self.warn(
                draft,
                format!("this use of `{id}` leaves out the port `{port}`, which has no default"),
            );
        }
        let used = project.find(id).and_then(|tree| self.keys[tree].as_ref());
        if let Some(used) = used.filter(|_| declared.is_none() && self.found.len() < MOST_FINDINGS)
            && let Some((key, _)) = call.remap.iter().find(|(key, _)| !used.contains(key))
        {
            let problem =
                project.problem(draft.spot, format!("`{id}` never uses its port `{key}`"));
            self.found.push(problem.suggesting(key, used.iter().map(String::as_str)));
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
            let What::Known(Kind::Guarded(Guarded::Branch(guard, _))) = &branch.what else {
                continue;
            };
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

/// The keys that `tree` uses. `None` if it may use any, in a subtree that shares all.
fn keys_used(tree: &NamedTree) -> Option<BTreeSet<String>> {
    let mut keys = BTreeSet::new();
    for draft in tree.roots.iter().flat_map(Draft::walk) {
        keys.extend(draft.findings.iter().map(|own| own.key.clone()).collect::<Option<Vec<_>>>()?);
        let bare = draft.conditions().map(Leaf::name);
        keys.extend(draft.variables().map(|own| own.0).chain(bare).map(String::from));
        let mut leaves: Vec<_> = draft.conditions().cloned().collect();
        match &draft.what {
            What::SubTree(call) if call.shares => return None,
            What::SubTree(call) => leaves.push(Leaf::new("", call.remap.clone())),
            What::Leaf { leaf, .. } => leaves.push(leaf.clone()),
            What::Known(kind) => {
                let model =
                    crate::Node::new(kind.clone(), []).map(|own| leaves.push(own), |own| own);
                _ = model.map(|()| (), |own| leaves.push(own));
            }
            What::Brain(_) => return None,
            What::Delay(_) | What::Nothing | What::Unknown => {}
        }
        let ports = leaves.iter().flat_map(Leaf::parameters);
        keys.extend(ports.filter_map(|(port, value)| key_of(port, value)).map(String::from));
    }
    Some(keys)
}

fn never(draft: &Draft, status: Status) -> String {
    format!(
        "`{}` before it never {}",
        draft.label,
        if status == Success { "succeeds" } else { "fails" }
    )
}
