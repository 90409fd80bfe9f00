//! Where one brain of an outline ends and the brain round it begins.

use std::iter;

use ai_core::Outline;

/// `part`, its parent, and so on up to the root of its own brain.
pub(super) fn own_ancestry(outline: &Outline, part: usize) -> impl Iterator<Item = usize> {
    iter::successors(Some(part), |&part| {
        outline.parts.get(part).filter(|own| own.inner.is_none())?.parent
    })
}

/// The root of the inner brain that `part` belongs to. `None` in the outermost brain.
fn inner_root(outline: &Outline, part: usize) -> Option<usize> {
    outline.ancestry(part).find(|&at| outline.parts.get(at).is_some_and(|own| own.inner.is_some()))
}

/// `part`, the part that runs its brain, the part that runs that one's, and so on.
pub(super) fn levels(outline: &Outline, part: usize) -> impl Iterator<Item = usize> {
    iter::successors(Some(part), |&part| outline.parts[inner_root(outline, part)?].parent)
}

pub(super) fn in_one_brain(outline: &Outline, one: usize, other: usize) -> bool {
    inner_root(outline, one) == inner_root(outline, other)
}
