//! Who holds whom in an outline.

use ai_core::{Edge, Form, Outline};

/// An outline's parts as one tree, under an extra [`top`](Self::top) that holds the roots.
///
/// A parent always comes before its children, so a loop over the parts goes top down, its reverse
/// goes bottom up, and nothing needs to recurse.
pub(super) struct Family {
    parents: Vec<usize>,
    children: Vec<Vec<usize>>,
    depths: Vec<usize>,
    forms: Vec<Form>,
}

impl Family {
    /// A part whose parent does not come before it counts as a root.
    pub fn new(outline: &Outline) -> Self {
        Self::with(outline, |_, parent| parent)
    }

    /// Whose box lies inside whose. A node of a tree lies beside its parent, in the same box.
    pub fn of_boxes(outline: &Outline) -> Self {
        Self::with(outline, |family, parent| {
            let is_node = parent != outline.parts.len() && family.forms[parent] != Form::Chart;
            if is_node { family.parents[parent] } else { parent }
        })
    }

    /// `adopt` can give a part another parent, unless it is the root of an inner brain.
    fn with(outline: &Outline, adopt: impl Fn(&Self, usize) -> usize) -> Self {
        let top = outline.parts.len();
        let mut family = Self {
            parents: Vec::with_capacity(top),
            children: vec![Vec::new(); top + 1],
            depths: vec![0; top + 1],
            forms: vec![outline.form; top + 1],
        };
        for (index, part) in outline.parts.iter().enumerate() {
            let parent = part.parent.filter(|&parent| parent < index).unwrap_or(top);
            family.forms[index] = part.inner.unwrap_or(family.forms[parent]);
            let parent = if part.inner.is_some() { parent } else { adopt(&family, parent) };
            family.parents.push(parent);
            family.children[parent].push(index);
            family.depths[index] = family.depths[parent] + 1;
        }
        family
    }

    /// The number of the extra part, which is also the number of real ones.
    pub fn top(&self) -> usize {
        self.parents.len()
    }

    /// The parent of a real part: the top, for a root.
    pub fn parent(&self, part: usize) -> usize {
        self.parents[part]
    }

    pub fn real_parent(&self, part: usize) -> Option<usize> {
        Some(self.parents[part]).filter(|&parent| parent != self.top())
    }

    pub fn children(&self, part: usize) -> &[usize] {
        &self.children[part]
    }

    pub fn is_leaf(&self, part: usize) -> bool {
        self.children[part].is_empty()
    }

    /// As [`Outline::form_of`], without a walk up to the root.
    pub fn form(&self, part: usize) -> Form {
        self.forms[part]
    }

    pub fn depth(&self, part: usize) -> usize {
        self.depths[part]
    }

    /// Every part after all its children, ending with the top.
    pub fn bottom_up(&self) -> impl DoubleEndedIterator<Item = usize> + use<> {
        (0..self.top()).rev().chain([self.top()])
    }

    /// `part`, its parent, and so on up to the top.
    pub fn ancestry(&self, part: usize) -> impl Iterator<Item = usize> + '_ {
        std::iter::successors(Some(part), |&part| self.parents.get(part).copied())
    }

    /// The innermost part that is or holds both, and for each of the two the child of that part in
    /// which it lies: `None` if it is that part itself.
    pub fn meet(&self, mut pair: [usize; 2]) -> (usize, [Option<usize>; 2]) {
        let mut below = [None; 2];
        while pair[0] != pair[1] {
            let deeper = usize::from(self.depths[pair[1]] > self.depths[pair[0]]);
            below[deeper] = Some(pair[deeper]);
            pair[deeper] = self.parents[pair[deeper]];
        }
        (pair[0], below)
    }

    /// Whether all the ends of `edge` are parts.
    pub fn has(&self, edge: &Edge) -> bool {
        edge.to.iter().chain([&edge.from]).all(|&part| part < self.top())
    }
}
