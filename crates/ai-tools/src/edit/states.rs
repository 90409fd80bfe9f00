//! Finding the way round a chart's elements.

use super::{
    Id, Place,
    xml::{Row, Xml},
};

impl Row {
    pub fn is_state(&self) -> bool {
        matches!(self.name(), "state" | "parallel" | "final" | "history")
    }

    pub fn is_transition(&self) -> bool {
        self.name() == "transition"
    }

    pub fn can_hold_states(&self) -> bool {
        matches!(self.name(), "scxml" | "state" | "parallel")
    }

    pub fn state_id(&self) -> Option<&str> {
        self.get("id").map(str::trim).filter(|_| self.is_state())
    }
}

/// `holder` and the states inside it, in document order. Those of an inline inner chart are not its own.
pub fn states(xml: &Xml, holder: Id) -> Vec<&Row> {
    let (mut all, mut waiting) = (Vec::new(), vec![&xml[holder]]);
    while let Some(row) = waiting.pop() {
        waiting.extend(xml.children(row.id).filter(|own| own.is_state()).rev());
        all.push(row);
    }
    all
}

pub fn substates(xml: &Xml, holder: Id) -> Vec<Id> {
    xml.children(holder).filter(|row| row.is_state()).map(|row| row.id).collect()
}

/// The element that says where `holder` starts, and the attribute that does.
pub fn initial_of(xml: &Xml, holder: Id) -> (Id, &'static str) {
    let initial = xml.children(holder).filter(|row| row.name() == "initial");
    let transition = initial.flat_map(|own| xml.children(own.id)).find(|row| row.is_transition());
    transition.map_or((holder, "initial"), |row| (row.id, "target"))
}

/// The children that `holder` starts in, or that hold the states that it starts in.
pub fn starts_in(xml: &Xml, holder: Id) -> Vec<Id> {
    let ((id, key), mut children) = (initial_of(xml, holder), substates(xml, holder));
    if xml[id].words(key).next().is_none() {
        children.retain(|&own| xml[own].name() != "history" && !xml[own].is_disabled());
        children.truncate(1);
    } else {
        let is_named = |row: &&Row| xml[id].words(key).any(|name| row.state_id() == Some(name));
        children.retain(|&own| states(xml, own).iter().any(is_named));
    }
    children
}

/// The elements in those children of `part` that have the tag `list`, or else in the part itself.
pub fn content<'a>(
    xml: &'a Xml,
    part: &'a Row,
    list: Option<&'a str>,
) -> impl Iterator<Item = &'a Row> {
    let lists = xml.children(part.id).filter(move |row| Some(row.name()) == list);
    let lists = lists.chain(list.is_none().then_some(part));
    lists.flat_map(|own| xml.children(own.id)).filter(|row| !row.name().is_empty())
}

/// The state, or the chart, that is or holds `id`.
pub fn state_round(xml: &Xml, id: Id) -> Id {
    xml.ancestry(id).find(|&own| xml[own].is_state()).unwrap_or(xml.root())
}

pub fn place_near(xml: &Xml, chosen: Id) -> Place {
    let state = state_round(xml, chosen);
    let is_atomic = xml[state].name() != "parallel" && substates(xml, state).is_empty();
    if is_atomic && state != xml.root() { Place::After(state) } else { Place::Into(state) }
}

pub fn settle(xml: &Xml, place: Place) -> Place {
    let state = state_round(xml, place.anchor());
    match place {
        Place::Before(id) | Place::After(id) if id == state && id != xml.root() => place,
        _ if xml[state].can_hold_states() => Place::Into(state),
        _ => Place::After(state),
    }
}
