//! What can be found out about a brain with no rule at all.

use core::fmt;
use std::{collections::HashSet, format, string::String, vec, vec::Vec};

use super::{
    Story,
    explorer::{Explorer, halted_at_once},
    formula::{Atom, Formula},
    graph::{Aim, End, Graph, STEPS_PER_STATE},
    recovery::Recovery,
    replay::Replay,
    settle::{Goal, Settled},
};
use crate::{EdgeKind, Form, Shape, Site, data::Term, text::printable};

/// The share of the limit on states that each question gets which the first search leaves open.
const SHARE: usize = 20;

/// What [`Verifier::survey`](super::Verifier::survey) has found.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Survey {
    /// Each is proved.
    pub findings: Vec<Finding>,
    /// Whether nothing was left undecided, so that there are no others.
    pub is_complete: bool,
    /// What was taken for granted beyond the assumptions.
    pub remarks: Vec<String>,
}

/// Something that a brain's author is unlikely to have meant. It prints in plain words.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Finding {
    /// What it is.
    pub kind: FindingKind,
    /// Where, in the brain's [`Outline`](crate::Outline).
    pub site: Site,
    /// A script that shows it, if one can.
    pub story: Option<Story>,
    message: String,
}

/// What a [`Finding`] is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum FindingKind {
    /// The node, the state or the transition can never run.
    NeverRuns,
    /// Once the agent is here, there is no way back to something that it could do before.
    Trap,
    /// The action can be started and halted in one tick.
    HaltedAtOnce,
}

impl Finding {
    /// What is wrong, without the story.
    pub fn message(&self) -> &str {
        &self.message
    }
}

impl fmt::Display for Finding {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&printable(&self.message))?;
        self.story.iter().try_for_each(|story| write!(out, "\n{story}"))
    }
}

/// What the first search has seen.
#[derive(Default)]
struct Seen {
    /// The sites that were reached, and those reached with no guess on the way.
    perhaps: HashSet<Site>,
    surely: HashSet<Site>,
    real_states: HashSet<u32>,
    halted_at_once: HashSet<usize>,
    rings: HashSet<Site>,
}

impl Explorer<'_> {
    async fn look_round(&mut self) -> (Graph, End, Seen) {
        let most = self.settings.most_states;
        self.reached = Some(Default::default());
        let starts = self.starts();
        loop {
            let (mut seen, mut newest) = (Seen::default(), None);
            let mut witness = |explorer: &Explorer<'_>, edge: &super::graph::Edge| {
                // A state that no step has led to is a start.
                seen.real_states.extend((Some(edge.from) > newest).then_some(edge.from));
                newest = newest.max(Some(edge.from.max(edge.to)));
                let Some([reached, rings]) = &explorer.reached else { return };
                if !edge.is_guess && seen.real_states.contains(&edge.from) {
                    seen.real_states.insert(edge.to);
                    seen.surely.extend(reached);
                }
                seen.perhaps.extend(reached);
                seen.rings.extend(rings);
                seen.halted_at_once.extend(halted_at_once(&explorer.oracle.deeds[0]));
            };
            match Graph::search(self, &starts, (Aim::Whole, most), &mut witness).await {
                (_, End::Again) => {}
                (graph, end) => break (graph, end, seen),
            }
        }
    }

    pub async fn rings(&mut self) -> Vec<usize> {
        let rings = self.look_round().await.2.rings;
        (0..self.subject.names.outline.edges.len())
            .filter(|&own| rings.contains(&Site::Edge(own)))
            .collect()
    }

    pub async fn survey(&mut self) -> Survey {
        let ((graph, end, seen), most) = (self.look_round().await, self.settings.most_states);
        let is_complete = end == End::Complete && self.sampled().is_none();
        let mut survey = Survey {
            findings: Vec::new(),
            is_complete,
            remarks: self.oracle.questions.remarks.clone(),
        };
        let last_step = self.steps.saturating_add(most.saturating_mul(STEPS_PER_STATE));
        let traps = if is_complete { self.may_be_lost(&graph).await } else { Vec::new() };
        drop(graph);
        if is_complete {
            self.find_unreached(&seen, &mut survey, last_step).await;
        }
        self.find_traps(&traps, &mut survey, last_step).await;
        for part in (0..self.subject.names.outline.parts.len())
            .filter(|own| seen.halted_at_once.contains(own))
        {
            if let Some(Some(replay)) =
                self.ask(Atom::HaltedAtOnce(part), Goal::Tick, (&mut survey, last_step)).await
            {
                let message = format!(
                    "the action of `{}` can be started and halted in one tick",
                    self.name(Site::Part(part))
                );
                let story = Some(Story::new(replay, &self.subject.names));
                survey.findings.push(Finding {
                    kind: FindingKind::HaltedAtOnce,
                    site: Site::Part(part),
                    story,
                    message,
                });
            }
        }
        survey
    }

    fn name(&self, site: Site) -> String {
        self.subject.names.outline.name(site)
    }

    /// A proof of its own about one `atom`. `None` if that is undecided.
    async fn ask(
        &mut self,
        atom: Atom,
        goal: Goal,
        (survey, last_step): (&mut Survey, usize),
    ) -> Option<Option<Replay>> {
        self.reached = matches!(atom, Atom::Reached(_)).then(Default::default);
        (self.formulas, self.oracle.precision) =
            (vec![Formula::new(Term::Game(atom).into())], Default::default());
        let most = if self.steps > last_step { 0 } else { self.settings.most_states / SHARE };
        let found = match self.settle(goal, most).await.0 {
            Settled::Found(replay) => Some(Some(*replay)),
            Settled::Absent => Some(None),
            Settled::Undecided(_) => None,
        };
        survey.is_complete &= found.is_some();
        found
    }

    async fn find_unreached(&mut self, seen: &Seen, survey: &mut Survey, last_step: usize) {
        let outline = self.subject.names.outline.clone();
        let mut dead = vec![false; outline.parts.len()];
        for site in outline.sites() {
            let (holder, is_silent) = match site {
                Site::Part(part) => {
                    let own = &outline.parts[part];
                    let is_chart = outline.form_of(part) == Form::Chart
                        && (own.parent.is_none() || own.inner.is_some());
                    (own.parent, is_chart || own.shape == Shape::History)
                }
                Site::Edge(edge) => {
                    (Some(outline.edges[edge].from), outline.edges[edge].kind == EdgeKind::Default)
                }
            };
            let is_inside_dead = holder.is_some_and(|own| dead[own]);
            let is_dead = !is_inside_dead
                && !is_silent
                && !seen.surely.contains(&site)
                && (!seen.perhaps.contains(&site)
                    || matches!(
                        self.ask(Atom::Reached(site), Goal::Tick, (survey, last_step)).await,
                        Some(None)
                    ));
            let verb = match site {
                Site::Part(part) => {
                    dead[part] = is_dead || is_inside_dead;
                    if outline.form_of(part) == Form::Chart { "be entered" } else { "run" }
                }
                Site::Edge(_) => "be taken",
            };
            let message = format!("`{}` can never {verb}", outline.name(site));
            survey.findings.extend(is_dead.then_some(Finding {
                kind: FindingKind::NeverRuns,
                site,
                story: None,
                message,
            }));
        }
    }

    /// The actions, waits and innermost states that the agent can be in, and may not get back to.
    async fn may_be_lost(&self, graph: &Graph) -> Vec<usize> {
        let names = &self.subject.names;
        let active: Vec<_> = graph.states.iter().map(|own| self.active(own)).collect();
        let has_finished: Vec<_> = graph.states.iter().map(|own| self.has_finished(own)).collect();
        let (recovery, mut lost) = (Recovery::new(graph), Vec::new());
        for part in (0..names.outline.parts.len()).filter(|&own| self.is_place_to_stay(own)) {
            let is_in: Vec<_> = active.iter().map(|own| names.is_in(own, &[part])).collect();
            let shows = |edge: &super::graph::Edge| edge.is_tick() && is_in[edge.to as usize];
            if graph.edges.iter().any(shows) {
                let sure = recovery.solve(&shows).await.states;
                lost.extend(
                    sure.iter()
                        .zip(&has_finished)
                        .any(|(sure, finished)| !sure && !finished)
                        .then_some(part),
                );
            }
        }
        lost
    }

    fn is_place_to_stay(&self, part: usize) -> bool {
        let outline = &self.subject.names.outline;
        let is_meant_once = outline.ancestry(part).any(|own| {
            let member = self.subject.sides[0]
                .members
                .iter()
                .filter(|member| member.first_part <= own)
                .max_by_key(|member| member.first_part);
            member.is_some_and(|member| member.engine.runs_once(own - member.first_part))
        });
        let own = &outline.parts[part];
        matches!(own.shape, Shape::Action | Shape::Wait | Shape::State)
            && !is_meant_once
            && outline.parts.iter().all(|own| own.parent != Some(part))
    }

    /// Places that are lost after the same script make one finding.
    async fn find_traps(&mut self, places: &[usize], survey: &mut Survey, last_step: usize) {
        let mut traps: Vec<(Story, usize, Vec<String>)> = Vec::new();
        for &part in places {
            let Some(Some(replay)) =
                self.ask(Atom::In(vec![part]), Goal::Trap(true), (survey, last_step)).await
            else {
                continue;
            };
            let outline = &self.subject.names.outline;
            let shared = |own: usize| {
                outline
                    .ancestry(own)
                    .filter(|&at| outline.ancestry(part).any(|other| other == at))
                    .count()
            };
            let active = self.active(&replay.end).into_iter().map(|own| own.0);
            let trap =
                active.max_by_key(|&own| (shared(own), self.is_place_to_stay(own))).unwrap_or(0);
            let (story, name) = (
                Story::new(replay, &self.subject.names),
                format!("`{}`", self.name(Site::Part(part))),
            );
            match traps.iter_mut().find(|own| own.0 == story) {
                // It never gets there at all, and has been reported as that.
                _ if story.steps.is_empty() => {}
                Some(known) => known.2.push(name),
                None => traps.push((story, trap, vec![name])),
            }
        }
        survey.findings.extend(traps.into_iter().map(|(story, part, lost)| {
            let (site, lost) = (Site::Part(part), lost.join(" or "));
            let message = format!(
                "`{}` is a trap: after these steps there is no way back to {lost}",
                self.name(site)
            );
            Finding { kind: FindingKind::Trap, site, story: Some(story), message }
        }));
    }
}
