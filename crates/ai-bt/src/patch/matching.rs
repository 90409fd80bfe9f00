//! Pairing the nodes of an old tree with those of an edited one.
//!
//! 1. A name that each tree has once pairs its nodes, wherever they are.
//! 2. From the root down, the children of each pair are aligned by their [`likeness`].
//! 3. What is left over, and stands once in each tree, has been moved.
//! 4. What is still left, with as many left in the same gap of the other tree, has been replaced.

use alloc::{collections::BTreeMap, vec, vec::Vec};
use core::cmp::Reverse;

use ai_core::{
    Shape,
    engine::{Pairs, with_unique_key},
};

use super::likeness::{
    Content, Side, Traits, differ_in_one_child, likeness, only_gained_or_lost_children,
};

/// The most pairs of siblings that are compared. Longer lists are aligned by equality alone.
const MOST_COMPARISONS: usize = 250_000;

pub struct Matching {
    pub pairs: Pairs,
    /// For each new node, whether it only stands where its partner stood. An agent can start again
    /// there, but what is inside it is not the agent's own.
    pub is_stand_in: Vec<bool>,
}

struct Matcher<'a> {
    old: &'a Side<'a>,
    new: &'a Side<'a>,
    found: Matching,
    /// Pairs whose children are still to be aligned.
    unaligned: Vec<(usize, usize)>,
    /// Nodes that face each other in a gap between aligned siblings.
    facing: Vec<(usize, usize)>,
}

pub fn find(old: &Side<'_>, new: &Side<'_>) -> Matching {
    let pairs = Pairs::new(old.traits.len(), new.traits.len());
    let found = Matching { pairs, is_stand_in: vec![false; new.traits.len()] };
    let mut matcher = Matcher { old, new, found, unaligned: Vec::new(), facing: Vec::new() };
    let name = |side: &Side<'_>, node: usize| {
        Some(side.program.ops[node].name.clone()).filter(|name| !name.is_empty())
    };
    for (one, other) in matcher.found.pairs.unique(|at| name(old, at), |at| name(new, at)) {
        matcher.pair(one, other);
    }
    matcher.pair_through_wrappers(0, 0);
    matcher.align_all();

    // A wait or a check alone says too little about where it came from.
    let whole = |side: &Side<'_>, node: usize| {
        let own = &side.traits[node];
        (!side.is_leaf(node) || own.shape == Shape::Action).then_some(own.whole)
    };
    let mut moved = matcher.found.pairs.unique(|at| whole(old, at), |at| whole(new, at));
    moved.sort_unstable();
    for (one, other) in moved {
        matcher.pair(one, other);
        matcher.align_all();
    }
    while let Some((one, other)) = matcher.facing.pop() {
        matcher.pair_through_wrappers(one, other);
        matcher.align_all();
    }
    matcher.found
}

impl Matcher<'_> {
    fn pair(&mut self, old: usize, new: usize) {
        if self.old.traits[old].role == self.new.traits[new].role && self.found.pairs.add(old, new)
        {
            self.unaligned.push((old, new));
        }
    }

    fn likeness(&self, old: &Content, new: &Content) -> usize {
        likeness((self.old, old), (self.new, new))
    }

    /// Pairs two nodes that have one place, or one of them with what the other is wrapped round.
    fn pair_through_wrappers(&mut self, old: usize, new: usize) {
        if self.old.traits[old].whole == self.new.traits[new].whole {
            return self.pair(old, new);
        }
        let (mut old, mut new) = (self.old.content(old), self.new.content(new));
        let mut own = self.likeness(&old, &new);
        while self.old.traits[old.node].whole != self.new.traits[new.node].whole
            && !only_gained_or_lost_children((self.old, &old), (self.new, &new))
            && !(own > 0 && differ_in_one_child((self.old, &old), (self.new, &new)))
            && self.old.traits[old.node].role.is_none()
        {
            let wrapped = best_inside(self.new, new.node, |inner| self.likeness(&old, inner));
            let freed = best_inside(self.old, old.node, |inner| self.likeness(inner, &new));
            // A node of the same kind is the same node, unless another of that kind is more like it.
            let [was, is] = [self.old.traits[old.node].class, self.new.traits[new.node].class];
            let is_better = |likeness: usize, class: u64| match was == is && own > 0 {
                true => likeness > own && class == was,
                false => likeness >= own.max(1),
            };
            let wrapped = wrapped.filter(|own| is_better(own.0, self.new.traits[own.1.node].class));
            let freed = freed.filter(|own| is_better(own.0, self.old.traits[own.1.node].class));
            match (wrapped, freed) {
                (Some(inner), freed) if freed.as_ref().is_none_or(|other| inner.0 >= other.0) => {
                    (own, new) = inner
                }
                (_, Some(inner)) => (own, old) = inner,
                _ => break,
            }
        }
        let (one, other) = (&self.old.traits[old.node], &self.new.traits[new.node]);
        if own > 0 || one.entry == other.entry {
            self.pair(old.node, new.node);
        } else if one.role.or(other.role).is_none() && self.found.pairs.add(old.node, new.node) {
            self.found.is_stand_in[new.node] = true;
        }
    }

    fn align_all(&mut self) {
        while let Some((old, new)) = self.unaligned.pop() {
            self.align(old, new);
        }
    }

    /// Pairs the children of two paired nodes.
    fn align(&mut self, old_parent: usize, new_parent: usize) {
        let old: Vec<_> = self.old.program.children(old_parent).collect();
        let new: Vec<_> = self.new.program.children(new_parent).collect();
        // By the children's places.
        let mut aligned = Pairs::new(old.len(), new.len());
        for (place, &child) in old.iter().enumerate() {
            let partner = self.found.pairs.new[child].and_then(|own| new.binary_search(&own).ok());
            partner.map(|other| aligned.add(place, other));
        }
        let free = |children: &[usize], partners: &[Option<usize>]| -> Vec<usize> {
            (0..children.len()).filter(|&place| partners[children[place]].is_none()).collect()
        };
        let free = (free(&old, &self.found.pairs.new), free(&new, &self.found.pairs.old));
        self.align_free([&old, &new], free, &mut aligned);

        // A gap is known by the new sibling before it.
        let mut gaps: BTreeMap<Option<usize>, [Vec<usize>; 2]> = BTreeMap::new();
        let mut before = None;
        for (&child, &partner) in old.iter().zip(&aligned.new) {
            before = partner.or(before);
            match partner {
                Some(other) => self.pair_through_wrappers(child, new[other]),
                None if self.found.pairs.new[child].is_some() => {}
                None => gaps.entry(before).or_default()[0].push(child),
            }
        }
        before = None;
        for (place, &child) in new.iter().enumerate() {
            match aligned.old[place] {
                Some(_) => before = Some(place),
                None if self.found.pairs.old[child].is_some() => {}
                None => gaps.entry(before).or_default()[1].push(child),
            }
        }
        for [old, new] in gaps.into_values().filter(|[old, new]| old.len() == new.len()) {
            self.facing.extend(old.into_iter().zip(new));
        }
    }

    /// Aligns the children at the places that are `free`, by the surest sign first.
    fn align_free(
        &self,
        [old, new]: [&[usize]; 2],
        (mut rows, mut columns): (Vec<usize>, Vec<usize>),
        aligned: &mut Pairs,
    ) {
        let (one, other) = (
            |row: usize| &self.old.traits[old[row]],
            |column: usize| &self.new.traits[new[column]],
        );
        let drop_aligned = |rows: &mut Vec<usize>, columns: &mut Vec<usize>, aligned: &Pairs| {
            rows.retain(|&row| aligned.new[row].is_none());
            columns.retain(|&column| aligned.old[column].is_none());
        };
        // Equal children at either end.
        let are_equal = |&(&row, &column): &(&usize, &usize)| one(row).whole == other(column).whole;
        let front = rows.iter().zip(&columns).take_while(are_equal);
        let back = rows.iter().rev().zip(columns.iter().rev()).take_while(are_equal);
        front.chain(back).for_each(|(&row, &column)| _ = aligned.add(row, column));
        drop_aligned(&mut rows, &mut columns, aligned);

        // The same conditions on the way in, in any order.
        let is_long = rows.len() * columns.len() > MOST_COMPARISONS;
        let key = |own: &Traits| match is_long {
            true => Some(own.whole),
            false => Some(own.entry).filter(|&entry| entry != 0 && !own.only_asks),
        };
        let keyed = with_unique_key(
            rows.iter().filter_map(|&row| Some((key(one(row))?, row))),
            columns.iter().filter_map(|&column| Some((key(other(column))?, column))),
        );
        keyed.into_iter().for_each(|(row, column)| _ = aligned.add(row, column));
        drop_aligned(&mut rows, &mut columns, aligned);
        if rows.len() * columns.len() > MOST_COMPARISONS {
            return;
        }

        let contents: Vec<_> = columns.iter().map(|&at| self.new.content(new[at])).collect();
        let scores = rows.iter().map(|&row| {
            let own = self.old.content(old[row]);
            contents.iter().map(|content| self.likeness(&own, content)).collect()
        });
        for (row, column) in best_first(&scores.collect::<Vec<_>>(), columns.len()) {
            aligned.add(rows[row], columns[column]);
        }
    }
}

/// What `node` is most likely wrapped round, among its children or the bodies of its branches, with
/// its `likeness`. Of equals it is the first that has no guard.
fn best_inside(
    side: &Side<'_>,
    node: usize,
    likeness: impl Fn(&Content) -> usize,
) -> Option<(usize, Content)> {
    let inner = side.program.children(node).map(|child| {
        let own = &side.traits[child];
        let body = side.content(child + usize::from(own.role.is_some()));
        ((likeness(&body), own.role.is_none() || own.entry == 0, Reverse(child)), body)
    });
    inner.max_by_key(|(rank, _)| *rank).map(|((likeness, ..), body)| (likeness, body))
}

/// The cells of `scores` that are above 0. First come those that give the highest sum while rows
/// and columns both keep their order, and then the others, from the highest down.
fn best_first(scores: &[Vec<usize>], columns: usize) -> Vec<(usize, usize)> {
    // The highest sum that the rows and columns from these on can give.
    let mut sums = vec![vec![0; columns + 1]; scores.len() + 1];
    let mut others = Vec::new();
    for (row, column) in (0..scores.len() * columns).rev().map(|at| (at / columns, at % columns)) {
        let with = scores[row][column] + sums[row + 1][column + 1];
        sums[row][column] = with.max(sums[row + 1][column]).max(sums[row][column + 1]);
        others.extend((scores[row][column] > 0).then_some((row, column)));
    }
    let (mut cells, mut row, mut column) = (Vec::new(), 0, 0);
    while sums[row][column] > 0 {
        let score = scores[row][column];
        if score > 0 && sums[row][column] == score + sums[row + 1][column + 1] {
            cells.push((row, column));
            (row, column) = (row + 1, column + 1);
        } else if sums[row][column] == sums[row + 1][column] {
            row += 1;
        } else {
            column += 1;
        }
    }
    others.sort_by_key(|&(row, column)| (Reverse(scores[row][column]), row, column));
    cells.into_iter().chain(others).collect()
}
