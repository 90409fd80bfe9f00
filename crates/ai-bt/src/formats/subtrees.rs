//! Writing each subtree once, though its uses give its leaves and settings different values.
//!
//! The writer leaves a *blank* for each such value, and each use of a subtree whole. Uses that are
//! the same but for their blanks then become one tree, with a port for each blank in which they differ.

use alloc::{
    collections::BTreeMap,
    format,
    string::{String, ToString},
    vec::Vec,
};

use ai_core::text::{Leaf, format::Element};

pub(super) const MAIN: &str = "MainTree";
/// Stands on both sides of the number of a blank. No file can hold it.
const MARK: char = '\u{1}';

#[derive(Default)]
pub(super) struct Subtrees {
    /// For each blank, a name for its port and its value.
    blanks: Vec<(String, String)>,
    /// The ID of each tree so far, by its name and its text.
    ids: BTreeMap<(String, String), String>,
    /// The IDs in use, each with the last number that was tried for another tree of that name.
    taken: BTreeMap<String, usize>,
    pub trees: Vec<Element>,
    /// The ports that each has been given.
    pub ports: Vec<(String, String)>,
}

impl Subtrees {
    /// What to write for now in place of the `value` of the attribute or parameter `key`.
    pub fn blank(&mut self, key: &str, value: &str) -> String {
        self.blanks.push((key.into(), value.into()));
        format!("{MARK}{}{MARK}", self.blanks.len() - 1)
    }

    /// Moves the body of each `SubTree` in `main` to a tree of its own, and fills in all blanks.
    pub fn extract(&mut self, main: &mut Element) {
        loop {
            let mut groups: BTreeMap<_, Vec<_>> = BTreeMap::new();
            let mut innermost = Vec::new();
            innermost_uses(main, &mut innermost);
            for (order, call) in innermost.into_iter().enumerate() {
                let (mut body, mut blanks) = (call.children[0].clone(), Vec::new());
                fill(&mut body, &mut |blank| {
                    blanks.push(blank);
                    String::new()
                });
                let key = (call.get("ID").unwrap_or_default().to_string(), body.to_document());
                groups.entry(key).or_default().push((order, call, blanks));
            }
            if groups.is_empty() {
                return fill(main, &mut |blank| self.blanks[blank].1.clone());
            }
            let mut groups: Vec<_> = groups.into_iter().collect();
            groups.sort_by_key(|(_, uses)| uses[0].0);
            groups.into_iter().for_each(|((name, text), uses)| self.share(&name, &text, uses));
        }
    }

    /// Makes one tree for `uses`, which all have this `text` without their blanks.
    fn share(&mut self, name: &str, text: &str, mut uses: Vec<(usize, &mut Element, Vec<usize>)>) {
        // By the values that the uses give it: each port's name, and the place of its first blank.
        let (mut ports, mut place) = (BTreeMap::<Vec<&str>, (String, usize)>::new(), 0);
        let mut body = uses[0].1.children[0].clone();
        fill(&mut body, &mut |blank| {
            let values: Vec<_> =
                uses.iter().map(|own| self.blanks[own.2[place]].1.as_str()).collect();
            let (key, value) = &self.blanks[blank];
            place += 1;
            if values.iter().all(|own| own == value) {
                return value.clone();
            }
            let name = if text.contains(&format!("{{{key}}}"))
                || ports.values().any(|own| own.0 == *key)
                || key == "name"
            {
                format!("{key}_{}", ports.len() + 1)
            } else {
                key.clone()
            };
            format!("{{{}}}", ports.entry(values).or_insert((name, place - 1)).0)
        });
        let mut ports: Vec<_> = ports.into_values().collect();
        ports.sort_by_key(|&(_, place)| place);
        let id = self.add(name, body);
        for (_, call, blanks) in &mut uses {
            call.children.clear();
            call.attributes[0].value.clone_from(&id);
            for (port, place) in &ports {
                **call =
                    core::mem::take(*call).with(port, format!("{MARK}{}{MARK}", blanks[*place]));
            }
            let given = call
                .attributes
                .iter()
                .map(|own| &own.key)
                .filter(|key| *key != "ID" && !key.starts_with('_'));
            self.ports.extend(given.map(|port| (id.clone(), port.clone())));
        }
    }

    /// Gives the ID of the tree with this `body`. Different ones of one name are numbered.
    fn add(&mut self, name: &str, body: Element) -> String {
        let (text, name) =
            (body.to_document(), if name.trim().is_empty() { "Subtree" } else { name.trim() });
        let key = (String::from(name), text);
        if let Some(id) = self.ids.get(&key) {
            return id.clone();
        }
        let (mut id, mut nth) = (key.0.clone(), self.taken.get(name).copied().unwrap_or(1));
        while id == MAIN || self.taken.contains_key(&id) {
            nth += 1;
            id = format!("{name}_{nth}");
        }
        self.taken.extend([(id.clone(), 1), (name.into(), nth)]);
        self.trees.push(Element::new("BehaviorTree").with("ID", &id).holding([body]));
        self.ids.insert(key, id.clone());
        id
    }
}

/// Finds the uses of subtrees that still hold their body, and hold no other such use.
fn innermost_uses<'a>(element: &'a mut Element, found: &mut Vec<&'a mut Element>) {
    fn holds_body(element: &Element) -> bool {
        element.tag == "SubTree" && !element.children.is_empty()
    }
    fn has_inside(element: &Element) -> bool {
        element.children.iter().any(|child| holds_body(child) || has_inside(child))
    }
    if holds_body(element) && !has_inside(element) {
        return found.push(element);
    }
    element.children.iter_mut().for_each(|child| innermost_uses(child, found));
}

/// Replaces each blank in and below `element`, in document order, by what `value` gives for it.
fn fill(element: &mut Element, value: &mut dyn FnMut(usize) -> String) {
    for attribute in element.attributes.iter_mut().filter(|own| own.value.contains(MARK)) {
        let pieces: Vec<_> = attribute.value.split(MARK).collect();
        let mut filled = String::from(pieces[0]);
        for pair in pieces[1..].chunks(2) {
            let (own, after) =
                (pair[0].parse().map(&mut *value).unwrap_or_default(), pair.get(1).unwrap_or(&""));
            // In a guard a blank is in quotes, which its value may not need, or may hold.
            filled = match filled.strip_suffix('\'').zip(after.strip_prefix('\'')) {
                Some((before, after)) => [before, &Leaf::quoted(&own), after].concat(),
                None => filled + &own + after,
            };
        }
        attribute.value = filled;
    }
    element.children.iter_mut().for_each(|child| fill(child, value));
}
