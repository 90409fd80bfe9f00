//! From drafts to a tree that runs: subtrees expanded, keys remapped, leaves bound.

use alloc::{
    collections::BTreeMap,
    format,
    string::{String, ToString},
    vec::Vec,
};
use core::time::Duration;

use ai_core::{
    engine::{Indexed, Rules},
    limits,
    text::{Leaf, Problem, format::Table},
};

use super::{
    draft::{Call, Draft, Spot, What, key_of},
    project::Project,
    read::{Context, settle},
};
use crate::{
    act, check,
    model::{Kind, Reactive},
    run::Program,
    sequence, subtree, wait,
};

type Node = crate::Node<Indexed, Indexed>;

/// Compiles `tree`, and adds its leaves to the game's tables.
pub(super) fn build(
    project: &Project,
    tree: usize,
    conditions: &mut dyn Table,
    actions: &mut dyn Table,
) -> Result<Program, Problem> {
    if let Some(finding) = project.findings.first() {
        return Err(project.explain(finding));
    }
    let (scopes, uses) = (Vec::new(), BTreeMap::new());
    let root = Expansion { project, conditions, actions, scopes, uses, bytes: 0 }.tree(tree)?;
    Program::compile(&root)
        .map(|program| Program { rules: project.rules, ..program })
        .map_err(|error| project.problem(project.trees[tree].spot, error.to_string()))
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
    conditions: &'a mut dyn Table,
    actions: &'a mut dyn Table,
    scopes: Vec<Scope<'a>>,
    uses: BTreeMap<&'a str, usize>,
    /// Of the parameters so far. Remapping can put one long literal in many of them.
    bytes: usize,
}

impl<'a> Expansion<'a> {
    fn tree(&mut self, tree: usize) -> Result<Node, Problem> {
        let tree = &self.project.trees[tree];
        match tree.roots.first() {
            Some(root) => self.node(root),
            None => {
                Err(self.project.problem(tree.spot, format!("the tree `{}` is empty", tree.id)))
            }
        }
    }

    fn node(&mut self, draft: &'a Draft) -> Result<Node, Problem> {
        let spot = draft.spot;
        let what = self.settled(draft)?;
        if let What::SubTree(call) = &draft.what {
            return self.call(call, spot);
        }
        let children = draft.children.iter().map(|child| self.node(child));
        let children = children.collect::<Result<Vec<_>, _>>()?;
        let node = match &what {
            What::Known(Kind::Reactive(Reactive::NoTimeout))
                if self.project.rules == Rules::First =>
            {
                Node::new(Reactive::Timeout(Duration::ZERO), children)
            }
            What::Known(kind) => {
                let kind = kind.clone().try_map(|leaf| self.bind(&leaf, true, spot), Ok)?;
                Node::new(kind.try_map(Ok, |leaf| self.bind(&leaf, false, spot))?, children)
            }
            What::Delay(time) => sequence([wait(*time)].into_iter().chain(children)),
            What::Leaf { leaf, is_condition } => {
                self.leaf(&self.with_name(leaf, &draft.name), *is_condition, spot)?
            }
            What::SubTree(_) | What::Skipping | What::Unknown => {
                unreachable!("it is a call, or has a finding")
            }
        };
        Ok(node.named(&draft.name))
    }

    /// What `draft` is in this use of its tree, which may give its settings their values.
    fn settled(&mut self, draft: &Draft) -> Result<What, Problem> {
        let mut findings = draft.findings.iter();
        if let Some(finding) =
            findings.find(|own| own.key.as_ref().and(draft.unsettled.as_ref()).is_none())
        {
            return Err(self.project.explain(finding));
        }
        let Some(mut element) = draft.unsettled.clone() else { return Ok(draft.what.clone()) };
        for port in &mut element.attributes {
            port.value = self.resolve(&port.key, &port.value, draft.spot)?;
        }
        let context =
            Context { declared: &self.project.declared, file: draft.spot.file, is_format_4: true };
        match settle(&element, context).map_err(|finding| self.project.explain(&finding))? {
            // Its parent has already said what it is to be skipped.
            What::Skipping => Ok(draft.what.clone()),
            what => Ok(what),
        }
    }

    /// In XML `name` is the node's own. A variant with a field of that name gets it too.
    fn with_name(&self, leaf: &Leaf, name: &str) -> Leaf {
        let has_field = |table: &dyn Table| table.has_field(leaf.name(), "name");
        let is_wanted = !name.is_empty() && (has_field(self.conditions) || has_field(self.actions));
        let all = leaf.parameters().chain(is_wanted.then_some(("name", name)));
        Leaf::new(leaf.name(), all.map(|(key, value)| (key.into(), value.into())))
    }

    fn leaf(&mut self, leaf: &Leaf, declared: Option<bool>, spot: Spot) -> Result<Node, Problem> {
        let name = leaf.name();
        let (conditions, actions) =
            (self.conditions.variants().unwrap_or_default(), self.actions.variants());
        let is_action = actions.map(|actions| actions.contains(&name));
        let is_condition = match (declared, conditions.contains(&name), is_action) {
            (Some(declared), ..) => declared,
            (None, true, Some(false) | None) => true,
            (None, false, Some(true)) => false,
            (None, false, Some(false)) if self.conditions.variants().is_some() => {
                let problem =
                    self.project.problem(spot, format!("there is no condition or action `{name}`"));
                return Err(problem.suggesting(
                    name,
                    conditions.iter().chain(actions.unwrap_or_default()).copied(),
                ));
            }
            _ => self.project.conditions.contains(name),
        };
        let leaf = self.bind(leaf, is_condition, spot)?;
        Ok(if is_condition { check(leaf) } else { act(leaf) })
    }

    fn call(&mut self, call: &'a Call, spot: Spot) -> Result<Node, Problem> {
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

    fn bind(&mut self, leaf: &Leaf, is_condition: bool, spot: Spot) -> Result<Indexed, Problem> {
        let resolved = leaf
            .parameters()
            .map(|(port, value)| Ok((port.into(), self.resolve(port, value, spot)?)));
        let leaf = Leaf::new(leaf.name(), resolved.collect::<Result<Vec<_>, Problem>>()?);
        let (bound, what) = match is_condition {
            true => (self.conditions.bind(&leaf), "condition"),
            false => (self.actions.bind(&leaf), "action"),
        };
        bound.map_err(|mismatch| {
            mismatch.explain(what, &leaf, |message| self.project.problem(spot, message))
        })
    }

    /// What the `value` of `port` stands for outside every subtree: a literal, or a `{key}`.
    fn resolve(&mut self, port: &str, value: &str, spot: Spot) -> Result<String, Problem> {
        let resolved =
            key_of(port, value).map_or_else(|| value.into(), |key| self.resolve_key(key));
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
