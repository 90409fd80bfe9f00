//! A tree as BehaviorTree.CPP XML.

use alloc::{
    collections::{BTreeMap, BTreeSet},
    format,
    string::{String, ToString},
    vec::Vec,
};

use ai_core::{
    Guard,
    data::{Binding, Term, Value},
    engine::{Leaves, Slot},
    text::{
        CannotWrite, Leaf,
        format::{
            Element, MILLISECOND, Table, VARIABLE_MARK, for_guard, is_identifier, key_of,
            write_time,
        },
    },
};

use super::{
    attributes::literal,
    catalogue::{Entry, lookup},
    read::LONG_FORMS,
    subtrees::{MAIN, Subtrees},
};
use crate::{
    Setting,
    model::{Custom, Kind, LeafNode, Scripted},
    nodes::{conditions::ATTRIBUTES, spec::attribute_for},
    run::Program,
};

type Node = crate::Node<Leaf, Leaf>;

/// How subtrees are written. A tree takes the first of these that reads back as it is.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Style {
    /// Uses that differ only in their values are one tree with ports.
    Shared,
    /// They are separate trees, since an input port would take such a port for a variable.
    Separate,
    /// A setting is also written as `{(n)}`, since `{n}` would be replaced by the value of the port.
    Bracketed,
}

/// `game` has the game's conditions and its actions, for the palette.
pub(super) fn write(
    program: &Program,
    leaves: &Leaves<Leaf, Leaf>,
    game: [&dyn Table; 2],
    style: Style,
) -> Result<String, CannotWrite> {
    let root = program.model_with(leaves);
    let (subtrees, model) = Default::default();
    let (ambiguous, variables) = (ambiguous(&root), variables_by_owner(program));
    let mut writer = Writer { program, style, ambiguous, variables, subtrees, model, next: 0 };
    let mut main = Element::new("BehaviorTree").with("ID", MAIN).holding([writer.node(&root)?]);
    writer.subtrees.extract(&mut main);
    writer.declare_ports()?;
    writer.complete_palette(game);
    let model = writer.model.into_iter().map(|((category, id), entry)| {
        let about = entry.about.map(|about| {
            Element::new("MetadataFields")
                .holding([Element::new("Metadata").with("description", about)])
        });
        let port = |(name, (tag, default))| {
            Element::new(tag).with("name", name).with_some("default", default)
        };
        let ports = entry.ports.into_iter().map(port);
        Element::new(category).with("ID", id).with("editable", "true").holding(ports.chain(about))
    });
    let root = Element::new("root").with("BTCPP_format", 4).with("main_tree_to_execute", MAIN);
    let root = root.holding([main]).holding(writer.subtrees.trees);
    Ok(root.holding([Element::new("TreeNodesModel").holding(model)]).to_document())
}

/// What the node model says of one node.
#[derive(Default)]
struct Described {
    /// By name: each port's tag and default.
    ports: BTreeMap<String, (&'static str, Option<String>)>,
    about: Option<&'static str>,
}

struct Writer<'a> {
    program: &'a Program,
    style: Style,
    subtrees: Subtrees,
    /// By category and ID.
    model: BTreeMap<(&'static str, String), Described>,
    ambiguous: BTreeSet<String>,
    variables: BTreeMap<Option<usize>, Vec<&'a Slot>>,
    /// The number of the next node.
    next: usize,
}

/// The category and the leaf of a node that XML writes as an element of the game's.
fn games_own(node: &Node) -> Option<(&'static str, &Leaf)> {
    if let Kind::Leaf(LeafNode::Check(Guard::Is(condition))) = &node.kind {
        return Some(("Condition", condition));
    }
    node.kind.spec(0).action.map(|action| ("Action", action))
}

/// The tree's own variables, by the node that opens their scope.
fn variables_by_owner(program: &Program) -> BTreeMap<Option<usize>, Vec<&Slot>> {
    let mut by_owner = BTreeMap::<_, Vec<_>>::new();
    if let Some(all) = &program.layout.variables {
        for own in all.slots.iter().filter(|own| own.game.is_none() && !own.is_read_only) {
            by_owner.entry(all.scopes[own.scope].owner).or_default().push(own);
        }
    }
    by_owner
}

/// The names that are both a condition's and an action's.
fn ambiguous(root: &Node) -> BTreeSet<String> {
    let names = |wanted| {
        let leaves = root.nodes().filter_map(games_own).filter(|&(own, _)| own == wanted);
        leaves.map(|(_, leaf)| leaf.name().into()).collect::<BTreeSet<_>>()
    };
    &names("Condition") & &names("Action")
}

impl<'a> Writer<'a> {
    fn node(&mut self, node: &Node) -> Result<Element, CannotWrite> {
        let (number, mut children) = (self.next, Vec::new());
        self.next += 1;
        for child in &node.children {
            children.push(self.node(child)?);
        }
        self.element(node, number, children)
    }

    #[inline(never)]
    fn element(
        &mut self,
        node: &Node,
        number: usize,
        children: Vec<Element>,
    ) -> Result<Element, CannotWrite> {
        let name = Some(&node.name).filter(|name| !name.is_empty());
        if let Some((category, leaf)) = games_own(node) {
            return Ok(self.leaf(category, leaf)?.with_some("name", name));
        } else if self.program.ops[number].is_subtree() {
            return Ok(self.call(node, number)?.holding(children));
        } else if let Some((inner, entry)) = node.kind.inner().zip(lookup("RunBrain")) {
            let file = CannotWrite::unless_filed(inner)?.into();
            return Ok(self.built_in(entry, node, [file].into_iter()).with_some("name", name));
        }
        let mut own = Node::new(node.kind.clone(), []);
        own.settings.clone_from(&node.settings);
        let writer = core::cell::RefCell::new(&mut *self);
        let convert = |leaf: Leaf| Ok(writer.borrow_mut().with_blanks(for_guard(&leaf)?));
        let own: Node = own.take_mapped(&mut { convert }, &mut { convert })?;
        let spec = own.kind.spec(children.len());
        let tag =
            if spec.tag == "_while" && !own.settings.is_empty() { "AsLongAs" } else { spec.tag };
        let element = if let Kind::Custom(custom) = &own.kind {
            self.custom(custom)?
        } else if let Some(place) = ATTRIBUTES.iter().position(|entry| entry.id == tag) {
            return Ok(self.wrapped(place, &spec.attributes[0], name, children));
        } else {
            let is_random = own.settings.iter().any(|own| own.0 == Setting::Longest);
            let entry = lookup(if is_random { "SleepBetween" } else { tag })
                .expect("every kind has an entry");
            let time = spec.time.map(|time| write_time(time, MILLISECOND));
            let element = self.built_in(entry, &own, time.into_iter().chain(spec.attributes));
            // In the short form it would be taken for a leaf of the game's.
            if children.is_empty() && entry.category() == "Control" && entry.is_recent() {
                Element { tag: "Control".into(), ..element }.with("ID", entry.id)
            } else {
                element
            }
        };
        Ok(element.holding(children).with_some("name", name))
    }

    fn built_in(
        &mut self,
        entry: &Entry,
        node: &Node,
        mut values: impl Iterator<Item = String>,
    ) -> Element {
        self.describe(entry);
        let mut element = Element::new(entry.id);
        for key in entry.ports.iter().map(|names| names[0]) {
            let setting = Setting::of(key).filter(|&own| node.kind.clone().open(own));
            let value =
                match (node.settings.iter().find(|own| Some(own.0) == setting), values.next()) {
                    (Some((Setting::Longest | Setting::Margin, own)), _)
                        if let Term::Value(Value::Number(_)) = own.term() =>
                    {
                        own.to_string()
                    }
                    (Some((_, expr)), _) if self.style == Style::Bracketed => {
                        format!("{{({expr})}}")
                    }
                    (Some((_, expr)), _) => format!("{{{expr}}}"),
                    (None, Some(value)) if setting.is_some() && self.style == Style::Shared => {
                        self.subtrees.blank(key, &value)
                    }
                    (None, Some(value)) => value,
                    (None, None) => continue,
                };
            element = element.with(key, value);
        }
        element
    }

    /// Puts a node of ours in the model, since BehaviorTree.CPP lacks it.
    fn describe(&mut self, entry: &Entry) {
        if entry.about().is_some() {
            let ports =
                entry.ports.iter().map(|names| (names[0].into(), ("input_port", None))).collect();
            self.model.insert(
                (entry.category(), entry.id.into()),
                Described { ports, about: entry.about() },
            );
        }
    }

    /// The one child with the attribute at `place` in [`ATTRIBUTES`]. If that would put it in the
    /// wrong order among the child's others, or lose its `name`, it goes on a node that does nothing.
    fn wrapped(
        &mut self,
        place: usize,
        value: &str,
        name: Option<&String>,
        mut child: Vec<Element>,
    ) -> Element {
        let clashes = ATTRIBUTES[..=place].iter().any(|entry| child[0].get(entry.id).is_some());
        if !clashes && name.is_none() && child[0].tag != "With" {
            return child.remove(0).with(ATTRIBUTES[place].id, value);
        }
        lookup("With").into_iter().for_each(|entry| self.describe(entry));
        Element::new("With")
            .with(ATTRIBUTES[place].id, value)
            .with_some("name", name)
            .holding(child)
    }

    fn custom(
        &mut self,
        Custom { definition, ports }: &Custom<Leaf>,
    ) -> Result<Element, CannotWrite> {
        let name = &definition.name;
        if !is_xml_name(name) || definition.ports.iter().any(|(port, _)| is_reserved(port)) {
            return Err(CannotWrite::new(format!(
                "a file cannot hold the name of `{name}` or of one of its ports"
            )));
        }
        let category = if *definition.children.end() == 1 { "Decorator" } else { "Control" };
        let described = &mut self.model.entry((category, name.clone())).or_default().ports;
        described.extend(definition.ports.iter().map(|(port, default)| {
            let tag = if default.is_some() { "input_port" } else { "output_port" };
            (port.clone(), (tag, default.as_ref().and_then(|own| literal_for(own).ok()?)))
        }));
        Ok(ports
            .iter()
            .fold(Element::new(name), |all, (port, own)| all.with(port, attribute_for(own))))
    }

    /// `leaf` with its ports and keys as a file writes them, and a blank for each other value.
    fn with_blanks(&mut self, leaf: &Leaf) -> Leaf {
        let parameter = |(port, value): (&str, &str)| {
            let value = match key_of(port, value) {
                Some(key) if let Some(variable) = key.strip_prefix(VARIABLE_MARK) => {
                    return (port.into(), format!("{{{variable}}}"));
                }
                // Keys in a compiled tree are those of the outermost blackboard.
                Some(key) if self.program.layout.variables.is_some() => format!("{{@{key}}}"),
                _ => value.into(),
            };
            (
                port.into(),
                if self.style == Style::Shared { self.subtrees.blank(port, &value) } else { value },
            )
        };
        Leaf::new(leaf.name(), leaf.parameters().map(parameter))
    }

    fn leaf(&mut self, category: &'static str, leaf: &Leaf) -> Result<Element, CannotWrite> {
        let id = leaf.name();
        let has = |port: &str| leaf.parameters().any(|(key, _)| key == port);
        if lookup(id).is_some_and(|entry| {
            entry.children == (0..=0) && entry.ports.iter().all(|names| has(names[0]))
        }) {
            return Err(CannotWrite::new(format!(
                "`{leaf}` would be read as the built-in node `{id}`; rename it"
            )));
        }
        if let Some((key, _)) = leaf.parameters().find(|(key, _)| is_reserved(key)) {
            return Err(CannotWrite::new(format!(
                "a file cannot hold the parameter `{key}` of `{id}`; rename it"
            )));
        }
        // The short form needs a name that is a tag, and that means nothing else in this file.
        let is_short = is_xml_name(id) && !has_other_meaning(id) && !self.ambiguous.contains(id);
        let ports = &mut self.model.entry((category, id.into())).or_default().ports;
        ports.extend(leaf.parameters().map(|(key, _)| (key.into(), ("input_port", None))));
        let element =
            if is_short { Element::new(id) } else { Element::new(category).with("ID", id) };
        Ok(self
            .with_blanks(leaf)
            .parameters()
            .fold(element, |element, (key, value)| element.with(key, value)))
    }

    /// A use of a subtree, with the values that its own variables start with.
    fn call(&mut self, node: &Node, number: usize) -> Result<Element, CannotWrite> {
        let mut element = Element::new("SubTree").with("ID", &node.name);
        let (shares, ports) = match &node.kind {
            Kind::Scripted(Scripted::Scope { shares, ports }) => (*shares, &ports[..]),
            _ => (true, &[][..]),
        };
        for (port, binding) in ports {
            element = match binding {
                Binding::Outer(outer) => element.with(port, format!("{{{outer}}}")),
                Binding::Game(own) => element.with(port, format!("{{{own}}}")),
                _ => element,
            };
        }
        for own in self.variables_of(Some(number)).filter(|own| own.initial.is_set()) {
            let why = match own.reader.is_some() || own.is_written || own.is_open {
                true if is_reserved(&own.name) => "a port cannot have that name; rename it",
                false => "nothing uses it; remove it",
                true => {
                    element = element.with_some(&own.name, literal_for(&own.initial)?);
                    continue;
                }
            };
            return Err(CannotWrite::new(format!(
                "a file cannot give `{}` of the subtree `{}` a value to start with: {why}",
                own.name, node.name
            )));
        }
        Ok(element.with_some("_autoremap", shares.then_some(true)))
    }

    /// The variables of the scope that `owner` opens.
    fn variables_of(&self, owner: Option<usize>) -> impl Iterator<Item = &'a Slot> + use<'a> {
        self.variables.get(&owner).cloned().into_iter().flatten()
    }

    /// The main tree's variables are its ports.
    fn declare_ports(&mut self) -> Result<(), CannotWrite> {
        for Slot { name, initial, .. } in self.variables_of(None) {
            let ports = &mut self.model.entry(("SubTree", MAIN.into())).or_default().ports;
            ports.insert(name.clone(), ("inout_port", literal_for(initial)?));
        }
        for (id, port) in self.subtrees.ports.drain(..) {
            self.model.entry(("SubTree", id)).or_default().ports.insert(port, ("inout_port", None));
        }
        Ok(())
    }

    /// Adds the game's leaves that this tree does not use, and the ports that it leaves out.
    fn complete_palette(&mut self, game: [&dyn Table; 2]) {
        let taken: BTreeSet<_> = self.model.keys().map(|(_, id)| id.clone()).collect();
        for (category, table) in ["Condition", "Action"].into_iter().zip(game) {
            for &id in table.variants().unwrap_or_default() {
                let is_tree =
                    id == MAIN || self.subtrees.trees.iter().any(|own| own.get("ID") == Some(id));
                let is_free = !taken.contains(id) && !has_other_meaning(id) && !is_tree;
                if is_free || self.model.contains_key(&(category, id.into())) {
                    let tag = |field| {
                        if table.is_output(id, field) { "output_port" } else { "input_port" }
                    };
                    let fields = table.fields(id).iter().filter(|field| !is_reserved(field));
                    let ports = &mut self.model.entry((category, id.into())).or_default().ports;
                    ports.extend(fields.map(|&field| (field.into(), (tag(field), None))));
                }
            }
        }
    }
}

/// The text that a file reads as `value`. `None` if it is unset.
fn literal_for(value: &Value) -> Result<Option<String>, CannotWrite> {
    let text = match value {
        Value::Unset => return Ok(None),
        Value::Text(text) => String::from(&**text),
        _ => serde_json::to_string(value).unwrap_or_default(),
    };
    let refuse =
        || CannotWrite::new(format!("a file cannot start a variable as {}", value.brief()));
    (literal(&text) == *value && key_of("", &text).is_none())
        .then_some(Some(text))
        .ok_or_else(refuse)
}

fn has_other_meaning(id: &str) -> bool {
    lookup(id).is_some() || LONG_FORMS.contains(&id)
}

fn is_reserved(key: &str) -> bool {
    ["name", "ID"].contains(&key) || key.starts_with('_') || !is_xml_name(key)
}

fn is_xml_name(name: &str) -> bool {
    is_identifier(name)
        && !name.contains(':')
        && name.starts_with(|c: char| c.is_alphabetic() || c == '_')
}
