//! The nodes of a tree by their numbers, each as what it is to a chart.

use std::time::Duration;

use ai_bt::{
    Abort,
    model::{
        Chain, Conditional, Decorator, Ending, Guarded, Kind, LeafNode, Listener, Loop, Outcome,
        Parallel, Reactive, Scripted, Upkeep,
    },
};
use ai_core::{
    Inner, Site,
    data::{Expr, Operand, Operator},
    engine::nested,
    text::Leaf,
};

use super::{Refusal, decision::Guard};

type Node = ai_bt::Node<Leaf, Leaf>;

/// How a node ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum End {
    Success,
    Failure,
    Skipped,
}

impl End {
    /// `None` for `Running`.
    pub fn of(outcome: Outcome) -> Option<Self> {
        match outcome {
            Outcome::Running => None,
            Outcome::Success => Some(Self::Success),
            Outcome::Failure => Some(Self::Failure),
            Outcome::Skipped => Some(Self::Skipped),
        }
    }
}

/// What a node does. Kinds that a chart treats alike are one role.
#[derive(Clone)]
pub enum Role {
    /// It only reads conditions, however many nodes it has, and succeeds if this holds.
    Test(Guard),
    Action(Leaf),
    Brain(Box<Inner<Leaf, Leaf>>),
    /// For ever without a time.
    Wait(Option<Duration>),
    /// With the guard that must hold then.
    AwaitEvent(String, Guard),
    Perform(Leaf),
    Script(Expr<Leaf>),
    /// It goes on to the next child after this end. One that `is_paced` waits after an instant child.
    Chain {
        on: End,
        is_paced: bool,
        remembers: bool,
    },
    /// The same from its first child in every tick.
    Reactive(End),
    IfElse,
    TryCatch,
    /// It runs the first child whose guard holds, and leaves that when another is the first.
    Switch(Vec<Guard>),
    Priority,
    /// With the event that it listens for, if any.
    Branch(Guard, Abort, Option<String>),
    Interrupt,
    /// It goes round after this end, or after either.
    Loop {
        on: Option<End>,
        times: Option<u32>,
        is_paced: bool,
    },
    /// It ends so after its child's success, and after its failure.
    Map([End; 2]),
    /// It ends so when the time is up.
    Timeout(Duration, End),
    Cooldown(Duration),
    RunOnce {
        then_skip: bool,
    },
    Finally(Leaf),
    /// It gives this in place of its child unless the guard holds: at its start or, with `true`, always.
    Guarded(Guard, Outcome, bool),
    After(Ending, Expr<Leaf>),
    /// It ends at so many successes or failures, or else when all have ended.
    Parallel {
        successes: usize,
        failures: usize,
        waits_for_all: bool,
    },
}

pub struct Item {
    pub role: Role,
    pub name: String,
    pub parent: Option<usize>,
    pub children: Vec<usize>,
}

/// In the order of the tree's outline.
pub struct Nodes(Vec<Item>);

impl std::ops::Deref for Nodes {
    type Target = [Item];

    fn deref(&self) -> &[Item] {
        &self.0
    }
}

/// The guard that holds when `node` succeeds, if it does nothing but read conditions.
fn as_guard(node: &Node) -> Option<Guard> {
    let children = || node.children.iter().map(as_guard).collect::<Option<Vec<_>>>();
    let joined = |join: fn(Vec<Guard>) -> Guard| {
        children().map(|mut all| if all.len() == 1 { all.remove(0) } else { join(all) })
    };
    match &node.kind {
        Kind::Leaf(LeafNode::Check(guard)) => Some(guard.clone()),
        Kind::Leaf(LeafNode::Succeed) => Some(Guard::always()),
        Kind::Leaf(LeafNode::Fail) => Some(Guard::Any(Vec::new())),
        Kind::Chain(Chain::Sequence)
        | Kind::Reactive(Reactive::Sequence)
        | Kind::Decorator(Decorator::Subtree) => joined(Guard::All),
        Kind::Chain(Chain::Fallback) | Kind::Reactive(Reactive::Fallback) => joined(Guard::Any),
        Kind::Decorator(Decorator::Invert) => joined(Guard::All).map(|own| !own),
        Kind::Decorator(Decorator::ForceSuccess) => children().map(|_| Guard::always()),
        Kind::Decorator(Decorator::ForceFailure) => children().map(|_| Guard::Any(Vec::new())),
        Kind::Chain(Chain::IfElse) | Kind::Reactive(Reactive::WhileElse) => {
            let mut all = children()?.into_iter();
            let (test, then) = (all.next()?, all.next()?);
            Some(all.fold(test.clone() & then, |own, or_else| own | (!test.clone() & or_else)))
        }
        _ => None,
    }
}

/// Whether `node` always ends in the tick in which it starts, and keeps nothing.
fn is_instant(node: &Node) -> bool {
    node.nodes().all(|own| {
        matches!(
            own.kind,
            Kind::Leaf(
                LeafNode::Check(_) | LeafNode::Succeed | LeafNode::Fail | LeafNode::Perform(_)
            ) | Kind::Scripted(Scripted::Script(_))
                | Kind::Chain(Chain::Sequence | Chain::Fallback | Chain::IfElse)
                | Kind::Decorator(
                    Decorator::Invert
                        | Decorator::ForceSuccess
                        | Decorator::ForceFailure
                        | Decorator::Subtree
                )
        )
    }) || as_guard(node).is_some()
}

fn role(node: &Node) -> Result<Role, &'static str> {
    use End::*;
    const CHANCE: &str = "a chart has no choice by chance or by score";
    const RESTARTS: &str = "it starts a child again in every tick while another runs, which no transition does; a `Priority` of `During` branches would convert";
    if let Some(guard) = as_guard(node) {
        return Ok(Role::Test(guard));
    } else if node.settings.iter().any(|own| own.0 == ai_bt::Setting::Longest) {
        return Err(CHANCE);
    } else if !node.settings.is_empty() && !matches!(node.kind, Kind::Pick(_)) {
        return Err("one of its settings comes from an expression");
    }
    let chain = |on, is_paced, remembers| Role::Chain { on, is_paced, remembers };
    let count = node.children.len();
    let reactive = |on| {
        node.children[..count - 1]
            .iter()
            .all(is_instant)
            .then_some(Role::Reactive(on))
            .ok_or(RESTARTS)
    };
    Ok(match node.kind.clone() {
        Kind::Leaf(LeafNode::Action(action)) => Role::Action(action),
        Kind::Leaf(LeafNode::Perform(action)) => Role::Perform(action),
        Kind::Leaf(LeafNode::Brain(inner)) => Role::Brain(inner),
        Kind::Leaf(LeafNode::Wait(Duration::ZERO)) => Role::Test(Guard::always()),
        Kind::Leaf(LeafNode::Wait(time)) => {
            Role::Wait(Some(time).filter(|own| own.as_nanos() < u64::MAX.into()))
        }
        Kind::Chain(Chain::Sequence) => chain(Success, false, false),
        Kind::Chain(Chain::Fallback) => chain(Failure, false, false),
        Kind::Chain(Chain::MemorySequence) => chain(Success, true, true),
        Kind::Chain(Chain::AsyncSequence) => chain(Success, true, false),
        Kind::Chain(Chain::AsyncFallback) => chain(Failure, true, false),
        Kind::Chain(Chain::IfElse) => Role::IfElse,
        Kind::Guarded(Guarded::Priority) => Role::Priority,
        Kind::Guarded(Guarded::Branch(guard, abort)) => Role::Branch(guard, abort, None),
        Kind::Listener(Listener::Branch(event, guard)) => {
            Role::Branch(guard, Abort::Lower, Some(event))
        }
        Kind::Listener(Listener::Wait(event, guard)) => Role::AwaitEvent(event, guard),
        Kind::Loop(Loop::Repeat(times)) => Role::Loop { on: Some(Success), times, is_paced: true },
        Kind::Loop(Loop::Retry(times)) => Role::Loop { on: Some(Failure), times, is_paced: true },
        Kind::Loop(Loop::KeepRunning) => {
            Role::Loop { on: Some(Success), times: None, is_paced: false }
        }
        Kind::Loop(Loop::Forever) => Role::Loop { on: None, times: None, is_paced: false },
        Kind::Decorator(Decorator::Invert) => Role::Map([Failure, Success]),
        Kind::Decorator(Decorator::ForceSuccess) => Role::Map([Success; 2]),
        Kind::Decorator(Decorator::ForceFailure) => Role::Map([Failure; 2]),
        Kind::Decorator(Decorator::Subtree) | Kind::Reactive(Reactive::NoTimeout) => {
            Role::Map([Success, Failure])
        }
        Kind::Scripted(Scripted::Scope { ports, .. }) if ports.is_empty() => {
            Role::Map([Success, Failure])
        }
        Kind::Scripted(Scripted::Scope { .. }) => {
            return Err("a chart has no variables of a subtree's own");
        }
        Kind::Decorator(Decorator::Cooldown(time)) => Role::Cooldown(time),
        Kind::Decorator(Decorator::RunOnce { then_skip }) => Role::RunOnce { then_skip },
        Kind::Decorator(Decorator::Finally(action)) => Role::Finally(action),
        Kind::Reactive(Reactive::Sequence) => reactive(Success)?,
        Kind::Reactive(Reactive::Fallback) => reactive(Failure)?,
        Kind::Reactive(Reactive::WhileElse) => {
            let test = as_guard(&node.children[0]).ok_or(RESTARTS)?;
            Role::Switch(vec![Guard::Any(Vec::new()), test, Guard::always()])
        }
        Kind::Scripted(Scripted::Switch(value, cases)) => {
            let equals = |case| Expr::apply(Operator::Equal, [value.clone(), case]).holds();
            Role::Switch(cases.into_iter().map(equals).chain([Guard::always()]).collect())
        }
        Kind::Reactive(Reactive::Interrupt) => Role::Interrupt,
        Kind::Reactive(Reactive::Timeout(time)) => Role::Timeout(time, Failure),
        Kind::Parallel(Parallel::Quorum { successes, failures, .. }) => {
            let (successes, failures) = (successes.unwrap_or(count), failures.unwrap_or(count));
            match node.children.last().map(role) {
                _ if successes == 0 || failures == 0 => {
                    return Err("it ends whatever its children do");
                }
                Some(Ok(Role::Wait(Some(time)))) if (count, successes, failures) == (2, 1, 1) => {
                    Role::Timeout(time, Success)
                }
                _ => Role::Parallel {
                    successes,
                    failures: failures.min(count - successes + 1),
                    waits_for_all: false,
                },
            }
        }
        Kind::Parallel(Parallel::All { failures }) => Role::Parallel {
            successes: count,
            failures: failures.unwrap_or(count),
            waits_for_all: true,
        },
        Kind::Conditional(Conditional::Unless(guard, gives)) => Role::Guarded(!guard, gives, false),
        Kind::Conditional(Conditional::If(guard, gives)) => Role::Guarded(guard, gives, false),
        Kind::Conditional(Conditional::While(guard, gives)) => Role::Guarded(guard, gives, true),
        Kind::Conditional(Conditional::After(ending, script)) if ending != Ending::Halt => {
            Role::After(ending, script)
        }
        Kind::Scripted(Scripted::Script(script)) => Role::Script(script),
        Kind::Upkeep(Upkeep::TryCatch { on_halt: false }) => Role::TryCatch,
        Kind::Pick(_) => return Err(CHANCE),
        Kind::Custom(_) => return Err("its rule is the game's own code"),
        _ => return Err("a chart has nothing that does the same"),
    })
}

impl Nodes {
    pub fn new(root: &Node) -> Result<Self, Refusal> {
        let mut all: Vec<Item> = Vec::new();
        for (number, row) in nested::walk(root).enumerate() {
            let role = role(row.part)
                .map_err(|why| Refusal { site: Site::Part(number), why: why.into() })?;
            // A test is one step, and the wait of a race is its timer.
            let parent = row.parent.filter(|&own| !matches!(all[own].role, Role::Test(_)));
            match parent.map(|own| &mut all[own]) {
                Some(own @ Item { role: Role::Timeout(..), .. })
                    if row.place > 0 && own.name.is_empty() =>
                {
                    own.name.clone_from(&row.part.name)
                }
                Some(Item { role: Role::Timeout(..), .. }) if row.place > 0 => {}
                Some(own) => own.children.push(number),
                None => {}
            }
            all.push(Item {
                role,
                name: row.part.name.clone(),
                parent: row.parent,
                children: Vec::new(),
            });
        }
        Ok(Self(all))
    }

    /// `node`, its parent, and so on up to the root.
    pub fn ancestry(&self, node: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(node), |&own| self[own].parent)
    }

    /// The place of `child` under its parent.
    pub fn place(&self, child: usize) -> usize {
        let siblings = self[child].parent.map_or(&[][..], |own| &self[own].children);
        siblings.iter().position(|&own| own == child).unwrap_or(0)
    }

    /// `node` and all below it.
    pub fn family(&self, node: usize) -> Vec<usize> {
        [node]
            .into_iter()
            .chain(self[node].children.iter().flat_map(|&own| self.family(own)))
            .collect()
    }

    /// Whether it needs to know if its child has started in this tick.
    pub fn is_paced(&self, node: usize) -> bool {
        matches!(
            self[node].role,
            Role::Chain { is_paced: true, .. }
                | Role::Loop { is_paced: true, times: None | Some(2..), .. }
        )
    }

    /// Whether it performs an action or writes a variable of the tree's, or a node below it does.
    pub fn has_effects(&self, node: usize) -> bool {
        let has = |own: usize| {
            matches!(
                self[own].role,
                Role::Perform(_) | Role::Script(_) | Role::After(..) | Role::Finally(_)
            )
        };
        self.family(node).into_iter().any(has)
    }

    /// Whether it lies in a child of a parallel node whose earlier children must have had their turns before it
    /// decides anything. A chart polls in all its regions before any of them works.
    pub fn waits_its_turn(&self, node: usize) -> bool {
        let can_end = |own: &usize| {
            !matches!(self[*own].role, Role::Loop { on: None, .. } | Role::Wait(None))
        };
        self.ancestry(node).filter_map(|own| Some((own, self[own].parent?))).any(
            |(child, parent)| {
                matches!(self[parent].role, Role::Parallel { .. })
                    && self.place(child) > 0
                    && (self[parent].children.iter().any(can_end) || self.has_effects(parent))
            },
        )
    }
}
