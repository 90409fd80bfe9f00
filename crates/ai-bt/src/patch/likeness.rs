//! How alike two nodes are, each with all that is below it.

use alloc::{format, string::String, vec, vec::Vec};
use core::cmp::Ordering;

use ai_core::{
    Shape,
    engine::{Fingerprint, mix},
};

use crate::{
    nodes::spec::{Ends, Role},
    run::Program,
};

/// What matching knows of one node. Each number is a digest, and 0 is nothing.
pub struct Traits {
    /// Its kind and settings.
    pub settings: u64,
    /// Its kind alone. An action's is its name without parameters.
    pub class: u64,
    /// Its settings and name, and those of all below it.
    pub whole: u64,
    /// The conditions that are read on the way into it. They tell a branch from its siblings.
    pub entry: u64,
    /// Whether it has no work before its conditions end, so that those after it are on the way in too.
    pub only_asks: bool,
    pub role: Option<Role>,
    pub shape: Shape,
    /// Whether its first child is a test that chooses among the others.
    pub tests: bool,
    /// What it adds to the content of its ancestors.
    name: u64,
}

/// One tree, described for matching.
pub struct Side<'a> {
    pub program: &'a Program,
    pub traits: Vec<Traits>,
}

/// The leaves, guards and names in a subtree, sorted.
pub struct Content {
    pub node: usize,
    all: Vec<u64>,
    /// Its actions alone.
    actions: Vec<u64>,
    children: Vec<u64>,
}

fn digest(text: &str) -> u64 {
    if text.is_empty() { 0 } else { Fingerprint::of([text]) }
}

fn join(one: u64, other: u64) -> u64 {
    if one == 0 || other == 0 { one | other } else { mix(one.rotate_left(1) ^ other) }
}

impl<'a> Side<'a> {
    pub fn new(program: &'a Program) -> Self {
        let own = |node: usize| {
            let op = &program.ops[node];
            let spec = program.spec(node);
            let settings = digest(&format!("{}{:?}{}", spec.tag, spec.code, spec.code_text));
            let bare: String =
                spec.label.chars().take_while(|sign| !"({".contains(*sign)).collect();
            let only_asks = spec.shape == Shape::Condition;
            let is_guard =
                spec.guard.is_some_and(|guard| !guard.is_always()) || spec.event.is_some();
            Traits {
                settings,
                class: digest(if spec.shape == Shape::Action { bare.trim() } else { spec.tag }),
                whole: join(settings, digest(&op.name)),
                entry: match only_asks || is_guard || spec.role == Some(Role::Score) {
                    true => Fingerprint::of([
                        spec.code_text.as_str(),
                        if only_asks { spec.tag } else { "" },
                    ]),
                    false => 0,
                },
                only_asks,
                role: spec.role,
                shape: spec.shape,
                tests: matches!(spec.ends, Ends::AsBranch),
                name: digest(&op.name),
            }
        };
        let mut traits: Vec<_> = (0..program.ops.len()).map(own).collect();
        for node in (0..traits.len()).rev().filter(|&node| program.first_child(node).is_some()) {
            let Traits { mut whole, mut entry, shape, tests, role, .. } = traits[node];
            let only_asks = program.children(node).all(|child| traits[child].only_asks);
            // The children of a choice are judged each on its own, and a guard speaks for its branch.
            let mut is_on_the_way = role.is_none_or(|role| role == Role::Weight)
                && (only_asks
                    || tests
                    || matches!(
                        shape,
                        Shape::Sequence | Shape::Decorator | Shape::Subtree | Shape::Branch
                    ));
            for child in program.children(node).map(|child| &traits[child]) {
                whole = join(whole, child.whole);
                entry = join(entry, if is_on_the_way { child.entry } else { 0 });
                is_on_the_way &= child.only_asks && !tests;
            }
            let own = &mut traits[node];
            (own.whole, own.entry, own.only_asks) = (mix(whole), entry, only_asks);
        }
        Self { program, traits }
    }

    pub fn is_leaf(&self, node: usize) -> bool {
        self.program.first_child(node).is_none()
    }

    pub fn content(&self, node: usize) -> Content {
        let (mut all, mut actions) = (Vec::new(), Vec::new());
        for inner in node..self.program.ops[node].end {
            let Traits { settings, class, entry, shape, name, role, .. } = self.traits[inner];
            all.extend(match shape {
                // Twice, so that an action with other parameters is still half the same.
                Shape::Action => vec![*actions.push_mut(settings), class],
                Shape::Condition | Shape::Wait => vec![settings],
                // A weight has no guard of its own: its entry is that of what is below it.
                _ if role.is_some_and(|own| own != Role::Weight) && entry != 0 => vec![entry],
                _ => vec![],
            });
            all.extend((name != 0).then_some(name));
        }
        let mut children: Vec<_> =
            self.program.children(node).map(|child| self.traits[child].whole).collect();
        [&mut all, &mut actions, &mut children].into_iter().for_each(|list| list.sort_unstable());
        Content { node, all, actions, children }
    }
}

/// How many numbers two sorted lists share.
fn shared(mut one: &[u64], mut other: &[u64]) -> usize {
    let mut count = 0;
    while let (Some(a), Some(b)) = (one.first(), other.first()) {
        let order = a.cmp(b);
        count += usize::from(order == Ordering::Equal);
        (one, other) = (&one[usize::from(order.is_le())..], &other[usize::from(order.is_ge())..]);
    }
    count
}

/// From 0 for lists that share nothing, to 100 for equal ones.
fn percent(one: &[u64], other: &[u64]) -> usize {
    (200 * shared(one, other)).div_ceil((one.len() + other.len()).max(1))
}

/// Whether one of two nodes is the other with children added, and nothing else changed below it.
pub fn only_gained_or_lost_children(
    old: (&Side<'_>, &Content),
    new: (&Side<'_>, &Content),
) -> bool {
    let fewer = old.1.children.len().min(new.1.children.len());
    old.0.traits[old.1.node].class == new.0.traits[new.1.node].class
        && fewer > 0
        && shared(&old.1.children, &new.1.children) == fewer
}

/// Whether two nodes are the same but for an edit at or below one of their children.
pub fn differ_in_one_child(old: (&Side<'_>, &Content), new: (&Side<'_>, &Content)) -> bool {
    let (one, other) = (&old.1.children, &new.1.children);
    old.0.traits[old.1.node].settings == new.0.traits[new.1.node].settings
        && one.len() == other.len()
        && shared(one, other) + 1 == one.len()
}

/// How strongly two nodes seem to be one node before and after an edit. 0 is not at all.
///
/// Branches with different conditions on the way in are different branches, however alike their
/// waits are, unless three quarters of their actions are the same, or one is the other with more in it.
pub fn likeness(old: (&Side<'_>, &Content), new: (&Side<'_>, &Content)) -> usize {
    let (one, other) = (&old.0.traits[old.1.node], &new.0.traits[new.1.node]);
    let (content, same_class) = (percent(&old.1.all, &new.1.all), one.class == other.class);
    let (same_entry, resized) = (one.entry == other.entry, only_gained_or_lost_children(old, new));
    let holds_the_other = shared(&old.1.all, &new.1.all) == old.1.all.len().min(new.1.all.len());
    let has_guard = one.role.is_some_and(|role| role != Role::Weight);
    let is_likely = match old.0.is_leaf(old.1.node) && new.0.is_leaf(new.1.node) {
        true => same_class,
        false if same_entry => content > 0 || (same_class && holds_the_other),
        false => {
            percent(&old.1.actions, &new.1.actions) >= 75
                || (same_class && !has_guard && holds_the_other)
        }
    };
    if one.role != other.role || !is_likely {
        return 0;
    }
    let signs = [(one.whole == other.whole, 50), (same_entry, 50), (resized, 30), (same_class, 10)];
    content + signs.iter().map(|&(holds, weight)| usize::from(holds) * weight).sum::<usize>()
}
