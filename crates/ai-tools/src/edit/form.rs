//! The form of a part: its fields, each with its type.

use ai_core::{
    Lang, Phrase, Shape,
    text::format::{Parameter, Type, parse_leaf},
};

use super::{
    Change, Document, Id, NodeType, Palette, Place,
    fields::{self, NEW_PARAMETER, OF_ACTION, TEXT, TRIGGER, TRIGGERS},
    rules, states, words,
    xml::{Row, Xml},
};

/// One thing to fill in.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Field {
    /// The part, or an element inside it.
    pub owner: Id,
    /// An attribute's key, or one that begins with `#` for a field that is no attribute.
    pub key: String,
    /// What people call it, if not by its key.
    pub label: Option<Phrase>,
    /// What it holds.
    pub holds: Type,
    /// Empty if it is left out.
    pub value: String,
    /// Whether it is written even when it is empty.
    pub is_required: bool,
}

/// Fields that belong together.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Section {
    /// Its heading.
    pub title: Option<Phrase>,
    /// For one item of a list, such as an entry action: its tag, and the element.
    pub item: Option<(String, Id)>,
    /// Its fields.
    pub fields: Vec<Field>,
    /// Its buttons.
    pub offers: Vec<(Phrase, Change)>,
    /// Whether few parts need it, so that it can stay folded away.
    pub is_rare: bool,
}

impl Field {
    /// What people call it.
    pub fn name(&self, lang: Lang) -> &str {
        let key = self.key.rsplit(OF_ACTION).next().unwrap_or_default();
        self.label.map_or(key, |label| label.get(lang))
    }

    /// The change that gives it this text.
    pub fn set_to(&self, text: &str) -> Change {
        let is_kept = !text.is_empty() || self.is_required;
        Change::Set(self.owner, self.key.clone(), is_kept.then(|| text.into()))
    }

    /// Whether a change is due only when all its text has been typed.
    pub fn waits_for_enter(&self) -> bool {
        self.key == NEW_PARAMETER || self.key == TRIGGER
    }
}

impl Document {
    /// The form of the part `id`.
    pub fn form_of(&self, id: Id, palette: &Palette) -> Vec<Section> {
        let mut form = Form {
            xml: &self.xml,
            palette,
            row: &self.xml[id],
            sections: vec![Section::default()],
        };
        match form.row.name() {
            _ if !self.xml.is_chart() => form.node(),
            "transition" => form.transition(),
            _ => form.state(),
        }
        form.sections.retain(|own| {
            !own.fields.is_empty()
                || own.item.is_some()
                || !own.offers.is_empty()
                || own.title.is_some()
        });
        form.sections
    }

    /// The change that puts the condition or the action `leaf` in the part `id` itself, if that is
    /// waiting for one: a new branch or transition, or a state that does nothing.
    pub fn filling(&self, id: Id, leaf: &NodeType) -> Option<Change> {
        let row = &self.xml[id];
        let is_idle = row.name() == "state" && states::substates(&self.xml, id).is_empty();
        let key = match leaf.shape {
            _ if leaf.help.is_some() => return None,
            Shape::Condition if self.xml.is_chart() && row.is_transition() => "cond",
            Shape::Condition if row.get("if") == Some("true") => "if",
            Shape::Action if is_idle && row.get("game:run").or(row.get("game:brain")).is_none() => {
                "game:run"
            }
            _ => return None,
        };
        Some(Change::Set(id, key.into(), Some(super::palette::as_leaf(leaf))))
    }
}

struct Form<'a> {
    xml: &'a Xml,
    palette: &'a Palette,
    /// The element whose fields are being added.
    row: &'a Row,
    sections: Vec<Section>,
}

impl Form<'_> {
    fn last(&mut self) -> &mut Section {
        self.sections.last_mut().expect("there is a first one")
    }

    fn field(&mut self, key: &str, label: Option<Phrase>, holds: Type, is_required: bool) {
        let (owner, value) = (self.row.id, fields::get(self.row, key));
        let action = parse_leaf(&value).ok().filter(|_| holds == Type::Action);
        self.last().fields.push(Field { owner, key: key.into(), label, holds, value, is_required });
        let action = action
            .and_then(|leaf| self.palette.leaves(Shape::Action).find(|own| own.id == leaf.name()));
        for Parameter { name, holds, start } in action.iter().flat_map(|own| &own.parameters) {
            self.field(&format!("{key}{OF_ACTION}{name}"), None, holds.clone(), start.is_some());
        }
    }

    fn labelled(&mut self, key: &str, label: Phrase, holds: Type) {
        self.field(key, Some(label), holds, false);
    }

    /// Of `fields`, those that have a value stay in sight.
    fn rare(&mut self, fields: impl IntoIterator<Item = (String, Option<Phrase>, Type)>) {
        let (used, unused): (Vec<_>, Vec<_>) =
            fields.into_iter().partition(|own| self.row.get(&own.0).is_some());
        for (fields, is_rare) in [(used, false), (unused, true)] {
            self.sections.push(Section { is_rare, ..Section::default() });
            fields
                .into_iter()
                .for_each(|(key, label, holds)| self.field(&key, label, holds, false));
        }
    }

    /// A field for each attribute that has none yet, so that a wrong one can be cleared. Other programs'
    /// notes are left alone.
    fn others(&mut self, known: &[String]) {
        let shown =
            self.sections.iter().flat_map(|own| &own.fields).filter(|own| own.owner == self.row.id);
        let shown: Vec<_> = shown.map(|own| own.key.clone()).chain(known.iter().cloned()).collect();
        let is_note =
            |key: &str| key.starts_with('_') || key.contains(':') && !key.starts_with("game:");
        for (key, _) in
            self.row.attributes().filter(|own| !shown.contains(&own.0) && !is_note(&own.0))
        {
            let is_item = self.last().item.is_some();
            let (label, holds) = match key.as_str() {
                "action" => (Some(words::RUNS), Type::Action),
                "event" => (Some(words::EVENTS), Type::Events),
                "cond" => (Some(words::GUARD), Type::Guard),
                "id" => (Some(words::NAME), Type::Text),
                "location" => (Some(words::VARIABLE), Type::Variable),
                "expr" => (Some(words::VALUE), Type::Script),
                key if key.ends_with("expr") => (None, Type::Script),
                _ => (None, Type::Text),
            };
            self.field(&key, label.filter(|_| is_item), holds, is_item);
        }
    }

    fn node(&mut self) {
        if self.row.name() == "BehaviorTree" {
            self.labelled("ID", words::NAME, Type::Text);
            self.others(&[]);
            return self.rules();
        }
        let own = self.palette.type_of(self.row);
        let is_call =
            own.is_some_and(|own| own.shape == Shape::Subtree) || self.row.name() == "SubTree";
        if is_call && self.row.is_long_form() {
            self.field("ID", Some(words::TREE), Type::Tree, true);
        }
        for Parameter { name, holds, start } in own.iter().flat_map(|own| &own.parameters) {
            self.field(
                name,
                (name == "if").then_some(words::GUARD),
                holds.clone(),
                start.is_some(),
            );
        }
        self.others(&["name", "ID"].map(String::from));
        self.labelled("name", words::NAME, Type::Text);
        let shares = is_call.then(|| ("_autoremap".into(), Some(words::SHARES), Type::truth()));
        let is_open = own.is_none_or(|own| self.palette.may_grow(own));
        let parameter =
            is_open.then(|| (NEW_PARAMETER.into(), Some(words::NEW_PARAMETER), Type::Text));
        let common = NodeType::common_parameters().map(|(own, help)| (own.name, help, own.holds));
        self.rare(shares.into_iter().chain(parameter).chain(common));
    }

    fn state(&mut self) {
        let (name, id) = (self.row.name(), self.row.id);
        let rare = |key: &str, label, holds| (String::from(key), Some(label), holds);
        if name == "scxml" {
            self.list(words::VARIABLES, Some("datamodel"), &[(words::ADD_VARIABLE, "data")]);
            self.rules();
            return self.rare([
                rare("game:stack-depth", words::STACK_DEPTH, Type::Integer),
                rare("game:queue-size", words::QUEUE_SIZE, Type::Integer),
            ]);
        }
        self.labelled("id", words::NAME, Type::Text);
        match name {
            "history" => self.labelled("type", words::DEPTH, Type::choice(&["shallow", "deep"])),
            "final" => {
                self.labelled("game:result", words::RESULT, Type::choice(&["success", "failure"]))
            }
            _ => self.labelled("game:run", words::RUNS, Type::Action),
        }
        let others = [
            rare("game:brain", words::INNER_BRAIN, Type::File),
            rare("game:defer", words::DEFERS, Type::Events),
            rare("game:only-in", words::ONLY_IN, Type::States),
        ];
        self.others(
            &others.iter().map(|own| own.0.clone()).chain(["initial".into()]).collect::<Vec<_>>(),
        );
        let parent = self.xml.holder(Place::Before(id));
        if self.xml[parent].name() != "parallel" && states::starts_in(self.xml, parent) != [id] {
            self.last().offers.push((words::START_HERE, Change::MakeInitial(id)));
        }
        if name != "history" {
            self.list(words::ON_ENTRY, Some("onentry"), CONTENT);
            self.list(words::ON_EXIT, Some("onexit"), CONTENT);
        }
        if matches!(name, "state" | "parallel") {
            self.rare(others);
        }
    }

    fn transition(&mut self) {
        if self.xml[self.xml.holder(Place::Before(self.row.id))].name() == "history" {
            return self.labelled("target", words::TARGET, Type::States);
        }
        self.labelled(TRIGGER, words::TRIGGER, Type::choice(&TRIGGERS.map(|own| own.0)));
        match fields::trigger_of(self.row) {
            "event" => self.field("event", Some(words::EVENTS), Type::Events, true),
            "after" => self.field("game:after", Some(words::TIME), Type::Duration, true),
            _ => {}
        }
        self.labelled("cond", words::GUARD, Type::Guard);
        self.labelled("target", words::TARGET, Type::States);
        self.labelled("game:stack", words::STACK, Type::choice(&["push", "pop"]));
        let options = [
            ("game:any", words::FROM_ANY, Type::truth()),
            ("game:next-tick", words::NEXT_TICK, Type::truth()),
            ("game:reenter", words::REENTERS, Type::truth()),
            ("type", words::TRANSITION_TYPE, Type::choice(&["external", "internal"])),
        ]
        .map(|(key, label, holds)| (String::from(key), Some(label), holds));
        self.others(
            &options.iter().map(|own| own.0.clone()).chain(["event".into()]).collect::<Vec<_>>(),
        );
        self.list(words::ON_THE_WAY, None, CONTENT);
        self.rare(options);
    }

    fn rules(&mut self) {
        let (xml, part, [rule, assumption]) = (self.xml, self.row, rules::tags(self.xml));
        self.sections.push(Section { title: Some(words::RULES), ..Section::default() });
        for item in xml.children(xml.root()).filter(|row| rules::is_rule(xml, row.id)) {
            self.row = item;
            self.sections
                .push(Section { item: Some((item.name().into(), item.id)), ..Section::default() });
            self.field("that", Some(words::THAT), Type::Guard, true);
        }
        self.row = part;
        let offers = [(words::ADD_RULE, rule), (words::ADD_ASSUMPTION, assumption)]
            .map(|(label, tag)| (label, Change::AddContent(part.id, None, tag)));
        self.sections.push(Section { offers: offers.into(), ..Section::default() });
    }

    /// The elements in the part's children that have the tag `list`, or else in the part itself.
    fn list(
        &mut self,
        title: Phrase,
        list: Option<&'static str>,
        offers: &[(Phrase, &'static str)],
    ) {
        let (xml, part) = (self.xml, self.row);
        let offer = |&(label, tag): &(Phrase, _)| (label, Change::AddContent(part.id, list, tag));
        let offers = offers.iter().map(offer).collect();
        self.sections.push(Section { title: Some(title), ..Section::default() });
        for item in states::content(xml, part, list) {
            self.row = item;
            self.sections
                .push(Section { item: Some((item.name().into(), item.id)), ..Section::default() });
            self.others(&[]);
            if item.name() == "script" && item.get("src").is_none() {
                self.field(TEXT, Some(words::SCRIPT), Type::Script, true);
            }
        }
        self.row = part;
        self.sections.push(Section { offers, ..Section::default() });
    }
}

const CONTENT: &[(Phrase, &str)] = &[
    (words::ADD_ACTION, "game:perform"),
    (words::ADD_EVENT, "raise"),
    (words::ADD_ASSIGNMENT, "assign"),
    (words::ADD_SCRIPT, "script"),
];
