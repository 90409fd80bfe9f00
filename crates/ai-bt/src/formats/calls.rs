//! Which tree of a file uses which, and how large that makes each.

use alloc::{format, string::ToString, vec::Vec};

use ai_core::{limits, text::Problem};

use super::{
    draft::{Draft, Spot, What},
    project::Project,
};
use crate::Fault;

/// Of a node with everything below it, and its subtrees expanded.
#[derive(Clone, Copy, Default)]
struct Size {
    nodes: usize,
    levels: usize,
    conditions: usize,
    bytes: usize,
}

impl Project {
    /// Refuses a tree that uses itself, directly or not, or that is too large once its subtrees are
    /// expanded. Each tree is searched once.
    pub fn check_calls(&self) -> Result<(), Problem> {
        #[derive(Clone, Copy, PartialEq)]
        enum Seen {
            Not,
            Open,
            Done,
        }
        let mut seen = alloc::vec![Seen::Not; self.trees.len()];
        let mut sizes = alloc::vec![Size::default(); self.trees.len()];
        for start in 0..self.trees.len() {
            let mut path = Vec::new();
            if seen[start] == Seen::Not {
                seen[start] = Seen::Open;
                path.push((start, self.calls(start)));
            }
            while let Some((tree, calls)) = path.last_mut() {
                match calls.next().map(|(callee, spot)| (callee, spot, seen[callee])) {
                    Some((callee, spot, Seen::Open)) => {
                        let id = &self.trees[callee].id;
                        return Err(self.problem(
                            spot,
                            format!("`{id}` is a recursive subtree: it contains itself"),
                        ));
                    }
                    Some((callee, _, Seen::Not)) => {
                        seen[callee] = Seen::Open;
                        path.push((callee, self.calls(callee)));
                    }
                    Some(_) => {}
                    None => {
                        seen[*tree] = Seen::Done;
                        if let Some(root) = self.trees[*tree].roots.first() {
                            sizes[*tree] = self.measure(root, &sizes)?;
                        }
                        path.pop();
                    }
                }
            }
        }
        Ok(())
    }

    /// The size of `draft`, given the `sizes` of the trees that it uses.
    fn measure(&self, draft: &Draft, sizes: &[Size]) -> Result<Size, Problem> {
        let mut size = match &draft.what {
            What::SubTree(call) => self.find(&call.id).map_or(Size::default(), |tree| sizes[tree]),
            What::Delay(_) => Size { nodes: 1, ..Size::default() },
            _ => Size::default(),
        };
        size.nodes += 1 + draft.wrappers.len();
        size.conditions += draft.conditions().count();
        let expressions = draft.specs().flat_map(|spec| spec.expressions());
        size.conditions += expressions.flat_map(|(expr, usage)| expr.terms(usage)).count();
        size.bytes += draft.label.len() + draft.detail.len() + draft.name.len();
        for child in &draft.children {
            let child = self.measure(child, sizes)?;
            size.nodes = size.nodes.saturating_add(child.nodes);
            size.conditions = size.conditions.saturating_add(child.conditions);
            size.bytes = size.bytes.saturating_add(child.bytes);
            size.levels = size.levels.max(child.levels);
        }
        size.levels += 1 + draft.wrappers.len();
        let excess = match size {
            _ if size.nodes > limits::NODES => Fault::TooLarge.to_string(),
            _ if size.levels > limits::DEPTH => Fault::TooDeep.to_string(),
            _ if size.conditions > limits::CONDITIONS => {
                format!(
                    "the tree's guards and scripts have more than {} conditions and terms",
                    limits::CONDITIONS
                )
            }
            _ if size.bytes > limits::FILE_BYTES => {
                format!("the tree is larger than {} MiB", limits::FILE_BYTES >> 20)
            }
            _ => return Ok(size),
        };
        Err(self.problem(draft.spot, format!("with any subtrees expanded, {excess}")))
    }

    /// The trees that `tree` uses, and where.
    pub fn calls(&self, tree: usize) -> impl Iterator<Item = (usize, Spot)> {
        self.trees[tree].roots.iter().flat_map(Draft::walk).filter_map(|draft| match &draft.what {
            What::SubTree(call) => Some((self.find(&call.id)?, draft.spot)),
            _ => None,
        })
    }
}
