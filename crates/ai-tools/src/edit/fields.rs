//! Reading and setting one field of a part's form. Most are attributes, and have their keys.

use ai_core::{
    Phrase,
    text::{
        Leaf,
        format::{Element, parse_leaf},
    },
};

use super::{
    Id, Palette, Place,
    attributes::{is_forbidden, is_name},
    chart::NOT_YET,
    rename, tree, words,
    xml::{Row, Xml},
};

/// The text that an element holds.
pub const TEXT: &str = "#text";
/// What sets a transition off, as one of [`TRIGGERS`].
pub const TRIGGER: &str = "#trigger";
/// A leaf's next parameter. Its value is the name.
pub const NEW_PARAMETER: &str = "#parameter";
/// Stands between an attribute that holds an action and one of that action's parameters.
pub const OF_ACTION: char = '/';

/// Each with the event that stands for it.
pub const TRIGGERS: [(&str, &str); 6] = [
    ("guard", ""),
    ("success", "done.action.success"),
    ("failure", "done.action.failure"),
    ("finish", "done.action"),
    ("after", "done.timer"),
    ("event", "event"),
];

pub fn trigger_of(transition: &Row) -> &'static str {
    let event = transition.get("event").unwrap_or_default().trim();
    let known = TRIGGERS.iter().find(|own| own.1 == event).map_or("event", |own| own.0);
    if transition.get("game:after").is_some() { "after" } else { known }
}

pub fn get(row: &Row, key: &str) -> String {
    match (key, key.split_once(OF_ACTION)) {
        (TEXT, _) => row.element.text.trim().into(),
        (TRIGGER, _) => trigger_of(row).into(),
        (_, Some((key, parameter))) => {
            let leaf = row.get(key).and_then(|text| parse_leaf(text).ok());
            let mut all = leaf.iter().flat_map(Leaf::parameters);
            all.find(|own| own.0 == parameter).map(|own| own.1.into()).unwrap_or_default()
        }
        (_, None) => row.get(key).unwrap_or_default().into(),
    }
}

pub fn set(
    xml: &mut Xml,
    palette: &Palette,
    (id, key): (Id, &str),
    value: Option<&str>,
) -> Result<(), Phrase> {
    let (row, text) = (&xml[id], value.unwrap_or_default());
    match (key, key.split_once(OF_ACTION)) {
        _ if text.contains(is_forbidden) => Err(words::CONTROL_CHARACTER),
        ("id", _) if xml.is_chart() && row.is_state() => rename::state(xml, id, text.trim()),
        ("id", _) if xml.is_chart() && row.name() == "data" => {
            rename::variable(xml, id, text.trim())
        }
        ("ID", _) if row.name() == "BehaviorTree" => {
            // While it is being typed, the palette has the name that it had a key ago.
            let is_taken = palette.is_defined_elsewhere(text.trim());
            rename::tree(xml, id, text.trim(), is_taken)
        }
        ("name", _) if tree::is_node(xml, id) => rename::node(xml, id, value),
        (TEXT, _) if row.children.is_empty() => {
            xml.replace_all(vec![xml.setting_text(id, &text.replace('\r', ""))])
        }
        (TRIGGER, _) => set_trigger(xml, id, text),
        (NEW_PARAMETER, _) => add_parameter(xml, id, text.trim()),
        (_, Some((key, parameter))) => {
            let leaf =
                row.get(key).and_then(|text| parse_leaf(text).ok()).ok_or(words::CHOOSE_FIRST)?;
            let others = leaf.parameters().filter(|own| own.0 != parameter);
            let all = others.chain(value.map(|value| (parameter, value)));
            let leaf = Leaf::new(leaf.name(), all.map(|(key, value)| (key.into(), value.into())));
            xml.set(id, key, Some(&leaf.to_string()))
        }
        _ if row.get(key).is_some() || is_name(key.trim_start_matches("game:")) => {
            xml.set(id, key, value)
        }
        _ => Err(words::NOT_A_NAME),
    }
}

fn set_trigger(xml: &mut Xml, id: Id, trigger: &str) -> Result<(), Phrase> {
    let (_, event) =
        TRIGGERS.into_iter().find(|own| own.0 == trigger).ok_or(words::NOT_A_CHOICE)?;
    if trigger_of(&xml[id]) == trigger {
        return Ok(());
    }
    xml.set(id, "event", Some(event).filter(|own| !own.is_empty()))?;
    xml.set(id, "game:after", (trigger == "after").then_some("1s"))?;
    match xml[id].get("cond") {
        None if event.is_empty() => xml.set(id, "cond", Some(NOT_YET)),
        Some(NOT_YET) if !event.is_empty() => xml.set(id, "cond", None),
        _ => Ok(()),
    }
}

/// The file's model learns of it too.
fn add_parameter(xml: &mut Xml, node: Id, name: &str) -> Result<(), Phrase> {
    if !is_name(name) {
        return Err(words::NOT_A_NAME);
    } else if xml[node].get(name).is_some() || ["name", "ID"].contains(&name) {
        return Err(words::NAME_IS_TAKEN);
    }
    let models = xml.children(xml.root()).filter(|row| row.name() == "TreeNodesModel");
    let entry = models
        .flat_map(|own| xml.children(own.id))
        .find(|row| row.type_id() == xml[node].type_id());
    let entry = entry.filter(|own| xml.children(own.id).all(|port| port.get("name") != Some(name)));
    if let Some(entry) = entry.map(|row| row.id) {
        xml.add(Place::Into(entry), &Element::new("input_port").with("name", name))?;
    }
    xml.set(node, name, Some(""))
}
