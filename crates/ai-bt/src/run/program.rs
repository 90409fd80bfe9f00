//! A tree flattened into an array, and how its run state is read.
//!
//! A *lane* is a stretch of tree in which one thing runs at a time. The root starts one, and so
//! does each child of a fork. A lane's state is its *tip*, the node where it stopped, and that
//! node's clock. The nodes above a tip need no state to be found, so most of them have none.

use alloc::{string::String, vec::Vec};
use core::{iter, num::NonZeroUsize, ops::Range};

use ai_core::{
    Guard, Status,
    data::{Binding, Expr},
    engine::{
        Ask, Chains, Clock, Indexed, Layout, Leaves, Link, Rules, Variables, nest_of, nested, wide,
    },
};

use super::fast_path::ShortCuts;
use crate::{
    Node,
    model::{Decorator, Kind, Scripted, Setting},
    nodes::{
        priorities::AbortGuards,
        spec::{Flow, Memory, Spec},
    },
};

/// A wait of this many nanoseconds never ends.
pub const NEVER: u64 = u64::MAX;

// What the word of a lane holds when it has no tip. A fork marks the children it is done with.
pub const IDLE: u32 = 0;
pub const SUCCEEDED: u32 = 1;
pub const FAILED: u32 = 2;
pub const FIRST_TIP: u32 = 3;

/// The word of the root's lane, which follows the mark.
pub const ROOT_LANE: usize = 1;

/// The tip that the `word` of a lane holds, if it holds one.
#[inline]
pub fn tip_of(word: u32) -> Option<usize> {
    word.checked_sub(FIRST_TIP).map(|tip| tip as usize)
}

/// One node. Its first child follows it, and its next sibling is at `end`.
#[derive(Clone, Debug)]
pub struct Op {
    pub kind: Kind<Indexed, Indexed>,
    pub name: String,
    pub settings: Vec<(Setting, Expr<Indexed>)>,
    pub variables: Vec<(String, Binding<Indexed>)>,
    // What its `Spec` says.
    pub work: Work,
    pub time: u64,
    pub clean_up: Option<usize>,
    pub memory: Memory,
    pub flow: Flow,
    pub passes_over: Option<usize>,
    pub acts_on_halt: bool,

    pub parent: usize,
    pub end: usize,
    /// `end`, unless it is the last child.
    pub sibling: Option<NonZeroUsize>,
    pub depth: usize,
    /// The node that starts its lane.
    pub top: usize,
    /// The word that holds its lane's tip. The clock follows.
    pub lane: usize,
    /// The first word of its memory, if it has any.
    pub slot: usize,
    /// The words that go back to zero when it ends.
    pub passing_words: Range<usize>,
    /// More such words: a time that was computed, or a count of skipped children.
    pub extra_words: Range<usize>,
    /// Whether it has more to do when it ends than to clear its passing words.
    pub has_more_to_end: bool,
    /// Whether it can be skipped.
    pub may_skip: bool,
    /// The status that its parent takes for a skip, where that needs no rules for skipping.
    pub skips_by: Option<Status>,

    /// The number of its first expression, and how many come before those of its settings.
    pub expressions: usize,
    pub own_expressions: usize,
    /// The slots that only it can reach.
    pub cells: Range<usize>,
    /// The slots that are reset when it ends, each after the custom node that has it.
    pub forgets: Vec<(usize, usize)>,
    /// The nodes that it resets, as places in `by_name`.
    pub targets: Range<usize>,

    /// Its guard. For a priority, the chain of all its guards.
    pub guard: Link,
    /// The children of a custom node, whose rule asks for them by their place.
    pub listed_children: Vec<usize>,
    /// The nearest branch of a priority in its lane, which may be itself, and what may abort that.
    pub branch: Option<usize>,
    pub abort_guards: AbortGuards,
    pub short_cuts: ShortCuts,
}

/// What a node spends a tick on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Work {
    Action(usize),
    /// In nanoseconds.
    Wait(u64),
    Other,
}

#[derive(Clone, Debug, Default)]
pub struct Program {
    pub ops: Vec<Op>,
    pub guards: Chains,
    pub layout: Layout,
    /// The slots of all countdowns.
    pub countdowns: Vec<usize>,
    /// The nodes that listen for events.
    pub listeners: Vec<usize>,
    /// The nodes whose clean-ups take time.
    pub clean_ups: Vec<usize>,
    /// The nodes that have names, sorted by those.
    pub by_name: Vec<usize>,
    pub rules: Rules,
    /// The guard of each node, before they were made into chains.
    pub guard_of: Vec<Option<Guard<Ask>>>,
    pub generated: Option<super::Hook>,
}

impl Op {
    pub fn action(&self) -> Option<usize> {
        if let Work::Action(action) = self.work { Some(action) } else { None }
    }

    /// The nest of the brain that it runs.
    pub fn nest(&self) -> Option<usize> {
        self.action().and_then(nest_of)
    }

    /// Whether it is an action or a wait.
    pub fn is_work(&self) -> bool {
        self.needs_clock() && self.flow != Flow::Fork
    }

    pub fn is_subtree(&self) -> bool {
        matches!(
            self.kind,
            Kind::Decorator(Decorator::Subtree) | Kind::Scripted(Scripted::Scope { .. })
        )
    }

    pub fn is_random(&self) -> bool {
        self.memory == Memory::Tried { needs_dice: true }
            || self.settings.iter().any(|own| own.0 == Setting::Longest)
    }

    pub fn needs_clock(&self) -> bool {
        self.work != Work::Other || self.memory == Memory::Timer
    }
}

impl Program {
    /// Its model, with the conditions and actions in `leaves`.
    pub fn model_with<C: Clone, A: Clone>(&self, leaves: &Leaves<C, A>) -> Node<C, A> {
        let Leaves { conditions, actions, .. } = leaves;
        self.model().map(|own| conditions[own.index].clone(), |own| actions[own.index].clone())
    }

    pub fn spec(&self, node: usize) -> Spec<'_, Indexed, Indexed> {
        self.ops[node].kind.spec_with(self.children(node).count(), &self.ops[node].settings)
    }

    #[inline]
    pub fn variables(&self) -> &Variables {
        self.layout
            .variables
            .as_ref()
            .expect("a tree that has expressions has a table of variables")
    }

    pub fn model(&self) -> Node<Indexed, Indexed> {
        let row = |op: &Op| {
            let mut node = Node::new(op.kind.clone(), []).named(&op.name);
            (node.settings, node.variables) = (op.settings.clone(), op.variables.clone());
            (op.depth, node)
        };
        nested::nest(self.ops.iter().map(row)).expect("these are the rows of one tree")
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

    /// The child of a test-then-else `node` that follows from the test's `status`.
    pub fn branch_for(&self, node: usize, status: Status) -> Option<usize> {
        self.children(node).nth(if status == Status::Success { 1 } else { 2 })
    }

    /// `node` and its ancestors up to `top`, which must be one of them.
    #[inline]
    pub fn path(&self, node: usize, top: usize) -> impl Iterator<Item = usize> {
        iter::successors(Some(node), move |&at| (at != top).then(|| self.ops[at].parent))
    }

    /// Whether `inner` is `outer` or lies below it.
    pub fn contains(&self, outer: usize, inner: usize) -> bool {
        (outer..self.ops[outer].end).contains(&inner)
    }

    /// The child of `outer` that holds `inner`, if that lies below it.
    pub fn child_towards(&self, outer: usize, inner: usize) -> Option<usize> {
        self.path(inner, 0)
            .take_while(|&at| at > outer)
            .last()
            .filter(|_| self.contains(outer, inner))
    }

    /// The node where the lane of `node` stopped, if it is under way.
    #[inline]
    pub fn tip(&self, words: &[u32], node: usize) -> Option<usize> {
        tip_of(words[self.ops[node].lane])
    }

    #[inline]
    pub fn set_tip(&self, words: &mut [u32], node: usize) {
        words[self.ops[node].lane] = node as u32 + FIRST_TIP;
    }

    /// The clock of the lane of `node`.
    pub fn clock(&self, words: &[u32], node: usize) -> Clock {
        Clock(wide(words, self.ops[node].lane + 1))
    }

    /// Whether `node` has tried its child at `place`.
    pub fn was_tried(&self, words: &[u32], node: usize, place: usize) -> bool {
        words[self.ops[node].slot + place / 32] & (1 << (place % 32)) != 0
    }

    /// Notes that `node` has tried `child`.
    pub fn mark_tried(&self, words: &mut [u32], node: usize, child: usize) {
        let place = self.children(node).take_while(|&own| own < child).count();
        words[self.ops[node].slot + place / 32] |= 1 << (place % 32);
    }
}
