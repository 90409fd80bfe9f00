//! Running a brain on a script, and writing down what it does.

use std::{
    collections::{BTreeMap, BTreeSet},
    iter,
};

use ai_core::{
    Agent, AnyBrain, Brain, Form, Loss, Note, Observer, Outline, Patch, Refusal, RunState, Site,
    Status, Turn,
    data::{Context, DataError, Event, Value, Var},
    text::Leaf,
};
use serde::Serialize;

use super::{
    Script,
    cue::{Cue, Player, with_nulls},
};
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
    /// A chart's active atomic states. Those of inner charts are not among them.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub active: Option<Vec<String>>,
    /// A chart's `exit S` and `enter S`, in order.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub changes: Option<Vec<String>>,
    /// `check C`, `start A` and `resume A`, in order.
    pub calls: Vec<String>,
    /// The running actions that were stopped.
    pub halted: Vec<String>,
    /// The active atomic states of the charts inside it.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub inner: Vec<String>,
    /// The main tree's or the chart's variables that have a value, if the brain has variables.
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

/// What a trace calls its brain through, such as a recorder.
pub trait Through {
    /// What stands for `brain` in the next step.
    fn next_step<'a>(
        &'a self,
        brain: &'a Any,
    ) -> impl Brain<Condition = Leaf, Action = Leaf, State = RunState> + 'a;
}

impl UntypedBrain {
    /// One line for each step of `script`, and for a chart a first one for its start. The lines end
    /// early at a reload that [`Script::check_reloads`] refuses.
    pub fn trace<'a>(&'a self, script: &'a Script) -> impl Iterator<Item = TraceLine> + 'a {
        self.trace_by(script, step)
    }

    /// The same, with each tick and event going `through` something.
    #[doc(hidden)]
    pub fn trace_through<'a>(
        &'a self,
        script: &'a Script,
        through: &'a impl Through,
    ) -> impl Iterator<Item = TraceLine> + 'a {
        self.trace_by(script, |brain, state, player, scribe| {
            step(&through.next_step(brain), state, player, scribe)
        })
    }

    fn trace_by<'a>(
        &'a self,
        script: &'a Script,
        step: impl Fn(&Any, &mut RunState, Option<Player<'_>>, &mut Scribe<'_>) -> Option<Status> + 'a,
    ) -> impl Iterator<Item = TraceLine> + 'a {
        let (mut brain, mut file, mut outline) = (self.any(), None, self.outline());
        let (mut state, is_chart) = (brain.spawn(), brain.form() == Form::Chart);
        let starts_later = script.steps.first().is_some_and(|cue| cue.start);
        let (mut status, mut patches) = (Status::Running, BTreeMap::new());
        let mut active = BTreeSet::new();
        let has_choices = script.steps.iter().any(|cue| !cue.choices.is_empty());
        let cues = script.steps.iter().flat_map(|cue| iter::repeat_n(Some(cue), cue.times()));
        is_chart.then_some(None).into_iter().chain(cues).map_while(move |cue| {
            let mut scribe =
                Scribe { outline: &outline, active: &mut active, line: TraceLine::default() };
            for (name, value) in cue.iter().flat_map(|cue| &cue.set) {
                scribe.line.errors.extend(set(&brain, &mut state, name, value));
            }
            let mut line = match cue.and_then(|cue| Some((cue, cue.reload.as_ref()?))) {
                Some((cue, name)) => {
                    let next = script.reloads[name].any();
                    let patch =
                        patches.entry((file, name)).or_insert_with(|| next.patch_from(&brain));
                    let line = scribe.reload(patch.as_ref()?, &mut state, cue);
                    (outline, brain, file) = (next.outline(), next, Some(name));
                    active = active_states(&brain, &state, &outline);
                    line
                }
                None if cue.is_none() && starts_later => scribe.line,
                None => {
                    let player =
                        cue.map(|cue| Player { cue, choices: has_choices.then_some(&cue.choices) });
                    status = step(&brain, &mut state, player, &mut scribe).unwrap_or(status);
                    scribe.line
                }
            };
            let (own, inner): (Vec<_>, _) =
                active.iter().partition(|&&part| is_outermost(&outline, part));
            let labels = |parts: Vec<usize>| {
                parts.iter().map(|&own| outline.parts[own].label.clone()).collect()
            };
            line.inner = labels(inner);
            if is_chart {
                line.active = Some(labels(own));
                line.changes = line.changes.or_else(|| line.lost.is_none().then(Vec::new));
            } else {
                (line.status, line.changes) = (Some(status), None);
            }
            Some(TraceLine { vars: main_variables(&brain, &state), ..line })
        })
    }
}

type Any = AnyBrain<Leaf, Leaf>;

/// Gives what went wrong. For a variable that the brain lacks there has been a warning.
fn set(brain: &Any, state: &mut RunState, name: &str, value: &Value) -> Option<String> {
    let value = if brain.form() == Form::Chart { with_nulls(value) } else { value.clone() };
    let error = brain.set_variable(state, &Var::named(name), value).err()?;
    (!matches!(error, DataError::NoSuchVariable(_))).then(|| format!("`set`: {error}"))
}

fn main_variables(brain: &Any, state: &RunState) -> Option<BTreeMap<String, Value>> {
    let all = brain.variables(state).ok().filter(|all| !all.is_empty())?;
    // A subtree's or an inner brain's own have a number in their names.
    Some(all.into_iter().filter(|(name, value)| value.is_set() && !name.contains('#')).collect())
}

/// The active atomic states, without those that are only on a stack.
fn active_states(brain: &Any, state: &RunState, outline: &Outline) -> BTreeSet<usize> {
    let pushed: BTreeSet<_> = match ai_fsm::Chart::try_from(brain.clone()) {
        Ok(chart) => {
            let names: BTreeSet<_> =
                chart.states(state).into_iter().flatten().map(|own| own.as_str()).collect();
            let own = (0..outline.parts.len()).filter(|&part| is_outermost(outline, part));
            own.filter(|&part| !names.contains(&*outline.parts[part].label)).collect()
        }
        Err(_) => BTreeSet::new(),
    };
    let held = brain.active(state).into_iter().flatten().map(|(part, _)| part);
    held.filter(|part| is_atomic_state(outline, *part) && !pushed.contains(part)).collect()
}

/// Starts a chart if there is no `player`. Gives the status of a tick, or of an event that ends a tree.
fn step<B: Brain<Condition = Leaf, Action = Leaf, State = RunState>>(
    brain: &B,
    state: &mut RunState,
    player: Option<Player<'_>>,
    scribe: &mut Scribe<'_>,
) -> Option<Status> {
    let (nothing, is_start) = (Cue::default(), player.is_none());
    let mut agent = player.unwrap_or(Player { cue: &nothing, choices: None });
    let cue = agent.cue;
    let (turn, data) = (&mut Turn::first(cue.dt()), cue.data.clone().unwrap_or_default());
    match &cue.event {
        _ if is_start => brain.start_with(state, &mut agent, scribe).ok().and(None),
        Some(name) => {
            match brain.send_event_with(state, &mut agent, (&Event::named(name), data), scribe) {
                Ok(status) => Some(status).filter(|&own| own != Status::Running),
                Err(error) => {
                    scribe.line.errors.push(format!("`event`: {error}"));
                    None
                }
            }
        }
        None => brain.tick_with(state, &mut agent, turn, scribe).ok(),
    }
}

/// Whether `part` belongs to the brain itself, and not to one inside it.
fn is_outermost(outline: &Outline, part: usize) -> bool {
    outline.ancestry(part).all(|at| outline.parts[at].inner.is_none())
}

/// A state's children come right after it.
fn is_atomic_state(outline: &Outline, part: usize) -> bool {
    let is_child = |next: &ai_core::Part| next.parent == Some(part) && next.inner.is_none();
    outline.form_of(part) == Form::Chart && !outline.parts.get(part + 1).is_some_and(is_child)
}

struct Scribe<'a> {
    outline: &'a Outline,
    /// The atomic states that are active. The chart's own list has their ancestors too.
    active: &'a mut BTreeSet<usize>,
    line: TraceLine,
}

/// The agent of a `reload` step. A patch has no observer, so this writes down what it is told.
struct Patched<'a, 'b> {
    player: Player<'a>,
    scribe: Scribe<'b>,
}

impl Agent for Patched<'_, '_> {
    type Condition = Leaf;
    type Action = Leaf;

    fn check(&self, condition: &Leaf) -> bool {
        self.player.check(condition)
    }

    fn run(&mut self, action: &Leaf, turn: &mut Turn) -> Status {
        self.player.run(action, turn)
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
        let mut agent = Patched { player: Player { cue, choices: None }, scribe: self };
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
        if !is_outermost(self.outline, part) {
            return;
        }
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
                self.active.extend(is_atomic_state(self.outline, part).then_some(part));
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
