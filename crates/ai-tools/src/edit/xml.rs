//! A file's text with its elements, each of which keeps its id however the text is changed.

use std::{
    collections::HashMap,
    mem,
    ops::{Index, Range},
};

use ai_core::{
    Phrase,
    text::{Problem, Source, format::Element},
};
use ai_fsm::{GAME, SCXML};

use super::words;

/// One element of a document, through all moves, renamings and undos.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Id(usize);

#[derive(Clone, Debug)]
pub struct Xml {
    text: String,
    /// In document order.
    rows: Vec<Row>,
    places: HashMap<Id, usize>,
    /// The ids below this have been given out.
    fresh: usize,
}

#[derive(Clone, Debug)]
pub struct Row {
    pub id: Id,
    pub parent: Option<Id>,
    pub children: Vec<Id>,
    /// Without its children.
    pub element: Element,
}

impl Xml {
    pub fn parse(source: &Source) -> Result<Self, Problem> {
        let mut xml = Self::numbered(source.text().into(), Element::parse(source)?, (0..).map(Id));
        xml.fresh = xml.rows.len();
        Ok(xml)
    }

    fn numbered(text: String, root: Element, mut ids: impl Iterator<Item = Id>) -> Self {
        let mut xml = Self { text, rows: Vec::new(), places: HashMap::new(), fresh: 0 };
        let mut waiting = vec![(root, None::<usize>)];
        while let Some((mut element, parent)) = waiting.pop() {
            let (id, place) = (ids.next().expect("each element has an id"), xml.rows.len());
            let children = mem::take(&mut element.children);
            waiting.extend(children.into_iter().rev().map(|child| (child, Some(place))));
            parent.inspect(|&parent| xml.rows[parent].children.push(id));
            let parent = parent.map(|parent| xml.rows[parent].id);
            xml.rows.push(Row { id, parent, children: Vec::new(), element });
            xml.places.insert(id, place);
        }
        xml
    }

    /// Makes it `text`, whose elements have the ids that `ids` gives for their number.
    pub fn become_text(
        &mut self,
        text: String,
        ids: impl FnOnce(usize, &mut dyn Iterator<Item = Id>) -> Vec<Id>,
    ) -> Result<(), Phrase> {
        fn count(element: &Element) -> usize {
            1 + element.children.iter().map(count).sum::<usize>()
        }
        let is_small = text.len() <= ai_core::limits::FILE_BYTES;
        let root = Element::parse(&Source::new("", &text)).ok().filter(|_| is_small);
        let (root, mut fresh) = (root.ok_or(words::TOO_LARGE)?, self.fresh..);
        let ids = ids(count(&root), &mut fresh.by_ref().map(Id));
        *self = Self { fresh: fresh.start, ..Self::numbered(text, root, ids.into_iter()) };
        Ok(())
    }

    /// The same with ids that `earlier` has never used.
    pub fn numbered_after(self, earlier: &Self) -> Self {
        let mut xml = earlier.clone();
        xml.become_text(self.text.clone(), |count, fresh| fresh.take(count).collect())
            .map_or(self, |()| xml)
    }

    /// Puts `text` in place of `range`. Its elements get the ids `kept`, and new ones when those run
    /// out. Gives the outermost of them.
    pub fn splice(
        &mut self,
        range: Range<usize>,
        text: &str,
        kept: &[Id],
    ) -> Result<Vec<Id>, Phrase> {
        let [before, after] =
            [range.start, range.end].map(|at| self.rows.partition_point(|row| row.element.at < at));
        let mut all = self.ids();
        let mut added = Vec::new();
        let text = [&self.text[..range.start], text, &self.text[range.end..]].concat();
        self.become_text(text, |count, fresh| {
            added
                .extend(kept.iter().copied().chain(fresh).take(count + after - before - all.len()));
            all.splice(before..after, added.iter().copied());
            all
        })?;
        let parent = added.first().and_then(|&first| self[first].parent);
        Ok(added.into_iter().filter(|&id| self[id].parent == parent).collect())
    }

    /// Makes many replacements at once. They do not overlap, and neither add nor remove an element.
    pub fn replace_all(&mut self, mut changes: Vec<(Range<usize>, String)>) -> Result<(), Phrase> {
        changes.sort_by_key(|(range, _)| range.start);
        let (mut text, mut done, ids) = (String::new(), 0, self.ids());
        for (range, new) in &changes {
            text.extend([&self.text[done..range.start], new]);
            done = range.end;
        }
        self.become_text(text + &self.text[done..], |_, _| ids)
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    pub fn ids(&self) -> Vec<Id> {
        self.rows.iter().map(|row| row.id).collect()
    }

    pub fn rows(&self) -> impl Iterator<Item = &Row> {
        self.rows.iter()
    }

    pub fn root(&self) -> Id {
        self.rows[0].id
    }

    pub fn is_chart(&self) -> bool {
        self.rows[0].local_name() == "scxml"
    }

    pub fn has(&self, id: Id) -> bool {
        self.places.contains_key(&id)
    }

    pub fn children(&self, id: Id) -> impl DoubleEndedIterator<Item = &Row> + Clone {
        self[id].children.iter().map(|&child| &self[child])
    }

    /// `id` and all inside it, in document order.
    pub fn inside(&self, id: Id) -> impl Iterator<Item = &Row> {
        let end = self[id].element.end;
        self.rows[self.places[&id]..].iter().take_while(move |row| row.element.at < end)
    }

    pub fn ancestry(&self, id: Id) -> impl Iterator<Item = Id> + '_ {
        std::iter::successors(Some(id), |&id| self[id].parent)
    }

    /// The innermost element that holds `offset`.
    pub fn at(&self, offset: usize) -> Option<Id> {
        let last = self.rows.partition_point(|row| row.element.at <= offset).checked_sub(1)?;
        self.ancestry(self.rows[last].id).find(|&id| offset < self[id].element.end)
    }
}

impl Index<Id> for Xml {
    type Output = Row;

    fn index(&self, id: Id) -> &Row {
        &self.rows[self.places[&id]]
    }
}

fn local(name: &str) -> &str {
    name.split_once(':').map_or(name, |(_, local)| local)
}

impl Row {
    pub fn local_name(&self) -> &str {
        local(&self.element.tag)
    }

    /// Its tag without a prefix, unless it belongs to another program.
    pub fn name(&self) -> &str {
        match self.element.namespace.as_deref() {
            None | Some(SCXML | GAME | "") => self.local_name(),
            Some(_) => "",
        }
    }

    /// The key of each attribute with its value. Ours begin with `game:`, whatever the file's prefix.
    pub fn attributes(&self) -> impl Iterator<Item = (String, &ai_core::text::format::Attribute)> {
        self.element.attributes.iter().map(|own| match own.namespace.as_deref() {
            Some(GAME) => (format!("game:{}", local(&own.key)), own),
            _ => (own.key.clone(), own),
        })
    }

    pub fn get(&self, key: &str) -> Option<&str> {
        self.attributes().find(|own| own.0 == key).map(|own| own.1.value.as_str())
    }

    /// The words of the attribute `key`.
    pub fn words(&self, key: &str) -> impl Iterator<Item = &str> + use<'_> {
        self.get(key).unwrap_or_default().split_whitespace()
    }

    /// Whether it is written as in `<Action ID="Eat"/>`.
    pub fn is_long_form(&self) -> bool {
        let categories = ["Action", "Condition", "Control", "Decorator", "SubTree", "SubTreePlus"];
        categories.contains(&self.name()) && self.get("ID").is_some()
    }

    /// What kind of node it is, in either form.
    pub fn type_id(&self) -> &str {
        self.get("ID").filter(|_| self.is_long_form()).map_or(&self.element.tag, str::trim)
    }

    /// A character reference can stand only in a value.
    pub fn has_reference_in_a_name(&self) -> bool {
        let keys = self.element.attributes.iter().map(|own| &own.key);
        keys.chain([&self.element.tag]).any(|name| name.contains("&#"))
    }
}
