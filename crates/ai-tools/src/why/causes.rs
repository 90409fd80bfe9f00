//! Finding, in what a brain thought, the guards and transitions that led to an action.

use ai_core::{EdgeKind, Guard, Outline, Shape, Site, Status, TriggerKind, data::Value};

use crate::{Step, Thought};

/// What had a part in a decision.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Cause {
    Fact {
        site: Site,
        fact: String,
        value: bool,
        /// The variables in it, if it is an expression.
        read: Vec<(String, Value)>,
        /// When it was read.
        tick: u64,
    },
    /// The action before it came to an end.
    Ended { skill: String, status: Status },
    /// A transition's event or timer.
    Trigger(String),
}

/// One character's brain, and her thoughts from the newest back.
pub(super) struct Evidence<'a> {
    pub outline: &'a Outline,
    pub thoughts: &'a [Thought],
}

impl Evidence<'_> {
    /// Every step with its tick and the steps before it in that tick, from the newest back.
    fn backwards(&self) -> impl Iterator<Item = (u64, &Step, &[Step])> {
        self.thoughts.iter().flat_map(|Thought { tick, steps }| {
            steps.iter().enumerate().rev().map(|(index, step)| (*tick, step, &steps[..index]))
        })
    }

    /// The tick in which the action of `part` last started, and the steps of that tick before it.
    pub fn start(&self, wanted: usize) -> Option<(u64, &[Step])> {
        let starts =
            |step: &Step| matches!(*step, Step::Ran { part, first: true, .. } if part == wanted);
        self.backwards().find(|(_, step, _)| starts(step)).map(|(tick, _, before)| (tick, before))
    }

    fn is_inside(&self, part: usize, holder: usize) -> bool {
        self.outline.ancestry(part).any(|part| part == holder)
    }

    /// Whether two parts lie in different branches of a parallel one.
    fn are_apart(&self, one: usize, other: usize) -> bool {
        let both = self.outline.ancestry(one).find(|&holder| self.is_inside(other, holder));
        both.is_some_and(|both| {
            ![one, other].contains(&both) && self.outline.parts[both].shape == Shape::Parallel
        })
    }

    /// The last action among `steps` to end in a part that `counts`.
    fn ending(steps: &[Step], counts: impl Fn(usize) -> bool) -> Option<Cause> {
        steps.iter().rev().find_map(|step| match *step {
            Step::Ran { part, ref skill, status, .. }
                if status != Status::Running && counts(part) =>
            {
                Some(Cause::Ended { skill: skill.clone(), status })
            }
            _ => None,
        })
    }

    /// The guards on the way down to `leaf` or, if there are none, those that barred other ways.
    pub fn in_tree(&self, leaf: usize) -> (Vec<Site>, Vec<Cause>) {
        let parts = &self.outline.parts;
        let mut path: Vec<usize> = self.outline.ancestry(leaf).collect();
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
        let before = self.start(leaf).map_or(&[][..], |(_, before)| before);
        let ended = Self::ending(before, |part| part < leaf && !self.are_apart(part, leaf));
        // Other ways stay barred while an action goes on, whoever chose it.
        let was_chosen = self.start(leaf).is_some();
        let facts =
            if let_in.is_empty() && ended.is_none() && was_chosen { barred } else { let_in };
        let causes: Vec<_> = ended.into_iter().chain(facts).collect();
        let mut sites: Vec<_> = causes.iter().filter_map(Cause::site).collect();
        sites.dedup();
        (sites, causes)
    }

    /// The transition into `state`. If that is a pop, also the one before the push. If it has no
    /// guard and stays within a parent, also the one into that parent.
    pub fn in_chart(&self, state: usize) -> (Vec<Site>, Vec<Cause>) {
        let (mut sites, mut causes) = (Vec::new(), Vec::new());
        // The parent whose entry is sought, and how many interruptions are being skipped.
        let (mut within, mut depth) = (None, 0);
        // What was taken after its action's last turn is how it ended, and not why it began.
        let ran = |step: &Step| matches!(*step, Step::Ran { part, .. } if part == state);
        for (tick, step, before) in self.backwards().skip_while(|(_, step, _)| !ran(step)) {
            let &Step::Took { edge: index } = step else { continue };
            let (edge, site) = (&self.outline.edges[index], Site::Edge(index));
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
            if !sites.is_empty() && edge.test.is_none() {
                break;
            }
            sites.push(site);
            let is_result = edge.trigger_kind == TriggerKind::Result;
            let ended = Self::ending(before, |part| is_result && self.is_inside(part, edge.from));
            let trigger = (edge.trigger_kind != TriggerKind::Polled)
                .then(|| Cause::Trigger(edge.trigger.clone()));
            causes.extend(ended.or(trigger));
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
        if let Self::Fact { site, .. } = self { Some(*site) } else { None }
    }
}

/// Whose guard asked, if `step` is a question.
fn asker(step: &Step) -> Option<Site> {
    if let Step::Checked { site, .. } | Step::Tested { site, .. } = step {
        Some(*site)
    } else {
        None
    }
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
    let cause = |(fact, value, read): Answer<'_>| Cause::Fact {
        site,
        fact: fact.clone(),
        value,
        read: read.into(),
        tick,
    };
    answers.into_iter().map(cause).collect()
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
