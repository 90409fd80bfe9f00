//! Finding, in what a brain thought, the guards and transitions that led to an action.

use ai_core::{EdgeKind, Form, Guard, Shape, Site, Status, TriggerKind, data::Value};

use super::{deferrals::Deferral, evidence::Evidence, nesting};
use crate::{Score, Step};

/// What had a part in a decision.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Cause {
    Fact {
        site: Site,
        fact: String,
        value: bool,
        /// The variables in it, if it is an expression.
        read: Vec<(String, Value)>,
        /// What it scored, if a utility node asked.
        score: Option<Score>,
        /// When it was read.
        tick: u64,
    },
    /// The action before it came to an end.
    Ended { skill: String, status: Status },
    /// A transition's event or timer.
    Trigger(String),
    /// The event that a node of a tree listens for.
    Heard { site: Site, event: String },
    /// A transition's event, which a state had deferred.
    Released(Deferral),
}

impl Evidence<'_> {
    /// The last thing among `steps` to end in a part that `counts`: an action, a wait for an event,
    /// or the inner tree of a state.
    fn ending(&self, steps: &[Step], counts: impl Fn(usize) -> bool) -> Option<Cause> {
        let parts = &self.outline.parts;
        steps.iter().rev().find_map(|step| match *step {
            Step::Ran { part, ref skill, status, .. }
                if status != Status::Running && counts(part) =>
            {
                Some(Cause::Ended { skill: skill.clone(), status })
            }
            Step::Finished { part, status: Status::Success }
                if parts.get(part)?.shape == Shape::Wait && counts(part) =>
            {
                heard(steps, Site::Part(part))
            }
            Step::Finished { part, status } if parts.get(part)?.inner.is_some() => {
                let is_state = |&holder: &usize| self.outline.form_of(holder) == Form::Chart;
                let state = parts[part].parent.filter(|own| is_state(own) && counts(*own))?;
                Some(Cause::Ended { skill: parts[state].label.clone(), status })
            }
            _ => None,
        })
    }

    /// The guards on the way down to `leaf` or, if there are none, those that barred other ways.
    /// The action that is being explained is that of `doer`: `leaf` itself, or a part of its brain.
    pub fn in_tree(&self, leaf: usize, doer: usize) -> (Vec<Site>, Vec<Cause>) {
        let parts = &self.outline.parts;
        let mut path: Vec<usize> = nesting::own_ancestry(self.outline, leaf).collect();
        path.reverse();
        let (mut let_in, mut barred) = (Vec::new(), Vec::new());
        for (index, part) in parts.iter().enumerate().take(leaf) {
            let Some(holder) = self.outline.ancestry(index).find(|part| path.contains(part)) else {
                continue;
            };
            let (site, guard) = (Site::Part(index), part.test.as_ref());
            let asks = |step: &Step| asker(step) == Some(site);
            let Some(thought) = self.thoughts.iter().find(|own| own.steps.iter().any(asks)) else {
                continue;
            };
            let read = (thought.tick, &thought.steps[..]);
            // A guard such as that of `skip if` lets its child in when it does not hold.
            let as_it_came_out = || {
                let last = last_answers(&thought.steps, site);
                let is_true = |fact: &String| last.iter().any(|own| own.0 == fact && own.1);
                deciding(read, site, guard, guard.is_none_or(|own| own.holds(is_true)))
            };
            let has_child_run = |step: &Step| match *step {
                Step::Finished { part, .. } | Step::Ran { part, .. } => part == index + 1,
                _ => asker(step) == Some(Site::Part(index + 1)),
            };
            match parts[holder].shape {
                _ if holder == index && part.shape == Shape::Decorator => {
                    let_in.extend(as_it_came_out());
                }
                Shape::Choice | Shape::Fallback if part.shape == Shape::Decorator => {
                    let was_barred = !thought.steps.iter().any(has_child_run);
                    barred.extend(was_barred.then(as_it_came_out).into_iter().flatten());
                }
                _ if holder == index => let_in.extend(deciding(read, site, guard, true)),
                Shape::Sequence
                    if part.parent == Some(holder) && part.shape == Shape::Condition =>
                {
                    let_in.extend(deciding(read, site, guard, true));
                }
                Shape::Choice | Shape::Fallback => {
                    barred.extend(deciding(read, site, guard, false));
                }
                _ => {}
            }
        }
        let before = self.start(doer).map_or(&[][..], |(_, before)| before);
        // What ends in the brain of an earlier leaf counts as that leaf's.
        let is_earlier = |part| {
            let is_beside = |&own: &usize| nesting::in_one_brain(self.outline, own, leaf);
            let own = nesting::levels(self.outline, part).find(is_beside);
            own.is_some_and(|own| own < leaf && !self.are_apart(own, leaf))
        };
        let ended = self.ending(before, is_earlier);
        // Other ways stay barred while an action goes on, whoever chose it.
        let was_chosen = self.start(doer).is_some();
        let facts =
            if let_in.is_empty() && ended.is_none() && was_chosen { barred } else { let_in };
        let causes: Vec<_> = ended.into_iter().chain(facts).collect();
        let mut sites: Vec<_> = causes.iter().filter_map(Cause::site).collect();
        sites.dedup();
        (sites, causes)
    }

    /// The transition into `state`. If that is a pop, also the one before the push. If it has no
    /// guard and stays within a parent, also the one into that parent. `doer` is as above.
    pub fn in_chart(&self, state: usize, doer: usize) -> (Vec<Site>, Vec<Cause>) {
        let (mut sites, mut causes) = (Vec::new(), Vec::new());
        // The parent whose entry is sought, and how many interruptions are being skipped.
        let (mut within, mut depth) = (None, 0);
        // What was taken after its action's last turn is how it ended, and not why it began.
        let ran = |step: &Step| matches!(*step, Step::Ran { part, .. } if part == doer);
        let steps = self.backwards().skip_while(|(_, step, _)| !ran(step));
        let is_own = |part| nesting::in_one_brain(self.outline, part, state);
        for (tick, step, before) in steps.take_while(|(_, step, _)| !self.restarts(step, state)) {
            let &Step::Took { edge: index } = step else { continue };
            let (edge, site) = (&self.outline.edges[index], Site::Edge(index));
            if !is_own(edge.from) {
                continue;
            }
            let is_pop = edge.kind == EdgeKind::Pop;
            let source_holds = |holder| self.is_inside(edge.from, holder) && edge.from != holder;
            let mut ends = edge.to.iter().chain([&edge.from]);
            if edge.to.is_empty() && !is_pop || ends.all(|&end| self.are_apart(end, state)) {
                continue;
            }
            let is_skipped = depth > 0 || is_pop && !sites.is_empty();
            depth += i32::from(is_pop) - i32::from(depth > 0 && edge.kind == EdgeKind::Push);
            if is_skipped || within.is_some_and(source_holds) {
                continue;
            }
            // A tree that aborts its inner chart leaves no step, but the chart starts afresh.
            let is_stale = sites.is_empty() && !is_pop && !self.may_lead(edge, state);
            if is_stale || !sites.is_empty() && edge.test.is_none() {
                break;
            }
            sites.push(site);
            let is_result = edge.trigger_kind == TriggerKind::Result;
            let counts = |part| is_result && is_own(part) && self.is_inside(part, edge.from);
            let ended = self.ending(before, counts);
            let released = self.released(edge, tick, before).map(Cause::Released);
            let trigger = (edge.trigger_kind != TriggerKind::Polled)
                .then(|| Cause::Trigger(edge.trigger.clone()));
            causes.extend(ended.or(released).or(trigger));
            causes.extend(deciding((tick, before), site, edge.test.as_ref(), true));

            let is_step = edge.test.is_none() && edge.to == [state];
            within = self.outline.parts[state].parent.filter(|&own| is_step && source_holds(own));
            if !is_pop && within.is_none() {
                break;
            }
        }
        (sites, causes)
    }
}

impl Cause {
    fn site(&self) -> Option<Site> {
        if let Self::Fact { site, .. } | Self::Heard { site, .. } = self {
            Some(*site)
        } else {
            None
        }
    }
}

/// Whose guard asked, if `step` is a question.
fn asker(step: &Step) -> Option<Site> {
    match *step {
        Step::Checked { site, .. } | Step::Tested { site, .. } => Some(site),
        Step::Heard { part, .. } => Some(Site::Part(part)),
        _ => None,
    }
}

/// The event that the node at `site` heard among `steps`, if it did.
fn heard(steps: &[Step], site: Site) -> Option<Cause> {
    steps.iter().find_map(|step| match step {
        Step::Heard { part, event } if Site::Part(*part) == site => {
            Some(Cause::Heard { site, event: event.clone() })
        }
        _ => None,
    })
}

/// The facts read for `guard` that pushed it towards `outcome`. Of `Hungry || Peckish`, that she
/// is not hungry is read first, but is no reason why the guard holds.
fn deciding(
    (tick, steps): (u64, &[Step]),
    site: Site,
    guard: Option<&Guard<String>>,
    outcome: bool,
) -> Vec<Cause> {
    let mut answers = last_answers(steps, site);
    answers.retain(|&(fact, value, _)| {
        let is_for = |(own, is_negated)| own == fact && is_negated == (value != outcome);
        guard.is_none_or(|guard| guard.conditions().any(is_for))
    });
    let score = steps.iter().rev().find_map(|step| match *step {
        Step::Scored { site: own, score } if own == site => Some(score),
        _ => None,
    });
    let cause = |(fact, value, read): Answer<'_>| Cause::Fact {
        site,
        fact: fact.clone(),
        value,
        read: read.into(),
        score,
        tick,
    };
    let event = heard(steps, site).filter(|_| outcome);
    event.into_iter().chain(answers.into_iter().map(cause)).collect()
}

/// A condition or an expression, whether it held, and the variables that it read.
type Answer<'a> = (&'a String, bool, &'a [(String, Value)]);

/// The last answer to each thing that the guard of `site` asked.
fn last_answers(steps: &[Step], site: Site) -> Vec<Answer<'_>> {
    let mut answers: Vec<Answer<'_>> = Vec::new();
    for step in steps {
        let answer = match step {
            Step::Checked { site: own, fact, value } if *own == site => (fact, *value, &[][..]),
            Step::Tested { site: own, test, value, read } if *own == site => {
                (test, *value, &read[..])
            }
            _ => continue,
        };
        answers.retain(|other| other.0 != answer.0);
        answers.push(answer);
    }
    answers
}
