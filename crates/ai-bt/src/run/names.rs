//! Resolving the names in a tree when it is built: its variables, and the nodes that are reset.

use alloc::{collections::BTreeMap, format, string::String, sync::Arc, vec::Vec};

use ai_core::{
    Guard, Shape,
    data::{Binding, Expr, Usage, Value},
    engine::{Ask, Indexed, Variables, payload_name},
    is, limits,
};

use super::Program;
use crate::{
    Fault, Keep,
    model::{Decorator, Kind, LeafNode, Scripted, Upkeep},
    nodes::spec::{self, Flow, Memory},
};

type Spec<'a> = spec::Spec<'a, Indexed, Indexed>;

/// What is wrong, and in which node.
type Failed = (usize, Fault);

impl Program {
    /// Gives each variable its slot, and compiles each expression. Gives the guard of each node.
    pub(super) fn resolve_variables(
        &mut self,
        specs: &[Spec<'_>],
    ) -> Result<Vec<Option<Guard<Ask>>>, Failed> {
        let mut variables = self.find_variables(specs)?;
        variables.close();
        for (node, event) in specs.iter().enumerate().filter_map(|(at, own)| Some((at, own.event?)))
        {
            variables.keep_payload(event).map_err(|why| (node, Fault::Malformed(why)))?;
        }
        let mut guards = Vec::new();
        for (node, spec) in specs.iter().enumerate() {
            let at = (node, variables.scope_of[node]);
            self.ops[node].expressions = variables.expressions();
            spec.uses.iter().for_each(|&(expr, usage)| _ = variables.compile(at, expr, usage));
            guards.push(spec.guard.map(|guard| {
                guard.replace(&mut |atom| match atom {
                    Ok(condition) => is(Ask::Condition(condition.index)),
                    Err(test) => is(variables.compile_test(at, test)),
                })
            }));
            if let Kind::Leaf(LeafNode::Perform(own)) | Kind::Decorator(Decorator::Finally(own)) =
                &self.ops[node].kind
            {
                variables.note_performed(node, own);
            }
            self.add_cells(&mut variables, node, spec);
            if let Some(guard) = guards[node].take_if(|_| spec.event.is_some()) {
                guards[node] = Some(is(Ask::Heard(self.ops[node].cells.start)) & guard);
                self.listeners.push(node);
            }
            if variables.slots.len() > limits::VARIABLES {
                return Err((node, Fault::TooManyVariables));
            }
        }
        if let Some((node, name)) = variables.never_written() {
            return Err((node, Fault::NeverWritten(name.into())));
        }
        // These need the slower tick that a store asks for.
        let needs_store =
            |op: &super::Op| op.memory == Memory::CleanUp || matches!(op.kind, Kind::Custom(_));
        self.layout.has_mail =
            !self.listeners.is_empty() || self.ops.iter().any(|op| op.kind.inner().is_some());
        if !variables.is_empty() || self.layout.has_mail || self.ops.iter().any(needs_store) {
            self.layout.variables = Some(Arc::new(variables));
        }
        Ok(guards)
    }

    /// Opens a scope for each subtree, and makes a slot for each name.
    fn find_variables(&self, specs: &[Spec<'_>]) -> Result<Variables, Failed> {
        let (mut variables, mut uses) = (Variables::default(), BTreeMap::new());
        // The scope of each node's children.
        let mut inner: Vec<usize> = Vec::new();
        for (node, (op, spec)) in self.ops.iter().zip(specs).enumerate() {
            let scope = *variables.scope_of.push_mut(inner.get(op.parent).copied().unwrap_or(0));
            if let Some(why) = spec.expressions().find_map(|(expr, usage)| fault_of(expr, usage)) {
                return Err((node, Fault::Malformed(why)));
            }
            for (name, _) in spec.variables() {
                // Each name is noted in every scope on its way out, so stop at once at the limit.
                if variables.resolve(scope, name) >= limits::VARIABLES {
                    return Err((node, Fault::TooManyVariables));
                }
            }
            if let Some(event) = spec.event {
                if event.is_empty() || event.contains(char::is_whitespace) {
                    return Err((
                        node,
                        Fault::Malformed(format!("`{event}` is not the name of one event")),
                    ));
                }
                variables.resolve(scope, &payload_name(event));
            }
            op.variables.iter().for_each(|(name, binding)| variables.declare(scope, name, binding));
            inner.push(scope);
            if spec.shape == Shape::Subtree {
                let (shares, ports) = match &op.kind {
                    Kind::Scripted(Scripted::Scope { shares, ports }) => (*shares, &ports[..]),
                    _ => (true, &[][..]),
                };
                let nth = uses.entry(&op.name).and_modify(|nth| *nth += 1).or_insert(1);
                inner[node] = variables.open(
                    node,
                    Some(format!("{}#{nth}/", op.name)),
                    shares.then_some(scope),
                );
                ports
                    .iter()
                    .for_each(|(name, own)| variables.bind([inner[node], scope], name, own));
            }
        }
        let is_too_large = |own: &ai_core::engine::Slot| !own.initial.is_within_limits();
        match variables.slots.iter().find(|own| is_too_large(own)) {
            Some(own) => {
                Err((0, Fault::Malformed(format!("`{}` starts with too large a value", own.name))))
            }
            None => Ok(variables),
        }
    }

    /// Gives `node` the slots that only it can reach.
    fn add_cells(&mut self, variables: &mut Variables, node: usize, spec: &Spec<'_>) {
        let start = variables.slots.len();
        if let Some(name) = spec.watches {
            variables.watch((node, variables.scope_of[node]), name);
        } else if spec.event.is_some() {
            variables.cell(node, "heard", Value::Unset);
        } else if let Kind::Custom(custom) = self.ops[node].kind.clone() {
            let own = variables.open(node, None, None);
            // Wrappers such as subtrees are no parents of their own.
            let is_wrapper = |at: usize| {
                self.ops[at].flow == Flow::Through
                    || matches!(self.ops[at].kind, Kind::Conditional(_))
            };
            let parent = self.path(node, 0).skip(1).find(|&at| !is_wrapper(at)).unwrap_or(0);
            for (name, initial, keep) in custom.definition.memory {
                let slot = variables.slots.len();
                variables.bind([own, own], &name, &Binding::Starts(initial));
                match keep {
                    Keep::UntilItEnds => self.ops[node].forgets.push((node, slot)),
                    Keep::UntilParentEnds => self.ops[parent].forgets.push((node, slot)),
                    Keep::Always => {}
                }
            }
        }
        self.ops[node].cells = start..variables.slots.len();
    }

    /// Finds the nodes that each `reset` means.
    pub(super) fn resolve_resets(&mut self) -> Result<(), Failed> {
        let name_of = |node: usize| self.ops[node].name.as_str();
        let mut by_name: Vec<_> =
            (0..self.ops.len()).filter(|&node| !name_of(node).is_empty()).collect();
        by_name.sort_by_key(|&node| name_of(node));
        let mut found = Vec::new();
        for (node, op) in self.ops.iter().enumerate() {
            let Kind::Upkeep(Upkeep::Reset(name)) = &op.kind else { continue };
            let before =
                |end: usize| by_name.partition_point(|&own| (name_of(own), own) < (name, end));
            let subtrees = self.path(node, 0).filter(|&at| at == 0 || self.ops[at].is_subtree());
            let targets =
                subtrees.map(|at| before(at)..before(self.ops[at].end)).find(|own| !own.is_empty());
            let none =
                || (node, Fault::Malformed(format!("there is no node named `{name}` to reset")));
            found.push((node, targets.ok_or_else(none)?));
        }
        found.into_iter().for_each(|(node, targets)| self.ops[node].targets = targets);
        self.by_name = by_name;
        Ok(())
    }

    /// Makes `nodes`, which are in document order, and all below them forget what outlasts their end.
    pub fn reset(&self, words: &mut [u32], values: &mut [Value], nodes: &[usize]) {
        let mut done = 0;
        let not_yet_done = |&node: &usize| {
            let start = node.max(done);
            done = done.max(self.ops[node].end);
            &self.ops[start..done]
        };
        for op in nodes.iter().flat_map(not_yet_done) {
            match op.memory {
                Memory::Child | Memory::Result => words[op.slot] = 0,
                Memory::Countdown => words[op.slot..op.slot + 2].fill(0),
                _ if matches!(op.kind, Kind::Custom(_)) => {
                    op.cells.clone().for_each(|slot| self.reset_slot(values, slot))
                }
                _ => {}
            }
        }
    }

    pub fn reset_slot(&self, values: &mut [Value], slot: usize) {
        values[slot] = self.variables().slots[slot].initial.clone();
    }
}

/// What is wrong with an expression that a node uses so.
fn fault_of(expr: &Expr<Indexed>, usage: Usage) -> Option<String> {
    let is_written = matches!(usage, Usage::Create | Usage::Update);
    match expr.fault() {
        Some(why) => Some(format!("an expression is wrong: {why}")),
        None => (is_written && !expr.is_place())
            .then(|| format!("`{expr}` is written to, and is no variable")),
    }
}
