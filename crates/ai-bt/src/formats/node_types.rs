//! The catalogue as an editor needs it.

use alloc::{
    string::{String, ToString},
    vec::Vec,
};
use core::ops::RangeInclusive;

use ai_core::{
    Phrase, Shape,
    text::format::{Element, Parameter, Type},
};

use super::{
    catalogue::{Entry, entries, lookup},
    draft::What,
    project::Declarations,
    read::{Context, read},
};
use crate::{
    CustomNode,
    nodes::{conditions::ATTRIBUTES, spec::Role},
};

/// A kind of node that a file can hold.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct NodeType {
    /// Its tag.
    pub id: String,
    /// How it is drawn.
    pub shape: Shape,
    /// How many children it takes.
    pub children: RangeInclusive<usize>,
    /// Its attributes.
    pub parameters: Vec<Parameter>,
    /// What it does, in a line.
    pub help: Option<Phrase>,
    /// For a node that belongs under one kind of parent, the usual node of its role: `During` for
    /// every branch.
    pub role: Option<&'static str>,
    /// The role that its first so many children must have.
    pub wants: Option<(&'static str, usize)>,
    /// Whether BehaviorTree.CPP lacks it, so that a file has to declare it for Groot2.
    pub needs_declaring: bool,
}

impl NodeType {
    /// One of the game's own, with no parameters yet.
    pub fn new(id: &str, shape: Shape, children: RangeInclusive<usize>) -> Self {
        let (parameters, help, role, wants) = Default::default();
        let id = id.into();
        Self { id, shape, children, parameters, help, role, wants, needs_declaring: true }
    }

    /// Every built-in one.
    pub fn built_in() -> impl Iterator<Item = Self> {
        entries().map(Self::of)
    }

    /// Today's name for the built-in node `id`.
    pub fn usual_id(id: &str) -> &str {
        lookup(id).map_or(id, |entry| entry.id)
    }

    /// The attributes that any node can have, such as `_skipIf`, each with its help.
    pub fn common_parameters() -> impl Iterator<Item = (Parameter, Option<Phrase>)> {
        ATTRIBUTES.iter().map(|entry| {
            let is_guard = entry.id.ends_with("If") || entry.id == "_while";
            let holds = if is_guard { Type::Guard } else { Type::Script };
            (Parameter::optional(entry.id, holds), entry.help)
        })
    }

    /// An element of this type, with a first value for each attribute that needs one.
    pub fn element(&self) -> Element {
        let with =
            |element: Element, own: &Parameter| element.with_some(&own.name, own.start.as_ref());
        self.parameters.iter().fold(Element::new(&self.id), with)
    }

    /// What the catalogue does not say is learnt by reading an example.
    fn of(entry: &Entry) -> Self {
        const MANY: usize = 1 << 16;
        let mut own = Self::new(entry.id, Shape::Decorator, entry.children.clone());
        own.parameters = entry.ports.iter().map(|names| parameter(entry.id, names[0])).collect();
        (own.help, own.needs_declaring) = (entry.help, entry.about().is_some());
        let children = (*entry.children.start()).max(1).min(*entry.children.end());
        let example = own.element().holding((0..children).map(|_| Element::new("Leaf")));
        let context = Context { declared: &Declarations::default(), file: 0, is_format_4: true };
        let what = read(&example, context).what;
        if let Some(spec) = what.spec(MANY) {
            (own.shape, own.role) = (spec.shape, spec.role.map(usual_node));
            own.wants = spec.wants.map(|(role, count)| (usual_node(role), count));
        } else if let What::Brain(_) = what {
            own.shape = Shape::Action;
        }
        own
    }
}

impl From<&CustomNode> for NodeType {
    fn from(node: &CustomNode) -> Self {
        let shape = if *node.children.end() == 1 { Shape::Decorator } else { Shape::Choice };
        let parameter = |(name, default): &(String, Option<_>)| {
            Parameter::optional(name, if default.is_some() { Type::Text } else { Type::Output })
        };
        let parameters = node.ports.iter().map(parameter).collect();
        Self { parameters, ..Self::new(&node.name, shape, node.children.clone()) }
    }
}

fn usual_node(role: Role) -> &'static str {
    match role {
        Role::Branch => "During",
        Role::Weight => "Weight",
        Role::Score => "Score",
    }
}

/// The attribute `name` of the built-in node `id`.
fn parameter(id: &str, name: &str) -> Parameter {
    let (holds, start) = match (id, name) {
        ("OnEvent" | "AwaitEvent", "if") => (Type::Guard, None),
        ("ScriptCondition", _) | (_, "if") => (Type::Guard, Some("true")),
        ("Weight", _) => (Type::Integer, Some("1")),
        ("LoopString" | "ForEach", "value") => (Type::Output, None),
        (_, "code") => (Type::Script, Some("count := 0")),
        (_, "of") => (Type::Guard, Some("{1}")),
        (_, "msec" | "delay_msec" | "min_msec") => (Type::Milliseconds, Some("1000")),
        (_, "max_msec") => (Type::Milliseconds, Some("2000")),
        (_, "num_cycles" | "num_attempts") => (Type::Integer, Some("3")),
        (_, "success_count" | "failure_count" | "max_failures") => (Type::Integer, None),
        (_, "margin") => (Type::Number, None),
        (_, "then_skip" | "catch_on_halt") => (Type::truth(), None),
        (_, "abort") => (Type::choice(&["nothing", "lower", "own", "both"]), None),
        (_, "else" | "if_empty" | "return_on_mismatch") => {
            (Type::choice(&["SUCCESS", "FAILURE", "RUNNING", "SKIPPED"]), None)
        }
        (_, "action") => (Type::Action, Some("Action")),
        (_, "event") => (Type::Events, Some("event")),
        (_, "src") => (Type::File, Some("brain.xml")),
        (_, "entry" | "key" | "output_key") => (Type::Variable, Some("count")),
        (_, "queue") => (Type::List, Some("1;2;3")),
        (_, "node_name") => (Type::Text, Some("name")),
        (_, "variable" | "value_A") => (Type::Text, Some("{count}")),
        (_, "value" | "value_B") => (Type::Text, Some("1")),
        ("Switch", _) => (Type::Text, None),
        _ => (Type::Text, name.strip_prefix("case_")),
    };
    Parameter { name: name.into(), holds, start: start.map(ToString::to_string) }
}
