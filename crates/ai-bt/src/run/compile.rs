//! From a model to a [`Program`]: every rule is checked, and every node is given its words.

use alloc::{format, vec, vec::Vec};
use core::num::NonZeroUsize;

use ai_core::{
    Guard, Shape, Status,
    engine::{
        Ask, Fingerprint, Indexed, Link, nest_action,
        nested::{self, Row, walk},
    },
    limits,
};

use super::{
    clean_up::MOST_CLEAN_UPS,
    program::{Op, Program, ROOT_LANE, Work},
};
use crate::{
    BuildError, Fault, Node,
    model::{Decorator, Guarded, Kind, Parallel},
    nodes::{
        priorities::AbortGuards,
        spec::{self, Ends, Flow, Memory, Role},
    },
};

type Spec<'a> = spec::Spec<'a, Indexed, Indexed>;

impl Program {
    pub fn compile(root: Node<Indexed, Indexed>) -> Result<Self, BuildError> {
        let (mut program, root) = (Self::default(), with_open_settings(root));
        let mut specs: Vec<Spec<'_>> = Vec::new();
        for (id, row) in walk(&root).enumerate() {
            if row.part.kind.guard().is_some_and(Guard::is_too_deep) {
                return Err(program.error(Fault::GuardTooDeep, &row.part.name, row.parent));
            }
            let spec = row.part.spec();
            program.add(&row, &spec);
            let role = row.parent.and_then(|parent| specs[parent].role_of_child(row.place));
            if let Some(fault) = fault(id, &row, &spec, role) {
                return Err(program.error(fault, "", Some(id)));
            }
            specs.push(spec);
        }
        program.find_ends();
        program.find_skips(&mut specs);
        let guards = program.resolve_resets().and_then(|()| program.resolve_variables(&specs));
        let guards = guards.map_err(|(node, fault)| program.error(fault, "", Some(node)))?;
        program.add_nests().map_err(|(node, fault)| program.error(fault, "", Some(node)))?;
        program.allot_words();
        if let Some(&node) = program.clean_ups.get(MOST_CLEAN_UPS) {
            let why = format!("the tree has more than {MOST_CLEAN_UPS} clean-ups that take time");
            return Err(program.error(Fault::Malformed(why), "", Some(node)));
        }
        program.link_guards(&guards);
        program.guard_of = guards;
        program.find_short_cuts();
        let mut mark = Fingerprint::default();
        for (op, spec) in program.ops.iter().zip(&specs) {
            spec.code.iter().chain([&(op.end as u64)]).for_each(|&number| mark.number(number));
            mark.text(&spec.code_text);
        }
        program.layout.variables.iter().for_each(|variables| variables.fingerprint(&mut mark));
        program.layout.fingerprint_nests(&mut mark);
        program.layout.mark = mark.finish();
        Ok(program)
    }

    fn add_nests(&mut self) -> Result<(), (usize, Fault)> {
        self.layout.size = [self.ops.len(), 0];
        for (node, op) in self.ops.iter_mut().enumerate() {
            let Some(inner) = op.kind.inner() else { continue };
            op.work = Work::Action(nest_action(self.layout.nests.len()));
            self.layout
                .add_nest((node, &op.name), inner, true)
                .map_err(|why| (node, Fault::Malformed(why)))?;
        }
        Ok(())
    }

    /// Refuses a custom node or an inner brain that has lost its code by being serialised. A
    /// blueprint needs none.
    pub fn check_rules(&self) -> Result<(), BuildError> {
        self.layout
            .check_nests()
            .map_err(|(node, why)| self.error(Fault::Malformed(why), "", Some(node)))?;
        let lacks =
            |op: &Op| matches!(&op.kind, Kind::Custom(own) if own.definition.rule.is_none());
        let Some(node) = self.ops.iter().position(lacks) else { return Ok(()) };
        let why =
            format!("the custom node `{}` needs its `definition` set again", self.spec(node).label);
        Err(self.error(Fault::Malformed(why), "", Some(node)))
    }

    /// The error in a node called `name`, which is or lies in the node `within`.
    fn error(&self, fault: Fault, name: &str, within: Option<usize>) -> BuildError {
        let above = within.into_iter().flat_map(|node| self.path(node, 0));
        let mut names = [name].into_iter().chain(above.map(|at| self.ops[at].name.as_str()));
        let node = names.find(|name| !name.is_empty()).unwrap_or_default().into();
        BuildError { fault, node, part: within.unwrap_or(0) }
    }

    fn add(&mut self, row: &Row<'_, Node<Indexed, Indexed>>, spec: &Spec<'_>) {
        let id = self.ops.len();
        if let Some(Op { kind: Kind::Custom(_), listed_children, .. }) =
            row.parent.map(|parent| &mut self.ops[parent])
        {
            listed_children.push(id);
        }
        let (top, branch) = match row.parent.map(|parent| &self.ops[parent]) {
            None | Some(Op { flow: Flow::Fork, .. }) => (id, None),
            Some(Op { kind: Kind::Guarded(Guarded::Priority), top, .. }) => (*top, Some(id)),
            Some(above) => (above.top, above.branch),
        };
        let wait = spec.time.filter(|_| spec.shape == Shape::Wait && spec.computed.is_empty());
        self.ops.push(Op {
            kind: row.part.kind.clone(),
            name: row.part.name.clone(),
            settings: row.part.settings.clone(),
            variables: row.part.variables.clone(),
            work: spec
                .action
                .map_or(wait.map_or(Work::Other, Work::Wait), |action| Work::Action(action.index)),
            time: spec.time.unwrap_or(0),
            clean_up: spec.clean_up.map(|action| action.index),
            memory: spec.memory,
            flow: spec.flow,
            passes_over: spec.passes_over,
            acts_on_halt: spec.acts_on_halt,
            parent: row.parent.unwrap_or(0),
            end: id + 1,
            sibling: None,
            depth: row.depth,
            top,
            lane: 0,
            slot: 0,
            passing_words: 0..0,
            extra_words: 0..0,
            has_more_to_end: false,
            may_skip: false,
            skips_by: None,
            expressions: 0,
            own_expressions: spec.uses.len() - spec.computed.len(),
            cells: 0..0,
            forgets: Vec::new(),
            targets: 0..0,
            guard: Link::END,
            listed_children: Vec::new(),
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

    /// Finds the nodes that can be skipped.
    fn find_skips(&mut self, specs: &mut [Spec<'_>]) {
        for node in (0..self.ops.len()).rev() {
            let skipping = self.children(node).filter(|&child| self.ops[child].may_skip).count();
            let needed = self.ops[node].passes_over.unwrap_or(1).max(1);
            self.ops[node].may_skip = specs[node].skips || skipping >= needed;
        }
        // To a plain chain that cannot be skipped itself, a skip is the result that lets it go on.
        // States of format 1 know a `RunOnce` there by that result.
        for node in 1..self.ops.len() {
            let (op, parent) = (&self.ops[node], self.ops[node].parent);
            if let Kind::Decorator(Decorator::RunOnce { then_skip: true }) = op.kind
                && let Ends::AsChain(on) = specs[parent].ends
                && self.ops[parent].memory == Memory::Nothing
                && !self.ops[parent].may_skip
            {
                (self.ops[node].skips_by, specs[node].code[1]) =
                    (Some(on), (on == Status::Success).into());
            }
        }
    }

    fn link_guards(&mut self, guards: &[Option<Guard<Ask>>]) {
        for node in 0..self.ops.len() {
            if let Some(branch) = self.ops[node].branch {
                self.ops[node].abort_guards = self.ops[branch].abort_guards;
            }
            if let Some(guard) = &guards[node] {
                self.ops[node].guard = self.guards.prepend(guard, node, Link::END);
            } else if let Kind::Guarded(Guarded::Priority) = self.ops[node].kind {
                self.link_priority(node, guards);
            }
        }
    }

    fn allot_words(&mut self) {
        let mut clocked = vec![false; self.ops.len()];
        self.ops.iter().for_each(|op| clocked[op.top] |= op.needs_clock());
        let mut len = self.allot_passing(0, ROOT_LANE, &clocked);
        // A clean-up that takes time goes on when its node has ended, so it cannot share either.
        self.clean_ups =
            (0..self.ops.len()).filter(|&at| self.ops[at].memory == Memory::CleanUp).collect();
        for node in self.clean_ups.clone() {
            len = self.allot_passing(self.clean_up_of(node), len, &clocked);
        }
        let mut take = |words: usize| {
            len += words;
            len - words
        };
        // What outlasts its node's turn cannot be shared.
        for op in &mut self.ops {
            if op.is_random() {
                self.layout.random.get_or_insert_with(|| take(2));
            }
            op.has_more_to_end = op.flow == Flow::Fork
                || op.clean_up.is_some()
                || op.nest().is_some()
                || !op.extra_words.is_empty()
                || !op.forgets.is_empty();
            match op.memory {
                Memory::Child | Memory::Result | Memory::CleanUp => op.slot = take(1),
                Memory::Countdown => op.slot = *self.countdowns.push_mut(take(2)),
                Memory::Nothing
                | Memory::Timer
                | Memory::Count
                | Memory::Next
                | Memory::Tried { .. } => {}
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
                Memory::Count | Memory::Next => 1,
                Memory::Tried { .. } => self.children(node).count().div_ceil(32),
                Memory::Nothing
                | Memory::Timer
                | Memory::Child
                | Memory::Result
                | Memory::Countdown
                | Memory::CleanUp => 0,
            };
        let op = &mut self.ops[node];
        let extra = match op.passes_over {
            Some(_) if op.may_skip && flow != Flow::Fork => 1,
            _ if memory == Memory::Timer && !op.settings.is_empty() => 2,
            _ => 0,
        };
        op.extra_words = inner..inner + extra;
        (op.lane, op.slot) = (lane, slot);
        op.passing_words = if memory == Memory::Timer { lane + 1..lane + 3 } else { slot..inner };
        let inner = inner + extra;
        let (mut child, mut end) = (self.first_child(node), inner);
        while let Some(at) = child {
            let from = if flow == Flow::Fork { end } else { inner };
            end = end.max(self.allot_passing(at, from, clocked));
            child = self.next_sibling(at).filter(|_| memory != Memory::CleanUp);
        }
        end
    }
}

/// Puts each node's computed settings in order, and has it [make room](Kind::open) for them.
fn with_open_settings(root: Node<Indexed, Indexed>) -> Node<Indexed, Indexed> {
    let rows = nested::flatten(root).map(|(depth, mut node)| {
        node.settings.sort_by_key(|&(setting, _)| setting);
        node.settings.iter().for_each(|&(setting, _)| _ = node.kind.open(setting));
        (depth, node)
    });
    nested::nest(rows).expect("these are the rows of one tree")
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
    } else if let Some((setting, expr)) =
        row.part.settings.iter().find(|own| !row.part.kind.clone().open(own.0))
    {
        let none = || format!("`{}` has no setting `{setting:?}`", spec.label);
        Some(Fault::Malformed(expr.fault().map_or_else(none, Into::into)))
    } else if let Kind::Custom(own) = &row.part.kind
        && let Some((port, _)) =
            own.ports.iter().find(|(port, _)| own.definition.port(port).is_none())
    {
        Some(Fault::Malformed(format!("`{}` has no port `{port}`", spec.label)))
    } else {
        let miscount = spec::miscount(&spec.label, &spec.children, children);
        miscount.or_else(|| Role::mismatch(&spec.label, spec.role, role)).map(Fault::Malformed)
    }
}
