//! Running a brain on a script, and writing down what it does.

use std::collections::BTreeSet;

use ai_core::{Brain, Note, Observer, Outline, Refusal, RunState, Status, Turn, text::Leaf};
use serde::Serialize;

use super::{Script, cue::Cue};
use crate::UntypedBrain;

/// What a brain did in one step, as `sisters trace` prints it.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct TraceLine {
    /// A tree's root.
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
    /// One line for each step of `script`, and for a chart a first one for its start.
    pub fn trace<'a>(&'a self, script: &'a Script) -> impl Iterator<Item = TraceLine> + 'a {
        let (outline, mut state, start) = match self {
            Self::Tree(tree) => (tree.outline(), tree.spawn(), None),
            Self::Chart(chart) => (chart.outline(), chart.spawn(), Some(None)),
        };
        let starts_later = script.steps.first().is_some_and(|cue| cue.start);
        let (mut status, mut active) = (Status::Running, BTreeSet::new());
        start.into_iter().chain(script.steps.iter().map(Some)).map(move |cue| {
            let mut scribe =
                Scribe { outline: &outline, active: &mut active, line: TraceLine::default() };
            if cue.is_some() || !starts_later {
                status = self.step(&mut state, cue, &mut scribe).unwrap_or(status);
            }
            let Scribe { mut line, .. } = scribe;
            if let Self::Chart(_) = self {
                line.active =
                    Some(active.iter().map(|&state| outline.parts[state].label.clone()).collect());
                line.changes.get_or_insert_default();
            } else {
                (line.status, line.changes) = (Some(status), None);
            }
            line
        })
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

struct Scribe<'a> {
    outline: &'a Outline,
    /// The atomic states that are active. The chart's own list has their ancestors too.
    active: &'a mut BTreeSet<usize>,
    line: TraceLine,
}

impl Scribe<'_> {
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
            Note::Halted { action, .. } => {
                let name = self.name("halt", action);
                self.line.halted.push(name);
            }
            Note::Entered { part } => {
                // A state's children come right after it.
                let next = self.outline.parts.get(part + 1);
                self.active
                    .extend(next.is_none_or(|next| next.parent != Some(part)).then_some(part));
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
            Note::Refused { why, .. } if !self.line.refused.contains(&why) => {
                self.line.refused.push(why)
            }
            _ => {}
        }
    }
}
