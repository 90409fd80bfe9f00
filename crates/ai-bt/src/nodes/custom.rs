//! Composites and decorators that a game defines.

use alloc::{boxed::Box, format, string::String, vec::Vec};
use core::{fmt::Debug, ops::RangeInclusive, time::Duration};

use ai_core::{
    Shape, Site,
    Status::{self, Failure, Running, Success},
    data::{Data, DataError, Expr, Term, Usage, Value},
};

use super::spec::{Flow, Spec};
use crate::{
    Node,
    model::Kind,
    run::{DynRun, Step},
};

/// The definition of a composite or a decorator of your own.
///
/// Its function is called in every tick in which the node is reached, and ticks whichever children
/// it likes. When the node finishes or is halted, the engine halts those that still run. Its memory
/// is part of the run state, so it is saved, rewound, patched and proved with the rest.
///
/// ```
/// use ai_bt::*;
///
/// /// Runs its child only every `nth` time that it is started.
/// fn every_nth() -> CustomNode {
///     CustomNode::decorator("EveryNth", |node| {
///         if node.starts() {
///             let count = (node.get::<u32>("count")? + 1) % node.get::<u32>("nth")?.max(1);
///             node.set("count", count)?;
///             if count != 0 {
///                 return Some(Status::Failure);
///             }
///         }
///         Some(node.tick(0))
///     })
///     .input("nth", 2)
///     .memory("count", 0, Keep::Always)
/// }
///
/// let tree: Tree<&str, _> = Tree::new(every_nth().node([act("taunt")]).with_port("nth", 3))?;
/// # Ok::<(), BuildError>(())
/// ```
///
/// To use it in a file, as `<EveryNth nth="3">`, give it to `TreeFile::parse_with`.
#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[must_use]
pub struct CustomNode {
    pub(crate) name: String,
    pub(crate) children: RangeInclusive<usize>,
    /// Each with its default. An output has none.
    pub(crate) ports: Vec<(String, Option<Value>)>,
    pub(crate) memory: Vec<(String, Value, Keep)>,
    /// `None` in a model that has been deserialised.
    #[cfg_attr(feature = "serde", serde(skip))]
    pub(crate) rule: Option<Rule>,
}

type Rule = fn(&mut CustomTick<'_, '_>) -> Option<Status>;

/// How long a [`CustomNode`] keeps a piece of its memory, before that is as it started again.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Keep {
    /// Until the node finishes or is halted.
    UntilItEnds,
    /// Until its parent does, or a custom parent [halts](CustomTick::halt) it.
    UntilParentEnds,
    /// Until it is [reset](crate::reset).
    Always,
}

/// One use of a [`CustomNode`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Custom<C> {
    /// What it is. A model that has been deserialised needs this set again, since it cannot hold
    /// the function.
    pub definition: Box<CustomNode>,
    /// What its ports are given, by name.
    pub ports: Vec<(String, Expr<C>)>,
}

impl CustomNode {
    /// A node with one child or more. `rule` gives its status, or `None` to fail after an error.
    pub fn composite(
        name: impl Into<String>,
        rule: fn(&mut CustomTick<'_, '_>) -> Option<Status>,
    ) -> Self {
        let (ports, memory) = Default::default();
        Self { name: name.into(), children: 1..=usize::MAX, ports, memory, rule: Some(rule) }
    }

    /// The same with exactly one child.
    pub fn decorator(
        name: impl Into<String>,
        rule: fn(&mut CustomTick<'_, '_>) -> Option<Status>,
    ) -> Self {
        Self::composite(name, rule).children(1..=1)
    }

    /// Sets how many children it may have.
    pub fn children(self, children: RangeInclusive<usize>) -> Self {
        Self { children, ..self }
    }

    /// Adds a port that it reads, which is `default` unless it is given a value or a variable.
    pub fn input(mut self, name: impl Into<String>, default: impl Data) -> Self {
        self.ports.push((name.into(), Some(default.to_value())));
        self
    }

    /// Adds a port that it writes. If that is given no variable, writing it does nothing.
    pub fn output(mut self, name: impl Into<String>) -> Self {
        self.ports.push((name.into(), None));
        self
    }

    /// Adds a piece of memory, which each agent has for each use of the node.
    pub fn memory(mut self, name: impl Into<String>, initial: impl Data, keep: Keep) -> Self {
        self.memory.push((name.into(), initial.to_value(), keep));
        self
    }

    /// Its name in diagrams and files.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// A node of this kind.
    pub fn node<C, A>(&self, children: impl IntoIterator<Item = Node<C, A>>) -> Node<C, A> {
        Node::new(Custom { definition: self.clone().into(), ports: Vec::new() }, children)
    }

    /// The default of the port `name`, which is `None` for an output. `None` if there is no such port.
    pub(crate) fn port(&self, name: &str) -> Option<&Option<Value>> {
        self.ports.iter().find(|(own, _)| own == name).map(|(_, default)| default)
    }
}

/// Functions cannot be compared, so all else is.
impl PartialEq for CustomNode {
    fn eq(&self, other: &Self) -> bool {
        (&self.name, &self.children, &self.ports, &self.memory)
            == (&other.name, &other.children, &other.ports, &other.memory)
    }
}

impl Eq for CustomNode {}

impl<C, A> Node<C, A> {
    /// Gives a port of a [`CustomNode`] a value, a variable or an expression. A port that the node
    /// does not have is an error when the tree is built.
    pub fn with_port(mut self, name: impl Into<String>, value: impl Into<Expr<C>>) -> Self {
        let (name, value) = (name.into(), value.into());
        let Kind::Custom(Custom { ports, .. }) = &mut self.kind else {
            let why = format!("only a custom node has a port such as `{name}`");
            return self.with(crate::Setting::Time, Term::Invalid(why));
        };
        ports.retain(|(own, _)| *own != name);
        ports.insert(ports.partition_point(|(own, _)| *own < name), (name, value));
        self
    }
}

impl<C> Custom<C> {
    pub(super) fn try_map<D, E>(
        self,
        mut condition: impl FnMut(C) -> Result<D, E>,
    ) -> Result<Custom<D>, E> {
        let port = |(name, own): (_, Expr<C>)| Ok((name, own.try_map(&mut condition)?));
        let ports = self.ports.into_iter().map(port).collect::<Result<_, _>>()?;
        Ok(Custom { definition: self.definition, ports })
    }

    pub(super) fn spec<A: Debug>(&self, _: usize) -> Spec<'_, C, A>
    where
        C: Debug,
    {
        let CustomNode { name, children, memory, .. } = &*self.definition;
        let shape = if *children.end() == 1 { Shape::Decorator } else { Shape::Choice };
        let mut spec = Spec::new(shape, name, "", &[42]).flow(Flow::Fork);
        for (port, expr) in &self.ports {
            let is_output = self.definition.port(port) == Some(&None);
            spec = spec.using(expr, if is_output { Usage::Create } else { Usage::Read });
        }
        let ports: Vec<_> =
            self.ports.iter().map(|(port, expr)| format!("{port}={expr}")).collect();
        spec.code.extend(memory.iter().map(|&(.., keep)| keep as u64));
        let code_text = format!("{name} {}", ports.join(" "));
        Spec { children: children.clone(), code_text, ..spec.detail(ports.join(" ")) }
    }
}

#[cfg(feature = "files")]
pub(super) const XML: &[crate::formats::Entry] = &[];

/// One tick of a [`CustomNode`], as its function sees it. Children are numbered from 0.
pub struct CustomTick<'a, 'b> {
    run: &'a mut DynRun<'b>,
    custom: &'b Custom<ai_core::engine::Indexed>,
    node: usize,
    starts: bool,
    dt: u64,
    was_skipped: bool,
    /// How many more children it may tick before that counts towards the tick's limit.
    free_turns: usize,
}

impl CustomTick<'_, '_> {
    /// Whether the node starts in this tick, and was not running.
    pub fn starts(&self) -> bool {
        self.starts
    }

    /// The time that the node has in this tick.
    pub fn dt(&self) -> Duration {
        Duration::from_nanos(self.dt)
    }

    /// How many children it has.
    pub fn children(&self) -> usize {
        self.run.program.ops[self.node].listed_children.len()
    }

    fn child(&self, place: usize) -> Option<usize> {
        self.run.program.ops[self.node].listed_children.get(place).copied()
    }

    /// Gives a child a turn, and starts it unless it is running. A child that finishes leaves the
    /// next what it has not spent. One that is skipped reads as a success, and one that does not
    /// exist as a failure. Past the tick's limit of rounds, it does nothing and gives `Running`.
    pub fn tick(&mut self, child: usize) -> Status {
        let Some(child) = self.child(child) else { return Failure };
        match self.free_turns.checked_sub(1) {
            Some(fewer) => self.free_turns = fewer,
            None if self.run.may_go_round(self.node) => {}
            None => return Running,
        }
        let (before, step) = (self.run.left, self.run.child_turn(child));
        self.was_skipped = step == Step::Skipped;
        if step == Step::Done(Running) {
            self.run.left = before;
        }
        if let Step::Done(status) = step { status } else { Success }
    }

    /// Whether the child that was ticked last was skipped.
    pub fn was_skipped(&self) -> bool {
        self.was_skipped
    }

    /// Whether a child is running. One that is not ticked stands still until it is, or is halted.
    pub fn is_running(&self, child: usize) -> bool {
        self.child(child).is_some_and(|child| self.run.tip(child).is_some())
    }

    /// Halts a child, if it is running.
    pub fn halt(&mut self, child: usize) {
        let Some(child) = self.child(child) else { return };
        self.run.halt_lane(child);
        let (program, values) = (self.run.program, self.run.host.values());
        let all = &program.ops[self.node].forgets;
        let from_child = all[all.partition_point(|own| own.0 < child)..].iter();
        let inside = from_child.take_while(|own| program.contains(child, own.0));
        inside.for_each(|&(_, slot)| program.reset_slot(values, slot));
    }

    /// The value of a port or a piece of memory. `None` if it is not a `T`, and the observer is
    /// told why.
    pub fn get<T: Data>(&mut self, name: &str) -> Option<T> {
        let wanted = core::any::type_name::<T>();
        if let Some(place) = self.custom.ports.iter().position(|(own, _)| own == name) {
            return self.run.evaluate(self.node, place, (wanted, T::from_value));
        }
        let value = match (self.cell(name), self.custom.definition.port(name)) {
            (Some(slot), _) => self.run.host.values()[slot].clone(),
            (None, Some(default)) => default.clone().unwrap_or_default(),
            (None, None) => return self.fail(name, &DataError::NoSuchVariable(name.into())),
        };
        T::from_value(&value).or_else(|| self.fail(name, &DataError::expected(wanted, &value)))
    }

    /// Writes an output port or a piece of memory, likewise.
    pub fn set(&mut self, name: &str, value: impl Data) -> Option<()> {
        let (value, variables) = (value.to_value(), self.run.program.variables());
        if let Some(slot) = self.cell(name) {
            let written = variables.write(self.run.host.values(), slot, value);
            return written.map_or_else(|error| self.fail(name, &error), Some);
        } else if self.custom.definition.port(name) != Some(&None) {
            return self.fail(name, &DataError::NoSuchVariable(name.into()));
        }
        let place = self.custom.ports.iter().position(|(own, _)| own == name);
        place.is_none_or(|place| self.run.assign(self.node, place, value)).then_some(())
    }

    fn cell(&self, name: &str) -> Option<usize> {
        let place = self.custom.definition.memory.iter().position(|(own, ..)| own == name)?;
        Some(self.run.program.ops[self.node].cells.start + place)
    }

    fn fail<T>(&mut self, name: &str, error: &DataError) -> Option<T> {
        self.run.program.variables().report(self.run.host, Site::Part(self.node), name, error);
        None
    }
}

impl<'a> DynRun<'a> {
    pub(super) fn custom_tick(
        &mut self,
        custom: &'a Custom<ai_core::engine::Indexed>,
        node: usize,
    ) -> Step {
        let (starts, dt) = (self.tip(node) != Some(node), self.left);
        let free_turns = self.program.ops[node].listed_children.len();
        let mut tick =
            CustomTick { run: self, custom, node, starts, dt, was_skipped: false, free_turns };
        Step::Done(custom.definition.rule.and_then(|rule| rule(&mut tick)).unwrap_or(Failure))
    }
}
