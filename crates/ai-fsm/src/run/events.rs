//! Event names as numbers, with SCXML's rule that `door` also matches `door.open`.

use alloc::{
    collections::{BTreeMap, BTreeSet},
    string::String,
    vec::Vec,
};
use core::iter;

/// The event `*`, which matches all. An event that the chart has no name for arrives as this.
pub(crate) const ANY: usize = 0;

#[derive(Clone, Debug)]
pub(crate) struct Events {
    names: Vec<String>,
    numbers: BTreeMap<String, usize>,
    /// For each, the longest other name that matches it.
    broader: Vec<usize>,
    /// The lengths of the names, so that a name of very many parts is not looked up once for each.
    lengths: BTreeSet<usize>,
    has_wildcard: bool,
}

impl Events {
    pub fn new() -> Self {
        let mut events = Self {
            names: Vec::new(),
            numbers: BTreeMap::new(),
            broader: Vec::new(),
            lengths: BTreeSet::new(),
            has_wildcard: false,
        };
        events.add("*");
        Self { has_wildcard: false, ..events }
    }

    /// The number of a name that has been added.
    pub fn number(&self, name: &str) -> usize {
        self.find(plain(name))
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.names.iter().map(String::as_str)
    }

    pub fn add(&mut self, name: &str) -> usize {
        let name = plain(name);
        self.has_wildcard |= name == "*";
        *self.numbers.entry(name.into()).or_insert_with(|| {
            self.names.push(name.into());
            self.lengths.insert(name.len());
            self.names.len() - 1
        })
    }

    /// To be called once every name has been added.
    pub fn link(&mut self) {
        let shorter =
            |name: &String| name.rsplit_once('.').map_or(ANY, |(head, _)| self.find(head));
        self.broader = self.names.iter().map(shorter).collect();
    }

    /// The most specific name that matches the event `name`.
    pub fn find(&self, name: &str) -> usize {
        prefixes(name)
            .filter(|prefix| self.lengths.contains(&prefix.len()))
            .find_map(|prefix| self.numbers.get(prefix).copied())
            .unwrap_or(ANY)
    }

    /// Whether any transition might take `event`.
    pub fn is_heard(&self, event: usize) -> bool {
        event != ANY || self.has_wildcard
    }

    pub fn name(&self, event: usize) -> &str {
        &self.names[event]
    }

    /// Whether a transition on `wanted` takes `event`.
    pub fn matches(&self, wanted: &[usize], event: usize) -> bool {
        self.lineage(event).any(|name| wanted.contains(&name))
    }

    /// The names that match `event`, from its own to `*`.
    pub fn lineage(&self, event: usize) -> impl Iterator<Item = usize> {
        iter::successors(Some(event), |&event| (event != ANY).then(|| self.broader[event]))
    }
}

/// `name`, and each shorter name that matches it.
pub(crate) fn prefixes(name: &str) -> impl Iterator<Item = &str> {
    iter::successors(Some(name), |name| Some(name.rsplit_once('.')?.0))
}

/// `door`, `door.` and `door.*` are one name.
fn plain(name: &str) -> &str {
    let name = name.strip_suffix(".*").unwrap_or(name).trim_end_matches('.');
    if name.is_empty() { "*" } else { name }
}
