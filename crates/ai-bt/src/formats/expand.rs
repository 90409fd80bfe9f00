//! From drafts to a tree that runs: subtrees expanded, keys remapped, leaves bound.
//!
//! A tree that turns out to have variables is expanded a second time, now knowing which of its keys
//! need a place in the run state. Keys that only the game's own blackboard uses get none.

use alloc::{
    collections::BTreeMap,
    format,
    string::{String, ToString},
    sync::Arc,
    vec::Vec,
};
use core::{cell::RefCell, mem, time::Duration};

use ai_core::{
    data::{Binding, Usage, Value},
    engine::{Indexed, Rules},
    limits,
    text::{
        Leaf, Problem,
        format::{Nesting, Table, key_of},
    },
};

use super::{
    attributes::literal,
    draft::{Call, Draft, Severity, Spot, What},
    names::{Names, Survey},
    project::Project,
    read::{Context, settle},
};
use crate::{
    act, check,
    model::{Chain, Decorator, Kind, LeafNode, Pick, Reactive, Scripted},
    run::Program,
};

type Node = crate::Node<Indexed, Indexed>;
/// A node as the file has it, without its children.
type Unbound = crate::Node<Leaf, Leaf>;

pub(super) struct Built {
    pub program: Program,
    /// A problem for each variable that is never written.
    pub never_written: Vec<Problem>,
    /// Where each node was written.
    pub spots: Vec<Spot>,
}

/// Compiles `tree`, and adds its leaves to the game's tables.
pub(super) fn build(
    project: &Project,
    tree: usize,
    conditions: &mut dyn Table,
    actions: &mut dyn Table,
) -> Result<Built, Problem> {
    if let Some(finding) = project.findings.iter().find(|own| own.severity == Severity::Error) {
        return Err(project.explain(finding));
    }
    let (id, names) = (&project.trees[tree].id, Names::new(project, conditions.variants()));
    let defaults = project.declared.defaults.get(id).map_or(&[][..], Vec::as_slice);
    let (survey, spots) = (Survey::default(), Vec::new());
    let nesting = project.nesting.afresh();
    let mut expansion = Expansion {
        project,
        nesting,
        conditions,
        actions,
        names,
        survey,
        defaults,
        spots,
        bytes: 0,
    };
    let mut root = expansion.tree(tree)?;
    if !expansion.names.survey.used.is_empty() {
        expansion.start_again();
        root = expansion.tree(tree)?;
        let ports = project.declared.ports.get(id).into_iter().flatten();
        let own = ports.filter(|port| expansion.names.games_own(port).is_none());
        root.variables.extend(own.map(|port| {
            let default =
                defaults.iter().rfind(|own| own.0 == *port && key_of(port, &own.1).is_none());
            (port.clone(), Binding::Starts(default.map_or(Value::Unset, |own| literal(&own.1))))
        }));
    }
    let Expansion { names, spots, .. } = expansion;
    let mut program = Program::compile(root)
        .map_err(|error| project.problem(spots[error.part], error.to_string()))?;
    program.rules = project.rules;
    if let Some(variables) = program.layout.variables.as_mut().and_then(Arc::get_mut) {
        variables.origins =
            spots.iter().map(|spot| project.sources[spot.file].origin(spot.at)).collect();
    }
    Ok(Built { program, never_written: names.never_written(id), spots })
}

struct Expansion<'a> {
    project: &'a Project,
    nesting: Nesting,
    conditions: &'a mut dyn Table,
    actions: &'a mut dyn Table,
    names: Names<'a>,
    /// What the first expansion found. Empty during that one.
    survey: Survey,
    /// Of the main tree's ports.
    defaults: &'a [(String, String)],
    /// Where each node so far was written, in document order.
    spots: Vec<Spot>,
    /// Of the parameters so far. Remapping can put one long literal in many of them.
    bytes: usize,
}

impl<'a> Expansion<'a> {
    fn start_again(&mut self) {
        let fresh = Names::new(self.project, self.conditions.variants());
        self.survey = mem::replace(&mut self.names, fresh).survey;
        self.conditions.truncate(0);
        self.actions.truncate(0);
        (self.spots, self.bytes) = (Vec::new(), 0);
    }

    fn tree(&mut self, tree: usize) -> Result<Node, Problem> {
        let tree = &self.project.trees[tree];
        let empty = || self.project.problem(tree.spot, format!("the tree `{}` is empty", tree.id));
        self.node(tree.roots.first().ok_or_else(empty)?)
    }

    /// It recurses, so all that it can leave to other functions is in those.
    fn node(&mut self, draft: &'a Draft) -> Result<Node, Problem> {
        let mut nested = self.own_nodes(draft)?;
        let mut children = Vec::new();
        match &draft.what {
            What::SubTree(call) if let Some(tree) = self.project.find(&call.id) => {
                nested.push(self.enter(call, draft.spot)?);
                children.push(self.tree(tree)?);
                self.names.scopes.leave();
            }
            _ => {
                for child in &draft.children {
                    children.push(self.node(child)?);
                }
            }
        }
        while let Some(mut outer) = nested.pop() {
            outer.children.append(&mut children);
            children.push(outer);
        }
        Ok(children.remove(0))
    }

    /// The nodes that `draft` stands for, each to be wrapped round the next. A subtree is not among them.
    #[inline(never)]
    fn own_nodes(&mut self, draft: &Draft) -> Result<Vec<Node>, Problem> {
        let mut all: Vec<_> =
            draft.wrappers.iter().map(|kind| Unbound::new(kind.clone(), [])).collect();
        match self.own_node(draft)? {
            // A branch must stand directly in its priority.
            Some(own) if own.spec().role.is_some() => all.insert(0, own.named(&draft.name)),
            Some(own) => all.push(own.named(&draft.name)),
            None if matches!(draft.what, What::SubTree(_)) => {}
            None => {
                all.iter_mut().take(1).for_each(|outermost| outermost.name = draft.name.clone())
            }
        }
        let mut all =
            all.into_iter().map(|own| self.bind(own, draft)).collect::<Result<Vec<_>, _>>()?;
        if let (What::Brain(file), Some(leaf)) = (&draft.what, all.last_mut()) {
            let tables = [&mut *self.conditions as &mut dyn Table, &mut *self.actions];
            let inner = self.project.inner(
                (&self.nesting, self.names.variables()),
                (file, draft.spot),
                tables,
            )?;
            let variables = inner.engine().and_then(|own| own.layout().variables.as_ref());
            let written = variables.iter().flat_map(|all| &all.slots).filter(|own| own.is_written);
            self.names
                .survey
                .given
                .extend(written.map(|own| self.names.scopes.meaning(&own.name).full_name));
            leaf.kind = LeafNode::Brain(inner.into()).into();
        }
        Ok(all)
    }

    fn own_node(&mut self, draft: &Draft) -> Result<Option<Unbound>, Problem> {
        let (what, settings) = self.settled(draft)?;
        let mut node = match what {
            What::Known(Kind::Reactive(Reactive::NoTimeout))
                if self.project.rules == Rules::First =>
            {
                Unbound::new(Reactive::Timeout(Duration::ZERO), [])
            }
            What::Known(kind) => Unbound::new(kind, []),
            What::Delay(time) => {
                let mut wait = Unbound::new(LeafNode::Wait(time), []);
                wait.settings = settings;
                return Ok(Some(Unbound::new(Chain::Sequence, [wait])));
            }
            What::Leaf { leaf, is_condition } => {
                self.leaf(self.with_name(&leaf, &draft.name), is_condition, draft.spot)?
            }
            What::SubTree(call)
                if self.project.find(&call.id).is_none() && self.project.has_stand_ins =>
            {
                act(Leaf::new(call.id, []))
            }
            What::SubTree(call) => {
                return self.project.named(&call.id, Some(draft.spot)).map(|_| None);
            }
            What::Nothing => return Ok(None),
            // It is given its brain once the nodes round it have been bound.
            What::Brain(_) => Unbound::new(LeafNode::Fail, []),
            // Only with stand-ins does such a node get this far.
            What::Unknown => Unbound::new(Chain::Sequence, []),
        };
        node.settings = settings;
        Ok(Some(node))
    }

    /// What `draft` is in this use of its tree, which may give its settings their values.
    fn settled(&mut self, draft: &Draft) -> Result<(What, super::draft::Settings), Problem> {
        let blocks = |own: &&super::draft::Finding| match own.severity {
            Severity::Error => true,
            Severity::Unsupported => own.key.is_none() || draft.unsettled.is_none(),
            Severity::Unknown => !self.project.has_stand_ins,
            Severity::Warning => false,
        };
        if let Some(finding) = draft.findings.iter().find(blocks) {
            return Err(self.project.explain(finding));
        }
        let Some((mut element, keyed)) = draft.unsettled.clone() else {
            return Ok((draft.what.clone(), draft.settings.clone()));
        };
        for port in element.attributes.iter_mut().filter(|port| keyed.contains(&port.key)) {
            let meaning = key_of(&port.key, &port.value).map(|key| self.names.scopes.meaning(key));
            if let Some(given) = meaning
                .filter(|own| own.is_literal && !self.survey.changed.contains(&own.full_name))
            {
                self.charge(given.text.len(), draft.spot)?;
                port.value = given.text;
            }
        }
        let context =
            Context { declared: &self.project.declared, file: draft.spot.file, is_format_4: true };
        settle(&element, context).map_err(|finding| self.project.explain(&finding))
    }

    /// In XML `name` is the node's own. A variant with a field of that name gets it too.
    fn with_name(&self, leaf: &Leaf, name: &str) -> Leaf {
        let has_field = |table: &dyn Table| table.fields(leaf.name()).contains(&"name");
        let is_wanted = !name.is_empty() && (has_field(self.conditions) || has_field(self.actions));
        let all = leaf.parameters().chain(is_wanted.then_some(("name", name)));
        Leaf::new(leaf.name(), all.map(|(key, value)| (key.into(), value.into())))
    }

    fn leaf(&mut self, leaf: Leaf, declared: Option<bool>, spot: Spot) -> Result<Unbound, Problem> {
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
                let valid = conditions.iter().chain(actions.unwrap_or_default());
                return Err(problem.suggesting(name, valid.copied()));
            }
            _ => self.project.conditions.contains(name),
        };
        Ok(if is_condition { check(leaf) } else { act(leaf) })
    }

    /// Enters the scope of a subtree, and gives its node.
    #[inline(never)]
    fn enter(&mut self, call: &'a Call, spot: Spot) -> Result<Node, Problem> {
        let defaults = self.project.declared.defaults.get(&call.id).filter(|_| !call.shares);
        let given = || defaults.into_iter().flatten().chain(&call.remap);
        self.names.scopes.enter(&call.id, given(), call.shares);
        self.spots.push(spot);
        let mut ports = Vec::new();
        for (port, value) in given().map(|own| (&own.0, &own.1)).collect::<BTreeMap<_, _>>() {
            let meaning = self.names.scopes.meaning(port);
            self.charge(port.len() + meaning.text.len(), spot)?;
            if self.survey.used.contains(&meaning.full_name) {
                ports.push((
                    port.clone(),
                    match (self.names.games_own(port), key_of(port, value)) {
                        (Some(own), _) => Binding::Game(self.bind_leaf(&own, true, spot)?.0),
                        (None, Some(outer)) => Binding::Outer(outer.into()),
                        (None, None) => Binding::Starts(literal(value)),
                    },
                ));
            }
        }
        let is_plain = self.survey.used.is_empty() || (call.shares && ports.is_empty());
        let kind = if is_plain {
            Kind::Decorator(Decorator::Subtree)
        } else {
            Scripted::Scope { shares: call.shares, ports }.into()
        };
        Ok(Node::new(kind, []).named(&call.id))
    }

    /// Resolves the names in `node`, and makes its leaves the game's.
    fn bind(&mut self, mut node: Unbound, draft: &Draft) -> Result<Node, Problem> {
        let spot = *self.spots.push_mut(draft.spot);
        if !matches!(draft.what, What::Leaf { .. }) || matches!(node.kind, Kind::Conditional(_)) {
            self.names.resolve(&mut node, draft);
            self.names.declare_inputs(&mut node, &self.survey, self.defaults);
        }
        let (children, shared) =
            (mem::take(&mut node.children), RefCell::new((&mut *self, Vec::new())));
        let bind = |leaf: Leaf, is_condition| {
            let (expansion, all) = &mut *shared.borrow_mut();
            let (bound, ports) = expansion.bind_leaf(&leaf, is_condition, spot)?;
            all.extend(ports);
            Ok::<_, Problem>(bound)
        };
        let mut bound =
            node.take_mapped(&mut |leaf| bind(leaf, true), &mut |leaf| bind(leaf, false))?;
        for name in shared.into_inner().1 {
            if let Kind::Pick(Pick::Score(leaf)) = &bound.kind {
                let problem =
                    self.project.problem(spot, format!("the score `{leaf:?}` cannot have a port"));
                return Err(problem.with_help("put it in braces, to use its value"));
            }
            let game = self
                .names
                .games_own(&name)
                .map(|own| self.bind_leaf(&own, true, spot))
                .transpose()?;
            bound.variables.push((name, game.map_or(Binding::Open, |own| Binding::Game(own.0))));
        }
        bound.children =
            children.into_iter().map(|child| self.bind(child, draft)).collect::<Result<_, _>>()?;
        Ok(bound)
    }

    /// The game's value for `local`, and the variables that its ports use.
    fn bind_leaf(
        &mut self,
        local: &Leaf,
        is_condition: bool,
        spot: Spot,
    ) -> Result<(Indexed, Vec<String>), Problem> {
        let variants =
            if is_condition { self.conditions.variants() } else { self.actions.variants() };
        let is_typed = variants.is_some();
        let mut parameters = Vec::new();
        for (port, value) in local.parameters() {
            let meaning = key_of(port, value).map(|key| self.names.scopes.meaning(key));
            // Without its type, nothing says that the leaf does not write it.
            self.names
                .survey
                .given
                .extend(meaning.iter().filter(|_| !is_typed).map(|own| own.full_name.clone()));
            let text = match meaning {
                Some(own) if own.is_literal && self.survey.changed.contains(&own.full_name) => {
                    format!("{{{}}}", own.full_name)
                }
                Some(own) => own.text,
                None => value.into(),
            };
            self.charge(port.len() + text.len(), spot)?;
            parameters.push((port.into(), text));
        }
        let leaf = Leaf::new(local.name(), parameters);
        let (bound, what) = match is_condition {
            true => (self.conditions.bind(&leaf, local), "condition"),
            false => (self.actions.bind(&leaf, local), "action"),
        };
        let locate = |message| self.project.problem(spot, message);
        let (bound, ports) = bound.map_err(|mismatch| mismatch.explain(what, &leaf, locate))?;
        for port in &ports {
            self.names.note(
                &port.variable,
                if port.is_output { Usage::Create } else { Usage::Read },
                spot,
            );
        }
        Ok((bound, ports.into_iter().map(|port| port.variable).collect()))
    }

    fn charge(&mut self, bytes: usize, spot: Spot) -> Result<(), Problem> {
        self.bytes += bytes;
        if self.bytes <= limits::FILE_BYTES {
            return Ok(());
        }
        let limit = limits::FILE_BYTES >> 20;
        Err(self.project.problem(
            spot,
            format!("with its subtrees expanded, the tree is larger than {limit} MiB"),
        ))
    }
}
