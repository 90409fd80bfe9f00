//! Short cuts through a tree, worked out when it is built, so that a tick visits only the nodes
//! that have something to do.

use core::num::NonZeroUsize;

use ai_core::{
    Status::{self, Failure, Success},
    engine::Link,
};

use crate::{Abort, kind::Kind, program::Program};

#[derive(Clone, Debug)]
pub(crate) struct Jumps {
    /// The first node at or below this one that does more on starting than start its first child.
    pub first: usize,
    /// The last ancestor that does nothing but end when this one fails, and when it succeeds.
    last: [usize; 2],
    /// The sibling of that ancestor that then starts, if they are in a plain sequence or fallback.
    then: [Option<NonZeroUsize>; 2],
    /// Its guard alone. For a priority, the chain of all its guards.
    pub guard: Link,
    /// Those of its nearest branch. Every node has a copy, which saves a tick a look-up.
    pub rivals: Rivals,
    /// What follows when it fails and when it succeeds, if it is an action or a wait.
    pub leaps: [Leap; 2],
}

/// The guards that may abort a running branch of a priority.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Rivals {
    /// The chain of the priority's guards that abort lower branches.
    pub start: Link,
    /// How far down that chain concerns this branch.
    pub floor: Link,
    /// Where it ends when the branch goes on.
    pub quiet: Link,
    /// Whether the priority lies in a branch of another, in the same lane.
    pub are_nested: bool,
}

impl Rivals {
    const NONE: Self =
        Self { start: Link::END, floor: Link::WHOLE, quiet: Link::END, are_nested: false };
}

/// Where a lane goes after a leaf, when the nodes between have nothing to do.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Leap {
    /// To this action or wait.
    To(u32),
    /// It ends as the leaf did.
    Out,
    /// Some node has to be asked.
    Nowhere,
}

impl Jumps {
    pub fn new(node: usize) -> Self {
        Self {
            first: node,
            last: [node; 2],
            then: [None; 2],
            guard: Link::END,
            rivals: Rivals::NONE,
            leaps: [Leap::Nowhere; 2],
        }
    }

    #[inline]
    pub fn after(&self, status: Status) -> (usize, Option<usize>) {
        let index = usize::from(status == Success);
        (self.last[index], self.then[index].map(NonZeroUsize::get))
    }
}

impl<C: Clone, A> Program<C, A> {
    pub fn link(&mut self) {
        for node in 1..self.ops.len() {
            let parent = &self.ops[self.ops[node].parent];
            let after = |status| match (&parent.kind, self.next_sibling(node)) {
                (Kind::Chain { on }, next @ Some(_)) if *on == status => (node, next),
                (Kind::Chain { .. } | Kind::Priority, _) => parent.jumps.after(status),
                (kind, _) if kind.only_labels() => parent.jumps.after(status),
                _ => (node, None),
            };
            let after = [Failure, Success].map(after);
            self.ops[node].jumps.last = after.map(|(last, _)| last);
            self.ops[node].jumps.then = after.map(|(_, then)| then.and_then(NonZeroUsize::new));
        }
        for node in (0..self.ops.len()).rev() {
            let kind = &self.ops[node].kind;
            if let Some(child) = self.first_child(node)
                && (kind.only_labels() || matches!(kind, Kind::Chain { .. } | Kind::Map { .. }))
            {
                self.ops[node].jumps.first = self.ops[child].jumps.first;
            }
            match &self.ops[node].kind {
                Kind::Check(guard) | Kind::Branch(guard, _) => {
                    self.ops[node].jumps.guard = self.guards.prepend(guard, node, Link::END);
                }
                Kind::Priority => self.link_rivals(node),
                _ => {}
            }
        }
        for node in 0..self.ops.len() {
            if let Some(branch) = self.ops[node].branch {
                self.ops[node].jumps.rivals = self.ops[branch].jumps.rivals;
            }
            self.ops[node].jumps.leaps = [Failure, Success].map(|status| self.leap(node, status));
        }
    }

    fn leap(&self, node: usize, status: Status) -> Leap {
        let (last, then) = self.ops[node].jumps.after(status);
        match then.map(|sibling| self.ops[sibling].jumps.first) {
            Some(next) if matches!(self.ops[next].kind, Kind::Action(_) | Kind::Wait(_)) => {
                Leap::To(next as u32)
            }
            None if last == self.ops[node].top => Leap::Out,
            _ => Leap::Nowhere,
        }
    }

    /// One chain serves every branch: each reads it only as far as its own place.
    fn link_rivals(&mut self, priority: usize) {
        let branches: alloc::vec::Vec<_> = self.children(priority).collect();
        let (mut start, mut all) = (Link::END, Link::END);
        let are_nested = self.ops[priority].branch.is_some();
        for &branch in branches.iter().rev() {
            let Kind::Branch(guard, abort) = &self.ops[branch].kind else { continue };
            let with_own = self.guards.floor();
            if abort.lower() {
                start = self.guards.prepend(guard, branch, start);
            }
            let floor = if abort.own() { with_own } else { self.guards.floor() };
            let quiet = match abort {
                Abort::Nothing | Abort::Lower => start,
                Abort::Both => Link::held(branch),
                // Its own guard is not in the chain, and has still to be read.
                Abort::Own => Link::NOWHERE,
            };
            self.ops[branch].jumps.rivals = Rivals { start, floor, quiet, are_nested };
        }
        for &branch in branches.iter().rev() {
            if let Kind::Branch(guard, _) = &self.ops[branch].kind {
                all = self.guards.prepend(guard, branch, all);
            }
        }
        self.ops[priority].jumps.guard = all;
        for branch in branches {
            self.ops[branch].jumps.rivals.start = start;
        }
    }
}
