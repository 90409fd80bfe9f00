//! Which part of an old brain is which part of a new one, and the edits that follow from that.

use alloc::{collections::BTreeMap, string::String, vec, vec::Vec};
use core::iter;

use super::{Edit, EditKind};
use crate::Id;

/// A node, a state or a transition, as a report names it.
#[derive(Clone, Debug)]
pub struct Item {
    /// The item that holds it.
    pub parent: Option<usize>,
    /// Its id.
    pub id: Id,
    /// All that it is, in words, apart from its children.
    pub text: String,
}

/// For each part of either brain, the part that it is in the other.
#[derive(Clone, Debug)]
pub struct Pairs {
    /// By the number of the old part.
    pub new: Vec<Option<usize>>,
    /// By the number of the new part.
    pub old: Vec<Option<usize>>,
}

/// The pairs of `old` and `new` that share a key which no other on either side has.
pub fn with_unique_key<K: Ord>(
    old: impl Iterator<Item = (K, usize)>,
    new: impl Iterator<Item = (K, usize)>,
) -> Vec<(usize, usize)> {
    let mut by_key: BTreeMap<K, [Vec<usize>; 2]> = BTreeMap::new();
    old.for_each(|(key, part)| by_key.entry(key).or_default()[0].push(part));
    new.for_each(|(key, part)| by_key.entry(key).or_default()[1].push(part));
    let only = by_key.into_values().filter(|[old, new]| old.len() == 1 && new.len() == 1);
    only.map(|[old, new]| (old[0], new[0])).collect()
}

impl Pairs {
    /// No pairs yet, between brains with this many parts.
    pub fn new(old: usize, new: usize) -> Self {
        Self { new: vec![None; old], old: vec![None; new] }
    }

    /// Pairs two parts, unless either has a partner. Says whether it did.
    pub fn add(&mut self, old: usize, new: usize) -> bool {
        let are_free = self.new[old].is_none() && self.old[new].is_none();
        if are_free {
            (self.new[old], self.old[new]) = (Some(new), Some(old));
        }
        are_free
    }

    /// As [`with_unique_key`], among the parts that have no partner yet. Those with no key are
    /// passed over.
    pub fn unique<K: Ord>(
        &self,
        old_key: impl Fn(usize) -> Option<K>,
        new_key: impl Fn(usize) -> Option<K>,
    ) -> Vec<(usize, usize)> {
        let free = |partners: &[Option<usize>]| -> Vec<usize> {
            (0..partners.len()).filter(|&part| partners[part].is_none()).collect()
        };
        with_unique_key(
            free(&self.new).into_iter().filter_map(|part| Some((old_key(part)?, part))),
            free(&self.old).into_iter().filter_map(|part| Some((new_key(part)?, part))),
        )
    }

    /// What was removed, and then the other edits in the order of the new brain.
    pub fn edits(&self, old: &[Item], new: &[Item]) -> Vec<Edit> {
        let named = |item: &Item| (item.id.clone(), item.text.clone());
        let edit = |kind, from: Option<usize>, to: Option<usize>| Edit {
            kind,
            old: from.map(|part| named(&old[part])),
            new: to.map(|part| named(&new[part])),
        };
        let removed = (0..old.len()).filter(|&part| self.new[part].is_none());
        let mut edits: Vec<_> =
            removed.map(|part| edit(EditKind::Removed, Some(part), None)).collect();
        let has_stayed = self.stayed(old, new);
        for (to, &from) in self.old.iter().enumerate() {
            let kinds = [
                (EditKind::Added, from.is_none()),
                (EditKind::Moved, from.is_some() && !has_stayed[to]),
                (EditKind::Changed, from.is_some_and(|from| old[from].text != new[to].text)),
            ];
            let kinds = kinds.into_iter().filter(|&(_, applies)| applies);
            edits.extend(kinds.map(|(kind, _)| edit(kind, from, Some(to))));
        }
        edits
    }

    /// For each new part, whether it is under the same ancestor as before, and among the most
    /// siblings that are still in order. A wrapper that came or went moves nothing.
    fn stayed(&self, old: &[Item], new: &[Item]) -> Vec<bool> {
        let holder = |items: &[Item], partners: &[Option<usize>], part: usize| {
            iter::successors(items[part].parent, |&at| items[at].parent)
                .find(|&at| partners[at].is_some())
        };
        let mut families: BTreeMap<_, Vec<_>> = BTreeMap::new();
        for (from, to) in (0..old.len()).filter_map(|from| Some((from, self.new[from]?))) {
            let was_in = holder(old, &self.new, from).and_then(|at| self.new[at]);
            if was_in == holder(new, &self.old, to) {
                families.entry(was_in).or_default().push(to);
            }
        }
        let mut has_stayed = vec![false; new.len()];
        families.values().flat_map(|own| longest_rising(own)).for_each(|to| has_stayed[to] = true);
        has_stayed
    }
}

/// A longest rising subsequence of `numbers`, from its end.
fn longest_rising(numbers: &[usize]) -> impl Iterator<Item = usize> {
    // For each length, the place of the lowest end so far; for each place, the one before it.
    let (mut ends, mut before) = (Vec::<usize>::new(), Vec::new());
    for (place, &number) in numbers.iter().enumerate() {
        let length = ends.partition_point(|&end| numbers[end] < number);
        before.push(length.checked_sub(1).map(|shorter| ends[shorter]));
        if length == ends.len() { ends.push(place) } else { ends[length] = place }
    }
    iter::successors(ends.last().copied(), move |&place| before[place]).map(|place| numbers[place])
}
