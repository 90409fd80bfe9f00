//! A view of a model that is the same for trees and charts, for drawing and explaining.

use alloc::{format, string::String, vec::Vec};

use crate::{
    Guard, Site,
    engine::{Fingerprint, as_in_a_file},
};

/// The parts of a tree or a chart, and a chart's transitions.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Outline {
    /// Which kind of brain it is.
    pub form: Form,
    /// Nodes or states in document order, each after its parent.
    ///
    /// Part 0 of a chart is the chart itself. A file of several trees has several roots. The parts
    /// of each [inner brain](Part::inner) follow all those of the brain that holds it.
    pub parts: Vec<Part>,
    /// A chart's transitions, and then those of inner charts.
    pub edges: Vec<Edge>,
}

/// The two kinds of brain.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Form {
    /// A behaviour tree.
    Tree,
    /// A statechart.
    Chart,
}

/// A node of a tree or a state of a chart.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Part {
    /// The part that holds it.
    pub parent: Option<usize>,
    /// What sort of thing it is.
    pub shape: Shape,
    /// A state's name, a leaf's action or guard, or another node's kind: `sequence`, `once`.
    pub label: String,
    /// A state's actions, a branch's guard, or a node's parameters and name. May be empty.
    pub detail: String,
    /// The name that a tree's author gave it, which ends its detail too. Usually empty.
    pub name: String,
    /// Whether its parent state starts in it.
    pub initial: bool,
    /// The guard of a condition or a branch, over the names of its conditions.
    pub test: Option<Guard<String>>,
    /// The state that this region works only in.
    pub gate: Option<usize>,
    /// The form of the inner brain whose root it is. Its parent runs that brain.
    pub inner: Option<Form>,
}

/// What sort of thing a [`Part`] is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Shape {
    /// Runs children in turn until one fails.
    Sequence,
    /// Runs children in turn until one succeeds.
    Fallback,
    /// Picks among its children: a priority, an interrupt, an if, a random or utility choice.
    Choice,
    /// A guarded child of a choice. Its detail is the guard.
    Branch,
    /// Runs its children side by side: a parallel node, or a state whose children are regions.
    Parallel,
    /// Changes how its one child runs.
    Decorator,
    /// A named tree.
    Subtree,
    /// A leaf that asks.
    Condition,
    /// A leaf that does.
    Action,
    /// A leaf that lets time pass.
    Wait,
    /// Something in a file that can be drawn but not run.
    Unsupported,
    /// A state, in which at most one child is active.
    State,
    /// A state that ends its parent.
    Final,
    /// Where its parent was when it was last left.
    History,
}

/// A transition.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Edge {
    /// The state that it belongs to.
    pub from: usize,
    /// Its targets. None for a targetless transition, and for a pop that has no fallback.
    pub to: Vec<usize>,
    /// What sort it is.
    pub kind: EdgeKind,
    /// What sets it off: `success`, `after 2 s`, an event. Empty if its guard is polled.
    pub trigger: String,
    /// Its guard. Empty if it has none.
    pub guard: String,
    /// The actions that it performs on the way. May be empty.
    pub actions: String,
    /// What sort of thing its trigger is.
    pub trigger_kind: TriggerKind,
    /// Its guard, if it has one, over the names of its conditions.
    pub test: Option<Guard<String>>,
    /// Whether the states that it enters rest until the next tick.
    pub next_tick: bool,
}

/// What sort of thing sets an [`Edge`] off.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum TriggerKind {
    /// Nothing but its guard.
    Polled,
    /// An event.
    Event,
    /// The end of a state's action.
    Result,
    /// The time that its state has been active.
    Timer,
}

/// What sort of transition an [`Edge`] is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum EdgeKind {
    /// An ordinary one.
    Plain,
    /// From any state inside its source, ahead of their own transitions.
    Any,
    /// Keeps the place that it leaves on the stack.
    Push,
    /// Returns to the place on the stack.
    Pop,
    /// From a history state to where it leads before anything is recorded.
    Default,
}

impl Outline {
    /// An outline with nothing in it yet.
    pub fn new(form: Form) -> Self {
        Self { form, parts: Vec::new(), edges: Vec::new() }
    }

    /// Adds the outline of a brain that the part `holder` runs.
    pub fn nest(&mut self, holder: usize, inner: Self) {
        let first = self.parts.len();
        self.parts.extend(inner.parts.into_iter().map(|part| Part {
            parent: Some(part.parent.map_or(holder, |parent| parent + first)),
            gate: part.gate.map(|gate| gate + first),
            inner: part.parent.map_or(Some(inner.form), |_| part.inner),
            ..part
        }));
        self.edges.extend(inner.edges.into_iter().map(|edge| Edge {
            from: edge.from + first,
            to: edge.to.iter().map(|target| target + first).collect(),
            ..edge
        }));
    }

    /// The form of the brain that `part` belongs to, which may be an inner one.
    pub fn form_of(&self, part: usize) -> Form {
        self.ancestry(part).find_map(|at| self.parts.get(at)?.inner).unwrap_or(self.form)
    }

    /// `part`, then its parent, and so on up to a root.
    pub fn ancestry(&self, part: usize) -> impl Iterator<Item = usize> + '_ {
        core::iter::successors(Some(part), |&part| self.parts.get(part)?.parent)
    }

    /// All its parts, and then all its edges.
    pub fn sites(&self) -> impl Iterator<Item = Site> + use<> {
        (0..self.parts.len()).map(Site::Part).chain((0..self.edges.len()).map(Site::Edge))
    }

    /// What people call one of its [`sites`](Self::sites): `Eat`, `during Chased`, `Seeking → Eating`.
    pub fn name(&self, site: Site) -> String {
        let label = |&part: &usize| self.parts[part].label.as_str();
        let name = match site {
            Site::Part(part) if self.form_of(part) == Form::Chart => label(&part).into(),
            Site::Part(part) => format!("{} {}", label(&part), self.parts[part].detail),
            Site::Edge(edge) => {
                let edge = &self.edges[edge];
                let targets: Vec<_> = edge.to.iter().map(label).collect();
                let cause = if edge.trigger.is_empty() { &edge.guard } else { &edge.trigger };
                match targets.join(", ").as_str() {
                    "" => format!("{}: {cause}", label(&edge.from)),
                    targets => format!("{} → {targets}", label(&edge.from)),
                }
            }
        };
        as_in_a_file(name.trim())
    }

    /// The sites that have this [`name`](Self::name), in order.
    pub fn named<'a>(&'a self, name: &'a str) -> impl Iterator<Item = Site> + 'a {
        self.sites().filter(move |&site| self.name(site) == name)
    }

    pub(crate) fn fingerprint(&self) -> u64 {
        let mut fingerprint = Fingerprint::default();
        fingerprint.text(&format!("{self:?}"));
        fingerprint.finish().into()
    }
}

impl Part {
    /// A part that is not initial.
    pub fn new(parent: Option<usize>, shape: Shape, label: String, detail: String) -> Self {
        let name = String::new();
        Self {
            parent,
            shape,
            label,
            detail,
            name,
            initial: false,
            test: None,
            gate: None,
            inner: None,
        }
    }
}

impl Edge {
    /// An edge with no trigger or guard.
    pub fn new(from: usize, to: Vec<usize>, kind: EdgeKind) -> Self {
        Self {
            from,
            to,
            kind,
            trigger: String::new(),
            guard: String::new(),
            actions: String::new(),
            trigger_kind: TriggerKind::Polled,
            test: None,
            next_tick: false,
        }
    }
}
