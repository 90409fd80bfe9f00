//! A tree flattened into an array, and where each node's run state lies.
//!
//! A *lane* is a stretch of tree in which one thing runs at a time. The root starts one, and so
//! does each child of a fork. A lane's state is its *tip*, the node where it stopped, and that
//! node's clock. The nodes above a tip need no state to be found, so most of them have none.

use alloc::{string::String, vec::Vec};
use core::{fmt::Debug, iter, mem, num::NonZeroUsize};

use ai_core::{
    engine::{Chains, Fingerprint, Layout},
    limits,
};

use crate::{
    BuildError, Fault, Node,
    jumps::Jumps,
    kind::{Fork, Kind, Order},
};

/// One node. Its first child follows it, and its next sibling is at `end`.
#[derive(Clone, Debug)]
pub(crate) struct Op<C, A> {
    pub kind: Kind<C, A>,
    pub parent: usize,
    pub end: usize,
    /// `end`, unless it is the last child.
    sibling: Option<NonZeroUsize>,
    pub depth: usize,
    /// The node that starts its lane.
    pub top: usize,
    /// The word that holds its lane's tip. The clock follows.
    pub lane: usize,
    /// Its own first word, if it has any.
    pub slot: usize,
    /// The nearest branch of a priority in its lane, which may be itself.
    pub branch: Option<usize>,
    pub jumps: Jumps,
}

#[derive(Clone, Debug)]
pub(crate) struct Program<C, A> {
    pub ops: Vec<Op<C, A>>,
    pub names: Vec<String>,
    pub guards: Chains<C>,
    pub layout: Layout,
    /// The slots of all cooldowns.
    pub cooldowns: Vec<usize>,
    /// The slot of the random stream, if a node draws from it.
    pub random: Option<usize>,
}

impl<C: Clone + Debug, A: Debug> Program<C, A> {
    pub fn compile(root: Node<C, A>) -> Result<Self, BuildError> {
        let layout = Layout { mark: 0, len: 1 };
        let mut program = Self {
            ops: Vec::new(),
            names: Vec::new(),
            guards: Chains::default(),
            layout,
            cooldowns: Vec::new(),
            random: None,
        };
        program.flatten(root, None)?;
        for node in 1..program.ops.len() {
            let Op { end, parent, .. } = program.ops[node];
            program.ops[node].sibling =
                NonZeroUsize::new(end).filter(|_| end < program.ops[parent].end);
        }
        program.allot_words();
        program.link();
        let mut mark = Fingerprint::default();
        for op in &program.ops {
            let (numbers, text) = op.kind.identity();
            numbers.into_iter().chain([op.end as u64]).for_each(|number| mark.number(number));
            mark.text(&text);
        }
        program.layout.mark = mark.finish();
        Ok(program)
    }
}

impl<C, A> Program<C, A> {
    fn flatten(&mut self, mut node: Node<C, A>, parent: Option<usize>) -> Result<(), BuildError> {
        let id = self.ops.len();
        let above = parent.map(|parent| &self.ops[parent]);
        let depth = above.map_or(0, |above| above.depth + 1);
        let (top, branch) = match above {
            None | Some(Op { kind: Kind::Fork(_), .. }) => (id, None),
            Some(Op { kind: Kind::Priority, top, .. }) => (*top, Some(id)),
            Some(above) => (above.top, above.branch),
        };
        let children = mem::take(&mut node.children.0);
        let fault = match node.kind {
            _ if depth >= limits::DEPTH => Some(Fault::TooDeep),
            _ if id >= limits::NODES => Some(Fault::TooLarge),
            Kind::Fork(Fork::Parallel { successes, .. }) if successes > children.len() => {
                Some(Fault::ImpossibleQuorum { successes, children: children.len() })
            }
            _ => None,
        };
        let (kind, parent) = (node.kind, parent.unwrap_or(0));
        self.ops.push(Op {
            kind,
            parent,
            end: 0,
            sibling: None,
            depth,
            top,
            lane: 0,
            slot: 0,
            branch,
            jumps: Jumps::new(id),
        });
        self.names.push(node.name);
        if let Some(fault) = fault {
            let named = self.path(id, 0).map(|at| &self.names[at]).find(|name| !name.is_empty());
            return Err(BuildError { fault, node: named.cloned().unwrap_or_default() });
        }
        children.into_iter().try_for_each(|child| self.flatten(child, Some(id)))?;
        self.ops[id].end = self.ops.len();
        Ok(())
    }

    fn allot_words(&mut self) {
        let mut clocked = alloc::vec![false; self.ops.len()];
        self.ops.iter().for_each(|op| clocked[op.top] |= op.kind.needs_clock());
        let mut len = self.allot_passing(0, 1, &clocked);
        let mut take = |words: usize| {
            len += words;
            len - words
        };
        // What outlasts its node's turn cannot be shared.
        for op in &mut self.ops {
            match op.kind {
                Kind::MemorySequence | Kind::RunOnce { .. } => op.slot = take(1),
                Kind::Cooldown(_) => op.slot = *self.cooldowns.push_mut(take(2)),
                Kind::Pick { by: Order::Shuffle | Order::Weight, .. } => {
                    self.random.get_or_insert_with(|| take(2));
                }
                _ => {}
            }
        }
        self.layout.len = len;
    }

    /// Allots the words that `node` needs only while it runs, from `start`, and gives their end.
    /// Children that cannot run together share theirs.
    fn allot_passing(&mut self, node: usize, start: usize, clocked: &[bool]) -> usize {
        let top = self.ops[node].top;
        let (lane, slot) = match (top == node, clocked[node]) {
            (true, true) => (start, start + 3),
            (true, false) => (start, start + 1),
            (false, _) => (self.ops[top].lane, start),
        };
        (self.ops[node].lane, self.ops[node].slot) = (lane, slot);
        let inner = slot + self.passing_words(node);
        let (mut child, mut end) = (self.first_child(node), inner);
        while let Some(at) = child {
            let from = if let Kind::Fork(_) = self.ops[node].kind { end } else { inner };
            end = end.max(self.allot_passing(at, from, clocked));
            child = self.next_sibling(at);
        }
        end
    }

    /// A loop's count, or a bit for each child that a pick has tried.
    #[inline]
    pub fn passing_words(&self, node: usize) -> usize {
        match self.ops[node].kind {
            Kind::Loop { times: Some(_), .. } => 1,
            Kind::Pick { .. } => self.children(node).count().div_ceil(32),
            _ => 0,
        }
    }

    #[inline]
    pub fn first_child(&self, node: usize) -> Option<usize> {
        Some(node + 1).filter(|&child| child < self.ops[node].end)
    }

    #[inline]
    pub fn next_sibling(&self, child: usize) -> Option<usize> {
        self.ops[child].sibling.map(NonZeroUsize::get)
    }

    #[inline]
    pub fn children(&self, node: usize) -> impl Iterator<Item = usize> {
        iter::successors(self.first_child(node), |&child| self.next_sibling(child))
    }

    /// `node` and its ancestors up to `top`, which must be one of them.
    pub fn path(&self, node: usize, top: usize) -> impl Iterator<Item = usize> {
        iter::successors(Some(node), move |&at| (at != top).then(|| self.ops[at].parent))
    }

    /// The node where the lane of `node` stopped, if it is under way.
    #[inline]
    pub fn tip(&self, words: &[u32], node: usize) -> Option<usize> {
        words[self.ops[node].lane].checked_sub(FIRST_TIP).map(|tip| tip as usize)
    }

    #[inline]
    pub fn set_tip(&self, words: &mut [u32], node: usize) {
        words[self.ops[node].lane] = node as u32 + FIRST_TIP;
    }
}

// What the word of a lane holds when it has no tip. A fork marks the children it is done with.
pub(crate) const IDLE: u32 = 0;
pub(crate) const SUCCEEDED: u32 = 1;
pub(crate) const FAILED: u32 = 2;
const FIRST_TIP: u32 = 3;
