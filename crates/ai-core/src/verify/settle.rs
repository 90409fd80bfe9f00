//! Searching again and again, each time following further what has misled the last search, until
//! there is a proof or a counterexample that replays.

use std::{boxed::Box, format, string::String, vec, vec::Vec};

use super::{
    abstraction::Gauge,
    explorer::{Explorer, Start},
    graph::{Aim, End, Graph, STATES_PER_SPIN, STEPS_PER_STATE},
    recovery::Recovery,
    replay::{Path, Replay},
};

const SPINS: &str = "the brain can go round until a tick reaches its limit, which is too slow to follow; \
    have the transition or the loop that begins a new round wait for the next tick";

/// What a proof looks for. Its formulas are the explorer's.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Goal {
    /// A tick with F, or a step in which two brains differ.
    Tick,
    /// A state from which no tick with F can be reached. With `true`, a chart that has finished is none.
    Trap(bool),
    /// F without G in so many more ticks, or in any.
    Unanswered(Option<usize>),
}

pub(super) enum Settled {
    Found(Box<Replay>),
    /// There is none.
    Absent,
    /// With the reason, unless that is its size.
    Undecided(Option<String>),
}

/// What one search has come to.
enum Attempt {
    Done(Settled),
    Misled(Vec<Gauge>),
    Again,
}

impl Explorer<'_> {
    /// Also gives the number of states in the last search.
    pub async fn settle(&mut self, goal: Goal, most: usize) -> (Settled, usize) {
        let (starts, mut states, mut has_guessed) = (self.starts(), 0, false);
        // Each is an aim, and whether nothing is left out. The second is for when the first has given up.
        let mut stages = vec![(if goal == Goal::Tick { Aim::Nearest } else { Aim::Whole }, false)];
        let is_pair = self.subject.sides.len() == 2;
        stages.extend(
            (goal == Goal::Tick).then_some((if is_pair { Aim::Nearest } else { Aim::Any }, true)),
        );
        let (mut longer, mut why) = (None, None);
        for (aim, is_exact) in stages {
            self.oracle.precision.is_exact = is_exact;
            let last_step = self.steps.saturating_add(most.saturating_mul(2 * STEPS_PER_STATE));
            while self.steps <= last_step && self.fault.is_none() {
                let (graph, end) = Graph::search(self, &starts, (aim, most), &mut |_, _| {}).await;
                (states, has_guessed) = (graph.states.len(), graph.has_guessed);
                match self.judge((&graph, end), &starts, (goal, aim, most), &mut longer).await {
                    Attempt::Done(Settled::Absent | Settled::Undecided(_))
                        if let Some(name) = self.sampled() =>
                    {
                        why = Some(format!(
                            "it depends on what `{name}` can be; assume a range of up to 1,000 whole numbers for it"
                        ));
                        break;
                    }
                    Attempt::Done(Settled::Undecided(_)) => break,
                    Attempt::Done(settled) => return (settled, states),
                    Attempt::Misled(gauges) if !self.refine(&gauges) => break,
                    Attempt::Misled(_) | Attempt::Again => {}
                }
            }
            if self.spins.0 > most / STATES_PER_SPIN {
                why = Some(SPINS.into());
            }
            if why.is_some() || !has_guessed {
                break;
            }
        }
        (longer.map_or(Settled::Undecided(why), |own| Settled::Found(Box::new(own))), states)
    }

    /// `longer` keeps a counterexample for the case that no shortest one is found.
    async fn judge(
        &mut self,
        (graph, end): (&Graph, End),
        starts: &[Start],
        (goal, aim, most): (Goal, Aim, usize),
        longer: &mut Option<Replay>,
    ) -> Attempt {
        let path = match (goal, end) {
            (_, End::Again) => return Attempt::Again,
            (Goal::Trap(may_finish), End::Complete) => {
                return self.judge_traps(graph, starts, (may_finish, most), longer).await;
            }
            (Goal::Unanswered(Some(bound)), _) => graph.too_late(bound),
            (Goal::Unanswered(None), _) => graph.never_answered(),
            (_, End::Found) => graph.edges.last().map(|&last| {
                let (start, mut edges) = graph.path_to(last.from);
                let shown_from = edges.len();
                edges.push(last);
                Path {
                    start,
                    edges,
                    shown_from,
                    loop_start: None,
                    is_shortest: aim == Aim::Nearest,
                }
            }),
            (_, End::Complete | End::TooLarge) => None,
        };
        let Some(path) = path else {
            return Attempt::Done(if end == End::Complete {
                Settled::Absent
            } else {
                Settled::Undecided(None)
            });
        };
        let mut replay = self.replay(graph, starts, &path).await;
        replay.is_shortest &= end != End::TooLarge && self.sampled().is_none();
        // A loop can be repeated for ever if the brain really gets to it, and nothing in it is guessed.
        let repeats = path.loop_start.is_none_or(|at| {
            let home = graph.number(&self.blurred(replay.end.clone()));
            home == Some(path.edges[at].from) && path.edges[at..].iter().all(|own| !own.is_guess)
        });
        match end {
            _ if replay.is_real && repeats => Attempt::Done(Settled::Found(replay.into())),
            End::TooLarge => Attempt::Done(Settled::Undecided(None)),
            _ => Attempt::Misled(replay.suspects),
        }
    }

    async fn judge_traps(
        &mut self,
        graph: &Graph,
        starts: &[Start],
        (may_finish, most): (bool, usize),
        longer: &mut Option<Replay>,
    ) -> Attempt {
        let recovery = Recovery::new(graph);
        let sure = recovery.solve(&|edge| edge.shows(0)).await;
        let mut may_recover = vec![false; graph.states.len()];
        graph
            .edges
            .iter()
            .filter(|own| own.shows(0))
            .for_each(|own| may_recover[own.from as usize] = true);
        graph.mark_backwards(&mut may_recover, &|_| true);
        let is_doubtful = |&state: &usize| {
            !(sure.states[state] || may_finish && self.has_finished(&graph.states[state]))
        };
        let doubtful: Vec<_> = (0..graph.states.len()).filter(is_doubtful).collect();
        let Some(&trap) = doubtful.iter().find(|&&own| !may_recover[own]) else {
            return if doubtful.is_empty() {
                Attempt::Done(Settled::Absent)
            } else {
                Attempt::Misled(recovery.suspects(&sure))
            };
        };
        let (start, edges) = graph.path_to(trap as u32);
        let path = Path {
            start,
            shown_from: edges.len(),
            edges,
            loop_start: None,
            is_shortest: trap == doubtful[0],
        };
        let replay = self.replay(graph, starts, &path).await;
        // Where the path really ends may be another state.
        let end = [Start { state: replay.end.clone(), is_unstarted: false }];
        let is_real = Graph::search(self, &end, (Aim::Nearest, most), &mut |_, _| {}).await.1
            == End::Complete;
        if !is_real || (may_finish && self.has_finished(&replay.end)) {
            Attempt::Misled(replay.suspects)
        } else if self.sampled().is_some() {
            Attempt::Done(Settled::Undecided(None))
        } else if replay.is_shortest {
            Attempt::Done(Settled::Found(replay.into()))
        } else {
            *longer = Some(replay);
            Attempt::Misled(recovery.suspects(&sure))
        }
    }
}
