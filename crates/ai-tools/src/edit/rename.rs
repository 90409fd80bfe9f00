//! Renaming a state, a tree or a node, with all that refers to it.

use std::collections::BTreeSet;

use ai_core::{Phrase, text::format::is_identifier};

use super::{
    Id,
    attributes::is_name,
    fields::TEXT,
    states, tree, words,
    xml::{Row, Xml},
};

/// `wanted`, or else that with the first number that is free.
pub fn unused(wanted: &str, is_taken: impl Fn(&str) -> bool) -> String {
    let stem = wanted.trim_end_matches(|sign: char| sign.is_ascii_digit());
    let numbered = (2_usize..).map(|number| format!("{stem}{number}"));
    [wanted.into()]
        .into_iter()
        .chain(numbered)
        .find(|own: &String| !is_taken(own))
        .unwrap_or_default()
}

pub fn state(xml: &mut Xml, state: Id, new: &str) -> Result<(), Phrase> {
    let mut others = states::states(xml, xml.root()).into_iter().filter(|row| row.id != state);
    if !is_name(new) {
        return Err(words::NOT_A_NAME);
    } else if others.any(|row| row.state_id() == Some(new)) {
        return Err(words::NAME_IS_TAKEN);
    }
    if let Some(old) = xml[state].state_id().map(String::from) {
        follow_state(xml, &[xml.root()], [&old, new])?;
    }
    xml.set(state, "id", Some(new))
}

/// Gives new ids to those states among the `copies` whose ids other states have. References between the
/// copies follow.
pub fn make_ids_unique(xml: &mut Xml, copies: &[Id]) -> Result<(), Phrase> {
    let own: Vec<_> =
        copies.iter().flat_map(|&id| states::states(xml, id)).map(|row| row.id).collect();
    for &state in &own {
        let others = states::states(xml, xml.root()).into_iter().filter(|row| row.id != state);
        let taken: BTreeSet<_> = others.filter_map(Row::state_id).collect();
        if let Some(old) = xml[state].state_id().filter(|id| taken.contains(id)).map(String::from) {
            let new = unused(&old, |id| taken.contains(id));
            follow_state(xml, copies, [&old, &new])?;
            xml.set(state, "id", Some(&new))?;
        }
    }
    Ok(())
}

/// Has all that names the state `old` inside these `scopes` name `new`.
pub fn follow_state(xml: &mut Xml, scopes: &[Id], [old, new]: [&str; 2]) -> Result<(), Phrase> {
    let [old_event, new_event] = [old, new].map(|id| format!("done.state.{id}"));
    rewrite(xml, scopes, |tag, key, text| match (tag, key) {
        ("transition", "target") | (_, "initial" | "game:only-in") => {
            Some(with_word(text, [old, new]))
        }
        (_, "event" | "game:defer") => Some(with_word(text, [&old_event, &new_event])),
        _ => is_expression(key).then(|| in_expression(text, [old, new])),
    })
}

/// Renames a chart's `<data>`, and its uses.
pub fn variable(xml: &mut Xml, data: Id, new: &str) -> Result<(), Phrase> {
    if !is_identifier(new) {
        return Err(words::NOT_A_NAME);
    } else if xml
        .rows()
        .any(|row| row.name() == "data" && row.id != data && row.get("id") == Some(new))
    {
        return Err(words::NAME_IS_TAKEN);
    }
    if let Some(old) = xml[data].get("id").map(|own| String::from(own.trim())) {
        rewrite(xml, &[xml.root()], |_, key, text| match key {
            "game:run" | "action" => {
                Some(text.replace(&format!("{{{old}}}"), &format!("{{{new}}}")))
            }
            "location" | "idlocation" | "namelist" | "array" | "item" | "index" => {
                Some(with_name(text, [&old, new]))
            }
            _ => is_expression(key).then(|| with_name(text, [&old, new])),
        })?;
    }
    xml.set(data, "id", Some(new))
}

fn is_expression(key: &str) -> bool {
    key == "cond" || key == "that" || key == TEXT || key.ends_with("expr")
}

/// Replaces each attribute and script inside these `scopes` by what `new` makes of its tag, key and text.
fn rewrite(
    xml: &mut Xml,
    scopes: &[Id],
    new: impl Fn(&str, &str, &str) -> Option<String>,
) -> Result<(), Phrase> {
    // An inline inner chart has names of its own.
    let is_own =
        |row: &&Row| xml.ancestry(row.id).all(|id| id == xml.root() || xml[id].name() != "scxml");
    let mut changes = Vec::new();
    for row in scopes.iter().flat_map(|&id| xml.inside(id)).filter(is_own) {
        for (key, attribute) in row.attributes() {
            let value = new(row.name(), &key, &attribute.value);
            changes.extend(value.and_then(|value| xml.setting(row.id, &key, Some(&value))));
        }
        let tag = xml.start_tag(row.id);
        if let Some(end) = tag.closing.filter(|_| row.name() == "script" && row.children.is_empty())
        {
            changes.extend(
                new("script", TEXT, &xml.text()[tag.end..end]).map(|text| (tag.end..end, text)),
            );
        }
    }
    xml.replace_all(changes)
}

/// An expression with `new` for each variable `old`. A text in quotes and a member of a record are none.
fn with_name(text: &str, [old, new]: [&str; 2]) -> String {
    let is_letter = |sign: char| sign.is_alphanumeric() || sign == '_' || sign == '.';
    let (mut renamed, mut quote) = (String::new(), None);
    for piece in text.split_inclusive(|sign| !is_letter(sign)) {
        let is_meant = quote.is_none()
            && piece.split(|sign| sign == '.' || !is_letter(sign)).next() == Some(old);
        renamed += &if is_meant { piece.replacen(old, new, 1) } else { piece.into() };
        let last = piece.chars().next_back().filter(|sign| "'\"".contains(*sign));
        quote = if last == quote { None } else { quote.or(last) };
    }
    renamed
}

/// `list` with `new` for each word that is `old`.
fn with_word(list: &str, [old, new]: [&str; 2]) -> String {
    let words = list.split_inclusive(char::is_whitespace);
    words
        .map(|word| if word.trim_end() == old { word.replacen(old, new, 1) } else { word.into() })
        .collect()
}

/// `text` with `In('new')` for each `In('old')`, however that is quoted and spaced, and with the name of
/// the state's `done` event.
fn in_expression(text: &str, [old, new]: [&str; 2]) -> String {
    let is_letter = |sign: char| sign.is_alphanumeric() || "_-.".contains(sign);
    let (mut renamed, mut done) = (String::new(), 0);
    for (at, _) in text.match_indices(old) {
        let (before, after) = (&text[..at], &text[at + old.len()..]);
        let call = before.trim_end_matches(['\'', '"']).trim_end().strip_suffix('(');
        let call = call.and_then(|own| own.trim_end().strip_suffix("In"));
        let is_meant = call
            .or(before.strip_suffix("done.state."))
            .is_some_and(|own| !own.ends_with(is_letter));
        if is_meant && !after.starts_with(is_letter) {
            renamed.extend([&text[done..at], new]);
            done = at + old.len();
        }
    }
    renamed + &text[done..]
}

pub fn tree(xml: &mut Xml, renamed: Id, new: &str, is_taken: bool) -> Result<(), Phrase> {
    let old = tree::tree_id(&xml[renamed]);
    if !is_name(new) {
        return Err(words::NOT_A_NAME);
    } else if new != old
        && (is_taken || tree::trees(xml).any(|own| tree::tree_id(&xml[own]) == new))
    {
        return Err(words::NAME_IS_TAKEN);
    }
    let mut changes: Vec<_> = xml.setting(renamed, "ID", Some(new)).into_iter().collect();
    if xml[xml.root()].get("main_tree_to_execute").map(str::trim) == Some(old) {
        changes.extend(xml.setting(xml.root(), "main_tree_to_execute", Some(new)));
    }
    for row in xml.rows().filter(|row| row.type_id() == old) {
        if row.name().starts_with("SubTree") && row.is_long_form() {
            changes.extend(xml.setting(row.id, "ID", Some(new)));
        } else if !row.is_long_form() && tree::is_node(xml, row.id) && row.children.is_empty() {
            changes.extend(xml.retagging(row.id, new));
        }
    }
    xml.replace_all(changes)
}

/// A `ResetNode` follows, unless it means other nodes of the old name too.
pub fn node(xml: &mut Xml, node: Id, new: Option<&str>) -> Result<(), Phrase> {
    let old = xml[node].get("name");
    let is_alone =
        xml.rows().filter(|row| row.get("name") == old && tree::is_node(xml, row.id)).count() == 1;
    let resets =
        xml.rows().filter(|row| row.type_id() == "ResetNode" && row.get("node_name") == old);
    let resets = resets.filter(|_| is_alone && old.and(new).is_some());
    xml.replace_all(resets.filter_map(|row| xml.setting(row.id, "node_name", new)).collect())?;
    xml.set(node, "name", new)
}
