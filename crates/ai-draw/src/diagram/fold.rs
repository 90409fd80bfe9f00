//! An outline with the insides of some parts left out.

use std::collections::BTreeSet;

use ai_core::{Form, Outline, Shape};

use super::{family::Family, words};
use crate::{Lang, strings};

/// What is left of an outline, with the number that each part and edge has in the whole.
pub(super) struct Folded {
    pub outline: Outline,
    pub parts: Vec<usize>,
    pub edges: Vec<usize>,
}

/// A folded part says how many it hides, and takes over their transitions to and from outside.
pub(super) fn fold(whole: &Outline, folds: &BTreeSet<usize>, lang: Lang) -> Folded {
    let family = Family::new(whole);
    let mut left = Folded { outline: Outline::new(whole.form), parts: vec![], edges: vec![] };
    // For each part of the whole, the part that shows it or hides it.
    let mut shown_by: Vec<usize> = Vec::new();
    let mut hidden: Vec<usize> = Vec::new();
    for (index, part) in whole.parts.iter().enumerate() {
        let parent = family.real_parent(index).map(|parent| shown_by[parent]);
        if let Some(fold) = parent.filter(|&parent| folds.contains(&left.parts[parent])) {
            if let Some(form) = part.inner.filter(|_| family.parent(index) == left.parts[fold]) {
                words::mention_brain(&mut left.outline.parts[fold], form, lang);
            }
            shown_by.push(fold);
            hidden[fold] += 1;
            continue;
        }
        shown_by.push(left.parts.len());
        hidden.push(0);
        left.parts.push(index);
        left.outline.parts.push_mut(part.clone()).parent = parent;
    }
    for (index, &count) in hidden.iter().enumerate().filter(|(_, count)| **count > 0) {
        let part = &mut left.outline.parts[index];
        part.detail =
            format!("{} {}", part.detail, strings::FOLDED.fill(lang, count)).trim().into();
        if family.form(left.parts[index]) == Form::Chart {
            part.shape = Shape::State;
        }
    }
    for (index, edge) in whole.edges.iter().enumerate().filter(|(_, edge)| family.has(edge)) {
        let mut edge = edge.clone();
        edge.from = shown_by[edge.from];
        edge.to.iter_mut().for_each(|to| *to = shown_by[*to]);
        edge.to.dedup();
        if hidden[edge.from] == 0 || edge.to.iter().any(|&to| to != edge.from) {
            left.edges.push(index);
            left.outline.edges.push(edge);
        }
    }
    left
}
