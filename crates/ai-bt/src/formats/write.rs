//! A tree as BehaviorTree.CPP XML.

use alloc::{
    collections::{BTreeMap, BTreeSet},
    format,
    string::{String, ToString},
    vec::Vec,
};

use ai_core::{
    Guard,
    engine::Leaves,
    text::{
        CannotWrite, Leaf,
        format::{Element, MILLISECOND, for_guard, is_identifier, write_time},
    },
};

use super::{
    adopt::skipping,
    catalogue::{SCRIPTS, lookup},
    read::LONG_FORMS,
};
use crate::{
    model::{Decorator, Kind, LeafNode},
    run::Program,
};

type Node = crate::Node<Leaf, Leaf>;

const MAIN: &str = "MainTree";

pub(super) fn write(program: &Program, leaves: &Leaves<Leaf, Leaf>) -> Result<String, CannotWrite> {
    let root = program.model_with(leaves);
    let mut writer = Writer { ambiguous: ambiguous(&root), ..Writer::default() };
    let main = Element::new("BehaviorTree").with("ID", MAIN).holding([writer.node(&root, None)?]);
    let model = writer.model.into_iter().map(|((category, id), ports)| {
        let about = lookup(&id).and_then(|entry| entry.about).filter(|_| ports.is_built_in);
        let about = about.map(|about| {
            Element::new("MetadataFields")
                .holding([Element::new("Metadata").with("description", about)])
        });
        let ports =
            ports.names.into_iter().map(|name| Element::new("input_port").with("name", name));
        Element::new(category).with("ID", id).with("editable", "true").holding(ports.chain(about))
    });
    let root = Element::new("root").with("BTCPP_format", 4).with("main_tree_to_execute", MAIN);
    Ok(root
        .holding([main])
        .holding(writer.subtrees)
        .holding([Element::new("TreeNodesModel").holding(model)])
        .to_document())
}

#[derive(Default)]
struct Ports {
    names: BTreeSet<String>,
    is_built_in: bool,
}

#[derive(Default)]
struct Writer {
    subtrees: Vec<Element>,
    /// For each subtree's ID, the text of its body.
    ids: BTreeMap<String, String>,
    /// By category and ID.
    model: BTreeMap<(&'static str, String), Ports>,
    ambiguous: BTreeSet<String>,
}

/// The category and the leaf of a node that XML writes as an element of the game's.
fn games_own(node: &Node) -> Option<(&'static str, &Leaf)> {
    if let Kind::Leaf(LeafNode::Check(Guard::Is(condition))) = &node.kind {
        return Some(("Condition", condition));
    }
    node.kind.spec(0).action.map(|action| ("Action", action))
}

/// The names that are both a condition's and an action's.
fn ambiguous(root: &Node) -> BTreeSet<String> {
    let names = |wanted| {
        let leaves = root.nodes().filter_map(games_own).filter(|&(own, _)| own == wanted);
        leaves.map(|(_, leaf)| leaf.name().into()).collect::<BTreeSet<_>>()
    };
    &names("Condition") & &names("Action")
}

impl Writer {
    /// `skips` is whether a child of the parent of `node` is skipped by succeeding or by failing.
    fn node(&mut self, node: &Node, skips: Option<bool>) -> Result<Element, CannotWrite> {
        let spec = node.kind.spec(node.children.len());
        let children = node.children.iter().map(|child| self.node(child, skipping(&spec)));
        let children = children.collect::<Result<Vec<_>, _>>()?;
        let name = Some(&node.name).filter(|name| !name.is_empty());
        if let Some((category, leaf)) = games_own(node) {
            return Ok(self.leaf(category, leaf)?.with_some("name", name));
        }
        let Some(entry) = lookup(spec.tag) else { return Ok(self.subtree(&node.name, children)) };
        if matches!(node.kind, Kind::Decorator(Decorator::RunOnce { then: then @ Some(_) }) if then != skips)
        {
            return Err(CannotWrite::new("a file can give `RunOnce` only a result that skips it"));
        }
        let check = |leaf: Leaf| for_guard(&leaf).map(drop);
        node.kind.clone().try_map(check, check)?;
        let ports = || entry.ports.iter().map(|names| names[0]);
        if entry.about.is_some() {
            let ports = Ports { names: ports().map(String::from).collect(), is_built_in: true };
            self.model.insert((entry.category(), entry.id.into()), ports);
        }
        let time = spec.time.map(|time| write_time(time, MILLISECOND));
        let attributes = ports().zip(time.into_iter().chain(spec.attributes));
        let element = attributes.fold(Element::new(entry.id), |all, (key, own)| all.with(key, own));
        Ok(element.holding(children).with_some("name", name))
    }

    fn leaf(&mut self, category: &'static str, leaf: &Leaf) -> Result<Element, CannotWrite> {
        let id = leaf.name();
        let has = |port: &str| leaf.parameters().any(|(key, _)| key == port);
        let reads_as_built_in = lookup(id).is_some_and(|entry| {
            entry.children == (0..=0) && entry.ports.iter().all(|names| has(names[0]))
        });
        if reads_as_built_in || SCRIPTS.contains(&id) {
            return Err(CannotWrite::new(format!(
                "`{leaf}` would be read as the built-in node `{id}`; rename it"
            )));
        }
        let is_reserved =
            |key: &str| ["name", "ID"].contains(&key) || key.starts_with('_') || !is_xml_name(key);
        if let Some((key, _)) = leaf.parameters().find(|(key, _)| is_reserved(key)) {
            return Err(CannotWrite::new(format!(
                "a file cannot hold the parameter `{key}` of `{id}`; rename it"
            )));
        }
        // The short form needs a name that is a tag, and that means nothing else in this file.
        let is_short = is_xml_name(id)
            && lookup(id).is_none()
            && !LONG_FORMS.contains(&id)
            && !self.ambiguous.contains(id);
        let ports = &mut self.model.entry((category, id.into())).or_default().names;
        ports.extend(leaf.parameters().map(|(key, _)| key.to_string()));
        let element =
            if is_short { Element::new(id) } else { Element::new(category).with("ID", id) };
        Ok(leaf.parameters().fold(element, |element, (key, value)| element.with(key, value)))
    }

    /// Equal subtrees of one name are written once, and different ones are numbered.
    fn subtree(&mut self, name: &str, body: Vec<Element>) -> Element {
        let text: String = body.iter().map(Element::to_document).collect();
        let name = if name.trim().is_empty() { "Subtree" } else { name.trim() };
        let mut ids = (1..).map(|nth| if nth == 1 { name.into() } else { format!("{name}_{nth}") });
        let is_free =
            |id: &String| id != MAIN && self.ids.get(id).is_none_or(|other| *other == text);
        let id = ids.find(is_free).unwrap_or_default();
        if self.ids.insert(id.clone(), text).is_none() {
            self.subtrees.push(Element::new("BehaviorTree").with("ID", &id).holding(body));
        }
        // Keys in a compiled tree are already those of the outermost blackboard.
        Element::new("SubTree").with("ID", id).with("_autoremap", "true")
    }
}

fn is_xml_name(name: &str) -> bool {
    is_identifier(name)
        && !name.contains(':')
        && name.starts_with(|c: char| c.is_alphabetic() || c == '_')
}
