//! All that can be added to a document, and the names that it uses.
//!
//! Leaves come from the game if there is one, then from the `TreeNodesModel` of the file and of those
//! that it includes, and last from what the file uses without declaring it.

use std::{
    collections::{BTreeSet, HashMap},
    sync::LazyLock,
};

use ai_core::{
    Shape,
    text::{
        Leaf, Problem, Source,
        format::{
            Parameter, Signature, Type, Vocabulary, is_identifier, key_of, parse_guard, parse_leaf,
        },
        nearest,
    },
};

use super::{
    Document, NodeType, states, tree, words,
    xml::{Row, Xml},
};

static BUILT_IN: LazyLock<Vec<NodeType>> = LazyLock::new(|| NodeType::built_in().collect());
static COMMON: LazyLock<Vec<Parameter>> =
    LazyLock::new(|| NodeType::common_parameters().map(|own| own.0).collect());

/// Who says that there is such a node.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Origin {
    /// The game.
    Game,
    /// A file's model, or a tree in another file.
    Model,
    /// Only the document itself, at this offset.
    Use(usize),
    /// The engine.
    BuiltIn,
}

/// What can be added to one document.
#[derive(Clone, Debug, Default)]
pub struct Palette {
    entries: Vec<(NodeType, Origin)>,
    /// The entries of each id. A game's leaf may have the name of a built-in node.
    by_id: HashMap<String, Vec<usize>>,
    descriptions: HashMap<String, String>,
    pub(super) variables: BTreeSet<String>,
    pub(super) events: BTreeSet<String>,
    pub(super) states: Vec<String>,
    has_game: bool,
}

/// `new` as a guard or an action is written, with a first value for each parameter that needs one.
pub fn as_leaf(new: &NodeType) -> String {
    Signature { name: new.id.clone(), parameters: new.parameters.clone() }.leaf().to_string()
}

impl Palette {
    /// That of `document`, whose brain is also in the `others` files, and is run by a `game`.
    pub fn new(document: &Document, others: &[Source], game: Option<&Vocabulary>) -> Self {
        let (xml, mut palette) =
            (&document.xml, Self { has_game: game.is_some(), ..Self::default() });
        for game in game.into_iter() {
            for (all, shape) in
                [(&game.actions, Shape::Action), (&game.conditions, Shape::Condition)]
            {
                for Signature { name, parameters } in all.iter().cloned() {
                    palette.push(
                        NodeType { parameters, ..NodeType::new(&name, shape, 0..=0) },
                        Origin::Game,
                    );
                }
            }
        }
        if xml.is_chart() {
            palette.add_states(xml);
        } else {
            let others: Vec<_> = others.iter().filter_map(|own| Xml::parse(own).ok()).collect();
            palette.add_nodes(xml, &others);
        }
        xml.rows().for_each(|row| palette.note_names(row));
        palette
    }

    /// Everything, each with where it comes from.
    pub fn entries(&self) -> impl Iterator<Item = (&NodeType, Origin)> {
        self.entries.iter().map(|(own, origin)| (own, *origin))
    }

    /// What a file's model says of the node `id`.
    pub fn description(&self, id: &str) -> Option<&str> {
        self.descriptions.get(id).map(String::as_str)
    }

    /// Whether anything is called `id`.
    pub fn has(&self, id: &str) -> bool {
        self.by_id.contains_key(id)
    }

    /// A warning for each leaf that only `source` knows, and whose name is nearly that of a declared one.
    pub fn slips(&self, source: &Source) -> Vec<Problem> {
        const MOST: usize = 200;
        let declared =
            || self.entries().filter(|own| own.1 == Origin::Model).map(|own| own.0.id.as_str());
        let slip = |(own, origin): (&NodeType, _)| {
            let Origin::Use(at) = origin else { return None };
            let meant = nearest(&own.id, declared()).filter(|_| own.shape != Shape::Subtree)?;
            let problem = source.problem(at, format!("the file's model has no `{}`", own.id));
            Some(problem.suggesting(&own.id, [meant]))
        };
        self.entries()
            .take(MOST * 5)
            .filter(|_| !self.has_game)
            .filter_map(slip)
            .take(MOST)
            .collect()
    }

    fn named(&self, id: &str) -> impl DoubleEndedIterator<Item = &(NodeType, Origin)> + use<'_> {
        self.by_id.get(id).into_iter().flatten().map(|&place| &self.entries[place])
    }

    pub(super) fn leaves(&self, shape: Shape) -> impl Iterator<Item = &NodeType> {
        self.entries()
            .filter(move |own| own.0.shape == shape && own.0.help.is_none())
            .map(|own| own.0)
    }

    pub(super) fn built_in(&self, id: &str) -> &NodeType {
        &self.named(id).find(|own| own.1 == Origin::BuiltIn).expect("it is a built-in node").0
    }

    pub(super) fn hides_built_in(&self, new: &NodeType) -> bool {
        new.help.is_none() && self.named(&new.id).any(|own| own.1 == Origin::BuiltIn)
    }

    pub(super) fn is_defined_elsewhere(&self, id: &str) -> bool {
        self.named(id).any(|own| !matches!(own.1, Origin::Use(_)))
    }

    /// Whether a designer can give it more parameters.
    pub(super) fn may_grow(&self, node: &NodeType) -> bool {
        node.help.is_none() && self.named(&node.id).all(|own| own.1 != Origin::Game)
    }

    pub(super) fn is_common(&self, key: &str) -> bool {
        COMMON.iter().any(|own| own.name == key)
    }

    /// Of several types of its name, the one that fits its children and attributes best.
    pub(super) fn type_of(&self, row: &Row) -> Option<&NodeType> {
        let (id, is_call) =
            (row.type_id(), row.is_long_form() && row.name().starts_with("SubTree"));
        let all = self.named(id).chain(self.named(NodeType::usual_id(id))).map(|own| &own.0);
        all.rev().max_by_key(|own| {
            let given = own.parameters.iter().filter(|own| row.get(&own.name).is_some()).count();
            let has_room = row.children.is_empty() || *own.children.end() > 0;
            (is_call && own.shape == Shape::Subtree, has_room, given)
        })
    }

    fn push(&mut self, node: NodeType, origin: Origin) {
        self.by_id.entry(node.id.clone()).or_default().push(self.entries.len());
        self.entries.push((node, origin));
    }

    fn add_states(&mut self, xml: &Xml) {
        for (id, shape, help) in [
            ("State", Shape::State, words::ABOUT_STATE),
            ("Parallel", Shape::Parallel, words::ABOUT_PARALLEL),
            ("Region", Shape::State, words::ABOUT_REGION),
            ("Final", Shape::Final, words::ABOUT_FINAL),
            ("History", Shape::History, words::ABOUT_HISTORY),
        ] {
            let most = if matches!(shape, Shape::State | Shape::Parallel) { usize::MAX } else { 0 };
            self.push(
                NodeType { help: Some(help), ..NodeType::new(id, shape, 0..=most) },
                Origin::BuiltIn,
            );
        }
        let all = states::states(xml, xml.root());
        self.states = all.iter().filter_map(|row| row.state_id()).map(String::from).collect();
        let variables =
            xml.rows().filter(|row| row.name() == "data").filter_map(|row| row.get("id"));
        self.variables.extend(variables.map(String::from));
    }

    fn add_nodes(&mut self, xml: &Xml, others: &[Xml]) {
        BUILT_IN.iter().for_each(|own| self.push(own.clone(), Origin::BuiltIn));
        for (place, file) in [xml].into_iter().chain(others).enumerate() {
            for row in tree::trees(file).map(|id| &file[id]) {
                let origin = if place == 0 { Origin::Use(row.element.at) } else { Origin::Model };
                let call = NodeType::new(tree::tree_id(row), Shape::Subtree, 0..=0);
                self.push(NodeType { needs_declaring: false, ..call }, origin);
            }
        }
        for file in [xml].into_iter().chain(others) {
            let models = file.children(file.root()).filter(|row| row.name() == "TreeNodesModel");
            let entries =
                models.flat_map(|own| file.children(own.id)).filter(|row| row.is_long_form());
            entries.for_each(|entry| self.declare(file, entry));
        }
        let nav2 = crate::nav2::all();
        for row in tree::trees(xml)
            .flat_map(|own| xml.inside(own).skip(1))
            .filter(|row| row.name() != "remap")
        {
            let id = row.type_id();
            if let Some(known) = nav2.iter().find(|own| own.name() == id && !self.has(id)) {
                self.push(known.into(), Origin::Model);
            }
            let (shape, most) = match row.name() {
                _ if self.has(NodeType::usual_id(id))
                    && self.is_defined_elsewhere(NodeType::usual_id(id)) =>
                {
                    continue;
                }
                "SubTree" | "SubTreePlus" if !self.has(id) => continue,
                "Condition" => (Shape::Condition, 0),
                "Decorator" => (Shape::Decorator, 1),
                _ if row.children.is_empty() && row.name() != "Control" => (Shape::Action, 0),
                _ => (Shape::Choice, usize::MAX),
            };
            let keys = row.element.attributes.iter().map(|own| own.key.as_str());
            let keys = keys.filter(|key| {
                !["name", "ID"].contains(key) && !key.starts_with('_') && !key.contains(':')
            });
            self.note_use(NodeType::new(id, shape, 0..=most), keys, row);
        }
    }

    /// Takes in one `entry` of a `TreeNodesModel`.
    fn declare(&mut self, file: &Xml, entry: &Row) {
        let port = |row: &Row| {
            let holds = match (row.name(), row.get("type").unwrap_or_default()) {
                ("output_port" | "inout_port", _) => Type::Output,
                (_, "bool") => Type::truth(),
                (_, "double" | "float") => Type::Number,
                (_, name) if name.contains("int") && !name.contains([':', '<']) => Type::Integer,
                _ => Type::Text,
            };
            Some(Parameter::optional(
                row.get("name").filter(|_| row.name().ends_with("_port"))?,
                holds,
            ))
        };
        let (id, parameters) =
            (entry.type_id(), file.children(entry.id).filter_map(port).collect());
        let mut about = file.inside(entry.id).filter(|row| !row.name().ends_with("_port"));
        let about = about.find_map(|row| {
            row.get("description").or((row.name() == "description").then_some(&row.element.text))
        });
        self.descriptions.extend(about.map(|text| (id.into(), text.trim().into())));
        let (shape, children) = match entry.name() {
            "Condition" => (Shape::Condition, 0..=0),
            "Action" => (Shape::Action, 0..=0),
            "Decorator" => (Shape::Decorator, 1..=1),
            "Control" => (Shape::Choice, 0..=usize::MAX),
            _ => (Shape::Subtree, 0..=0),
        };
        let declared =
            NodeType { parameters, needs_declaring: false, ..NodeType::new(id, shape, children) };
        let is_same = |own: &NodeType| {
            let has_its_ports = own
                .parameters
                .iter()
                .all(|own| declared.parameters.iter().any(|port| port.name == own.name));
            own.help.is_none()
                || (has_its_ports && (*own.children.end() == 0) == (*declared.children.end() == 0))
        };
        let places = self.by_id.get(id).into_iter().flatten().copied();
        match places.into_iter().find(|&place| is_same(&self.entries[place].0)) {
            Some(place) if shape == Shape::Subtree => {
                self.entries[place].0.parameters = declared.parameters
            }
            Some(place) => self.entries[place].0.needs_declaring = false,
            None if shape == Shape::Subtree => {}
            None => self.push(declared, Origin::Model),
        }
    }

    /// Adds `node` unless it is known, and has it take the parameters `keys` if only its uses tell of it.
    fn note_use<'a>(&mut self, node: NodeType, keys: impl Iterator<Item = &'a str>, row: &Row) {
        let id = node.id.clone();
        let known = self.by_id.get(&id).into_iter().flatten().copied();
        let known = known.into_iter().find(|&place| self.entries[place].0.help.is_none());
        let place = known.unwrap_or_else(|| {
            self.push(node.clone(), Origin::Use(row.element.at));
            self.entries.len() - 1
        });
        if let (own, Origin::Use(_)) = &mut self.entries[place] {
            // A leaf that a guard reads is a condition, though nothing else says so.
            if (own.shape, node.shape) == (Shape::Action, Shape::Condition) {
                own.shape = node.shape;
            }
            for key in keys {
                if own.parameters.iter().all(|own| own.name != key) {
                    own.parameters.push(Parameter::optional(key, Type::Text));
                }
            }
        }
    }

    /// Notes the variables and events in the attributes of `row`, and with no game their conditions and
    /// actions.
    fn note_names(&mut self, row: &Row) {
        for (key, attribute) in row.attributes() {
            let value = attribute.value.as_str();
            let written = value.split(';').filter_map(|own| Some(own.split_once(":=")?.0.trim()));
            let named = key_of(&key, value).or((key == "output_key").then_some(value));
            self.variables
                .extend(written.chain(named).filter(|own| is_identifier(own)).map(String::from));
            let (leaves, shape): (Vec<Leaf>, _) = match key.as_str() {
                "event" | "game:defer" => {
                    let events = value.split_whitespace().filter(|own| !own.starts_with("done."));
                    self.events.extend(events.map(String::from));
                    continue;
                }
                _ if self.has_game => continue,
                "game:run" | "action" => (parse_leaf(value).into_iter().collect(), Shape::Action),
                "if" | "of" | "cond" | "_skipIf" | "_successIf" | "_failureIf" | "_while" => {
                    let guard = parse_guard(value);
                    (
                        guard
                            .iter()
                            .flat_map(|own| own.conditions())
                            .map(|own| own.0.clone())
                            .collect(),
                        Shape::Condition,
                    )
                }
                _ => continue,
            };
            for leaf in leaves {
                if leaf.name() != "In" && !self.variables.contains(leaf.name()) {
                    self.note_use(
                        NodeType::new(leaf.name(), shape, 0..=0),
                        leaf.parameters().map(|own| own.0),
                        row,
                    );
                }
            }
        }
    }
}
