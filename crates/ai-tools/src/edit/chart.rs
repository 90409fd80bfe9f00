//! What a change means in a chart.

use std::collections::BTreeSet;

use ai_core::{Phrase, Shape, text::format::Element};

use super::{
    Change, Id, NodeType, Outcome, Place, clipboard,
    elements::Piece,
    palette::as_leaf,
    rename::{self, unused},
    states::{initial_of, settle, starts_in, state_round, states, substates},
    words,
    xml::{Row, Xml},
};

/// The guard of a new transition, so that it is not taken before it is finished.
pub const NOT_YET: &str = "false";

pub fn apply(xml: &mut Xml, change: &Change) -> Outcome {
    let parts = change.parts();
    let takes_the_root = matches!(
        change,
        Change::Add(..)
            | Change::Declare(..)
            | Change::Paste(..)
            | Change::Connect(..)
            | Change::AddContent(..)
    );
    if parts[0] == xml.root() && !takes_the_root {
        return Err(words::NOT_THE_ROOT);
    }
    let is_state = xml[parts[0]].is_state();
    let mut chart = Chart { xml };
    match change {
        Change::Add(new, place) | Change::Declare(new, place) => chart.add(new, *place),
        Change::Paste(text, place) => {
            let piece = clipboard::read(text, |row| row.is_state() || row.is_transition())?;
            chart.paste(&piece, *place)
        }
        Change::Duplicate(parts) => {
            let copies: Vec<_> = parts.iter().map(|&id| chart.xml.piece(id).text).collect();
            let last = Place::After(parts[parts.len() - 1]);
            let copies = chart.xml.insert(last, &Piece::new(copies.join("\n")))?;
            rename::make_ids_unique(chart.xml, &copies).map(|()| copies)
        }
        Change::Move(parts, place) if is_state => {
            chart.move_states(parts, settle(chart.xml, *place))
        }
        Change::Move(parts, place)
            if chart.xml[parts[0]].parent == Some(chart.xml.holder(*place)) =>
        {
            chart.xml.move_to(parts, *place).map(|()| parts.clone())
        }
        Change::Delete(parts) => chart.delete(parts),
        Change::Cut(parts) => chart.xml.remove_all(parts, true),
        Change::Connect(from, to) => chart.connect(*from, *to),
        Change::Retarget(transition, to) if chart.xml[*transition].is_transition() => {
            let target = chart.name_of(*to)?;
            chart.xml.set(*transition, "target", Some(&target)).map(|()| vec![*transition])
        }
        Change::AddContent(id, list, tag) => chart.add_content(*id, *list, tag),
        Change::MakeSubtree(_) => Err(words::ONLY_IN_A_TREE),
        Change::Wrap(parts, new) if is_state => chart.wrap(parts, new).map(|id| vec![id]),
        Change::Unwrap(id) if is_state => chart.unwrap(*id),
        Change::Replace(id, new) if is_state => chart.replace(*id, new),
        Change::MakeInitial(id) if is_state => chart.make_initial(*id).map(|()| vec![*id]),
        _ => Err(words::ONLY_A_STATE),
    }
}

struct Chart<'a> {
    xml: &'a mut Xml,
}

impl Chart<'_> {
    /// `tag` with the prefix that the file gives it.
    fn tag(&mut self, tag: &str) -> Result<String, Phrase> {
        if tag.starts_with("game:") {
            return self.xml.declare_game_prefix().map(|()| self.xml.spelt(tag));
        }
        Ok(self.xml[self.xml.root()].element.tag.replace("scxml", tag))
    }

    fn new_id(&self, wanted: &str) -> String {
        let all = states(self.xml, self.xml.root());
        let taken: BTreeSet<_> = all.iter().filter_map(|row| row.state_id()).collect();
        unused(wanted, |id| taken.contains(id))
    }

    fn new_state(&mut self, tag: &str, wanted: &str) -> Result<Element, Phrase> {
        Ok(Element::new(self.tag(tag)?).with("id", self.new_id(wanted)))
    }

    /// The id of a state, which gets one if it has none.
    fn name_of(&mut self, state: Id) -> Result<String, Phrase> {
        if !self.xml[state].is_state() {
            return Err(words::ONLY_A_STATE);
        }
        let id = self.xml[state].state_id().map_or_else(|| self.new_id("State"), String::from);
        self.xml.set(state, "id", Some(&id)).map(|()| id)
    }

    fn add(&mut self, new: &NodeType, place: Place) -> Outcome {
        let place = settle(self.xml, place);
        let (tag, wanted) = match (new.shape, new.id.as_str()) {
            (Shape::Condition, _) => return Err(words::CHOOSE_A_TRANSITION),
            (Shape::Action, id) => ("state", id.replace(char::is_whitespace, "_")),
            (_, "Region") => return self.add_region(place.anchor()).map(|id| vec![id]),
            (_, id) => (tag_for(new), id.into()),
        };
        let element = self.new_state(tag, &wanted)?;
        let state = self.xml.add(place, &element)?;
        match new.shape {
            Shape::Action => self.xml.set(state, "game:run", Some(&as_leaf(new)))?,
            Shape::Parallel => _ = [self.add_region(state)?, self.add_region(state)?],
            Shape::History => {
                let holder = self.xml.holder(place);
                let first = substates(self.xml, holder)
                    .into_iter()
                    .find(|&id| self.xml[id].name() != "history");
                first.map(|first| self.connect(state, first)).transpose()?;
            }
            _ => {}
        }
        Ok(vec![state])
    }

    /// Adds a region to `state`, or beside it if it is one. A state that is not parallel becomes so, and
    /// the states that it holds become its first region.
    fn add_region(&mut self, state: Id) -> Result<Id, Phrase> {
        let is_parallel = |id: &Id| self.xml[*id].name() == "parallel";
        let parallel = self.xml.ancestry(state).take(2).find(is_parallel);
        let holder = match parallel {
            Some(parallel) => parallel,
            None if !self.xml[state].can_hold_states() => return Err(words::TAKES_NO_CHILDREN),
            None => {
                let mut holder = state;
                if state == self.xml.root() {
                    holder = self.gather(state, "Parallel")?;
                }
                self.gather(holder, "Region")?;
                self.set_initial(holder, None)?;
                let tag = self.tag("parallel")?;
                self.xml.replace_all(self.xml.retagging(holder, &tag).collect())?;
                holder
            }
        };
        let region = self.new_state("state", "Region")?;
        self.xml.add(Place::Into(holder), &region)
    }

    /// Puts all the states of `holder` in a new one.
    fn gather(&mut self, holder: Id, wanted: &str) -> Result<Id, Phrase> {
        let (inside, state) = (substates(self.xml, holder), self.new_state("state", wanted)?);
        if inside.is_empty() {
            self.xml.add(Place::Into(holder), &state)
        } else {
            self.wrap_in(&inside, &state)
        }
    }

    fn wrap(&mut self, parts: &[Id], new: &NodeType) -> Result<Id, Phrase> {
        if !matches!(new.shape, Shape::State | Shape::Parallel) {
            return Err(words::TAKES_NO_CHILDREN);
        }
        let element = self.new_state(tag_for(new), &new.id)?;
        self.wrap_in(parts, &element)
    }

    /// If the parent starts in one of `parts`, it then starts in the new state, and that in the part.
    fn wrap_in(&mut self, parts: &[Id], element: &Element) -> Result<Id, Phrase> {
        let wrapper = self.xml.wrap(parts, element)?;
        let (id, key) = initial_of(self.xml, self.xml.holder(Place::Before(wrapper)));
        let is_initial = |part: &&Id| self.xml[id].words(key).eq(self.xml[**part].state_id());
        if let Some(&initial) =
            parts.iter().find(is_initial).filter(|_| self.xml[id].get(key).is_some())
        {
            self.make_initial(wrapper)?;
            if self.xml[wrapper].name() == "state" {
                self.make_initial(initial)?;
            }
        }
        Ok(wrapper)
    }

    fn make_initial(&mut self, state: Id) -> Result<(), Phrase> {
        let holder = self.xml.holder(Place::Before(state));
        if self.xml[holder].name() == "parallel" {
            return Err(words::REGIONS_ALL_START);
        }
        let name = self.name_of(state)?;
        self.set_initial(holder, Some(&name))
    }

    fn set_initial(&mut self, holder: Id, names: Option<&str>) -> Result<(), Phrase> {
        match (initial_of(self.xml, holder), names) {
            ((transition, "target"), None) => {
                self.xml.remove(self.xml.holder(Place::Before(transition)))
            }
            ((id, key), _) => self.xml.set(id, key, names),
        }
    }

    /// Has each of `holders` forget the initial states that it no longer holds.
    fn mend_initials(&mut self, holders: &[Id]) -> Result<(), Phrase> {
        for &holder in holders {
            let ((id, key), inside) = (initial_of(self.xml, holder), states(self.xml, holder));
            let is_inside = |name: &&str| inside.iter().any(|row| row.state_id() == Some(name));
            if !self.xml[id].words(key).all(|name| is_inside(&name)) {
                let left = self.xml[id].words(key).filter(is_inside).collect::<Vec<_>>().join(" ");
                self.set_initial(holder, Some(left.as_str()).filter(|own| !own.is_empty()))?;
            }
        }
        Ok(())
    }

    fn move_states(&mut self, parts: &[Id], place: Place) -> Outcome {
        let holders: Vec<_> = self.xml.ancestry(parts[0]).skip(1).collect();
        let holder = self.xml.holder(place);
        let start = starts_in(self.xml, holder);
        self.xml.move_to(parts, place)?;
        self.mend_initials(&holders)?;
        // With no `initial` the first state starts, but a new order is not meant to change that.
        if let &[start] = &start[..]
            && self.xml[holder].name() != "parallel"
            && self.xml[start].parent == Some(holder)
            && starts_in(self.xml, holder) != [start]
        {
            self.make_initial(start)?;
        }
        Ok(parts.into())
    }

    fn delete(&mut self, parts: &[Id]) -> Outcome {
        let gone = parts.iter().flat_map(|&id| states(self.xml, id)).filter_map(Row::state_id);
        let gone: BTreeSet<_> = gone.map(String::from).collect();
        let holders: Vec<_> = self.xml.ancestry(parts[0]).skip(1).collect();
        let mut chosen = self.xml.remove_all(parts, false)?;
        let list = &self.xml[holders[0]];
        if matches!(list.name(), "onentry" | "onexit" | "datamodel") && list.children.is_empty() {
            return self.xml.remove(holders[0]).map(|()| vec![holders[1]]);
        } else if !gone.is_empty() {
            self.mend_initials(&holders)?;
        }
        let all =
            states(self.xml, self.xml.root()).into_iter().flat_map(|own| self.xml.children(own.id));
        let arrows = all
            .filter(|row| row.is_transition() && row.words("target").any(|own| gone.contains(own)));
        for row in arrows.cloned().collect::<Vec<_>>() {
            let left: Vec<_> = row.words("target").filter(|&own| !gone.contains(own)).collect();
            match &left[..] {
                // A pop goes on without its fallback.
                [] if row.words("game:stack").eq(["pop"]) => {
                    self.xml.set(row.id, "target", None)?
                }
                [] => self.xml.remove(row.id)?,
                _ => self.xml.set(row.id, "target", Some(&left.join(" ")))?,
            }
        }
        chosen.retain(|&id| self.xml.has(id));
        Ok(if chosen.is_empty() { vec![holders[0]] } else { chosen })
    }

    /// What led to the state leads to the one that it started in, and each of its states gets its
    /// transitions. Its actions could not be kept.
    fn unwrap(&mut self, state: Id) -> Outcome {
        let is_work =
            |row: &Row| ["onentry", "onexit", "datamodel", "invoke"].contains(&row.name());
        let has_work = ["game:run", "game:brain", "game:defer"]
            .iter()
            .any(|key| self.xml[state].get(key).is_some());
        if has_work || self.xml.children(state).any(is_work) {
            return Err(words::HAS_ITS_OWN_WORK);
        }
        let (inside, (id, key)) = (substates(self.xml, state), initial_of(self.xml, state));
        let first = inside.iter().find(|&&id| self.xml[id].name() != "history");
        let first = *first.ok_or(words::NO_CHILDREN)?;
        let initial = self.xml[id].words(key).next().map(String::from);
        let heir = initial.map_or_else(|| self.name_of(first), Ok)?;
        if let Some(old) = self.xml[state].state_id().map(String::from) {
            rename::follow_state(self.xml, &[self.xml.root()], [&old, &heir])?;
        }
        for other in self.xml[state].children.clone().into_iter().filter(|id| !inside.contains(id))
        {
            let (is_transition, text) =
                (self.xml[other].is_transition(), self.xml.take(other)?.text);
            for &child in &inside {
                if is_transition && self.xml[child].can_hold_states() {
                    self.xml.insert(self.place_for_transition(child), &Piece::new(&text))?;
                }
            }
        }
        self.xml.unwrap(state)
    }

    fn replace(&mut self, state: Id, new: &NodeType) -> Outcome {
        match new.shape {
            Shape::Action => self.xml.set(state, "game:run", Some(&as_leaf(new)))?,
            Shape::Condition => return Err(words::CHOOSE_A_TRANSITION),
            Shape::Final | Shape::History if !substates(self.xml, state).is_empty() => {
                return Err(words::TAKES_NO_CHILDREN);
            }
            shape => {
                let is_stale = |key: &&str| match *key {
                    "initial" => shape != Shape::State,
                    "game:result" => shape != Shape::Final,
                    "type" => shape != Shape::History,
                    _ => matches!(shape, Shape::Final | Shape::History),
                };
                let keys = ["initial", "game:result", "type", "game:run"].into_iter();
                keys.filter(is_stale).try_for_each(|key| self.xml.set(state, key, None))?;
                let tag = self.tag(tag_for(new))?;
                self.xml.replace_all(self.xml.retagging(state, &tag).collect())?;
            }
        }
        Ok(vec![state])
    }

    /// After the other transitions of `state`, and before the states inside it.
    fn place_for_transition(&self, state: Id) -> Place {
        let last = self.xml.children(state).rfind(|row| row.is_transition());
        let before = substates(self.xml, state).first().copied().map(Place::Before);
        last.map(|row| Place::After(row.id)).or(before).unwrap_or(Place::Into(state))
    }

    /// SCXML has no transitions on the chart itself, so those are in our namespace.
    fn transition_tag(&mut self, state: Id) -> Result<String, Phrase> {
        self.tag(if state == self.xml.root() { "game:transition" } else { "transition" })
    }

    fn connect(&mut self, from: Id, to: Id) -> Outcome {
        let (from, target) = (state_round(self.xml, from), self.name_of(to)?);
        let old = self.xml.children(from).find(|row| row.is_transition()).map(|row| row.id);
        let guard = match (self.xml[from].name(), old) {
            ("final", _) => return Err(words::FINAL_HAS_NO_WAY_OUT),
            ("history", Some(only)) => {
                return self.xml.set(only, "target", Some(&target)).map(|()| vec![only]);
            }
            ("history", None) => None,
            _ => Some(NOT_YET),
        };
        let transition = Element::new(self.transition_tag(from)?).with_some("cond", guard);
        let place = self.place_for_transition(from);
        self.xml.add(place, &transition.with("target", target)).map(|id| vec![id])
    }

    /// Transitions go to the state that `place` is told by.
    fn paste(&mut self, piece: &Piece, place: Place) -> Outcome {
        let state = state_round(self.xml, place.anchor());
        if piece.text.contains("game:") {
            self.xml.declare_game_prefix()?;
        }
        let home = self.place_for_transition(state);
        let parts = self.xml.insert(settle(self.xml, place), piece)?;
        let transitions: Vec<_> =
            parts.iter().copied().filter(|&id| self.xml[id].is_transition()).collect();
        let tag = self.transition_tag(state)?;
        self.xml.replace_all(
            transitions.iter().flat_map(|&id| self.xml.retagging(id, &tag)).collect(),
        )?;
        self.xml.move_to(&transitions, home)?;
        rename::make_ids_unique(self.xml, &parts).map(|()| parts)
    }

    fn add_content(&mut self, owner: Id, list: Option<&str>, tag: &str) -> Outcome {
        let content = Element::new(self.tag(tag)?);
        let content = match tag {
            "game:perform" => content.with("action", "Action"),
            "assign" => content.with("location", "count").with("expr", 0),
            "data" => {
                let is_taken = |id: &str| self.xml.rows().any(|row| row.get("id") == Some(id));
                content.with("id", unused("count", is_taken)).with("expr", 0)
            }
            "script" => content,
            _ => content.with("event", "event"),
        };
        let old = self.xml.children(owner).rfind(|row| Some(row.name()) == list).map(|row| row.id);
        let holder = match (old, list) {
            (None, Some(list)) => {
                let is_later =
                    |row: &&Row| row.is_state() || row.is_transition() || row.name() == "onexit";
                let later =
                    self.xml.children(owner).find(is_later).map(|row| Place::Before(row.id));
                let list = Element::new(self.tag(list)?);
                self.xml.add(later.unwrap_or(Place::Into(owner)), &list)?
            }
            _ => old.unwrap_or(owner),
        };
        self.xml.add(Place::Into(holder), &content).map(|id| vec![id])
    }
}

fn tag_for(new: &NodeType) -> &'static str {
    match new.shape {
        Shape::Parallel => "parallel",
        Shape::Final => "final",
        Shape::History => "history",
        _ => "state",
    }
}
