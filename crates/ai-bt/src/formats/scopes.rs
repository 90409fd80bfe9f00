//! What a key or a variable of a subtree stands for outside it.
//!
//! Each has a *full name*, which is the same in every scope that can reach it: `target` for one of
//! the main tree's, and `Attack#2/shots` for one that the second use of `Attack` keeps to itself.

use alloc::{
    collections::{BTreeMap, BTreeSet},
    format,
    string::String,
    vec::Vec,
};

use ai_core::text::format::key_of;

/// The uses of subtrees that lie round a node, outermost first.
#[derive(Default)]
pub(super) struct Scopes<'a> {
    open: Vec<Scope<'a>>,
    uses: BTreeMap<&'a str, usize>,
    /// The game's own variables, which every scope can reach.
    pub games: BTreeSet<&'a str>,
}

struct Scope<'a> {
    remap: BTreeMap<&'a str, Meaning>,
    shares: bool,
    prefix: String,
}

/// What a key stands for.
#[derive(Clone)]
pub(super) struct Meaning {
    /// As a variable.
    pub full_name: String,
    /// As a key of the game's blackboard: a literal, or a `{key}`.
    pub text: String,
    /// Whether a use of a subtree gave it that literal.
    pub is_literal: bool,
}

impl<'a> Scopes<'a> {
    /// Enters a use of the subtree `id`, which gives these values to its ports.
    pub fn enter(
        &mut self,
        id: &'a str,
        ports: impl Iterator<Item = &'a (String, String)>,
        shares: bool,
    ) {
        let prefix =
            format!("{id}#{}/", self.uses.entry(id).and_modify(|nth| *nth += 1).or_insert(1));
        let meaning = |(port, value): &'a (String, String)| {
            let literal = || Meaning {
                full_name: format!("{prefix}{port}"),
                text: value.clone(),
                is_literal: true,
            };
            (port.as_str(), key_of(port, value).map_or_else(literal, |key| self.meaning(key)))
        };
        let remap = ports.map(meaning).collect();
        self.open.push(Scope { remap, shares, prefix });
    }

    pub fn leave(&mut self) {
        self.open.pop();
    }

    pub fn meaning(&self, key: &str) -> Meaning {
        let own = |prefix: &str, key: &str| Meaning {
            full_name: if self.games.contains(key) { key.into() } else { format!("{prefix}{key}") },
            text: format!("{{{prefix}{key}}}"),
            is_literal: false,
        };
        if let Some(global) = key.strip_prefix('@').or(key.starts_with('$').then_some(key)) {
            return own("", global);
        }
        for scope in self.open.iter().rev() {
            if let Some(outside) = scope.remap.get(key) {
                return outside.clone();
            }
            // A key that begins with an underscore is private even where the rest are shared.
            if !scope.shares || key.starts_with('_') {
                return own(&scope.prefix, key);
            }
        }
        own("", key)
    }
}
