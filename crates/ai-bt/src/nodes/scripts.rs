//! Nodes that write variables, or choose by them.

use alloc::{format, string::String, vec::Vec};
use core::fmt::Debug;

use ai_core::{
    Shape, Site,
    Status::{self, Failure, Running, Success},
    data::{Binding, Data, Expr, Usage, Value, Var},
    engine::Host,
    engine::Indexed,
};

use super::{
    conditions::Outcome,
    spec::{Flow, Memory, Spec},
};
#[cfg(feature = "files")]
use crate::formats::{Entry, Reader, What, known};
use crate::{
    Node,
    run::{DynRun, Run, Step},
};

/// A node that writes variables, or chooses by them.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Scripted<C> {
    /// [`script`]
    Script(Expr<C>),
    /// [`unset`]. The expression is a variable
    Unset(Expr<C>),
    /// [`was_updated`]
    WasUpdated(String),
    /// [`switch`], with its value and its cases. It has a child for each case, and one more
    Switch(Expr<C>, Vec<Expr<C>>),
    /// [`for_each`]
    ForEach {
        /// The items
        list: Expr<C>,
        /// The variable that each is written to
        item: Expr<C>,
        /// Whether each is also taken off the list, which is then a variable
        takes: bool,
        /// What it gives when it finds no more
        if_empty: Outcome,
    },
    /// [`scoped`]. The node's name is the subtree's
    Scope {
        /// Whether its other variables are those outside it, unless their names begin with `_`
        shares: bool,
        /// What some of its names stand for
        ports: Vec<(String, Binding<C>)>,
    },
}

/// Runs a script of assignments and succeeds.
pub fn script<C, A>(script: Expr<C>) -> Node<C, A> {
    Node::new(Scripted::Script(script), [])
}

/// Takes a variable's value away and succeeds.
pub fn unset<C, A, T>(variable: Var<T>) -> Node<C, A> {
    Node::new(Scripted::Unset(variable.get()), [])
}

/// Succeeds if the variable has been written since this node last looked, and fails if not.
pub fn was_updated<C, A, T>(variable: Var<T>) -> Node<C, A> {
    Node::new(Scripted::WasUpdated(variable.name().into()), [])
}

/// Runs the child of the first case that equals `value`, or else `or_else`. It chooses in every
/// tick, and halts the child that it leaves.
pub fn switch<C, A, T: Into<Expr<C>>>(
    value: impl Into<Expr<C>>,
    cases: impl IntoIterator<Item = (T, Node<C, A>)>,
    or_else: Node<C, A>,
) -> Node<C, A> {
    let (cases, children): (_, Vec<_>) =
        cases.into_iter().map(|(case, own)| (case.into(), own)).unzip();
    Node::new(Scripted::Switch(value.into(), cases), children.into_iter().chain([or_else]))
}

/// Writes each item of `list` to `item` and runs its child, at most once in a tick. Fails when its
/// child does, and succeeds in the tick in which it finds no more.
pub fn for_each<C, A, T>(list: impl Into<Expr<C>>, item: Var<T>, child: Node<C, A>) -> Node<C, A> {
    let (list, item, if_empty) = (list.into(), item.get(), Outcome::Success);
    Node::new(Scripted::ForEach { list, item, takes: false, if_empty }, [child])
}

/// A [`subtree`](crate::subtree) with variables of its own, which last between its runs. `ports`
/// ties some of its names to variables outside it, or gives them a value to start with.
pub fn scoped<'a, C, A>(
    name: impl Into<String>,
    ports: impl IntoIterator<Item = (&'a str, Binding<C>)>,
    root: Node<C, A>,
) -> Node<C, A> {
    let ports = ports.into_iter().map(|(name, binding)| (name.into(), binding)).collect();
    Node::new(Scripted::Scope { shares: false, ports }, [root]).named(name)
}

impl<C> Scripted<C> {
    pub(super) fn try_map<D, E>(
        self,
        mut condition: impl FnMut(C) -> Result<D, E>,
    ) -> Result<Scripted<D>, E> {
        let mut map = |expr: Expr<C>| expr.try_map(&mut condition);
        Ok(match self {
            Self::Script(script) => Scripted::Script(map(script)?),
            Self::Unset(variable) => Scripted::Unset(map(variable)?),
            Self::WasUpdated(variable) => Scripted::WasUpdated(variable),
            Self::Switch(value, cases) => {
                Scripted::Switch(map(value)?, cases.into_iter().map(map).collect::<Result<_, _>>()?)
            }
            Self::ForEach { list, item, takes, if_empty } => {
                Scripted::ForEach { list: map(list)?, item: map(item)?, takes, if_empty }
            }
            Self::Scope { shares, ports } => {
                let port = |(name, own): (_, Binding<C>)| Ok((name, own.try_map(&mut condition)?));
                Scripted::Scope {
                    shares,
                    ports: ports.into_iter().map(port).collect::<Result<_, _>>()?,
                }
            }
        })
    }

    pub(super) fn spec<A: Debug>(&self, _: usize) -> Spec<'_, C, A>
    where
        C: Debug,
    {
        match self {
            Self::Script(script) => {
                let spec = Spec::new(Shape::Action, format!("{script}"), "Script", &[33]);
                spec.using(script, Usage::Read).attribute(script).detail("")
            }
            Self::Unset(variable) => Spec::new(Shape::Action, "unset", "UnsetBlackboard", &[34])
                .using(variable, Usage::Update)
                .attribute(variable),
            Self::WasUpdated(variable) => {
                Spec::new(Shape::Condition, "was updated", "WasEntryUpdated", &[35])
                    .watching(variable)
            }
            Self::Switch(value, cases) => {
                let standard = ["Switch2", "Switch3", "Switch4", "Switch5", "Switch6"];
                let tag = standard.get(cases.len().wrapping_sub(2)).unwrap_or(&"Switch");
                let spec = Spec::new(Shape::Choice, "switch", tag, &[36]).flow(Flow::Fork);
                let all = [value].into_iter().chain(cases);
                let spec = all.fold(spec, |spec, own| spec.using(own, Usage::Read).value(own));
                let cases: Vec<_> = cases.iter().map(|own| format!("{own}, ")).collect();
                let spec = spec.detail(format!("{value}: {}else", cases.concat()));
                Spec { children: cases.len() + 1..=cases.len() + 1, ..spec }
            }
            Self::ForEach { list, item, takes, if_empty } => {
                let (label, tag, usage) = match takes {
                    true => ("take each", "LoopString", Usage::Update),
                    false => ("for each", "ForEach", Usage::Read),
                };
                let code = [37, (*takes).into(), *if_empty as u64];
                let spec = Spec::new(Shape::Decorator, label, tag, &code).keeps(Memory::Count);
                let spec = spec.using(list, usage).using(item, Usage::Create);
                let spec = spec.value(list).value(item).attribute(if_empty.name());
                Spec {
                    skips: *if_empty == Outcome::Skipped,
                    ..spec.detail(format!("{item} in {list}"))
                }
            }
            Self::Scope { ports, .. } => {
                let port = |(name, binding): &(String, _)| match binding {
                    Binding::Starts(value) => format!("{name} = {value}"),
                    Binding::Outer(outer) => format!("{name} is {outer}"),
                    Binding::Game(own) => format!("{name} is {own:?}"),
                    _ => name.clone(),
                };
                let ports = ports.iter().map(port).collect::<Vec<_>>().join(", ");
                Spec::new(Shape::Subtree, "subtree", "SubTree", &[18])
                    .flow(Flow::Through)
                    .detail(ports)
            }
        }
    }
}

impl<H: Host + ?Sized> Run<'_, H> {
    /// Says whether the script of `node` ran to its end.
    #[inline(always)]
    pub fn run_script(&mut self, node: usize) -> bool {
        let index = self.program.ops[node].expressions;
        self.host.has_store() && self.program.variables().run(self.host, Site::Part(node), index)
    }
}

impl DynRun<'_> {
    pub(super) fn scripted_turn(&mut self, kind: &Scripted<Indexed>, node: usize) -> Step {
        Step::Done(Status::from(match *kind {
            Scripted::Script(_) => self.run_script(node),
            Scripted::Unset(_) => self.assign(node, 0, Value::Unset),
            Scripted::WasUpdated(_) => self.was_updated(node),
            Scripted::ForEach { takes, if_empty, .. } => {
                return self.next_item(node, takes, if_empty).unwrap_or(Step::Done(Failure));
            }
            Scripted::Switch(..) => return Step::Fork,
            Scripted::Scope { .. } => return Step::Child(node + 1),
        }))
    }

    fn next_item(&mut self, node: usize, takes: bool, if_empty: Outcome) -> Option<Step> {
        let items = self.evaluate(
            node,
            0,
            ("a list", |list| match list {
                Value::List(items) => Some(items.clone()),
                _ => Vec::from_value(list).map(Into::into),
            }),
        )?;
        let place = if takes { 0 } else { *self.word(node) as usize };
        let Some(item) = items.get(place) else { return Some(self.instead(node, if_empty)) };
        *self.word(node) = u32::from(!takes) * (place as u32 + 1);
        if takes {
            // Its text may be replaced by a list.
            self.assign(node, 0, Value::Unset).then_some(())?;
            self.assign(node, 0, Value::List(items[1..].into())).then_some(())?;
        }
        self.assign(node, 1, item.clone()).then_some(Step::Child(node + 1))
    }

    pub(super) fn switch_tick(&mut self, node: usize) -> Step {
        let Some(chosen) = self.case_of(node) else { return Step::Done(Failure) };
        let others = self.program.children(node).filter(|&child| child != chosen);
        others.for_each(|other| self.halt_lane(other));
        self.child_turn(chosen)
    }

    /// As in BehaviorTree.CPP, a variable that is unset equals no case.
    fn case_of(&mut self, node: usize) -> Option<usize> {
        let (program, any) =
            (self.program, ("a value", Value::from_value as fn(&_) -> Option<Value>));
        let (variables, index) = (program.variables(), program.ops[node].expressions);
        let value = match variables.is_unset(self.host.values(), index) {
            true => Value::Unset,
            false => variables.subject(self.host, Site::Part(node), index)?,
        };
        for (place, child) in (1..).zip(program.children(node)) {
            if program.next_sibling(child).is_none()
                || self.evaluate(node, place, any)?.matches(&value)
            {
                return Some(child);
            }
        }
        None
    }

    /// What `convert` makes of the expression at `place` among those of `node`.
    pub(super) fn evaluate<T>(
        &mut self,
        node: usize,
        place: usize,
        convert: (&str, fn(&Value) -> Option<T>),
    ) -> Option<T> {
        let index = self.program.ops[node].expressions + place;
        self.program.variables().evaluate(self.host, (Site::Part(node), index), convert)
    }

    /// Writes to the variable that the expression at `place` is. Says whether it could.
    pub(super) fn assign(&mut self, node: usize, place: usize, value: Value) -> bool {
        let index = self.program.ops[node].expressions + place;
        self.program.variables().assign(self.host, (Site::Part(node), index), value)
    }

    pub(super) fn was_updated(&mut self, node: usize) -> bool {
        let flag = &mut self.host.values()[self.program.ops[node].cells.start];
        core::mem::replace(flag, Value::Bool(false)) == Value::Bool(true)
    }
}

impl<C> Scripted<C> {
    /// A loop over items goes on in the next tick.
    pub(super) fn after(&self, status: Status) -> Status {
        if matches!(self, Self::ForEach { .. }) && status == Success { Running } else { status }
    }
}

#[cfg(feature = "files")]
pub const XML: &[Entry] = &[
    Entry::leaf("Script", |xml| known(Scripted::Script(xml.script(0)?)))
        .ports(&[&["code"]])
        .help("Writes variables, and succeeds", "写入变量并成功"),
    Entry::leaf("ScriptCondition", |xml| known(crate::model::LeafNode::Check(xml.test(0)?)))
        .ports(&[&["code"]])
        .help("Succeeds if the expression holds", "表达式成立则成功"),
    Entry::leaf("SetBlackboard", |xml| {
        use ai_core::data::Operand;
        known(Scripted::Script(xml.variable(0)?.set(xml.text(1)?)))
    })
    .ports(&[&["output_key"], &["value"]])
    .help("Gives a variable a value", "给变量赋值"),
    Entry::leaf("UnsetBlackboard", |xml| known(Scripted::Unset(xml.variable(0)?)))
        .ports(&[&["key"]])
        .help("Takes a variable's value away", "清除变量的值"),
    Entry::leaf("WasEntryUpdated", |xml| known(Scripted::WasUpdated(xml.name(0)?)))
        .ports(&[&["entry"]])
        .help(
            "Succeeds if a variable was written since it last looked",
            "变量在上次查看后被写入过则成功",
        ),
    switch_of("Switch2", 2),
    switch_of("Switch3", 3),
    switch_of("Switch4", 4),
    switch_of("Switch5", 5),
    switch_of("Switch6", 6),
    Entry::new("Switch", 1..=usize::MAX, read_switch).ports(CASES).ours(
        "Runs the child of the first case that equals the variable, or else its last",
        "运行第一个与变量相等的情况，否则运行最后一个子节点",
    ),
    Entry::decorator("LoopString", |xml| read_loop(xml, true))
        .ports(&[&["queue"], &["value"], &["if_empty"]])
        .help(
            "Takes each item off a queue, and runs its child for it",
            "从队列逐个取出元素，为每个运行子节点",
        ),
    Entry::decorator("ForEach", |xml| read_loop(xml, false))
        .ports(&[&["queue"], &["value"], &["if_empty"]])
        .ours(
            "Runs its child for each item of a list, and leaves the list as it is",
            "为列表的每个元素运行子节点，不改变列表",
        ),
];

#[cfg(feature = "files")]
#[rustfmt::skip]
const CASES: &[&[&str]] = &[
    &["variable"], &["case_1"], &["case_2"], &["case_3"], &["case_4"], &["case_5"], &["case_6"],
    &["case_7"], &["case_8"], &["case_9"], &["case_10"], &["case_11"], &["case_12"],
];

#[cfg(feature = "files")]
const fn switch_of(id: &'static str, cases: usize) -> Entry {
    Entry::new(id, cases + 1..=cases + 1, read_switch).ports(CASES.split_at(cases + 1).0).help(
        "Runs the child of the first case that equals the variable, or else its last",
        "运行第一个与变量相等的情况，否则运行最后一个子节点",
    )
}

#[cfg(feature = "files")]
fn read_switch(xml: &mut Reader<'_>) -> Option<What> {
    let cases = (1..xml.element.children.len().min(xml.names.len())).map(|place| xml.value(place));
    let cases = cases.collect::<Option<_>>()?;
    known(Scripted::Switch(xml.value(0)?, cases))
}

/// BehaviorTree.CPP's loops take each item off a queue that is a variable.
#[cfg(feature = "files")]
fn read_loop(xml: &mut Reader<'_>, takes: bool) -> Option<What> {
    use ai_core::data::Term;
    let list = xml.text(0)?;
    let (list, takes) = match list.term() {
        Term::Value(text) => (xml.list(text)?.into(), false),
        _ => (list, takes),
    };
    let item = if xml.has(1) { xml.variable(1)? } else { Term::Variable("_item".into()).into() };
    known(Scripted::ForEach { list, item, takes, if_empty: xml.outcome(2, Outcome::Success)? })
}
