//! From a model to a [`Program`]: every rule is checked, and every node is given its words.

use alloc::{vec, vec::Vec};
use core::num::NonZeroUsize;

use ai_core::{
    Guard, Shape,
    engine::{
        Ask, Chains, Fingerprint, Indexed, Layout, Link,
        nested::{Row, walk},
    },
    limits,
};

use super::program::{Op, Program, ROOT_LANE, Work};
use crate::{
    BuildError, Fault, Node,
    model::{Guarded, Kind, Parallel},
    nodes::{
        priorities::AbortGuards,
        spec::{self, Flow, Memory, Role},
    },
};

type Spec<'a> = spec::Spec<'a, Indexed, Indexed>;

impl Program {
    pub fn compile(root: &Node<Indexed, Indexed>) -> Result<Self, BuildError> {
        let (guards, layout) = (Chains::default(), Layout { mark: 0, len: 0 });
        let (ops, countdowns, rules) = (Vec::new(), Vec::new(), Default::default());
        let mut program = Self { ops, guards, layout, countdowns, random: None, rules };
        let mut specs: Vec<Spec<'_>> = Vec::new();
        for (id, row) in walk(root).enumerate() {
            if row.part.kind.guard().is_some_and(Guard::is_too_deep) {
                return Err(program.error(Fault::GuardTooDeep, &row));
            }
            let spec = row.part.kind.spec(row.part.children.len());
            program.add(&row, &spec);
            let role = row.parent.and_then(|parent| specs[parent].role_of_child(row.place));
            if let Some(fault) = fault(id, &row, &spec, role) {
                return Err(program.error(fault, &row));
            }
            specs.push(spec);
        }
        program.find_ends();
        program.allot_words();
        program.link_guards(&specs);
        program.find_short_cuts();
        let mut mark = Fingerprint::default();
        for (op, spec) in program.ops.iter().zip(&specs) {
            spec.code.iter().chain([&(op.end as u64)]).for_each(|&number| mark.number(number));
            mark.text(&spec.code_text);
        }
        program.layout.mark = mark.finish();
        Ok(program)
    }

    fn error(&self, fault: Fault, row: &Row<'_, Node<Indexed, Indexed>>) -> BuildError {
        let above = row.parent.into_iter().flat_map(|parent| self.path(parent, 0));
        let mut names = [&row.part.name].into_iter().chain(above.map(|at| &self.ops[at].name));
        BuildError { fault, node: names.find(|name| !name.is_empty()).cloned().unwrap_or_default() }
    }

    fn add(&mut self, row: &Row<'_, Node<Indexed, Indexed>>, spec: &Spec<'_>) {
        let id = self.ops.len();
        let (top, branch) = match row.parent.map(|parent| &self.ops[parent]) {
            None | Some(Op { flow: Flow::Fork, .. }) => (id, None),
            Some(Op { kind: Kind::Guarded(Guarded::Priority), top, .. }) => (*top, Some(id)),
            Some(above) => (above.top, above.branch),
        };
        let wait = spec.time.filter(|_| spec.shape == Shape::Wait).map_or(Work::Other, Work::Wait);
        self.ops.push(Op {
            kind: row.part.kind.clone(),
            name: row.part.name.clone(),
            work: spec.action.map_or(wait, |action| Work::Action(action.index)),
            time: spec.time.unwrap_or(0),
            clean_up: spec.clean_up.map(|action| action.index),
            memory: spec.memory,
            flow: spec.flow,
            parent: row.parent.unwrap_or(0),
            end: id + 1,
            sibling: None,
            depth: row.depth,
            top,
            lane: 0,
            slot: 0,
            passing_words: 0..0,
            guard: Link::END,
            branch,
            abort_guards: AbortGuards::NONE,
            short_cuts: Default::default(),
        });
    }

    /// From the last node back, so that a parent's end is set by its last child.
    fn find_ends(&mut self) {
        for node in (1..self.ops.len()).rev() {
            let Op { end, parent, .. } = self.ops[node];
            self.ops[parent].end = self.ops[parent].end.max(end);
            self.ops[node].sibling = NonZeroUsize::new(end).filter(|_| end < self.ops[parent].end);
        }
    }

    fn link_guards(&mut self, specs: &[Spec<'_>]) {
        let by_index =
            |spec: &Spec<'_>| Some(spec.guard?.as_ref().map(|own| Ask::Condition(own.index)));
        let guards: Vec<_> = specs.iter().map(by_index).collect();
        for node in 0..self.ops.len() {
            if let Some(branch) = self.ops[node].branch {
                self.ops[node].abort_guards = self.ops[branch].abort_guards;
            }
            if let Some(guard) = &guards[node] {
                self.ops[node].guard = self.guards.prepend(guard, node, Link::END);
            } else if let Kind::Guarded(Guarded::Priority) = self.ops[node].kind {
                self.link_priority(node, &guards);
            }
        }
    }

    fn allot_words(&mut self) {
        let mut clocked = vec![false; self.ops.len()];
        self.ops.iter().for_each(|op| clocked[op.top] |= op.needs_clock());
        let mut len = self.allot_passing(0, ROOT_LANE, &clocked);
        let mut take = |words: usize| {
            len += words;
            len - words
        };
        // What outlasts its node's turn cannot be shared.
        for op in &mut self.ops {
            match op.memory {
                Memory::Child | Memory::Result => op.slot = take(1),
                Memory::Countdown => op.slot = *self.countdowns.push_mut(take(2)),
                Memory::Tried { needs_dice: true } => {
                    _ = self.random.get_or_insert_with(|| take(2))
                }
                Memory::Nothing | Memory::Timer | Memory::Count | Memory::Tried { .. } => {}
            }
        }
        self.layout.len = len;
    }

    /// Allots the words that `node` needs only while it runs, from `start`, and gives their end.
    /// Children that cannot run together share theirs.
    fn allot_passing(&mut self, node: usize, start: usize, clocked: &[bool]) -> usize {
        let Op { top, memory, flow, .. } = self.ops[node];
        let (lane, slot) = match (top == node, clocked[node]) {
            (true, true) => (start, start + 3),
            (true, false) => (start, start + 1),
            (false, _) => (self.ops[top].lane, start),
        };
        let inner = slot
            + match memory {
                Memory::Count => 1,
                Memory::Tried { .. } => self.children(node).count().div_ceil(32),
                Memory::Nothing
                | Memory::Timer
                | Memory::Child
                | Memory::Result
                | Memory::Countdown => 0,
            };
        let op = &mut self.ops[node];
        (op.lane, op.slot) = (lane, slot);
        op.passing_words = if memory == Memory::Timer { lane + 1..lane + 3 } else { slot..inner };
        let (mut child, mut end) = (self.first_child(node), inner);
        while let Some(at) = child {
            let from = if flow == Flow::Fork { end } else { inner };
            end = end.max(self.allot_passing(at, from, clocked));
            child = self.next_sibling(at);
        }
        end
    }
}

/// What is wrong with the node `id`, whose parent wants it to have `role`.
fn fault(
    id: usize,
    row: &Row<'_, Node<Indexed, Indexed>>,
    spec: &Spec<'_>,
    role: Option<Role>,
) -> Option<Fault> {
    let children = row.part.children.len();
    if row.depth >= limits::DEPTH {
        Some(Fault::TooDeep)
    } else if id >= limits::NODES {
        Some(Fault::TooLarge)
    } else if let Kind::Parallel(Parallel::Quorum { successes: Some(successes), .. }) =
        row.part.kind
        && successes > children
    {
        Some(Fault::ImpossibleQuorum { successes, children })
    } else {
        let miscount = spec::miscount(&spec.label, &spec.children, children);
        miscount.or_else(|| Role::mismatch(&spec.label, spec.role, role)).map(Fault::Malformed)
    }
}
