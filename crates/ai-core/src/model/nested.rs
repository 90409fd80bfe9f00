//! Going through nodes or states without recursion, so that a model of any depth is safe to hold.

use alloc::{vec, vec::Vec};
use core::{iter, mem};

/// A node or a state, which holds others.
pub trait Nested: Sized {
    /// Those directly inside it.
    fn inner(&self) -> &[Self];
    /// The same, to change.
    fn inner_mut(&mut self) -> &mut Vec<Self>;
}

/// One step of a [`walk`].
pub struct Row<'a, T> {
    /// The node or state.
    pub part: &'a T,
    /// The number of the row of its parent.
    pub parent: Option<usize>,
    /// How many siblings come before it.
    pub place: usize,
    /// How many ancestors it has.
    pub depth: usize,
}

/// `root` and everything below it, in document order.
pub fn walk<T: Nested>(root: &T) -> impl Iterator<Item = Row<'_, T>> {
    let mut waiting = vec![Row { part: root, parent: None, place: 0, depth: 0 }];
    (0..).map_while(move |number| {
        let row = waiting.pop()?;
        let (parent, depth) = (Some(number), row.depth + 1);
        let children = row.part.inner().iter().enumerate().rev();
        waiting.extend(children.map(|(place, part)| Row { part, parent, place, depth }));
        Some(row)
    })
}

/// The part that a [`walk`] reaches at row `number`.
pub fn nth_mut<T: Nested>(root: &mut T, number: usize) -> Option<&mut T> {
    let mut waiting = vec![root];
    for _ in 0..number {
        let part = waiting.pop()?;
        waiting.extend(part.inner_mut().iter_mut().rev());
    }
    waiting.pop()
}

/// Calls `change` with `root` and everything below it.
pub fn for_each_mut<T: Nested>(root: &mut T, mut change: impl FnMut(&mut T)) {
    let mut waiting = vec![root];
    while let Some(part) = waiting.pop() {
        change(part);
        waiting.extend(part.inner_mut());
    }
}

/// Takes `root` apart, in document order. Each part comes with its depth and without its children.
pub fn flatten<T: Nested>(root: T) -> impl Iterator<Item = (usize, T)> {
    let mut waiting = vec![(0, root)];
    iter::from_fn(move || {
        let (depth, mut part) = waiting.pop()?;
        let children = mem::take(part.inner_mut()).into_iter().rev();
        waiting.extend(children.map(|child| (depth + 1, child)));
        Some((depth, part))
    })
}

/// Undoes [`flatten`]. `None` if the depths are not those of one tree.
pub fn nest<T: Nested>(rows: impl IntoIterator<Item = (usize, T)>) -> Option<T> {
    // The parts whose children are still to come, outermost first.
    let mut open: Vec<T> = Vec::new();
    let close_to = |open: &mut Vec<T>, depth: usize| {
        while open.len() > depth {
            let part = open.pop()?;
            open.last_mut()?.inner_mut().push(part);
        }
        (open.len() == depth).then_some(())
    };
    for (depth, part) in rows {
        close_to(&mut open, depth)?;
        open.push(part);
    }
    close_to(&mut open, 1).and_then(|()| open.pop())
}

/// Drops everything below `root`.
pub fn drop_inner<T: Nested>(root: &mut T) {
    while let Some(mut part) = root.inner_mut().pop() {
        root.inner_mut().append(part.inner_mut());
    }
}
