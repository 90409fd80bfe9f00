//! From drafts to a tree that runs: subtrees expanded, keys remapped, leaves bound.

use alloc::{
    collections::BTreeMap,
    format,
    string::{String, ToString},
    vec::Vec,
};
use core::fmt::Debug;

use ai_core::{
    limits,
    text::{
        Leaf, Problem,
        format::{bind, has_field, variants},
    },
};
use serde::de::DeserializeOwned;

use super::{
    draft::{Call, Draft, Spot, What},
    project::Project,
};
use crate::{Node, Tree, act, check, kind::Kind, sequence, subtree};

pub(super) fn build<C, A>(project: &Project, tree: usize) -> Result<Tree<C, A>, Problem>
where
    C: Clone + DeserializeOwned + Debug,
    A: DeserializeOwned + Debug,
{
    if let Some(finding) = project.findings.first() {
        return Err(project.explain(finding));
    }
    let mut expansion = Expansion { project, scopes: Vec::new(), uses: BTreeMap::new(), bytes: 0 };
    let root = expansion.tree(tree)?;
    Tree::new(root).map_err(|error| project.problem(project.trees[tree].spot, error.to_string()))
}

/// In XML `name` is the node's own. A variant with a field of that name gets it too.
fn with_name<C: DeserializeOwned, A: DeserializeOwned>(leaf: &Leaf, name: &str) -> Leaf {
    let id = leaf.name();
    let is_wanted = !name.is_empty() && (has_field::<C>(id, "name") || has_field::<A>(id, "name"));
    let all = leaf.parameters().chain(is_wanted.then_some(("name", name)));
    Leaf::new(id, all.map(|(key, value)| (key.into(), value.into())))
}

/// The blackboard of one use of a subtree.
struct Scope<'a> {
    /// What its remapped keys stand for, already resolved.
    remap: BTreeMap<&'a str, String>,
    shares: bool,
    /// What its own keys are prefixed with, so that two uses do not share them.
    prefix: String,
}

struct Expansion<'a> {
    project: &'a Project,
    scopes: Vec<Scope<'a>>,
    uses: BTreeMap<&'a str, usize>,

    /// Of the parameters so far. Remapping can put one long literal in many of them.
    bytes: usize,
}

impl<'a> Expansion<'a> {
    fn tree<C: DeserializeOwned, A: DeserializeOwned>(
        &mut self,
        tree: usize,
    ) -> Result<Node<C, A>, Problem> {
        let tree = &self.project.trees[tree];
        match tree.roots.first() {
            Some(root) => self.node(root),
            None => {
                Err(self.project.problem(tree.spot, format!("the tree `{}` is empty", tree.id)))
            }
        }
    }

    fn node<C: DeserializeOwned, A: DeserializeOwned>(
        &mut self,
        draft: &'a Draft,
    ) -> Result<Node<C, A>, Problem> {
        let spot = draft.spot;
        if let Some(finding) = draft.findings.first() {
            return Err(self.project.explain(finding));
        }

        let children = draft.children.iter().map(|child| self.node(child));
        let children = children.collect::<Result<Vec<_>, _>>()?;
        let node = match &draft.what {
            What::Known(kind) => Node::new(self.kind(kind, spot)?, children),
            What::Delay(time) => {
                sequence([Node::new(Kind::Wait(*time), [])].into_iter().chain(children))
            }
            What::Leaf { leaf, is_condition } => {
                self.leaf(&with_name::<C, A>(leaf, &draft.name), *is_condition, spot)?
            }
            What::SubTree(call) => return self.call(call, spot),
            What::Skipping | What::Unknown => unreachable!("such a node has a finding"),
        };
        Ok(node.named(&draft.name))
    }

    fn kind<C: DeserializeOwned, A: DeserializeOwned>(
        &mut self,
        kind: &Kind<Leaf, Leaf>,
        spot: Spot,
    ) -> Result<Kind<C, A>, Problem> {
        let kind =
            kind.clone().try_map(|condition| self.bind(&condition, "condition", spot), Ok)?;
        kind.try_map(Ok, |action| self.bind(&action, "action", spot))
    }

    fn leaf<C: DeserializeOwned, A: DeserializeOwned>(
        &mut self,
        leaf: &Leaf,
        declared: Option<bool>,
        spot: Spot,
    ) -> Result<Node<C, A>, Problem> {
        let name = leaf.name();
        let (conditions, actions) = (variants::<C>().unwrap_or_default(), variants::<A>());
        let is_action = actions.map(|actions| actions.contains(&name));
        let is_condition = match (declared, conditions.contains(&name), is_action) {
            (Some(declared), ..) => declared,
            (None, true, Some(false) | None) => true,
            (None, false, Some(true)) => false,
            (None, false, Some(false)) if variants::<C>().is_some() => {
                let problem =
                    self.project.problem(spot, format!("there is no condition or action `{name}`"));
                return Err(problem.suggesting(
                    name,
                    conditions.iter().chain(actions.unwrap_or_default()).copied(),
                ));
            }
            _ => self.project.conditions.contains(name),
        };
        Ok(if is_condition {
            check(ai_core::is(self.bind::<C>(leaf, "condition", spot)?))
        } else {
            act(self.bind(leaf, "action", spot)?)
        })
    }

    fn call<C: DeserializeOwned, A: DeserializeOwned>(
        &mut self,
        call: &'a Call,
        spot: Spot,
    ) -> Result<Node<C, A>, Problem> {
        let tree = self.project.named(&call.id, Some(spot))?;
        let defaults = self.project.declared.defaults.get(&call.id).filter(|_| !call.shares);
        let mut remap = BTreeMap::new();
        for (key, value) in defaults.into_iter().flatten().chain(&call.remap) {
            remap.insert(key.as_str(), self.resolve(key, value, spot)?);
        }
        let uses = self.uses.entry(&call.id).or_default();
        *uses += 1;
        self.scopes.push(Scope {
            remap,
            shares: call.shares,
            prefix: format!("{}#{uses}/", call.id),
        });
        let root = self.tree(tree)?;
        self.scopes.pop();
        Ok(subtree(&call.id, root))
    }

    fn bind<T: DeserializeOwned>(
        &mut self,
        leaf: &Leaf,
        what: &str,
        spot: Spot,
    ) -> Result<T, Problem> {
        let resolved = leaf
            .parameters()
            .map(|(port, value)| Ok((port.into(), self.resolve(port, value, spot)?)));
        let leaf = Leaf::new(leaf.name(), resolved.collect::<Result<Vec<_>, Problem>>()?);
        bind(&leaf).map_err(|mismatch| {
            mismatch.explain(what, &leaf, |message| self.project.problem(spot, message))
        })
    }

    /// What the `value` of `port` stands for outside every subtree: a literal, or a `{key}`.
    fn resolve(&mut self, port: &str, value: &str, spot: Spot) -> Result<String, Problem> {
        let braced = value.trim().strip_prefix('{').and_then(|rest| rest.strip_suffix('}'));
        let resolved = match braced.filter(|key| !key.is_empty() && !key.contains('"')) {
            None => value.into(),
            Some("=") => self.resolve_key(port),
            Some(key) => self.resolve_key(key),
        };
        self.charge(port.len() + resolved.len(), spot).map(|()| resolved)
    }

    fn resolve_key(&self, key: &str) -> String {
        if let Some(global) = key.strip_prefix('@') {
            return format!("{{{global}}}");
        }
        for scope in self.scopes.iter().rev() {
            if let Some(outside) = scope.remap.get(key) {
                return outside.clone();
            }
            // A key that begins with an underscore is private even where the rest are shared.
            if !scope.shares || key.starts_with('_') {
                return format!("{{{}{key}}}", scope.prefix);
            }
        }
        format!("{{{key}}}")
    }

    fn charge(&mut self, bytes: usize, spot: Spot) -> Result<(), Problem> {
        self.bytes += bytes;
        if self.bytes > limits::FILE_BYTES {
            let message = format!(
                "with its subtrees expanded, the tree is larger than {} MiB",
                limits::FILE_BYTES >> 20
            );
            return Err(self.project.problem(spot, message));
        }
        Ok(())
    }
}
