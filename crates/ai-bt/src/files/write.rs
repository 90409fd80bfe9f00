//! A tree as BehaviorTree.CPP XML.

use alloc::{
    collections::{BTreeMap, BTreeSet},
    format,
    string::{String, ToString},
    vec::Vec,
};

use ai_core::{
    Guard,
    Status::{Failure, Success},
    text::{
        CannotWrite, Leaf,
        format::{
            Element, MILLISECOND, Writable, is_identifier, unbind, unbind_for_guard, write_time,
        },
    },
};

use super::{
    built_in::ABORTS,
    catalogue::{SCRIPTS, lookup},
    read::LONG_FORMS,
};
use crate::{
    Abort,
    kind::{Fork, Kind, NEVER, Order, Pace},
    program::Program,
};

const MAIN: &str = "MainTree";

pub(super) fn write<C, A>(program: &Program<C, A>) -> Result<String, CannotWrite>
where
    C: Writable,
    A: Writable,
{
    let mut writer = Writer {
        program,
        subtrees: Vec::new(),
        ids: BTreeMap::new(),
        model: BTreeMap::new(),
        ambiguous: ambiguous(program),
    };
    let main = Element::new("BehaviorTree").with("ID", MAIN).holding([writer.node(0)?]);
    let model = writer.model.into_iter().map(|((category, id), ports)| {
        let about = lookup(&id).and_then(|entry| entry.about).filter(|_| ports.is_built_in);
        let about = about.map(|about| {
            Element::new("MetadataFields")
                .holding([Element::new("Metadata").with("description", about)])
        });
        let ports =
            ports.names.into_iter().map(|name| Element::new("input_port").with("name", name));
        Element::new(category).with("ID", id).with("editable", "true").holding(ports.chain(about))
    });
    let root = Element::new("root").with("BTCPP_format", 4).with("main_tree_to_execute", MAIN);
    Ok(root
        .holding([main])
        .holding(writer.subtrees)
        .holding([Element::new("TreeNodesModel").holding(model)])
        .to_document())
}

#[derive(Default)]
struct Ports {
    names: BTreeSet<String>,
    is_built_in: bool,
}

struct Writer<'a, C, A> {
    program: &'a Program<C, A>,
    subtrees: Vec<Element>,
    /// For each subtree's ID, the text of its body.
    ids: BTreeMap<String, String>,
    /// By category and ID.
    model: BTreeMap<(&'static str, String), Ports>,
    ambiguous: BTreeSet<String>,
}

/// The names that are both a condition's and an action's.
fn ambiguous<C: Writable, A: Writable>(program: &Program<C, A>) -> BTreeSet<String> {
    let (mut conditions, mut actions) = (BTreeSet::new(), BTreeSet::new());
    let name = |leaf: Result<Leaf, _>| leaf.ok().map(|leaf| String::from(leaf.name()));
    for op in &program.ops {
        match &op.kind {
            Kind::Check(Guard::Is(condition)) => conditions.extend(name(unbind(condition))),
            Kind::Action(action) => actions.extend(name(unbind(action))),
            _ => {}
        }
    }
    &conditions & &actions
}

impl<C: Writable, A: Writable> Writer<'_, C, A> {
    fn node(&mut self, node: usize) -> Result<Element, CannotWrite> {
        let (program, name) = (self.program, &self.program.names[node]);
        let children =
            program.children(node).map(|child| self.node(child)).collect::<Result<Vec<_>, _>>()?;
        let element = match &program.ops[node].kind {
            Kind::Action(action) => self.leaf("Action", &unbind(action)?)?,
            Kind::Check(Guard::Is(condition)) => self.leaf("Condition", &unbind(condition)?)?,
            Kind::Subtree => return Ok(self.subtree(name, children)),
            kind => {
                let element = built_in(kind, children.len())?.holding(children);
                if let Some(entry) = lookup(&element.tag).filter(|entry| entry.about.is_some()) {
                    let names = entry.ports.iter().map(|names| names[0].into()).collect();
                    self.model.insert(
                        (entry.category(), entry.id.into()),
                        Ports { names, is_built_in: true },
                    );
                }
                element
            }
        };
        Ok(element.with_some("name", Some(name).filter(|name| !name.is_empty())))
    }

    fn leaf(&mut self, category: &'static str, leaf: &Leaf) -> Result<Element, CannotWrite> {
        let id = leaf.name();
        let has = |port: &str| leaf.parameters().any(|(key, _)| key == port);
        let reads_as_built_in = lookup(id).is_some_and(|entry| {
            entry.children == (0..=0) && entry.ports.iter().all(|names| has(names[0]))
        });
        if reads_as_built_in || SCRIPTS.contains(&id) {
            return Err(CannotWrite::new(format!(
                "`{leaf}` would be read as the built-in node `{id}`; rename it"
            )));
        }
        let is_reserved =
            |key: &str| ["name", "ID"].contains(&key) || key.starts_with('_') || !is_xml_name(key);
        if let Some((key, _)) = leaf.parameters().find(|(key, _)| is_reserved(key)) {
            return Err(CannotWrite::new(format!(
                "a file cannot hold the parameter `{key}` of `{id}`; rename it"
            )));
        }
        // The short form needs a name that is a tag, and that means nothing else in this file.
        let is_short = is_xml_name(id)
            && lookup(id).is_none()
            && !LONG_FORMS.contains(&id)
            && !self.ambiguous.contains(id);
        let ports = &mut self.model.entry((category, id.into())).or_default().names;
        ports.extend(leaf.parameters().map(|(key, _)| key.to_string()));
        let element =
            if is_short { Element::new(id) } else { Element::new(category).with("ID", id) };
        Ok(leaf.parameters().fold(element, |element, (key, value)| element.with(key, value)))
    }

    /// Equal subtrees of one name are written once, and different ones are numbered.
    fn subtree(&mut self, name: &str, body: Vec<Element>) -> Element {
        let text: String = body.iter().map(Element::to_document).collect();
        let name = if name.trim().is_empty() { "Subtree" } else { name.trim() };
        let mut ids = (1..).map(|nth| if nth == 1 { name.into() } else { format!("{name}_{nth}") });
        let is_free =
            |id: &String| id != MAIN && self.ids.get(id).is_none_or(|other| *other == text);
        let id = ids.find(is_free).unwrap_or_default();
        if self.ids.insert(id.clone(), text).is_none() {
            self.subtrees.push(Element::new("BehaviorTree").with("ID", &id).holding(body));
        }
        // Keys in a compiled tree are already those of the outermost blackboard.
        Element::new("SubTree").with("ID", id).with("_autoremap", "true")
    }
}

fn built_in<C, A>(kind: &Kind<C, A>, children: usize) -> Result<Element, CannotWrite>
where
    C: Writable,
    A: Writable,
{
    let new = Element::new;
    let either = |on, a, b| new(if on == Success { a } else { b });
    let msec = |tag, time| new(tag).with("msec", write_time(time, MILLISECOND));
    let guarded = |tag, guard: &Guard<C>| {
        Ok(new(tag).with("if", guard.as_ref().try_map(&mut unbind_for_guard)?))
    };
    let count = |count: usize| {
        if count == children { "-1".into() } else { count.min(i32::MAX as usize).to_string() }
    };
    Ok(match *kind {
        Kind::Perform(ref action) => new("Perform").with("action", unbind_for_guard(action)?),
        Kind::Finally(ref action) => new("Finally").with("action", unbind_for_guard(action)?),
        Kind::Score(ref condition) => new("Score").with("of", unbind_for_guard(condition)?),
        Kind::Check(ref guard) => guarded("Check", guard)?,
        Kind::Branch(ref guard, Abort::Nothing) if guard.is_always() => new("Otherwise"),
        Kind::Branch(ref guard, Abort::Lower) => guarded("Once", guard)?,
        Kind::Branch(ref guard, Abort::Both) => guarded("During", guard)?,
        Kind::Branch(ref guard, abort) => {
            guarded("Branch", guard)?.with("abort", ABORTS[abort as usize].0)
        }
        Kind::Wait(NEVER) => new("WaitForever"),
        Kind::Wait(time) => msec("Sleep", time),
        Kind::Constant(status) => either(status, "AlwaysSuccess", "AlwaysFailure"),
        Kind::Chain { on } => either(on, "Sequence", "Fallback"),
        Kind::MemorySequence => new("SequenceWithMemory"),
        Kind::Pick { on, by: Order::Shuffle } => either(on, "ShuffledSequence", "ShuffledFallback"),
        Kind::Pick { by: Order::Weight, .. } => new("WeightedFallback"),
        Kind::Pick { by: Order::Score, .. } => new("UtilityFallback"),
        Kind::Weight(weight) => new("Weight").with("value", weight),
        Kind::Priority => new("Priority"),
        Kind::IfElse => new("IfThenElse"),
        Kind::Loop { on: None, .. } => new("Forever"),
        Kind::Loop { pace: Pace::NextTick, .. } => new("KeepRunningUntilFailure"),
        Kind::Loop { pace: Pace::Eager, .. } => new("RepeatAtOnce"),
        Kind::Loop { on: Some(Failure), times, .. } => {
            new("RetryUntilSuccessful").with("num_attempts", times.map_or(-1, i64::from))
        }
        Kind::Loop { times, .. } => new("Repeat").with("num_cycles", times.map_or(-1, i64::from)),
        Kind::Map { success, failure } if success != failure => new("Inverter"),
        Kind::Map { success, .. } => either(success, "ForceSuccess", "ForceFailure"),
        Kind::Cooldown(time) => msec("Cooldown", time),
        Kind::RunOnce { then } => new("RunOnce").with("then_skip", then.is_some()),
        Kind::Fork(Fork::Reactive { on }) => either(on, "ReactiveSequence", "ReactiveFallback"),
        Kind::Fork(Fork::WhileElse) => new("WhileDoElse"),
        Kind::Fork(Fork::Parallel { successes, failures }) => new("Parallel")
            .with("success_count", count(successes))
            .with("failure_count", count(failures)),
        Kind::Fork(Fork::ParallelAll { failures }) => {
            new("ParallelAll").with("max_failures", count(failures))
        }
        Kind::Fork(Fork::Timeout(time)) => msec("Timeout", time),
        Kind::Fork(Fork::Interrupt) => new("Interrupt"),
        Kind::Fork(Fork::Restart) => new("RestartEachTick"),
        Kind::Fork(Fork::InOrder) => new("SucceedInOrder"),
        Kind::Fork(Fork::Rounds) => new("WhileAll"),
        Kind::Action(_) | Kind::Subtree => unreachable!("these are not in the catalogue"),
    })
}

fn is_xml_name(name: &str) -> bool {
    is_identifier(name)
        && !name.contains(':')
        && name.starts_with(|c: char| c.is_alphabetic() || c == '_')
}
