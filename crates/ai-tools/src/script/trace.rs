//! Running a brain on a script, and writing down what it does.

use std::{
    collections::{BTreeMap, BTreeSet},
    iter,
};

use ai_core::{
    Agent, Brain, Loss, Note, Observer, Outline, Patch, Refusal, RunState, Site, Status, Turn,
    data::{Context, DataError, Value, Var},
    text::Leaf,
};
use serde::Serialize;

use super::{Script, cue::Cue};
use crate::UntypedBrain;

/// In one step.
const MOST_ERRORS: usize = 20;

/// What a brain did in one step, as `sisters trace` prints it.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct TraceLine {
    /// A tree's root, as of the last tick.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub status: Option<Status>,
    /// A chart's active atomic states.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub active: Option<Vec<String>>,
    /// A chart's `exit S` and `enter S`, in order.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub changes: Option<Vec<String>>,
    /// `check C`, `start A` and `resume A`, in order.
    pub calls: Vec<String>,
    /// The running actions that were stopped.
    pub halted: Vec<String>,
    /// The main tree's variables that have a value, if the brain has variables.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub vars: Option<BTreeMap<String, Value>>,
    /// The expressions that could not be worked out, each with its place and why.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub errors: Vec<String>,
    /// In a `reload` step, what the agent lost.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub lost: Option<Vec<Loss>>,
    /// The calls and halts of leaves that have parameters, with those.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub parameters: Vec<String>,
    /// Entry, exit, transition and clean-up actions.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub performed: Vec<String>,
    /// The texts of a chart's `log`s.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub logged: Vec<String>,
    /// The states of a ring that was stopped.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub ring: Vec<String>,
    /// The limits that were run into.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub refused: Vec<Refusal>,
}

impl UntypedBrain {
    /// One line for each step of `script`, and for a chart a first one for its start. The lines end
    /// early at a reload that [`Script::check_reloads`] refuses.
    pub fn trace<'a>(&'a self, script: &'a Script) -> impl Iterator<Item = TraceLine> + 'a {
        let (mut state, start) = match self {
            Self::Tree(tree) => (tree.spawn(), None),
            Self::Chart(chart) => (chart.spawn(), Some(None)),
        };
        let starts_later = script.steps.first().is_some_and(|cue| cue.start);
        let (mut brain, mut file, mut outline) = (self, None, self.outline());
        let (mut status, mut active, mut patches) =
            (Status::Running, BTreeSet::new(), BTreeMap::new());
        let cues = script.steps.iter().flat_map(|cue| iter::repeat_n(Some(cue), cue.times()));
        start.into_iter().chain(cues).map_while(move |cue| {
            let mut scribe =
                Scribe { outline: &outline, active: &mut active, line: TraceLine::default() };
            for (name, value) in cue.iter().flat_map(|cue| &cue.set) {
                scribe.line.errors.extend(brain.set(&mut state, name, value));
            }
            let mut line = match cue.and_then(|cue| Some((cue, cue.reload.as_ref()?))) {
                Some((cue, name)) => {
                    let next = &script.reloads[name];
                    let patch =
                        patches.entry((file, name)).or_insert_with(|| next.patch_from(brain));
                    let line = scribe.reload(patch.as_ref()?, &mut state, cue);
                    (brain, file, outline) = (next, Some(name), next.outline());
                    active = brain.atomic_states(&state, &outline);
                    line
                }
                None if cue.is_none() && starts_later => scribe.line,
                None => {
                    status = brain.step(&mut state, cue, &mut scribe).unwrap_or(status);
                    scribe.line
                }
            };
            if let Self::Chart(_) = self {
                line.active =
                    Some(active.iter().map(|&state| outline.parts[state].label.clone()).collect());
                line.changes = line.changes.or_else(|| line.lost.is_none().then(Vec::new));
            } else {
                (line.status, line.changes) = (Some(status), None);
            }
            Some(TraceLine { vars: brain.main_variables(&state), ..line })
        })
    }

    /// Gives what went wrong. For a variable that the brain lacks there has been a warning.
    fn set(&self, state: &mut RunState, name: &str, value: &Value) -> Option<String> {
        let Self::Tree(tree) = self else { return None };
        let error = tree.set_variable(state, &Var::named(name), value.clone()).err()?;
        (!matches!(error, DataError::NoSuchVariable(_))).then(|| format!("`set`: {error}"))
    }

    fn main_variables(&self, state: &RunState) -> Option<BTreeMap<String, Value>> {
        let Self::Tree(tree) = self else { return None };
        let all = tree.variables(state).ok().filter(|all| !all.is_empty())?;
        // A subtree's own have the number of its use in their names.
        Some(
            all.into_iter().filter(|(name, value)| value.is_set() && !name.contains('#')).collect(),
        )
    }

    fn atomic_states(&self, state: &RunState, outline: &Outline) -> BTreeSet<usize> {
        let Self::Chart(chart) = self else { return BTreeSet::new() };
        let names: BTreeSet<_> =
            chart.states(state).into_iter().flatten().map(|own| own.as_str()).collect();
        let is_active = |&part: &usize| names.contains(outline.parts[part].label.as_str());
        (1..outline.parts.len())
            .filter(|&part| is_atomic(outline, part))
            .filter(is_active)
            .collect()
    }

    /// Starts a chart if there is no `cue`. Gives the status of a tick.
    fn step(
        &self,
        state: &mut RunState,
        cue: Option<&Cue>,
        scribe: &mut Scribe<'_>,
    ) -> Option<Status> {
        let nothing = Cue::default();
        let agent = &mut cue.unwrap_or(&nothing);
        let (turn, event) = (&mut Turn::first(agent.dt()), agent.event.as_deref());
        let stepped = match (self, event) {
            (Self::Tree(_), Some(_)) => Ok(None),
            (Self::Tree(tree), None) => tree.tick_with(state, agent, turn, scribe).map(Some),
            (Self::Chart(chart), _) if cue.is_none() => {
                chart.start_with(state, agent, scribe).map(|()| None)
            }
            (Self::Chart(chart), Some(event)) => {
                chart.send_with(state, agent, &event.into(), scribe).map(|()| None)
            }
            (Self::Chart(chart), None) => chart.tick_with(state, agent, turn, scribe).map(Some),
        };
        stepped.expect("the state was spawned by this brain")
    }
}

/// A state's children come right after it.
fn is_atomic(outline: &Outline, state: usize) -> bool {
    outline.parts.get(state + 1).is_none_or(|next| next.parent != Some(state))
}

struct Scribe<'a> {
    outline: &'a Outline,
    /// The atomic states that are active. The chart's own list has their ancestors too.
    active: &'a mut BTreeSet<usize>,
    line: TraceLine,
}

/// The agent of a `reload` step. A patch has no observer, so this writes down what it is told.
struct Patched<'a, 'b> {
    cue: &'a Cue,
    scribe: Scribe<'b>,
}

impl Agent for Patched<'_, '_> {
    type Condition = Leaf;
    type Action = Leaf;

    fn check(&self, condition: &Leaf) -> bool {
        self.cue.check(condition)
    }

    fn run(&mut self, action: &Leaf, turn: &mut Turn) -> Status {
        self.cue.run(action, turn)
    }

    fn halt(&mut self, action: &Leaf) {
        self.scribe.halt(action);
    }

    fn perform_with(&mut self, action: &Leaf, _: &mut Context<'_>) {
        self.scribe.line.performed.push(action.to_string());
    }
}

impl Scribe<'_> {
    fn reload(self, patch: &Patch<Leaf, Leaf>, state: &mut RunState, cue: &Cue) -> TraceLine {
        let mut agent = Patched { cue, scribe: self };
        let lost = patch.apply(state, &mut agent).expect("the patch is from the state's brain");
        TraceLine { lost: Some(lost), ..agent.scribe.line }
    }

    fn halt(&mut self, action: &Leaf) {
        let name = self.name("halt", action);
        self.line.halted.push(name);
    }

    fn name(&mut self, verb: &str, leaf: &Leaf) -> String {
        if leaf.parameters().next().is_some() {
            self.line.parameters.push(format!("{verb} {leaf}"));
        }
        leaf.name().into()
    }

    fn call(&mut self, verb: &str, leaf: &Leaf) {
        let name = self.name(verb, leaf);
        self.line.calls.push(format!("{verb} {name}"));
    }

    fn change(&mut self, verb: &str, part: usize) {
        self.line
            .changes
            .get_or_insert_default()
            .push(format!("{verb} {}", self.outline.parts[part].label));
    }
}

impl Observer<Leaf, Leaf> for Scribe<'_> {
    fn note(&mut self, note: Note<'_, Leaf, Leaf>) {
        match note {
            Note::Checked { condition, .. } => self.call("check", condition),
            Note::Ran { action, first, .. } => {
                self.call(if first { "start" } else { "resume" }, action)
            }
            Note::Halted { action, .. } => self.halt(action),
            Note::Entered { part } => {
                self.active.extend(is_atomic(self.outline, part).then_some(part));
                self.change("enter", part);
            }
            Note::Exited { part } => {
                self.active.remove(&part);
                self.change("exit", part);
            }
            Note::Performed { action, .. } => self.line.performed.push(action.to_string()),
            Note::Logged { text, .. } => self.line.logged.push(text.into()),
            Note::Ring { edges } => {
                let source =
                    |&edge: &usize| self.outline.parts[self.outline.edges[edge].from].label.clone();
                self.line.ring.extend(edges.iter().map(source));
            }
            Note::Error { site, origin, expression, error, .. }
                if self.line.errors.len() < MOST_ERRORS =>
            {
                let label =
                    if let Site::Part(part) = site { &self.outline.parts[part].label } else { "" };
                let place = if origin.is_empty() { label } else { origin };
                let within = if expression.is_empty() { label } else { expression };
                self.line.errors.push(format!("{place}: in `{within:.200}`: {error}"));
            }
            Note::Refused { why, .. } if !self.line.refused.contains(&why) => {
                self.line.refused.push(why)
            }
            _ => {}
        }
    }
}
